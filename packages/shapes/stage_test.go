package shapes_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

var (
	black  = render.RGB(0, 0, 0)
	white  = render.RGB(255, 255, 255)
	red    = render.RGB(255, 0, 0)
	green  = render.RGB(0, 255, 0)
	blue   = render.RGB(0, 0, 255)
	yellow = render.RGB(255, 255, 0)
	half   = white.WithAlpha(0.5)
	nan    = float32(math.NaN())
)

// A stage is a game with a picture of 64x64, whose centre is the origin.
type stage struct {
	*rendertest.Game
	*testing.T
	world *archetypes.World
	// told counts the reports that have been expected.
	told *int
}

// TestDrawing has one game for all its cases, since compiling the shader takes longer than they do.
func TestDrawing(t *testing.T) {
	g, told := rendertest.Start(t, "64x64", shapes.Package{}, motion.Package{}), 0
	for _, c := range slices.Concat(pathCases, lineCases, trailCases, imageCases, frameCases) {
		t.Run(c.name, func(t *testing.T) {
			s := stage{g, t, g.World(), &told}
			s.clear()
			c.run(s)
			s.reported()
		})
	}
}

type drawingCase struct {
	name string
	run  func(s stage)
}

func (s stage) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s stage) clear() {
	for _, e := range slices.Collect(s.world.Entities()) {
		if s.world.Alive(e) {
			s.must(s.world.Despawn(e))
		}
	}
}

// only draws one entity, and nothing else.
func (s stage) only(components ...any) picture {
	s.clear()
	s.world.Spawn(components...)
	return s.shot()
}

// reported checks that the problems since it was last called are as many as the texts, and hold them.
func (s stage) reported(texts ...string) {
	s.Helper()
	got := s.Errors()[*s.told:]
	if *s.told += len(got); len(got) != len(texts) {
		s.Fatalf("the reports are %v, want %q", got, texts)
	}
	for i, text := range texts {
		if !strings.Contains(got[i].Error(), text) {
			s.Errorf("the report is %q, want %q in it", got[i], text)
		}
	}
}

func (s stage) image(name string, width, height int, at func(x, y int) render.Color) sprite.Image {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			r, g, b, a := at(x, y).SRGB()
			img.SetNRGBA(x, y, color.NRGBA{R: r, G: g, B: b, A: a})
		}
	}
	handle, err := sprite.NewImages(s.world).Add(name, img)
	s.must(err)
	return handle
}

func set[T any](s stage, e archetypes.Entity, value T) {
	s.must(archetypes.NewAccessor[T](s.world).Set(e, value))
}

type picture struct {
	*image.RGBA
	t *testing.T
}

func (s stage) shot() picture { return picture{s.Shot().RGBA, s.T} }

// each checks every pixel's linear light against a function of its centre in the world, where that reports true.
func (p picture) each(tolerance float32, want func(at geom.Vec2) (render.Color, bool)) {
	p.t.Helper()
	for y := range 64 {
		for x := range 64 {
			at, c := v(float32(x)-31.5, 31.5-float32(y)), p.RGBAAt(x, y)
			got := render.RGB(c.R, c.G, c.B)
			wanted, checked := want(at)
			near := func(a, b float32) bool { return max(a-b, b-a) <= tolerance }
			if checked && !(near(got.R, wanted.R) && near(got.G, wanted.G) && near(got.B, wanted.B)) {
				p.t.Fatalf("the pixel at %v is %.3f %.3f %.3f, want %.3f %.3f %.3f", at, got.R, got.G, got.B, wanted.R, wanted.G, wanted.B)
			}
		}
	}
}

// shows checks every pixel, to the precision of a byte.
func (p picture) shows(want func(x, y float32) render.Color) {
	p.t.Helper()
	p.each(0.012, func(at geom.Vec2) (render.Color, bool) { return want(at.X, at.Y), true })
}

// covers checks that each pixel is as bright as alpha times the part of it that is inside, found by supersampling.
func (p picture) covers(alpha, tolerance float32, inside func(at geom.Vec2) bool) {
	p.t.Helper()
	p.each(tolerance, func(at geom.Vec2) (render.Color, bool) {
		// A Fibonacci lattice resolves upright edges as finely as slanted ones.
		const samples, stride = 89, 55
		var count float32
		for i := range samples {
			if inside(at.Add(v((float32(i)+0.5)/samples-0.5, (float32(i*stride%samples)+0.5)/samples-0.5))) {
				count++
			}
		}
		return grey(alpha * count / samples), true
	})
}

func (p picture) blank() {
	p.t.Helper()
	p.shows(func(_, _ float32) render.Color { return black })
}

func v(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func grey(light float32) render.Color { return render.Color{R: light, G: light, B: light, A: 1} }

func within(x, y, left, bottom, right, top float32) bool {
	return x > left && x < right && y > bottom && y < top
}

// box is a rectangle of one colour on black.
func box(left, bottom, right, top float32, c render.Color) func(x, y float32) render.Color {
	return func(x, y float32) render.Color {
		if within(x, y, left, bottom, right, top) {
			return c
		}
		return black
	}
}

// squaredDistance is from a point to a polyline.
func squaredDistance(line []geom.Vec2, p geom.Vec2) float32 {
	nearest := float32(math.MaxFloat32)
	for i := 1; i < len(line); i++ {
		way, offset := line[i].Sub(line[i-1]), p.Sub(line[i-1])
		nearest = min(nearest, offset.Sub(way.Scale(min(max(offset.Dot(way)/way.Dot(way), 0), 1))).LengthSquared())
	}
	return nearest
}

// posed returns an entity's components for a pose, and the way from the world into it.
func posed(pose transform.Pose, shape any) ([]any, func(geom.Vec2) geom.Vec2) {
	x := v(1, 0).Rotate(pose.Angle)
	return []any{shape, transform.Position(pose.Position), transform.Rotation{Angle: pose.Angle}, transform.Scale(pose.Scale)},
		func(p geom.Vec2) geom.Vec2 {
			p = p.Sub(pose.Position)
			return v(p.Dot(x)/pose.Scale.X, p.Dot(x.Perp())/pose.Scale.Y)
		}
}
