package assets

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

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
	// A system that can add assets must keep its place among those that use them.
	if o.role = s.Role(); o.role != archetypes.Simulating {
		archetypes.Resource[Library](s)
	}
}

func (o *Of[T]) side() int {
	if o.role == archetypes.Presenting {
		return presenting
	}
	return simulating
}

// Handle returns the handle for a path from the asset folder, in any letter case, or for the name of an added asset.
// It starts no load. If there is no such asset, that is reported when it is first used.
func (o *Of[T]) Handle(path string) Handle[T] {
	return Handle[T](o.store.keyFor(o.kind, path, o.side()))
}

// Path returns an asset's path or name.
func (o *Of[T]) Path(h Handle[T]) string { return o.store.textFor(ref{o.kind, uint64(h)}, o.side()) }

// Load is [Of.Handle], and starts to load the asset. Outside PreRender, [Progress] counts it.
// Keep the handle in a component or a resource: an asset that nothing holds is freed five to ten seconds after its last use.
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
	} else if o.role == archetypes.Presenting {
		// Even an asset that is there can need some that are not.
		return unpack[T](o.store.show(ref{o.kind, uint64(h)}, true))
	}
	return unpack[T](o.look(h, true))
}

// TakeProblem is for a caller that can say more about an error of [Of.Wait] or [Of.Err], such as who needed the asset.
// It returns the library's report of that, which the library then does not make, or nil if the report has been made.
func (o *Of[T]) TakeProblem(err error) error {
	s := o.store
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for i, problem := range s.problems {
		if errors.Is(problem, err) {
			s.problems = slices.Delete(s.problems, i, i+1)
			return problem
		}
	}
	return nil
}

// Reloaded reports, in a tick, whether the asset was replaced just before it because its files had changed.
func (o *Of[T]) Reloaded(h Handle[T]) bool {
	o.store.mutex.RLock()
	defer o.store.mutex.RUnlock()
	e := o.store.entries[ref{o.kind, uint64(h)}]
	return e != nil && e.reloaded
}

func (o *Of[T]) waits() bool {
	if o.role == archetypes.Presenting {
		return o.store.patient.Load()
	}
	return o.role == archetypes.Setup || o.store.lockstep
}

func unpack[T any](l *load) (*T, error) {
	if l == nil {
		return nil, nil
	}
	value, _ := l.value.(*T)
	return value, l.err
}

func (o *Of[T]) look(h Handle[T], wait bool) *load {
	if h == 0 {
		return nil
	}
	r := ref{o.kind, uint64(h)}
	if l := o.store.known(r, o.side()); l != nil {
		return l
	} else if o.role == archetypes.Presenting {
		return o.store.show(r, wait)
	}
	return o.store.see(r, wait)
}

// known returns what one side has of an asset, without starting anything. It takes the mutex.
func (s *store) known(r ref, side int) *load {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	if side == presenting {
		if shown, hides := s.shown[r]; hides {
			return shown
		}
	}
	e := s.entries[r]
	if e == nil {
		return nil
	}
	if !e.used[side].Load() {
		e.used[side].Store(true)
	}
	return e.view(side)
}

// show returns what presentation has of an asset, and asks for it if that is nothing. It takes the mutex.
func (s *store) show(r ref, wait bool) *load {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if shown, hides := s.shown[r]; hides {
		if shown == nil {
			shown = &load{err: missingError{fmt.Sprintf("the %s %q has been removed", r.kind.name, s.entries[r].latest.path)}}
			s.shown[r], s.problems = shown, append(s.problems, shown.err)
		}
		return shown
	}
	e := s.request(r)
	if e.used[presenting].Store(true); wait {
		s.awaitWhole(e)
	}
	return e.latest
}
