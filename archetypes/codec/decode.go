package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"reflect"
	"unsafe"
)

var (
	// ErrTruncated means that the bytes ended in the middle of a value.
	ErrTruncated = errors.New("the data ends too soon")
	// ErrDamaged means that the bytes are not what an [Encoder] writes.
	ErrDamaged = errors.New("the data is damaged")
)

// A Decoder reads what an [Encoder] wrote. After its first failure every read gives zero, and Err says why.
// It allocates only in proportion to the bytes that it reads.
type Decoder struct {
	// Bytes is what is left to read.
	Bytes []byte
	// Err is the first failure.
	Err error

	references []reference
	depth      int
	// unclaimed is the number of bytes that no slice, map or pointer has yet counted on for its contents.
	// Without it, each level of a nested value could claim the same bytes again.
	unclaimed int
	// weightless is the memory given to values that are written as no bytes.
	weightless uint64
}

type reference struct {
	address unsafe.Pointer
	length  int
	typ     reflect.Type
}

// Fail records a failure, unless there has been one.
func (d *Decoder) Fail(err error) {
	if d.Err == nil {
		d.Err = err
	}
	d.Bytes = nil
}

// Uint reads a varint.
func (d *Decoder) Uint() uint64 {
	v, n := binary.Uvarint(d.Bytes)
	switch {
	case n == 0:
		d.Fail(ErrTruncated)
	case n < 0:
		d.Fail(ErrDamaged)
	default:
		d.Bytes = d.Bytes[n:]
	}
	return v
}

// Bool reads what [Encoder.Bool] wrote.
func (d *Decoder) Bool() bool { return d.Uint() != 0 }

// Count reads the number of the items that follow, and checks that there are at least each bytes left for every one.
func (d *Decoder) Count(each int) int {
	n := d.Uint()
	if n > uint64(len(d.Bytes)/each) {
		d.Fail(ErrTruncated)
		return 0
	}
	return int(n)
}

// Take reads n bytes without copying them, or returns nil if there are fewer.
func (d *Decoder) Take(n int) []byte {
	if n < 0 || n > len(d.Bytes) {
		d.Fail(ErrTruncated)
		return nil
	}
	taken := d.Bytes[:n:n]
	d.Bytes = d.Bytes[n:]
	return taken
}

// Text reads what [Encoder.Text] wrote.
func (d *Decoder) Text() string { return string(d.Take(d.Count(1))) }

// Words fills words with what [Encoder.Words] wrote.
func (d *Decoder) Words(words []uint64) {
	d.scalars(kindUint64, unsafe.Pointer(unsafe.SliceData(words)), len(words))
}

// MinBytes returns the fewest bytes that one value can be written as.
func (t *Type) MinBytes() int {
	n := 0
	for _, s := range t.steps {
		switch {
		case s.kind == kindArray:
			n += int(s.count) * s.elem.MinBytes()
		case s.kind < kindString:
			n += int(s.count) * s.kind.width()
		default:
			n++
		}
	}
	return n
}

// Fingerprint is a hash of how the type is written, for telling whether two programs mean the same by one name.
func (t *Type) Fingerprint() uint64 {
	h := fnv.New64a()
	seen := map[*Type]uint64{}
	var describe func(t *Type)
	describe = func(t *Type) {
		if t == nil {
			return
		}
		if number, ok := seen[t]; ok {
			_, _ = h.Write(binary.AppendUvarint([]byte{0xfe}, number))
			return
		}
		seen[t] = uint64(len(seen))
		for i := 0; i < len(t.steps); i++ {
			s := t.steps[i]
			// Padding, which differs between platforms, can split a run of numbers.
			for ; s.kind < kindString && i+1 < len(t.steps) && t.steps[i+1].kind == s.kind; i++ {
				s.count += t.steps[i+1].count
			}
			_, _ = h.Write(binary.AppendUvarint([]byte{byte(s.kind)}, uint64(s.count)))
			describe(s.key)
			describe(s.elem)
		}
		_, _ = h.Write([]byte{0xff})
	}
	describe(t)
	return h.Sum64()
}

// Decode reads n values into p, and returns d.Err.
func (t *Type) Decode(d *Decoder, p unsafe.Pointer, n int) error {
	if t.err != nil {
		d.Fail(t.err)
	}
	d.unclaimed = len(d.Bytes)
	t.decode(d, p, n)
	return d.Err
}

