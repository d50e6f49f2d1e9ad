package fly

import (
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform3d"
)

const (
	// Gravity is above the Earth's, at which a jump seems to float. With it, leap reaches a metre.
	gravity, leap = 18, 6
	fastestFall   = 80
	// steepest is how far a walker's feet follow the ground down, for each metre along it.
	steepest = 2
)

type walker struct {
	Camera   *Camera
	Position *transform3d.Position
}

// KeepAbove holds every camera that is on at least its Clearance above the ground, and makes those that Walk fall to it.
// Height returns the ground's at a place; G is any system parameter, such as the resource that knows the terrain.
// Where it is not finite there is no ground. The package that calls KeepAbove must have this one in its Needs.
func KeepAbove[G any](r *core.Registrar, height func(ground G, x, z float64) float64) {
	r.System(phases.Physics, func(t core.Time, in input.State, ground G, walkers *archetypes.Rows[walker]) {
		for w := range walkers.All() {
			if !w.Camera.Off {
				w.hold(height(ground, w.Position.X, w.Position.Z)+float64(w.Camera.Clearance), in, t.Delta)
			}
		}
	}, phases.Named("keepAbove"), phases.After("fly.move"))
}

func (w walker) hold(floor float64, in input.State, seconds float32) {
	if !(math.Abs(floor) <= math.MaxFloat64) {
		floor = math.Inf(-1)
	}
	c, gap := w.Camera, w.Position.Y-floor
	step := float32(float32(fmath.Hypot(c.Velocity.X, c.Velocity.Z)*seconds) * steepest)
	if gap > 0 && !(c.Walk && c.Velocity.Y == 0 && gap <= float64(step)) {
		if c.Walk {
			c.Velocity.Y = max(c.Velocity.Y-float32(gravity*seconds), -fastestFall)
			// Zero would pass for standing.
			if c.Velocity.Y == 0 {
				c.Velocity.Y = -rest
			}
		}
		return
	}
	if w.Position.Y = floor; c.Walk || c.Velocity.Y < 0 {
		c.Velocity.Y = 0
	}
	if c.Walk && (in.Pressed(c.keys().Up) || in.Pressed(input.GamepadSouth)) {
		c.Velocity.Y = leap
	}
}
