package codec

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"unsafe"
)

// A number is a stored one of any form: a float, or else a sign and a magnitude.
type number struct {
	isFloat, negative bool
	float             float64
	magnitude         uint64
}

func (v number) String() string {
	switch {
	case v.isFloat:
		return strconv.FormatFloat(v.float, 'g', -1, 64)
	case v.negative:
		return "-" + strconv.FormatUint(v.magnitude, 10)
	}
	return strconv.FormatUint(v.magnitude, 10)
}

func (d *Decoder) number(f form) number {
	var word [8]byte
	copy(word[:], d.Take(f.width()))
	bits, unused := binary.LittleEndian.Uint64(word[:]), 64-8*f.width()
	switch signed := int64(bits<<unused) >> unused; {
	case f == formFloat32:
		return number{isFloat: true, float: float64(math.Float32frombits(uint32(bits)))}
	case f == formFloat64:
		return number{isFloat: true, float: math.Float64frombits(bits)}
	case f.signed() && signed < 0:
		return number{negative: true, magnitude: uint64(-signed)}
	}
	return number{magnitude: bits}
}

// renumbered reports whether some stored value has another meaning under the new names.
func renumbered(stored, own []string) bool {
	return len(own) > 0 && (len(stored) > len(own) || !slices.Equal(stored, own[:len(stored)]))
}

func (c *conversion) numbers() func(*Decoder, unsafe.Pointer) {
	var renamed []int
	if renumbered(c.stored.names, c.own.names) {
		renamed = paired(c.stored.names, c.own.names)
	}
	size := c.own.typ.Size()
	return func(d *Decoder, p unsafe.Pointer) {
		v := d.number(c.stored.form)
		if !v.negative && v.magnitude < uint64(len(renamed)) {
			if renamed[v.magnitude] < 0 {
				c.misfit(d, "the stored value %.100q is no longer one of %s", c.stored.names[v.magnitude], c.own.typ)
				return
			}
			v.magnitude = uint64(renamed[v.magnitude])
		}
		if !v.store(p, c.own.form, size) {
			c.misfit(d, "the stored value %v does not fit %v", v, c.own.form)
		}
	}
}

// store reports whether the number fits. A float can be rounded to a narrower one; a whole number stays exactly what it is.
func (v number) store(p unsafe.Pointer, f form, size uintptr) bool {
	if !f.integer() {
		return v.storeFloat(p, f)
	}
	if v.isFloat {
		if v.float != math.Trunc(v.float) || math.Abs(v.float) >= 1<<64 {
			return false
		}
		v = number{negative: v.float < 0, magnitude: uint64(math.Abs(v.float))}
	}
	most, bits := uint64(math.MaxUint64)>>(64-8*size), v.magnitude
	if f.signed() {
		most /= 2
	}
	if v.negative {
		most, bits = most+1, -bits
	}
	if v.magnitude > most || v.negative && !f.signed() {
		return false
	}
	switch size {
	case 1:
		*(*uint8)(p) = uint8(bits)
	case 2:
		*(*uint16)(p) = uint16(bits)
	case 4:
		*(*uint32)(p) = uint32(bits)
	default:
		*(*uint64)(p) = bits
	}
	return true
}

func (v number) storeFloat(p unsafe.Pointer, f form) bool {
	x := v.float
	if !v.isFloat {
		if x = float64(v.magnitude); f == formFloat32 {
			x = float64(float32(x))
		}
		if x >= 1<<64 || uint64(x) != v.magnitude {
			return false
		}
		if v.negative {
			x = -x
		}
	}
	switch {
	case f == formFloat64:
		*(*float64)(p) = x
	case math.Abs(x) > math.MaxFloat32 && !math.IsInf(x, 0):
		return false
	default:
		*(*float32)(p) = float32(x)
	}
	return true
}
