package shapes

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes/internal/cover"
	"github.com/weft-engine/weft/packages/shapes/internal/heap"
	"github.com/weft-engine/weft/packages/shapes/internal/outline"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/figure"
)

// Path fills an outline and then strokes it. Each pixel takes the part of it that is covered, at any zoom, rotation and scale,
// and neither the fill nor the stroke is blended twice where it overlaps itself.
//
// With no paint at all it is white: stroked if it has a Width, and otherwise filled. Data with a mistake is drawn as far
// as that, as in SVG, and reported once.
type Path struct {
	Data       Outline         `doc:"SVG path data."`
	YDown      bool            `doc:"Takes the data, the origin and the paints to have Y downwards, as in an SVG file, and draws them upright."`
	Origin     geom.Vec2       `doc:"The point of the data that lies at the entity's position."`
	Fill       Paint           `doc:"What fills the inside. Parts that are open count as closed."`
	Rule       Rule            `doc:"What is inside, where the outline overlaps itself."`
	Stroke     Paint           `doc:"What is drawn along the outline."`
	Width      float32         `weft:"min=0" doc:"Of the stroke, in units; zero means 1."`
	Join       Join            `doc:"The shape of the stroke's corners."`
	Cap        Cap             `doc:"The shape of the stroke's ends, and of each dash's."`
	MiterLimit float32         `weft:"min=0" doc:"The longest miter, in widths; zero means 4."`
	Dashes     []float32       `doc:"Lengths of stroke and of gap, in turn, in units."`
	DashOffset float32         `doc:"How far into the dashes the stroke starts."`
	Color      render.Color    `doc:"Multiplies both paints. All zeros means white."`
	Material   render.Material `doc:"A built-in material or a file; none is default_sprite."`
	Z          float32         `doc:"The place in the drawing order; higher is in front."`
	YSort      bool            `doc:"Sorts by the entity's height among things at the same z; lower is in front."`
	Hidden     bool            `doc:"Draws nothing."`
}

// A Paint is a colour or a gradient. The zero Paint draws nothing.
type Paint struct {
	Color    render.Color `doc:"The colour, or with a gradient, what multiplies that."`
	Gradient []Stop       `doc:"The colours of a gradient."`
	Radial   bool         `doc:"Makes the gradient circles around its start."`
	From     geom.Vec2    `doc:"Where the gradient starts, in the data's coordinates."`
	To       geom.Vec2    `doc:"Where it ends. If this equals the start, it spans what is painted: from left to right, or from the middle out."`
}

// A Rule says which points are inside an outline.
type Rule uint8

const (
	// NonZero fills what the outline winds round. A hole must go the other way round.
	NonZero Rule = iota
	// EvenOdd fills what lies within an odd number of loops.
	EvenOdd
)

// Names returns each rule's name in files and scripts.
func (Rule) Names() []string { return []string{"nonzero", "evenodd"} }

func (p *Paint) shows() bool { return p.Color != render.Color{} || len(p.Gradient) > 0 }

func (p *Paint) digest(d *digest) {
	mix(d, p.Gradient)
	d.numbers(p.Color.R, p.Color.G, p.Color.B, p.Color.A, number(p.Radial), p.From.X, p.From.Y, p.To.X, p.To.Y)
}

func (p *Paint) check(s *sketch, field, gradient string) bool {
	return s.checkNumbers(field, p.Color.R, p.Color.G, p.Color.B, p.Color.A, p.From.X, p.From.Y, p.To.X, p.To.Y) && s.checkStops(gradient, p.Gradient)
}

func (a *Path) build(p *painter, f *figure.Figure, k *kept) {
	if !p.show(f, k, "Path", look{a.Color, a.Material, a.Z, a.YSort, a.Hidden}) {
		return
	}
	d, s := &p.digest, &p.sketch
	d.text(string(a.Data))
	a.Fill.digest(d)
	a.Stroke.digest(d)
	mix(d, a.Dashes)
	d.numbers(s.pixel, number(a.YDown), a.Origin.X, a.Origin.Y, float32(a.Rule), a.Width, float32(a.Join), float32(a.Cap), a.MiterLimit, a.DashOffset)
	if p.stale(k) {
		a.sketch(s)
		p.commit(f, k, "Path", 0)
	}
}

type pathScratch struct {
	segments              []outline.Segment
	lines, dashes, stroke outline.Polygons
	sweep                 cover.Sweep
	grid                  cover.Grid
}

