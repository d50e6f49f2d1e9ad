package archetypes

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// A shape is the plan for spawning with a list of components.
type shape struct {
	table *table
	// given holds the column of each listed component; fresh holds those that arrive by requirement.
	given, fresh []*column
	all          []*component
}

func (w *World) shapeFor(list []*component) (*shape, error) {
	w.key = appendIDs(w.key[:0], list)
	if s := w.shapes[string(w.key)]; s != nil {
		return s, nil
	}
	t := w.tableFor(list)
	s := &shape{table: t, all: t.components()}
	for i, c := range list {
		if slices.Contains(list[:i], c) {
			return nil, fmt.Errorf("%s is given twice", c.name)
		}
		if c.typ.Kind() == reflect.Pointer && !c.defined {
			if meant := w.types[c.typ.Elem()]; meant != nil && meant.defined {
				return nil, fmt.Errorf("%s is a pointer to the component %s; pass the value", c.name, meant.name)
			}
		}
		if c.in(t.id) == nil {
			return nil, errPresentationOnly(c)
		}
		s.given = append(s.given, c.in(t.id))
	}
	for _, col := range t.sized {
		if !slices.Contains(s.given, col) {
			s.fresh = append(s.fresh, col)
		}
	}
	w.shapes[string(w.key)] = s
	return s, nil
}

// begin gives a reserved handle its row, in which the listed components are not yet set.
func (s *shape) begin(e Entity, now uint64) uint32 {
	t := s.table
	t.reserve(1)
	row := t.push(e, now)
	t.realm.place(e, t.id, row)
	for _, c := range s.fresh {
		c.component.reset(c.at(row), 1)
	}
	return row
}

func (s *shape) end(w *World, e Entity) {
	if s.table.watched {
		w.gained(e, s.all)
		w.settle()
	}
}

// Spawn makes an entity with the given components and those they require. It allocates; a [Spawner] does not.
// It panics during iteration, and when a component is given twice. In a tick system, spawning with [Presentation]
// returns the zero handle, as [Commands.Spawn] does.
func (w *World) Spawn(components ...any) Entity {
	w.mustBeUnlocked()
	e, err := w.spawnValues(0, components)
	if err != nil {
		panic(misuse{err})
	}
	if e.realm() == presented && w.simulating() {
		return 0
	}
	return e
}

// spawnValues spawns under the reserved handle e, or under a new one if e is zero.
func (w *World) spawnValues(e Entity, values []any) (Entity, error) {
	w.set = w.set[:0]
	for _, v := range values {
		w.set = append(w.set, w.component(reflect.TypeOf(v)))
	}
	if e.realm() == presented && !slices.Contains(w.set, w.presentationTag) {
		w.set = append(w.set, w.presentationTag)
	}
	s, err := w.shapeFor(w.set)
	if err != nil {
		return 0, err
	}
	if e == 0 {
		e = s.table.realm.reserve()
	}
	row := s.begin(e, w.root.now)
	for i, v := range values {
		c := s.given[i]
		c.component.valueAt(c.at(row)).Set(reflect.ValueOf(v))
	}
	s.end(w, e)
	return e, nil
}

// A Spawner makes entities from a bundle: a struct B with one field for each component. It allocates nothing.
// As a system parameter it queues its spawns, as [Commands] does.
type Spawner[B any] struct {
	bundle
	queue *Commands
	// staged is where a bundle with pointers waits to be copied, so that the argument of Spawn can stay on the stack.
	staged B
}

type bundle struct {
	world *World
	table *table
	shape *shape
	parts []bundlePart
	fresh []*column
	// simple is set when a spawn is direct, and nothing but [moveUnits].
	simple bool
}

type bundlePart struct {
	column *column
	offset uintptr
}

// NewSpawner returns a spawner for the bundle B. It panics if B is not a struct of distinct components.
func NewSpawner[B any](from Source) *Spawner[B] {
	s := new(Spawner[B])
	s.bind(from.scope())
	return s
}

