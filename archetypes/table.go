package archetypes

import (
	"unsafe"
)

// ChunkRows is the most rows in a chunk, the unit of iteration, change tracking and parallel work.
// A table's chunks begin at multiples of it.
const ChunkRows = 1 << chunkShift

const chunkShift = 10

func chunksFor(rows int) int { return (rows + ChunkRows - 1) >> chunkShift }

// A column is one component's values in one table, in a single allocation.
type column struct {
	base unsafe.Pointer
	size uintptr
	// written holds, for each chunk, the time of the last write.
	written []uint64
	// only backs written while there is one chunk, which spares a small table a cache miss.
	only      [1]uint64
	component *component
	// inUnits is set when [moveUnits] can copy the values, and fallback is then the default, even if that is zero.
	inUnits  bool
	fallback unsafe.Pointer
}

func (c *column) at(row uint32) unsafe.Pointer {
	return unsafe.Add(c.base, uintptr(row)*c.size)
}

// A table holds the entities that have exactly one set of components.
type table struct {
	entities []Entity
	// sized holds the columns that take memory; tags take none.
	sized []*column
	// moved holds, for each chunk, the last time that a row came or went, which counts as a write to every column.
	moved []uint64
	only  [1]uint64
	realm *realm
	id    uint32
	// watched is set when a component here has observers, a relation, or added and removed filters.
	watched bool
	// inUnits is set when every column is.
	inUnits bool

	columns      []*column
	presentation bool
	// order ranks tables for iteration. It depends on nothing but the names of the simulated components.
	order uint64
}

func (t *table) full() bool { return len(t.entities) == cap(t.entities) }

// push adds a row, whose values are not yet set, to a table that is not full. Leaving that check to the caller
// lets it be inlined.
func (t *table) push(e Entity, now uint64) uint32 {
	row := len(t.entities)
	t.entities = t.entities[:row+1]
	t.entities[row] = e
	t.moved[row>>chunkShift] = now
	return uint32(row)
}

// pop takes a row out of the entity list and puts the last one in its place, whose former row it returns.
func (t *table) pop(row uint32, now uint64) uint32 {
	last := uint32(len(t.entities) - 1)
	e := t.entities[last]
	t.entities[row] = e
	t.entities = t.entities[:last]
	t.realm.records[e.slot()].row = row
	t.moved[row>>chunkShift], t.moved[last>>chunkShift] = now, now
	return last
}

func (c *column) assign(dst, src unsafe.Pointer) {
	if c.inUnits {
		moveSettled(dst, src, c.size)
	} else {
		c.component.assign(dst, src)
	}
}

// fillHole moves the value at last into row.
func (c *column) fillHole(row, last uint32) {
	c.assign(c.at(row), c.at(last))
	if !c.inUnits {
		c.component.vacate(c.at(last), 1)
	}
}

// reserve makes room for n more rows.
func (t *table) reserve(n int) {
	need, have := len(t.entities)+n, cap(t.entities)
	if need <= have {
		return
	}
	// Large tables grow by a quarter, which bounds the memory for each entity.
	if have < 4*ChunkRows {
		t.resize(max(need, 2*have, 8))
	} else {
		t.resize(max(need, have+have/4))
	}
}

func (t *table) resize(capacity int) {
	rows, chunks := len(t.entities), chunksFor(capacity)
	t.entities = append(make([]Entity, 0, capacity), t.entities...)
	t.moved = resizedTimes(t.moved, chunks, &t.only)
	for _, c := range t.columns {
		base := c.component.allocate(capacity)
		c.component.assignMany(base, c.base, rows)
		c.base = base
		c.written = resizedTimes(c.written, chunks, &c.only)
		c.component.places[t.id].base = base
	}
}

func resizedTimes(times []uint64, chunks int, only *[1]uint64) []uint64 {
	if chunks > len(only) {
		return resized(times, chunks)
	}
	copy(only[:], times)
	return only[:chunks]
}

func resized[T any](s []T, n int) []T {
	next := make([]T, n)
	copy(next, s)
	return next
}

// stamp sets the time of the chunks that hold the rows from lo up to hi.
func stamp(times []uint64, lo, hi int, now uint64) {
	for chunk := lo >> chunkShift; chunk < chunksFor(hi); chunk++ {
		times[chunk] = now
	}
}

// truncate drops the rows from n on, leaving their records to the caller.
func (t *table) truncate(n int) {
	if extra := len(t.entities) - n; extra > 0 {
		for _, c := range t.sized {
			c.component.vacate(c.at(uint32(n)), extra)
		}
		t.entities = t.entities[:n]
	}
}
