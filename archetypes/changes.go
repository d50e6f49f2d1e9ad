package archetypes

import (
	"reflect"
	"slices"
)

// Changed is a field of a view that keeps the chunks in which T may have changed since the system last ran, or since the
// last loop over a query made from a world. A chunk changes when T is handed out for writing, when an accessor
// sets it, and when a row comes or goes; so the neighbours of a changed entity are yielded with it.
type Changed[T any] struct{}

// Added is a field of a view that keeps exactly the entities that got their T since the system last ran.
type Added[T any] struct{}

// Removed is a field of a view that keeps exactly the living entities that lost their T since the system last ran
// and have none now. To hear of despawns too, use [OnRemove].
type Removed[T any] struct{}

// Changes is a field of a view that tells which chunks of T have changed, in the sense of [Changed], without
// leaving any out. Chunks count from the first one in hand, so under [Query.Chunks] the only one is 0.
type Changes[T any] struct{ state changes }

type changes struct {
	written, moved []uint64
	since, now     uint64
	// writes is set when the view can write to the column.
	writes bool
}

func (Changed[T]) term() (termKind, reflect.Type) { return termChanged, reflect.TypeFor[T]() }
func (Added[T]) term() (termKind, reflect.Type)   { return termAdded, reflect.TypeFor[T]() }
func (Removed[T]) term() (termKind, reflect.Type) { return termRemoved, reflect.TypeFor[T]() }
func (Changes[T]) term() (termKind, reflect.Type) { return termChanges, reflect.TypeFor[T]() }

// In reports whether a chunk has changed. Where the table has no T, only rows that come and go count.
func (c *Changes[T]) In(chunk int) bool {
	s := &c.state
	return s.moved[chunk] > s.since || s.written != nil && s.written[chunk] > s.since
}

// Mark records a change to a chunk. It goes with a column tagged `weft:"quiet"`, which can be written to
// but is not taken to have changed unless marked. It panics if the view only reads T.
func (c *Changes[T]) Mark(chunk int) {
	if s := &c.state; s.written != nil {
		if !s.writes {
			misused("Mark needs a column of %s that can be written to; tag it quiet", reflect.TypeFor[T]())
		}
		s.written[chunk] = s.now
	}
}

type filter struct {
	kind      termKind
	component *component
}

// A transition is the last time that an entity gained or lost a component.
type transition struct {
	entity Entity
	at     uint64
}

func (v *view) chunkPasses(t *table, chunk int, since uint64) bool {
	if t.moved[chunk] > since {
		return true
	}
	for _, f := range v.filters {
		if f.kind != termChanged || f.component.in(t.id).written[chunk] <= since {
			return false
		}
	}
	return true
}

func (v *view) rowPasses(e Entity, since uint64) bool {
	which := e.realm()
	if v.presenter != nil {
		if since = v.presenter.lastShown; which == simulated {
			which = asShown
		}
	}
	for _, f := range v.filters {
		// To a first run, everything is new, even what came before anyone kept track.
		if f.kind == termChanged || f.kind == termAdded && since == 0 {
			continue
		}
		log := f.component.transitions[which]
		if slot := int(e.slot()); slot >= len(log) || log[slot].entity != e || log[slot].at <= since {
			return false
		}
	}
	return true
}

// narrow shrinks the cursor's rows, which lie in one chunk, to the first run that passes the filters.
// It reports false if there is none.
func (v *view) narrow(at *cursor) bool {
	t := at.match.table
	if !v.chunkPasses(t, at.lo>>chunkShift, at.since) {
		return false
	}
	if !v.filtersRows() {
		return true
	}
	for at.lo < at.hi && !v.rowPasses(t.entities[at.lo], at.since) {
		at.lo++
	}
	if at.lo == at.hi {
		return false
	}
	end := at.lo + 1
	for end < at.hi && v.rowPasses(t.entities[end], at.since) {
		end++
	}
	at.hi = end
	return true
}

func (v *view) filtersRows() bool {
	for _, f := range v.filters {
		if f.kind != termChanged {
			return true
		}
	}
	return false
}

// A Version is what [Query.ChangedSince] last saw. The zero Version has seen nothing.
type Version struct {
	seen, restores uint64
	rows           int
	valid          bool
}

// ChangedSince reports whether any row or column of the view may have changed since v was last passed to it, or to
// another query with the same view, and brings v up to date. It looks at each chunk, not at each row.
// It is for caches: unlike a filter, it also reports a change after a restore.
func (q *query) ChangedSince(v *Version) bool {
	s := q.scope
	q.peek(&cursor{})
	changed, rows := !v.valid || v.restores != s.world.restores, 0
	later := func(t uint64) bool { return t > v.seen }
	for _, m := range q.matches {
		rows += len(m.table.entities)
		chunks := chunksFor(len(m.table.entities))
		changed = changed || slices.ContainsFunc(m.table.moved[:chunks], later)
		for _, col := range m.columns {
			changed = changed || col != nil && slices.ContainsFunc(col.written[:chunks], later)
		}
	}
	changed = changed || rows != v.rows
	if s == &s.world.root && s.guardsLoops() {
		s.now++
	}
	// Writes later in this same run will bear the time now, so only earlier times count as seen.
	*v = Version{max(v.seen, s.now-1), s.world.restores, rows, true}
	return changed
}
