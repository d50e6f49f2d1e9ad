package shapes_test

import (
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

// comet spawns an entity that goes 2 units a tick, and runs the tick that takes it to x = -30.
func (s stage) comet(more ...any) archetypes.Entity {
	e := s.world.Spawn(append(more, transform.Position{X: -32}, motion.Velocity{X: 120})...)
	s.must(s.Step(1))
	return e
}

var trailCases = []drawingCase{
	{"a trail ages by simulated time", func(s stage) {
		trail := shapes.Trail{Lifetime: 10.5 / 60, Width: 4, Spacing: 5, Gradient: []shapes.Stop{{Color: red}, {At: 1, Color: blue}}}
		e := s.comet(trail, transform.Rotation{Angle: 1}, transform.Scale{})
		fading := func(tail, head, newest float32) func(x, y float32) render.Color {
			return func(x, y float32) render.Color { return box(tail, -2, head, 2, red.Lerp(blue, (newest-x)/21))(x, y) }
		}
		s.must(s.Step(4))
		s.shot().shows(fading(-30, -22, -22))
		s.must(s.Step(12))
		s.shot().shows(fading(-19, 2, 2))

		pace := archetypes.Resource[core.Pace](s.world)
		pace.Paused = true
		s.must(s.Step(12))
		picture{s.Frame(time.Second / 40).RGBA, s.T}.shows(fading(-19, 2, 2))
		pace.Paused = false

		set(s, e, motion.Velocity{})
		s.must(s.Step(11))
		s.shot().blank()
		if work := s.Work(func() { s.must(s.Step(2)) }); work.Uploads != 0 {
			s.Errorf("a trail at rest cost %+v", work)
		}
		set(s, e, motion.Velocity{X: 120})
		s.must(s.Step(3))
		s.shot().shows(fading(2, 8, 8))
	}},
	{"a teleport breaks a trail, and its children's", func(s stage) {
		e := s.comet(shapes.Trail{Width: 2})
		s.world.Spawn(shapes.Trail{Width: 2}, transform.Parent{Entity: e}, transform.Position{Y: 10})
		s.shot()
		s.must(s.Step(4))
		_, err := s.Call("transform.teleport", map[string]any{"entity": e, "to": map[string]any{"x": 8}})
		s.must(err)
		s.must(s.Step(5))
		s.shot().shows(func(x, y float32) render.Color {
			if y > 5 {
				y -= 10
			}
			if x > 0 {
				x -= 40
			}
			return box(-30, -1, -22, 1, white)(x, y)
		})
	}},
	{"a rewind clears a trail, as does being disabled", func(s stage) {
		e := s.comet(shapes.Trail{Width: 2})
		s.world.Spawn(archetypes.Presentation{}, shapes.Trail{Width: 2}, transform.Parent{Entity: e}, transform.Position{Y: 10})
		s.must(s.Step(3))
		var snapshot archetypes.Snapshot
		s.must(s.world.Snapshot(&snapshot))
		s.must(s.Step(3))
		s.must(s.world.Restore(&snapshot))
		s.shot().blank()

		s.clear()
		e = s.comet(shapes.Trail{Width: 2})
		s.must(s.Step(2))
		disabled := archetypes.NewAccessor[archetypes.Disabled](s.world)
		s.must(disabled.Add(e, archetypes.Disabled{}))
		s.must(s.Step(1))
		s.must(disabled.Remove(e))
		s.must(s.Step(3))
		s.shot().shows(box(-24, -1, -20, 1, white))
	}},
	{"degenerate trails", func(s stage) {
		e := s.comet(shapes.Trail{Lifetime: nan})
		s.must(s.Step(3))
		s.shot().blank()
		s.reported("lifetime has a number that is not finite")
		set(s, e, shapes.Trail{})
		set(s, e, transform.Position{X: nan})
		s.must(s.Step(2))
		s.shot().blank()
	}},
}
