package archetypes

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"unsafe"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

// The portable form is described in docs/formats.md.
const (
	portableMagic   = "WEFTSNAP"
	portableVersion = 1
)

// MarshalBinary returns the snapshot as bytes that describe their own types. In another process or on another platform,
// the same program reads them with [World.ReadSnapshot], and a later version of it with an [Upgrader].
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	if s.world == nil {
		return nil, errors.New("the snapshot is empty")
	}
	w := snapshotWriter{Snapshot: s, types: map[*component]*storedType{}}
	w.listTables()
	if err := w.listCells(); err != nil {
		return nil, err
	}
	w.listEvents()
	w.listRelations()

	w.Bytes = append(make([]byte, 0, w.likelySize()), portableMagic...)
	w.Uint(portableVersion)
	w.contents.encode(&w.Encoder)
	w.writeHandles()
	for _, write := range w.values {
		if err := write(); err != nil {
			return nil, err
		}
	}
	w.writeFilters()
	return binary.LittleEndian.AppendUint32(w.Bytes, crc32.ChecksumIEEE(w.Bytes)), nil
}

// A snapshotWriter first lists the contents, and with each item the function that will write its values.
type snapshotWriter struct {
	*Snapshot
	codec.Encoder
	contents contents
	types    map[*component]*storedType
	values   []func() error
}

func (w *snapshotWriter) stored(c *component) *storedType {
	if w.types[c] == nil {
		w.types[c] = &storedType{number: len(w.types), name: c.name, version: c.history.Version(), layout: c.codec.Layout()}
		w.contents.types = append(w.contents.types, w.types[c])
	}
	return w.types[c]
}

// likelySize spares a large snapshot the copies that growing would take.
func (w *snapshotWriter) likelySize() int {
	const slack, perPointer = 1 << 12, 16
	size := slack + 2*len(w.realm.records) + 3*len(w.realm.free)
	for id, saved := range w.tables {
		each := 8
		for _, col := range w.world.tables[id].columns {
			if c := col.component; !c.presentation {
				if each += c.codec.MinBytes(); !c.plain {
					each += perPointer
				}
			}
		}
		size += len(saved.entities) * each
	}
	for _, x := range w.relations {
		size += 3 * len(x.links)
	}
	for _, log := range w.transitions {
		size += 4 * len(log)
	}
	return size
}

func (w *snapshotWriter) writeHandles() {
	w.Uint(w.clock)
	w.Uint(uint64(w.realm.fresh))
	w.Uint(uint64(len(w.realm.records)))
	for _, rec := range w.realm.records {
		w.Uint(uint64(rec.generation))
	}
	w.Uint(uint64(len(w.realm.free)))
	for _, slot := range w.realm.free {
		w.Uint(uint64(slot))
	}
}

func (w *snapshotWriter) listTables() {
	for _, m := range w.world.simulatedTables() {
		t, saved := m.table, at(w.tables, int(m.table.id))
		if len(saved.entities) == 0 {
			continue
		}
		listed := storedTable{rows: len(saved.entities)}
		for _, col := range t.columns {
			if !col.component.presentation {
				listed.types = append(listed.types, w.stored(col.component))
			}
		}
		w.contents.tables = append(w.contents.tables, listed)
		w.values = append(w.values, func() error { return w.writeTable(t, &saved) })
	}
}

func (w *snapshotWriter) writeTable(t *table, saved *tableCopy) error {
	writeTimes := func(times []uint64) {
		for _, t := range times {
			w.Uint(t)
		}
	}
	w.Words(entityWords(saved.entities))
	writeTimes(saved.moved)
	for i, col := range t.columns {
		if c := col.component; !c.presentation {
			writeTimes(saved.columns[i].written)
			if err := c.codec.Encode(&w.Encoder, saved.columns[i].base, len(saved.entities)); err != nil {
				return fmt.Errorf("component %s: %w", c.name, err)
			}
		}
	}
	return nil
}

func entityWords(entities []Entity) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.SliceData(entities)), len(entities))
}

// listCells takes in those at their defaults too, since a later program may have other defaults.
func (w *snapshotWriter) listCells() error {
	defer w.world.encoder.Reset()
	for i, saved := range w.cells {
		if !saved.present {
			continue
		}
		c := w.world.cells[i]
		differs, err := w.world.appendCell(c, saved.value)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name(), err)
		}
		w.contents.cells = append(w.contents.cells, storedCell{w.stored(c.component), c.owner, !differs})
		w.values = append(w.values, func() error {
			if err := c.component.codec.Encode(&w.Encoder, saved.value, 1); err != nil {
				return fmt.Errorf("%s: %w", c.name(), err)
			}
			return nil
		})
	}
	return nil
}

func (w *snapshotWriter) listEvents() {
	for i, saved := range w.logs {
		log := w.world.logs[i]
		b, c := log.backlog(saved), log.subject()
		if b.count == 0 {
			continue
		}
		w.contents.events = append(w.contents.events, storedEvents{w.stored(c), b.count})
		w.values = append(w.values, func() error {
			w.Uint(uint64(b.mark))
			w.Uint(uint64(len(b.cursors)))
			for number, cursor := range b.cursors {
				w.Text(log.receivers()[number])
				w.Uint(uint64(cursor))
			}
			if err := c.codec.Encode(&w.Encoder, b.items, b.count); err != nil {
				return fmt.Errorf("event %s: %w", c.name, err)
			}
			return nil
		})
	}
}

// listRelations writes the slots of each relation's sources, in an order that links them back into the same rings.
func (w *snapshotWriter) listRelations() {
	for i, x := range w.relations {
		if !slices.ContainsFunc(x.first[simulated], func(first uint32) bool { return first != 0 }) {
			continue
		}
		w.contents.relations = append(w.contents.relations, w.stored(w.world.relations[i].component))
		w.values = append(w.values, func() error {
			for _, first := range x.first[simulated] {
				for slot, more := first-1, first != 0; more; more = slot != first-1 {
					w.Uint(uint64(slot) + 1)
					slot = x.links[slot].next
				}
			}
			w.Uint(0)
			return nil
		})
	}
}

// writeFilters writes two lists, each with a true before every item and a false at the end.
func (w *snapshotWriter) writeFilters() {
	for i, last := range w.lasts {
		if scope := w.world.scopes[i]; scope.role != Presenting && last != 0 {
			w.Bool(true)
			w.Text(scope.name)
			w.Uint(last)
		}
	}
	w.Bool(false)
	for i, log := range w.transitions {
		if len(log) == 0 {
			continue
		}
		w.Bool(true)
		w.Text(w.world.components[i].name)
		w.Uint(uint64(len(log)))
		for _, t := range log {
			w.Uint(uint64(t.entity.Generation()))
			w.Uint(t.at)
		}
	}
	w.Bool(false)
}
