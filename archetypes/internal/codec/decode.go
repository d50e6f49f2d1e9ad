package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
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
	// next is the number of the next reference whose contents are met.
	next   int
	remade map[remaking]target
	depth  int
	// unclaimed is the number of bytes that no slice, map or pointer has yet counted on for its contents.
	// Without it, each level of a nested value could claim the same bytes again.
	unclaimed int
	// spare stands in for it during revisits, which read the contents of an earlier reference again.
	spare, revisits int
	// weightless is the memory given to values that are written as no bytes.
	weightless uint64
	// misfit is the first value that a conversion could not keep.
	misfit error
	// recycled is nil before [Decoder.Recycle].
	recycled *recycled
}

type recycled struct {
	arena Arena
	texts map[string]string
}

// Recycle starts the decoder again, on other bytes. From then on it reads slices into the memory of those that it has read
// before, and shares short strings, so a decoder that is recycled for each of many like values soon allocates nothing.
func (d *Decoder) Recycle(data []byte) {
	r := d.recycled
	if r == nil {
		r = &recycled{texts: map[string]string{}}
	}
	r.arena.Reset()
	clear(d.references)
	*d = Decoder{Bytes: data, references: d.references[:0], recycled: r}
}

func (d *Decoder) text(b []byte) string {
	const longest, most = 64, 1024
	r := d.recycled
	if r == nil || len(b) > longest {
		return string(b)
	}
	text, known := r.texts[string(b)]
	if !known {
		if len(r.texts) == most {
			clear(r.texts)
		}
		text = string(b)
		r.texts[text] = text
	}
	return text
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

// begin readies the decoder for some values.
func (d *Decoder) begin() {
	if len(d.references) == 0 {
		d.spare = maxWeightless + min(len(d.Bytes), math.MaxInt/8)*4
	}
	d.unclaimed, d.misfit = len(d.Bytes), nil
}

// bytes is Take for the contents of a value, which cost memory each time that they are read.
func (d *Decoder) bytes(n int) []byte {
	if d.revisits > 0 && n > 0 {
		n = d.claim(uint64(n), 1, 1)
	}
	return d.Take(n)
}

// state reads the bytes of a Custom value.
func (d *Decoder) state() []byte {
	var size [1]uint64
	d.Words(size[:])
	return d.bytes(int(min(size[0], math.MaxInt)))
}

// Decode reads n values into p, and returns d.Err.
func (t *Type) Decode(d *Decoder, p unsafe.Pointer, n int) error {
	if t.err != nil {
		d.Fail(t.err)
	}
	d.begin()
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
	switch {
	case t.byFields(n):
		if in := d.Take(n * t.MinBytes()); d.Err == nil {
			t.moveRows(get, in, p, n)
		}
	case n >= longRun && t.onlyString():
		d.texts(unsafe.Slice((*string)(p), n))
	default:
		for i := uintptr(0); i < uintptr(n) && len(t.steps) > 0 && d.Err == nil; i++ {
			for j := 0; j < len(t.steps) && d.Err == nil; j++ {
				t.steps[j].decode(d, unsafe.Add(p, i*t.size+t.steps[j].offset))
			}
		}
	}
	d.depth--
}

func (s *step) decode(d *Decoder, p unsafe.Pointer) {
	switch s.kind {
	case kindString:
		*(*string)(p) = d.text(d.bytes(d.Count(1)))
	case kindArray:
		s.elem.decode(d, p, int(s.count))
	case kindCustom:
		if state := d.state(); d.Err == nil {
			if err := customAt(s.typ, p).ReadState(state); err != nil {
				d.Fail(fmt.Errorf("%s: %w", s.typ, err))
			}
		}
	case kindPointer, kindSlice, kindMap:
		h := holder{typ: s.typ, elem: s.elem, elemBytes: s.elem.MinBytes()}
		if s.kind == kindMap {
			h.key, h.keyBytes = s.key, s.key.MinBytes()
		}
		h.read(d, p)
	default:
		d.scalars(s.kind, p, int(s.count))
	}
}
