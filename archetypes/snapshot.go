package archetypes

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

// A Snapshot is a copy of one world's whole simulation: its tables in row order, its free handles, resources, systems'
// own state, pending events, and what each change filter has seen. It holds no presentation data, no input and nothing that is
// [Outside], and shares no memory with the world. The zero Snapshot is empty, and a used one keeps its memory for the
// next time, unless [World.Shrink] has since made the world much smaller.
type Snapshot struct {
	// world is nil until the snapshot holds something.
	world *World
	realm realm
	clock uint64
	// Each of these lists is indexed like the world's own, and may be shorter.
	tables      []tableCopy
	cells       []cellCopy
	logs        []any
	lasts       []uint64
	relations   []relationIndex
	transitions [][]transition

	arena codec.Arena
	// foreign is set if the snapshot was read from bytes.
	foreign bool
}

type tableCopy struct {
	entities []Entity
	moved    []uint64
	only     [1]uint64
	// columns is indexed like the table's; presentation columns are left empty.
	columns  []columnCopy
	capacity int
}

type columnCopy struct {
	base    unsafe.Pointer
	written []uint64
	only    [1]uint64
}

type cellCopy struct {
	value   unsafe.Pointer
	present bool
}

var errMidPhase = errors.New("snapshots are taken and restored between ticks, not in a system, a loop, " +
	"or while deferred spawns wait")

// ErrNotNow means that part of the simulation is outside the world for the moment, so that no snapshot can be taken.
var ErrNotNow = errors.New("no snapshot can be taken now")

// Veto has every [World.Snapshot] ask check first. If that gives an error, the snapshot fails with it and [ErrNotNow],
// and stays as it was.
func (w *World) Veto(check func() error) { w.vetoes = append(w.vetoes, check) }

func (w *World) atRest() bool { return w.locks == 0 && len(w.entered) == 0 && w.reserved == 0 }

// Snapshot copies the simulation into s, without allocating once s has held a world as large.
// Slices, maps and pointers are copied deeply. A type that cannot be is refused by name, which leaves s empty.
func (w *World) Snapshot(s *Snapshot) error {
	if !w.atRest() {
		return errMidPhase
	}
	for _, check := range w.vetoes {
		if err := check(); err != nil {
			return fmt.Errorf("%w: %w", ErrNotNow, err)
		}
	}
	if s.world != w || oversized(cap(s.realm.records), cap(w.realms[simulated].records)) {
		*s = Snapshot{}
	}
	s.world, s.foreign = nil, false
	s.arena.Reset()
	s.clock = w.root.now
	s.realm.copyFrom(&w.realms[simulated])

	s.tables = grown(s.tables, len(w.tables))
	for id, t := range w.tables {
		s.warm(w.tables, id)
		if err := s.tables[id].save(t, &s.arena); err != nil {
			return err
		}
	}
	s.cells = grown(s.cells, len(w.cells))
	for i, c := range w.cells {
		if err := s.cells[i].save(c, &s.arena); err != nil {
			return fmt.Errorf("%s: %w", c.name(), err)
		}
	}
	s.logs = grown(s.logs, len(w.logs))
	for i, log := range w.logs {
		var err error
		if s.logs[i], err = log.save(s.logs[i], &s.arena); err != nil {
			return fmt.Errorf("event %s: %w", log.subject().name, err)
		}
	}
	s.lasts = s.lasts[:0]
	for _, scope := range w.scopes {
		s.lasts = append(s.lasts, scope.last)
	}
	s.relations = grown(s.relations, len(w.relations))
	for i, r := range w.relations {
		if !r.component.presentation {
			s.relations[i].copyFrom(&r.index[simulated])
		}
	}
	s.transitions = grown(s.transitions, len(w.components))
	for i, c := range w.components {
		s.transitions[i] = copied(s.transitions[i], c.transitions[simulated])
	}
	s.world = w
	return nil
}

// Restore puts the simulation back as it was when s was taken, reusing the world's memory. Observers hear nothing of
// it. Presentation entities stay, unless they were owned by an entity that is now gone; presentation components of
// simulated entities go back to their defaults; and to presentation, every chunk has changed,
// while [Added] and [Removed] report just what the restore brought or took.
//
// What the restored components and resources point to is overwritten by the next Restore, so keep no such pointers,
// slices or maps outside the world.
func (w *World) Restore(s *Snapshot) error {
	if s.world != w {
		return errors.New("the snapshot is empty, or of another world; to move one, use MarshalBinary and ReadSnapshot")
	}
	if !w.atRest() {
		return errMidPhase
	}
	w.arena.Reset()
	if w.restores++; s.foreign {
		w.countLoad()
	}
	// The clock never goes back, so that new changes are later than all that the restored filters have seen.
	w.root.now = max(w.root.now, s.clock)
	for _, c := range w.components {
		if c.shown {
			c.noteRestore(w.realms[simulated].records, &s.realm, w.root.now)
		}
	}
	w.realms[simulated].copyFrom(&s.realm)

	// These copies cannot fail: the same values were copied on their way in.
	for id, t := range w.tables {
		s.warm(w.tables, id)
		saved := at(s.tables, id)
		saved.restore(t, &w.arena)
	}
	for i, c := range w.cells {
		at(s.cells, i).restore(c, &w.arena)
	}
	for i, log := range w.logs {
		if !log.subject().presentation {
			_ = log.restore(at(s.logs, i), &w.arena)
		}
	}
	for i, scope := range w.scopes {
		if scope.last = at(s.lasts, i); scope.role == Presenting {
			scope.last = 0
		}
	}
	for i, c := range w.components {
		c.transitions[simulated] = append(c.transitions[simulated][:0], at(s.transitions, i)...)
	}
	for i, r := range w.relations {
		saved := at(s.relations, i)
		r.index[simulated].copyFrom(&saved)
		r.orphanStranded()
	}
	w.settle()
	return nil
}

