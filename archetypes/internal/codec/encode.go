package codec

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"sort"
	"unsafe"
)

// A reference is written as one of these, or as firstBackReference plus the number of one written before.
const (
	nilReference = iota
	newReference
	firstBackReference
)

// Every NaN is written as one of these, since processors disagree on the sign and payload of the NaNs that they make.
const (
	nan32 = 0x7fc00000
	nan64 = 0x7ff8000000000000
)

// An Encoder collects encoded values. Numbers in values are little-endian, and lengths are varints.
// The zero Encoder is ready to use.
type Encoder struct {
	// Bytes is what has been written. The caller can take from it or shorten it between values.
	Bytes []byte

	numbers map[identity]uint64
	count   uint64
	depth   int
}

// Reset empties the encoder, and makes it forget the references that it has written.
func (e *Encoder) Reset() {
	e.Bytes, e.count, e.depth = e.Bytes[:0], 0, 0
	clear(e.numbers)
}

// Uint writes a varint.
func (e *Encoder) Uint(v uint64) { e.Bytes = binary.AppendUvarint(e.Bytes, v) }

// Bool writes one byte.
func (e *Encoder) Bool(v bool) {
	if v {
		e.Uint(1)
	} else {
		e.Uint(0)
	}
}

// Text writes a string with its length.
func (e *Encoder) Text(s string) {
	e.Uint(uint64(len(s)))
	e.Bytes = append(e.Bytes, s...)
}

// Words writes eight bytes for each element, and no length.
func (e *Encoder) Words(words []uint64) {
	e.scalars(kindUint64, unsafe.Pointer(unsafe.SliceData(words)), len(words))
}

// Encode writes the n values at p.
func (t *Type) Encode(e *Encoder, p unsafe.Pointer, n int) error {
	if t.err != nil {
		return t.err
	}
	return t.encode(e, p, n)
}

func (t *Type) encode(e *Encoder, p unsafe.Pointer, n int) error {
	if run, ok := t.run(); ok {
		e.scalars(run.kind, p, n*int(run.count))
		return nil
	}
	if e.depth >= MaxDepth {
		return errTooDeep
	}
	if t.spans != nil && n >= longRun {
		t.putRows(e.extend(n*t.MinBytes()), p, n)
		return nil
	}
	if t.byFields(n) {
		t.moveRows(put, e.extend(n*t.MinBytes()), p, n)
		return nil
	}
	if t.onlyString() {
		for _, text := range unsafe.Slice((*string)(p), n) {
			e.Text(text)
		}
		return nil
	}
	e.depth++
	defer func() { e.depth-- }()
	for i := uintptr(0); i < uintptr(n) && len(t.steps) > 0; i++ {
		for j := range t.steps {
			s := &t.steps[j]
			if err := s.encode(e, unsafe.Add(p, i*t.size+s.offset)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *step) encode(e *Encoder, p unsafe.Pointer) error {
	switch s.kind {
	case kindString:
		e.Text(*(*string)(p))
	case kindArray:
		return s.elem.encode(e, p, int(s.count))
	case kindCustom:
		start := len(e.Bytes) + 8
		e.Bytes = customAt(s.typ, p).AppendState(binary.LittleEndian.AppendUint64(e.Bytes, 0))
		binary.LittleEndian.PutUint64(e.Bytes[start-8:], uint64(len(e.Bytes)-start))
	case kindPointer:
		if to := *(*unsafe.Pointer)(p); e.reference(identity{to, 1, s.typ}, s.elem.size > 0) {
			return s.elem.encode(e, to, 1)
		}
	case kindSlice:
		if h := (*sliceHeader)(p); e.reference(identity{h.data, h.len, s.typ}, h.len > 0 && s.elem.size > 0) {
			e.Uint(uint64(h.len))
			return s.elem.encode(e, h.data, h.len)
		}
	case kindMap:
		if e.reference(identity{address: *(*unsafe.Pointer)(p), typ: s.typ}, true) {
			return s.encodeMap(e, valueAt(s.typ, p))
		}
	default:
		e.scalars(s.kind, p, int(s.count))
	}
	return nil
}

// reference writes what kind of reference id is, and reports whether what it refers to must follow.
// References to no memory have no identity.
func (e *Encoder) reference(id identity, distinct bool) bool {
	if id.address == nil {
		e.Uint(nilReference)
		return false
	}
	if distinct {
		if number, ok := e.numbers[id]; ok {
			e.Uint(firstBackReference + number)
			return false
		}
		if e.numbers == nil {
			e.numbers = map[identity]uint64{}
		}
		e.numbers[id] = e.count
	}
	e.count++
	e.Uint(newReference)
	return true
}

// encodeMap writes the entries in the order of their encoded keys.
func (s *step) encodeMap(e *Encoder, m reflect.Value) error {
	type entry struct {
		key   []byte
		value reflect.Value
	}
	entries := make([]entry, 0, m.Len())
	key := reflect.New(s.key.typ)
	for it := m.MapRange(); it.Next(); {
		var keys Encoder
		key.Elem().SetIterKey(it)
		if err := s.key.encode(&keys, key.UnsafePointer(), 1); err != nil {
			return err
		}
		value := reflect.New(s.elem.typ)
		value.Elem().SetIterValue(it)
		entries = append(entries, entry{keys.Bytes, value})
	}
	sort.Slice(entries, func(i, j int) bool { return bytes.Compare(entries[i].key, entries[j].key) < 0 })
	e.Uint(uint64(len(entries)))
	for _, entry := range entries {
		e.Bytes = append(e.Bytes, entry.key...)
		if err := s.elem.encode(e, entry.value.UnsafePointer(), 1); err != nil {
			return err
		}
	}
	return nil
}

// width is the number of bytes that a number of this kind is written as.
func (k kind) width() int {
	switch k {
	case kindBool, kindByte:
		return 1
	case kindUint16:
		return 2
	case kindUint32, kindFloat32:
		return 4
	}
	return 8
}
