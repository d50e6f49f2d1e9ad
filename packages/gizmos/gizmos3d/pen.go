package gizmos3d

import (
	"cmp"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gizmos/internal/sheets"
	"github.com/weft-engine/weft/render"
)

// A Style says how a shape looks, and for how long. The zero Style is a white line, one pixel wide, that solid things hide.
type Style struct {
	Color   core.Color `doc:"Of the lines. Zero is white."`
	Width   float32    `weft:"min=0" doc:"Of the lines, in pixels at any distance. Zero means 1, or 5 for a point."`
	OnTop   bool       `doc:"Shows it through whatever is in front."`
	Layer   uint8      `weft:"max=31" doc:"It shows in the views that have this layer."`
	Seconds float32    `weft:"min=0" doc:"How long it stays. Zero is one tick, or one frame if a frame drew it."`
}

// A form says what a mark's fields are.
type form uint8

const (
	line   form = iota // from at to to
	arrow              // the same, with a head
	box                // about at, with a size and a turn
	circle             // about at, with the radius size.X, across the turn's Y
	sphere             // about at, with the radius size.X
	grid               // about at, with size.Y cells of size.X each way, across the turn's Y
)

// A mark is one shape, which each view cuts into lines of its own.
type mark struct {
	at, to geom3.Point
	turn   geom3.Quat
	size   geom3.Vec3
	color  core.Color
	width  float32
	form   form
	onTop  bool
	layer  render.Layer
}

// A Pen is the system parameter that draws. Any phase can take it, as can observers and commands, and it makes no system
// wait for another that draws.
//
// What a tick draws stays until the next tick has run, and through a pause unless its system draws again.
// What a frame draws lasts that frame. A shape with a number that is not finite, or a negative size, is ignored.
type Pen struct{ nib sheets.Nib[mark] }

// Bind implements [archetypes.Binder].
func (p *Pen) Bind(s *archetypes.Scope) { p.nib = sheets.NewNib[mark](s, "gizmos3d") }

// Part returns a pen for the body of [archetypes.Parallel], which must not draw with the system's own. Parts lie over
// what that draws, in the order of their keys, so give each chunk its own: the Index of its [archetypes.Span].
func (p *Pen) Part(key int) Pen { return Pen{p.nib.Part(key)} }

// Line draws a line with round ends.
func (p *Pen) Line(from, to geom3.Point, s Style) { p.add(mark{form: line, at: from, to: to}, s) }

// Arrow draws a line with a head at to. The head's size is in pixels, and grows with the width.
func (p *Pen) Arrow(from, to geom3.Point, s Style) { p.add(mark{form: arrow, at: from, to: to}, s) }

// Point draws a dot, as many pixels across as the style is wide.
func (p *Pen) Point(at geom3.Point, s Style) {
	s.Width = cmp.Or(s.Width, 5)
	p.Line(at, at, s)
}

// Polyline draws a line through points.
func (p *Pen) Polyline(points []geom3.Point, s Style) {
	for i := 1; i < len(points); i++ {
		p.Line(points[i-1], points[i], s)
	}
}

// Box draws the twelve edges of a box, turned about its centre.
func (p *Pen) Box(center geom3.Point, size geom3.Vec3, rotation geom3.Quat, s Style) {
	p.add(mark{form: box, at: center, size: size, turn: rotation}, s)
}

// Circle draws a circle about an axis. With a zero axis it is level.
func (p *Pen) Circle(center geom3.Point, axis geom3.Vec3, radius float32, s Style) {
	if axis.Finite() {
		p.add(mark{form: circle, at: center, size: geom3.Vec3{X: radius}, turn: geom3.Between(geom3.Vec3{Y: 1}, axis)}, s)
	}
}

// Sphere draws a sphere's outline as each view sees it, and a circle about each of the world's axes.
func (p *Pen) Sphere(center geom3.Point, radius float32, s Style) {
	p.add(mark{form: sphere, at: center, size: geom3.Vec3{X: radius}}, s)
}

// Grid draws a square of so many cells each way, which is level unless it is turned.
func (p *Pen) Grid(center geom3.Point, rotation geom3.Quat, cell float32, cells int, s Style) {
	if cells > 0 {
		p.add(mark{form: grid, at: center, size: geom3.Vec3{X: cell, Y: float32(min(cells, MaxCells))}, turn: rotation}, s)
	}
}

// Axes draws arrows along a rotation's X, Y and Z: red, green and blue, unless the style has a colour.
func (p *Pen) Axes(origin geom3.Point, rotation geom3.Quat, length float32, s Style) {
	if length < 0 || !finite(rotation) {
		return
	}
	given := s.Color
	for i, axis := range rotation.Basis() {
		s.Color = cmp.Or(given, [...]core.Color{{R: 1, G: 0.05, B: 0.05, A: 1}, {R: 0.1, G: 0.8, B: 0.05, A: 1}, {R: 0.05, G: 0.2, B: 1, A: 1}}[i])
		p.Arrow(origin, origin.Add(axis.Scale(length)), s)
	}
}

func finite(q geom3.Quat) bool { return fmath.Finite(q.X + q.Y + q.Z + q.W) }

func (p *Pen) add(m mark, s Style) {
	if p.nib.Unseen(s.Seconds) {
		return
	}
	sum := m.size.X + m.size.Y + m.size.Z + s.Width + s.Seconds + s.Color.R + s.Color.G + s.Color.B + s.Color.A
	if !fmath.Finite(sum) || !m.at.Finite() || !m.to.Finite() || !finite(m.turn) || min(m.size.X, m.size.Y, m.size.Z, s.Width) < 0 {
		return
	}
	m.color, m.width = cmp.Or(s.Color, core.Color{R: 1, G: 1, B: 1, A: 1}), cmp.Or(s.Width, 1)
	m.onTop, m.layer = s.OnTop, render.Layer{Index: s.Layer}
	p.nib.Add(&m, s.Seconds)
}
