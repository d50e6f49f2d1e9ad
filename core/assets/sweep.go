package assets

// sweeper holds what finding unused assets needs. Handles are plain numbers, so they are found by looking through the world.
type sweeper struct {
	epoch uint64
	// held has a key for each asset that could be freed, and says whether the world holds it. Last spares most look-ups.
	held map[uint64]bool
	last uint64
	mark func(handle uint64) uint64
	kept []*entry
}

// sweep frees what has gone unused for a whole epoch. The simulation's view is swept by its own uses alone,
// so that drawing cannot change it, and only if it is live: a replay follows the recording.
func (s *store) sweep(epoch uint64, live bool) {
	if epoch == s.epoch {
		return
	}
	// What a loading screen has finished must last until the rest has.
	if s.epoch = epoch; len(s.wanted) > 0 {
		return
	}
	s.markUsed(simulating)
	for _, e := range s.entries {
		if live && e.seen != nil && !e.added && !e.used[simulating].Load() {
			e.seen = nil
			s.noteEntry(noteDrop, e)
		}
	}
	s.markUsed(presenting)
	for _, e := range s.entries {
		used := e.used[simulating].Swap(false)
		if used = e.used[presenting].Swap(false) || used; !used && !e.added && e.seen == nil && e.latest != nil {
			s.free(e)
		}
	}
}

// markUsed marks the assets whose handles one side holds, and all that the marked ones need.
func (s *store) markUsed(side int) {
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
	for _, e := range s.entries {
		if !e.added && !e.used[side].Load() && !e.used[simulating].Load() {
			s.held[e.key] = false
		}
	}
	if s.last = 0; len(s.held) > 0 {
		s.handles.Visit(side == presenting, s.mark)
	}
	s.scratch = s.scratch[:0]
	for _, e := range s.entries {
		if e.used[side].Load() || s.held[e.key] {
			s.scratch = append(s.scratch, e)
		}
	}
	s.kept = s.whole(s.kept[:0], s.scratch...)
	for _, e := range s.kept {
		e.used[side].Store(true)
	}
	clear(s.held)
	clear(s.kept)
	clear(s.scratch)
}

func (s *store) free(e *entry) {
	delete(s.entries, e.ref)
	e.queued = false
	if s.announce(e.ref); s.counts.done == s.counts.total {
		s.batch = nil
	}
}
