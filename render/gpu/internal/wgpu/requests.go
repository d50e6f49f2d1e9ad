//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios

package wgpu

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/ebitengine/purego"
)

func (c *Caller) userdata() uintptr { return uintptr(unsafe.Pointer(c.inbox)) }

// RequestAdapter returns the instance's fastest adapter that can draw to the surface, which may be
// zero. It returns zero if there is none.
func (c *Caller) RequestAdapter(instance, surface uintptr) uintptr {
	options := &RequestAdapterOptions{PowerPreference: PowerPreferenceHighPerformance, CompatibleSurface: surface}
	callback := RequestAdapterCallbackInfo{Mode: CallbackModeAllowSpontaneous, Callback: c.library.callbacks.requested, Userdata1: c.userdata()}
	c.inbox.handle = 0
	callWithStruct(c, InstanceRequestAdapter, callback, instance, Ref(c, options))
	return c.inbox.handle
}

// DescribeAdapter returns the adapter's name and its AdapterType.
func (c *Caller) DescribeAdapter(adapter uintptr) (name string, kind uint32) {
	info := new(AdapterInfo)
	c.Call(AdapterGetInfo, adapter, Ref(c, info))
	name, kind = info.Device.String(), info.AdapterType
	// As words, because an empty string's address may be one that Go rejects: see foreign.
	words := *(*[unsafe.Sizeof(AdapterInfo{}) / 8]uintptr)(unsafe.Pointer(info))
	callWithStruct(c, AdapterInfoFreeMembers, words)
	return name, kind
}

// RequestDevice opens a device whose errors go to [Caller.TakeError].
func (c *Caller) RequestDevice(adapter uintptr, limits *Limits, features []uint32) (uintptr, error) {
	callbacks := c.library.callbacks
	descriptor := &DeviceDescriptor{
		RequiredFeatureCount:        uintptr(len(features)),
		RequiredFeatures:            unsafe.SliceData(features),
		RequiredLimits:              limits,
		DeviceLostCallbackInfo:      DeviceLostCallbackInfo{Mode: CallbackModeAllowSpontaneous, Callback: callbacks.lost, Userdata1: c.userdata()},
		UncapturedErrorCallbackInfo: UncapturedErrorCallbackInfo{Callback: callbacks.failed, Userdata1: c.userdata()},
	}
	callback := RequestDeviceCallbackInfo{Mode: CallbackModeAllowSpontaneous, Callback: callbacks.requested, Userdata1: c.userdata()}
	c.inbox.handle = 0
	callWithStruct(c, AdapterRequestDevice, callback, adapter, Ref(c, descriptor))
	if c.inbox.handle == 0 {
		return 0, newError(c.inbox.message)
	}
	return c.inbox.handle, nil
}

// MapRead maps a buffer's first size bytes, calling wait to let the device finish. The bytes are
// valid until the buffer is released.
func (c *Caller) MapRead(buffer uintptr, size int, wait func()) ([]byte, error) {
	callback := BufferMapCallbackInfo{Mode: CallbackModeAllowSpontaneous, Callback: c.library.callbacks.mapped, Userdata1: c.userdata()}
	c.inbox.status, c.inbox.message = 0, "the buffer was not mapped"
	callWithStruct(c, BufferMapAsync, callback, buffer, MapModeRead, 0, uintptr(size))
	wait()
	if c.inbox.status != MapAsyncStatusSuccess {
		_ = c.TakeError() // The same failure, reported twice.
		return nil, newError(c.inbox.message)
	}
	return foreign(c.Call(BufferGetConstMappedRange, buffer, 0, uintptr(size)), uintptr(size)), nil
}

// SurfaceSupport returns the texture formats and present modes that the adapter offers for the surface.
func (c *Caller) SurfaceSupport(surface, adapter uintptr) (formats, presentModes []uint32, err error) {
	support := new(SurfaceCapabilities)
	if uint32(c.Call(SurfaceGetCapabilities, surface, adapter, Ref(c, support))) == StatusSuccess {
		formats = slices.Clone(unsafe.Slice(support.Formats, support.FormatCount))
		presentModes = slices.Clone(unsafe.Slice(support.PresentModes, support.PresentModeCount))
		callWithStruct(c, SurfaceCapabilitiesFreeMembers, *support)
	}
	if len(formats) == 0 {
		return nil, nil, errors.New("the adapter cannot draw to the window")
	}
	return formats, presentModes, nil
}

// TimestampPeriod returns the nanoseconds in one tick of the queue's timestamps.
func (c *Caller) TimestampPeriod(queue uintptr) float32 {
	// SyscallN cannot return a float.
	var period func(queue uintptr) float32
	purego.RegisterFunc(&period, c.library.procs[QueueGetTimestampPeriod])
	return period(queue)
}
