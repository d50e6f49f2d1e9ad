// Package order keeps items sorted from frame to frame, at a cost that follows what changed. It knows no GPU.
package order

import (
	"cmp"
	"slices"
	"sort"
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
	// slots repeats each list's, to be reached from a ref in one step.
	slots [MaxLists][]slot
	// items is the order. Their places are in their slots, so that sorting moves little.
	items []ref
	// changed is set if any slot has since the last update. Vacated lists the items among them, up to one more than fewChanges.
	changed bool
	vacated []vacancy

	groups        []group
	kept, scratch []ref
	spareRuns     []Run
	sorter        sorter
}

// A vacancy is an item that has changed, and the place at which it still is in the order.
type vacancy struct {
	item  ref
	place Place
}

func (q *Queue) slot(r ref) *slot { return &q.slots[r.list()][r.index()] }

// Update brings Indices and Runs up to date, and returns the range of Indices that may have changed.
func (q *Queue) Update() (from, to int) {
	if !q.changed {
		return 0, 0
	}
	added, replaced, alike := q.sortChanges()
	before := len(q.items)
	lo, hi := 0, before
	if replaced == before {
		q.items = appendRefs(q.items[:0], added)
	} else {
		lo, hi = q.affected(added)
		alike = alike && len(q.Runs) == 1 && q.Runs[0].look() == q.lookOf(ref(added[0]))
		q.items = slices.Replace(q.items, lo, hi, q.merge(q.items[lo:hi], added)...)
	}
	shift := len(q.items) - before
	q.patchRuns(lo, hi, shift, alike)

	if to = hi; shift != 0 {
		to = len(q.items)
	}
	q.Indices = q.Indices[:len(q.items)]
	indices := q.Indices[lo:to]
	for i, item := range q.items[lo:to] {
		indices[i] = item.index()
	}
	for _, l := range q.lists {
		clear(l.dirty)
	}
	q.changed, q.vacated = false, q.vacated[:0]
	return lo, to
}

// sortChanges returns the changed slots that are shown, in order, and the number of items that have changed.
// It also reports whether the first all have one list and state.
func (q *Queue) sortChanges() (added []uint64, replaced int, alike bool) {
	most := len(q.items)
	for _, l := range q.lists {
		d, r := l.changes()
		most, replaced = most+d-r, replaced+r
	}
	q.reserve(most)
	added = q.sorter.words
	n, lists, seen := 0, 0, newSurvey()
	for _, l := range q.lists {
		if count := l.gather(added[n:], &seen); count > 0 {
			n, lists = n+count, lists+1
		}
	}
	q.Sorted += uint64(n)
	return q.sorter.sort(added[:n], seen), replaced, lists == 1 && seen.differences().state&^inGroup == 0
}

// reserve makes room for n items in every buffer at once, so that no later mix of changes allocates.
func (q *Queue) reserve(n int) {
	if n <= len(q.kept) {
		return
	}
	n += n / 4
	q.items, q.Indices = slices.Grow(q.items, n-len(q.items)), slices.Grow(q.Indices, n-len(q.Indices))
	q.kept, q.scratch = make([]ref, n), make([]ref, n)
	q.vacated = slices.Grow(q.vacated, fewChanges+1)
	q.sorter.reserve(q, n)
}

func appendRefs(refs []ref, words []uint64) []ref {
	first := len(refs)
	refs = refs[:first+len(words)]
	for i, added := 0, refs[first:]; i < len(words); i++ {
		added[i] = ref(words[i])
	}
	return refs
}

// affected returns the range of items that holds every replaced one, and in which every added one belongs.
func (q *Queue) affected(added []uint64) (lo, hi int) {
	if len(q.vacated) > fewChanges {
		return 0, len(q.items)
	}
	lo = len(q.items)
	cover := func(lowest, highest Place) {
		lo = min(lo, sort.Search(len(q.items), func(i int) bool { return q.heldPlace(q.items[i]).compare(lowest) >= 0 }))
		hi = max(hi, sort.Search(len(q.items), func(i int) bool { return q.heldPlace(q.items[i]).compare(highest) > 0 }))
	}
	if len(q.vacated) > 0 {
		lowest, highest := q.vacated[0].place, q.vacated[0].place
		for _, v := range q.vacated {
			if v.place.compare(lowest) < 0 {
				lowest = v.place
			} else if v.place.compare(highest) > 0 {
				highest = v.place
			}
		}
		cover(lowest, highest)
	}
	if n := len(added); n > 0 {
		cover(q.slot(ref(added[0])).place(), q.slot(ref(added[n-1])).place())
	}
	return lo, max(lo, hi)
}

// heldPlace returns where an item was at the last update, provided that few have changed.
func (q *Queue) heldPlace(item ref) Place {
	for _, v := range q.vacated {
		if v.item == item {
			return v.place
		}
	}
	return q.slot(item).place()
}

// merge returns the unchanged items of old with the added ones, in order.
func (q *Queue) merge(old []ref, added []uint64) []ref {
	kept, n := q.kept, 0
	for _, item := range old {
		index := item.index()
		kept[n] = item
		n += int(^q.lists[item.list()].dirty[index>>6] >> (index & 63) & 1)
	}
	kept, merged := kept[:n], q.scratch[:0]
	for ; len(added) > 0 && len(kept) > 0; added = added[1:] {
		item := ref(added[0])
		if n := q.countBefore(item, kept); n > 0 {
			merged, kept = append(merged, kept[:n]...), kept[n:]
		}
		merged = append(merged, item)
	}
	return appendRefs(append(merged, kept...), added)
}

// countBefore counts the sorted items that come before another. It looks in steps that double, so it is quick when they are few.
func (q *Queue) countBefore(item ref, sorted []ref) int {
	key := q.slot(item).key
	before := func(i int) bool {
		other := q.slot(sorted[i]).key
		return other < key || other == key && q.compare(sorted[i], item) < 0
	}
	lo, hi := 0, 0
	for hi < len(sorted) && before(hi) {
		lo, hi = hi+1, 2*hi+1
	}
	for hi = min(hi, len(sorted)); lo < hi; {
		if middle := (lo + hi) / 2; before(middle) {
			lo = middle + 1
		} else {
			hi = middle
		}
	}
	return lo
}

// A look is what the items of a run share.
type look struct{ list, state int }

func (r Run) look() look { return look{r.List, r.State} }

func (q *Queue) lookOf(item ref) look {
	return look{int(item.list()), int(q.slot(item).state&^inGroup) - 1}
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
		first, count := q.lookOf(rest[0]), 1
		if alike {
			count = len(rest)
		}
		for count < len(rest) && q.lookOf(rest[count]) == first {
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
