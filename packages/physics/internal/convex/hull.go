// Package convex is the geometry of convex shapes: their mass, their distance and contact, and casts against them.
//
// Every shape is a [Hull]. Functions of two hulls take both in one frame; use that of the larger, where numbers are small.
package convex

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// Vec is a point or a direction.
type Vec = geom.Vec2

// MaxPoints is the most corners of a hull.
const MaxPoints = 8

// A Hull is everything within Radius of a core: a point, a segment or a convex polygon.
// So it is a circle, a capsule, a segment, or a polygon with sharp or round corners.
type Hull struct {
	Count  int32
	Radius float32
	// Points run counter-clockwise, and Normals[i] points out of the edge that starts at Points[i].
	Points, Normals [MaxPoints]Vec
}

// New returns the hull around one to [MaxPoints] distinct points, which are the corners of a convex polygon in either order.
func New(radius float32, points ...Vec) Hull {
	h := Hull{Count: int32(len(points)), Radius: radius}
	var area float32
	for i := 2; i < len(points); i++ {
		area += points[i-1].Sub(points[0]).Cross(points[i].Sub(points[0]))
	}
	for i, p := range points {
		if area < 0 {
			i = len(points) - 1 - i
		}
		h.Points[i] = p
	}
	for i := 0; i < len(points) && len(points) > 1; i++ {
		h.Normals[i] = h.Points[i].Sub(h.Points[h.next(i)]).Perp().Normalize()
	}
	return h
}

// Box returns a rectangle about the origin.
func Box(width, height float32) Hull {
	x, y := width/2, height/2
	return New(0, Vec{X: -x, Y: -y}, Vec{X: x, Y: -y}, Vec{X: x, Y: y}, Vec{X: -x, Y: y})
}

func (h *Hull) next(i int) int {
	if i+1 == int(h.Count) {
		return 0
	}
	return i + 1
}

// A Pose turns about the origin, and then moves.
type Pose struct {
	At       Vec
	Cos, Sin float32
}

// PoseOf returns the pose at a point and an angle.
func PoseOf(at Vec, angle float32) Pose {
	sin, cos := fmath.SinCos(angle)
	return Pose{at, cos, sin}
}

// Turn takes a direction out of the pose's frame.
func (p Pose) Turn(v Vec) Vec {
	return Vec{X: float32(p.Cos*v.X) - float32(p.Sin*v.Y), Y: float32(p.Sin*v.X) + float32(p.Cos*v.Y)}
}

// Unturn takes a direction into the pose's frame.
func (p Pose) Unturn(v Vec) Vec {
	return Vec{X: float32(p.Cos*v.X) + float32(p.Sin*v.Y), Y: float32(p.Cos*v.Y) - float32(p.Sin*v.X)}
}

// Apply takes a point out of the pose's frame.
func (p Pose) Apply(v Vec) Vec { return p.Turn(v).Add(p.At) }

// Local takes a point into the pose's frame.
func (p Pose) Local(v Vec) Vec { return p.Unturn(v.Sub(p.At)) }

// Relative returns another pose as seen from this one's frame.
func (p Pose) Relative(other Pose) Pose {
	turn := p.Unturn(Vec{X: other.Cos, Y: other.Sin})
	return Pose{p.Local(other.At), turn.X, turn.Y}
}

// Place makes h a copy of another hull, taken out of a pose's frame.
func (h *Hull) Place(from *Hull, p Pose) {
	h.Count, h.Radius = from.Count, from.Radius
	for i, point := range from.Points[:from.Count] {
		h.Points[i], h.Normals[i] = p.Apply(point), p.Turn(from.Normals[i])
	}
}

// Bounds returns the smallest rectangle around the hull at a pose.
func (h *Hull) Bounds(p Pose) geom.Rect {
	lo := p.Turn(h.Points[0])
	hi := lo
	for _, point := range h.Points[1:h.Count] {
		v := p.Turn(point)
		lo, hi = Vec{X: min(lo.X, v.X), Y: min(lo.Y, v.Y)}, Vec{X: max(hi.X, v.X), Y: max(hi.Y, v.Y)}
	}
	r := Vec{X: h.Radius, Y: h.Radius}
	return geom.Rect{Min: lo.Sub(r).Add(p.At), Max: hi.Add(r).Add(p.At)}
}

