package archetypes

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"

	"github.com/weft-engine/weft/archetypes/codec"
)

// ReadSnapshot turns the result of [Snapshot.MarshalBinary] into a snapshot that w can restore, and changes nothing
// in w. The world must know each type in it, by the same name and with the same fields. Damaged data is an error.
func (w *World) ReadSnapshot(data []byte) (*Snapshot, error) {
	const sumBytes = 4
	if !bytes.HasPrefix(data, []byte(portableMagic)) || len(data) < len(portableMagic)+sumBytes {
		return nil, errors.New("not a snapshot")
	}
	body, sum := data[:len(data)-sumBytes], binary.LittleEndian.Uint32(data[len(data)-sumBytes:])
	r := snapshotReader{Decoder: codec.Decoder{Bytes: body[len(portableMagic):]}, world: w}
	if version := r.Uint(); version != portableVersion {
		return nil, fmt.Errorf("the snapshot has format version %d, and this program reads version %d", version, portableVersion)
	}
	if crc32.ChecksumIEEE(body) != sum {
		return nil, errors.New("the snapshot is cut short or damaged: its checksum is wrong")
	}
	r.into = &Snapshot{world: w}
	for _, read := range []func(){r.handles, r.tables, r.cells, r.events, r.relations, r.filters} {
		if read(); r.Err != nil {
			return nil, fmt.Errorf("snapshot: %w", r.Err)
		}
	}
	return r.into, nil
}

type snapshotReader struct {
	codec.Decoder
	world *World
	into  *Snapshot
}

func (r *snapshotReader) expect(ok bool) bool {
	if !ok {
		r.Fail(codec.ErrDamaged)
	}
	return r.Err == nil
}

func (r *snapshotReader) below(limit uint64) uint32 {
	if v := r.Uint(); r.expect(v < limit) {
		return uint32(v)
	}
	return 0
}

func (r *snapshotReader) time() uint64 {
	t := r.Uint()
	r.expect(t <= r.into.clock)
	return t
}

func (r *snapshotReader) times(rows int) []uint64 {
	times := make([]uint64, chunksFor(rows))
	for i := range times {
		times[i] = r.time()
	}
	return times
}

func (r *snapshotReader) named(name string) *component {
	var found *component
	for _, c := range r.world.components {
		if c.name == name && !c.presentation {
			if found != nil {
				r.Fail(fmt.Errorf("two types are called %s; give one another name", name))
			}
			found = c
		}
	}
	return found
}

// nextType reads the head of the next item of a list, and returns nil at its end or on failure.
func (r *snapshotReader) nextType() *component {
	if !r.Bool() {
		return nil
	}
	name, fingerprint := r.Text(), r.Uint()
	c := r.named(name)
	switch {
	case c == nil:
		r.Fail(fmt.Errorf("this program has no simulated type %q", name))
	case c.codec.Fingerprint() != fingerprint:
		r.Fail(fmt.Errorf("%s has other fields in this program", name))
	}
	if r.Err != nil {
		return nil
	}
	return c
}

func (r *snapshotReader) handles() {
	s := r.into
	s.clock, s.realm.fresh = r.Uint(), r.below(1<<32)
	s.realm.records = make([]record, r.Count(1))
	for i := range s.realm.records {
		s.realm.records[i].generation = r.below(1 << 32)
	}
	s.realm.next = uint32(len(s.realm.records))
	s.realm.free = make([]uint32, r.Count(1))
	for i := range s.realm.free {
		s.realm.free[i] = r.below(uint64(s.realm.next))
	}
	r.expect(s.realm.fresh != 0 && s.clock < math.MaxInt64)
}

func (r *snapshotReader) tables() {
	for r.Bool() {
		r.table()
	}
	records := r.into.realm.records
	listed := make([]bool, len(records))
	for _, slot := range r.into.realm.free {
		r.expect(records[slot].table == 0 && records[slot].generation != 0 && !listed[slot])
		listed[slot] = true
	}
}

func (r *snapshotReader) table() {
	var set []*component
	each := 8
	for c := r.nextType(); c != nil && r.expect(c.typ != entityType && !slices.Contains(set, c)); c = r.nextType() {
		set = append(set, c)
		each += c.codec.MinBytes()
	}
	rows := r.Count(each)
	if !r.expect(rows > 0) {
		return
	}
	t := r.world.tableFor(set)
	for _, col := range t.columns {
		if c := col.component; !c.presentation && !slices.Contains(set, c) {
			r.Fail(fmt.Errorf("in this program, a component requires %s, which the snapshot lacks", c.name))
		}
	}
	s := r.into
	s.tables = grown(s.tables, int(t.id)+1)
	saved := &s.tables[t.id]
	if !r.expect(len(saved.entities) == 0) {
		return
	}
	saved.entities = make([]Entity, rows)
	r.Words(entityWords(saved.entities))
	for row, e := range saved.entities {
		rec := at(s.realm.records, int(e.slot()))
		if !r.expect(e.realm() == simulated && e.Generation() != 0 && rec == record{generation: e.Generation()}) {
			return
		}
		s.realm.records[e.slot()] = record{e.Generation(), t.id, uint32(row)}
	}
	saved.moved = r.times(rows)
	saved.makeRoom(t, rows)
	for _, c := range set {
		col := &saved.columns[slices.Index(t.columns, c.in(t.id))]
		col.written = r.times(rows)
		_ = c.codec.Decode(&r.Decoder, col.base, rows) // The decoder keeps the error.
	}
}

