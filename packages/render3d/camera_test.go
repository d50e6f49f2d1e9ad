package render3d_test

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform3d"
)

var red, green, blue = vec{X: 1}, vec{Y: 1}, vec{Z: 1}

func testPerspective(s *set) {
	s.dark()
	s.spawn(square)
	away := glowing(1, 5, blue)
	away.across.X = -5
	// At 8 km, the depth must still tell apart walls 10 cm from each other.
	s.cards = []card{glowing(4, 1, red), glowing(7999.9, 4000, green), glowing(8000, 4000, blue), glowing(10_001, 9000, blue), glowing(0.09, 1, blue), away}
	shot := s.Shot()
	shot.ExpectOnly(image.Rect(24, 24, 40, 40), render.RGB(255, 0, 0))
	if around, count := shot.Find(render.RGB(0, 255, 0)); around != image.Rect(16, 16, 48, 48) || count != 32*32-16*16 {
		s.t.Errorf("%d pixels within %v are green", count, around)
	}
	shot.Expect(image.Rect(0, 0, side, 15), render.RGB(0, 0, 0), 0)
}

func testOrthographic(s *set) {
	s.dark()
	s.spawn(render3d.Camera{Orthographic: 16}, transform3d.Position{X: 1, Y: 2})
	s.cards = []card{glowing(500, 1, red), glowing(501, 1, green)}
	s.Shot().ExpectOnly(image.Rect(24, 36, 32, 44), render.RGB(255, 0, 0))
}

func testSamples(s *set) {
	s.dark()
	camera := s.spawn(square)
	s.cards = []card{glowing(32, 8.5, red)}
	s.shot().expect(40, 32, red.Scale(0.5))
	change(s, camera, render3d.Camera{FieldOfView: math.Pi / 2, Smoothing: render3d.NoSmoothing})
	s.cards = []card{glowing(32, 8.7, red)}
	s.Shot().ExpectOnly(image.Rect(23, 23, 41, 41), render.RGB(255, 0, 0))
}

func testPicking(s *set) {
	s.dark()
	for _, lens := range []render3d.Camera{{}, {Orthographic: 9}} {
		camera := s.spawn(append(looking(point{X: 3, Y: 1, Z: 2}, vec{X: -0.4, Y: -0.2, Z: -1}), lens, views.Viewport{X: 0.5}, render.Camera{Priority: int32(len(s.spawned))})...)
		s.cards = []card{glowing(8, 0.4, red)}
		s.cards[0].center.Y = 1.5
		around, _ := s.Shot().Find(render.RGB(255, 0, 0))
		middle := pixel(float32(around.Min.X+around.Max.X)/2, float32(around.Min.Y+around.Max.Y)/2)
		v, ok := s.views.At(middle)
		if got, _ := v.ToScreen(s.cards[0].center); !ok || v.Camera != camera || got.Sub(middle).Length() > 1 {
			s.t.Errorf("it is drawn at %v, but ToScreen gives %v", middle, got)
		}
		ray := v.Ray(middle)
		if miss := s.cards[0].center.Sub(ray.Origin).Cross(ray.Direction).Length(); miss > 0.2 {
			s.t.Errorf("the ray through it misses by %v m", miss)
		}
		if _, ok := v.ToScreen(point{Z: 20}); ok {
			s.t.Error("a point behind the camera is on the screen")
		}
	}
}

func testSplitScreen(s *set) {
	s.cards = []card{wall(4, 50, grey(1))}
	s.spawn(square, views.Viewport{Width: 0.5}, render.Camera{Layers: 1 << 1})
	s.spawn(square, views.Viewport{X: 0.5}, render.Camera{Layers: 1 << 2})
	s.spawn(render3d.Atmosphere{}, render.Layer{Index: 1})
	s.spawn(render3d.Atmosphere{}, render.Layer{Index: 2})
	small := render3d.Shadows{Size: 64}
	s.spawn(render3d.Sun{Direction: vec{Z: -1}, Color: render.RGB(255, 0, 0), Intensity: 0.5, Shadows: small}, render.Layer{Index: 1})
	s.spawn(render3d.Sun{Direction: vec{Z: -1}, Color: render.RGB(0, 0, 255), Intensity: 0.5, Shadows: small}, render.Layer{Index: 2})
	s.spawn(render3d.PointLight{Intensity: 100}, render.Layer{Index: 3})
	shot := s.shot()
	shot.expect(16, 32, red.Scale(0.5*matte))
	shot.expect(48, 32, blue.Scale(0.5*matte))
}

