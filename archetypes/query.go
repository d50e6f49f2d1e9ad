package archetypes

import (
	"iter"
	"reflect"
	"slices"
	"sort"
	"sync/atomic"
	"unsafe"
)

// A Query loops over the entities that fit the view V, a struct whose fields are:
//
//   - []T, a column of the component T. Tags: `weft:"read"` promises not to write to it,
//     `weft:"optional"` makes it nil where T is absent, and `weft:"quiet"` goes with [Changes].
//   - []Entity, the handles.
//   - [With], [Without], [Changed], [Added] and [Removed], which filter. All must hold.
//   - [Changes] and [Span], for code that keeps caches.
//   - *[Commands], the queue to use in the body of [Parallel].
//
// The slices are valid until the loop moves on. Tables come in a fixed order that depends only on the names of their
// components. Loops can nest. As a system parameter a query declares the reads and writes of its columns.
type Query[V any] struct{ query }

type query struct {
	view    *view
	matches []match
	scope   *Scope
	// known is the number of tables that have been tried against the view.
	known int
	// sharedKnown is known, for the bodies of a parallel loop, which use it atomically.
	sharedKnown int32
	// loops counts the loops in progress, under which matches must not move.
	loops int32
	// simulatedOnly hides presentation entities.
	simulatedOnly bool
	// keepsTime is set on a query of the world that must remember its own last loop.
	keepsTime      bool
	last, restores uint64
	// byTable gives, for each table, its match's position plus one. Only Rows keeps it.
	byTable  []int32
	byHandle bool
	jobs     []any
}

// A cursor is one loop's progress through a query.
type cursor struct {
	match      *match
	next       int
	lo, hi     int
	index      int
	since, now uint64
	commands   *Commands
	// whole asks for a table at a time.
	whole bool
	// marked is set when the rows have been marked as changed already.
	marked bool
	// touched means nothing. It keeps the compiler from dropping the loads of [touch].
	touched uintptr
}

// NewQuery returns a query with the view V. It panics if V is malformed. Keep it: making one is slow, using it is not.
func NewQuery[V any](from Source) *Query[V] {
	q := new(Query[V])
	q.bind(from.scope())
	return q
}

func (q *Query[V]) bind(s *Scope) {
	q.attach(s, newView(s.world, reflect.TypeFor[V](), columnFields))
}

func (q *query) attach(s *Scope, v *view) {
	w := s.world
	q.view, q.scope, q.known = v, s, 1
	q.simulatedOnly = s.role == Simulating
	if s.role == Presenting {
		v.presenter = s
	}
	s.declareView(v)
	if v.column(w.disabledTag) == nil && !slices.Contains(v.with, w.disabledTag) {
		v.without = append(v.without, w.disabledTag)
	}
	for _, f := range v.filters {
		if f.kind != termChanged {
			f.component.tracked, f.component.shown = true, f.component.shown || s.role == Presenting
			w.startWatching(f.component)
		}
	}
	if s == &w.root {
		q.keepsTime = len(v.filters)+len(v.trackers) > 0
	} else {
		s.queries = append(s.queries, q)
		s.known = 0
	}
}

// refresh merges the tables made since the last loop into the sorted matches.
func (q *query) refresh() {
	tables := q.scope.world.tables
	var found []match
	for _, t := range tables[q.known:] {
		if q.view.fits(t) && (!t.presentation || !q.simulatedOnly) {
			found = append(found, q.view.matchFor(t))
		}
	}
	q.known = len(tables)
	if len(found) == 0 {
		return
	}
	sortMatches(found)
	old := len(q.matches) - 1
	q.matches = append(q.matches, found...)
	for to := len(q.matches) - 1; len(found) > 0; to-- {
		if newest := len(found) - 1; old >= 0 && compareTables(q.matches[old].table, found[newest].table) > 0 {
			q.matches[to] = q.matches[old]
			old--
		} else {
			q.matches[to], found = found[newest], found[:newest]
		}
	}
	if q.byHandle {
		q.byTable = grown(q.byTable, len(tables))
		for i, m := range q.matches {
			q.byTable[m.table.id] = int32(i + 1)
		}
	}
}

// sortMatches uses package sort, as other cold code does, since each type that slices sorts adds 6 kB to a game's download.
func sortMatches(found []match) {
	sort.Slice(found, func(i, j int) bool { return compareTables(found[i].table, found[j].table) < 0 })
}