func (r *snapshotReader) cells() {
	w, s := r.world, r.into
	listed := map[*cell]cellCopy{}
	for c := r.nextType(); c != nil; c = r.nextType() {
		owner := r.Text()
		i := slices.IndexFunc(w.cells, func(known *cell) bool {
			return known.component == c && known.owner == owner && known.simulated()
		})
		var target *cell
		switch {
		case i >= 0:
			target = w.cells[i]
		case owner == "":
			target = w.newCell("", c)
			w.resources[c.typ] = target
		default:
			r.Fail(fmt.Errorf("this program has no %s", owner))
			return
		}
		value := c.allocate(1)
		_ = c.codec.Decode(&r.Decoder, value, 1) // The decoder keeps the error.
		listed[target] = cellCopy{value, true}
	}
	for _, c := range w.cells {
		saved, ok := listed[c]
		if !ok && c.present && c.simulated() {
			saved = cellCopy{c.component.allocate(1), true}
			c.blankInto(saved.value)
		}
		s.cells = append(s.cells, saved)
	}
}

func (r *snapshotReader) events() {
	r.into.logs = make([]any, len(r.world.logs))
	for c := r.nextType(); c != nil; c = r.nextType() {
		if c.events == nil {
			r.Fail(fmt.Errorf("%s is not an event in this program", c.name))
			return
		}
		r.into.logs[slices.Index(r.world.logs, c.events)] = c.events.decode(&r.Decoder)
	}
}

func (r *snapshotReader) relations() {
	w, s := r.world, r.into
	rebuilt := make([]relation, len(w.relations))
	for c := r.nextType(); c != nil; c = r.nextType() {
		if c.relation == nil {
			r.Fail(fmt.Errorf("%s is not a relation in this program", c.name))
			return
		}
		into := &rebuilt[slices.Index(w.relations, c.relation)]
		for next := r.below(uint64(s.realm.next) + 1); next != 0; next = r.below(uint64(s.realm.next) + 1) {
			source := s.realm.handle(next - 1)
			target := s.target(c.relation, source)
			rec := at(s.realm.records, int(target.slot()))
			alive := target.realm() == simulated && rec.table != 0 && rec.generation == target.Generation()
			if r.expect(alive && into.targetOf(source) == 0) {
				into.link(source, target)
			}
		}
	}
	for i, rel := range w.relations {
		r.checkRelation(rel, &rebuilt[i])
		s.relations = append(s.relations, rebuilt[i].index[simulated])
	}
}

// checkRelation makes sure that the index covers every link, and that an owned relation forms trees.
func (r *snapshotReader) checkRelation(rel, rebuilt *relation) {
	s := r.into
	for slot := range s.realm.next {
		source := s.realm.handle(slot)
		if !r.expect(s.target(rel, source) == rebuilt.targetOf(source)) {
			return
		}
		depth := 0
		for above := rebuilt.targetOf(source); above != 0 && rel.kind == Owned; above = rebuilt.targetOf(above) {
			if depth++; !r.expect(depth <= MaxDepth) {
				return
			}
		}
	}
}

// target returns what an entity's relation points at in the snapshot, or zero.
func (s *Snapshot) target(rel *relation, source Entity) Entity {
	rec := s.realm.records[source.slot()]
	col := rel.component.in(rec.table)
	if col == nil || rel.component.presentation {
		return 0
	}
	saved := column{base: s.tables[rec.table].columns[slices.Index(s.world.tables[rec.table].columns, col)].base, size: col.size}
	return rel.target(saved.at(rec.row))
}

// filters skips what this program has no use for, since a package that only draws may have asked for it.
func (r *snapshotReader) filters() {
	w, s := r.world, r.into
	s.lasts = make([]uint64, len(w.scopes))
	for r.Bool() {
		name, last := r.Text(), r.time()
		if i := slices.IndexFunc(w.scopes, func(scope *Scope) bool { return scope.name == name }); i >= 0 {
			s.lasts[i] = last
		}
	}
	s.transitions = make([][]transition, len(w.components))
	for r.Bool() {
		c := r.named(r.Text())
		log := make([]transition, r.Count(2))
		for slot := range log {
			log[slot] = transition{Entity(r.below(1<<32))<<32 | Entity(slot), r.time()}
		}
		if c != nil {
			s.transitions[c.id] = log
		}
	}
	r.expect(len(r.Bytes) == 0)
}
