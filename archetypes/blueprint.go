package archetypes

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/weft-engine/weft/archetypes/codec"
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
			planned.finders = append(planned.finders, codec.FinderFor(column.Type().Elem(), func(t reflect.Type) bool { return t == entityType }))
		}
		b.groups = append(b.groups, planned)
	}
	b.search.Visit = func(handle uint64) uint64 {
		if handle <= uint64(count) {
			return uint64(b.handles[handle-1])
		}
		return handle
	}
	return b
}

// Len returns the number of entities.
func (b *Blueprint) Len() int { return len(b.handles) }

// Instantiate spawns a copy of a blueprint, and returns the handles by place, which is also the order of their indices.
// Observers run once every entity is there. It fails during iteration, and then changes nothing.
func (w *World) Instantiate(b *Blueprint) ([]Entity, error) {
	if w.locks != 0 {
		return nil, ErrIterating
	}
	if err := b.spawn(w, 0); err != nil {
		return nil, err
	}
	handles := slices.Clone(b.handles)
	w.settle()
	return handles, nil
}

// Instantiate queues [World.Instantiate], and returns the handle of the blueprint's first entity, as [Commands.Spawn] does.
// It allocates only for values that hold pointers.
func (c *Commands) Instantiate(b *Blueprint) Entity {
	s := storeOf[blueprints](c)
	s.items = append(s.items, b)
	return c.spawn(s, len(s.items)-1, false)
}

type blueprints struct{ items []*Blueprint }

func (s *blueprints) apply(scope *Scope, o op) error {
	b := s.items[o.index]
	if b.Len() == 0 {
		return errors.New("the blueprint is empty")
	}
	err := b.spawn(scope.world, o.entity)
	scope.world.settle()
	return err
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

// spawn gives the first entity the reserved handle, unless that is zero. The caller settles the world.
func (b *Blueprint) spawn(w *World, first Entity) error {
	realm := first.realm()
	if err := b.plan(w, realm); err != nil {
		return err
	}
	r, fresh := &w.realms[realm], b.handles
	if first != 0 {
		b.handles[0], fresh = first, fresh[1:]
	}
	r.makeRoom(len(fresh))
	for i := range fresh {
		fresh[i] = r.reserve()
	}
	// Indices break ties in drawing, so they follow the list whatever was despawned before.
	slices.SortFunc(fresh, func(a, b Entity) int { return int(a.slot()) - int(b.slot()) })

	watched := false
	for i := range b.groups {
		s := b.groups[i].shapes[realm]
		b.fill(&b.groups[i], s, w.root.now)
		watched = watched || s.table.watched
	}
	b.search.Reset()
	if watched {
		b.announce(w)
	}
	return nil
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
