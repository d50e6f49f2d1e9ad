package light_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

type (
	position = transform.Position
	entity   = archetypes.Entity
)

func v(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func grey(level float64) render.Color {
	return render.Color{R: float32(level), G: float32(level), B: float32(level), A: 1}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// game is a package whose Register is a function.
type game func(*core.Registrar)

func (game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{light.Package{}}}
}

func (g game) Register(r *core.Registrar) { g(r) }

// probedGame is a game whose light can be read back.
type probedGame game

func (probedGame) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{light.Probed{}}}
}

func (g probedGame) Register(r *core.Registrar) { g(r) }

func headless(t *testing.T, flags []string, packages ...core.Package) *core.App {
	t.Helper()
	app, err := core.New(flags, packages...)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return app
}

// A stage is one case in a game of 64 by 64 pixels that many share.
type stage struct {
	*testing.T
	*rendertest.Game
	w *archetypes.World
}

func (s stage) spawn(components ...any) entity {
	e := s.w.Spawn(components...)
	s.Cleanup(func() { _ = s.w.Despawn(e) })
	return e
}

func (s stage) floor(more ...any) entity {
	return s.spawn(append(more, sprite.Sprite{Width: 1000, Height: 1000})...)
}

func (s stage) shot() rendertest.Picture {
	s.Helper()
	must(s.T, s.Step(0))
	return s.Shot()
}

func (s stage) buffer(view int) *light.Buffer {
	s.Helper()
	b, err := light.ReadBuffer(s.w, view)
	must(s.T, err)
	return b
}

// expect compares each pixel with a function of its middle in the world, wherever that gives a colour.
func (s stage) expect(tolerance int, want func(x, y float64) render.Color) {
	s.Helper()
	picture, compared := s.shot(), 0
	for i := range 64 * 64 {
		x, y := i%64, i/64
		c := want(float64(x)-31.5, 31.5-float64(y))
		if c.A == 0 {
			continue
		}
		compared++
		r, g, b, _ := c.SRGB()
		got := picture.RGBAAt(x, y)
		if max(apart(r, got.R), apart(g, got.G), apart(b, got.B)) > tolerance {
			s.Fatalf("pixel (%d, %d) is %v, want %v", x, y, render.RGB(got.R, got.G, got.B), c)
		}
	}
	if compared < 64*16 {
		s.Fatalf("only %d pixels were compared", compared)
	}
}

func apart(a, b uint8) int { return int(max(a, b) - min(a, b)) }

// falloff is a point light's, by default.
func falloff(x, y, radius float64) float64 {
	dd := (x*x + y*y) / (radius * radius)
	return math.Pow(max(1-dd, 0), 2) / (1 + 4*dd)
}

func ease(x float64) float64 {
	x = min(max(x, 0), 1)
	return x * x * (3 - 2*x)
}

func addImage(t testing.TB, w *archetypes.World, name string, width, height int, at func(x, y int) color.NRGBA) sprite.Image {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, at(i%width, i/width))
	}
	handle, err := sprite.NewImages(w).Add(name, img)
	must(t, err)
	return handle
}

func waves(x, y int) color.NRGBA {
	wave := func(phase int) uint8 { return uint8(170 + 85*math.Sin(float64(phase)*math.Pi/8)) }
	return color.NRGBA{R: wave(x), G: wave(2 * y), B: wave(x + 2*y), A: 255}
}

// everything returns the components of a scene with each kind of source, occluder and shadow, 400 units across.
func everything(cookie sprite.Image) [][]any {
	arrow := []geom.Vec2{v(-60, -40), v(60, -40), v(60, 50), v(0, 5), v(-60, 50)}
	return [][]any{
		{light.Ambient{Color: render.RGB(90, 100, 160), Occlusion: 0.8, OcclusionRadius: 40, Cookie: cookie, CookieWidth: 170}},
		{light.Sun{Intensity: 0.3, Angle: -0.6, Size: 0.2, ShadowLength: 70, Cookie: cookie, CookieWidth: 230}, position{X: 13}},
		{light.Point{Color: render.RGB(255, 180, 90), Intensity: 3, Radius: 260, Size: 18}, position{X: -60, Y: 30}},
		{light.Point{Radius: 120, Falloff: 1, Cookie: cookie}, position{X: 110, Y: 100}, transform.Rotation{Angle: 1}, transform.Scale{X: 1.4, Y: -0.8}},
		{light.Cone{Color: render.RGB(120, 200, 255), Intensity: 2, Radius: 300, Cookie: cookie}, position{X: 170, Y: -150}, transform.Rotation{Angle: 2.4}},
		{light.Polygon{Intensity: 0.6, Points: arrow, Feather: 30, Size: 6, Cookie: cookie}, position{X: -100, Y: -110}, transform.Rotation{Angle: 0.3}},
		{light.Occluder{Width: 40, Height: 24}, position{X: 10, Y: 70}, transform.Rotation{Angle: 0.5}},
		{light.Occluder{Shape: light.Circle, Radius: 18, Dark: true}, position{X: 80, Y: -70}},
		{light.Occluder{Shape: light.Outline, Points: arrow, Offset: v(5, 0)}, position{X: -140, Y: 110}, transform.Scale{X: -0.4, Y: 0.4}},
		{light.Occluder{Shape: light.Chain, Points: []geom.Vec2{v(0, 0), v(20, 25), v(50, 20)}}, position{X: -80, Y: -100}},
	}
}
