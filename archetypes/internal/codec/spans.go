package codec

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// A spanPlan writes many structs of numbers by copying the stretches between their padding. It is several times quicker
// than going by fields, which is left for values that hold a NaN.
type spanPlan struct {
	spans []span
	// floats has a word for each eight bytes of some whole values. It has the exponent and fraction of each float32 in it set.
	floats []uint64
	// doubles has the places of the float64s.
	doubles []uintptr
}

type span struct{ offset, size uintptr }

// mostSpanned is the size of the largest value that gets a plan.
const mostSpanned = 4 << 10

// planSpans returns nil for a type that holds anything else, or whose numbers are written otherwise than they lie in memory.
func planSpans(t *Type) *spanPlan {
	if _, run := t.run(); run || len(t.steps) == 0 || t.size > mostSpanned {
		return nil
	}
	plan, mask, anyFloat := new(spanPlan), make([]byte, t.size), false
	for _, s := range t.steps {
		if s.kind >= kindString || s.kind != kindBool && !s.kind.asStored() {
			return nil
		}
		if last := len(plan.spans) - 1; last >= 0 && plan.spans[last].offset+plan.spans[last].size == s.offset {
			plan.spans[last].size += s.count * s.size
		} else {
			plan.spans = append(plan.spans, span{s.offset, s.count * s.size})
		}
		for i := range s.count {
			if at := s.offset + i*s.size; s.kind == kindFloat32 {
				binary.LittleEndian.PutUint32(mask[at:], math.MaxInt32)
				anyFloat = true
			} else if s.kind == kindFloat64 {
				plan.doubles = append(plan.doubles, at)
			}
		}
	}
	// A type with a float32 is a multiple of four bytes long, so an even number of values is whole words.
	for at := 0; anyFloat && (at < 256 || at%len(mask) != 0); at += 8 {
		low, high := binary.LittleEndian.Uint32(mask[at%len(mask):]), binary.LittleEndian.Uint32(mask[(at+4)%len(mask):])
		plan.floats = append(plan.floats, uint64(high)<<32|uint64(low))
	}
	return plan
}

func (s *spanPlan) hasNaN(values []byte, size int) bool {
	for row := 0; len(s.doubles) > 0 && row < len(values); row += size {
		for _, at := range s.doubles {
			if isNaN64(binary.LittleEndian.Uint64(values[row+int(at):])) {
				return true
			}
		}
	}
	// Adding the largest fraction carries into the sign for just the NaNs.
	const carry, signs = 0x007fffff_007fffff, 0x80000000_80000000
	var sum uint64
	for len(s.floats) > 0 && len(values) >= 8*len(s.floats) {
		words := unsafe.Slice((*[8]byte)(unsafe.Pointer(&values[0])), len(s.floats))
		for i, mask := range s.floats {
			sum |= binary.LittleEndian.Uint64(words[i][:])&mask + carry
		}
		values = values[8*len(s.floats):]
	}
	for i := 0; len(s.floats) > 0 && 4*i < len(values); i++ {
		sum |= uint64(binary.LittleEndian.Uint32(values[4*i:])&uint32(s.floats[i/2]>>(32*(i%2)))) + carry
	}
	return sum&signs != 0
}

// putRows writes n values, a block at a time.
func (t *Type) putRows(out []byte, p unsafe.Pointer, n int) {
	const blockBytes = 16 << 10
	size, each := int(t.size), t.MinBytes()
	for values := unsafe.Slice((*byte)(p), n*size); len(values) > 0; {
		rows := min(len(values)/size, blockBytes/size)
		block := values[:rows*size]
		switch {
		case t.spans.hasNaN(block, size):
			t.moveRows(put, out, unsafe.Pointer(&block[0]), rows)
		case each == size:
			copy(out, block)
		default:
			to := 0
			for from := 0; from < len(block); from += size {
				for _, s := range t.spans.spans {
					to += copy(out[to:], block[from+int(s.offset):][:s.size])
				}
			}
		}
		values, out = values[rows*size:], out[rows*each:]
	}
}
