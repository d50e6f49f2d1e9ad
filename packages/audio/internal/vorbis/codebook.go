package vorbis

import (
	"cmp"
	"errors"
	"math"
	"math/bits"
	"slices"
)

const (
	// maxValues bounds the entries of all codebooks times their dimensions, which a few bytes could make gigabytes.
	maxValues = 1 << 22
	// quickBits is the length of the longest word that is looked up, and not searched for.
	quickBits = 9
)

var errCodebooks = errors.New("its Vorbis codebooks are malformed")

// A codebook is a Huffman code whose entries can stand for vectors.
type codebook struct {
	dimensions int
	// words is sorted by code, and quick is indexed by the next bits of a packet.
	words  []word
	quick  [1 << quickBits]word
	values []float32
}

type word struct {
	// code has its first bit at the top.
	code   uint32
	entry  int32
	length uint8
}

// parse takes what it needs from room.
func (c *codebook) parse(p *packet, room *int64) error {
	pattern, dimensions, entries := p.read(24), p.read(16), p.read(24)
	if pattern != 0x564342 || dimensions == 0 || entries == 0 {
		return errCodebooks
	} else if *room -= int64(entries) * int64(dimensions); *room < 0 {
		return errors.New("its Vorbis codebooks are too large")
	}
	c.dimensions = dimensions
	if !c.parseLengths(p, entries) || !c.assignCodes() || !c.parseValues(p, entries) || p.over() {
		return errCodebooks
	}
	return nil
}

func (c *codebook) parseLengths(p *packet, entries int) bool {
	if ordered := p.flag(); ordered {
		for length := p.read(5) + 1; len(c.words) < entries; length++ {
			n := p.read(width(entries - len(c.words)))
			if length > 32 || n > entries-len(c.words) {
				return false
			}
			for range n {
				c.words = append(c.words, word{entry: int32(len(c.words)), length: uint8(length)})
			}
		}
		return true
	}
	sparse := p.flag()
	for entry := 0; entry < entries && !p.over(); entry++ {
		if !sparse || p.flag() {
			c.words = append(c.words, word{entry: int32(entry), length: uint8(p.read(5) + 1)})
		}
	}
	return !p.over()
}

// assignCodes gives each word the lowest code of its length that is free, and reports whether they fill the tree exactly.
func (c *codebook) assignCodes() bool {
	// At each depth at most one branch is free, and the deeper it is, the lower its code.
	var free [33]uint32
	open := uint64(1)
	for i := range c.words {
		w := &c.words[i]
		depth := bits.Len64(open&(2<<w.length-1)) - 1
		if depth < 0 {
			return false
		}
		w.code, open = free[depth], open&^(1<<depth)
		for below := depth + 1; below <= int(w.length); below++ {
			free[below], open = w.code|1<<(32-below), open|1<<below
		}
		for at := int(bits.Reverse32(w.code)); w.length <= quickBits && at < len(c.quick); at += 1 << w.length {
			c.quick[at] = *w
		}
	}
	slices.SortFunc(c.words, func(a, b word) int { return cmp.Compare(a.code, b.code) })
	return open == 0 || len(c.words) <= 1
}

func (c *codebook) parseValues(p *packet, entries int) bool {
	const none, lattice, listed = 0, 1, 2
	kind := p.read(4)
	if kind != lattice && kind != listed {
		return kind == none
	}
	least, step, size, cumulative := p.float(), p.float(), p.read(4)+1, p.flag()
	count := entries * c.dimensions
	if kind == lattice {
		count = int(math.Pow(float64(entries), 1/float64(c.dimensions)) + 1e-9)
	}
	steps := make([]float32, count)
	for i := range steps {
		steps[i] = float32(p.read(size))*step + least
	}
	c.values = make([]float32, entries*c.dimensions)
	for entry := range entries {
		digits, last := entry, float32(0)
		for i := entry * c.dimensions; i < (entry+1)*c.dimensions; i++ {
			at := i
			if kind == lattice {
				at, digits = digits%count, digits/count
			}
			if c.values[i] = steps[at] + last; cumulative {
				last = c.values[i]
			}
		}
	}
	return true
}

func (p *packet) float() float32 {
	mantissa, exponent := p.read(21), p.read(10)
	if p.flag() {
		mantissa = -mantissa
	}
	return float32(math.Ldexp(float64(mantissa), exponent-788))
}

// entry reads a word. Past the packet's end it returns -1.
func (c *codebook) entry(p *packet) int {
	next := p.peek()
	w := c.quick[next%(1<<quickBits)]
	if w.length == 0 {
		if len(c.words) == 0 {
			return -1
		}
		code, words := bits.Reverse32(next), c.words
		for len(words) > 1 {
			if half := len(words) / 2; words[half].code <= code {
				words = words[half:]
			} else {
				words = words[:half]
			}
		}
		w = words[0]
	}
	if p.at += int64(w.length); p.over() {
		return -1
	}
	return int(w.entry)
}

// vector reads a word of a book that has values. Past the packet's end it returns nil.
func (c *codebook) vector(p *packet) []float32 {
	entry := c.entry(p)
	if entry < 0 {
		return nil
	}
	return c.values[entry*c.dimensions:][:c.dimensions]
}
