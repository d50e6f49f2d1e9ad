package order

import "math/bits"

// A List is a row of slots, each hidden or shown at a place.
type List struct {
	queue *Queue
	ref   ref
	slots []slot
	// dirty has a bit for each slot that changed since the last update, and queued for each that was shown then.
	dirty, queued []uint64
	// members is made when the first slot joins a group.
	members []member
}

// A ref names a slot: its list's number is above its index.
type ref uint32

func (r ref) list() uint8   { return uint8(r >> indexBits) }
func (r ref) index() uint32 { return uint32(r) & (MaxItems - 1) }

type slot struct {
	key uint64
	tie uint32
	// state is the caller's state plus one, with inGroup added for a member of one; zero is hidden.
	state uint32
}

const inGroup = 1 << 31

func (s *slot) place() Place { return Place{s.key, s.tie} }

// NewList adds an empty list, or returns nil if there are [MaxLists].
func (q *Queue) NewList() *List {
	if len(q.lists) == MaxLists {
		return nil
	}
	l := &List{queue: q, ref: ref(len(q.lists)) << indexBits}
	q.lists = append(q.lists, l)
	return l
}

// Grow gives the list at least n slots, up to [MaxItems]. New ones are hidden.
func (l *List) Grow(n int) {
	if n = min(n, MaxItems); n > len(l.slots) {
		l.slots = append(l.slots, make([]slot, n-len(l.slots))...)
		more := make([]uint64, (n+63)/64-len(l.dirty))
		l.dirty, l.queued = append(l.dirty, more...), append(l.queued, more...)
		l.queue.slots[l.ref.list()] = l.slots
	}
}

// Show puts a slot at a place, with a state that its neighbours must share to be in its run.
// The state must be below 1<<30.
func (l *List) Show(index int, at Place, state uint32) {
	l.set(index, slot{at.Key, at.Tie, state + 1})
}

// Hide takes a slot out of the order.
func (l *List) Hide(index int) {
	if l.slots[index].state != 0 {
		l.set(index, slot{})
	}
}

func (l *List) set(index int, to slot) {
	switch s := &l.slots[index]; {
	case *s == to:
	case len(l.queue.vacated) > fewChanges:
		// This is all that is left of change by now, and calls nothing.
		l.dirty[index>>6] |= 1 << (index & 63)
		*s = to
	default:
		l.change(index, to)
	}
}

func (l *List) change(index int, to slot) {
	s, q := &l.slots[index], l.queue
	if s.state != 0 && !l.isDirty(uint32(index)) && len(q.vacated) <= fewChanges {
		q.vacated = append(q.vacated, vacancy{l.ref | ref(index), s.place()})
	}
	l.dirty[index>>6] |= 1 << (index & 63)
	*s, q.changed = to, true
}

func (l *List) isDirty(index uint32) bool { return l.dirty[index>>6]&(1<<(index&63)) != 0 }

// changes counts the dirty slots, and those of them that are in the order.
func (l *List) changes() (dirty, replaced int) {
	for w, word := range l.dirty {
		if word != 0 {
			dirty, replaced = dirty+bits.OnesCount64(word), replaced+bits.OnesCount64(word&l.queued[w])
		}
	}
	return dirty, replaced
}

// gather puts the refs of the dirty slots that are shown into words, and returns their number.
func (l *List) gather(words []uint64, seen *survey) (n int) {
	found := *seen
	for w, word := range l.dirty {
		if word == 0 {
			continue
		}
		slots, first, shown := l.slots[w<<6:], uint64(l.ref)|uint64(w<<6), l.queued[w]|word
		for ; word != 0; word &= word - 1 {
			bit := bits.TrailingZeros64(word)
			if s := &slots[bit]; s.state != 0 {
				words[n], found = first|uint64(bit), found.with(s)
				n++
			} else {
				shown &^= word & -word
			}
		}
		l.queued[w] = shown
	}
	*seen = found
	return n
}
