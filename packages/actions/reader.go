package actions

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
)

// Reader is the system parameter that tells what the first player did in this tick. The bodies of a parallel loop can share one.
// A name that is not declared is at rest, and is reported once.
type Reader struct {
	records  *core.Players[State]
	controls *controls
	system   string
	player   int
}

// Bind implements [archetypes.Binder].
func (r *Reader) Bind(s *archetypes.Scope) {
	controls := archetypes.Resource[Controls](s.World())
	if controls == nil {
		panic("actions.Reader needs actions.Package; add it to Needs")
	}
	*r = Reader{records: archetypes.ReadResource[core.Players[State]](s), controls: controls.controls, system: s.Name()}
}

// Player returns the reader for another player, counted from 0. One that there is not does nothing.
func (r Reader) Player(n int) Reader {
	r.player = n
	return r
}

// Down reports whether an action is held. One that began and ended since the last tick counts as held for this one.
func (r Reader) Down(action string) bool { return r.find(action).Down }

// Pressed reports whether an action began since the last tick.
func (r Reader) Pressed(action string) bool { return r.find(action).Pressed }

// Released reports whether an action ended since the last tick.
func (r Reader) Released(action string) bool { return r.find(action).Released }

// Axis returns the X of an axis, from -1 to 1; or how hard an action is pressed, from 0 to 1.
func (r Reader) Axis(name string) float32 { return r.find(name).Value.X }

// Vector returns an axis in both dimensions. It is at most 1 long, so that a diagonal is no faster.
func (r Reader) Vector(axis string) geom.Vec2 { return r.find(axis).Value }

func (r Reader) find(name string) Active {
	if r.player >= 0 && r.player < core.MaxPlayers {
		for _, a := range r.records[r.player].Active {
			if a.Name == name {
				return a
			}
		}
	}
	if !r.controls.catalog.has(name) {
		r.controls.mistakes.note(mistake{who: r.system, name: name})
	}
	return Active{}
}
