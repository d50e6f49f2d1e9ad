//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios

package wgpu

import "unsafe"

// A Mapping maps one buffer for reading, again and again, without waiting. It lasts as long as its Caller.
type Mapping struct {
	caller       *Caller
	buffer, size uintptr
	inbox        *inbox
	callback     BufferMapCallbackInfo
}

// NewMapping returns a mapping that has not started.
func (c *Caller) NewMapping(buffer uintptr) *Mapping {
	m := &Mapping{caller: c, buffer: buffer, inbox: new(inbox)}
	c.pinner.Pin(m.inbox)
	return m
}

// Start asks for the buffer's first size bytes. The buffer must not be mapped.
func (m *Mapping) Start(size int) {
	c := m.caller
	m.size, m.inbox.status = uintptr(size), 0
	m.callback = BufferMapCallbackInfo{
		Mode: CallbackModeAllowSpontaneous, Callback: c.library.callbacks.mapped, Userdata1: uintptr(unsafe.Pointer(m.inbox)),
	}
	callWithStructAt(c, BufferMapAsync, &m.callback, m.buffer, MapModeRead, 0, m.size)
}

// Bytes reports whether a poll or a submission has ended the request. If so, it returns the bytes, which are valid until
// the buffer is unmapped, or nil if the request failed.
func (m *Mapping) Bytes() (mapped []byte, ended bool) {
	if m.inbox.status != MapAsyncStatusSuccess {
		return nil, m.inbox.status != 0
	}
	return foreign(m.caller.Call(BufferGetConstMappedRange, m.buffer, 0, m.size), m.size), true
}
