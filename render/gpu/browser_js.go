package gpu

import (
	"errors"
	"syscall/js"
	"unsafe"
)

// browser is the driver over the browser's WebGPU, which gpu.web.js speaks to.
//
// A call into JavaScript is dear, so writes and commands are encoded as words, which a Submit sends in one.
type browser struct {
	js     js.Value
	facts  js.Value
	isLost bool
	// earlier is the error of a write, kept for submit.
	earlier error

	lastID uint32
	// Writes can go at any time, but commands only all together: the canvas's texture lasts until the game next waits.
	writes, commands []uint32
	// released lists the objects that can go after the next submit.
	released []uint32
	labels   map[string]uint32
	frame    browserObject
}

// The operations, in the order of gpu.web.js.
const (
	opWriteBuffer uint32 = iota
	opWriteTexture
	opCopyBuffer
	opCopyTexture
	opBeginRender
	opBeginCompute
	opEnd
	opSetPipeline
	opSetGroup
	opSetVertexBuffer
	opSetIndexBuffer
	opSetScissor
	opSetViewport
	opDraw
	opDrawIndexed
	opDrawIndirect
	opDrawIndexedIndirect
	opDispatch
	opSubmit
	opRelease
)

func openDriver(o Options) (driver, error) {
	page := js.Global().Get("weft")
	if !page.Truthy() || !page.Get("gpu").Truthy() {
		return nil, errors.New("a js/wasm game draws only in the page that `weft build --target web` writes")
	}
	device, err := await(page.Get("gpu").Call("open", o.Window != nil))
	if err != nil {
		return nil, err
	}
	return &browser{js: device, facts: device.Get("facts"), labels: map[string]uint32{}}, nil
}

// await parks the goroutine until a promise has settled. It is one of gpu.web.js, which fail with a plain string.
func await(promise js.Value) (value js.Value, err error) {
	done := make(chan struct{})
	settled := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(done)
		return nil
	})
	defer settled.Release()
	promise.Call("then", settled, settled)
	<-done
	if value.Type() == js.TypeString {
		return value, errors.New(value.String())
	}
	return value, nil
}

func (b *browser) describe() (Info, Limits) {
	f := b.facts
	return Info{Name: f.Get("name").String(), Backend: "WebGPU", Software: f.Get("software").Bool()}, Limits{
		MaxTextureSize: f.Get("texture").Int(), MaxBufferSize: f.Get("buffer").Int(), MaxStorageBinding: f.Get("storage").Int(),
		VertexStorage: true, Compute: true,
	}
}

func (b *browser) lost() bool { return b.isLost }

// send runs the writes so far, and then some commands.
func (b *browser) send(commands []uint32) {
	problem := b.js.Call("run", address(b.writes), len(b.writes), address(commands), len(commands))
	b.writes = b.writes[:0]
	if problem.Truthy() && b.earlier == nil {
		b.earlier, b.isLost = errors.New(problem.String()), b.js.Get("lost").Bool()
	}
}

func address[T any](s []T) uint32 { return uint32(uintptr(unsafe.Pointer(unsafe.SliceData(s)))) }

// ask sends the writes so far, and waits for a method's answer.
func (b *browser) ask(method string, args ...any) (js.Value, error) {
	b.send(nil)
	value, err := await(b.js.Call(method, args...))
	if err != nil {
		b.isLost = b.js.Get("lost").Bool()
	}
	return value, err
}

// throttle leaves a canvas to the browser, which holds animation frames back by itself, and can be slow to tell of finished work.
func (b *browser) throttle(unfinished int) {
	if unfinished == 0 || !b.facts.Get("canvas").Bool() {
		_, _ = b.ask("finish", unfinished) // It fails only on a lost device, which is noted.
	}
}

func (b *browser) close() { b.js.Call("close") }

func (b *browser) surfaceFormat() Format { return Format(b.facts.Get("format").Int()) }

func (b *browser) configure(width, height int, _ bool) error {
	b.js.Call("resize", width, height)
	return nil
}

// acquire returns the object with the number 0, which stands for whatever texture the canvas has when the commands run.
func (b *browser) acquire() (handle, error) { return &b.frame, nil }

// present has nothing to do: the browser shows the canvas when the game next waits.
func (*browser) present() {}
