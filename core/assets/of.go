package assets

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"time"

	"github.com/weft-engine/weft/archetypes"
)

// Of is the system parameter that reaches the assets of type T. The bodies of a parallel loop can share one.
//
// What it shows depends on where it is used. A tick system sees an asset arrive, or reload, only between ticks.
// PreRender sees it as soon as a worker has finished. Startup waits for it, as do headless frames and screenshots.
type Of[T any] struct {
	store *store
	kind  *kind
	role  archetypes.Role
	feed  *feed
}

// NewOf returns the way to a world's assets of type T from outside a system. It acts as in Startup.
// It panics if no package loads them.
func NewOf[T any](w *archetypes.World) *Of[T] {
	s := storeIn(w)
	k := s.byType[reflect.TypeFor[T]()]
	if k == nil {
		panic(fmt.Errorf("no package loads assets of type %s; register a loader with core.Asset, or add its package to Needs", reflect.TypeFor[T]()))
	}
	return &Of[T]{store: s, kind: k, role: archetypes.Setup}
}

// Bind implements [archetypes.Binder].
func (o *Of[T]) Bind(s *archetypes.Scope) {
	*o = *NewOf[T](s.World())
	o.role = s.Role()
}

// Handle returns the handle for a path from the asset folder, in any letter case, or for the name of an added asset.
// It starts no load. If there is no such asset, that is reported when it is first used.
func (o *Of[T]) Handle(path string) Handle[T] { return Handle[T](o.store.keyFor(o.kind, path)) }

// Path returns an asset's path or name.
func (o *Of[T]) Path(h Handle[T]) string { return o.store.textFor(o.kind, uint64(h)) }

// Load is [Of.Handle], and starts to load the asset. Outside PreRender, [Progress] counts it.
// Keep the handle in a component or a resource: an asset that nothing holds or uses is freed after five to ten seconds.
func (o *Of[T]) Load(path string) Handle[T] {
	h := o.Handle(path)
	o.look(h, false)
	return h
}

// Request is [Of.Load] for a handle. It never waits, so requesting several assets before getting any lets them load side by side.
func (o *Of[T]) Request(h Handle[T]) { o.look(h, false) }

// Get returns an asset, which must not be changed, or nil if it has failed or is not ready. It starts to load one
// that is not there. A failure goes to the error sink once.
func (o *Of[T]) Get(h Handle[T]) *T {
	value, _ := unpack[T](o.look(h, o.waits()))
	return value
}

// Err says why an asset has failed. It is nil for one that is ready or on its way, and starts a load as Get does.
func (o *Of[T]) Err(h Handle[T]) error {
	_, err := unpack[T](o.look(h, o.waits()))
	return err
}

// Wait returns an asset, stopping the game until it and all that it needs are loaded. It is deterministic in any phase.
func (o *Of[T]) Wait(h Handle[T]) (*T, error) {
	if h == 0 {
		return nil, fmt.Errorf("no %s is given", o.kind.name)
	}
	return unpack[T](o.look(h, true))
}

// Reloaded reports, in a tick, whether the asset was replaced just before it because its files had changed.
func (o *Of[T]) Reloaded(h Handle[T]) bool {
	o.store.mutex.RLock()
	defer o.store.mutex.RUnlock()
	e := o.store.entries[ref{o.kind, uint64(h)}]
	return e != nil && e.reloaded
}

func (o *Of[T]) waits() bool {
	return o.role == archetypes.Setup || o.role == archetypes.Presenting && o.store.patient.Load()
}

func unpack[T any](l *load) (*T, error) {
	if l == nil {
		return nil, nil
	}
	value, _ := l.value.(*T)
	return value, l.err
}

func (o *Of[T]) look(h Handle[T], wait bool) *load {
	switch r := (ref{o.kind, uint64(h)}); {
	case h == 0:
		return nil
	case o.role == archetypes.Presenting:
		return o.store.show(r, wait)
	default:
		return o.store.see(r, wait)
	}
}

// known returns what one side has of an asset, without starting anything. It takes the mutex.
func (s *store) known(r ref, side int) (l *load) {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	e := s.entries[r]
	if e == nil {
		return nil
	}
	if l = e.seen; side == presenting {
		l = e.latest
	}
	if !e.used[side].Load() {
		e.used[side].Store(true)
	}
	return l
}

