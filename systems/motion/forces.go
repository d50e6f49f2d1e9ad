package motion

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// Acceleration changes an entity's [Velocity] before it moves. It converts to and from [geom.Vec2].
type Acceleration geom.Vec2

// Drag slows an entity down, after any [Acceleration]. It never turns it round.
type Drag struct {
	Air      float32 `weft:"min=0" doc:"Takes speed away in proportion to it: after a second, e to the minus this is left."`
	Friction float32 `weft:"min=0" doc:"Takes this much speed away each second, down to a stop."`
	MaxSpeed float32 `weft:"min=0" doc:"In units a second; zero is no limit."`
	Spin     float32 `weft:"min=0" doc:"As air, for the entity's Spin."`
}

type pushed struct {
	Velocity     []Velocity
	Acceleration []Acceleration `weft:"read"`
}

type dragged struct {
	Velocity []Velocity
	Spin     []Spin `weft:"optional"`
	Drag     []Drag `weft:"read"`
}

func accelerate(t core.Time, pushing *archetypes.Query[pushed], dragging *archetypes.Query[dragged]) {
	for table := range pushing.Tables() {
		advance(geom.Vectors(table.Velocity), geom.Vectors(table.Acceleration), t.Delta)
	}
	var air, spin decay
	for c := range dragging.Chunks() {
		for i, drag := range c.Drag {
			v := geom.Vec2(c.Velocity[i]).Scale(air.left(drag.Air, t.Delta))
			if drag.Friction > 0 {
				v = v.Limit(max(0, v.Length()-float32(drag.Friction*t.Delta)))
			}
			if drag.MaxSpeed > 0 {
				v = v.Limit(drag.MaxSpeed)
			}
			// Left to decay, a speed would end among the subnormal numbers, which are slow, and never let its chunk rest.
			if drag.Air > 0 && v.LengthSquared() < rest*rest {
				v = geom.Vec2{}
			}
			if c.Velocity[i] = Velocity(v); c.Spin == nil || drag.Spin <= 0 {
				continue
			}
			if c.Spin[i].Speed *= spin.left(drag.Spin, t.Delta); fmath.Abs(c.Spin[i].Speed) < rest {
				c.Spin[i].Speed = 0
			}
		}
	}
}

// rest is the speed below which drag stops an entity.
const rest = 1e-5

// A decay remembers its last result, since neighbours mostly have one rate.
type decay struct{ rate, factor float32 }

// left returns the part of something that remains after some time.
func (d *decay) left(rate, seconds float32) float32 {
	if !(rate > 0) {
		return 1
	}
	if rate != d.rate {
		d.rate, d.factor = rate, fmath.Exp(-rate*seconds)
	}
	return d.factor
}
