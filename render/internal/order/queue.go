// Package order keeps items sorted from frame to frame, at a cost that follows what changed. It knows no GPU.
package order

import (
	"cmp"
	"math/bits"
	"slices"
)

const (
	indexBits = 24
	// MaxItems is the most slots in a list.
	MaxItems = 1 << indexBits
	// MaxLists is the most lists in a queue.
	MaxLists = 1 << (32 - indexBits)

	// fewChanges is how many changes are followed one by one, to keep the part of the order that they touch small.
	fewChanges = 64
)

// A Place is a position in the order: by Key, then by Tie.
type Place struct {
	Key uint64
	Tie uint32
}

func (p Place) compare(o Place) int {
	if p.Key != o.Key {
		return cmp.Compare(p.Key, o.Key)
	}
	return cmp.Compare(p.Tie, o.Tie)
}

// An item is one shown slot. Its ref holds the list's number above the slot's index.
type item struct {
	key      uint64
	tie, ref uint32
}

func (it item) place() Place { return Place{it.key, it.tie} }

// A Run is neighbours in the order that have the same list and state.
type Run struct {
	List, State  int
	First, Count int
}

// A Queue is the sorted union of its lists. The zero Queue is empty.
type Queue struct {
	// Indices holds, in order, each shown item's index in its list.
	Indices []uint32
	Runs    []Run
	// Sorted counts the items that have been sorted.
	Sorted uint64

	lists []*List
	items []item
	// changes counts the slots that changed since the last update, and replaced those of them that are in items.
	changes, replaced int
	// lowest and highest bound the places that the changed slots have left, while there are few.
	lowest, highest Place

	groups         []group
	added, scratch []item
	spareRuns      []Run
	sorter         sorter
}

// A List is a row of slots, each hidden or shown at a place.
type List struct {
	queue *Queue
	ref   uint32
	slots []slot
	// dirty has a bit for each slot that changed since the last update.
	dirty []uint64
	// members is made when the first slot joins a group.
	members []member
}

type slot struct {
	key uint64
	tie uint32
	// state is the caller's state plus one, with inGroup added for a member of one; zero is hidden.
	state uint32
}

const inGroup = 1 << 31

// NewList adds an empty list, or returns nil if there are [MaxLists].
func (q *Queue) NewList() *List {
	if len(q.lists) == MaxLists {
		return nil
	}
	l := &List{queue: q, ref: uint32(len(q.lists)) << indexBits}
	q.lists = append(q.lists, l)
	return l
}

// Grow gives the list at least n slots, up to [MaxItems]. New ones are hidden.
func (l *List) Grow(n int) {
	if n = min(n, MaxItems); n > len(l.slots) {
		l.slots = append(l.slots, make([]slot, n-len(l.slots))...)
		l.dirty = append(l.dirty, make([]uint64, (n+63)/64-len(l.dirty))...)
	}
}

// Show puts a slot at a place, with a state that its neighbours must share to be in its run.
// The state must be below 1<<30.
func (l *List) Show(index int, at Place, state uint32) {
	l.set(index, slot{at.Key, at.Tie, state + 1})
}

// Hide takes a slot out of the order.
func (l *List) Hide(index int) { l.set(index, slot{}) }

func (l *List) set(index int, to slot) {
	if l.slots[index] != to {
		l.change(index, to)
	}
}

func (l *List) change(index int, to slot) {
	s, q := &l.slots[index], l.queue
	if word, bit := &l.dirty[index>>6], uint64(1)<<(index&63); *word&bit == 0 {
		*word |= bit
		q.changes++
		if s.state != 0 {
			if q.replaced++; q.replaced <= fewChanges {
				q.vacate(Place{s.key, s.tie})
			}
		}
	}
	*s = to
}

func (q *Queue) vacate(p Place) {
	if q.replaced == 1 || p.compare(q.lowest) < 0 {
		q.lowest = p
	}
	if q.replaced == 1 || p.compare(q.highest) > 0 {
		q.highest = p
	}
}

// Update brings Indices and Runs up to date, and returns the range of Indices that may have changed.
func (q *Queue) Update() (from, to int) {
	if q.changes == 0 {
		return 0, 0
	}
	if q.sorter.compare == nil {
		q.sorter.compare = q.compare
	}
	before := len(q.items)
	if q.replaced == before {
		// Nothing of the old order stays, so its memory, which is likely still in a cache, can take the new one.
		q.items, q.added = q.added[:0], q.items
	}
	alike := q.gather()
	q.added, q.scratch = q.sorter.sort(q.added, q.scratch)
	q.Sorted += uint64(len(q.added))

	lo, hi := 0, before
	if q.replaced == before {
		q.items, q.added = q.added, q.items
	} else {
		lo, hi = q.affected()
		alike = alike && len(q.Runs) == 1 && q.Runs[0].look() == q.lookOf(q.added[0].ref)
		q.items = slices.Replace(q.items, lo, hi, q.merge(q.items[lo:hi])...)
	}
	shift := len(q.items) - before
	q.patchRuns(lo, hi, shift, alike)

	if to = hi; shift != 0 {
		to = len(q.items)
	}
	q.Indices = slices.Grow(q.Indices[:min(before, len(q.items))], max(shift, 0))[:len(q.items)]
	indices := q.Indices[lo:to]
	for i, it := range q.items[lo:to] {
		indices[i] = it.ref & (MaxItems - 1)
	}
	for _, l := range q.lists {
		clear(l.dirty)
	}
	q.changes, q.replaced = 0, 0
	return lo, to
}

