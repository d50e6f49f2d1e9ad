package assets

import (
	"slices"
	"strings"
)

// changed reloads the assets that were made from some files or folders, given by their folded paths, and tries again
// those that failed, since the cause may be a file that was missing. It takes the mutex.
func (s *store) changed(paths []string) {
	s.catalog.mutex.Lock()
	s.catalog.forget()
	s.catalog.mutex.Unlock()
	touched := func(file string) bool {
		file = fold(file)
		return slices.ContainsFunc(paths, func(changed string) bool {
			rest, under := strings.CutPrefix(file, strings.TrimSuffix(changed, MetaSuffix))
			return changed == "." || under && (rest == "" || rest[0] == '/')
		})
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, e := range s.entries {
		if !e.added && (e.latest == nil || e.broken || slices.ContainsFunc(e.latest.files, touched)) {
			s.enqueue(e)
		}
	}
}
