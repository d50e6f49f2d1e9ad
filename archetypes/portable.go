package archetypes

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"unsafe"

	"github.com/weft-engine/weft/archetypes/codec"
)

// The portable form is described in docs/formats.md.
const (
	portableMagic   = "WEFTSNAP"
	portableVersion = 1
)

// MarshalBinary returns the snapshot as bytes that [World.ReadSnapshot] can read in another process or on another
// platform, given the same simulated types.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	w := s.world
	if w == nil {
		return nil, errors.New("the snapshot is empty")
	}
	enc := &codec.Encoder{Bytes: []byte(portableMagic)}
	enc.Uint(portableVersion)
	enc.Uint(s.clock)
	enc.Uint(uint64(s.realm.fresh))
	enc.Uint(uint64(len(s.realm.records)))
	for _, rec := range s.realm.records {
		enc.Uint(uint64(rec.generation))
	}
	enc.Uint(uint64(len(s.realm.free)))
	for _, slot := range s.realm.free {
		enc.Uint(uint64(slot))
	}
	if err := errors.Join(s.writeTables(enc), s.writeCells(enc), s.writeEvents(enc)); err != nil {
		return nil, err
	}
	s.writeRelations(enc)
	s.writeFilters(enc)
	return binary.LittleEndian.AppendUint32(enc.Bytes, crc32.ChecksumIEEE(enc.Bytes)), nil
}

// Lists are written with a true before each item and a false at the end.

func writeType(enc *codec.Encoder, c *component) {
	enc.Bool(true)
	enc.Text(c.name)
	enc.Uint(c.codec.Fingerprint())
}

func writeTimes(enc *codec.Encoder, times []uint64) {
	for _, t := range times {
		enc.Uint(t)
	}
}

func (s *Snapshot) writeTables(enc *codec.Encoder) error {
	for _, m := range s.world.simulatedTables() {
		t, saved := m.table, at(s.tables, int(m.table.id))
		rows := len(saved.entities)
		if rows == 0 {
			continue
		}
		enc.Bool(true)
		for _, col := range t.columns {
			if !col.component.presentation {
				writeType(enc, col.component)
			}
		}
		enc.Bool(false)
		enc.Uint(uint64(rows))
		enc.Words(entityWords(saved.entities))
		writeTimes(enc, saved.moved)
		for i, col := range t.columns {
			if c := col.component; !c.presentation {
				writeTimes(enc, saved.columns[i].written)
				if err := c.codec.Encode(enc, saved.columns[i].base, rows); err != nil {
					return fmt.Errorf("component %s: %w", c.name, err)
				}
			}
		}
	}
	enc.Bool(false)
	return nil
}

func entityWords(entities []Entity) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.SliceData(entities)), len(entities))
}

func (s *Snapshot) writeCells(enc *codec.Encoder) error {
	for i, saved := range s.cells {
		if !saved.present {
			continue
		}
		c := s.world.cells[i]
		if differs, err := s.world.appendCell(c, saved.value); err != nil {
			return fmt.Errorf("%s: %w", c.name(), err)
		} else if !differs {
			continue
		}
		writeType(enc, c.component)
		enc.Text(c.owner)
		if err := c.component.codec.Encode(enc, saved.value, 1); err != nil {
			return fmt.Errorf("%s: %w", c.name(), err)
		}
	}
	enc.Bool(false)
	return nil
}

func (s *Snapshot) writeEvents(enc *codec.Encoder) error {
	for i, saved := range s.logs {
		if log := s.world.logs[i]; saved != nil && log.received() {
			writeType(enc, log.subject())
			if err := log.encode(saved, enc); err != nil {
				return fmt.Errorf("event %s: %w", log.subject().name, err)
			}
		}
	}
	enc.Bool(false)
	return nil
}

// writeRelations lists the slots of each relation's sources, in an order that links them back into the same rings.
func (s *Snapshot) writeRelations(enc *codec.Encoder) {
	for i, x := range s.relations {
		if !slices.ContainsFunc(x.first[simulated], func(first uint32) bool { return first != 0 }) {
			continue
		}
		writeType(enc, s.world.relations[i].component)
		for _, first := range x.first[simulated] {
			for slot, more := first-1, first != 0; more; more = slot != first-1 {
				enc.Uint(uint64(slot) + 1)
				slot = x.links[slot].next
			}
		}
		enc.Uint(0)
	}
	enc.Bool(false)
}

func (s *Snapshot) writeFilters(enc *codec.Encoder) {
	for i, last := range s.lasts {
		if scope := s.world.scopes[i]; scope.role != Presenting && last != 0 {
			enc.Bool(true)
			enc.Text(scope.name)
			enc.Uint(last)
		}
	}
	enc.Bool(false)
	for i, log := range s.transitions {
		if len(log) == 0 {
			continue
		}
		enc.Bool(true)
		enc.Text(s.world.components[i].name)
		enc.Uint(uint64(len(log)))
		for _, t := range log {
			enc.Uint(uint64(t.entity.Generation()))
			enc.Uint(t.at)
		}
	}
	enc.Bool(false)
}
