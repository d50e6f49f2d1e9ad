package codec

import (
	"math"
	"reflect"
	"unsafe"
)

// A reference is a pointer, slice or map whose contents are in the data. Its first holder may have been skipped, or have
// become another type than a later holder has, so the decoder keeps the place and can read the contents again.
type reference struct {
	// from is the data from the start of the contents on.
	from []byte
	// size is the length of the contents, and after the number of the first reference past them, or 0 until the end is found.
	size, after int
	// made is what the contents were first read into.
	made target
}

type target struct {
	typ     reflect.Type
	address unsafe.Pointer
	length  int
}

type remaking struct {
	number int
	typ    reflect.Type
}

// A reader reads values into memory: as they were written, or with a conversion.
type reader interface {
	decode(d *Decoder, p unsafe.Pointer, n int)
}

// A holder says how to read one type of pointer, slice or map.
type holder struct {
	typ       reflect.Type
	key, elem reader
	// keyBytes and elemBytes are the fewest that one is written as.
	keyBytes, elemBytes int
}

// nextReference reads a reference and returns its number, or -1 for nil or a failure. It reports whether the contents follow.
func (d *Decoder) nextReference() (number int, here bool) {
	switch tag := d.Uint(); {
	case tag == nilReference || d.Err != nil:
		return -1, false
	case tag != newReference && tag-firstBackReference < uint64(len(d.references)):
		return int(tag - firstBackReference), false
	case tag != newReference:
	case d.next == len(d.references):
		d.references = append(d.references, reference{from: d.Bytes})
		fallthrough
	case cap(d.references[d.next].from) == cap(d.Bytes):
		d.next++
		return d.next - 1, true
	}
	d.Fail(ErrDamaged)
	return -1, false
}

// passed notes that the decoder is at the end of a reference's contents.
func (d *Decoder) passed(number int) {
	r := &d.references[number]
	switch size := cap(r.from) - cap(d.Bytes); {
	case d.Err != nil:
	case r.after == 0:
		r.size, r.after = size, d.next
	case r.size != size || r.after != d.next:
		d.Fail(ErrDamaged)
	}
}

// jumpOver goes from the start of a reference's contents to their end, if that is known.
func (d *Decoder) jumpOver(number int) bool {
	r := &d.references[number]
	if r.after != 0 {
		d.Take(r.size)
		d.next = r.after
	}
	return r.after != 0
}

func (d *Decoder) madeAs(number int, typ reflect.Type) (target, bool) {
	if made := d.references[number].made; made.typ == typ {
		return made, true
	}
	made, ok := d.remade[remaking{number, typ}]
	return made, ok
}

func (d *Decoder) remember(number int, made target) {
	if r := &d.references[number]; r.made.typ == nil {
		r.made = made
	} else if _, known := d.madeAs(number, made.typ); !known {
		if d.remade == nil {
			d.remade = map[remaking]target{}
		}
		d.remade[remaking{number, made.typ}] = made
	}
}

func (h *holder) read(d *Decoder, p unsafe.Pointer) {
	var made target
	if number, here := d.nextReference(); number >= 0 {
		var known bool
		switch made, known = d.madeAs(number, h.typ); {
		case !known && here:
			made = h.contents(d, number)
		case !known:
			made = h.revisit(d, number)
		case here && !d.jumpOver(number):
			// A cycle has led back to contents that are still being read. Reading them again finds their end.
			h.contents(d, number)
		}
	}
	if h.typ.Kind() == reflect.Slice {
		*(*sliceHeader)(p) = sliceHeader{made.address, made.length, made.length}
	} else {
		*(*unsafe.Pointer)(p) = made.address
	}
}

func (h *holder) revisit(d *Decoder, number int) target {
	rest, next := d.Bytes, d.next
	d.Bytes, d.next = d.references[number].from, number+1
	d.revisits++
	made := h.contents(d, number)
	if d.revisits--; d.Err == nil {
		d.Bytes, d.next = rest, next
	}
	return made
}

func (h *holder) contents(d *Decoder, number int) target {
	made, kind, elem := target{typ: h.typ}, h.typ.Kind(), h.typ.Elem()
	n := uint64(1)
	if kind != reflect.Pointer {
		n = d.Uint()
	}
	if kind == reflect.Map && h.keyBytes == 0 && n > 1 {
		// Keys of no bytes are all equal.
		d.Fail(ErrDamaged)
	}
	if made.length = d.claim(n, h.keyBytes+h.elemBytes, elem.Size()); d.Err != nil {
		return target{}
	}
	var m reflect.Value
	switch kind {
	case reflect.Pointer:
		made.address = reflect.New(elem).UnsafePointer()
	case reflect.Slice:
		made.address = h.elements(d, made.length)
	default:
		m = reflect.MakeMap(h.typ)
		made.address = m.UnsafePointer()
	}
	if d.remember(number, made); kind != reflect.Map {
		h.elem.decode(d, made.address, made.length)
	}
	for i := 0; kind == reflect.Map && i < made.length && d.Err == nil; i++ {
		key, value := reflect.New(h.typ.Key()), reflect.New(elem)
		h.key.decode(d, key.UnsafePointer(), 1)
		h.elem.decode(d, value.UnsafePointer(), 1)
		m.SetMapIndex(key.Elem(), value.Elem())
		if c, converted := h.key.(*conversion); converted && m.Len() <= i {
			c.misfit(d, "two of the stored keys have become one")
		}
	}
	d.passed(number)
	return made
}

func (h *holder) elements(d *Decoder, n int) unsafe.Pointer {
	elem, exact := h.elem.(*Type)
	switch {
	case d.recycled == nil || !exact:
		return reflect.MakeSlice(h.typ, n, n).UnsafePointer()
	case n == 0 || elem.size == 0:
		return unsafe.Pointer(&nothing)
	}
	return d.recycled.arena.take(elem, n)
}

// maxWeightless bounds the memory that one decoder gives to values that are written as no bytes.
const maxWeightless = 1 << 20

// claim returns n if the data can hold n more values, each of size bytes in memory and at least each when written.
// Otherwise it fails, and returns zero.
func (d *Decoder) claim(n uint64, each int, size uintptr) int {
	budget := &d.unclaimed
	if d.revisits > 0 {
		budget = &d.spare
	}
	switch {
	case each > 0 && n <= uint64(min(*budget, len(d.Bytes))/each):
		*budget -= int(n) * each
		return int(n)
	case each > 0:
		d.Fail(ErrTruncated)
	case n <= math.MaxInt32 && (size == 0 || n <= (maxWeightless-d.weightless)/uint64(size)):
		d.weightless += n * uint64(size)
		return int(n)
	default:
		d.Fail(ErrDamaged)
	}
	return 0
}
