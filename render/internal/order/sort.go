package order

import (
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

// A sorter is a radix sort that moves each item once. Its passes are over words, which hold the highest bits in which
// places differ above an item's position. Items that those bits do not tell apart are then sorted again, by themselves.
type sorter struct {
	counts       [3][digits]uint32
	words, spare []uint64
	compare      func(a, b item) int
}

// A spread has the bits in which some places differ.
type spread struct {
	key uint64
	tie uint32
}

// sort sorts items, and returns them along with the other of the two buffers.
func (s *sorter) sort(items, spare []item) (sorted, other []item) {
	n := len(items)
	if n < few {
		slices.SortFunc(items, s.compare)
		return items, spare
	}
	s.words, s.spare = slices.Grow(s.words[:0], n)[:n], slices.Grow(s.spare[:0], n)[:n]
	if spare = slices.Grow(spare[:0], n)[:n]; s.into(spare, items, s.words, s.spare) {
		return spare, items
	}
	return items, spare
}

// into sorts from into to, or else in place, and reports which. All four have one length.
func (s *sorter) into(to, from []item, words, spare []uint64) (moved bool) {
	differ, ordered := survey(from)
	if ordered {
		return false
	}
	if differ == (spread{}) {
		slices.SortFunc(from, s.compare)
		return false
	}
	words, spare = s.bySummary(words, spare, s.summarize(words, from, differ))
	for i, w := range words {
		to[i] = from[uint32(w)]
	}
	for lo := 0; lo+1 < len(words); lo++ {
		if (words[lo]^words[lo+1])>>32 != 0 {
			continue
		}
		hi := lo + 2
		for hi < len(words) && (words[lo]^words[hi])>>32 == 0 {
			hi++
		}
		if hi-lo < few {
			slices.SortFunc(to[lo:hi], s.compare)
		} else if s.into(from[lo:hi], to[lo:hi], words[lo:hi], spare[lo:hi]) {
			copy(to[lo:hi], from[lo:hi])
		}
		lo = hi - 1
	}
	return true
}

// survey also reports whether each item's place is after that of the one before.
func survey(items []item) (differ spread, ordered bool) {
	first, rising := items[0], 1
	for ; rising < len(items) && items[rising-1].place().compare(items[rising].place()) < 0; rising++ {
		// The condition does the work.
	}
	if rising == len(items) {
		return spread{}, true
	}
	for i := range items {
		differ.key, differ.tie = differ.key|(items[i].key^first.key), differ.tie|(items[i].tie^first.tie)
	}
	return differ, false
}

// A field takes some bits of a 32-bit part of a place to their position in a word.
type field struct {
	mask uint32
	turn int
}

func (f field) of(part uint32) uint64 { return bits.RotateLeft64(uint64(part&f.mask), f.turn) }

// summarize makes the words and counts their digits, and returns how many bits each summary has.
func (s *sorter) summarize(words []uint64, items []item, differ spread) (width int) {
	// The halves of a key are apart, since they are usually a z and a y.
	parts := [3]uint32{uint32(differ.key >> 32), uint32(differ.key), differ.tie}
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
	high, low, tie, counts := fields[0], fields[1], fields[2], &s.counts
	clear(counts[:])
	for i := range words[:len(items)] {
		it := &items[i]
		w := high.of(uint32(it.key>>32)) | low.of(uint32(it.key)) | tie.of(it.tie) | uint64(i)
		words[i] = w
		counts[0][w>>32%digits]++
		counts[1][w>>(32+digitBits)%digits]++
		counts[2][w>>(32+2*digitBits)]++
	}
	return width
}

// bySummary sorts words stably, least digit first, and returns them along with the other of the two buffers.
func (s *sorter) bySummary(from, to []uint64, width int) (sorted, other []uint64) {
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
