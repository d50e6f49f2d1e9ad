//go:build weftdebug

package archetypes

import "hash/crc32"

const sealing = true

// seals holds a checksum of each read column in hand. It is an array so that debug builds allocate no more than others.
type seals [16]struct {
	sum     uint32
	written uint64
}

func (q *query) seal(at *cursor) seals {
	var s seals
	if q.scope.guardsLoops() {
		// A lawful write inside the loop must leave a newer time than any before it.
		q.scope.world.root.now++
	}
	for i, col := range at.match.columns {
		if i < len(s) && col != nil && q.sealed(i) {
			s[i].sum, s[i].written = checksum(col, at)
		}
	}
	return s
}

// sealed reports whether a field is a read column that nothing else in the same system can write.
func (q *query) sealed(i int) bool {
	f := &q.view.fields[i]
	if q.scope.exclusive && q.scope.world.locks > 1 {
		// An outer loop may hold the column for writing, and what is made from the world declares nothing.
		return false
	}
	for _, u := range q.scope.uses {
		if u.component == f.component && u.write {
			return false
		}
	}
	return !f.writes
}

func checksum(col *column, at *cursor) (sum uint32, written uint64) {
	for _, t := range col.written[at.lo>>chunkShift : chunksFor(at.hi)] {
		written = max(written, t)
	}
	return crc32.ChecksumIEEE(bytesAt(col.at(uint32(at.lo)), uintptr(at.hi-at.lo)*col.size)), written
}

func (q *query) checkSeal(at *cursor, s seals) {
	for i, col := range at.match.columns {
		if i >= len(s) || col == nil || !q.sealed(i) {
			continue
		}
		if sum, written := checksum(col, at); sum != s[i].sum && written == s[i].written {
			misused("view %s: field %s is tagged read, but the loop wrote to it", q.view.typ, q.view.fields[i].name)
		}
	}
}
