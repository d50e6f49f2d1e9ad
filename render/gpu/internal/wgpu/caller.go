//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios

package wgpu

import (
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"
)

// Caller makes calls into the library without allocating, and receives their callbacks. One
// goroutine at a time may use it.
type Caller struct {
	library *Library
	args    [maxWords]uintptr
	held    [4]unsafe.Pointer
	holding int
	floats  [6]float32
	inbox   *inbox
	pinner  runtime.Pinner
}

// maxWords fits the longest call: six registers, then an AdapterInfo on the stack.
const maxWords = sysVRegisters + unsafe.Sizeof(AdapterInfo{})/8

const sysVRegisters = 6

// NewCaller returns a Caller, which must be closed.
func (l *Library) NewCaller() *Caller {
	c := &Caller{library: l, inbox: new(inbox)}
	c.pinner.Pin(c.inbox)
	l.open.Store(c, nil)
	return c
}

// Close ends the Caller's use. Its device must have been released, or must never be called again.
func (c *Caller) Close() {
	c.pinner.Unpin()
	c.library.open.Delete(c)
}

// Ref returns p's address as an argument for c's next call. It forces *p, and all that it points
// to, onto the heap, where nothing moves, and keeps it alive until that call returns.
func Ref[T any](c *Caller, p *T) uintptr {
	c.held[c.holding] = unsafe.Pointer(p)
	c.holding++
	return uintptr(unsafe.Pointer(p))
}

// Call calls a function whose arguments are integers, handles or the results of [Ref]. Of a
// result narrower than a word, only the low bits are meaningful.
func (c *Caller) Call(proc Proc, args ...uintptr) uintptr {
	return c.callAt(c.library.procs[proc], args...)
}

func (c *Caller) callAt(address uintptr, args ...uintptr) uintptr {
	// SyscallN lets its slice escape, so it gets one that is on the heap already.
	n := copy(c.args[:], args)
	result, _, _ := purego.SyscallN(address, c.args[:n]...)
	for ; c.holding > 0; c.holding-- {
		c.held[c.holding-1] = nil
	}
	return result
}

// callWithStruct calls a function whose last argument is a struct of more than 16 bytes, by value.
// System V on amd64 copies such a struct to the stack. Our other ABIs take the address of a copy.
func callWithStruct[T any](c *Caller, proc Proc, value T, args ...uintptr) {
	callWithStructAt(c, proc, &value, args...)
}

// callWithStructAt allocates nothing if *value is on the heap already. The library can change *value.
func callWithStructAt[T any](c *Caller, proc Proc, value *T, args ...uintptr) {
	var words [maxWords]uintptr
	copy(words[:], args)
	address := Ref(c, value)
	if runtime.GOARCH != "amd64" || runtime.GOOS == "windows" {
		c.Call(proc, append(words[:len(args)], address)...)
		return
	}
	c.Call(proc, append(words[:sysVRegisters], unsafe.Slice((*uintptr)(unsafe.Pointer(value)), unsafe.Sizeof(*value)/8)...)...)
}
