package native

import (
	"math"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

// A Wait is one node's wait, for time or for an event. It is plain data, for a component.
type Wait struct {
	Waiting bool `doc:"Whether it has begun and not ended."`
	Ticks   int  `weft:"min=0" doc:"How many ticks are left, or zero to wait only for the event."`
	// since is the tick in which it began, which does not count.
	since uint64
}

// After returns a wait for some seconds, which ends in the next tick at the soonest.
func After(t core.Time, seconds float64) Wait {
	// A time that is a whole number of ticks must not be rounded up to the next.
	ticks := math.Ceil(float64(seconds*float64(t.Rate)) - 1e-4)
	if !(ticks > 1) {
		ticks = 1
	}
	return Wait{Waiting: true, Ticks: int(min(ticks, math.MaxInt32)), since: t.Tick}
}

// Until returns a wait for an event, with a timeout unless that is zero.
func Until(t core.Time, timeout float64) Wait {
	if timeout > 0 {
		return After(t, timeout)
	}
	return Wait{Waiting: true, since: t.Tick}
}

// Due counts a tick off. If that was the last, it ends the wait and reports true.
func (w *Wait) Due(t core.Time) bool {
	if !w.Waiting || w.since == t.Tick || w.Ticks == 0 {
		return false
	}
	w.Ticks--
	return w.Ticks == 0 && w.Wake(t)
}

// Wake ends a wait that began before this tick, and reports whether there was one.
func (w *Wait) Wake(t core.Time) bool {
	if !w.Waiting || w.since == t.Tick {
		return false
	}
	*w = Wait{}
	return true
}

// Ripen lets an event end a wait in a paused tick, when the clock does not show that the wait began before it.
func (w *Wait) Ripen(t core.Time) {
	if w.Waiting && w.since == t.Tick {
		w.since--
	}
}

// An Actor is an entity with its component.
type Actor[S any] struct {
	Entity archetypes.Entity
	State  *S
}

// Actors is the system parameter that finds whom an event is for. Each call reuses the memory of the last one's result.
type Actors[S any] struct {
	rows  *archetypes.Rows[Actor[S]]
	found []Actor[S]
}

// Bind implements [archetypes.Binder].
func (a *Actors[S]) Bind(s *archetypes.Scope) { a.rows = archetypes.NewRows[Actor[S]](s) }

// All returns every entity that has an S.
func (a *Actors[S]) All() []Actor[S] {
	a.found = a.found[:0]
	for actor := range a.rows.All() {
		a.found = append(a.found, actor)
	}
	return a.found
}

// Concerned returns those of some entities that have an S, each once; or all that have one, if no entity is named.
func (a *Actors[S]) Concerned(entities ...archetypes.Entity) []Actor[S] {
	if !slices.ContainsFunc(entities, func(e archetypes.Entity) bool { return e != 0 }) {
		return a.All()
	}
	a.found = a.found[:0]
	for i, e := range entities {
		if actor, ok := a.rows.Get(e); ok && !slices.Contains(entities[:i], e) {
			a.found = append(a.found, actor)
		}
	}
	return a.found
}

// Pause is the parameter that tells a system which runs while paused whether this tick is.
type Pause struct{ last uint64 }

// Bind implements [archetypes.Binder].
func (p *Pause) Bind(s *archetypes.Scope) { archetypes.Keep(s, p) }

// Now reports whether the clock has stood still since the last call. Call it once in each tick.
func (p *Pause) Now(t core.Time) bool {
	still := p.last == t.Tick
	p.last = t.Tick
	return still
}
