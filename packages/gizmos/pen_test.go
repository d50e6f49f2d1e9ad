package gizmos_test

import (
	"bytes"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/gizmos"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

type (
	pen   = gizmos.Pen
	style = gizmos.Style
	game  func(*core.Registrar)
)

func (game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{gizmos.Package{}}}
}
func (g game) Register(r *core.Registrar) { g(r) }

var black, white, red, green = core.RGB(0, 0, 0), core.RGB(255, 255, 255), core.RGB(255, 0, 0), core.RGB(0, 255, 0)

func vec(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// easel returns a game of 64 by 64 pixels, and a function that gives the picture of a drawing.
func easel(t *testing.T) (*rendertest.Game, func(func(*pen)) rendertest.Picture) {
	var drawing func(*pen)
	g := rendertest.Start(t, "64x64", game(func(r *core.Registrar) { r.System(phases.PreRender, func(p *pen) { drawing(p) }) }))
	return g, func(d func(*pen)) rendertest.Picture {
		drawing = d
		return g.Shot()
	}
}

func TestShapesCoverTheirPixels(t *testing.T) {
	_, draw := easel(t)
	for _, c := range []struct {
		name string
		draw func(*pen)
		want image.Rectangle
	}{
		{"box", func(p *pen) { p.Box(vec(10, 5), vec(20, 6), 0, style{Fill: red}) }, image.Rect(32, 24, 52, 30)},
		{"turned box", func(p *pen) { p.Box(vec(10, 5), vec(20, 6), math.Pi/2, style{Fill: red}) }, image.Rect(39, 17, 45, 37)},
		{"rect", func(p *pen) { p.Rect(geom.Rect{Min: vec(-8, -4), Max: vec(0, 0)}, style{Fill: red}) }, image.Rect(24, 32, 32, 36)},
		{"line", func(p *pen) { p.Line(vec(-1e5, 3), vec(1e5, 3), style{Color: red, Width: 4}) }, image.Rect(0, 27, 64, 31)},
		{"hairline", func(p *pen) { p.Line(vec(2.5, -99), vec(2.5, 99), style{Fill: red}) }, image.Rect(34, 0, 35, 64)},
		{"polygon", func(p *pen) {
			p.Polygon([]geom.Vec2{vec(0, 0), vec(0, 9), vec(9, 9), vec(9, 0)}, style{Fill: red})
		}, image.Rect(32, 23, 41, 32)},
	} {
		t.Log(c.name)
		picture := draw(c.draw)
		picture.ExpectOnly(c.want, red)
		if _, rest := picture.Find(black); rest != 64*64-c.want.Dx()*c.want.Dy() {
			t.Errorf("%s leaves %d pixels black", c.name, rest)
		}
	}
}

func fromSegment(p, a, b geom.Vec2) float32 {
	along := b.Sub(a)
	return p.Sub(a.Lerp(b, min(max(p.Sub(a).Dot(along)/max(along.Dot(along), 1e-9), 0), 1))).Length()
}

func TestEdgesAreAntiAliasedInLinearLight(t *testing.T) {
	_, draw := easel(t)
	a, b, c, o := vec(-20, -13), vec(17, 8), vec(-5, 21), vec(0, 0)
	left := func(p, from, to geom.Vec2) float32 { return to.Sub(from).Normalize().Cross(p.Sub(from)) }
	for name, shape := range map[string]struct {
		draw func(*pen)
		// inside is how far a point is within the ink.
		inside func(geom.Vec2) float32
	}{
		"line":    {func(p *pen) { p.Line(a, b, style{Width: 3}) }, func(p geom.Vec2) float32 { return 1.5 - fromSegment(p, a, b) }},
		"point":   {func(p *pen) { p.Point(b, style{}) }, func(p geom.Vec2) float32 { return 2.5 - p.Sub(b).Length() }},
		"disc":    {func(p *pen) { p.Circle(o, 20, style{Fill: white}) }, func(p geom.Vec2) float32 { return 20 - p.Length() }},
		"ring":    {func(p *pen) { p.Circle(o, 20, style{Width: 4}) }, func(p geom.Vec2) float32 { return min(22-p.Length(), p.Length()-18) }},
		"capsule": {func(p *pen) { p.Capsule(a, b, 7, style{Fill: white}) }, func(p geom.Vec2) float32 { return 7 - fromSegment(p, a, b) }},
		"arrow": {func(p *pen) { p.Arrow(vec(0, -20), vec(0, 20), style{Width: 2}) }, func(p geom.Vec2) float32 {
			tip := vec(0, 20)
			return 1 - min(fromSegment(p, vec(0, -20), tip), fromSegment(p, vec(5, 10), tip), fromSegment(p, vec(-5, 10), tip))
		}},
		"triangle": {func(p *pen) { p.Polygon([]geom.Vec2{a, b, c}, style{Fill: white}) }, func(p geom.Vec2) float32 {
			if min(p.Sub(a).Length(), p.Sub(b).Length(), p.Sub(c).Length()) < 3 {
				return float32(math.NaN())
			}
			return min(left(p, a, b), left(p, b, c), left(p, c, a))
		}},
	} {
		picture := draw(shape.draw)
		for i := 0; i < 64*64 && !t.Failed(); i++ {
			x, y := i%64, i/64
			if inside := shape.inside(vec(float32(x)-31.5, 31.5-float32(y))); !math.IsNaN(float64(inside)) {
				picture.Expect(image.Rect(x, y, x+1, y+1), black.Lerp(white, min(max(inside+0.5, 0), 1)), 2)
			}
		}
		if t.Failed() {
			t.Fatal("that was the", name)
		}
	}
}

func TestOutlinesLieOverFills(t *testing.T) {
	_, draw := easel(t)
	s := style{Color: green, Fill: red.WithAlpha(0.25), Width: 2}
	for _, drawing := range []func(*pen){
		func(p *pen) { p.Box(vec(0.5, 0.5), vec(21, 21), 0, s) },
		// Its middle and its diagonals go through the centres of pixels, none of which may be missed or filled twice.
		func(p *pen) { p.Polygon([]geom.Vec2{vec(-10, -10), vec(11, -10), vec(11, 11), vec(-10, 11)}, s) },
	} {
		picture := draw(drawing)
		picture.Expect(image.Rect(23, 22, 42, 41), black.Lerp(red, 0.25), 1)
		picture.Expect(image.Rect(21, 22, 23, 41), green, 0)
		picture.Expect(image.Rect(23, 41, 42, 43), green, 0)
		picture.Expect(image.Rect(0, 0, 21, 64), black, 0)
	}
}

func TestWidthsAreInPixelsUnderAnyCamera(t *testing.T) {
	g, draw := easel(t)
	for _, zoom := range []float32{0.125, 1, 16} {
		camera := g.World().Spawn(render.Camera{Zoom: zoom}, transform.Position{X: 100}, transform.Rotation{Angle: math.Pi / 2})
		picture := draw(func(p *pen) {
			p.Line(vec(-900, 0), vec(900, 0), style{Color: red, Width: 4})
			p.Box(vec(100, 16/zoom), vec(12/zoom, 4/zoom), 0, style{Fill: green})
		})
		picture.ExpectOnly(image.Rect(30, 0, 34, 64), red)
		picture.ExpectOnly(image.Rect(46, 26, 50, 38), green)
		must(t, g.World().Despawn(camera))
	}
}

func TestBadNumbersDrawNothing(t *testing.T) {
	g, draw := easel(t)
	work := g.Work(func() {
		draw(func(p *pen) {
			for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1))} {
				p.Line(vec(0, 0), vec(bad, 0), style{})
				p.Circle(vec(0, 0), bad, style{})
				p.Box(vec(0, 0), vec(9, 9), bad, style{})
				p.Box(vec(0, 0), vec(9, bad), 0, style{})
				p.Polygon([]geom.Vec2{vec(0, 0), vec(9, 9), vec(bad, 0)}, style{})
				for _, s := range []style{{Width: bad}, {Seconds: bad}, {Color: red.WithAlpha(bad)}, {Fill: core.Color{R: bad, A: 1}}} {
					p.Point(vec(0, 0), s)
				}
			}
			p.Circle(vec(0, 0), -4, style{})
			p.Point(vec(0, 0), style{Width: -1})
			p.Polyline(nil, style{})
			p.Polygon(nil, style{})
		}).Expect(image.Rect(0, 0, 64, 64), black, 0)
	})
	if work.Draws != 0 {
		t.Errorf("there were %d draws", work.Draws)
	}
}

