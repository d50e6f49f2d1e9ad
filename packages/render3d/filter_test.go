package render3d_test

import (
	"math"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform3d"
)

func testFilters(s *set) {
	sky := s.spawn(render3d.Atmosphere{})
	s.spawn(render3d.Camera{FieldOfView: math.Pi / 2, Smoothing: render3d.NoSmoothing})
	s.cards = []card{level(point{Y: -2}, 10), glowing(4, 3, blue)}
	s.cards[0].bare = true
	shot := s.shot()
	// Level ground 2 m down is 64/n metres away, n pixels below the centre.
	const below = 20.5
	shot.expect(2, 52, vec{X: 64 / below / 10, Y: 64 / below / below * float32(math.Hypot(1, 29.5/32))})
	shot.expect(32, 44, blue)
	shot.expect(32, 2, vec{})
	change(s, sky, render3d.Atmosphere{Zenith: render.RGB(255, 0, 0), Horizon: render.RGB(255, 0, 0), Backdrop: true})
	s.shot().expect(32, 2, red)
}

func testTemporal(s *set) {
	s.dark()
	camera := s.spawn(render3d.Camera{FieldOfView: math.Pi / 2, Smoothing: render3d.Temporal})
	s.cards = []card{glowing(32, 8.5, red.Scale(0.2))}
	s.shot().expect(40, 32, red.Scale(0.1))
	frames := func(n int) (last picture) {
		for range n {
			last = picture{s.Frame(time.Second / 60).RGBA, s}
		}
		return last
	}
	edge := func(p picture, x int, when string) {
		s.t.Helper()
		p.expect(x-1, 32, red.Scale(0.2))
		p.expect(x+1, 32, vec{})
		if got := p.light(x, 32).X; got < 0.07 || got > 0.13 {
			s.t.Errorf("%s, a pixel that is half covered by 0.2 is %.3f", when, got)
		}
	}
	edge(frames(20), 40, "at rest")

	// What was learnt of the edge goes with it.
	c := archetypes.NewCommands(s.w)
	transform3d.Teleport(c, camera, transform3d.Position{X: 5})
	c.Apply()
	edge(frames(1), 35, "just after a move")

	s.cards = nil
	frames(1).expect(30, 32, vec{})
}
