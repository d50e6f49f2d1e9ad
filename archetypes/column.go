package archetypes

import (
	"iter"
	"reflect"
	"unsafe"
)

// A Column is an [Accessor] for a component whose type is known only at run time, as it is to an interpreter. It declares
// nothing, so use it only with the whole world in hand. It reaches only simulated entities.
type Column struct {
	world     *World
	component *component
	presented bool
}

// NewColumn returns the way to the component of type t.
func NewColumn(w *World, t reflect.Type) Column { return Column{world: w, component: w.component(t)} }

// Presented returns a column that reaches presentation entities too, for presentation that runs while no system does.
func (c Column) Presented() Column { return Column{c.world, c.component, true} }

func (c Column) find(e Entity) (*column, *record) {
	rec := c.world.locate(e)
	if rec == nil || e.realm() == presented && !c.presented {
		return nil, nil
	}
	return c.component.in(rec.table), rec
}

// Address returns where e's value is until the next structural change, or nil if e is not alive or lacks the component.
// With write set, it counts as a change; do not write to a relation this way.
func (c Column) Address(e Entity, write bool) unsafe.Pointer {
	col, rec := c.find(e)
	if col == nil {
		return nil
	}
	if write {
		col.written[rec.row>>chunkShift] = c.world.root.now
	}
	return col.at(rec.row)
}

// Run is [Column.Address] for the first of some entities, and also returns how many of them, from that one on, have
// their values side by side. That is 1 if the address is nil.
func (c Column) Run(entities []Entity, write bool) (first unsafe.Pointer, count int) {
	col, rec := c.find(entities[0])
	if col == nil {
		return nil, 1
	}
	rows := c.world.tables[rec.table].entities[rec.row:]
	if count = commonStart(rows, entities); write {
		stamp(col.written, int(rec.row), int(rec.row)+count, c.world.root.now)
	}
	return col.at(rec.row), count
}

// commonStart counts the entities with which both lists begin.
func commonStart(a, b []Entity) (count int) {
	n := min(len(a), len(b))
	if n == 0 || &a[0] == &b[0] {
		return n
	}
	// Arrays are compared on the vector unit. A list that is scattered fails the first, cheaper test.
	const block = 64
	for count+block <= n && a[count+block-1] == b[count+block-1] && *(*[block]Entity)(a[count:]) == *(*[block]Entity)(b[count:]) {
		count += block
	}
	for count < n && a[count] == b[count] {
		count++
	}
	return count
}

// Add is [World.Add] for the value at an address.
func (c Column) Add(e Entity, value unsafe.Pointer) error { return c.world.add(e, c.component, value) }

// A Match is a query of simulated entities by types that are known only at run time. Use it as a [Column].
type Match struct{ query }

// NewMatch returns the query for the entities that have all of some components and none of others. Disabled entities
// fit only if with has that type.
func NewMatch(w *World, with, without []reflect.Type) *Match {
	v := &view{entities: -1, span: -1, commands: -1}
	for _, t := range with {
		v.need(w.component(t))
	}
	for _, t := range without {
		v.without = append(v.without, w.component(t))
	}
	m := new(Match)
	m.attach(&w.root, v)
	m.simulatedOnly = true
	return m
}

// Tables yields the entities of each table that fits, in the order of a [Query]. They must not be changed.
func (m *Match) Tables() iter.Seq[[]Entity] {
	return func(yield func([]Entity) bool) {
		at := cursor{whole: true}
		m.begin(&at)
		defer m.end()
		for m.advance(&at) && yield(at.match.table.entities) {
			// The condition does the work.
		}
	}
}

// HandleAt returns the simulated handle that has an index now, or would have it next.
func (w *World) HandleAt(index uint32) Entity {
	r := &w.realms[simulated]
	if int(index) < len(r.records) {
		return r.handle(index)
	}
	return Entity(r.fresh)<<32 | Entity(index)
}
