package archetypes

import (
	"bytes"
	"cmp"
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
	enc := &w.encoder
	enc.Reset()
	// The encoder remembers pointers, and must not keep them alive.
	defer enc.Reset()
	flush := func(part string) {
		write(part, enc.Bytes)
		enc.Bytes = enc.Bytes[:0]
	}
	r := &w.realms[simulated]
	enc.Uint(uint64(r.next))
	enc.Uint(uint64(r.fresh))
	for _, slot := range r.free {
		enc.Uint(uint64(r.handle(slot)))
	}
	flush(entitiesPart)

	tables := w.simulatedTables()
	for i, m := range tables {
		if len(tables) > manyTables && i+3*lookAhead < len(tables) {
			prefetch(unsafe.Pointer(tables[i+3*lookAhead].table), unsafe.Sizeof(table{}))
			warmTable(tables[i+2*lookAhead].table, tables[i+lookAhead].table)
		}
		t := m.table
		if len(t.entities) == 0 {
			continue
		}
		enc.Uint(t.order)
		enc.Uint(uint64(len(t.entities)))
		flush(entitiesPart)
		for lo := 0; lo < len(t.entities); lo += ChunkRows {
			rows := t.entities[lo:min(lo+ChunkRows, len(t.entities))]
			w.encoder.Words(entityWords(rows))
			flush(entitiesPart)
			for _, col := range t.columns {
				c := col.component
				if c.presentation {
					continue
				}
				if err := w.appendRows(col, lo, rows); err != nil {
					return fmt.Errorf("component %s: %w", c.name, err)
				}
				flush(c.name)
			}
		}
	}

	// By name, since the order of creation depends on history and on packages that only draw.
	w.sortedCells, w.sortedLogs = append(w.sortedCells[:0], w.cells...), append(w.sortedLogs[:0], w.logs...)
	slices.SortStableFunc(w.sortedCells, func(a, b *cell) int { return cmp.Compare(a.name(), b.name()) })
	slices.SortStableFunc(w.sortedLogs, func(a, b eventLog) int { return cmp.Compare(a.subject().name, b.subject().name) })
	for _, c := range w.sortedCells {
		if !c.present || !c.simulated() || c.component.input {
			continue
		}
		differs, err := w.appendCell(c, c.value)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name(), err)
		}
		if differs {
			flush(c.name())
		}
	}
	for _, log := range w.sortedLogs {
		enc.Reset()
		if err := log.digest(enc); err != nil {
			return fmt.Errorf("event %s: %w", log.subject().name, err)
		}
		if len(enc.Bytes) > 0 {
			flush(log.subject().name)
		}
	}
	return nil
}

func (w *World) appendRows(col *column, lo int, rows []Entity) error {
	c := col.component
	if c.size == 0 {
		// A tag has no value but who has it.
		w.encoder.Words(entityWords(rows))
		return nil
	}
	if c.relation != nil {
		links := c.relation.index[simulated].links
		for _, e := range rows {
			if slot := int(e.slot()); slot < len(links) && links[slot].target != 0 {
				w.encoder.Uint(uint64(links[slot].next))
				w.encoder.Bool(c.relation.index[simulated].firstOf(links[slot].target) == uint32(slot)+1)
			}
		}
	}
	return c.codec.Encode(&w.encoder, col.at(uint32(lo)), len(rows))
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
