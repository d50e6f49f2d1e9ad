package replication

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication/internal/wire"
	"github.com/weft-engine/weft/systems/transform"
)

// A mirror holds the flagged fields of a server's world as they were last captured, encoded, and works out what has changed
// once for all clients. Each entity has a slot, by which frames name it. Slot 0 holds the resources.
type mirror struct {
	world     *archetypes.World
	catalog   *catalog
	marked    *archetypes.Query[marked]
	children  *archetypes.Sources[transform.Parent]
	teleports *archetypes.Receiver[transform.Teleported]

	entries []entry
	// slots is indexed by an entity's index.
	slots []int32
	free  []int32
	live  int
	// full is set when an entity has found no slot.
	full bool
	// values is indexed by kind and then by slot.
	values [][]value

	since              archetypes.Moment
	captures, restores uint64

	// These describe the last capture. The slots in review may have other audiences than before.
	changes         []change
	moves, records  []byte
	retired, review []int32

	dirty  []dirtyColumn
	writer wire.Writer
	ends   [wire.MaxFields]int
}

type marked struct {
	Entity   []archetypes.Entity
	Disabled []archetypes.Disabled `weft:"optional"`
	_        archetypes.With[Replicated]
	_        archetypes.Without[archetypes.Presentation]
}

// An entry is what interest needs to know of an entity.
type entry struct {
	entity, parent archetypes.Entity
	at             geom3.Point
	owner          network.Member
	to             Audience
	// jumps is the capture in which its transform is not to be blended.
	jumps uint64
}

type value struct {
	bytes   []byte
	present bool
}

// A change says where an entity's parts of the mirror's moves and records end. They start at those of the change before.
type change struct{ slot, moves, records int32 }

// A dirtyColumn is a kind that may have changed in a chunk, with its first row, or nil if the table lacks it.
type dirtyColumn struct {
	kind *kind
	base unsafe.Pointer
	size uintptr
}

func newMirror(w *archetypes.World, c *catalog) *mirror {
	return &mirror{
		world: w, catalog: c, entries: make([]entry, 1), values: make([][]value, len(c.kinds)),
		marked: archetypes.NewQuery[marked](w), children: archetypes.NewSources[transform.Parent](w),
		teleports: archetypes.NewReceiver[transform.Teleported](w),
	}
}

// slot returns an entity's slot, or 0.
func (m *mirror) slot(e archetypes.Entity) int32 {
	if i := int(e.Index()); i < len(m.slots) && m.entries[m.slots[i]].entity == e {
		return m.slots[i]
	}
	return 0
}

func (m *mirror) noteTeleports() {
	for _, t := range m.teleports.Read() {
		m.entries[m.slot(t.Entity)].jumps = m.captures + 1
	}
}

func (m *mirror) capture() {
	// Every client has heard of these by now.
	m.free = append(m.free, m.retired...)
	m.changes, m.moves, m.records, m.retired, m.review = m.changes[:0], m.moves[:0], m.records[:0], m.retired[:0], m.review[:0]
	if m.captures++; m.restores != m.world.Restores() {
		m.since, m.restores = 0, m.world.Restores()
		for i := range m.entries {
			m.entries[i].jumps = m.captures
		}
	}
	m.dirty = m.dirty[:0]
	for _, k := range m.catalog.resources {
		m.dirty = append(m.dirty, dirtyColumn{kind: k, base: k.resource})
	}
	m.compare(0, 0)

	rows := 0
	for c := range m.marked.Chunks() {
		rows += len(c.Entity)
		m.captureChunk(c.Entity)
	}
	if m.live != rows || m.full {
		m.sweep()
	}
	if m.since = m.world.Moment(); m.full {
		m.world.Report(errors.New("replication: more than 1,048,575 entities are replicated, and the rest are not sent"))
		m.since, m.full = 0, false
	}
}

func (m *mirror) captureChunk(entities []archetypes.Entity) {
	m.dirty = m.dirty[:0]
	for _, k := range m.catalog.components {
		if k.column.ChangedAfter(entities[0], m.since) {
			if base := k.column.Address(entities[0], false); base != nil || len(m.values[k.number]) > 0 {
				m.dirty = append(m.dirty, dirtyColumn{k, base, k.info.Type.Go.Size()})
			}
		}
	}
	if len(m.dirty) == 0 {
		return
	}
	for row, e := range entities {
		slot := m.slot(e)
		if slot == 0 {
			if slot = m.admit(e); slot == 0 {
				continue
			}
		}
		m.compare(slot, uintptr(row))
	}
}

func (m *mirror) admit(e archetypes.Entity) (slot int32) {
	index := int(e.Index())
	if m.slots = grown(m.slots, index+1); m.slots[index] != 0 {
		m.retire(m.slots[index])
	}
	if last := len(m.free) - 1; last >= 0 {
		slot, m.free = m.free[last], m.free[:last]
	} else if len(m.entries) < wire.MaxSlots {
		slot, m.entries = int32(len(m.entries)), append(m.entries, entry{})
	} else {
		m.full = true
		return 0
	}
	m.entries[slot], m.slots[index] = entry{entity: e}, slot
	m.live++
	m.reviewChildren(e)
	return slot
}

// sweep retires the entities that have died or lost their mark.
func (m *mirror) sweep() {
	marks := m.catalog.marks()
	for slot := range m.entries {
		if e := m.entries[slot].entity; e != 0 && marks.Address(e, false) == nil {
			m.retire(int32(slot))
		}
	}
}

func (m *mirror) retire(slot int32) {
	e := m.entries[slot].entity
	m.entries[slot], m.slots[e.Index()], m.retired = entry{}, 0, append(m.retired, slot)
	m.live--
	for _, values := range m.values {
		if int(slot) < len(values) {
			values[slot].present = false
		}
	}
	m.reviewChildren(e)
}

func (m *mirror) reviewChildren(e archetypes.Entity) { m.review = m.appendChildren(m.review, e) }

func (m *mirror) appendChildren(slots []int32, e archetypes.Entity) []int32 {
	for child := range m.children.Of(e) {
		if slot := m.slot(child); slot != 0 {
			slots = append(slots, slot)
		}
	}
	return slots
}

// grown returns s with at least n elements, of which the new ones are zero. Its spare room must be zero too.
func grown[T any](s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	return slices.Grow(s, n-len(s))[:n]
}
