package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/spatial"
	"github.com/weft-engine/weft/systems/timers"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	// dread is how far from a hawk the birds flee.
	dread     = 130
	hawkSpeed = 190
)

// Hawk marks what the birds flee from.
type Hawk struct{}

type newHawk struct {
	Hawk     Hawk
	Position transform.Position
	Velocity motion.Velocity
	Life     timers.Timer
}

func control(in input.State, back *rewind.Request, pace *core.Pace, quit *core.Quit, c *archetypes.Commands) {
	if in.Down(input.KeyR) || in.Down(input.KeyBackspace) {
		back.Ticks = rewindStep
	}
	if in.Pressed(input.MouseLeft) {
		archetypes.Spawn(c, newHawk{Position: transform.Position(in.Pointer), Velocity: motion.Velocity{X: hawkSpeed}, Life: timers.Timer{Seconds: 8}})
	}
	if in.Pressed(input.KeySpace) {
		pace.Paused = !pace.Paused
	}
	if pace.Speed = 1; in.Down(input.KeyS) {
		pace.Speed = 0.25
	}
	if in.Pressed(input.KeyEscape) {
		quit.Now()
	}
}

type hunter struct {
	Position *transform.Position `weft:"read"`
	Velocity *motion.Velocity
	_        archetypes.With[Hawk]
}

// hunt turns each hawk towards the nearest bird.
func hunt(t core.Time, hawks *archetypes.Rows[hunter], index *spatial.Index[motion.Velocity]) {
	if hawks.Count() == 0 {
		return
	}
	fliers := index.Current()
	for hawk := range hawks.All() {
		at, velocity := geom.Vec2(*hawk.Position), geom.Vec2(*hawk.Velocity)
		// The nearest of all is the hawk itself.
		var nearest [2]*spatial.Item[motion.Velocity]
		if found := fliers.Nearest(at, 4*dread, nearest[:]); len(found) == len(nearest) {
			velocity = velocity.Add(found[1].Position.Sub(at).Normalize().Scale(260 * t.Delta))
		}
		*hawk.Velocity = motion.Velocity(velocity.Normalize().Scale(hawkSpeed))
	}
}

func tire(rang *archetypes.Receiver[timers.Rang], c *archetypes.Commands) {
	for _, event := range rang.Read() {
		c.Despawn(event.Entity)
	}
}
