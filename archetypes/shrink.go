package archetypes

import "slices"

// Shrink gives back the memory that a spike in the number of entities left behind: spare rows, spare handles, and the
// buffers of commands and events. It costs a copy of the tables that are less than half full, so call it at a quiet
// moment, such as a change of level.
//
// It changes which handles come next, so a game that is replayed or networked must call it from the simulation,
// in a system that takes the world. It fails with [ErrIterating].
func (w *World) Shrink() error {
	if w.locks != 0 {
		return ErrIterating
	}
	for _, t := range w.tables[1:] {
		if len(t.entities) < cap(t.entities)/2 {
			t.resize(len(t.entities))
		}
	}
	for i := range w.realms {
		w.realms[i].shrink()
	}
	for _, c := range w.components {
		for i := range c.transitions {
			c.transitions[i] = trimmed(c.transitions[i], len(w.realms[i%asShown].records))
		}
	}
	for _, r := range w.relations {
		for i := range r.index {
			x := &r.index[i]
			x.links = trimmed(x.links, len(w.realms[i].records))
			for j := range x.first {
				x.first[j] = trimmed(x.first[j], len(w.realms[j].records))
			}
		}
	}
	for _, s := range w.scopes {
		if c := s.commands; c != nil && len(c.ops) == 0 {
			c.shrink()
		}
	}
	for _, log := range w.logs {
		log.shrink()
	}
	w.bulkEntities = nil
	return nil
}

// trimmed returns at most n elements of s, in memory that fits them.
func trimmed[T any](s []T, n int) []T {
	if s = s[:min(n, len(s))]; len(s) < cap(s)/2 {
		return resized(s, len(s))
	}
	return s
}

// shrink forgets the free slots at the end of the index. New slots then start above every generation that was forgotten,
// so that stale handles stay stale.
func (r *realm) shrink() {
	if int(r.next) == len(r.records) {
		slices.Sort(r.free)
		for n := len(r.free) - 1; n >= 0 && r.free[n] == r.next-1; n-- {
			r.next--
			r.fresh = max(r.fresh, r.records[r.next].generation)
			r.free = r.free[:n]
		}
		// Low slots are reused first, which lets the next shrink forget more.
		slices.Reverse(r.free)
	}
	r.records, r.free = trimmed(r.records, int(r.next)), trimmed(r.free, len(r.free))
}

func (c *Commands) shrink() {
	c.ops, c.stores = nil, nil
	for _, child := range c.children {
		child.shrink()
	}
}

func (l *events[T]) shrink() { l.items = trimmed(l.items, len(l.items)) }