// Length is quicker than Vec.Length, for numbers whose squares fit in a float32.
func Length(v Vec) float32 { return float32(math.Sqrt(float64(v.Dot(v)))) }

// Middle returns the mean of the corners, which is inside the core.
func (h *Hull) Middle() Vec {
	var sum Vec
	for _, p := range h.Points[1:h.Count] {
		sum = sum.Add(p.Sub(h.Points[0]))
	}
	return h.Points[0].Add(sum.Scale(1 / float32(h.Count)))
}

// Reach returns the distance from a point to the furthest corner of the core.
func (h *Hull) Reach(from Vec) (reach float32) {
	for _, p := range h.Points[:h.Count] {
		reach = max(reach, Length(p.Sub(from)))
	}
	return reach
}

// Thickness returns the radius of the largest circle about [Hull.Middle] that fits in the hull.
func (h *Hull) Thickness() float32 {
	if h.Count < 3 {
		return h.Radius
	}
	least, middle := float32(math.MaxFloat32), h.Middle()
	for i, n := range h.Normals[:h.Count] {
		least = min(least, n.Dot(h.Points[i].Sub(middle)))
	}
	return max(least, 0) + h.Radius
}

// Inset returns the hull with its surface moved inwards by a distance that is less than its thickness.
// A polygon's short edges can then cross over, so the result is fit only for measuring distances.
func (h *Hull) Inset(by float32) Hull {
	inner := *h
	inner.Radius = max(h.Radius-by, 0)
	if by -= h.Radius; by <= 0 || h.Count < 3 {
		return inner
	}
	middle, before := h.Middle(), h.Normals[h.Count-1]
	for i, after := range h.Normals[:h.Count] {
		mitre := before.Add(after).Scale(by / max(1+before.Dot(after), 1e-6))
		inner.Points[i], before = h.Points[i].Sub(mitre.Limit(Length(h.Points[i].Sub(middle))/2)), after
	}
	return inner
}

// Mass describes a hull of density one.
type Mass struct {
	Area   float64
	Centre Vec
	// Inertia is about the centre.
	Inertia float64
}

// Mass adds up the core's triangles, a rectangle along each edge, and a sector at each corner.
func (h *Hull) Mass() Mass {
	var area, x, y, inertia float64
	// add takes a part's area, its centre from the first corner, and its inertia about that centre for an area of one.
	add := func(a float64, at Vec, own float64) {
		cx, cy := float64(at.X), float64(at.Y)
		area, x, y = area+a, x+float64(a*cx), y+float64(a*cy)
		inertia += float64(a * (own + float64(cx*cx) + float64(cy*cy)))
	}
	r, first := float64(h.Radius), h.Points[0]
	squared := float64(r * r)
	if h.Count == 1 {
		add(float64(math.Pi*squared), Vec{}, float64(squared/2))
	}
	for i := 0; i < int(h.Count) && h.Count > 1; i++ {
		a, b := h.Points[i].Sub(first), h.Points[h.next(i)].Sub(first)
		edge := float64(b.Sub(a).LengthSquared())
		add(float64(float64(a.Cross(b))/2), a.Add(b).Scale(1.0/3), (float64(a.LengthSquared())+float64(b.LengthSquared())+edge)/36)
		if r == 0 {
			continue
		}
		before, after := h.Normals[i], h.Normals[h.next(i)]
		add(float64(math.Sqrt(edge)*r), a.Lerp(b, 0.5).Add(before.Scale(h.Radius/2)), (edge+squared)/12)
		if angle := fmath.Abs(fmath.Atan2(before.Cross(after), before.Dot(after))); angle > 0 {
			out := before.Sub(after).Perp().Scale(2 * h.Radius / (3 * angle))
			add(float64(float64(float64(angle)*squared)/2), b.Add(out), float64(squared/2)-float64(out.LengthSquared()))
		}
	}
	if area <= 0 {
		return Mass{Centre: h.Middle()}
	}
	x, y = x/area, y/area
	return Mass{area, first.Add(Vec{X: float32(x), Y: float32(y)}), inertia - float64(area*(float64(x*x)+float64(y*y)))}
}
