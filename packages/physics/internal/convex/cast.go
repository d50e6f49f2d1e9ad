package convex

import "github.com/weft-engine/weft/core/fmath"

// A Hit is where a cast ends.
type Hit struct {
	// Fraction is the part of the way that was gone, from 0 to 1.
	Fraction float32
	// Point is on the surface that was hit, and Normal points out of it.
	Point, Normal Vec
}

// Contains reports whether a point is in the hull, or on it.
func (h *Hull) Contains(p Vec) bool {
	dot := Hull{Count: 1, Points: [MaxPoints]Vec{p}}
	if h.Count > 2 && h.Radius == 0 {
		_, outside := widest(h, &dot)
		return outside <= 0
	}
	return Between(h, &dot).Distance <= 0
}

// Ray returns where a point that moves by delta first enters the hull. One that starts inside hits nothing.
func (h *Hull) Ray(from, delta Vec) (hit Hit, ok bool) {
	if h.Count > 2 && h.Radius == 0 {
		return h.rayThroughEdges(from, delta)
	}
	hit.Fraction = 1
	for i, corner := range h.Points[:h.Count] {
		if t, crosses := rayIntoCircle(from.Sub(corner), delta, h.Radius); crosses && t <= hit.Fraction {
			hit, ok = Hit{Fraction: t, Normal: from.Sub(corner).Add(delta.Scale(t)).Normalize()}, true
		}
		n := h.Normals[i]
		height, rate := n.Dot(from.Sub(corner))-h.Radius, -n.Dot(delta)
		if height < 0 || rate <= 0 || height/rate > hit.Fraction {
			continue
		}
		edge := h.Points[h.next(i)].Sub(corner)
		// The slack closes the crack that rounding leaves between the segments of a chain.
		const slack = 1e-6
		if along := from.Sub(corner).Add(delta.Scale(height/rate)).Dot(edge) / edge.Dot(edge); along >= -slack && along <= 1+slack {
			hit, ok = Hit{Fraction: height / rate, Normal: n}, true
		}
	}
	hit.Point = from.Add(delta.Scale(hit.Fraction))
	return hit, ok && (h.Radius == 0 || !h.Contains(from))
}

// rayIntoCircle measures from the point of the line that is nearest to the centre, which stays exact for a distant start.
func rayIntoCircle(from, delta Vec, radius float32) (t float32, ok bool) {
	squared := delta.Dot(delta)
	if squared == 0 || radius == 0 {
		return 0, false
	}
	nearest := -from.Dot(delta) / squared
	inside := float32(radius*radius) - from.Add(delta.Scale(nearest)).LengthSquared()
	t = nearest - fmath.Sqrt(max(inside, 0)/squared)
	return t, inside >= 0 && t >= 0
}

func (h *Hull) rayThroughEdges(from, delta Vec) (hit Hit, ok bool) {
	leaves := float32(1)
	for i, n := range h.Normals[:h.Count] {
		switch height, rate := n.Dot(from.Sub(h.Points[i])), -n.Dot(delta); {
		case rate > 0 && height/rate >= hit.Fraction:
			hit, ok = Hit{Fraction: height / rate, Normal: n}, true
		case rate < 0:
			leaves = min(leaves, height/rate)
		case rate == 0 && height > 0:
			return hit, false
		}
	}
	hit.Point = from.Add(delta.Scale(hit.Fraction))
	return hit, ok && hit.Fraction <= leaves
}

// Cast returns where b, moving by delta, comes within skin of a, to within the tolerance. If it starts that near,
// it hits at once if it moves nearer, and otherwise not at all.
func Cast(a, b *Hull, delta Vec, skin, tolerance float32) (hit Hit, ok bool) {
	moved := *b
	// The distance is convex in time, so going to where its tangent meets the skin never goes too far.
	for range 32 {
		g := Between(a, &moved)
		hit.Point, hit.Normal = g.OnA, g.Normal
		rate := -g.Normal.Dot(delta)
		if rate <= float32(1e-6*Length(delta)) {
			return hit, false
		} else if g.Distance <= skin+tolerance {
			break
		}
		if hit.Fraction += (g.Distance - skin - float32(tolerance/2)) / rate; hit.Fraction > 1 {
			return hit, false
		}
		moved.Place(b, Pose{delta.Scale(hit.Fraction), 1, 0})
	}
	return hit, true
}

// A Path is a steady move and turn about a centre.
type Path struct {
	// Pivot is the centre in the moving hull's frame, and From is where that starts.
	Pivot, From, Delta Vec
	Angle, Turn        float32
}

// At returns the pose at a part of the way.
func (p *Path) At(fraction float32) Pose {
	pose := PoseOf(p.From.Add(p.Delta.Scale(fraction)), p.Angle+float32(p.Turn*fraction))
	pose.At = pose.At.Sub(pose.Turn(p.Pivot))
	return pose
}

// An Outcome is how a sweep ended.
type Outcome uint8

// The outcomes.
const (
	Missed Outcome = iota
	Struck
	// Unsure means that the hulls started within the tolerance, or that one spins too near the other to tell.
	Unsure
)

// Sweep returns where b, following a path in a's frame, first comes within the tolerance of a, before some part of the way.
// It advances conservatively: by the time that b's fastest point would need to close the gap.
func Sweep(a, b *Hull, path *Path, before, tolerance float32) (hit Hit, outcome Outcome) {
	spin := float32(fmath.Abs(path.Turn) * b.Reach(path.Pivot))
	var moved Hull
	for i := range 32 {
		moved.Place(b, path.At(hit.Fraction))
		g := Between(a, &moved)
		hit.Point, hit.Normal = g.OnA, g.Normal
		rate := spin - g.Normal.Dot(path.Delta)
		switch {
		case g.Distance <= tolerance && i == 0:
			return hit, Unsure
		case g.Distance <= tolerance:
			return hit, Struck
		case rate <= 0:
			return hit, Missed
		}
		next := hit.Fraction + (g.Distance-float32(tolerance/2))/rate
		if next >= before {
			return hit, Missed
		} else if next == hit.Fraction {
			return hit, Struck
		}
		hit.Fraction = next
	}
	return hit, Unsure
}
