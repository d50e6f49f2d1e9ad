package archetypes

import "unsafe"

// manyTables is where a query's tables stop fitting in the caches. Past it, each one would start with a chain of misses:
// the table, its columns, then their values.
const manyTables = 512

// severalTables is where the tables' values start to push what describes them out of the nearest caches.
const severalTables = 32

// Each link of such a chain is asked for lookAhead tables before it is followed, and of values only the first bytes are:
// the processor sees a longer run coming by itself.
const lookAhead, warmBytes = 1, 1024

// warm asks for the memory of the matches after i.
func warm(matches []match, i int) {
	if i+3*lookAhead >= len(matches) {
		return
	}
	far, middle, near := &matches[i+3*lookAhead], &matches[i+2*lookAhead], &matches[i+lookAhead]
	prefetch(unsafe.Pointer(far.table), 1)
	prefetch(unsafe.Pointer(unsafe.SliceData(far.bindings)), 1)
	for _, b := range middle.bindings[:middle.present] {
		prefetch(unsafe.Pointer(b.column), unsafe.Sizeof(column{}))
	}
	for _, b := range near.bindings[:near.present] {
		prefetch(b.column.base, min(b.column.size*uintptr(len(near.table.entities)), warmBytes))
	}
}

// touch is a lighter [warm]: it reads what describes the next two matches, so that the wait overlaps the loop over this one.
func touch(far, near *match) (sum uintptr) {
	for _, b := range far.bindings {
		sum += uintptr(b.offset)
	}
	for _, b := range near.bindings[:near.present] {
		sum += b.column.size
	}
	return sum + uintptr(len(near.table.entities))
}

// warmTable asks for one table's columns, and for the values of another, whose columns have been asked for.
func warmTable(far, near *table) {
	if len(far.entities) > 0 && len(far.columns) > 0 {
		prefetch(unsafe.Pointer(far.columns[0]), uintptr(len(far.columns))*unsafe.Sizeof(column{}))
	}
	if rows := uintptr(len(near.entities)); rows > 0 {
		prefetch(unsafe.Pointer(unsafe.SliceData(near.entities)), min(8*rows, warmBytes))
		for _, c := range near.sized {
			prefetch(c.base, min(c.size*rows, warmBytes))
		}
	}
}

// warm asks for the memory of the tables after id, and of their copies.
func (s *Snapshot) warm(tables []*table, id int) {
	if len(tables) <= manyTables || id+3*lookAhead >= min(len(tables), len(s.tables)) {
		return
	}
	prefetch(unsafe.Pointer(tables[id+3*lookAhead]), unsafe.Sizeof(table{}))
	near := tables[id+lookAhead]
	warmTable(tables[id+2*lookAhead], near)
	far, saved := s.tables[id+2*lookAhead].columns, &s.tables[id+lookAhead]
	prefetch(unsafe.Pointer(unsafe.SliceData(far)), uintptr(len(far))*unsafe.Sizeof(columnCopy{}))
	if rows := uintptr(len(saved.entities)); rows > 0 {
		prefetch(unsafe.Pointer(unsafe.SliceData(saved.entities)), min(8*rows, warmBytes))
		for i, c := range near.columns {
			if c.size > 0 {
				prefetch(saved.columns[i].base, min(c.size*rows, warmBytes))
			}
		}
	}
}
