package archetypes

import (
	"reflect"
	"unsafe"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

// sliceHeader is the layout of every Go slice.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

func bytesAt(p unsafe.Pointer, n uintptr) []byte {
	return unsafe.Slice((*byte)(p), n)
}

// A halfWord is the unit of [moveUnits]. It is an array, so that it needs no alignment.
type halfWord [4]byte

// maxUnits is the size of the largest value that [moveUnits] takes. Past it, a call of copy is quicker.
const maxUnits = 64

// fitsUnits reports whether [moveUnits] can copy the component.
func (c *component) fitsUnits() bool { return c.plain && c.size%4 == 0 && c.size <= maxUnits }

// moveUnits copies a small pointer-free value whose size is a multiple of four. It is inlined and calls nothing,
// which keeps its caller's variables in registers. Four bytes at a time is how such a value was most likely just
// stored, and a wider load would have to wait for those stores.
func moveUnits(dst, src unsafe.Pointer, size uintptr) {
	for size > 0 {
		size -= 4
		*(*halfWord)(unsafe.Add(dst, size)) = *(*halfWord)(unsafe.Add(src, size))
	}
}

// moveSettled is [moveUnits] for a value that was stored long ago.
func moveSettled(dst, src unsafe.Pointer, size uintptr) {
	if size == 8 {
		*(*[8]byte)(dst) = *(*[8]byte)(src)
	} else {
		moveUnits(dst, src, size)
	}
}

// allocate returns zeroed memory for n values, which is never nil.
func (c *component) allocate(n int) unsafe.Pointer {
	if c.plain {
		return unsafe.Pointer(unsafe.SliceData(make([]uint64, (uintptr(n)*c.size+7)/8)))
	}
	return reflect.MakeSlice(reflect.SliceOf(c.typ), n, n).UnsafePointer()
}

func (c *component) valueAt(p unsafe.Pointer) reflect.Value {
	return reflect.NewAt(c.typ, p).Elem()
}

// assign is Go's assignment of one value: typed where there are pointers, so that the collector sees it.
func (c *component) assign(dst, src unsafe.Pointer) {
	switch {
	case c.plain:
		copy(bytesAt(dst, c.size), bytesAt(src, c.size))
	case c.typ.Kind() == reflect.String:
		*(*string)(dst) = *(*string)(src)
	default:
		c.valueAt(dst).Set(c.valueAt(src))
	}
}

func (c *component) assignMany(dst, src unsafe.Pointer, n int) {
	if c.plain {
		copy(bytesAt(dst, uintptr(n)*c.size), bytesAt(src, uintptr(n)*c.size))
		return
	}
	for i := range uintptr(n) {
		c.assign(unsafe.Add(dst, i*c.size), unsafe.Add(src, i*c.size))
	}
}

// vacate drops what n unused values point to. Every row past a table's end is zero if it has pointers.
func (c *component) vacate(p unsafe.Pointer, n int) {
	if c.plain {
		return
	}
	for i := range uintptr(n) {
		c.valueAt(unsafe.Add(p, i*c.size)).SetZero()
	}
}

// reset gives n values the default.
func (c *component) reset(p unsafe.Pointer, n int) {
	switch {
	case c.fallback != nil:
		c.spread(p, c.fallback, n)
	case c.plain:
		clear(bytesAt(p, uintptr(n)*c.size))
	default:
		c.vacate(p, n)
	}
}

// spread makes n separate copies of one value.
func (c *component) spread(p, value unsafe.Pointer, n int) {
	if !c.plain {
		for i := range uintptr(n) {
			c.duplicate(unsafe.Add(p, i*c.size), value)
		}
		return
	}
	all := bytesAt(p, uintptr(n)*c.size)
	for done := copy(all, bytesAt(value, c.size)); done < len(all); done *= 2 {
		copy(all[done:], all[:done])
	}
}

// duplicate copies one value so that the copy shares no memory with it, as far as the type allows.
func (c *component) duplicate(dst, src unsafe.Pointer) {
	c.vacate(dst, 1)
	if c.plain || c.typ.Kind() == reflect.String || c.codec.Copy(dst, src, 1, new(codec.Arena)) != nil {
		c.assign(dst, src)
	}
}
