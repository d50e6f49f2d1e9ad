package shapes_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

func rounds(few int) int {
	if os.Getenv("WEFT_FULL") != "" {
		return 10 * few
	}
	return few
}

func randomPoints(random *rand.Rand, count int, reach float32) []geom.Vec2 {
	points := make([]geom.Vec2, count)
	for i := range points {
		points[i] = v(2*random.Float32()-1, 2*random.Float32()-1).Scale(reach)
	}
	return points
}

// scan returns the part of each pixel that a polygon fills, from the exact spans of many lines through it.
func scan(polygon []geom.Vec2, rule shapes.Rule) (coverage [64][64]float32) {
	const lines = 64
	type crossing struct {
		x    float32
		turn int
	}
	var crossings []crossing
	for line := range 64 * lines {
		y, a := (float32(line)+0.5)/lines-32, polygon[len(polygon)-1]
		crossings = crossings[:0]
		for _, b := range polygon {
			if a.Y <= y != (b.Y <= y) {
				crossings = append(crossings, crossing{32 + a.X + (y-a.Y)/(b.Y-a.Y)*(b.X-a.X), cmp.Compare(a.Y, b.Y)})
			}
			a = b
		}
		slices.SortFunc(crossings, func(a, b crossing) int { return cmp.Compare(a.x, b.x) })
		turns := 0
		for i, c := range crossings {
			if turns += c.turn; turns%2 != 0 || rule == shapes.NonZero && turns != 0 {
				for x := max(fmath.Floor(c.x), 0); x < min(crossings[i+1].x, 64); x++ {
					coverage[line/lines][int(x)] += (min(crossings[i+1].x, x+1) - max(c.x, x)) / lines
				}
			}
		}
	}
	return coverage
}

