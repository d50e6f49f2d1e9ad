package assets

import "slices"

// sweeper holds what finding unused assets needs. Handles are plain numbers, so they are found by looking through the world.
type sweeper struct {
	epoch uint64
	// held has a key for each asset that could be freed, and says whether the world holds it. Last spares most look-ups.
	held map[uint64]bool
	last uint64
	mark func(handle uint64) uint64
}

// sweep frees what has gone unused for a whole epoch. The simulation's view is swept by its own uses alone,
// so that drawing cannot change it, and only if it is live: a replay follows the recording.
func (s *store) sweep(epoch uint64, live bool) {
	if epoch == s.epoch {
		return
	}
	s.epoch = epoch
	// What a loading screen has finished must last until the rest has.
	if s.counts.done != s.counts.total {
		for _, e := range s.batch {
			e.used[simulating].Store(true)
		}
	}
	for _, e := range s.wanted {
		e.used[simulating].Store(true)
	}
	s.markUsed(simulating)
	for _, e := range s.those(func(e *entry) bool { return live && e.seen != nil && !e.added && !e.used[simulating].Load() }) {
		e.seen = nil
		s.noteEntry(noteDrop, e)
	}
	s.outdated = slices.DeleteFunc(s.outdated, func(e *entry) bool { return e.seen == nil })
	s.markUsed(presenting)
	for _, e := range s.those(func(e *entry) bool { return !e.used[presenting].Load() && !pending(e) }) {
		s.free(e)
	}
	for _, e := range s.entries {
		e.used[simulating].Store(false)
		e.used[presenting].Store(false)
	}
	clear(s.scratch[:cap(s.scratch)])
}

// those returns some entries, in order, in the scratch list.
func (s *store) those(match func(*entry) bool) []*entry {
	s.scratch = s.scratch[:0]
	for _, e := range s.entries {
		if match(e) {
			s.scratch = append(s.scratch, e)
		}
	}
	slices.SortFunc(s.scratch, compareEntries)
	return s.scratch
}

// markUsed marks the assets whose handles one side holds, and all that the marked ones need in that side's view.
// Whatever the simulation has or holds is marked for presentation too.
func (s *store) markUsed(side int) {
	s.findHeld(side)
	list := s.scratch[:0]
	for _, e := range s.entries {
		held := s.held[e.key]
		if held || e.added || e.used[simulating].Load() || side == presenting && e.seen != nil {
			e.used[presenting].Store(true)
		}
		if held && e.seen != nil && side == simulating {
			e.used[simulating].Store(true)
		}
		if e.used[side].Load() {
			list = append(list, e)
		}
	}
	for i := 0; i < len(list); i++ {
		l := list[i].view(side)
		for j := 0; l != nil && j < len(l.needs); j++ {
			if e := s.entries[l.needs[j]]; e != nil && !e.kind.lazy && !e.used[side].Swap(true) {
				list = append(list, e)
			}
		}
	}
	s.scratch = list
}

// findHeld looks through one side's data, if any asset's fate depends on that.
func (s *store) findHeld(side int) {
	if s.mark == nil {
		s.held = map[uint64]bool{}
		s.mark = func(handle uint64) uint64 {
			if handle != s.last {
				s.last = handle
				if _, known := s.held[handle]; known {
					s.held[handle] = true
				}
			}
			return handle
		}
	}
	clear(s.held)
	for _, e := range s.entries {
		mayDrop := side == simulating && e.seen != nil
		if !e.added && !e.used[simulating].Load() && (mayDrop || !e.used[presenting].Load()) {
			s.held[e.key] = false
		}
	}
	if s.last = 0; len(s.held) > 0 {
		s.handles.Visit(side == presenting, s.mark)
	}
}

func (s *store) free(e *entry) {
	delete(s.entries, e.ref)
	e.queued = false
	if s.announce(e.ref); s.counts.done == s.counts.total {
		s.batch = nil
	}
}
