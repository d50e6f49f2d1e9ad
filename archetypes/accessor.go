package archetypes

import (
	"slices"
	"unsafe"
)

// A Reader reads one component by handle. As a system parameter it declares a read of T.
// Several goroutines can use one at once.
type Reader[T any] struct {
	// realms has an empty one in place of the presentation realm where that must not be seen.
	realms    [2]*realm
	component *component
	world     *World
}

// NewReader returns a reader of the component T.
func NewReader[T any](from Source) *Reader[T] {
	r := new(Reader[T])
	r.bind(from.scope())
	return r
}

func (r *Reader[T]) bind(s *Scope) {
	w := s.world
	r.world, r.component, r.realms = w, componentOf[T](w), [2]*realm{&w.realms[simulated], s.visible()}
	s.declare(r.component, useOfComponent, false)
	if c := r.component; !slices.Contains(w.read, c) {
		w.read, c.places = append(w.read, c), grown(c.places, len(w.tables))
	}
}

// Get returns a copy of e's component, and false if e is not alive or lacks it.
func (r *Reader[T]) Get(e Entity) (value T, ok bool) {
	// This is as much as the compiler will inline, which is why it calls nothing.
	if records := r.realms[uint32(e)>>31].records; int(e&(presentedBit-1)) < len(records) {
		rec := &records[e&(presentedBit-1)]
		if base := r.component.places[rec.table].base; base != nil && rec.generation == uint32(e>>32) {
			return *(*T)(unsafe.Add(base, uintptr(rec.row)*unsafe.Sizeof(value))), true
		}
	}
	return
}

// Has reports whether e is alive and has the component.
func (r *Reader[T]) Has(e Entity) bool {
	rec := r.locate(e)
	return rec != nil && r.component.in(rec.table) != nil
}

// Alive reports whether e is alive, with or without the component.
func (r *Reader[T]) Alive(e Entity) bool { return r.locate(e) != nil }

func (r *Reader[T]) locate(e Entity) *record {
	if e.realm() == presented && r.realms[presented] == &r.world.hidden {
		return nil
	}
	return r.world.locate(e)
}

// An Accessor reads and changes one component by handle. As a system parameter it declares a write of T,
// and queues Add and Remove, whose failures then go to the error sink.
// Only its [Reader] methods may be used in the body of [Parallel].
type Accessor[T any] struct {
	Reader[T]
	scope *Scope
	queue *Commands
	// staged is where a value waits to be copied, so that the argument of Add can stay on the stack.
	staged T
}

// NewAccessor returns an accessor of the component T.
func NewAccessor[T any](from Source) *Accessor[T] {
	a := new(Accessor[T])
	a.bind(from.scope())
	return a
}

func (a *Accessor[T]) bind(s *Scope) {
	a.Reader.bind(s)
	a.scope, a.queue = s, s.queue()
	s.declare(a.component, useOfComponent, true)
}

// Set overwrites e's component at once. It fails with [ErrInvalidEntity] or [ErrNoComponent].
// Setting a relation changes structure, so in a system that is queued.
func (a *Accessor[T]) Set(e Entity, value T) error {
	rec := a.locate(e)
	if rec == nil {
		return ErrInvalidEntity
	}
	col := a.component.in(rec.table)
	if col == nil {
		return ErrNoComponent
	}
	a.scope.mustBeSerial()
	if a.component.relation != nil {
		if a.queue != nil {
			Set(a.queue, e, value)
			return nil
		}
		return a.addStaged(e, value)
	}
	*(*T)(col.at(rec.row)) = value
	col.written[rec.row>>chunkShift] = a.scope.now
	return nil
}

// Add gives e the component, and those that it requires; if e has it already, Add overwrites it.
// It fails with [ErrInvalidEntity] or [ErrIterating].
func (a *Accessor[T]) Add(e Entity, value T) error {
	if a.queue != nil {
		Add(a.queue, e, value)
		return nil
	}
	w, c := a.world, a.component
	if rec := w.locate(e); rec != nil && w.locks == 0 && int(rec.table) < len(c.adding) {
		if g := c.adding[rec.table]; g != nil && !g.to.watched {
			row := g.cross(e, rec, w.root.now)
			*(*T)(g.subject.at(row)) = value
			return nil
		}
	}
	return a.addStaged(e, value)
}

func (a *Accessor[T]) addStaged(e Entity, value T) error {
	a.staged = value
	err := a.world.add(e, a.component, unsafe.Pointer(&a.staged))
	a.staged = *new(T)
	return err
}

// Remove takes the component from e, and does nothing if e lacks it.
// It fails with [ErrInvalidEntity] or [ErrIterating], or when another of e's components requires this one.
func (a *Accessor[T]) Remove(e Entity) error {
	if a.queue != nil {
		Remove[T](a.queue, e)
		return nil
	}
	w, c := a.world, a.component
	if rec := w.locate(e); rec != nil && w.locks == 0 && int(rec.table) < len(c.removing) {
		if g := c.removing[rec.table]; g != nil && !g.from.watched {
			g.cross(e, rec, w.root.now)
			return nil
		}
	}
	return w.remove(e, c)
}
