package archetypes

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unsafe"
)

// entitiesPart is the part of a digest that covers handles, row order and the free list.
const entitiesPart = "entities"

// Digest describes the simulated state, for hashing. It calls write with the bytes of each part of it: "entities", each
// component, each resource and system state, and pending events. A part can come in several pieces,
// which are valid only during the call.
//
// Equal worlds give equal bytes on every platform, whatever their padding, addresses, spare capacity, empty tables,
// presentation data or input. A resource that has its default value is left out, so linking a package that is
// never used changes nothing. Digest fails, naming the type and field, on data such as funcs that has no bytes.
func (w *World) Digest(write func(part string, data []byte)) error {
	return digest{w, nil, write}.all()
}

// Digest gives what [World.Digest] did when the snapshot was taken. Use it only while its world is idle.
func (s *Snapshot) Digest(write func(part string, data []byte)) error {
	if s.world == nil {
		return errors.New("the snapshot is empty")
	}
	return digest{s.world, s, write}.all()
}

type digest struct {
	*World
	// of is nil for the world as it is.
	of    *Snapshot
	write func(part string, data []byte)
}

func (d digest) flush(part string) {
	d.write(part, d.encoder.Bytes)
	d.encoder.Bytes = d.encoder.Bytes[:0]
}

func (d digest) all() error {
	enc := &d.encoder
	enc.Reset()
	// The encoder remembers pointers, and must not keep them alive.
	defer enc.Reset()
	r := &d.realms[simulated]
	if d.of != nil {
		r = &d.of.realm
	}
	enc.Uint(uint64(r.next))
	enc.Uint(uint64(r.fresh))
	for _, slot := range r.free {
		enc.Uint(uint64(r.handle(slot)))
	}
	d.flush(entitiesPart)

	tables := d.simulatedTables()
	for i, m := range tables {
		if len(tables) > manyTables && i+3*lookAhead < len(tables) {
			prefetch(unsafe.Pointer(tables[i+3*lookAhead].table), unsafe.Sizeof(table{}))
			warmTable(tables[i+2*lookAhead].table, tables[i+lookAhead].table)
		}
		if err := d.table(m.table); err != nil {
			return err
		}
	}
	if err := d.resources(); err != nil {
		return err
	}
	return d.events()
}

func (d digest) table(t *table) error {
	entities, copies := t.entities, []columnCopy(nil)
	if d.of != nil {
		saved := at(d.of.tables, int(t.id))
		entities, copies = saved.entities, saved.columns
	}
	if len(entities) == 0 {
		return nil
	}
	d.encoder.Uint(t.order)
	d.encoder.Uint(uint64(len(entities)))
	d.flush(entitiesPart)
	for lo := 0; lo < len(entities); lo += ChunkRows {
		rows := entities[lo:min(lo+ChunkRows, len(entities))]
		d.encoder.Words(entityWords(rows))
		d.flush(entitiesPart)
		for i, col := range t.columns {
			c, base := col.component, col.base
			if c.presentation {
				continue
			} else if d.of != nil {
				base = copies[i].base
			}
			if err := d.rows(c, unsafe.Add(base, uintptr(lo)*c.size), rows); err != nil {
				return fmt.Errorf("component %s: %w", c.name, err)
			}
			d.flush(c.name)
		}
	}
	return nil
}

func (d digest) rows(c *component, values unsafe.Pointer, rows []Entity) error {
	enc := &d.encoder
	if c.size == 0 {
		// A tag has no value but who has it.
		enc.Words(entityWords(rows))
		return nil
	}
	if c.relation != nil {
		index := c.relation.index[simulated]
		if d.of != nil {
			index = at(d.of.relations, slices.Index(d.relations, c.relation))
		}
		for _, e := range rows {
			if slot := int(e.slot()); slot < len(index.links) && index.links[slot].target != 0 {
				enc.Uint(uint64(index.links[slot].next))
				enc.Bool(index.firstOf(index.links[slot].target) == uint32(slot)+1)
			}
		}
	}
	return c.codec.Encode(enc, values, len(rows))
}

// byName fills order with the places of a list's items, sorted by their names: the order of creation depends on history,
// and on packages that only draw. The lists only grow.
func byName[T any](order []int, list []T, name func(T) string) []int {
	for len(order) < len(list) {
		order = append(order, len(order))
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(name(list[a]), name(list[b])), a-b) })
	return order
}

func (d digest) resources() error {
	d.sortedCells = byName(d.sortedCells, d.cells, (*cell).name)
	for _, i := range d.sortedCells {
		c := d.cells[i]
		held := cellCopy{c.value, c.present}
		if d.of != nil {
			held = at(d.of.cells, i)
		}
		if !held.present || !c.simulated() || c.component.input {
			continue
		}
		differs, err := d.appendCell(c, held.value)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name(), err)
		}
		if differs {
			d.flush(c.name())
		}
	}
	return nil
}

func (d digest) events() error {
	enc := &d.encoder
	d.sortedLogs = byName(d.sortedLogs, d.logs, func(l eventLog) string { return l.subject().name })
	for _, i := range d.sortedLogs {
		log := d.logs[i]
		b, floor := log.live()
		if d.of != nil {
			b, floor = log.backlog(at(d.of.logs, i)), 0
		}
		if b.count == 0 {
			continue
		}
		enc.Reset()
		enc.Uint(uint64(b.count))
		enc.Uint(uint64(b.mark - floor))
		enc.Uint(uint64(len(b.cursors)))
		for _, cursor := range b.cursors {
			enc.Uint(uint64(cursor - floor))
		}
		if err := log.subject().codec.Encode(enc, b.items, b.count); err != nil {
			return fmt.Errorf("event %s: %w", log.subject().name, err)
		}
		d.flush(log.subject().name)
	}
	return nil
}

// appendCell leaves a cell's value in the encoder, unless it is the default.
func (w *World) appendCell(c *cell, value unsafe.Pointer) (differs bool, err error) {
	enc, t := &w.encoder, c.component
	if c.blank == nil {
		blank := t.allocate(1)
		c.blankInto(blank)
		enc.Reset()
		if err := t.codec.Encode(enc, blank, 1); err != nil {
			return false, err
		}
		c.blank = append([]byte{}, enc.Bytes...)
	}
	enc.Reset()
	if err := t.codec.Encode(enc, value, 1); err != nil {
		return false, err
	}
	if bytes.Equal(enc.Bytes, c.blank) {
		enc.Reset()
		return false, nil
	}
	return true, nil
}

// simulatedTables returns the simulated tables in iteration order.
func (w *World) simulatedTables() []match {
	if w.ordered == nil {
		w.ordered = &query{view: &view{}, scope: &w.root, known: 1, simulatedOnly: true}
	}
	if w.ordered.known != len(w.tables) {
		w.ordered.refresh()
	}
	return w.ordered.matches
}
