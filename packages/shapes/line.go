package shapes

import (
	"cmp"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes/internal/heap"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/figure"
)

// Line draws an anti-aliased line through points of its entity's own space. A lone point shows its caps.
//
// A translucent line is blended once at its joins. Where it comes back to cross itself it is blended twice, unless it has one
// colour, at most 1,024 segments, and at most 64 of them in the loop. The stroke of a [Path] has no such limit.
type Line struct {
	Points     []geom.Vec2     `doc:"What it passes through."`
	Closed     bool            `doc:"Joins the last point to the first."`
	Width      float32         `weft:"min=0" doc:"In units; zero means 1."`
	Widths     []float32       `doc:"Factors of the width, at even steps from the start to the end: [1, 0] tapers to a point."`
	Color      render.Color    `doc:"Multiplies the gradient and the image. All zeros means white."`
	Gradient   []Stop          `doc:"Colours from the start to the end, by distance."`
	Join       Join            `doc:"The shape of its corners."`
	Cap        Cap             `doc:"The shape of its ends."`
	MiterLimit float32         `weft:"min=0" doc:"The longest miter, in widths; zero means 4."`
	Image      sprite.Image    `doc:"Laid along the line, with its top on the left-hand side."`
	Region     sprite.Region   `doc:"The part of the image to use."`
	Filter     sprite.Filter   `doc:"How the image looks when it is not drawn pixel for pixel."`
	Repeat     float32         `weft:"min=0" doc:"The length of each repeat of the image, in units. Zero stretches it over the whole line."`
	Material   render.Material `doc:"A built-in material or a file; none is default_sprite."`
	Z          float32         `doc:"The place in the drawing order; higher is in front."`
	YSort      bool            `doc:"Sorts by the entity's height among things at the same z; lower is in front."`
	Hidden     bool            `doc:"Draws nothing."`
}

// mostCrossingSegments keeps a long scribble from making every pixel look at 128 segments.
const mostCrossingSegments = 1024

func (l *Line) build(p *painter, f *figure.Figure, k *kept) {
	if !p.show(f, k, "Line", look{l.Color, l.Material, l.Z, l.YSort, l.Hidden}) {
		return
	}
	d, s := &p.digest, &p.sketch
	mix(d, l.Points)
	mix(d, l.Widths)
	mix(d, l.Gradient)
	d.numbers(s.pixel, number(l.Closed), l.Width, float32(l.Join), float32(l.Cap), l.MiterLimit, l.Repeat)
	d.source(source{l.Image, l.Region, l.Filter})
	if p.stale(k) {
		l.sketch(s)
		p.commit(f, k, "Line", l.Image)
	}
}

func (l *Line) sketch(s *sketch) {
	if len(l.Points) == 0 || !s.checkCount("segments", len(l.Points)-1, MaxSegments) || !s.checkPoints("points", l.Points) || !l.checkStyle(s) {
		return
	}
	s.ribbon.Reset(s.pixel)
	for _, p := range l.Points {
		s.ribbon.Add(p.X, p.Y, 0)
	}
	closed := l.Closed && s.ribbon.Close()
	s.ribbon.Spread()
	l.addRibbon(s, closed)
}

func (l *Line) checkStyle(s *sketch) bool {
	return s.checkSizes("width", l.Width) && s.checkSizes("widths", l.Widths...) && s.checkStops("gradient", l.Gradient) &&
		s.checkSizes("miterLimit", l.MiterLimit) && s.checkSizes("repeat", l.Repeat)
}

// addRibbon adds the sketch's ribbon, in the line's style. ribbon.wgsl says what the words are.
func (l *Line) addRibbon(s *sketch, closed bool) {
	r := &s.ribbon
	if r.Widen(cmp.Or(l.Width, 1), l.Widths); len(r.Knots) == 1 {
		if l.Cap == ButtCap {
			return
		}
		r.Dot()
	}
	segments, limit := len(r.Knots)-1, miterLimit(l.MiterLimit)
	shape := s.begin(white(), source{l.Image, l.Region, l.Filter})
	s.words = append(s.words,
		heap.Word{float32(segments), number(closed), float32(min(l.Join, RoundJoin)), float32(min(l.Cap, RoundCap))},
		heap.Word{limit, l.Repeat})
	for _, k := range r.Knots {
		s.words = append(s.words, heap.Word{k.X, k.Y, k.Radius, k.At}, heap.Word{k.DX, k.DY, k.Length, k.Distance})
	}
	s.addStops(shape, l.Gradient)
	if l.Join != MiterJoin {
		limit = 1
	}
	// Where a line of many colours crosses itself, one part should lie over the other.
	crossings := len(l.Gradient) == 0 && l.Image == 0 && segments <= mostCrossingSegments
	for i, rivals := range r.Rivals(closed, limit, crossings) {
		s.elements = append(s.elements, element{kindRibbon, shape, [6]uint32{uint32(i), uint32(rivals.Before), uint32(rivals.After)}})
	}
	left, bottom, right, top := r.Bounds()
	s.bounds = s.bounds.Union(geom.Rect{Min: geom.Vec2{X: left, Y: bottom}, Max: geom.Vec2{X: right, Y: top}})
}
