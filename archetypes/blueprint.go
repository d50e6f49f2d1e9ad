package archetypes

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

// A Blueprint is a list of entities that can refer to each other, ready to be copied into a world any number of times.
// It can be made on any goroutine, and is then for one world.
type Blueprint struct {
	groups []blueprintGroup
	// handles holds those of the copy being made, by place in the list.
	handles []Entity
	search  codec.Search
	world   *World
}

// A Group is the entities of a [Blueprint] that have one set of components.
type Group struct {
	// Entities holds their places in the list, in rising order.
	Entities []int
	// Columns holds a slice for each component, with a value for each entity.
	Columns []reflect.Value
}

type blueprintGroup struct {
	Group
	finders []*codec.Finder
	// shapes is indexed by realm.
	shapes [2]*shape
}

// Placeholder returns what stands, in a [Blueprint]'s values, for its entity at some place.
func Placeholder(place int) Entity { return Entity(place + 1) }

// NewBlueprint returns the blueprint of some groups, which it keeps. It panics unless each place is in exactly one.
func NewBlueprint(groups []Group) *Blueprint {
	b, count := new(Blueprint), 0
	for _, g := range groups {
		count += len(g.Entities)
	}
	b.handles = make([]Entity, count)
	for _, g := range groups {
		for _, place := range g.Entities {
			if place < 0 || place >= count || b.handles[place] != 0 {
				misused("a blueprint of %d entities has place %d out of range, or twice", count, place)
			}
			b.handles[place] = Placeholder(place)
		}
		planned := blueprintGroup{Group: g}
		for _, column := range g.Columns {
			if column.Kind() != reflect.Slice || column.Len() != len(g.Entities) {
				misused("a blueprint's column must be a slice with a value for each entity of its group")
			}
			planned.finders = append(planned.finders, entityFinder(column.Type().Elem()))
		}
		b.groups = append(b.groups, planned)
	}
	b.search.Visit = resolver(b.handles)
	return b
}

func entityFinder(t reflect.Type) *codec.Finder {
	return codec.FinderFor(t, func(t reflect.Type) bool { return t == entityType })
}

// resolver leaves real handles alone, since their generations put them above every placeholder.
func resolver(handles []Entity) func(uint64) uint64 {
	return func(handle uint64) uint64 {
		if handle <= uint64(len(handles)) {
			return uint64(handles[handle-1])
		}
		return handle
	}
}

// Len returns the number of entities.
func (b *Blueprint) Len() int { return len(b.handles) }

// Instantiate spawns a copy of a blueprint, whose entities' indices rise with their places. Once they are all there it calls
// placed, unless that is nil, with their handles by place, which it must not keep. Then observers run.
// It fails during iteration, and then changes nothing.
func (w *World) Instantiate(b *Blueprint, placed func(handles []Entity)) error {
	if w.locks != 0 {
		return ErrIterating
	}
	if err := b.plan(w, simulated); err != nil {
		return err
	}
	r := &w.realms[simulated]
	r.makeRoom(len(b.handles))
	for i := range b.handles {
		b.handles[i] = r.reserve()
	}
	slices.SortFunc(b.handles, compareSlots)
	b.spawn(w, simulated, placed)
	return nil
}

// compareSlots orders a copy's handles. Indices break ties in drawing, so they follow the list whatever was despawned before.
func compareSlots(a, b Entity) int { return cmp.Compare(a.slot(), b.slot()) }

// Instantiate queues [World.Instantiate], and returns the handle of the blueprint's first entity, as [Commands.Spawn] does,
// or zero if it has none. It allocates only for values that hold pointers.
func (c *Commands) Instantiate(b *Blueprint) Entity {
	if b.Len() == 0 {
		return 0
	}
	s, start := storeOf[blueprints](c), len(c.ops)
	s.items = append(s.items, b)
	for range b.Len() {
		c.spawn(s, len(s.items)-1, false)
	}
	slices.SortFunc(c.ops[start:], func(a, b op) int { return compareSlots(a.entity, b.entity) })
	return c.ops[start].entity
}

// blueprints has an op for each entity of a copy. They only bring their handles, until the last one spawns them all.
type blueprints struct {
	items   []*Blueprint
	brought int
}

func (s *blueprints) apply(scope *Scope, o op) error {
	w, b := scope.world, s.items[o.index]
	b.handles[s.brought] = o.entity
	if s.brought++; s.brought < b.Len() {
		return nil
	}
	s.brought = 0
	if err := b.plan(w, o.entity.realm()); err != nil {
		// The queue gives back the last.
		for _, e := range b.handles[:b.Len()-1] {
			w.abandon(e)
		}
		return err
	}
	b.spawn(w, o.entity.realm(), nil)
	return nil
}

func (s *blueprints) reset() {
	clear(s.items)
	s.items = s.items[:0]
}

func (b *Blueprint) plan(w *World, realm uint32) error {
	if b.world != nil && b.world != w {
		return errors.New("the blueprint has been used in another world")
	}
	b.world = w
	for i := range b.groups {
		g := &b.groups[i]
		if g.shapes[realm] != nil {
			continue
		}
		var list []*component
		for _, column := range g.Columns {
			list = append(list, w.component(column.Type().Elem()))
		}
		if slices.Contains(list, w.presentationTag) {
			return fmt.Errorf("a blueprint cannot hold %s", w.presentationTag.name)
		} else if realm == presented {
			list = append(list, w.presentationTag)
		}
		s, err := w.shapeFor(list)
		if err != nil {
			return err
		}
		g.shapes[realm] = s
	}
	return nil
}

// spawn brings the handles to life, once the blueprint is planned.
func (b *Blueprint) spawn(w *World, realm uint32, placed func([]Entity)) {
	watched := false
	for i := range b.groups {
		s := b.groups[i].shapes[realm]
		b.fill(&b.groups[i], s, w.root.now)
		watched = watched || s.table.watched
	}
	if b.search.Reset(); placed != nil {
		placed(b.handles)
	}
	if watched {
		b.announce(w)
		w.settle()
	}
}

func (b *Blueprint) fill(g *blueprintGroup, s *shape, now uint64) {
	t, n := s.table, len(g.Entities)
	if n == 0 {
		return
	}
	t.reserve(n)
	first := uint32(len(t.entities))
	for _, place := range g.Entities {
		e := b.handles[place]
		t.realm.place(e, t.id, t.push(e, now))
	}
	for _, col := range s.fresh {
		col.component.reset(col.at(first), n)
	}
	for i, column := range g.Columns {
		col, from := s.given[i], column.UnsafePointer()
		if col.size == 0 {
			continue
		}
		if c := col.component; c.plain {
			c.assignMany(col.at(first), from, n)
		} else {
			for row := range uint32(n) {
				c.duplicate(col.at(first+row), unsafe.Add(from, uintptr(row)*c.size))
				if c.codec.Err() != nil {
					detach(c.valueAt(col.at(first+row)), 0)
				}
			}
		}
		b.search.In(g.finders[i], col.at(first), n)
	}
}

// announce links every relation before any observer runs.
func (b *Blueprint) announce(w *World) {
	for _, observe := range [...]bool{false, true} {
		for _, e := range b.handles {
			t := w.tables[w.locate(e).table]
			for i := 0; t.watched && i < len(t.columns); i++ {
				if c := t.columns[i].component; observe {
					w.notify(c.onAdd, e, c)
				} else if c.noteTransition(e, w.root.now); c.relation != nil {
					c.relation.arrive(e, w.valueOf(e, c))
				}
			}
		}
	}
}
