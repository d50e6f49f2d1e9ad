// Package weave moves a grid of linked points by position-based dynamics. A rope is a grid of one column.
package weave

import (
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// A Pin holds a point at a place. One on a held Edge is part of a whole side that keeps its shape.
type Pin struct {
	Point int
	To    geom.Vec2
	Edge  bool
}

// A Capsule is all within a radius of a segment.
type Capsule struct {
	From, To geom.Vec2
	Radius   float32
}

// A Collider moves from one place to another during a step.
type Collider struct {
	Was, Now Capsule
	Friction float32
}

// A Sheet describes a grid, and has the memory to step it. One serves many grids in turn.
type Sheet struct {
	// Columns and Rows count points.
	Columns, Rows int
	// Top and Bottom are the lengths of the links across the first and the last row, and Drop is the height of a row.
	Top, Bottom, Drop float32
	// Points and Velocities are row after row.
	Points, Velocities []geom.Vec2
	// Air has the wind at each point.
	Air       []geom.Vec2
	Pins      []Pin
	Colliders []Collider
	Gravity   geom.Vec2
	// Mirrored says that the back of the grid is the side that should show.
	Mirrored bool
	// Drag and Damping are rates a second. Stiffness is from 0 to 1. Stretch is the part by which a link may be too long.
	Drag, Damping, Stiffness, Stretch float32
	Substeps                          int

	// free is 1 for each point that can move, and 0 for each that is pinned.
	free           []float32
	before, starts []geom.Vec2
	links, braces  []link
	laced          [5]float32
	discs          []disc
	tethers        []link
}

type link struct {
	a, b   int32
	length float32
}

// Resized returns a slice of a length, in s's memory if that is enough.
func Resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// Rest returns where a point lies when the grid is flat, from the middle of its top.
func (s *Sheet) Rest(point int) geom.Vec2 {
	column, row := point%s.Columns, point/s.Columns
	across := fmath.Lerp(s.Top, s.Bottom, float32(row)/float32(s.Rows-1))
	return geom.Vec2{X: float32(float32(2*column-s.Columns+1) / 2 * across), Y: float32(float32(-row) * s.Drop)}
}

func (s *Sheet) span(a, b int) float32 { return fmath.Sqrt(s.Rest(a).Sub(s.Rest(b)).LengthSquared()) }

// lace makes the links, which cannot stretch, and the braces, which resist shearing and bending.
func (s *Sheet) lace() {
	shape := [5]float32{float32(s.Columns), float32(s.Rows), s.Top, s.Bottom, s.Drop}
	if shape == s.laced {
		return
	}
	s.laced, s.links, s.braces = shape, s.links[:0], s.braces[:0]
	for i := range s.Columns * s.Rows {
		join := func(list *[]link, across, down int) {
			if column, row := i%s.Columns+across, i/s.Columns+down; column >= 0 && column < s.Columns && row < s.Rows {
				j := row*s.Columns + column
				*list = append(*list, link{int32(i), int32(j), s.span(i, j)})
			}
		}
		join(&s.links, 1, 0)
		join(&s.links, 0, 1)
		join(&s.braces, 1, 1)
		join(&s.braces, -1, 1)
	}
}

// Step moves the points on by some seconds. Each pinned one goes evenly from where it is to its pin.
func (s *Sheet) Step(seconds float32) {
	s.lace()
	n := len(s.Points)
	s.free, s.before, s.starts = Resized(s.free, n), Resized(s.before, n), s.starts[:0]
	for i := range s.free {
		s.free[i] = 1
	}
	for _, pin := range s.Pins {
		s.free[pin.Point], s.starts = 0, append(s.starts, s.Points[pin.Point])
	}
	s.measureTethers()
	// What starts inside a collider is put out with no speed gained.
	copy(s.before, s.Points)
	s.collide(0, 0)

	h := seconds / float32(s.Substeps)
	drag, damping := share(float32(s.Drag*h)), share(float32(s.Damping*h))
	// A spring's share of its error, as in extended position-based dynamics, keeps it the same at any number of substeps.
	spring := func(rate float32) float32 { return share(float32(float32(rate*h) * float32(rate*h))) }
	firm := float32(s.Stiffness * s.Stiffness)
	crush, shear, bend := spring(40+float32(400*firm)), spring(6+float32(400*firm)), spring(float32(1500*firm))
	unfold := spring(50)
	if s.Columns == 1 {
		crush = spring(120 + float32(400*firm))
	}
	for step := range s.Substeps {
		copy(s.before, s.Points)
		for i, v := range s.Velocities {
			v = v.Add(s.Gravity.Scale(h)).Lerp(s.Air[i], drag)
			s.Points[i] = s.Points[i].Add(v.Scale(h))
		}
		part := float32(step+1) / float32(s.Substeps)
		for i, pin := range s.Pins {
			s.Points[pin.Point] = pin.To.Lerp(s.starts[i], 1-part)
		}
		if bend > 0 {
			s.straighten(bend)
		}
		for _, l := range s.braces {
			s.relax(l, shear, shear)
		}
		s.unfold(unfold)
		s.tether()
		s.relaxLinks(crush)
		s.collide(part, 1/float32(s.Substeps))
		for i, p := range s.Points {
			s.Velocities[i] = p.Sub(s.before[i]).Scale(1 / h)
		}
		s.damp(damping)
	}
	s.tighten()
}

// share is the part of a difference that an implicit step removes, which is below 1 at any rate.
func share(x float32) float32 { return x / (1 + x) }

// mostSweeps bounds the passes over the links, there and back, in a substep.
const mostSweeps = 4

// relaxLinks goes on while links are well stretched, since what is left to tighten is removed less smoothly.
func (s *Sheet) relaxLinks(crush float32) {
	for range mostSweeps {
		for _, l := range s.links {
			s.relax(l, 1, crush)
		}
		taut := false
		for _, l := range slices.Backward(s.links) {
			taut = s.relax(l, 1, 0)-l.length > float32(l.length*s.Stretch)/2 || taut
		}
		if crush = 0; !taut {
			return
		}
	}
}

// relax removes a part of a link's error: one part if it is too long, and another if it is too short. It returns the length before.
func (s *Sheet) relax(l link, long, short float32) float32 {
	a, b, fa, fb := &s.Points[l.a], &s.Points[l.b], s.free[l.a], s.free[l.b]
	span := b.Sub(*a)
	length := fmath.Sqrt(span.LengthSquared())
	if length < l.length {
		long = short
	}
	if weight := float32(length * (fa + fb)); weight > 1e-20 {
		span = span.Scale(float32(long*(length-l.length)) / weight)
		*a, *b = a.Add(span.Scale(fa)), b.Sub(span.Scale(fb))
	}
	return length
}

// straighten draws each point towards the middle of its two neighbours in a line, and those towards it.
func (s *Sheet) straighten(part float32) {
	three := func(a, b, c int) {
		if weight := s.free[a] + float32(4*s.free[b]) + s.free[c]; weight > 0 {
			p := s.Points
			kink := p[a].Sub(p[b]).Add(p[c].Sub(p[b])).Scale(part / weight)
			p[a], p[b], p[c] = p[a].Sub(kink.Scale(s.free[a])), p[b].Add(kink.Scale(2*s.free[b])), p[c].Sub(kink.Scale(s.free[c]))
		}
	}
	for i := range s.Points {
		if i >= s.Columns && i+s.Columns < len(s.Points) {
			three(i-s.Columns, i, i+s.Columns)
		}
		if column := i % s.Columns; column > 0 && column < s.Columns-1 {
			three(i-1, i, i+1)
		}
	}
}

// unfold opens each cell that is nearly flat or inside out. To its links, a folded sheet is as good as a flat one.
func (s *Sheet) unfold(part float32) {
	side := float32(1)
	if s.Mirrored {
		side = -1
	}
	for row := range s.Rows - 1 {
		least := float32(fmath.Lerp(s.Top, s.Bottom, float32(row)/float32(s.Rows-1))*s.Drop) / 2
		for a := row * s.Columns; a < (row+1)*s.Columns-1; a++ {
			p, b, c, d := s.Points, a+1, a+s.Columns, a+s.Columns+1
			falling, rising := p[d].Sub(p[a]), p[b].Sub(p[c])
			lack := float32(least) - float32(side*falling.Cross(rising))
			weight := float32(rising.LengthSquared()*(s.free[a]+s.free[d])) + float32(falling.LengthSquared()*(s.free[b]+s.free[c]))
			if lack > 0 && weight > 0 {
				k := float32(side*float32(part*lack)) / (weight + float32(least))
				falling, rising = falling.Perp().Scale(k), rising.Perp().Scale(k)
				p[a], p[d] = p[a].Add(rising.Scale(s.free[a])), p[d].Sub(rising.Scale(s.free[d]))
				p[b], p[c] = p[b].Add(falling.Scale(s.free[b])), p[c].Sub(falling.Scale(s.free[c]))
			}
		}
	}
}

// damp evens out the velocities of neighbours, which calms ripples and leaves the motion of the whole alone.
func (s *Sheet) damp(part float32) {
	for _, l := range s.links {
		a, b := &s.Velocities[l.a], &s.Velocities[l.b]
		change := b.Sub(*a).Scale(part / 2)
		*a, *b = a.Add(change.Scale(s.free[l.a])), b.Sub(change.Scale(s.free[l.b]))
	}
}

// collide puts points outside the colliders as they are a part of the way through the step, of which a lapse has just passed.
func (s *Sheet) collide(part, lapse float32) {
	for _, c := range s.Colliders {
		from, radius := c.Was.From.Lerp(c.Now.From, part), c.Now.Radius
		axis := c.Was.To.Lerp(c.Now.To, part).Sub(from)
		reach := 1 / max(axis.LengthSquared(), 1e-20)
		for i, p := range s.Points {
			along := fmath.Clamp(float32(p.Sub(from).Dot(axis)*reach), 0, 1)
			out := p.Sub(from.Add(axis.Scale(along)))
			if out.LengthSquared() >= float32(radius*radius) || s.free[i] == 0 {
				continue
			}
			depth, normal := radius-out.Length(), out.Normalize()
			if normal == (geom.Vec2{}) {
				if normal = axis.Perp().Normalize(); normal == (geom.Vec2{}) {
					normal.X = 1
				}
			}
			surface := c.Now.From.Sub(c.Was.From).Lerp(c.Now.To.Sub(c.Was.To), along).Scale(lapse)
			grip := float32(c.Friction * depth)
			slide := fmath.Clamp(p.Sub(s.before[i]).Sub(surface).Dot(normal.Perp()), -grip, grip)
			s.Points[i] = p.Add(normal.Scale(depth)).Sub(normal.Perp().Scale(slide))
		}
	}
}