// peek readies a cursor without counting as a loop.
func (q *query) peek(at *cursor) {
	s := q.scope
	at.since, at.now, at.commands = s.last, s.now, s.commands
	if !s.exclusive {
		return
	}
	if s.parallel {
		q.refreshShared()
	} else if q.known != len(s.world.tables) && q.loops == 0 {
		q.refresh()
	}
	if q.keepsTime && q.restores == s.world.restores {
		at.since = q.last
	}
}

// refreshShared is refresh for several goroutines at once.
func (q *query) refreshShared() {
	w := q.scope.world
	if int(atomic.LoadInt32(&q.sharedKnown)) == len(w.tables) {
		return
	}
	w.refreshing.Lock()
	defer w.refreshing.Unlock()
	if q.loops == 0 {
		if q.known != len(w.tables) {
			q.refresh()
		}
		atomic.StoreInt32(&q.sharedKnown, int32(q.known))
	}
}

// begin starts a loop, which must be matched by end.
func (q *query) begin(at *cursor) {
	q.peek(at)
	if !q.scope.guardsLoops() {
		return
	}
	q.scope.world.locks++
	q.loops++
	if q.keepsTime {
		q.last, q.restores = at.now, q.scope.world.restores
		q.scope.now++
	}
}

func (q *query) end() {
	if q.scope.guardsLoops() {
		q.scope.world.locks--
		q.loops--
	}
}

// advance moves the cursor to the next run of rows, and reports false at the end.
func (q *query) advance(at *cursor) bool {
	at.index += at.hi - at.lo
	for {
		if at.match == nil || at.hi == len(at.match.table.entities) {
			if at.next == len(q.matches) {
				return false
			}
			at.match, at.hi = &q.matches[at.next], 0
			at.next++
		}
		rows := len(at.match.table.entities)
		if rows == 0 {
			continue
		}
		at.lo, at.hi = at.hi, min(rows, (at.hi>>chunkShift+1)<<chunkShift)
		if len(q.view.filters) == 0 {
			if at.whole {
				at.hi = rows
			}
			return true
		}
		if q.view.narrow(at) {
			return true
		}
	}
}

// Count returns the number of rows that a loop would yield now. It marks nothing as changed or as seen.
func (q *query) Count() int {
	at := cursor{whole: true}
	q.peek(&at)
	for q.advance(&at) {
		// The cursor does the counting.
	}
	return at.index
}

// Chunks yields the view once for each chunk, with from 1 to [ChunkRows] rows.
func (q *Query[V]) Chunks() iter.Seq[V] {
	return func(yield func(V) bool) { q.each(false, yield) }
}

// Tables yields the view once for each table that has entities, with whole columns: for code that hands them on in
// one piece. If the view has a [Changed], [Added] or [Removed] filter, it is the same as [Query.Chunks].
func (q *Query[V]) Tables() iter.Seq[V] {
	return func(yield func(V) bool) { q.each(true, yield) }
}

func (q *Query[V]) each(whole bool, yield func(V) bool) {
	var v V
	at := cursor{whole: whole}
	q.begin(&at)
	defer q.end()
	if !whole && !sealing && len(q.view.filters) == 0 {
		q.eachChunk(&at, yield)
		return
	}
	for q.advance(&at) {
		q.view.fill(&at, unsafe.Pointer(&v))
		before := q.seal(&at)
		more := yield(v)
		q.checkSeal(&at, before)
		if !more {
			return
		}
	}
}

// eachChunk is the common case of each, with advance and fill written out, since their calls would cost more than
// the loop over a small table does.
func (q *Query[V]) eachChunk(at *cursor, yield func(V) bool) {
	var v V
	matches, extras, now, index := q.matches, q.view.extras, at.now, 0
	for i := range matches {
		m := &matches[i]
		if len(matches) > manyTables {
			warm(matches, i)
		} else if len(matches) > severalTables && i+2 < len(matches) {
			at.touched += touch(&matches[i+2], &matches[i+1])
		}
		for lo, rows := 0, len(m.table.entities); lo < rows; lo += ChunkRows {
			n := min(rows-lo, ChunkRows)
			for _, b := range m.bindings[:m.present] {
				b.fill(unsafe.Pointer(&v), lo, n)
				if b.marks {
					b.column.written[lo>>chunkShift] = now
				}
			}
			if extras {
				at.match, at.lo, at.hi, at.index = m, lo, lo+n, index
				q.view.fillExtras(at, unsafe.Pointer(&v))
				index += n
			}
			if !yield(v) {
				return
			}
		}
	}
}