func (a *Path) sketch(s *sketch) {
	valid := s.checkNumbers("origin", a.Origin.X, a.Origin.Y) && a.Fill.check(s, "fill", "fill.gradient") && a.Stroke.check(s, "stroke", "stroke.gradient") &&
		s.checkSizes("width", a.Width) && s.checkSizes("miterLimit", a.MiterLimit) && s.checkSizes("dashes", a.Dashes...) && s.checkNumbers("dashOffset", a.DashOffset)
	if !valid {
		return
	}
	var err error
	if s.paths.segments, err = outline.Parse(s.paths.segments[:0], string(a.Data)); err != nil {
		s.fail("data: %w", err)
	}
	plain := !a.Fill.shows() && !a.Stroke.shows()
	if a.Fill.shows() || plain && a.Width == 0 {
		a.paint(s, &a.Fill, false)
	}
	if a.Stroke.shows() || plain && a.Width != 0 {
		a.paint(s, &a.Stroke, true)
	}
}

// paint adds the fill or the stroke. One with too many corners for its zoom gets coarser curves.
func (a *Path) paint(s *sketch, paint *Paint, stroke bool) {
	const finest, coarsest = 1.0 / 32, 1 << 12
	for pixels := finest; pixels <= coarsest; pixels *= 16 {
		polygons := a.polygons(&s.paths, pixels*float64(s.pixel), stroke)
		if polygons == nil {
			continue
		}
		for i := range polygons.Corners {
			polygons.Corners[i].Point = a.place(polygons.Corners[i].Point)
		}
		boundary, ok := s.paths.sweep.Boundary(polygons, !stroke && a.Rule == EvenOdd)
		if !ok {
			s.fail("the outline is too tangled to draw")
		} else if s.paths.grid.Divide(boundary, 4*float64(s.pixel)) {
			a.addFill(s, paint)
		}
		return
	}
	s.fail("the outline and its dashes need more than %d corners", outline.MaxPoints)
}

// polygons returns nil if they would have too many corners.
func (a *Path) polygons(p *pathScratch, tolerance float64, stroke bool) *outline.Polygons {
	result := &p.lines
	if result.Flatten(p.segments, tolerance, stroke); stroke && !result.Full() {
		if len(a.Dashes) > 0 && slices.Max(a.Dashes) > 0 {
			if result = &p.dashes; !result.Dash(&p.lines, a.Dashes, float64(a.DashOffset), float64(slices.Max(a.Dashes))*1e-7) {
				return nil
			}
		}
		pen := outline.Pen{
			Radius: float64(cmp.Or(a.Width, 1)) / 2, Join: outline.Join(a.Join), Cap: outline.Cap(a.Cap), MiterLimit: float64(miterLimit(a.MiterLimit)),
		}
		p.stroke.Stroke(result, pen, tolerance)
		result = &p.stroke
	}
	if result.Full() {
		return nil
	}
	return result
}

// place takes a point of the data to the entity's own space.
func (a *Path) place(p outline.Point) outline.Point {
	if p.X, p.Y = p.X-float64(a.Origin.X), p.Y-float64(a.Origin.Y); a.YDown {
		p.Y = -p.Y
	}
	return p
}

func point(v geom.Vec2) outline.Point  { return outline.Point{X: float64(v.X), Y: float64(v.Y)} }
func vector(p outline.Point) geom.Vec2 { return geom.Vec2{X: float32(p.X), Y: float32(p.Y)} }

// addFill adds the sketch's grid. fill.wgsl says what the words are.
func (a *Path) addFill(s *sketch, paint *Paint) {
	g := &s.paths.grid
	bounds := geom.Rect{Min: vector(g.Min), Max: vector(g.Max)}
	from, size := vector(a.place(point(paint.From))), bounds.Size()
	way := vector(a.place(point(paint.To))).Sub(from)
	if way.LengthSquared() == 0 {
		if from, way = bounds.Min, (geom.Vec2{X: size.X}); paint.Radial {
			from, way = bounds.Center(), geom.Vec2{X: max(size.X, size.Y) / 2}
		}
	}
	shape, columns, rows := s.begin(orWhite(paint.Color), source{}), float64(g.Columns), float64(g.Rows)
	s.words = append(s.words,
		heap.Word{bounds.Min.X, bounds.Min.Y, float32(columns / (g.Max.X - g.Min.X)), float32(rows / (g.Max.Y - g.Min.Y))},
		heap.Word{float32(columns), float32(rows), number(paint.Radial)},
		heap.Word{from.X, from.Y, way.X, way.Y})
	pieces := len(s.words) - int(shape) + len(g.Cells)
	for _, c := range g.Cells {
		s.words = append(s.words, heap.Word{float32(pieces + c.First), float32(pieces + c.End), float32(c.Backdrop)})
	}
	for _, piece := range g.Pieces {
		s.words = append(s.words, piece)
	}
	s.addStops(shape, paint.Gradient)
	s.elements, s.bounds = append(s.elements, element{kind: kindFill, shape: shape}), s.bounds.Union(bounds)
}
