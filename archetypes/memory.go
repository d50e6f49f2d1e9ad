package archetypes

import (
	"reflect"
	"unsafe"

	"github.com/weft-engine/weft/archetypes/codec"
)

// sliceHeader is the layout of every Go slice.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

func bytesAt(p unsafe.Pointer, n uintptr) []byte {
	return unsafe.Slice((*byte)(p), n)
}

// moveWords copies a pointer-free value of one of the two commonest sizes, and reports whether it was one.
// It is small enough to inline, which [moveBytes] is not.
func moveWords(dst, src unsafe.Pointer, size uintptr) bool {
	switch size {
	case 8:
		*(*[8]byte)(dst) = *(*[8]byte)(src)
	case 4:
		*(*[4]byte)(dst) = *(*[4]byte)(src)
	default:
		return false
	}
	return true
}

func moveBytes(dst, src unsafe.Pointer, size uintptr) {
	switch size {
	case 12:
		*(*[12]byte)(dst) = *(*[12]byte)(src)
	case 16:
		*(*[16]byte)(dst) = *(*[16]byte)(src)
	default:
		copy(bytesAt(dst, size), bytesAt(src, size))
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
		moveBytes(dst, src, c.size)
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
