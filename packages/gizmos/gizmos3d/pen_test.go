package gizmos3d_test

import (
	"bytes"
	"image"
	"math"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gizmos/gizmos3d"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform3d"
)

type (
	pen   = gizmos3d.Pen
	style = gizmos3d.Style
	game  func(*core.Registrar)
)

func (game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{gizmos3d.Package{}}}
}
func (g game) Register(r *core.Registrar) { g(r) }

var (
	black, red = core.RGB(0, 0, 0), core.RGB(255, 0, 0)
	bold       = style{Color: red, Width: 2}
)

func at(x, y, z float64) geom3.Point { return geom3.Point{X: x, Y: y, Z: z} }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wallWGSL is a black wall over the right half of the view, 10 m away.
const wallWGSL = `
@vertex fn vertex_main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
	return to_clip(vec3f(f32(i & 1u) * 100.0, f32(i & 2u) * 100.0 - 20.0, -10.0));
}
@fragment fn fragment_main() -> @location(0) vec4f { return vec4f(0.0, 0.0, 0.0, 1.0); }`

type lens struct {
	Camera   *render3d.Camera
	Flat     *render.Camera
	Position *transform3d.Position
}

// An easel is a game of 64 by 64 pixels, in which a metre covers 32 pixels from a metre away.
type easel struct {
	*rendertest.Game
	lens
	drawing, ticking func(*pen)
	walled           bool
}

func (e *easel) register(r *core.Registrar) {
	var wall *render3d.Program
	r.System(phases.PreRender, func(p *pen) { e.drawing(p) })
	r.System(phases.ScriptExec, func(p *pen) { e.ticking(p) })
	render.System(r, render.Prepare, func(flat *render.Frame, f *render3d.Frame) {
		if flat.Fresh {
			wall = f.NewProgram(render3d.ProgramOptions{Label: "wall", Source: wallWGSL})
		}
	})
	render3d.Paint(r, render3d.Opaque, func(pass render3d.Pass) {
		if e.walled && wall.Use(pass) {
			pass.Draw(3, 1, 0, 0)
		}
	})
}

func (e *easel) draw(d func(*pen)) rendertest.Picture {
	e.drawing = d
	return e.Shot()
}

func TestShapes(t *testing.T) {
	e := new(easel)
	e.Game = rendertest.Start(t, "64x64", game(e.register))
	archetypes.Resource[render.Settings](e.World()).Background = black
	e.lens, _ = archetypes.NewRows[lens](e.World()).Get(e.World().Spawn(render3d.Camera{}))
	for _, check := range []func(*testing.T){e.lines, e.solids, e.depth, e.farAway, e.lives, e.absurdities} {
		*e.Camera, *e.Flat, *e.Position = render3d.Camera{FieldOfView: math.Pi / 2}, render.Camera{}, transform3d.Position{}
		e.walled, e.drawing, e.ticking = false, func(*pen) {}, func(*pen) {}
		check(t)
	}
}

func (e *easel) lines(*testing.T) {
	// The width is the same at both ends, of which one is behind the eye.
	p := e.draw(func(p *pen) { p.Line(at(0, -1, 50_000), at(0, -1, -50_000), style{Color: red, Width: 4}) })
	p.Expect(image.Rect(30, 32, 34, 64), red, 0)
	p.Expect(image.Rect(0, 0, 30, 64), black, 0)
	p.Expect(image.Rect(0, 0, 64, 29), black, 0)
	// A line on the border of two rows gives each half of its light.
	p = e.draw(func(p *pen) { p.Line(at(-9, 1, -4), at(9, 1, -4), style{Color: red}) })
	p.Expect(image.Rect(0, 23, 64, 25), core.Color{R: 0.5, A: 1}, 2)
	e.draw(func(p *pen) { p.Line(at(-1, 0, 1), at(1, 0, -0.05), bold) }).Expect(image.Rect(0, 0, 64, 64), black, 0)
	// The barbs are 10 pixels long, and reach 5 to each side.
	p = e.draw(func(p *pen) { p.Arrow(at(-3, 0, -4), at(2, 0, -4), bold) })
	p.Expect(image.Rect(8, 31, 48, 33), red, 0)
	p.Expect(image.Rect(38, 27, 39, 28), red, 0)
	p.Expect(image.Rect(38, 36, 39, 37), red, 0)
	p.Expect(image.Rect(0, 0, 36, 31), black, 0)
}

