package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/weft-engine/weft/archetypes"
)

// A store is one app's assets.
type store struct {
	catalog catalog
	// These do not change once the app has started.
	kinds    []*kind
	byType   map[reflect.Type]*kind
	watching bool
	journal  Journal
	handles  *archetypes.References

	// patient is set while nothing may be left pending.
	patient atomic.Bool
	account account

	// The mutex guards the rest, and the entries.
	mutex    sync.RWMutex
	finished *sync.Cond
	entries  map[ref]*entry
	queue    []*entry
	workers  int
	closed   bool
	problems []error
	visit    uint64

	simulation
	sweeper
}

// An entry is an asset that has been asked for.
type entry struct {
	ref
	// latest is what presentation sees: nil until a load ends. A reload that fails leaves a good one in place.
	latest *load
	// seen is what the simulation sees, which changes only between ticks.
	seen *load
	// queued and running say where the next load is, and again that its files have changed since it began.
	queued, running, again bool
	// broken is set while the last reload has failed, and added for an asset that came from no file.
	broken, added bool
	// wanted is set from the simulation's request until it sees the result, and reloaded for the tick after it sees another.
	wanted, reloaded bool
	// used is set, for the simulation and for presentation, by any use since the last sweep.
	used [2]atomic.Bool
	// visited tells whether the walk in progress has been here.
	visited uint64
}

// The two sides that use assets.
const (
	simulating = iota
	presenting
)

// The methods from here on are called with the mutex held, unless they take it themselves.

// request returns an asset's entry, and starts to load it if it is new.
func (s *store) request(r ref) *entry {
	e := s.entries[r]
	if e == nil {
		e = &entry{ref: r}
		e.used[presenting].Store(true)
		s.entries[r] = e
		s.enqueue(e)
	}
	return e
}

func (s *store) enqueue(e *entry) {
	const mostWorkers = 8
	if e.again = e.running; e.queued || e.running {
		return
	}
	e.queued, s.queue = true, append(s.queue, e)
	// One core is left for the frame.
	if !s.closed && s.workers < min(max(runtime.GOMAXPROCS(0)-1, 1), mostWorkers) {
		s.workers++
		go s.work()
	}
}

func (s *store) work() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for !s.closed && s.runNext() {
		// Where goroutines share one thread, as in a browser, the frame gets its turn.
		s.mutex.Unlock()
		runtime.Gosched()
		s.mutex.Lock()
	}
	s.workers--
	s.finished.Broadcast()
}

func (s *store) runNext() bool {
	if len(s.queue) == 0 {
		return false
	}
	e := s.queue[0]
	if s.queue[0], s.queue = nil, s.queue[1:]; e.queued {
		s.run(e)
	}
	return true
}

// run loads a queued entry on this goroutine, letting go of the mutex meanwhile.
func (s *store) run(e *entry) {
	e.queued, e.running = false, true
	s.mutex.Unlock()
	f, err := s.catalog.withKey(e.key)
	result := s.read(e.kind, f, err, nil).load
	s.mutex.Lock()
	if e.running = false; !e.added && s.entries[e.ref] == e {
		s.accept(e, result)
		if e.again {
			s.enqueue(e)
		}
	}
	s.finished.Broadcast()
}

func (s *store) accept(e *entry, result *load) {
	old := e.latest
	e.broken = result.err != nil
	switch {
	case old != nil && old.err == nil && result.err != nil:
		s.problems = append(s.problems, fmt.Errorf("%w (the %s stays as it was)", result.err, e.kind.name))
		return
	case old != nil && old.sum == result.sum && old.path == result.path && fmt.Sprint(old.err) == fmt.Sprint(result.err):
		return
	case result.err != nil && result.path == "":
		s.problems = append(s.problems, fmt.Errorf("%s: %w%s", e.kind.name, result.err, s.addedNames(e.kind, result.err)))
	case result.err != nil:
		s.problems = append(s.problems, result.err)
	}
	s.problems = append(s.problems, result.warnings...)
	s.replace(e, result)
	if e.seen != nil && !slices.Contains(s.outdated, e) {
		s.outdated = append(s.outdated, e)
	}
}

