package assets

import "slices"

// changed reloads the assets that were made from some files or folders, given by their tidy, folded paths, and tries again
// those that failed, since the cause may be a file that was missing. If names have come or gone, it also reloads those
// whose handles or references now lead elsewhere. It takes the mutex.
func (s *store) changed(paths []string, renamed bool) {
	if renamed {
		s.catalog.mutex.Lock()
		s.catalog.forget()
		s.catalog.mutex.Unlock()
	}
	touched := func(file string) bool {
		file = fold(tidy(file))
		return slices.ContainsFunc(paths, func(changed string) bool { return under(file, changed) })
	}
	others := map[*entry]*load{}
	s.mutex.Lock()
	for _, e := range s.entries {
		switch l := e.latest; {
		case e.added:
		case l == nil || e.running || e.broken || slices.ContainsFunc(l.files, touched) || slices.ContainsFunc(l.targets, touched):
			s.enqueue(e)
		case renamed:
			others[e] = l
		}
	}
	s.mutex.Unlock()
	for e, l := range others {
		if s.catalog.misleads(e.key, l) {
			s.mutex.Lock()
			if !e.added && s.entries[e.ref] == e {
				s.enqueue(e)
			}
			s.mutex.Unlock()
		}
	}
}

// misleads reports whether a load would now find other files.
func (c *catalog) misleads(key uint64, l *load) bool {
	for r, was := range l.places {
		if placeOf(c.follow(r)) != was {
			return true
		}
	}
	f, _ := c.fileOf(key)
	return f.Path != l.path || f.problem != nil
}
