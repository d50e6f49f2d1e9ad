package shapes_test

import (
	"math"
	"math/rand/v2"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// A corner is a style for the line from (-20, -10) right to (10, -10) and up to (10, 20), which is 12 wide.
type corner struct {
	join  shapes.Join
	cap   shapes.Cap
	limit float32
}

var corners = []corner{
	{shapes.MiterJoin, shapes.ButtCap, 0}, {shapes.BevelJoin, shapes.SquareCap, 0}, {shapes.RoundJoin, shapes.RoundCap, 0},
	{shapes.MiterJoin, shapes.RoundCap, 1.4},
}

func (c corner) inside(p geom.Vec2) bool {
	switch offset := p.Sub(v(10, -10)); {
	case offset.X > 0 && offset.Y < 0 && c.join == shapes.RoundJoin:
		return offset.Length() < 6
	case offset.X > 0 && offset.Y < 0 && (c.join == shapes.BevelJoin || c.limit != 0):
		return offset.X-offset.Y < 6
	case (p.X < -20 || p.Y > 20) && c.cap != shapes.SquareCap:
		return c.cap == shapes.RoundCap && min(p.Sub(v(-20, -10)).Length(), p.Sub(v(10, 20)).Length()) < 6
	}
	return within(p.X, p.Y, -26, -16, 16, -4) || within(p.X, p.Y, 4, -16, 16, 26)
}

// halfWithin checks a half-transparent line: no pixel is blended twice, none inside is missed, and the edge is soft.
func (p picture) halfWithin(line []geom.Vec2, radius float32) {
	p.t.Helper()
	p.each(0.006, func(at geom.Vec2) (render.Color, bool) {
		beyond := fmath.Sqrt(squaredDistance(line, at)) - radius
		return grey(0.5 * fmath.Clamp(0.5-beyond, 0, 1)), fmath.Abs(beyond) > 0.6
	})
	p.each(0.06, func(at geom.Vec2) (render.Color, bool) {
		return grey(0.5 * fmath.Clamp(0.5+radius-fmath.Sqrt(squaredDistance(line, at)), 0, 1)), true
	})
}

var lineCases = []drawingCase{
	{"lines have their joins and caps", func(s stage) {
		for _, c := range corners {
			line := shapes.Line{Points: []geom.Vec2{v(-20, -10), v(10, -10), v(10, -10), v(10, 20)}, Width: 12, Join: c.join, Cap: c.cap, MiterLimit: c.limit, Color: half}
			s.only(line).covers(0.5, 0.04, c.inside)
			components, own := posed(transform.Pose{Angle: 0.4, Scale: v(0.4, -1.1)}, line)
			s.only(components...).covers(0.5, 0.13, func(at geom.Vec2) bool { return c.inside(own(at)) })
		}
	}},
	{"random translucent lines are blended once", func(s stage) {
		random := rand.New(rand.NewPCG(7, 8))
		for round := range rounds(12) {
			points, width := randomPoints(random, 2+random.IntN(12), 4+24*random.Float32()), 1+14*random.Float32()
			line := shapes.Line{Points: points, Closed: round%2 == 0, Width: width, Join: shapes.RoundJoin, Cap: shapes.RoundCap, Color: half}
			if line.Closed {
				points = append(points, points[0])
			}
			s.only(line).halfWithin(points, width/2)
		}
	}},
	{"random lines cover what their strokes do, with any join and cap", func(s stage) {
		random := rand.New(rand.NewPCG(9, 10))
		for round := range rounds(18) {
			var b shapes.Builder
			points, at, way := []geom.Vec2{}, v(-10, -10), v(12+4*random.Float32(), 0)
			b.MoveTo(at.X, at.Y)
			for range 5 {
				points, at, way = append(points, at), at.Add(way), way.Rotate(0.2+1.6*random.Float32())
				b.LineTo(points[len(points)-1].X, points[len(points)-1].Y)
			}
			join, ends, width := shapes.Join(round%3), shapes.Cap(round/3%3), 4+16*random.Float32()
			stroke := s.only(shapes.Path{Data: b.Outline(), Width: width, Join: join, Cap: ends, Color: half})
			// Where two edges share a pixel, a line takes the greater coverage and a path their sum.
			s.only(shapes.Line{Points: points, Width: width, Join: join, Cap: ends, Color: half}).each(0.27, func(at geom.Vec2) (render.Color, bool) {
				c := stroke.RGBAAt(int(at.X+32), int(32-at.Y))
				return render.RGB(c.R, c.G, c.B), true
			})
		}
	}},
	{"a bend tighter than the width is blended once, with a gradient too", func(s stage) {
		points := []geom.Vec2{v(-20, -3)}
		for i := float32(0); i < 30; i++ {
			points = append(points, v(0, -3).Rotate(i/29*2.4))
		}
		points = append(points, v(-14, 16))
		line := shapes.Line{Points: points, Width: 16, Join: shapes.RoundJoin, Cap: shapes.RoundCap, Gradient: []shapes.Stop{{Color: half}}}
		s.only(line).halfWithin(points, 8)
	}},
	{"a closed line is joined at its start", func(s stage) {
		s.only(shapes.Line{Points: []geom.Vec2{v(-9, -9), v(9, -9), v(9, 9), v(-9, 9), v(-9, -9)}, Closed: true, Width: 4, Color: half}).
			covers(0.5, 0.012, func(p geom.Vec2) bool { return within(p.X, p.Y, -11, -11, 11, 11) && !within(p.X, p.Y, -7, -7, 7, 7) })
	}},
	{"a thin line fades", func(s stage) {
		s.only(shapes.Line{Points: []geom.Vec2{v(-10, 0.5), v(10, 0.5)}, Width: 0.25}).shows(box(-10, 0, 10, 1, grey(0.25)))
	}},
	{"widths and colours go by distance", func(s stage) {
		points := []geom.Vec2{v(-30, 0), v(-25, 0), v(30, 0)}
		s.only(shapes.Line{Points: points, Width: 20, Widths: []float32{0, 1, 0.5}}).covers(1, 0.06, func(p geom.Vec2) bool {
			return fmath.Abs(p.X) < 30 && fmath.Abs(p.Y) < min((p.X+30)/3, 10-p.X/6)
		})
		s.only(shapes.Line{Points: points, Width: 8, Gradient: []shapes.Stop{{Color: red}, {At: 1, Color: blue}}}).shows(func(x, y float32) render.Color {
			return box(-30, -4, 30, 4, red.Lerp(blue, (x+30)/60))(x, y)
		})
	}},
	{"degenerate lines", func(s stage) {
		s.only(shapes.Line{}).blank()
		for _, points := range [][]geom.Vec2{{{}}, {{}, {}, {}}} {
			s.only(shapes.Line{Points: points, Width: 8, Closed: true}).blank()
			s.only(shapes.Line{Points: points, Width: 8, Cap: shapes.SquareCap, Widths: []float32{1, 2, 3}}).shows(box(-4, -4, 4, 4, white))
		}
		s.only(shapes.Line{Points: []geom.Vec2{v(-9, 0), v(9, 0), v(-9, 0)}, Width: 4, Color: half}).shows(box(-9, -2, 9, 2, grey(0.5)))
		s.only(shapes.Line{Points: []geom.Vec2{v(-1e6, 0), v(1e6, 0)}, Width: 4}).shows(box(-32, -2, 32, 2, white))
		s.reported()

		ends := []geom.Vec2{{}, v(9, 9)}
		s.only(shapes.Line{Points: []geom.Vec2{{}, v(nan, 0)}}).blank()
		s.only(shapes.Line{Points: []geom.Vec2{v(3e38, 0), v(float32(math.Inf(1)), 0)}}).blank()
		s.only(shapes.Line{Points: make([]geom.Vec2, 1_000_001)}).blank()
		s.only(shapes.Line{Points: ends, Width: -1}).blank()
		s.only(shapes.Line{Points: ends, Color: render.Color{R: nan}}).blank()
		s.only(shapes.Line{Points: ends, Gradient: []shapes.Stop{{At: nan}}}).blank()
		s.reported("points[1] has", "points[0] has", "1000000 segments, and the most is 65536", "width is negative", "color has", "gradient[0] has")
	}},
}
