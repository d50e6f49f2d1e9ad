package replication

import (
	"bytes"
	"fmt"
	"unsafe"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/replication/internal/wire"
	"github.com/weft-engine/weft/systems/transform"
)

// compare brings one row of the dirty columns up to date.
func (m *mirror) compare(slot int32, row uintptr) {
	var moves, record wire.Record
	moved, rearranged := false, false
	at := &m.entries[slot]
	jumps := at.jumps == m.captures || m.reparented(at, row)
	for _, column := range m.dirty {
		k, values := column.kind, m.values[column.kind.number]
		had := int(slot) < len(values) && values[slot].present
		if column.base == nil {
			if !had {
				continue
			}
			values[slot].present = false
			m.records = record.Append(m.records, slot, wire.Entry{Kind: k.number, Removed: true})
		} else {
			if !m.encode(k, at.entity, unsafe.Add(column.base, row*column.size)) || had && bytes.Equal(values[slot].bytes, m.writer.Bytes) {
				continue
			}
			if !had {
				values = grown(values, int(slot)+1)
				m.values[k.number] = values
			}
			if had && !jumps && k.number < parentKind {
				m.moves = m.appendChange(m.moves, &moves, slot, k, &values[slot])
			} else {
				m.records = m.appendChange(m.records, &record, slot, k, &values[slot])
			}
		}
		moved = moved || k.number == positionKind || k.number == position3DKind
		rearranged = rearranged || k.number == parentKind || k.number == ownerKind || k.number == len(m.catalog.components)-1 ||
			moved && (!had || column.base == nil)
	}
	if moves != (wire.Record{}) || record != (wire.Record{}) {
		m.changes = append(m.changes, change{slot, int32(len(m.moves)), int32(len(m.records))})
	}
	if rearranged || moved && at.to == Near {
		m.place(at, rearranged)
		m.review = append(m.review, slot)
	}
}

func (m *mirror) reparented(at *entry, row uintptr) bool {
	for _, column := range m.dirty {
		if column.kind.number == parentKind {
			if column.base == nil {
				return at.parent != 0
			}
			return at.parent != (*transform.Parent)(unsafe.Add(column.base, row*column.size)).Entity
		}
	}
	return false
}

// encode leaves a value's fields in the writer, and their ends in ends.
func (m *mirror) encode(k *kind, e archetypes.Entity, p unsafe.Pointer) bool {
	m.writer.Reset()
	for i := range k.fields {
		if m.writer.Field(&k.fields[i], p); m.writer.Err != nil {
			name := k.info.Name
			if e != 0 {
				name += " of entity " + e.String()
			}
			m.world.Report(fmt.Errorf("replication: %s is not sent: field %q: %w", name, k.fields[i].Name, m.writer.Err))
			return false
		}
		m.ends[i] = len(m.writer.Bytes)
	}
	return true
}

// appendChange writes the fields in which the value just encoded differs from the old one, which it then replaces.
func (m *mirror) appendChange(b []byte, record *wire.Record, slot int32, k *kind, old *value) []byte {
	fresh, fields := m.writer.Bytes, k.allFields()
	if old.present {
		for i, start, rest := 0, 0, old.bytes; i < len(k.fields); i++ {
			n := k.fields[i].Type.Len(rest)
			if string(rest[:n]) == string(fresh[start:m.ends[i]]) {
				fields &^= 1 << i
			}
			start, rest = m.ends[i], rest[n:]
		}
	}
	b = record.Append(b, slot, wire.Entry{Kind: k.number, Fields: fields})
	for i, start := 0, 0; i < len(k.fields); i++ {
		if fields>>i&1 != 0 {
			b = append(b, fresh[start:m.ends[i]]...)
		}
		start = m.ends[i]
	}
	old.bytes, old.present = append(old.bytes[:0], fresh...), true
	return b
}

// appendState writes the record of all that a slot holds.
func (m *mirror) appendState(b []byte, slot int32) []byte {
	var record wire.Record
	for number, values := range m.values {
		if int(slot) < len(values) && values[slot].present {
			b = record.Append(b, slot, wire.Entry{Kind: number, Fields: m.catalog.kinds[number].allFields()})
			b = append(b, values[slot].bytes...)
		}
	}
	return b
}