func (s *Spawner[B]) bind(scope *Scope) {
	s.plan(scope.world, reflect.TypeFor[B](), scope.role == Presenting)
	if s.queue = scope.queue(); s.queue != nil {
		scope.spawns, s.simple = true, false
	}
}

func (b *bundle) plan(w *World, t reflect.Type, presentation bool) {
	if t.Kind() != reflect.Struct {
		misused("bundle %s is not a struct of components", t)
	}
	var list []*component
	for i := range t.NumField() {
		list = append(list, w.component(t.Field(i).Type))
	}
	if presentation && !slices.Contains(list, w.presentationTag) {
		list = append(list, w.presentationTag)
	}
	s, err := w.shapeFor(list)
	if err != nil {
		misused("bundle %s: %w", t, err)
	}
	*b = bundle{world: w, table: s.table, shape: s, fresh: s.fresh, simple: s.table.inUnits}
	for i := range t.NumField() {
		if col := s.given[i]; col.size > 0 {
			b.parts = append(b.parts, bundlePart{col, t.Field(i).Offset})
		}
	}
}

// Spawn makes one entity with the values in b. Outside a system it panics during iteration.
func (s *Spawner[B]) Spawn(b B) Entity {
	w, t := s.world, s.table
	if !s.simple || t.watched || w.locks != 0 || t.full() || t.realm.cramped() {
		return s.spawnSlowly(b)
	}
	// Nothing from here on calls a function, so the values stay in registers.
	r, row := t.realm, uint32(len(t.entities))
	var e Entity
	if n := len(r.free) - 1; n >= 0 {
		slot := r.free[n]
		rec := &r.records[slot]
		r.free, rec.table, rec.row = r.free[:n], t.id, row
		e = Entity(rec.generation)<<32 | Entity(r.bit|slot)
	} else {
		slot := len(r.records)
		r.records = r.records[:slot+1]
		r.records[slot] = record{r.fresh, t.id, row}
		r.next++
		e = Entity(r.fresh)<<32 | Entity(r.bit|uint32(slot))
	}
	t.push(e, w.root.now)
	for _, p := range s.parts {
		dst, src := p.column.at(row), unsafe.Add(unsafe.Pointer(&b), p.offset)
		if size := p.column.size; size == 8 {
			(*[2]halfWord)(dst)[0] = (*[2]halfWord)(src)[0]
			(*[2]halfWord)(dst)[1] = (*[2]halfWord)(src)[1]
		} else {
			moveUnits(dst, src, size)
		}
	}
	for _, c := range s.fresh {
		moveSettled(c.at(row), c.fallback, c.size)
	}
	return e
}

// cramped reports whether a new slot would need more than appending to the records in place.
func (r *realm) cramped() bool {
	return len(r.free) == 0 && (len(r.records) == cap(r.records) || len(r.records) != int(r.next))
}

func (s *Spawner[B]) spawnSlowly(b B) Entity {
	if s.queue != nil {
		return Spawn(s.queue, b)
	}
	s.world.mustBeUnlocked()
	e := s.table.realm.reserve()
	s.spawnAs(e, b)
	return e
}

func (s *Spawner[B]) spawnAs(e Entity, b B) {
	s.staged = b
	row := s.shape.begin(e, s.world.root.now)
	for _, p := range s.parts {
		p.column.assign(p.column.at(row), unsafe.Add(unsafe.Pointer(&s.staged), p.offset))
	}
	s.staged = *new(B)
	s.shape.end(s.world, e)
}

// Reserve makes room for n more entities, so that spawning them grows nothing.
// In a system, and during iteration, it does nothing.
func (s *Spawner[B]) Reserve(n int) {
	if s.queue == nil && s.world.locks == 0 && n > 0 {
		s.table.reserve(n)
		s.table.realm.makeRoom(n)
	}
}

func (r *realm) makeRoom(n int) {
	if need := int(r.next) + n - len(r.free); need > cap(r.records) {
		r.records = append(make([]record, 0, max(need, cap(r.records)+cap(r.records)/4)), r.records...)
	}
}
