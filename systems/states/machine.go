package states

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

// A Machine is the resource that holds the current state. A system takes *Machine[S] to change it.
type Machine[S comparable] struct {
	Current S `weft:"readonly" doc:"The state that the game is in."`

	// asked and wanted are what Go was told. At the end of the tick they become leaving and next.
	asked, leaving bool
	wanted, next   S
	// entering is set for the tick in which Current was entered.
	entering, started bool
}

// Go changes the state at the start of the next tick. Of several calls in a tick, the last wins.
// Going to the current state leaves it and enters it again, which restarts a level.
func (m *Machine[S]) Go(to S) { m.asked, m.wanted = true, to }

func (m *Machine[S]) change() {
	switch {
	case m.leaving:
		m.Current = m.next
	case m.started:
		return
	case m.asked:
		// Startup chose another first state, so the initial one is never entered.
		m.Current, m.asked = m.wanted, false
	}
	m.leaving, m.entering, m.started = false, true, true
}

func (m *Machine[S]) settle() {
	m.leaving, m.next = m.asked, m.wanted
	m.asked, m.entering = false, false
}

// In is the option that runs a system, of any phase, only while the game is in one of some states.
func In[S comparable](states ...S) phases.Option {
	return phases.If(func(m Machine[S]) bool {
		for _, state := range states {
			if m.Current == state {
				return true
			}
		}
		return false
	})
}

// OnEnter adds a system that runs each time the game enters a state. What it spawns is there for that tick's gameplay.
func OnEnter[S comparable](r *core.Registrar, state S, fn any, options ...phases.Option) {
	entering := phases.If(func(m Machine[S]) bool { return m.entering && m.Current == state })
	r.System(phases.PreUpdate, fn, append([]phases.Option{phases.First(), phases.After(changeSystem), entering}, options...)...)
}

// OnExit adds a system that runs each time the game leaves a state, while that state's entities are still there.
func OnExit[S comparable](r *core.Registrar, state S, fn any, options ...phases.Option) {
	leaving := phases.If(func(m Machine[S]) bool { return m.leaving && m.Current == state })
	r.System(phases.PreUpdate, fn, append([]phases.Option{phases.First(), phases.Before(changeSystem), leaving}, options...)...)
}

// During is the component that despawns its entity, and so its children, when the game leaves a state.
// A presentation entity that has it goes in the first frame that finds the game in another state.
type During[S comparable] struct {
	State S `doc:"The state that the entity lives in."`
}

type members[S comparable] struct {
	Entity   []archetypes.Entity
	During   []During[S]           `weft:"read"`
	Disabled []archetypes.Disabled `weft:"optional"`
}

type presented[S comparable] struct {
	Entity   archetypes.Entity
	During   *During[S]           `weft:"read"`
	Disabled *archetypes.Disabled `weft:"optional"`
	_        archetypes.With[archetypes.Presentation]
}

// dropStale goes by the state and not by the change, since a rewind can change the state too.
func dropStale[S comparable](m Machine[S], rows *archetypes.Rows[presented[S]], c *archetypes.Commands) {
	for row := range rows.All() {
		if row.During.State != m.Current {
			c.Despawn(row.Entity)
		}
	}
}