// oversized reports whether a copy has far more room than its original, which only [World.Shrink] brings about.
func oversized(room, original int) bool { return room > 4*original+ChunkRows }

// at returns s[i], or zero past the end.
func at[T any](s []T, i int) (v T) {
	if i < len(s) {
		return s[i]
	}
	return v
}

// roomAfter returns the capacity for n things that may grow. A small number gets plenty, since a game that keeps hundreds
// of snapshots would otherwise regrow each of them for every new bullet.
func roomAfter(n int) int { return n + max(min(n, ChunkRows), n/16, 16) }

// copied returns a copy of src, in the memory of dst if it fits.
func copied[T any](dst, src []T) []T {
	if cap(dst) < len(src) {
		dst = make([]T, 0, roomAfter(len(src)))
	}
	return append(dst[:0], src...)
}

// copiedTimes keeps one chunk's time beside its owner, as a table does.
func copiedTimes(dst, src []uint64, only *[1]uint64) []uint64 {
	if len(src) == len(only) && cap(dst) <= len(only) {
		only[0] = src[0]
		return only[:]
	}
	return append(dst[:0], src...)
}

func (r *realm) copyFrom(src *realm) {
	r.records, r.free = copied(r.records, src.records), copied(r.free, src.free)
	r.next, r.fresh = src.next, src.fresh
}

func (x *relationIndex) copyFrom(src *relationIndex) {
	x.links, x.first[simulated] = copied(x.links, src.links), copied(x.first[simulated], src.first[simulated])
}

// orphanStranded queues the clean-up of presentation entities whose target a restore has taken away.
func (r *relation) orphanStranded() {
	w := r.world
	for slot, l := range r.index[presented].links {
		if l.target != 0 && !w.Alive(l.target) {
			source := w.realms[presented].handle(uint32(slot))
			r.unlink(source)
			w.followUps.orphans = append(w.followUps.orphans, orphan{source, r})
		}
	}
}

func (c *tableCopy) makeRoom(t *table, rows int) {
	if rows <= c.capacity {
		return
	}
	c.capacity = roomAfter(rows)
	c.entities = slices.Grow(c.entities, c.capacity-len(c.entities))
	c.columns = grown(c.columns, len(t.columns))
	for i, col := range t.columns {
		if !col.component.presentation {
			c.columns[i].base = col.component.allocate(c.capacity)
		}
	}
}

func (c *tableCopy) save(t *table, arena *codec.Arena) error {
	if oversized(c.capacity, cap(t.entities)) {
		*c = tableCopy{}
	}
	rows := len(t.entities)
	if c.entities = c.entities[:0]; rows == 0 || t.presentation {
		return nil
	}
	c.makeRoom(t, rows)
	c.entities = append(c.entities, t.entities...)
	c.moved = copiedTimes(c.moved, t.moved[:chunksFor(rows)], &c.only)
	for i, col := range t.columns {
		if col.component.presentation {
			continue
		}
		saved := &c.columns[i]
		saved.written = copiedTimes(saved.written, col.written[:chunksFor(rows)], &saved.only)
		if col.size == 0 {
			continue
		}
		if err := col.component.codec.Copy(saved.base, col.base, rows, arena); err != nil {
			return fmt.Errorf("component %s: %w", col.component.name, err)
		}
	}
	return nil
}

func (c *tableCopy) restore(t *table, arena *codec.Arena) {
	rows := len(c.entities)
	if t.presentation {
		return
	}
	if t.truncate(rows); rows == 0 {
		return
	}
	t.reserve(rows - len(t.entities))
	t.entities = append(t.entities[:0], c.entities...)
	copy(t.moved, c.moved)
	for i, col := range t.columns {
		if col.component.presentation {
			col.component.reset(col.base, rows)
			continue
		}
		copy(col.written, c.columns[i].written)
		if col.size > 0 {
			_ = col.component.codec.Copy(col.base, c.columns[i].base, rows, arena)
		}
	}
}

func (c *cellCopy) save(from *cell, arena *codec.Arena) error {
	if c.present = from.present && from.inSnapshots(); !c.present {
		return nil
	}
	if c.value == nil {
		c.value = from.component.allocate(1)
	}
	return from.component.codec.Copy(c.value, from.value, 1, arena)
}

func (c cellCopy) restore(to *cell, arena *codec.Arena) {
	if !to.inSnapshots() {
		return
	}
	to.present = c.present || to.owner != ""
	if c.present {
		_ = to.component.codec.Copy(to.value, c.value, 1, arena)
	} else {
		to.blankInto(to.value)
	}
}
