package convex

// A Contact is where two hulls touch, or nearly do.
type Contact struct {
	// Count is zero if they are too far apart.
	Count int
	// Normal points from the first to the second.
	Normal Vec
	// OnA and OnB are points of their surfaces, in rising order along Normal.Perp.
	OnA, OnB [2]Vec
	// Distance is the least between those points. With no points, the hulls are at least so far apart.
	Distance float32
}

// Margins are the distances that finding contacts works with.
type Margins struct {
	// Near is how far apart hulls can be and have a contact, and Slop is a distance too small to matter.
	Near, Slop float32
}

// Collide finds the contact between two hulls.
func (c *Contact) Collide(a, b *Hull, m Margins) {
	c.Count = 0
	switch {
	case a.Count == 1 && b.Count == 1:
		c.Circles(a.Points[0], a.Radius, b.Points[0], b.Radius, m.Near)
	case a.Count == 1 || b.Count == 1:
		c.single(Between(a, b), m)
	case a.Count > 2 && b.Count > 2 && a.Radius+b.Radius == 0:
		c.faces(a, b, m)
	default:
		c.round(a, b, m)
	}
}

// Circles is [Contact.Collide] for two circles.
func (c *Contact) Circles(a Vec, radiusA float32, b Vec, radiusB, near float32) {
	apart := b.Sub(a)
	length := Length(apart)
	if c.Count, c.Distance = 0, length-radiusA-radiusB; c.Distance > near {
		return
	}
	normal := Vec{Y: 1}
	if length > 0 {
		normal = apart.Scale(1 / length)
	}
	c.Count, c.Normal, c.OnA[0], c.OnB[0] = 1, normal, a.Add(normal.Scale(radiusA)), b.Sub(normal.Scale(radiusB))
}

func (c *Contact) single(g Gap, m Margins) {
	if c.Count, c.Distance = 0, g.Distance; g.Distance <= m.Near {
		c.Count, c.Normal, c.OnA[0], c.OnB[0] = 1, g.Normal, g.OnA, g.OnB
	}
}

// faces parts the hulls along the edge that overlaps least.
func (c *Contact) faces(a, b *Hull, m Margins) {
	radii := a.Radius + b.Radius
	edgeA, ofA := widest(a, b)
	if c.Distance = ofA - radii; c.Distance > m.Near {
		return
	}
	edgeB, ofB := widest(b, a)
	if c.Distance = max(ofA, ofB) - radii; c.Distance > m.Near {
		return
	}
	// Between edges that are as good as each other, the choice must not flicker.
	if ofB > ofA+float32(m.Slop/10) {
		c.clip(b, edgeB, a, m)
		c.swap()
	} else {
		c.clip(a, edgeA, b, m)
	}
}

// round is for hulls whose nearest points need not lie across an edge.
func (c *Contact) round(a, b *Hull, m Margins) {
	cores, apart := betweenCores(a, b)
	if !apart {
		c.faces(a, b, m)
		return
	}
	g := cores.rounded(a, b)
	if c.Distance = g.Distance; g.Distance > m.Near {
		return
	}
	const parallel = 0.9995
	edgeA, ofA := a.facing(g.Normal)
	edgeB, ofB := b.facing(g.Normal.Scale(-1))
	if ofA >= ofB && ofA > parallel {
		c.clip(a, edgeA, b, m)
	} else if ofB > parallel {
		c.clip(b, edgeB, a, m)
		c.swap()
	}
	if c.Count == 0 || c.Distance > g.Distance+m.Slop {
		c.single(g, m)
	}
}

// facing returns the edge whose normal is nearest to a direction, and the cosine between them.
func (h *Hull) facing(direction Vec) (edge int, cos float32) {
	cos = h.Normals[0].Dot(direction)
	for i := 1; i < int(h.Count); i++ {
		if d := h.Normals[i].Dot(direction); d > cos {
			edge, cos = i, d
		}
	}
	return edge, cos
}

// clip finds the part of b's facing edge that lies over one edge of a. It changes Distance only if there is some.
func (c *Contact) clip(a *Hull, edge int, b *Hull, m Margins) {
	n, origin := a.Normals[edge], a.Points[edge]
	along := n.Perp()
	facing, _ := b.facing(n.Scale(-1))
	// The facing edge runs the other way, so its end comes first.
	p, q := b.Points[b.next(facing)].Sub(origin), b.Points[facing].Sub(origin)
	from, to, length := p.Dot(along), q.Dot(along), a.Points[a.next(edge)].Sub(origin).Dot(along)
	if c.Count, c.Normal = 0, n; to < 0 || from > length {
		return
	}
	ends := [2]Vec{p, q}
	if from < 0 {
		ends[0] = p.Lerp(q, -from/(to-from))
	}
	if to > length {
		ends[1] = p.Lerp(q, (length-from)/(to-from))
	}
	heights := [2]float32{ends[0].Dot(n), ends[1].Dot(n)}
	// Two points that are all but one would only slow the solver.
	merged, deeper := min(to, length)-max(from, 0) < m.Slop/2, 0
	if heights[1] < heights[0] {
		deeper = 1
	}
	for i, end := range ends {
		if distance := heights[i] - a.Radius - b.Radius; distance <= m.Near && (!merged || i == deeper) {
			end = end.Add(origin)
			c.OnA[c.Count], c.OnB[c.Count] = end.Sub(n.Scale(heights[i]-a.Radius)), end.Sub(n.Scale(b.Radius))
			c.Count, c.Distance = c.Count+1, heights[deeper]-a.Radius-b.Radius
		}
	}
}

// swap makes the first hull the second.
func (c *Contact) swap() {
	c.Normal, c.OnA, c.OnB = c.Normal.Scale(-1), c.OnB, c.OnA
	if c.Count == 2 {
		c.OnA[0], c.OnA[1], c.OnB[0], c.OnB[1] = c.OnA[1], c.OnA[0], c.OnB[1], c.OnB[0]
	}
}

// Neighbours holds the directions in which a chain goes on from the two ends of one of its segments. Zero is a loose end.
type Neighbours [2]Vec

// Admits reports whether a segment of a chain can push in a direction. Its ends can push only in those that lie between
// its own normal and its neighbour's, or else bodies would catch on the joins.
func (n *Neighbours) Admits(segment *Hull, normal Vec) bool {
	const level = 0.002
	end, lean := 0, normal.Dot(segment.Normals[0].Perp())
	if lean > 0 {
		end = 1
	}
	return lean > -level && lean < level || normal.Dot(n[end]) < level
}

// Smooth corrects a contact whose first hull is a segment of a chain.
func (c *Contact) Smooth(segment *Hull, n *Neighbours, b *Hull, m Margins) {
	if c.Count == 0 || n.Admits(segment, c.Normal) {
		return
	}
	// What is over the segment rests on its face. The rest is for the neighbour to hold.
	distance, side := c.Distance, 0
	if b.Middle().Sub(segment.Points[0]).Dot(segment.Normals[0]) < 0 {
		side = 1
	}
	if c.Count = 0; b.Count > 1 {
		c.clip(segment, side, b, m)
	}
	if c.Count == 0 || c.Distance < distance-m.Near {
		c.Count, c.Distance = 0, distance
	}
}
