// Package heap hands out parts of one array, and remembers which of it has to be sent to its copy on the GPU.
package heap

import (
	"iter"
	"math/bits"
)

// A Word is the unit of a heap: one vector in a shader.
type Word [4]float32

// page is how many words are sent together.
const page = 256

// A Part is a place in a heap. The zero Part holds nothing.
type Part struct{ First, size, length int }

// A Heap is an array of words. Parts have one of four sizes in each power of two, and a freed one waits for another of its size.
type Heap struct {
	// Most is how many words the heap may have.
	Most  int
	Words []Word
	free  map[int][]int
	used  int
	dirty []bool
}

func roundUp(words int) int {
	step := max(1<<bits.Len(uint(words))/8, 8)
	return (words + step - 1) / step * step
}

// Put copies words into a part, which may move if their number has changed. It reports false, and frees the part, if there is no room.
func (h *Heap) Put(p *Part, words []Word) bool {
	if len(words) != p.length && (len(words) > p.size || roundUp(len(words)) < p.size/4 || len(words) == 0) {
		// What has changed its size may well do so again.
		size := roundUp(len(words) + min(p.size, len(words))/2)
		if h.Free(p); len(words) > 0 && !h.take(p, size) {
			return false
		}
	}
	p.length = copy(h.Words[p.First:], words)
	for i := p.First / page; i*page < p.First+len(words); i++ {
		h.dirty[i] = true
	}
	return true
}

func (h *Heap) take(p *Part, size int) bool {
	// A larger part is better than none, but only when the heap cannot grow.
	for fit := size; fit <= h.Most; fit = roundUp(fit + 1) {
		if free := h.free[fit]; len(free) > 0 {
			*p, h.free[fit] = Part{First: free[len(free)-1], size: fit}, free[:len(free)-1]
		} else if len(h.Words)+size <= h.Most {
			*p, h.Words = Part{First: len(h.Words), size: size}, append(h.Words, make([]Word, size)...)
			h.dirty = append(h.dirty, make([]bool, max(len(h.Words)/page+1-len(h.dirty), 0))...)
		} else {
			continue
		}
		h.used += p.size
		return true
	}
	return false
}

// Free gives a part back, and empties it.
func (h *Heap) Free(p *Part) {
	if p.size == 0 {
		return
	}
	if h.free == nil {
		h.free = map[int][]int{}
	}
	if h.used -= p.size; h.used == 0 {
		for size, free := range h.free {
			h.free[size] = free[:0]
		}
		h.Words = h.Words[:0]
	} else {
		h.free[p.size] = append(h.free[p.size], p.First)
	}
	*p = Part{}
}

// Changes yields each stretch of words that was written since the last call, with the index of its first.
func (h *Heap) Changes() iter.Seq2[int, []Word] {
	return func(yield func(int, []Word) bool) {
		for i := 0; i < len(h.dirty); i++ {
			first := i * page
			for ; i < len(h.dirty) && h.dirty[i]; i++ {
				h.dirty[i] = false
			}
			if end := min(i*page, len(h.Words)); first < end && !yield(first, h.Words[first:end]) {
				return
			}
		}
	}
}
