//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios && !weftserver

package gpu

import (
	"cmp"
	"runtime"
	"time"

	"github.com/weft-engine/weft/render/gpu/internal/wgpu"
)

// native is the driver over wgpu-native.
//
// The library reports most errors through a callback, but aborts the process on any in a
// submission, a poll or a surface call. So each of those is made only when it cannot fail.
type native struct {
	*wgpu.Caller
	instance, adapter, device, queue uintptr

	backend       Backend
	info          Info
	limits        Limits
	hasTimestamps bool

	// Submission indices count up from 1.
	submitted, finished uint64
	staged              int   // bytes of writes that no submission has carried
	earlier             error // of a write or a command, set aside by isolate

	encoder, renderPass, computePass uintptr
	timer                            nativeTimer
	surface                          nativeSurface

	// The arguments of the calls that every frame makes, here so that none allocates.
	args struct {
		commands    uintptr
		index       uint64
		color       wgpu.RenderPassColorAttachment
		depth       wgpu.RenderPassDepthStencilAttachment
		renderTime  wgpu.RenderPassTimestampWrites
		render      wgpu.RenderPassDescriptor
		computeTime wgpu.ComputePassTimestampWrites
		compute     wgpu.ComputePassDescriptor
		src, dst    wgpu.TexelCopyTextureInfo
		rows        wgpu.TexelCopyBufferLayout
		extent      wgpu.Extent3D
		frame       wgpu.SurfaceTexture
	}
}

// nativeObject is the handle of everything but a texture.
type nativeObject struct {
	owner *native
	id    uintptr
	drop  wgpu.Proc
	// extra counts the calls of retain that release has yet to match.
	extra int
}

func (o *nativeObject) retain() { o.extra++ }

// release does not destroy: submitting a command that uses a destroyed object would abort.
func (o *nativeObject) release() {
	if o.extra--; o.extra < 0 {
		o.owner.Call(o.drop, o.id)
	}
}

func (o *object) id() uintptr { return o.handle.(*nativeObject).id }

func (n *native) describe() (Info, Limits) { return n.info, n.limits }

func (n *native) lost() bool { return n.Lost() }

// isolate keeps any error so far for submit, so that the next TakeError sees only new ones.
func (n *native) isolate() { n.earlier = cmp.Or(n.earlier, n.TakeError()) }

// create calls one of the device's constructors, and returns the new object or its error.
func create[T any](n *native, proc, drop wgpu.Proc, descriptor *T) (handle, error) {
	n.isolate()
	o := &nativeObject{owner: n, drop: drop, id: n.Call(proc, n.device, wgpu.Ref(n.Caller, descriptor))}
	if err := n.TakeError(); err != nil {
		o.release()
		return nil, err
	}
	return o, nil
}

// drop releases *id unless it is zero, and zeroes it.
func (n *native) drop(release wgpu.Proc, id *uintptr) {
	if *id != 0 {
		n.Call(release, *id)
		*id = 0
	}
}

func (n *native) throttle(unfinished int) {
	if n.Lost() || n.submitted-n.finished <= uint64(unfinished) {
		return
	}
	if n.backend == GL {
		n.drainGL()
		return
	}
	n.finished = n.submitted - uint64(unfinished)
	n.args.index = n.finished
	n.Call(wgpu.DevicePoll, n.device, 1, wgpu.Ref(n.Caller, &n.args.index))
}

// drainGL waits for an empty queue by asking again and again, because GL gives up a blocking wait
// after two seconds and the library aborts when it does.
func (n *native) drainGL() {
	for start := time.Now(); byte(n.Call(wgpu.DevicePoll, n.device, 0, 0)) == 0; {
		if time.Since(start) < time.Millisecond {
			runtime.Gosched()
		} else {
			time.Sleep(100 * time.Microsecond)
		}
	}
	n.finished = n.submitted
}

func (n *native) close() {
	n.timer.release()
	if !n.Lost() {
		n.drop(wgpu.SurfaceRelease, &n.surface.id)
		n.drop(wgpu.QueueRelease, &n.queue)
		n.drop(wgpu.DeviceRelease, &n.device)
	}
	n.drop(wgpu.AdapterRelease, &n.adapter)
	n.drop(wgpu.InstanceRelease, &n.instance)
	n.Close()
}
