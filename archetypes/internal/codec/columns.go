package codec

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"
)

// This file has the quick ways through many values: numbers in a run, structs of numbers, and strings.

// blockRows is how many rows are worked on together, so that they stay in the cache from one field to the next.
const blockRows = 512

// longRun is the length from which a run of numbers is worth a copy of its own.
const longRun = 16

// asStored reports whether numbers of a kind lie in memory just as they are written.
func (k kind) asStored() bool {
	little := binary.NativeEndian.Uint16([]byte{1, 0}) == 1
	return little && k != kindBool && k.size() == uintptr(k.width())
}

// size is the memory that a number of this kind takes.
func (k kind) size() uintptr {
	if k == kindInt || k == kindUint {
		return unsafe.Sizeof(0)
	}
	return uintptr(k.width())
}

// onlyString reports whether a value is a string and nothing else.
func (t *Type) onlyString() bool {
	return len(t.steps) == 1 && t.steps[0].kind == kindString && t.size == unsafe.Sizeof("")
}

func (e *Encoder) extend(n int) []byte {
	start := len(e.Bytes)
	e.Bytes = slices.Grow(e.Bytes, n)[:start+n]
	return e.Bytes[start:]
}

func (e *Encoder) scalars(k kind, p unsafe.Pointer, n int) { putRun(k, e.extend(n*k.width()), p, n) }

func (d *Decoder) scalars(k kind, p unsafe.Pointer, n int) {
	if in := d.Take(n * k.width()); d.Err == nil {
		getRun(k, in, p, n)
	}
}

func putRun(k kind, out []byte, p unsafe.Pointer, n int) {
	if n >= longRun && k.asStored() && !hasNaN(k, p, n) {
		copy(out, unsafe.Slice((*byte)(p), n*k.width()))
	} else {
		put(k, out, k.width(), p, k.size(), n)
	}
}

func getRun(k kind, in []byte, p unsafe.Pointer, n int) {
	if k.asStored() {
		copy(unsafe.Slice((*byte)(p), n*k.width()), in)
	} else {
		get(k, in, k.width(), p, k.size(), n)
	}
}

func isNaN32(bits uint32) bool { return bits&math.MaxInt32 > 0x7f800000 }
func isNaN64(bits uint64) bool { return bits&math.MaxInt64 > 0x7ff0000000000000 }

func hasNaN(k kind, p unsafe.Pointer, n int) bool {
	return k == kindFloat32 && slices.ContainsFunc(unsafe.Slice((*uint32)(p), n), isNaN32) ||
		k == kindFloat64 && slices.ContainsFunc(unsafe.Slice((*uint64)(p), n), isNaN64)
}

// put writes n numbers that lie stride apart in memory, gap apart in out.
func put(k kind, out []byte, gap int, p unsafe.Pointer, stride uintptr, n int) {
	order := binary.LittleEndian
	for i := range n {
		to, from := out[i*gap:], unsafe.Add(p, uintptr(i)*stride)
		switch k {
		case kindBool, kindByte:
			to[0] = *(*byte)(from)
		case kindUint16:
			order.PutUint16(to, *(*uint16)(from))
		case kindUint32, kindFloat32:
			v := *(*uint32)(from)
			if k == kindFloat32 && isNaN32(v) {
				v = nan32
			}
			order.PutUint32(to, v)
		case kindUint64, kindFloat64:
			v := *(*uint64)(from)
			if k == kindFloat64 && isNaN64(v) {
				v = nan64
			}
			order.PutUint64(to, v)
		case kindInt:
			order.PutUint64(to, uint64(*(*int)(from)))
		case kindUint:
			order.PutUint64(to, uint64(*(*uint)(from)))
		}
	}
}

// get undoes put.
func get(k kind, in []byte, gap int, p unsafe.Pointer, stride uintptr, n int) {
	order := binary.LittleEndian
	for i := range n {
		from, to := in[i*gap:], unsafe.Add(p, uintptr(i)*stride)
		switch k {
		case kindBool:
			*(*bool)(to) = from[0] != 0
		case kindByte:
			*(*byte)(to) = from[0]
		case kindUint16:
			*(*uint16)(to) = order.Uint16(from)
		case kindUint32, kindFloat32:
			*(*uint32)(to) = order.Uint32(from)
		case kindUint64, kindFloat64:
			*(*uint64)(to) = order.Uint64(from)
		case kindInt, kindUint:
			*(*uint)(to) = uint(order.Uint64(from))
		}
	}
}

// moveRows moves n values that are only numbers between memory and data, a field at a time, with put or get.
func (t *Type) moveRows(move func(kind, []byte, int, unsafe.Pointer, uintptr, int), data []byte, p unsafe.Pointer, n int) {
	each := t.MinBytes()
	for lo := 0; lo < n; lo += blockRows {
		rows, at := min(blockRows, n-lo), lo*each
		for _, s := range t.steps {
			for i := range s.count {
				move(s.kind, data[at:], each, unsafe.Add(p, uintptr(lo)*t.size+s.offset+i*s.size), t.size, rows)
				at += s.kind.width()
			}
		}
	}
}

// byFields reports whether moveRows is the quickest way through n values: there are many, of a few numbers each.
func (t *Type) byFields(n int) bool {
	return n >= longRun && len(t.steps) > 0 &&
		!slices.ContainsFunc(t.steps, func(s step) bool { return s.kind >= kindString || s.count >= longRun })
}

// texts gives each block of strings one allocation between them.
func (d *Decoder) texts(all []string) {
	for block := range slices.Chunk(all, blockRows) {
		start := d.Bytes
		for range block {
			d.bytes(d.Count(1))
		}
		if d.Err != nil {
			return
		}
		text, at := string(start[:len(start)-len(d.Bytes)]), 0
		for i := range block {
			length, n := binary.Uvarint(start[at:])
			at += n + int(length)
			block[i] = text[at-int(length) : at]
		}
	}
}
