package archetypes

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"slices"
	"unsafe"
)

// An edge is the cached plan for moving a row between two tables.
type edge struct {
	from, to *table
	kept     []keptColumn
	// dropped holds the columns of from that take memory and that to lacks.
	dropped []*column
	// fresh holds the columns of to that start at their default.
	fresh []*column
	// subject is the column of the component being added.
	subject *column

	gained, lost []*component
}

type keptColumn struct{ from, to *column }

// completed returns set with everything that it requires.
func completed(set []*component, presentation bool) []*component {
	set = slices.Clone(set)
	for i := 0; i < len(set); i++ {
		for _, needed := range set[i].requires {
			// What is there only for drawing must not bring simulated data with it.
			if !presentation && set[i].presentation && !needed.presentation {
				continue
			}
			if !slices.Contains(set, needed) {
				set = append(set, needed)
			}
		}
	}
	return set
}

// tableFor returns the table for a set of components and what they require.
// A simulated entity's presentation components follow from its simulated ones, so those in set are ignored.
func (w *World) tableFor(set []*component) *table {
	presentation := slices.Contains(set, w.presentationTag)
	if !presentation {
		set = slices.DeleteFunc(slices.Clone(set), func(c *component) bool { return c.presentation })
	}
	set = completed(set, presentation)
	slices.SortFunc(set, func(a, b *component) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.id, b.id))
	})
	key := string(appendIDs(nil, set))
	t := w.tableBySet[key]
	if t == nil {
		t = w.newTable(set, presentation)
		w.tableBySet[key] = t
	}
	return t
}

func appendIDs(key []byte, set []*component) []byte {
	for _, c := range set {
		key = binary.LittleEndian.AppendUint32(key, c.id)
	}
	return key
}

func (w *World) newTable(set []*component, presentation bool) *table {
	t := &table{id: uint32(len(w.tables)), realm: &w.realms[simulated], presentation: presentation, inUnits: true}
	if presentation {
		t.realm = &w.realms[presented]
	}
	names := fnv.New64a()
	columns := make([]column, len(set))
	for i, c := range set {
		col := &columns[i]
		*col = column{base: c.allocate(0), size: c.size, component: c, inUnits: c.fitsUnits()}
		if t.inUnits = t.inUnits && col.inUnits; col.inUnits {
			col.fallback = c.allocate(1)
			c.reset(col.fallback, 1)
		}
		t.columns = append(t.columns, col)
		if c.size > 0 {
			t.sized = append(t.sized, col)
		}
		t.watched = t.watched || c.watched()
		c.places = grown(c.places, int(t.id)+1)
		c.places[t.id], c.used = place{col.base, col}, true
		if presentation || !c.presentation {
			_, _ = names.Write(append([]byte(c.name), 0))
		}
	}
	t.order = names.Sum64()
	w.tables = append(w.tables, t)
	for _, c := range w.read {
		c.places = grown(c.places, len(w.tables))
	}
	return t
}

func compareTables(a, b *table) int {
	if a.order != b.order {
		return cmp.Compare(a.order, b.order)
	}
	return cmp.Compare(a.id, b.id)
}

func (t *table) components() []*component {
	set := make([]*component, len(t.columns))
	for i, c := range t.columns {
		set[i] = c.component
	}
	return set
}

func errPresentationOnly(c *component) error {
	return fmt.Errorf("%s is presentation data: spawn the entity with archetypes.Presentation{}, "+
		"or have a simulated component require it", c.name)
}

// edgeAdding returns the way from a table that lacks c to the one that has it.
func (w *World) edgeAdding(from *table, c *component) (*edge, error) {
	if int(from.id) < len(c.adding) && c.adding[from.id] != nil {
		return c.adding[from.id], nil
	}
	if c.presentation && !from.presentation {
		if c == w.presentationTag {
			return nil, fmt.Errorf("%s can be given only at spawn", c.name)
		}
		return nil, errPresentationOnly(c)
	}
	c.adding = grown(c.adding, int(from.id)+1)
	c.adding[from.id] = newEdge(from, w.tableFor(append(from.components(), c)), c)
	return c.adding[from.id], nil
}

// edgeRemoving returns the way from a table that has c to the one that lacks it.
func (w *World) edgeRemoving(from *table, c *component) (*edge, error) {
	if int(from.id) < len(c.removing) && c.removing[from.id] != nil {
		return c.removing[from.id], nil
	}
	if c == w.presentationTag {
		return nil, fmt.Errorf("%s cannot be removed", c.name)
	}
	rest := slices.DeleteFunc(from.components(), func(other *component) bool { return other == c })
	to := w.tableFor(rest)
	if to == from {
		needer := rest[slices.IndexFunc(rest, func(other *component) bool { return slices.Contains(other.requires, c) })]
		return nil, fmt.Errorf("cannot remove %s: %s requires it", c.name, needer.name)
	}
	c.removing = grown(c.removing, int(from.id)+1)
	c.removing[from.id] = newEdge(from, to, nil)
	return c.removing[from.id], nil
}

func newEdge(from, to *table, subject *component) *edge {
	e := &edge{from: from, to: to}
	for _, col := range from.columns {
		target := col.component.in(to.id)
		if target == nil {
			e.lost = append(e.lost, col.component)
		}
		switch {
		case col.size == 0:
		case target == nil:
			e.dropped = append(e.dropped, col)
		default:
			e.kept = append(e.kept, keptColumn{col, target})
		}
	}
	for _, col := range to.columns {
		if col.component.in(from.id) != nil {
			continue
		}
		e.gained = append(e.gained, col.component)
		if col.component == subject {
			e.subject = col
		} else if col.size > 0 {
			e.fresh = append(e.fresh, col)
		}
	}
	return e
}

// cross moves an entity along the edge and returns its new row, in which the subject is not yet set.
func (g *edge) cross(e Entity, rec *record, now uint64) uint32 {
	from, to := g.from, g.to
	if to.full() {
		to.reserve(1)
	}
	old, row := rec.row, to.push(e, now)
	last := from.pop(old, now)
	rec.table, rec.row = to.id, row
	if !from.inUnits || !to.inUnits {
		g.carry(old, last, row)
		return row
	}
	for _, k := range g.kept {
		base, size := k.from.base, k.from.size
		hole := unsafe.Add(base, uintptr(old)*size)
		moveSettled(unsafe.Add(k.to.base, uintptr(row)*size), hole, size)
		moveSettled(hole, unsafe.Add(base, uintptr(last)*size), size)
	}
	for _, c := range g.dropped {
		moveSettled(c.at(old), c.at(last), c.size)
	}
	for _, c := range g.fresh {
		moveSettled(c.at(row), c.fallback, c.size)
	}
	return row
}

// carry moves the values for cross, whatever their types.
func (g *edge) carry(old, last, row uint32) {
	for _, k := range g.kept {
		k.from.assign(k.to.at(row), k.from.at(old))
		k.from.fillHole(old, last)
	}
	for _, c := range g.dropped {
		c.fillHole(old, last)
	}
	for _, c := range g.fresh {
		c.component.reset(c.at(row), 1)
	}
}
