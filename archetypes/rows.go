package archetypes

import (
	"iter"
	"reflect"
	"unsafe"
)

// Rows is a [Query] that hands out one entity at a time. R is a struct with a *T for each component,
// optionally an [Entity], and any filters; the tags are those of a query.
// It costs a few nanoseconds a row more than a loop over chunks. The pointers are valid until the next structural
// change: in a system, until it returns.
type Rows[R any] struct{ query }

// NewRows returns the rows that fit R. It panics if R is malformed.
func NewRows[R any](from Source) *Rows[R] {
	r := new(Rows[R])
	r.bind(from.scope())
	return r
}

func (r *Rows[R]) bind(s *Scope) {
	r.byHandle = true
	r.attach(s, newView(s.world, reflect.TypeFor[R](), rowFields))
}

// All yields each row, in the order of [Query.Chunks].
func (r *Rows[R]) All() iter.Seq[R] {
	return func(yield func(R) bool) { r.each(yield) }
}

func (r *Rows[R]) each(yield func(R) bool) {
	var row R
	var at cursor
	r.begin(&at)
	defer r.end()
	for more := true; more && r.advance(&at); {
		before := r.seal(&at)
		// The first row marks the chunk and clears what is absent, which the others then need not.
		r.view.point(at.match, uint32(at.lo), at.now, unsafe.Pointer(&row))
		more = yield(row)
		bindings, entities, entityField := at.match.bindings[:at.match.present], at.match.table.entities[:at.hi], r.view.entities
		for i := at.lo + 1; more && i < len(entities); i++ {
			for _, b := range bindings {
				b.point(unsafe.Pointer(&row), uint32(i))
			}
			if entityField >= 0 {
				*(*Entity)(unsafe.Add(unsafe.Pointer(&row), entityField)) = entities[i]
			}
			more = yield(row)
		}
		r.checkSeal(&at, before)
	}
}

// Single returns the one row that fits, such as the player's. It reports false if there is none or more than one.
func (r *Rows[R]) Single() (R, bool) {
	var row R
	var at cursor
	r.begin(&at)
	defer r.end()
	if !r.advance(&at) || at.hi-at.lo > 1 {
		return row, false
	}
	only := at
	if r.advance(&at) {
		return row, false
	}
	r.view.point(only.match, uint32(only.lo), only.now, unsafe.Pointer(&row))
	return row, true
}

// Get returns e's row. It reports false if e is not alive or does not fit R.
func (r *Rows[R]) Get(e Entity) (R, bool) {
	var row R
	var at cursor
	r.peek(&at)
	rec := r.scope.world.locate(e)
	if rec == nil || int(rec.table) >= len(r.byTable) || r.byTable[rec.table] == 0 {
		return row, false
	}
	at.match, at.lo, at.hi = &r.matches[r.byTable[rec.table]-1], int(rec.row), int(rec.row)+1
	if len(r.view.filters) > 0 && !r.view.narrow(&at) {
		return row, false
	}
	r.view.point(at.match, rec.row, at.now, unsafe.Pointer(&row))
	return row, true
}
