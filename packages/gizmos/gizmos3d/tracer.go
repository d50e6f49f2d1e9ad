package gizmos3d

import (
	"math"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
)

// A piece is a straight line between two points relative to a view's eye, and one instance of the draw.
type piece struct {
	a     geom3.Vec3
	width float32
	b     geom3.Vec3
	flags float32
	color core.Color
}

const pieceBytes = 48

// The flags of a piece. The shader has the same numbers.
const onTop, joined = 1, 2

// A spot is a place or a displacement in a view: right, up and ahead of the eye. It is in float64 so that a line from
// horizon to horizon can be cut where it passes the eye.
type spot [3]float64

func (s spot) plus(o spot, times float64) spot {
	return spot{s[0] + o[0]*times, s[1] + o[1]*times, s[2] + o[2]*times}
}

func (s spot) dot(o spot) float64 { return s[0]*o[0] + s[1]*o[1] + s[2]*o[2] }

func (s spot) cross(o spot) spot {
	return spot{s[1]*o[2] - s[2]*o[1], s[2]*o[0] - s[0]*o[2], s[0]*o[1] - s[1]*o[0]}
}

func (s spot) length() float64 { return math.Sqrt(s.dot(s)) }

// A tracer turns marks into the pieces that one view shows.
type tracer struct {
	eye geom3.Point
	// axes are the view's right, up and ahead.
	axes [3]spot
	near float64
	// A pixel covers fixed + spread × depth metres, and the view is twice halfWidth by twice halfHeight pixels.
	fixed, spread, halfWidth, halfHeight float64

	pieces     []piece
	overflowed bool
}

func (t *tracer) vector(x, y, z float64) spot {
	v := spot{x, y, z}
	return spot{v.dot(t.axes[0]), v.dot(t.axes[1]), v.dot(t.axes[2])}
}

func (t *tracer) place(p geom3.Point) spot { return t.vector(p.X-t.eye.X, p.Y-t.eye.Y, p.Z-t.eye.Z) }

func (t *tracer) basis(turn geom3.Quat) (axes [3]spot) {
	for i, v := range turn.Basis() {
		axes[i] = t.vector(float64(v.X), float64(v.Y), float64(v.Z))
	}
	return axes
}

// pixel returns the metres that a pixel covers at a spot.
func (t *tracer) pixel(at spot) float64 { return t.fixed + t.spread*max(at[2], t.near) }

// inside returns, for the near plane and each side, a number that is negative if a spot lies beyond it. The sides are a
// margin of pixels outside the view.
func (t *tracer) inside(s spot, margin float64) [5]float64 {
	pixel := t.fixed + t.spread*s[2]
	x, y := (t.halfWidth+margin)*pixel, (t.halfHeight+margin)*pixel
	return [5]float64{s[2] - t.near, x - s[0], x + s[0], y - s[1], y + s[1]}
}

// hidden reports whether all within a radius of a spot is out of view.
func (t *tracer) hidden(center spot, radius float64, m *mark) bool {
	margin := float64(m.width) + 2
	slack := radius * (1 + t.spread*(max(t.halfWidth, t.halfHeight)+margin))
	for _, d := range t.inside(center, margin) {
		if d < -slack {
			return true
		}
	}
	return false
}

// line adds the part of a line that is in view.
func (t *tracer) line(a, b spot, m *mark, flags float32) {
	enter, leave := 0.0, 1.0
	at, bt := t.inside(a, float64(m.width)+2), t.inside(b, float64(m.width)+2)
	for i, from := range at {
		switch to := bt[i]; {
		case from < 0 && to < 0:
			return
		case from < 0:
			enter = max(enter, from/(from-to))
		case to < 0:
			leave = min(leave, from/(from-to))
		}
	}
	if !(enter <= leave) {
		return
	}
	if m.onTop {
		flags += onTop
	}
	along := b.plus(a, -1)
	p := piece{t.lifted(a.plus(along, enter), m), m.width, t.lifted(a.plus(along, leave), m), flags, m.color}
	if len(t.pieces) == MaxLines {
		t.overflowed = true
	} else if p.a.Finite() && p.b.Finite() {
		t.pieces = append(t.pieces, p)
	}
}

// lifted returns a spot relative to the eye, a little nearer but on the same pixel, so that a line shows on the surface
// that it lies in.
func (t *tracer) lifted(s spot, m *mark) geom3.Vec3 {
	lift := float64(m.width) + 2
	s = spot{}.plus(s, 1-min(lift*t.spread, 0.02))
	s[2] -= lift * t.fixed
	v := spot{}.plus(t.axes[0], s[0]).plus(t.axes[1], s[1]).plus(t.axes[2], s[2])
	return geom3.Vec3{X: float32(v[0]), Y: float32(v[1]), Z: float32(v[2])}
}
