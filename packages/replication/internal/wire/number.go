package wire

import (
	"fmt"
	"math"
	"strings"
	"unsafe"

	"github.com/weft-engine/weft/core/schema"
)

func (r *Reader) integer(t *Type, p unsafe.Pointer) {
	n := r.Uint()
	if t.size < 8 && n>>(8*t.size) != 0 {
		r.Fail(ErrDamaged)
		n = 0
	}
	if t.form == formInt {
		n = n>>1 ^ -(n & 1)
	}
	if t.names != nil && n >= uint64(len(t.names)) {
		if r.Strict {
			r.Fail(fmt.Errorf("%d is not one of %.200s", int64(n), strings.Join(t.names, ", ")))
		}
		n = 0
	}
	storeUint(p, t.size, n)
}

func (r *Reader) finite(n float64) {
	if r.Strict && (math.IsNaN(n) || math.IsInf(n, 0)) {
		r.Fail(fmt.Errorf("%v is not a finite number", n))
	}
}

// bound holds the number at p to the bounds of its field.
func (r *Reader) bound(t *Type, f *schema.Field, p unsafe.Pointer) {
	if f.Type.Serialized() {
		// The bounds may be in other units, which only the schema can apply.
		if r.Strict && r.Err == nil {
			r.guard(func() error { return f.Assign(t.at(p), t.at(p).Interface()) })
		}
		return
	}
	if t.form == formPointer {
		if t, p = t.elem, *(*unsafe.Pointer)(p); p == nil {
			return
		}
	}
	var n float64
	lo, hi := f.Min, f.Max
	switch t.form {
	case formInt:
		n, lo, hi = float64(loadInt(p, t.size)), math.Ceil(lo), math.Floor(hi)
	case formUint:
		n, lo, hi = float64(loadUint(p, t.size)), math.Ceil(lo), math.Floor(hi)
	case formFloat32:
		n, lo, hi = float64(*(*float32)(p)), float64(float32(lo)), float64(float32(hi))
	default:
		n = *(*float64)(p)
	}
	switch {
	case n >= lo && n <= hi:
		return
	case r.Strict && n < lo:
		r.Fail(fmt.Errorf("%v is below the minimum, %v", t.at(p), f.Min))
	case r.Strict:
		r.Fail(fmt.Errorf("%v is above the maximum, %v", t.at(p), f.Max))
	case math.IsNaN(n):
		n = 0
	}
	switch n = min(max(n, lo), hi); t.form {
	case formInt:
		storeUint(p, t.size, uint64(int64(n)))
	case formUint:
		storeUint(p, t.size, uint64(n))
	case formFloat32:
		*(*float32)(p) = float32(n)
	default:
		*(*float64)(p) = n
	}
}
