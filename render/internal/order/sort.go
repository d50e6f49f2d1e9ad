package order

import (
	"math"
	"math/bits"
	"slices"
)

const (
	// summaryBits of a place are sorted at once, in up to three passes of digitBits.
	summaryBits = 32
	digitBits   = 11
	digits      = 1 << digitBits
	// few is the length below which comparing beats counting.
	few = 128
)

// A sorter is a radix sort of words, each with a ref in its lower half. The upper is a summary: the highest bits in which
// the places differ. Items that it does not tell apart are then sorted again, by themselves.
type sorter struct {
	queue        *Queue
	counts       [3][digits]uint32
	words, spare []uint64
	compare      func(a, b uint64) int
}

// A survey has the bits that are set in any of some slots, and those that are in all.
type survey struct{ some, all slot }

func newSurvey() survey { return survey{all: slot{math.MaxUint64, math.MaxUint32, math.MaxUint32}} }

func (v survey) with(s *slot) survey {
	return survey{
		slot{v.some.key | s.key, v.some.tie | s.tie, v.some.state | s.state},
		slot{v.all.key & s.key, v.all.tie & s.tie, v.all.state & s.state},
	}
}

func (v survey) differences() slot {
	return slot{v.some.key ^ v.all.key, v.some.tie ^ v.all.tie, v.some.state ^ v.all.state}
}

func (s *sorter) reserve(q *Queue, n int) {
	s.queue, s.compare = q, func(a, b uint64) int { return q.compare(ref(a), ref(b)) }
	s.words, s.spare = make([]uint64, n), make([]uint64, n)
}

// sort returns the words in order, in their own memory or in the sorter's other buffer.
func (s *sorter) sort(words []uint64, seen survey) []uint64 {
	return s.using(words, s.spare[:len(words)], seen)
}

func (s *sorter) using(words, spare []uint64, seen survey) []uint64 {
	differ := seen.differences()
	if len(words) < few || differ.place() == (Place{}) {
		slices.SortFunc(words, s.compare)
		return words
	}
	if s.rising(words) {
		return words
	}
	words, spare = s.bySummary(words, spare, s.summarize(words, differ.place()))
	for lo := 0; lo+1 < len(words); lo++ {
		if (words[lo]^words[lo+1])>>32 != 0 {
			continue
		}
		hi, seen := lo, newSurvey()
		for ; hi < len(words) && (words[lo]^words[hi])>>32 == 0; hi++ {
			seen = seen.with(s.queue.slot(ref(words[hi])))
		}
		copy(words[lo:hi], s.using(words[lo:hi], spare[lo:hi], seen))
		lo = hi - 1
	}
	return words
}

// rising reports whether each item's place is after that of the one before.
func (s *sorter) rising(words []uint64) bool {
	last := s.queue.slot(ref(words[0]))
	for _, w := range words[1:] {
		next := s.queue.slot(ref(w))
		if next.key < last.key || next.key == last.key && next.tie <= last.tie {
			return false
		}
		last = next
	}
	return true
}

// A field takes some bits of a 32-bit part of a place to their position in a word.
type field struct {
	mask uint32
	turn int
}

func (f field) of(part uint32) uint64 { return bits.RotateLeft64(uint64(part&f.mask), f.turn) }

// summarize gives the words their summaries, and returns how many bits each has.
func (s *sorter) summarize(words []uint64, differ Place) (width int) {
	// The halves of a key are apart, since they are usually a z and a y.
	parts := [3]uint32{uint32(differ.Key >> 32), uint32(differ.Key), differ.Tie}
	var fields [3]field
	for i, part := range parts {
		top := bits.Len32(part)
		if taken := min(top-bits.TrailingZeros32(part), summaryBits-width); taken > 0 {
			width += taken
			fields[i] = field{uint32(1<<taken-1) << (top - taken), taken - width - top}
		}
	}
	for i := range fields {
		fields[i].turn += 32 + width
	}
	high, low, tie, q := fields[0], fields[1], fields[2], s.queue
	for i, w := range words {
		it := q.slot(ref(w))
		words[i] = high.of(uint32(it.key>>32)) | low.of(uint32(it.key)) | tie.of(it.tie) | uint64(ref(w))
	}
	return width
}

// count is a loop of its own, two words at a time, for the reason given at deal.
func (s *sorter) count(words []uint64) {
	counts := &s.counts
	clear(counts[:])
	note := func(w uint64) {
		counts[0][w>>32%digits]++
		counts[1][w>>(32+digitBits)%digits]++
		counts[2][w>>(32+2*digitBits)]++
	}
	for ; len(words) >= 2; words = words[2:] {
		a, b := words[0], words[1]
		note(a)
		note(b)
	}
	for _, w := range words {
		note(w)
	}
}

// bySummary sorts words stably, least digit first, and returns them along with the other of the two buffers.
func (s *sorter) bySummary(from, to []uint64, width int) (sorted, other []uint64) {
	s.count(from)
	for pass := 0; pass*digitBits < width; pass++ {
		starts, total := &s.counts[pass], uint32(0)
		for digit, n := range starts {
			starts[digit], total = total, total+n
		}
		deal(to, from, starts, uint(32+pass*digitBits))
		from, to = to, from
	}
	return from, to
}

// deal takes four words at a time, with all its loads before its stores. A processor that may not guess that the two are
// apart, as in many virtual machines, otherwise waits for each word in turn.
func deal(to, from []uint64, starts *[digits]uint32, shift uint) {
	shift &= 63
	next := func(digit uint64) uint32 {
		at := starts[digit%digits]
		starts[digit%digits] = at + 1
		return at
	}
	for ; len(from) >= 4; from = from[4:] {
		a, b, c, d := from[0], from[1], from[2], from[3]
		i, j, k, l := next(a>>shift), next(b>>shift), next(c>>shift), next(d>>shift)
		to[i], to[j], to[k], to[l] = a, b, c, d
	}
	for _, w := range from {
		to[next(w>>shift)] = w
	}
}
