package archetypes

import "unsafe"

// A Reader reads one component by handle. As a system parameter it declares a read of T.
// Several goroutines can use one at once.
type Reader[T any] struct {
	world     *World
	component *component
	// beyond holds the entities whose index is past the simulated ones.
	beyond *realm
}

// NewReader returns a reader of the component T.
func NewReader[T any](from Source) *Reader[T] {
	r := new(Reader[T])
	r.bind(from.scope())
	return r
}

func (r *Reader[T]) bind(s *Scope) {
	r.world, r.component, r.beyond = s.world, componentOf[T](s.world), s.visible()
	s.declare(r.component, useOfComponent, false)
}

// Get returns a copy of e's component, and false if e is not alive or lacks it.
func (r *Reader[T]) Get(e Entity) (T, bool) {
	var value T
	records, slot := r.world.realms[simulated].records, uint(uint32(e))
	if slot >= uint(len(records)) {
		records, slot = r.beyond.records, slot^presentedBit
		if slot >= uint(len(records)) {
			return value, false
		}
	}
	rec, places := &records[slot], r.component.places
	if rec.generation != e.Generation() || uint(rec.table) >= uint(len(places)) {
		return value, false
	}
	base := places[rec.table].base
	if base == nil {
		return value, false
	}
	return *(*T)(unsafe.Add(base, uintptr(rec.row)*unsafe.Sizeof(value))), true
}

// Has reports whether e is alive and has the component.
func (r *Reader[T]) Has(e Entity) bool {
	rec := r.locate(e)
	return rec != nil && r.component.in(rec.table) != nil
}

// Alive reports whether e is alive, with or without the component.
func (r *Reader[T]) Alive(e Entity) bool { return r.locate(e) != nil }

func (r *Reader[T]) locate(e Entity) *record {
	if e.realm() == presented && r.beyond == &r.world.hidden {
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
	return a.world.remove(e, a.component)
}