// show takes the mutex.
func (s *store) show(r ref, wait bool) *load {
	if l := s.known(r, presenting); l != nil {
		return l
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	e := s.request(r)
	if wait {
		s.awaitWhole(e)
	}
	return e.latest
}

var errAddedInTick = errors.New("a tick system cannot add or remove an asset, since a rewind would not undo it; do so in Startup or PreRender")

// Add makes value, which must not be changed afterwards, the asset with a name. It replaces any other, hides a file of that
// path, and is never freed. The simulation sees what Startup adds, and not what PreRender does. It panics in a tick system.
func (o *Of[T]) Add(name string, value *T) Handle[T] {
	if o.role == archetypes.Simulating {
		panic(errAddedInTick)
	} else if name == "" || value == nil {
		panic(errors.New("an added asset needs a name and a value"))
	}
	s, r := o.store, ref{o.kind, keyOf(name)}
	s.catalog.remember(r.key, tidy(name))
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.entries[r] == nil {
		s.entries[r] = &entry{ref: r}
	}
	e := s.entries[r]
	e.added, e.queued = true, false
	if s.replace(e, &load{value: value, path: tidy(name)}); o.role == archetypes.Setup {
		e.seen = e.latest
	}
	s.finished.Broadcast()
	return Handle[T](r.key)
}

// Remove frees an asset that was added. It does nothing to any other, and panics in a tick system.
func (o *Of[T]) Remove(h Handle[T]) {
	if o.role == archetypes.Simulating {
		panic(errAddedInTick)
	}
	s := o.store
	s.mutex.Lock()
	defer s.mutex.Unlock()
	e := s.entries[ref{o.kind, uint64(h)}]
	if e == nil || !e.added {
		return
	}
	s.free(e)
	if e.seen != nil && o.role == archetypes.Presenting {
		// What the simulation has seen is not for presentation to take away.
		s.request(e.ref).seen = e.seen
	}
}

// A feed holds the assets that have changed since one parameter last heard of them.
type feed struct {
	keys   []uint64
	next   int
	listed map[uint64]bool
}

func (f *feed) add(key uint64) {
	if !f.listed[key] {
		f.listed[key], f.keys = true, append(f.keys, key)
	}
}

func (s *store) announce(r ref) {
	for _, f := range r.kind.feeds {
		f.add(r.key)
	}
}

// Changes yields each asset that has arrived or been reloaded since this parameter last heard of it, and nil for each that has
// failed or been freed. It is where presentation does slow work on new assets, such as sending them to the GPU: all such loops
// share [Library.Budget] for the frame, and stop once it is spent, leaving the rest for the next. Headless frames and
// screenshots have no limit. It panics in a tick system.
func (o *Of[T]) Changes() iter.Seq2[Handle[T], *T] {
	return func(yield func(Handle[T], *T) bool) {
		if o.feed == nil {
			o.Restart()
		}
		for s := o.store; o.hasTime(); {
			start := time.Now()
			key, l := s.takeChange(o.kind, o.feed)
			if key == 0 {
				return
			}
			value, _ := unpack[T](l)
			more := yield(Handle[T](key), value)
			if s.account.charge(start); !more {
				return
			}
		}
	}
}

func (o *Of[T]) mustNotTick() {
	if o.role == archetypes.Simulating {
		panic(errors.New("a tick system cannot follow the changes of assets, whose timing varies; use Reloaded"))
	}
}

// Restart makes [Of.Changes] start again, with every asset that is there: for a new GPU device, say.
func (o *Of[T]) Restart() {
	o.mustNotTick()
	s := o.store
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if o.feed == nil {
		o.feed = new(feed)
		o.kind.feeds = append(o.kind.feeds, o.feed)
	}
	*o.feed = feed{listed: map[uint64]bool{}}
	for _, e := range s.sorted() {
		if e.kind == o.kind && e.latest != nil {
			o.feed.add(e.key)
		}
	}
}

// takeChange takes the mutex.
func (s *store) takeChange(k *kind, f *feed) (key uint64, l *load) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if f.next == len(f.keys) {
		return 0, nil
	}
	key = f.keys[f.next]
	delete(f.listed, key)
	if f.next++; f.next == len(f.keys) {
		f.keys, f.next = f.keys[:0], 0
	}
	if e := s.entries[ref{k, key}]; e != nil {
		l = e.latest
	}
	return key, l
}