func testSprites(s *set) {
	s.dark()
	s.spawn(square)
	s.spawn(sprite.Sprite{Width: 8, Height: 8}, sprite.Tint{Color: render.RGB(0, 255, 0)})
	s.cards = []card{glowing(4, 1, red)}
	shot := s.shot()
	shot.expect(32, 32, green)
	shot.expect(25, 25, red)
}

func testFarOut(s *set) {
	sun := s.spawn(render3d.Sun{Off: true})
	camera := s.spawn(square)
	var pictures [2]picture
	for i, origin := range []point{{}, {X: 5e7, Z: -5e7}} {
		change(s, sun, render3d.Sun{Direction: vec{X: 1, Y: -2, Z: 0.3}, Intensity: 0.6, Shadows: render3d.Shadows{Size: 128, Distance: 20 + float32(i)}})
		s.Shot() // Another distance makes the maps start afresh, in the same place about the eye.
		change(s, sun, render3d.Sun{Direction: vec{X: 1, Y: -2, Z: 0.3}, Intensity: 0.6, Shadows: render3d.Shadows{Size: 128, Distance: 30}})
		change(s, camera, transform3d.Position(origin.Add(vec{X: 0.001, Y: 2})))
		s.cards = []card{level(origin, 20), level(origin.Add(vec{Y: 0.7, Z: -4}), 0.77)}
		pictures[i] = s.shot()
	}
	for y := range side {
		for x := range side {
			if pictures[1].expect(x, y, pictures[0].light(x, y)); s.t.Failed() {
				return
			}
		}
	}
}

func testAbsurdValues(s *set) {
	s.cards = []card{glowing(4, 1, red)}
	camera, sun, lamp, air := s.spawn(square), s.spawn(render3d.Sun{Off: true}), s.spawn(render3d.PointLight{Off: true}), s.spawn(render3d.Atmosphere{})
	for _, x := range []float32{1e38, 1e-38, float32(math.Inf(1)), -1, float32(math.NaN())} {
		c := render.Color{R: x, G: x, B: x}
		change(s, camera, render3d.Camera{FieldOfView: x, Near: x, Far: x, Orthographic: x})
		change(s, camera, transform3d.Rotation(geom3.Quat{W: x}))
		change(s, sun, render3d.Sun{Direction: grey(x), Color: c, Intensity: 1, Shadows: render3d.Shadows{Distance: x, Size: 1, Cascades: 99}})
		change(s, lamp, render3d.PointLight{Color: c, Intensity: x, Radius: x, Cone: x, InnerCone: x})
		change(s, air, render3d.Atmosphere{Zenith: c, Brightness: x, Ambient: x, Fog: x, FogHeight: x, FogEnd: x, Wind: pixel(x, x), Wet: x, Snow: x})
		if shot := s.shot(); !(x > 0) {
			shot.expect(32, 32, red)
		}
	}
}

func testSteadyFrames(s *set) {
	s.cards = []card{level(point{Y: -1}, 20), glowing(4, 1, red)}
	s.spawn(square)
	s.spawn(render3d.Camera{Smoothing: render3d.Temporal}, views.Viewport{X: 0.5})
	s.spawn(render3d.Sun{Intensity: 1, Shadows: render3d.Shadows{Size: 64}})
	for i := range 300 {
		s.spawn(render3d.PointLight{Intensity: 0.01}, transform3d.Position{Z: -float64(i * 7 % 300)})
	}
	frame := func() { s.must(s.Advance(time.Second / 60)) }
	for range 10 {
		frame()
	}
	objects := s.Renderer.Stats().Objects
	allocs := math.Inf(1)
	for range 3 {
		allocs = min(allocs, testing.AllocsPerRun(5, frame))
	}
	if now := s.Renderer.Stats().Objects; allocs != 0 && !racing || now != objects {
		s.t.Errorf("a frame allocates %v times, and GPU objects went from %d to %d", allocs, objects, now)
	}
}