func (t *Type) decode(d *Decoder, p unsafe.Pointer, n int) {
	if run, ok := t.run(); ok {
		d.scalars(run.kind, p, n*int(run.count))
		return
	}
	if d.depth++; d.depth > MaxDepth {
		d.Fail(errTooDeep)
	}
	for i := uintptr(0); i < uintptr(n) && len(t.steps) > 0; i++ {
		for j := range t.steps {
			if d.Err != nil {
				return
			}
			t.steps[j].decode(d, unsafe.Add(p, i*t.size+t.steps[j].offset))
		}
	}
	d.depth--
}

func (s *step) decode(d *Decoder, p unsafe.Pointer) {
	switch s.kind {
	case kindString:
		*(*string)(p) = d.Text()
	case kindArray:
		s.elem.decode(d, p, int(s.count))
	case kindCustom:
		var size [1]uint64
		d.Words(size[:])
		if state := d.Take(int(size[0])); d.Err == nil {
			if err := customAt(s.typ, p).ReadState(state); err != nil {
				d.Fail(fmt.Errorf("%s: %w", s.typ, err))
			}
		}
	case kindPointer, kindSlice, kindMap:
		s.decodeReference(d, p)
	default:
		d.scalars(s.kind, p, int(s.count))
	}
}

// maxWeightless bounds the memory that one decoder gives to values that are written as no bytes.
const maxWeightless = 1 << 20

func (s *step) decodeReference(d *Decoder, p unsafe.Pointer) {
	r := reference{typ: s.typ}
	tag := d.Uint()
	switch {
	case tag == nilReference:
	case tag != newReference:
		number := tag - firstBackReference
		if number >= uint64(len(d.references)) || d.references[number].typ != s.typ {
			d.Fail(ErrDamaged)
			return
		}
		r = d.references[number]
	case s.kind == kindPointer:
		if r.length = d.claim(1, s.elem.MinBytes(), s.elem.size); d.Err != nil {
			return
		}
		r.address = reflect.New(s.elem.typ).UnsafePointer()
	case s.kind == kindMap:
		n, key := d.Uint(), s.key.MinBytes()
		if key == 0 && n > 1 {
			// Keys of no bytes are all equal.
			d.Fail(ErrDamaged)
		}
		r.address, r.length = reflect.MakeMap(s.typ).UnsafePointer(), d.claim(n, key+s.elem.MinBytes(), s.elem.size)
	default:
		r.length = d.claim(d.Uint(), s.elem.MinBytes(), s.elem.size)
		r.address = reflect.MakeSlice(s.typ, r.length, r.length).UnsafePointer()
	}
	if s.kind == kindSlice {
		*(*sliceHeader)(p) = sliceHeader{r.address, r.length, r.length}
	} else {
		*(*unsafe.Pointer)(p) = r.address
	}
	if tag != newReference {
		return
	}
	d.references = append(d.references, r)
	if s.kind != kindMap {
		s.elem.decode(d, r.address, r.length)
		return
	}
	for i := 0; i < r.length && d.Err == nil; i++ {
		key, value := reflect.New(s.key.typ), reflect.New(s.elem.typ)
		s.key.decode(d, key.UnsafePointer(), 1)
		s.elem.decode(d, value.UnsafePointer(), 1)
		valueAt(s.typ, p).SetMapIndex(key.Elem(), value.Elem())
	}
}

// claim returns n if the data can hold n more values, each of size bytes in memory and at least each when written.
// Otherwise it fails, and returns zero.
func (d *Decoder) claim(n uint64, each int, size uintptr) int {
	switch {
	case each > 0 && n <= uint64(min(d.unclaimed, len(d.Bytes))/each):
		d.unclaimed -= int(n) * each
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

func (d *Decoder) scalars(k kind, p unsafe.Pointer, n int) {
	in, order := d.Take(n*k.width()), binary.LittleEndian
	if d.Err != nil {
		return
	}
	switch k {
	case kindBool:
		for i, out := 0, unsafe.Slice((*bool)(p), n); i < n; i++ {
			out[i] = in[i] != 0
		}
	case kindByte:
		copy(unsafe.Slice((*byte)(p), n), in)
	case kindUint16:
		for i, out := 0, unsafe.Slice((*uint16)(p), n); i < n; i++ {
			out[i] = order.Uint16(in[2*i:])
		}
	case kindUint32, kindFloat32:
		for i, out := 0, unsafe.Slice((*uint32)(p), n); i < n; i++ {
			out[i] = order.Uint32(in[4*i:])
		}
	case kindUint64, kindFloat64:
		for i, out := 0, unsafe.Slice((*uint64)(p), n); i < n; i++ {
			out[i] = order.Uint64(in[8*i:])
		}
	case kindInt, kindUint:
		for i, out := 0, unsafe.Slice((*uint)(p), n); i < n; i++ {
			out[i] = uint(order.Uint64(in[8*i:]))
		}
	}
}
