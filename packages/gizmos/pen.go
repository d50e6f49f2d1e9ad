package gizmos

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/gizmos/internal/sheets"
)

// A Style says how a shape looks, and for how long. The zero Style is a white line, one pixel wide.
type Style struct {
	Color   core.Color `doc:"Of the line or outline. With no fill either, it is white."`
	Fill    core.Color `doc:"Of the inside, if the shape has one."`
	Width   float32    `weft:"min=0" doc:"Of the line, in pixels at any zoom. Zero means 1, or 5 for a point."`
	Seconds float32    `weft:"min=0" doc:"How long it stays. Zero is one tick, or one frame if a frame drew it."`
}

// A Pen is the system parameter that draws. Any phase can take it, as can observers, commands and render systems,
// and it makes no system wait for another that draws.
//
// What a tick draws stays until the next tick has run, and through a pause unless its system draws again.
// What a frame draws lasts that frame. A shape with a number that is not finite, or a negative size, is ignored.
type Pen struct{ nib sheets.Nib[mark] }

// Bind implements [archetypes.Binder].
func (p *Pen) Bind(s *archetypes.Scope) { p.nib = sheets.NewNib[mark](s, "gizmos") }

// Part returns a pen for the body of [archetypes.Parallel], which must not draw with the system's own. Parts lie over
// what that draws, in the order of their keys, so give each chunk its own: the Index of its [archetypes.Span].
func (p *Pen) Part(key int) Pen { return Pen{p.nib.Part(key)} }

// Line draws a line with round ends.
func (p *Pen) Line(from, to geom.Vec2, s Style) { p.add(capsule, from, to, geom.Vec2{}, 0, s.line()) }

// Arrow draws a line with a head at to. The head's size is in pixels, and grows with the width.
func (p *Pen) Arrow(from, to geom.Vec2, s Style) { p.add(arrow, from, to, geom.Vec2{}, 0, s.line()) }

// Point draws a dot, as many pixels across as the style is wide.
func (p *Pen) Point(at geom.Vec2, s Style) {
	if s.Width == 0 {
		s.Width = 5
	}
	p.Line(at, at, s)
}

// Polyline draws a line through points.
func (p *Pen) Polyline(points []geom.Vec2, s Style) {
	for i := 1; i < len(points); i++ {
		p.Line(points[i-1], points[i], s)
	}
}

// Polygon draws a closed outline, whose points run either way. Only a convex one is filled correctly.
// It needs three points.
func (p *Pen) Polygon(points []geom.Vec2, s Style) {
	if len(points) < 3 {
		return
	}
	var middle geom.Vec2
	for _, point := range points {
		middle = middle.Add(point.Sub(points[0]))
	}
	if middle = points[0].Add(middle.Scale(1 / float32(len(points)))); !fmath.Finite(middle.X + middle.Y) {
		return
	}
	if s.Fill != (core.Color{}) {
		for i, point := range points {
			p.add(wedge, point, points[(i+1)%len(points)], middle, 0, s)
		}
		if s.Color == (core.Color{}) {
			return
		}
	}
	p.Polyline(points, s)
	p.Line(points[len(points)-1], points[0], s)
}

// Circle draws a circle.
func (p *Pen) Circle(center geom.Vec2, radius float32, s Style) { p.Capsule(center, center, radius, s) }

// Capsule draws all that is within a radius of the line from one point to another.
func (p *Pen) Capsule(from, to geom.Vec2, radius float32, s Style) {
	p.add(capsule, from, to, geom.Vec2{}, radius, s)
}

// Box draws a rectangle, turned counter-clockwise about its centre.
func (p *Pen) Box(center, size geom.Vec2, angle float32, s Style) {
	if size.X >= 0 && size.Y >= 0 {
		axis := geom.Vec2{X: 1}
		if angle != 0 {
			axis.Y, axis.X = fmath.SinCos(angle)
		}
		p.add(box, center, axis, size.Scale(0.5), 0, s)
	}
}

// Rect draws an upright rectangle.
func (p *Pen) Rect(r geom.Rect, s Style) { p.Box(r.Center(), r.Size(), 0, s) }

// line returns the style for a shape that has no inside, which takes the fill's colour if it has no other.
func (s Style) line() Style {
	if s.Color == (core.Color{}) {
		s.Color = s.Fill
	}
	s.Fill = core.Color{}
	return s
}

func (p *Pen) add(form form, a, b, c geom.Vec2, radius float32, s Style) {
	if p.nib.Unseen(s.Seconds) {
		return
	}
	sum := a.X + a.Y + b.X + b.Y + c.X + c.Y + radius + s.Width + s.Seconds + total(s.Color) + total(s.Fill)
	if !fmath.Finite(sum) || radius < 0 || s.Width < 0 {
		return
	}
	if s.Color == (core.Color{}) && s.Fill == (core.Color{}) {
		s.Color = core.Color{R: 1, G: 1, B: 1, A: 1}
	}
	if s.Width == 0 {
		s.Width = 1
	}
	p.nib.Add(&mark{a: a, b: b, c: c, radius: radius, width: s.Width, color: s.Color, fill: s.Fill, form: form}, s.Seconds)
}

func total(c core.Color) float32 { return c.R + c.G + c.B + c.A }
