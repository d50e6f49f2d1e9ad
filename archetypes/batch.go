package archetypes

import (
	"iter"
	"reflect"
	"unsafe"
)

// A batch is the cached plan for [SpawnBatch] with one view.
type batch struct {
	view  *view
	shape *shape
	match match
}

// SpawnBatch spawns n entities with the columns and [With] components of the view V, and yields them a chunk at a
// time, at their default values, to be filled in. Nothing happens until the loop starts; if it ends early,
// the remaining entities are still spawned. It panics during iteration.
func SpawnBatch[V any](w *World, n int) iter.Seq[V] {
	return func(yield func(V) bool) { spawnBatch(w, n, yield) }
}

func spawnBatch[V any](w *World, n int, yield func(V) bool) {
	w.mustBeUnlocked()
	if n < 0 {
		misused("SpawnBatch of %d entities", n)
	}
	b := w.batchFor(reflect.TypeFor[V]())
	t := b.shape.table
	t.reserve(n)
	t.realm.makeRoom(n)

	first := len(t.entities)
	w.locks++
	defer b.finish(w, first)
	var v V
	at := cursor{match: &b.match, hi: first, now: w.root.now}
	for wanted := true; at.hi < first+n; at.index += at.hi - at.lo {
		at.lo, at.hi = at.hi, min(first+n, (at.hi>>chunkShift+1)<<chunkShift)
		t.spawnRows(at.hi-at.lo, at.now)
		if wanted {
			b.view.fill(&at, unsafe.Pointer(&v))
			wanted = yield(v)
		}
	}
}

func (w *World) batchFor(t reflect.Type) *batch {
	if b := w.batches[t]; b != nil {
		return b
	}
	v := newView(w, t, columnFields)
	if len(v.filters) > 0 || v.commands >= 0 {
		misused("view %s: a batch takes columns, With and Without only", t)
	}
	s, err := w.shapeFor(v.with)
	if err != nil {
		misused("view %s: %w", t, err)
	}
	w.batches[t] = &batch{v, s, v.matchFor(s.table)}
	return w.batches[t]
}

func (b *batch) finish(w *World, first int) {
	w.locks--
	if t := b.shape.table; t.watched {
		for _, e := range t.entities[first:] {
			w.gained(e, b.shape.all)
		}
		w.settle()
	}
}

// spawnRows adds n entities with default values, under the handles that n single spawns would get.
// The table and the realm have room for them.
func (t *table) spawnRows(n int, now uint64) {
	r, id, first := t.realm, t.id, len(t.entities)
	t.entities = t.entities[:first+n]
	handles := t.entities[first:]

	reused := min(n, len(r.free))
	free, records, bit := r.free[len(r.free)-reused:], r.records, r.bit
	for i := range handles[:reused] {
		slot := free[len(free)-1-i]
		rec := &records[slot]
		rec.table, rec.row = id, uint32(first+i)
		handles[i] = Entity(rec.generation)<<32 | Entity(bit|slot)
	}
	r.free = r.free[:len(r.free)-reused]

	if handles = handles[reused:]; len(handles) > 0 {
		for len(r.records) < int(r.next) {
			r.records = append(r.records, record{generation: r.fresh})
		}
		r.records = r.records[:int(r.next)+len(handles)]
		number(handles, r.records[r.next:], Entity(r.fresh)<<32|Entity(bit|r.next), record{r.fresh, id, uint32(first + reused)})
		r.next += uint32(len(handles))
	}

	for _, c := range t.sized {
		c.component.reset(c.at(uint32(first)), n)
	}
	stamp(t.moved, first, first+n, now)
}
