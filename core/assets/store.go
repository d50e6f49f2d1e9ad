package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/internal/backstage"
)

// A store is one app's assets.
type store struct {
	catalog catalog
	// These do not change once the app has started.
	kinds    []*kind
	byType   map[reflect.Type]*kind
	watching bool
	journal  backstage.Journal
	handles  *archetypes.References

	// patient is set while nothing may be left pending.
	patient atomic.Bool
	account account

	// The mutex guards the rest, and the entries.
	mutex    sync.RWMutex
	finished *sync.Cond
	entries  map[ref]*entry
	// shown holds what PreRender has added, which hides entries from presentation alone. Nil is a removal.
	shown map[ref]*load
	queue []*entry
	// starting is set until Startup has ended, and postponed holds the entries that it may yet add a name for.
	starting  bool
	postponed []*entry
	workers   int
	closed    bool
	problems  []error
	visit     uint64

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
	// waited is what it was given in this tick by waiting, and will therefore see.
	waited *load
	// queued and running say where the next load is, and again that its files have changed since it began.
	queued, running, again bool
	// broken is set while the last reload has failed, and added for an asset that Startup added.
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

func (e *entry) view(side int) *load {
	if side == presenting {
		return e.latest
	}
	return e.seen
}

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
	for rested := time.Now(); !s.closed && s.runNext(); {
		// Where goroutines share one thread, the frame gets its turn. A browser starts one only while they all wait.
		s.mutex.Unlock()
		if runtime.Gosched(); runtime.GOOS == "js" && time.Since(rested) > 8*time.Millisecond {
			time.Sleep(time.Millisecond)
			rested = time.Now()
		}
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
		s.run(e, s.starting)
	}
	return true
}

// run loads a queued entry on this goroutine, letting go of the mutex meanwhile. A load is early if nothing waits for it
// and Startup is running: then a name that it misses may yet be added, so its result would depend on timing.
func (s *store) run(e *entry, early bool) {
	e.queued, e.running = false, true
	s.mutex.Unlock()
	f, err := s.catalog.withKey(e.key)
	if errors.Is(err, errUnnamed) {
		err = s.guess(e.ref)
	}
	result := s.read(e.kind, f, err, evidence{}).load
	s.mutex.Lock()
	switch e.running = false; {
	case e.added || s.entries[e.ref] != e:
	case early && result.missed && s.starting:
		e.queued, s.postponed = true, append(s.postponed, e)
	case early && result.missed:
		s.enqueue(e)
	default:
		if s.accept(e, result); e.again {
			s.enqueue(e)
		}
	}
	s.finished.Broadcast()
}

// started takes up the loads that were put off.
func (s *store) started() {
	for _, e := range s.postponed {
		if e.queued {
			e.queued = false
			s.enqueue(e)
		}
	}
	s.starting, s.postponed = false, nil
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
	case s.shown[e.ref] != nil && errors.Is(result.err, fs.ErrNotExist):
		// Presentation has what it asked for, and the simulation is told if it asks.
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

// await returns once an entry has been loaded. Rather than wait for a worker to reach it, it does the work.
// It helps with other loads meanwhile only if all must be done anyway.
func (s *store) await(e *entry) {
	for e.latest == nil {
		if e.queued {
			s.run(e, false)
		} else if !s.patient.Load() || !s.runNext() {
			s.finished.Wait()
		}
	}
}

// awaitAll takes a list that nothing else uses meanwhile.
func (s *store) awaitAll(list []*entry) {
	for _, e := range list {
		if pending(e) && e.queued {
			s.run(e, false)
		}
	}
	for _, e := range list {
		s.await(e)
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
func (s *store) awaitWhole(roots ...*entry) {
	for {
		if s.scratch = s.whole(s.scratch[:0], roots...); !slices.ContainsFunc(s.scratch, pending) {
			return
		}
		s.awaitAll(slices.Clone(s.scratch))
	}
}
