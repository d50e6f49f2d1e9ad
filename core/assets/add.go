package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
)

var errAddedInTick = errors.New("a tick system cannot add or remove an asset, since a rewind would not undo it; do so in Startup or PreRender")

// Add makes value, which must not be changed afterwards, the asset with a name. It replaces any other, hides a file of that
// path, and is never freed. The simulation and loaders see what Startup adds, and not what PreRender does.
// It panics in a tick system.
func (o *Of[T]) Add(name string, value *T) Handle[T] {
	if o.role == archetypes.Simulating {
		panic(errAddedInTick)
	} else if name == "" || value == nil {
		panic(errors.New("an added asset needs a name and a value"))
	}
	s, r, added := o.store, ref{o.kind, keyOf(name)}, &load{value: value, path: tidy(name)}
	s.catalog.remember(r.key, added.path)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.announce(r); o.role == archetypes.Presenting {
		s.shown[r] = added
		return Handle[T](r.key)
	}
	if delete(s.shown, r); s.entries[r] == nil {
		s.entries[r] = &entry{ref: r}
	}
	e := s.entries[r]
	e.added, e.queued, e.latest, e.seen, e.waited = true, false, added, added, nil
	s.finished.Broadcast()
	return Handle[T](r.key)
}

// Remove frees an asset that was added. It does nothing to any other, and panics in a tick system.
// The simulation keeps one that Startup added and PreRender removes.
func (o *Of[T]) Remove(h Handle[T]) {
	if o.role == archetypes.Simulating {
		panic(errAddedInTick)
	}
	s, r := o.store, ref{o.kind, uint64(h)}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	e := s.entries[r]
	if _, shown := s.shown[r]; !shown && (e == nil || !e.added) {
		return
	}
	delete(s.shown, r)
	switch s.announce(r); {
	case e == nil || !e.added:
	case o.role == archetypes.Presenting:
		s.shown[r] = nil
	default:
		s.free(e)
	}
}

// addedName returns the name under which one side has an added asset, or nothing. It takes the mutex.
func (s *store) addedName(r ref, side int) string {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	if shown := s.shown[r]; side == presenting && shown != nil && shown.err == nil {
		return shown.path
	} else if e := s.entries[r]; e != nil && e.added {
		return e.latest.path
	}
	return ""
}

// isAdded takes the mutex.
func (s *store) isAdded(key uint64) bool {
	return slices.ContainsFunc(s.kinds, func(k *kind) bool { return s.addedName(ref{k, key}, presenting) != "" })
}

// addedNames lists some names, to end a message about an asset that is missing.
func (s *store) addedNames(k *kind, err error) string {
	const most = 8
	if !errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	var names []string
	for r, e := range s.entries {
		if _, hidden := s.shown[r]; r.kind == k && e.added && !hidden {
			names = append(names, strconv.Quote(e.latest.path))
		}
	}
	for r, shown := range s.shown {
		if r.kind == k && shown != nil && shown.err == nil {
			names = append(names, strconv.Quote(shown.path))
		}
	}
	if slices.Sort(names); len(names) == 0 {
		return ""
	} else if len(names) > most {
		names = append(names[:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	return " (the game has added " + strings.Join(names, ", ") + ")"
}