func (s *store) replace(e *entry, result *load) {
	e.latest = result
	s.announce(e.ref)
	for _, needed := range result.needs {
		if !needed.kind.lazy {
			s.request(needed)
		}
	}
}

// addedNames lists some names, to end a message about an asset that is missing.
func (s *store) addedNames(k *kind, err error) string {
	const most = 8
	var names []string
	for r, e := range s.entries {
		if r.kind == k && e.added && errors.Is(err, fs.ErrNotExist) {
			names = append(names, strconv.Quote(e.latest.path))
		}
	}
	if slices.Sort(names); len(names) == 0 {
		return ""
	} else if len(names) > most {
		names = append(names[:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	return " (the game has added " + strings.Join(names, ", ") + ")"
}

// await returns once an entry has been loaded. Rather than wait for a worker to reach it, it does the work.
func (s *store) await(e *entry) {
	for e.latest == nil {
		switch {
		case e.queued:
			s.run(e)
		case !e.running:
			// It was freed or removed while this goroutine waited.
			s.entries[e.ref], e.queued = e, true
		case !s.runNext():
			s.finished.Wait()
		}
	}
}

// whole appends to list an entry and all that it needs, each once, as far as they are known.
func (s *store) whole(list []*entry, roots ...*entry) []*entry {
	s.visit++
	first := len(list)
	for _, e := range roots {
		if e.visited != s.visit {
			e.visited, list = s.visit, append(list, e)
		}
	}
	for i := first; i < len(list); i++ {
		if list[i].latest == nil {
			continue
		}
		for _, needed := range list[i].latest.needs {
			if !needed.kind.lazy {
				if e := s.request(needed); e.visited != s.visit {
					e.visited, list = s.visit, append(list, e)
				}
			}
		}
	}
	return list
}

func pending(e *entry) bool { return e.latest == nil }

// awaitWhole returns once some entries, and all that they need, have been loaded.
func (s *store) awaitWhole(roots ...*entry) []*entry {
	for {
		list := s.whole(nil, roots...)
		if !slices.ContainsFunc(list, pending) {
			return list
		}
		for _, e := range list {
			s.await(e)
		}
	}
}

// unnamed starts the text of a handle whose name was never seen.
const unnamed = "asset#"

// unfiled returns the handle for a name that needs no file. It takes the mutex.
func (s *store) unfiled(k *kind, name string) (key uint64, ok bool) {
	if digits, numbered := strings.CutPrefix(name, unnamed); numbered {
		key, err := strconv.ParseUint(digits, 16, 64)
		return key, err == nil
	}
	key = keyOf(name)
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	e := s.entries[ref{k, key}]
	return key, e != nil && e.added
}

// keyFor returns the handle for a name, whether or not there is such an asset. It takes the mutex.
func (s *store) keyFor(k *kind, name string) uint64 {
	if name == "" {
		return 0
	}
	key, known := s.unfiled(k, name)
	if known {
		return key
	}
	if found := s.catalog.keyAt(tidy(name)); found != 0 {
		return found
	}
	s.catalog.remember(key, tidy(name))
	return key
}

// textFor returns what files hold for a handle. It takes the mutex.
func (s *store) textFor(k *kind, key uint64) string {
	if key == 0 {
		return ""
	}
	s.mutex.RLock()
	var name string
	if e := s.entries[ref{k, key}]; e != nil && e.added {
		name = e.latest.path
	}
	s.mutex.RUnlock()
	if name == "" {
		name = s.catalog.nameOf(key)
	}
	if name == "" {
		return unnamed + strconv.FormatUint(key, 16)
	}
	return name
}
