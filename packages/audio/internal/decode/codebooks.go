package decode

import (
	"bytes"
	"errors"
	"math"
	"math/bits"
)

// A bitReader reads the low bits of a byte first, and zeros past the end.
type bitReader struct {
	data []byte
	at   int64
}

func (r *bitReader) over() bool { return r.at > 8*int64(len(r.data)) }

func (r *bitReader) read(n int) (value int64) {
	for i := range n {
		if r.at>>3 < int64(len(r.data)) {
			value |= int64(r.data[r.at>>3]>>(r.at&7)&1) << i
		}
		r.at++
	}
	return value
}

// checkCodebooks reads the start of a Vorbis setup header. The decoder trusts it: a few bytes can make it allocate gigabytes,
// which no recover survives, or follow a broken Huffman tree for ever.
func checkCodebooks(setup []byte) error {
	const mostValues, wholeTree = 1 << 22, 1 << 32
	malformed := errors.New("its Vorbis codebooks are malformed")
	if !bytes.HasPrefix(setup, []byte("\x05vorbis")) {
		return malformed
	}
	r, values := bitReader{data: setup[7:]}, int64(0)
	for range r.read(8) + 1 {
		pattern, dimensions, entries := r.read(24), r.read(16), r.read(24)
		if pattern != 0x564342 || dimensions == 0 || entries == 0 {
			return malformed
		} else if values += entries * dimensions; values > mostValues {
			return errors.New("its Vorbis codebooks are too large")
		}
		var used, share int64
		if ordered := r.read(1) == 1; ordered {
			for length := r.read(5) + 1; used < entries && length <= 32; length++ {
				n := r.read(bits.Len64(uint64(entries - used)))
				used, share = used+n, share+n*(wholeTree>>length)
			}
			if used != entries {
				return malformed
			}
		} else {
			sparse := r.read(1) == 1
			for range entries {
				if !sparse || r.read(1) == 1 {
					used, share = used+1, share+wholeTree>>(r.read(5)+1)
				}
			}
		}
		if share != wholeTree && used > 1 {
			return malformed
		}
		if lookup := r.read(4); lookup != 0 {
			r.at += 64
			width, count := r.read(4)+1, entries*dimensions
			if lookup == 1 {
				count = int64(math.Pow(float64(entries), 1/float64(dimensions)) + 1e-9)
			}
			r.at += 1 + width*count
		}
		if r.over() {
			return malformed
		}
	}
	return nil
}
