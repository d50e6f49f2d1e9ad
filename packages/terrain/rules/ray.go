package rules

import (
	"math"

	"github.com/weft-engine/weft/core/geom3"
)

// MaxReach is the furthest that a ray goes, in metres.
const MaxReach = 20_000

// A Hit is where a ray meets the ground.
type Hit struct {
	Point    geom3.Point `doc:"Where."`
	Distance float32     `doc:"In metres from the ray's origin."`
	Ground   Sample      `doc:"What is there."`
}

// No slope of a world of size and relief 1 is steeper, and no peak higher.
const steepest, highest = 16, 750

// Cast returns the first place within reach, in metres, at which a ray meets the ground's triangles. Water does not stop it.
// A ray that starts underground hits at once, and one that has no direction or is not finite never does.
func (w World) Cast(ray geom3.Ray, reach float32) (Hit, bool) {
	d, o := ray.Direction.Normalize(), ray.Origin
	if !o.Finite() || !d.Finite() || d == (geom3.Vec3{}) || !(reach >= 0) || max(math.Abs(o.X), math.Abs(o.Z)) > Extent {
		return Hit{}, false
	}
	l := w.landscape()
	dx, dy, dz, end := float64(d.X), float64(d.Y), float64(d.Z), float64(min(reach, MaxReach))
	at := func(t float64) geom3.Point {
		return geom3.Point{X: o.X + float64(dx*t), Y: o.Y + float64(dy*t), Z: o.Z + float64(dz*t)}
	}
	// The ray can come no nearer to the ground than this for each metre that it goes.
	closing := float64(steepest*l.relief*l.shrink*math.Sqrt(float64(dx*dx)+float64(dz*dz))) - dy
	var behind trail
	t, gap := 0.0, o.Y-behind.height(&l, o.X, o.Z)
	for gap > 0 {
		p := at(t)
		if t >= end || closing <= 0 || (dy >= 0 && p.Y > float64(highest*l.relief)) {
			return Hit{}, false
		}
		// The ground is flat as far as the next edge of a triangle, so the gap changes evenly.
		edge := min(untilEdge(p.X, dx), untilEdge(p.Z, dz), untilEdge(p.X-p.Z, dx-dz))
		next := min(t+max(edge, gap/closing), end)
		p = at(next)
		nextGap := p.Y - behind.height(&l, p.X, p.Z)
		if nextGap <= 0 {
			next = between(t, next, gap/(gap-nextGap))
		}
		t, gap = next, nextGap
	}
	p := at(t)
	return Hit{p, float32(t), w.At(p.X, p.Z)}, true
}

// untilEdge returns how far a ray goes until a coordinate, which changes at a rate, is next a multiple of Spacing.
// It passes over one that the ray is on, give or take rounding.
func untilEdge(x, rate float64) float64 {
	if rate < 0 {
		x, rate = -x, -rate
	}
	if rate == 0 {
		return math.Inf(1)
	}
	return (float64((math.Floor(float64((x+1e-5)/Spacing))+1)*Spacing) - x) / rate
}

// A trail keeps the knots and the vertices of the last cell, most of which the next one shares.
type trail struct {
	knots    recent[knot]
	vertices recent[float64]
}

// recent holds a value for each corner of a square of some grid.
type recent[T any] [2][2]struct {
	i, j  int64
	known bool
	value T
}

func (r *recent[T]) at(i, j int64, compute func() T) T {
	e := &r[i&1][j&1]
	if !e.known || e.i != i || e.j != j {
		e.i, e.j, e.known, e.value = i, j, true, compute()
	}
	return e.value
}

func (t *trail) height(l *landscape, x, z float64) float64 {
	i, u := cellOf(x)
	j, v := cellOf(z)
	var s span
	for k := range int64(len(s)) {
		column, row := i>>knotShift+k&1, j>>knotShift+k>>1
		s[k] = t.knots.at(column, row, func() knot { return l.knot(column, row) })
	}
	height := func(right, down int64) float64 {
		return t.vertices.at(i+right, j+down, func() float64 { return float64(l.corner(&s, i, j, right, down).height) })
	}
	right := int64(1)
	if u < v {
		right = 0
	}
	corner := height(right, 1-right)
	return between(height(0, 0), corner, float64(max(u, v))) + float64(float64(min(u, v))*(height(1, 1)-corner))
}