// gather lists the changed slots that are shown, and reports whether they all have one list and state.
func (q *Queue) gather() (alike bool) {
	added := slices.Grow(q.added[:0], q.changes)[:q.changes]
	n, lists := 0, 0
	anyState, everyState := uint32(0), ^uint32(0)
	for _, l := range q.lists {
		first := n
		for w, word := range l.dirty {
			for ; word != 0; word &= word - 1 {
				index := w<<6 + bits.TrailingZeros64(word)
				if s := &l.slots[index]; s.state != 0 {
					added[n] = item{s.key, s.tie, l.ref | uint32(index)}
					anyState, everyState = anyState|s.state, everyState&s.state
					n++
				}
			}
		}
		if n > first {
			lists++
		}
	}
	q.added = added[:n]
	return lists == 1 && (anyState^everyState)&^inGroup == 0
}

// affected returns the range of items that holds every replaced one, and in which every added one belongs.
func (q *Queue) affected() (lo, hi int) {
	if q.replaced > fewChanges {
		return 0, len(q.items)
	}
	lo = len(q.items)
	cover := func(lowest, highest Place) {
		from, _ := slices.BinarySearchFunc(q.items, lowest, func(it item, p Place) int { return it.place().compare(p) })
		to, _ := slices.BinarySearchFunc(q.items, highest, func(it item, p Place) int { return cmp.Or(it.place().compare(p), -1) })
		lo, hi = min(lo, from), max(hi, to)
	}
	if q.replaced > 0 {
		cover(q.lowest, q.highest)
	}
	if n := len(q.added); n > 0 {
		cover(q.added[0].place(), q.added[n-1].place())
	}
	return lo, max(lo, hi)
}

// merge returns the unchanged items of old with the added ones, in order.
func (q *Queue) merge(old []item) []item {
	added := q.added
	merged := slices.Grow(q.scratch[:0], len(old)+len(added))
	for _, it := range old {
		index := it.ref & (MaxItems - 1)
		if q.lists[it.ref>>indexBits].dirty[index>>6]&(1<<(index&63)) != 0 {
			continue
		}
		for len(added) > 0 && added[0].key <= it.key && (added[0].key < it.key || q.compare(added[0], it) < 0) {
			merged, added = append(merged, added[0]), added[1:]
		}
		merged = append(merged, it)
	}
	merged = append(merged, added...)
	q.scratch = merged
	return merged
}

// A look is what the items of a run share.
type look struct{ list, state int }

func (r Run) look() look { return look{r.List, r.State} }

func (q *Queue) lookOf(ref uint32) look {
	list := ref >> indexBits
	return look{int(list), int(q.lists[list].slots[ref&(MaxItems-1)].state&^inGroup) - 1}
}

// patchRuns rebuilds the runs of the items that were from lo to hi, after which the rest have moved by shift.
// If alike is set, those items all have one look.
func (q *Queue) patchRuns(lo, hi, shift int, alike bool) {
	old := q.Runs
	q.Runs, q.spareRuns = q.spareRuns[:0], old
	for _, r := range old {
		q.extend(r.List, r.State, min(r.First+r.Count, lo)-r.First)
	}
	for rest := q.items[lo : hi+shift]; len(rest) > 0; {
		first, count := q.lookOf(rest[0].ref), 1
		if alike {
			count = len(rest)
		}
		for count < len(rest) && q.lookOf(rest[count].ref) == first {
			count++
		}
		q.extend(first.list, first.state, count)
		rest = rest[count:]
	}
	for _, r := range old {
		q.extend(r.List, r.State, r.First+r.Count-max(r.First, hi))
	}
}

func (q *Queue) extend(list, state, count int) {
	if count <= 0 {
		return
	}
	first := 0
	if n := len(q.Runs) - 1; n >= 0 {
		last := &q.Runs[n]
		if last.List == list && last.State == state {
			last.Count += count
			return
		}
		first = last.First + last.Count
	}
	q.Runs = append(q.Runs, Run{list, state, first, count})
}
