package archetypes

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"
)

// A Selection is a set of entities: a *[Query] or a *[Rows].
type Selection interface{ selection() *query }

func (q *query) selection() *query { return q }

// DespawnAll despawns every entity of a selection, whole tables at a time where it can.
// In a system it is queued, and takes the entities that fit when it is applied. Otherwise it can fail with [ErrIterating].
func DespawnAll(of Selection) error { return bulk(of.selection(), opDespawn, struct{}{}) }

// AddAll is [Accessor.Add] for every entity of a selection, in the manner of [DespawnAll].
// Each entity gets its own copy of the slices, maps and pointers in value. It stops at the first failure.
func AddAll[T any](to Selection, value T) error { return bulk(to.selection(), opAdd, value) }

// RemoveAll is [Accessor.Remove] for every entity of a selection, in the manner of [DespawnAll].
// It stops at the first failure.
func RemoveAll[T any](from Selection) error { return bulk(from.selection(), opRemove, *new(T)) }

type bulkOp[T any] struct {
	query *query
	kind  opKind
	since uint64
	value T
}

type bulkOps[T any] struct{ items []bulkOp[T] }

func bulk[T any](q *query, kind opKind, value T) error {
	queue := q.scope.queue()
	if queue != nil {
		s := storeOf[bulkOps[T]](queue)
		s.items = append(s.items, bulkOp[T]{q, kind, q.scope.last, value})
		queue.ops = append(queue.ops, op{kind: opOther, index: uint32(len(s.items) - 1), store: s})
		return nil
	}
	if q.scope.world.locks != 0 {
		return ErrIterating
	}
	var at cursor
	q.begin(&at)
	q.end()
	s := storeOf[bulkOps[T]](&q.scope.world.bulkValues)
	s.items = append(s.items, bulkOp[T]{q, kind, at.since, value})
	defer s.reset()
	return s.items[0].run()
}

func (s *bulkOps[T]) apply(_ *Scope, o op) error { return s.items[o.index].run() }

func (s *bulkOps[T]) reset() {
	clear(s.items)
	s.items = s.items[:0]
}

func (o *bulkOp[T]) run() error {
	var c *component
	if o.kind != opDespawn {
		c = componentOf[T](o.query.scope.world)
	}
	return o.query.changeAll(o.kind, o.since, c, unsafe.Pointer(&o.value))
}

// changeAll gives the same world whichever of its two ways it takes, since what picks the way can be a package
// that only draws.
func (q *query) changeAll(kind opKind, since uint64, c *component, value unsafe.Pointer) error {
	w := q.scope.world
	q.refresh()
	w.bulkTables, w.bulkEntities = w.bulkTables[:0], w.bulkEntities[:0]
	for at := (cursor{whole: true, since: since}); q.advance(&at); {
		t := at.match.table
		if q.scope.role == Presenting && !t.presentation {
			return errors.New("presentation cannot change simulated entities; add With[archetypes.Presentation] to the view")
		}
		if len(q.view.filters) > 0 {
			w.bulkEntities = append(w.bulkEntities, t.entities[at.lo:at.hi]...)
		} else {
			w.bulkTables = append(w.bulkTables, t)
		}
	}

	// Clean-ups and observers' commands wait for the whole change.
	running := w.followUps.running
	w.followUps.running = true
	defer func() {
		w.followUps.running = running
		w.settle()
	}()
	if err := w.changeEach(kind, c, value); err != nil {
		return err
	}
	for _, t := range w.bulkTables {
		done, err := w.changeTable(t, kind, c, value)
		if !done && err == nil {
			w.bulkEntities = append(w.bulkEntities[:0], t.entities...)
			err = w.changeEach(kind, c, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// changeEach changes the listed entities one at a time.
func (w *World) changeEach(kind opKind, c *component, value unsafe.Pointer) error {
	if kind == opDespawn {
		// Backwards, so that the slots are reused in their present order.
		slices.Reverse(w.bulkEntities)
	}
	for _, e := range w.bulkEntities {
		var err error
		switch {
		case kind == opDespawn:
			err = w.Despawn(e)
		case kind == opRemove:
			err = w.remove(e, c)
		case c.plain:
			err = w.add(e, c, value)
		default:
			own := c.allocate(1)
			c.duplicate(own, value)
			err = w.add(e, c, own)
		}
		if err != nil {
			return fmt.Errorf("entity %v: %w", e, err)
		}
	}
	return nil
}

// changeTable changes every row of a table at once, unless something must hear of each.
func (w *World) changeTable(t *table, kind opKind, c *component, value unsafe.Pointer) (done bool, err error) {
	now, rows := w.root.now, len(t.entities)
	var g *edge
	switch {
	case t.watched:
		return false, nil
	case kind == opDespawn:
		for _, e := range slices.Backward(t.entities) {
			for _, r := range w.relations {
				r.orphan(e)
			}
			t.realm.release(e.slot())
		}
		t.truncate(0)
	case kind == opRemove && c.in(t.id) != nil:
		if g, err = w.edgeRemoving(t, c); err == nil {
			g.crossAll(now)
		}
	case kind == opAdd && c.in(t.id) != nil:
		c.spread(c.in(t.id).base, value, rows)
		stamp(c.in(t.id).written, 0, rows, now)
	case kind == opAdd:
		if g, err = w.edgeAdding(t, c); err != nil || g.to.watched {
			return false, err
		}
		if first := g.crossAll(now); rows > 0 {
			c.spread(g.subject.at(first), value, rows)
		}
	}
	return true, err
}

// crossAll moves every row along the edge, and returns the first one's new position.
func (g *edge) crossAll(now uint64) uint32 {
	from, to := g.from, g.to
	rows, first := len(from.entities), len(to.entities)
	if rows == 0 {
		return 0
	}
	to.reserve(rows)
	to.entities = append(to.entities, from.entities...)
	records := to.realm.records
	for i, e := range from.entities {
		rec := &records[e.slot()]
		rec.table, rec.row = to.id, uint32(first+i)
	}
	for _, k := range g.kept {
		k.to.component.assignMany(k.to.at(uint32(first)), k.from.base, rows)
	}
	for _, c := range g.fresh {
		c.component.reset(c.at(uint32(first)), rows)
	}
	stamp(to.moved, first, first+rows, now)
	from.truncate(0)
	return uint32(first)
}