func TestCommandsDrawWhatThePenDoesInTheOrderOfTheirCalls(t *testing.T) {
	type m = map[string]any
	g, draw := easel(t)
	a, b, c := m{"x": -20, "y": 4}, m{"x": 9, "y": 25}, m{"x": 14, "y": -11}
	path := []geom.Vec2{vec(-20, 4), vec(9, 25), vec(14, -11)}
	want := draw(func(p *pen) {
		p.Polygon(path, style{Fill: green})
		p.Box(path[0], vec(9, 25), 1, style{Color: red})
		p.Circle(path[1], 8, style{Fill: red})
		p.Capsule(path[0], path[2], 5, style{})
		p.Polyline(path, style{Width: 3})
		p.Arrow(path[2], path[1], style{Color: red})
		p.Line(path[0], path[1], style{Color: green})
		p.Point(path[2], style{})
	})
	for _, call := range []struct {
		name string
		args m
	}{
		{"polygon", m{"points": []any{a, b, c}, "fill": "#0f0"}},
		{"box", m{"at": a, "size": b, "angle": 1, "color": "#f00"}},
		{"circle", m{"at": b, "radius": 8, "fill": "#f00"}},
		{"capsule", m{"from": a, "to": c, "radius": 5}},
		{"polyline", m{"points": []any{a, b, c}, "width": 3}},
		{"arrow", m{"from": c, "to": b, "color": "#f00"}},
		{"line", m{"from": a, "to": b, "color": "#0f0"}},
		{"point", m{"at": c}},
	} {
		_, err := g.Call("gizmos."+call.name, call.args)
		must(t, err)
	}
	work := g.Work(func() {
		if !bytes.Equal(draw(func(*pen) {}).Pix, want.Pix) {
			t.Error("the pictures differ")
		}
	})
	if work.Draws != 1 {
		t.Errorf("there were %d draws", work.Draws)
	}
}

func TestShapesPastTheLimitAreLeftOutAndReportedOnce(t *testing.T) {
	g, draw := easel(t)
	picture := draw(func(p *pen) {
		for range gizmos.MaxShapes - 1 {
			p.Point(vec(999, 0), style{})
		}
		p.Box(vec(0, 0), vec(4, 4), 0, style{Fill: red})
		p.Box(vec(0, 0), vec(8, 8), 0, style{Fill: green})
	})
	picture.ExpectOnly(image.Rect(30, 30, 34, 34), red)
	if errs := g.Errors(); len(errs) != 1 || !strings.Contains(errs[0].Error(), "more than 262144 shapes") {
		t.Errorf("the errors are %v", errs)
	}
}
