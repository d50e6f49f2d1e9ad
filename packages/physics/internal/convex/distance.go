package convex

import "math"

// A Gap is how two hulls lie to each other.
type Gap struct {
	// Distance is between their surfaces. Where they overlap it is negative: the least move that parts them.
	Distance float32
	// Normal points from the first to the second.
	Normal Vec
	// OnA and OnB are the nearest, or deepest, points of their surfaces.
	OnA, OnB Vec
}

// Between returns the gap between two hulls.
func Between(a, b *Hull) Gap {
	g, apart := betweenCores(a, b)
	if !apart {
		g = leastOverlap(a, b)
	}
	return g.rounded(a, b)
}

func (g Gap) rounded(a, b *Hull) Gap {
	return Gap{g.Distance - a.Radius - b.Radius, g.Normal, g.OnA.Add(g.Normal.Scale(a.Radius)), g.OnB.Sub(g.Normal.Scale(b.Radius))}
}

// furthest returns the corner that lies furthest in a direction.
func (h *Hull) furthest(direction Vec) int {
	best, most := 0, h.Points[0].Dot(direction)
	for i := 1; i < int(h.Count); i++ {
		if d := h.Points[i].Dot(direction); d > most {
			best, most = i, d
		}
	}
	return best
}

// A difference is a corner of the second core less one of the first.
type difference struct {
	Vec
	a, b int
}

// betweenCores is the method of Gilbert, Johnson and Keerthi. It keeps an edge, or a point, among the differences of the
// two cores, and moves it towards the origin. It reports false if they overlap or touch.
func betweenCores(a, b *Hull) (g Gap, apart bool) {
	p := difference{b.Points[0].Sub(a.Points[0]), 0, 0}
	q := p
	var along float32
	for range 4 * MaxPoints {
		if g.Normal, g.Distance, along = nearest(p.Vec, q.Vec); !(g.Distance > 0) {
			return g, false
		} else if along == 0 {
			q = p
		} else if along == 1 {
			p = q
		}
		r := difference{a: a.furthest(g.Normal), b: b.furthest(g.Normal.Scale(-1))}
		r.Vec = b.Points[r.b].Sub(a.Points[r.a])
		if r == p || r == q || !(r.Sub(p.Vec).Dot(g.Normal) < 0) {
			break
		}
		if x, y, z := p.Cross(q.Vec), q.Cross(r.Vec), r.Cross(p.Vec); x > 0 && y >= 0 && z >= 0 || x < 0 && y <= 0 && z <= 0 {
			return g, false
		}
		_, withP, _ := nearest(p.Vec, r.Vec)
		_, withQ, _ := nearest(q.Vec, r.Vec)
		if min(withP, withQ) > g.Distance {
			break
		} else if withQ < withP {
			p = q
		}
		q = r
	}
	g.OnA, g.OnB = a.Points[p.a].Lerp(a.Points[q.a], along), b.Points[p.b].Lerp(b.Points[q.b], along)
	return g, true
}

// nearest finds the point of a segment that is nearest to the origin: its direction, its distance, and how far along it is.
func nearest(p, q Vec) (direction Vec, distance, along float32) {
	edge := q.Sub(p)
	switch before, after := -p.Dot(edge), q.Dot(edge); {
	case before <= 0:
	case after <= 0:
		p, along = q, 1
	default:
		// The edge's own normal stays exact however small the distance is.
		direction = edge.Perp().Scale(1 / Length(edge))
		if distance = direction.Dot(p); distance < 0 {
			direction, distance = direction.Scale(-1), -distance
		}
		return direction, distance, before / (before + after)
	}
	if distance = Length(p); distance > 0 {
		direction = p.Scale(1 / distance)
	}
	return direction, distance, along
}

// widest returns the edge of a that b's core lies furthest outside, and by how much. A point has no edges.
func widest(a, b *Hull) (edge int, distance float32) {
	distance = -math.MaxFloat32
	for i := 0; i < int(a.Count) && a.Count > 1; i++ {
		n, from := a.Normals[i], a.Points[i]
		least := n.Dot(b.Points[0].Sub(from))
		for _, p := range b.Points[1:b.Count] {
			if d := n.Dot(p.Sub(from)); d < least {
				least = d
			}
		}
		if least > distance {
			edge, distance = i, least
		}
	}
	return edge, distance
}

// leastOverlap is for cores that overlap or touch.
func leastOverlap(a, b *Hull) Gap {
	edgeA, ofA := widest(a, b)
	edgeB, ofB := widest(b, a)
	switch {
	case a.Count == 1 && b.Count == 1:
		return Gap{0, Vec{Y: 1}, a.Points[0], b.Points[0]}
	case ofA >= ofB:
		n := a.Normals[edgeA]
		deepest := b.Points[b.furthest(n.Scale(-1))]
		return Gap{ofA, n, deepest.Sub(n.Scale(ofA)), deepest}
	}
	n := b.Normals[edgeB].Scale(-1)
	deepest := a.Points[a.furthest(n)]
	return Gap{ofB, n, deepest, deepest.Add(n.Scale(ofB))}
}
