package order

import (
	"math/bits"
	"slices"
)

const (
	digitBits = 8
	digits    = 1 << digitBits
	// few is the length below which comparing beats counting.
	few = 96
)

// A sorter is a radix sort that spends passes only on the bits that differ.
type sorter struct {
	counts [2][digits]uint32
}

// sort sorts items, and returns them along with the other of the two buffers.
func (s *sorter) sort(items, spare []item, compare func(a, b item) int) (sorted, other []item) {
	if len(items) < few {
		slices.SortFunc(items, compare)
		return items, spare
	}
	items, spare = s.byKey(items, slices.Grow(spare[:0], len(items))[:len(items)])
	for lo, hi := 0, 1; hi <= len(items); hi++ {
		if hi < len(items) && items[hi].key == items[lo].key {
			continue
		}
		if hi-lo > 1 {
			s.breakTies(items[lo:hi], spare[lo:hi], compare)
		}
		lo = hi
	}
	return items, spare
}

// breakTies sorts items that have one key.
func (s *sorter) breakTies(items, spare []item, compare func(a, b item) int) {
	if len(items) < few {
		slices.SortFunc(items, compare)
		return
	}
	key := items[0].key
	for i := range items {
		items[i].key = uint64(items[i].tie)
	}
	sorted, _ := s.byKey(items, spare)
	for i, it := range sorted {
		items[i] = item{key, it.tie, it.ref}
	}
	for lo, hi := 0, 1; hi <= len(items); hi++ {
		if hi < len(items) && items[hi].tie == items[lo].tie {
			continue
		}
		if hi-lo > 1 {
			slices.SortFunc(items[lo:hi], compare)
		}
		lo = hi
	}
}

// byKey sorts stably by key, least digit first. The two buffers have one length.
func (s *sorter) byKey(from, to []item) (sorted, other []item) {
	var differing uint64
	ordered, previous := true, from[0].key
	for _, it := range from {
		differing |= it.key ^ previous
		ordered, previous = ordered && it.key >= previous, it.key
	}
	if ordered {
		return from, to
	}
	shift := uint(bits.TrailingZeros64(differing)) & 63
	counts, next := &s.counts[0], &s.counts[1]
	clear(counts[:])
	for _, it := range from {
		counts[it.key>>shift%digits]++
	}
	for differing != 0 {
		differing &^= (digits - 1) << shift
		nextShift := uint(bits.TrailingZeros64(differing)) & 63
		total := uint32(0)
		for digit, n := range counts {
			counts[digit], total = total, total+n
		}
		// Each pass counts the next one's digits while it has the items in hand.
		clear(next[:])
		for _, it := range from {
			at := &counts[it.key>>shift%digits]
			to[*at] = it
			*at++
			next[it.key>>nextShift%digits]++
		}
		from, to, counts, next, shift = to, from, next, counts, nextShift
	}
	return from, to
}
