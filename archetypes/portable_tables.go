package archetypes

import (
	"slices"
	"unsafe"
)

type gain struct {
	component *component
	entities  []Entity
}

// A tablePlan says where the rows of a stored table go. Several can go to one table, once a component is gone or required.
type tablePlan struct {
	table *table
	// sources is indexed like the stored types, and is nil for a column that is left out.
	sources []*source
	// required holds the components that the stored table lacks.
	required []*component
}

func (r *snapshotReader) tables() {
	w, s := r.world, r.into
	var plans []tablePlan
	rows := map[*table]int{}
	for _, stored := range r.contents.tables {
		plan := r.planTable(stored)
		if r.Err != nil {
			return
		}
		plans = append(plans, plan)
		rows[plan.table] += stored.rows
	}
	s.tables = make([]tableCopy, len(w.tables))
	for t, n := range rows {
		s.tables[t.id].makeRoom(t, n)
	}
	for i := 0; i < len(plans) && r.Err == nil; i++ {
		r.table(r.contents.tables[i], plans[i])
	}
	listed := make([]bool, len(s.realm.records))
	for _, slot := range s.realm.free {
		rec := s.realm.records[slot]
		r.expect(rec.table == 0 && rec.generation != 0 && !listed[slot])
		listed[slot] = true
	}
}

// columnSource returns nil for a component that this program lacks.
func (r *snapshotReader) columnSource(t *storedType) *source {
	c := r.named(t.name)
	if c == nil {
		r.loses("that component is left out", "this program has no simulated type %q", t.name)
		return nil
	}
	return r.mustSource(t, c)
}

func (r *snapshotReader) planTable(stored storedTable) (plan tablePlan) {
	var set []*component
	for _, t := range stored.types {
		src := r.columnSource(t)
		if plan.sources = append(plan.sources, src); src != nil {
			r.expect(src.component.typ != entityType && !slices.Contains(set, src.component))
			set = append(set, src.component)
		}
		if r.Err != nil {
			return plan
		}
	}
	plan.table = r.world.tableFor(set)
	for _, col := range plan.table.columns {
		if c := col.component; !c.presentation && !slices.Contains(set, c) {
			r.differs("in this program, a component requires %s, which the snapshot lacks", c.name)
			plan.required = append(plan.required, c)
		}
	}
	return plan
}

func (r *snapshotReader) table(stored storedTable, plan tablePlan) {
	s, t := r.into, plan.table
	saved := &s.tables[t.id]
	first := len(saved.entities)
	saved.entities = saved.entities[:first+stored.rows]
	entities := saved.entities[first:]
	r.Words(entityWords(entities))
	for i, e := range entities {
		rec := at(s.realm.records, int(e.slot()))
		if !r.expect(e.realm() == simulated && e.Generation() != 0 && rec == record{generation: e.Generation()}) {
			return
		}
		s.realm.records[e.slot()] = record{e.Generation(), t.id, uint32(first + i)}
	}

	// To a change filter, what is not just as it was stored has changed at the last moment.
	changed := func(times *[]uint64) {
		*times = grown(*times, chunksFor(first+stored.rows))
		stamp(*times, first, first+stored.rows, s.clock)
	}
	readTimes := func(times *[]uint64, same bool) {
		changed(times)
		for chunk := range chunksFor(stored.rows) {
			if time := r.time(); same && first == 0 {
				(*times)[chunk] = time
			}
		}
	}
	column := func(c *component) (*[]uint64, unsafe.Pointer) {
		col := &saved.columns[slices.Index(t.columns, c.in(t.id))]
		return &col.written, unsafe.Add(col.base, uintptr(first)*c.size)
	}
	readTimes(&saved.moved, len(plan.required) == 0 && !slices.Contains(plan.sources, nil))
	for i, src := range plan.sources {
		if src == nil {
			readTimes(new([]uint64), false)
			stored.types[i].layout.Skip(&r.Decoder, stored.rows)
			continue
		}
		written, p := column(src.component)
		readTimes(written, src.exact())
		r.mustRead(src, p, stored.rows)
	}
	for _, c := range plan.required {
		written, p := column(c)
		changed(written)
		if c.reset(p, stored.rows); c.tracked {
			r.gained = append(r.gained, gain{c, entities})
		}
	}
}
