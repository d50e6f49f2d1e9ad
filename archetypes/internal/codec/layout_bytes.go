package codec

import (
	"fmt"
	"math"
)

// Limits on a layout that is read.
const (
	// maxParts bounds its enums, structs, arrays, slices, pointers and maps.
	maxParts = 4096
	// maxNesting bounds how deeply its structs and arrays hold each other, with no reference between.
	maxNesting = 100
)

// Encode writes the layout, for [DecodeLayout].
func (l *Layout) Encode(e *Encoder) { l.encode(e, map[*Layout]uint64{}) }

func (l *Layout) encode(e *Encoder, numbers map[*Layout]uint64) {
	if l.form < formStruct && len(l.names) == 0 {
		e.Uint(uint64(l.form))
		return
	}
	if number, written := numbers[l]; written {
		e.Uint(uint64(formRepeat))
		e.Uint(number)
		return
	}
	numbers[l] = uint64(len(numbers))
	if len(l.names) > 0 {
		e.Uint(uint64(formEnum))
	}
	switch e.Uint(uint64(l.form)); l.form {
	case formStruct:
		e.Uint(uint64(len(l.fields)))
		for _, f := range l.fields {
			e.Text(f.name)
			f.layout.encode(e, numbers)
		}
	case formArray:
		e.Uint(uint64(l.length))
	case formMap:
		l.key.encode(e, numbers)
	case formSlice, formPointer:
	default:
		e.Uint(uint64(len(l.names)))
		for _, name := range l.names {
			e.Text(name)
		}
	}
	if l.elem != nil {
		l.elem.encode(e, numbers)
	}
}

// DecodeLayout reads what [Layout.Encode] wrote. It returns nil if the decoder fails.
func DecodeLayout(d *Decoder) *Layout {
	r := layoutReader{Decoder: d}
	l := r.layout()
	if d.Err != nil {
		return nil
	}
	for _, part := range r.parts {
		if !part.weigh(0) {
			d.Fail(fmt.Errorf("%w: a type holds itself, is too large, or nests more than %d deep", ErrDamaged, maxNesting))
			return nil
		}
	}
	return l
}

type layoutReader struct {
	*Decoder
	parts []*Layout
}

func (r *layoutReader) below(limit uint64) uint64 {
	v := r.Uint()
	if v >= limit {
		r.Fail(ErrDamaged)
		return 0
	}
	return v
}

func (r *layoutReader) layout() *Layout {
	f := form(r.below(uint64(formRepeat) + 1))
	if f == formRepeat {
		if number := r.below(uint64(len(r.parts))); r.Err == nil {
			return r.parts[number]
		}
	}
	l := &Layout{form: f}
	if f < formStruct || r.Err != nil {
		l.weigh(0)
		return l
	}
	if r.parts = append(r.parts, l); len(r.parts) > maxParts {
		r.Fail(fmt.Errorf("%w: a type has more than %d parts", ErrDamaged, maxParts))
	}
	switch f {
	case formEnum:
		if l.form = form(r.below(uint64(formUint64) + 1)); !l.form.integer() {
			r.Fail(ErrDamaged)
		}
		l.names = make([]string, r.Count(1))
		for i := range l.names {
			l.names[i] = r.Text()
		}
		return l
	case formStruct:
		// Appended one by one, since each level of a nested struct could claim the same bytes.
		for n := r.Count(2); n > 0 && r.Err == nil; n-- {
			l.fields = append(l.fields, field{name: r.Text(), layout: r.layout()})
		}
		return l
	case formArray:
		l.length = int(r.below(math.MaxInt32))
	case formMap:
		l.key = r.layout()
	}
	l.elem = r.layout()
	return l
}