func (e *easel) solids(t *testing.T) {
	// The near face is 32 pixels across, and the far one 16.
	p := e.draw(func(p *pen) { p.Box(at(0, 0, -3), geom3.Vec3{X: 2, Y: 2, Z: 2}, geom3.Quat{}, bold) })
	for _, half := range []int{16, 8} {
		p.Expect(image.Rect(32-half, 31-half, 32+half, 33-half), red, 0)
		p.Expect(image.Rect(31+half, 32-half, 33+half, 32+half), red, 0)
	}
	p.Expect(image.Rect(25, 25, 39, 39), black, 0)
	// A sphere of radius 3, from 5 m, fills a cone whose tangent is 3/4.
	p = e.draw(func(p *pen) { p.Sphere(at(0, 0, -5), 3, style{Color: red, Width: 3}) })
	if around, _ := p.Find(red); around != image.Rect(7, 7, 57, 57) || p.RGBAAt(48, 48).R != 255 {
		t.Errorf("the sphere fills %v", around)
	}

	e.Camera.Orthographic = 8
	upright := geom3.AxisAngle(geom3.Vec3{X: 1}, math.Pi/2)
	p = e.draw(func(p *pen) { p.Grid(at(0, 0, -50), upright, 2, 3, bold) })
	for _, y := range []int{8, 24, 40, 56} {
		p.Expect(image.Rect(8, y-1, 56, y+1), red, 1)
		p.Expect(image.Rect(y-1, 8, y+1, 56), red, 1)
	}
	p.Expect(image.Rect(26, 26, 38, 38), black, 0)
	p = e.draw(func(p *pen) {
		p.Circle(at(0, 0, -9), geom3.Vec3{X: 1}, 3, bold)
		p.Axes(at(1, 0, -9), upright, 2.5, style{Width: 2})
	})
	p.Expect(image.Rect(31, 9, 33, 55), red, 0)
	if x, z := p.RGBAAt(46, 32), p.RGBAAt(40, 38); x.R < 3*x.B || z.B < 3*z.R || z.B < 255 {
		t.Errorf("the X axis is %v, and the Z axis %v", x, z)
	}
}

func (e *easel) depth(*testing.T) {
	e.walled = true
	across := func(p *pen, y, away float64, s style) { p.Line(at(-99, y*away, -away), at(99, y*away, -away), s) }
	drawing := func(p *pen) {
		across(p, 0.5, 11, bold)
		across(p, 0, 10, bold)
		across(p, -0.5, 11, style{Color: red, Width: 2, OnTop: true, Layer: 3})
	}
	p := e.draw(drawing)
	p.Expect(image.Rect(0, 15, 32, 17), red, 0)
	p.Expect(image.Rect(32, 15, 64, 17), black, 0)
	p.Expect(image.Rect(0, 31, 64, 33), red, 0)
	p.Expect(image.Rect(0, 47, 64, 49), red, 0)
	e.Flat.Layers = 1
	e.draw(drawing).Expect(image.Rect(0, 47, 64, 49), black, 0)
}

func (e *easel) farAway(t *testing.T) {
	var pictures [2][]byte
	for i, out := range []float64{0, 50_000.37} {
		*e.Position = transform3d.Position{X: out, Z: -out}
		p := e.draw(func(p *pen) {
			p.Box(at(out+0.013, 0.02, -out-0.2), geom3.Vec3{X: 0.1, Y: 0.1, Z: 0.1}, geom3.Euler(1, 2, 3), bold)
		})
		if _, count := p.Find(red); count < 50 {
			t.Errorf("%d pixels are red", count)
		}
		pictures[i] = p.Pix
	}
	if !bytes.Equal(pictures[0], pictures[1]) {
		t.Error("the picture is another 50 km out")
	}
}

func (e *easel) lives(t *testing.T) {
	const tick = time.Second/60 + 1
	shown := func(elapsed time.Duration) int {
		_, count := e.Frame(elapsed).Find(red)
		return count / 4
	}
	e.ticking = func(p *pen) {
		p.Point(at(0, 0, -4), style{Color: red, Width: 4})
		part := p.Part(1)
		part.Point(at(1, 0, -4), style{Color: red, Width: 4, Seconds: 2.0 / 60})
	}
	got := []int{shown(tick), shown(tick / 4)}
	e.ticking = func(*pen) {}
	if got = append(got, shown(tick), shown(tick)); !slices.Equal(got, []int{2, 2, 1, 0}) {
		t.Errorf("the frames show %v dots", got)
	}

	if info, _ := debug.ReadBuildInfo(); !slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		e.drawing = func(p *pen) { p.Sphere(at(0, 0, -4), 1, bold) }
		e.ticking = func(p *pen) { p.Axes(at(0, 0, -4), geom3.Quat{}, 1, style{}) }
		must(t, e.Step(5))
		if n := testing.AllocsPerRun(10, func() { must(t, e.Advance(tick)) }); n != 0 {
			t.Errorf("a frame allocates %v times", n)
		}
		e.ticking = func(*pen) {}
		must(t, e.Step(1))
	}
}

func (e *easel) absurdities(t *testing.T) {
	nan, ahead := float32(math.NaN()), at(0, 0, -4)
	e.draw(func(p *pen) {
		p.Line(ahead, at(math.NaN(), 0, 0), bold)
		p.Sphere(ahead, -1, bold)
		p.Sphere(at(1e308, 1e308, 1e308), 1e38, bold)
		p.Circle(ahead, geom3.Vec3{X: nan}, 1, bold)
		p.Box(ahead, geom3.Vec3{X: 1}, geom3.Quat{W: nan}, bold)
		p.Point(ahead, style{Width: nan})
		p.Grid(at(0, 0, 1e9), geom3.Quat{}, 1, math.MaxInt, bold)
	}).Expect(image.Rect(0, 0, 64, 64), black, 0)
	if errs := e.Errors(); len(errs) > 0 {
		t.Error(errs)
	}
}