var pathCases = []drawingCase{
	{"random polygons have their true coverage", func(s stage) {
		random := rand.New(rand.NewPCG(1, 2))
		for round := range rounds(36) {
			polygon, rule := randomPoints(random, 3+random.IntN(16), 30), shapes.Rule(round%2)
			pose, tolerance := transform.Pose{Scale: v(1, 1)}, float32(0.015)
			if round%3 == 2 {
				// The pixel turns with the shape, so it differs from the upright one by its corners.
				pose, tolerance = transform.Pose{Position: v(1.3, -2.6), Angle: 6 * random.Float32(), Scale: v(-0.3, 1.7)}, 0.12
			}
			components, _ := posed(pose, shapes.Path{Data: new(shapes.Builder).Polygon(polygon...).Outline(), Rule: rule})
			for i, p := range polygon {
				polygon[i] = pose.Apply(p)
			}
			want := scan(polygon, rule)
			s.only(components...).each(tolerance, func(at geom.Vec2) (render.Color, bool) { return grey(want[int(at.Y+32)][int(at.X+32)]), true })
		}
	}},
	{"a fill has no seams", func(s stage) {
		var b shapes.Builder
		for i := float32(0); i < 40; i++ {
			b.Polygon(v(0, 0), v(100, 0).Rotate(i*math.Pi/20), v(100, 0).Rotate(fmath.Mod(i+1, 40)*math.Pi/20))
		}
		b.Circle(3, 3, 20).RoundedRect(-20, -20, 30, 25, 4)
		s.only(shapes.Path{Data: b.Outline(), Color: half}, transform.Rotation{Angle: 0.3}).
			each(0.006, func(geom.Vec2) (render.Color, bool) { return grey(0.5), true })
	}},
	{"a ring stays round at any zoom", func(s stage) {
		ring := shapes.Path{Data: new(shapes.Builder).Circle(0, 0, 1).Arc(0, 0, 0.5, 0, -7).Outline()}
		camera := s.world.Spawn(render.Camera{}, transform.Position{})
		s.world.Spawn(ring)
		for _, zoom := range []float32{3, 25, 700, 30_000, 0.9} {
			center := v(max(1-25/zoom, 0), 0).Rotate(0.7)
			set(s, camera, render.Camera{Zoom: zoom})
			set(s, camera, transform.Position(center))
			s.shot().covers(1, 0.07, func(at geom.Vec2) bool {
				far := math.Hypot(float64(at.X/zoom)+float64(center.X), float64(at.Y/zoom)+float64(center.Y))
				return far < 1 && far > 0.5
			})
		}
	}},
	{"curves follow their equations", func(s stage) {
		for _, data := range []shapes.Outline{"M-3 9Q0-9 3 9z", new(shapes.Builder).MoveTo(-3, 9).CubicTo(-1, -3, 1, -3, 3, 9).Outline()} {
			components, own := posed(transform.Pose{Position: v(0, -20), Scale: v(10, 4)}, shapes.Path{Data: data})
			s.only(components...).covers(1, 0.06, func(at geom.Vec2) bool { p := own(at); return p.Y > p.X*p.X && p.Y < 9 })
		}
	}},
	{"a stroke that crosses itself is blended once", func(s stage) {
		points := randomPoints(rand.New(rand.NewPCG(3, 4)), 7, 26)
		path := shapes.Path{Data: new(shapes.Builder).Polygon(points...).Outline(), Width: 5, Join: shapes.RoundJoin, Stroke: shapes.Paint{Color: half}}
		loop := append(points[:7:7], points[0])
		s.only(path).covers(0.5, 0.03, func(at geom.Vec2) bool { return squaredDistance(loop, at) < 2.5*2.5 })
	}},
	{"strokes have their joins and caps", func(s stage) {
		for _, c := range corners {
			path := shapes.Path{Data: "M-20-10H10V20", Width: 12, Join: c.join, Cap: c.cap, MiterLimit: c.limit, Color: half}
			s.only(path).covers(0.5, 0.03, c.inside)
		}
	}},
	{"dashes", func(s stage) {
		s.only(shapes.Path{Data: "M-30 0H30", Width: 4, Dashes: []float32{6, 4}, DashOffset: 2}).covers(1, 0.012, func(at geom.Vec2) bool {
			return within(at.X, at.Y, -30, -2, 30, 2) && fmath.Mod(at.X+32, 10) < 6
		})
		s.only(shapes.Path{Data: "M-20 0H25", Width: 8, Dashes: []float32{0, 20}, Cap: shapes.RoundCap}).covers(1, 0.06, func(at geom.Vec2) bool {
			return min(v(at.X+20, at.Y).Length(), at.Length(), v(at.X-20, at.Y).Length()) < 4
		})
	}},
	{"gradients", func(s stage) {
		stops := []shapes.Stop{{At: 0.25, Color: red}, {At: 0.5, Color: green}, {At: 0, Color: blue}, {At: 1}}
		colorAt := func(t float32) render.Color {
			if t < 0.5 {
				return red.Lerp(green, max(4*t-1, 0))
			}
			return blue.Lerp(black, min(2*t-1, 1))
		}
		fill := func(p shapes.Paint) picture {
			p.Gradient = stops
			return s.only(shapes.Path{Data: new(shapes.Builder).Rect(-32, -32, 64, 64).Outline(), Fill: p})
		}
		fill(shapes.Paint{From: v(0, -20), To: v(0, 20)}).shows(func(_, y float32) render.Color { return colorAt((y + 20) / 40) })
		fill(shapes.Paint{}).shows(func(x, _ float32) render.Color { return colorAt((x + 32) / 64) })
		fill(shapes.Paint{Radial: true, From: v(4, 0), To: v(4, 30)}).shows(func(x, y float32) render.Color { return colorAt(v(x-4, y).Length() / 30) })
	}},
	{"SVG coordinates, with the stroke over the fill", func(s stage) {
		s.only(shapes.Path{
			Data: "M10 10h20v10H10z", YDown: true, Origin: v(10, 10), Width: 2,
			Fill: shapes.Paint{Color: red}, Stroke: shapes.Paint{Color: blue},
		}).shows(func(x, y float32) render.Color {
			if within(x, y, 1, -9, 19, -1) {
				return red
			}
			return box(-1, -11, 21, 1, blue)(x, y)
		})
	}},
	{"degenerate paths", func(s stage) {
		for _, data := range []shapes.Outline{"", "M0 0", "M0 0z", "M0 0 0 0 0 0", "M-9-9 9 9z", "M0 0A0 0 0 0 0 0 0", "M0 0l1e-40 0 0 1e-40"} {
			s.only(shapes.Path{Data: data}).blank()
		}
		s.only(shapes.Path{Data: "M0 0h9v9z"}, transform.Scale{X: 1}).blank()
		s.only(shapes.Path{Data: new(shapes.Builder).Circle(0, 0, 9e8).Outline()}).shows(box(-32, -32, 32, 32, white))
		s.reported()

		s.only(shapes.Path{Data: "M0 0h9v9H0 x"}).shows(box(0, 0, 9, 9, white))
		s.only(shapes.Path{Data: shapes.Outline("M0 0h9v9H0" + strings.Repeat("h0", 1_000_000))}).shows(box(0, 0, 9, 9, white))
		s.only(shapes.Path{Data: new(shapes.Builder).Circle(nan, 0, 1).Outline()}).blank()
		s.only(shapes.Path{Data: "M0 0h9", Width: nan}).blank()
		s.only(shapes.Path{Data: "M0 0h9", Width: 1, Dashes: []float32{1e-9}}).blank()
		s.only(shapes.Path{Data: new(shapes.Builder).Polygon(randomPoints(rand.New(rand.NewPCG(5, 6)), 10_000, 30)...).Outline()}).blank()
		s.reported("data: character 12: expected a command", "more than 65536 segments", "character 2: expected a number",
			"width has a number that is not finite", "more than 262144 corners", "too tangled")
	}},
}
