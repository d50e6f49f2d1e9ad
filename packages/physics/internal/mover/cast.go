package mover

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics/internal/convex"
)

// upright is the cosine of the furthest that a one-way obstacle pushes from its direction.
const upright = 0.5

// A hit is a contact at a part of the way.
type hit struct {
	Contact
	fraction float32
}

func (m *Mover) placed(at Vec) (h convex.Hull) {
	h.Place(&m.hull, convex.Pose{At: at, Cos: 1})
	return h
}

func (m *Mover) gap(o *Obstacle, at Vec) convex.Gap {
	h := m.placed(at)
	return convex.Between(&o.Hull, &h)
}

func (m *Mover) swept(from, delta Vec) geom.Rect {
	start := geom.Rect{Min: m.bounds.Min.Add(from), Max: m.bounds.Max.Add(from)}
	return start.Union(geom.Rect{Min: start.Min.Add(delta), Max: start.Max.Add(delta)})
}

// against casts the shape at one obstacle.
func (m *Mover) against(o *Obstacle, from, delta Vec) (hit, bool) {
	if o.ignored || !o.bounds.Overlaps(m.swept(from, delta)) {
		return hit{}, false
	}
	h, tolerance := m.placed(from), m.Skin/20
	c, ok := convex.Cast(&o.Hull, &h, delta, m.Skin, tolerance)
	if !ok {
		return hit{}, false
	}
	start := convex.Between(&o.Hull, &h).Distance
	if o.Up != (Vec{}) && (start <= 0 || c.Normal.Dot(o.Up) <= upright) {
		return hit{}, false
	}
	// The solver lifts what is light off the head.
	if o.Kind == Light && !o.sunk && c.Normal.Dot(m.Up) < -upright {
		return hit{}, false
	}
	// What the line of the move only grazes is no hit. This is what makes seams and the joins of chains smooth.
	further := delta.Add(delta.Normalize().Scale(float32(50 * m.Skin)))
	depth := min(start, m.Skin) - float32(0.3*m.Skin)
	if start > 0 {
		if _, ok := convex.Cast(&o.Hull, &h, further, max(depth, 0), tolerance); !ok {
			return hit{}, false
		}
	} else if c.Normal.Dot(delta.Normalize()) > -1e-3 {
		return hit{}, false
	}
	return hit{Contact{o, c.Point, c.Normal}, c.Fraction}, true
}

// cast returns the first hit on a move. With none, its fraction is one.
func (m *Mover) cast(from, delta Vec) (first hit, ok bool) {
	first.fraction, m.met = 1, m.met[:0]
	for i := range m.Obstacles {
		o := &m.Obstacles[i]
		if m.carried && o.Ridden || m.forced && o.Kind >= Peer && !o.Ridden {
			continue
		}
		if h, meets := m.against(o, from, delta); meets {
			if m.met = append(m.met, o); !ok || h.fraction < first.fraction {
				first, ok = h, true
			}
		}
	}
	if len(m.met) < 2 {
		return first, ok
	}
	// Beside a seam, a corner is met as soon as the face next to it. The face is nearer, and has the true normal.
	stop := from.Add(delta.Scale(first.fraction))
	least := m.gap(first.Obstacle, stop).Distance
	for _, o := range m.met {
		if g := m.gap(o, stop); g.Distance < least && g.Normal.Dot(delta) < 0 {
			least, first.Contact = g.Distance, Contact{o, g.OnA, g.Normal}
		}
	}
	return first, ok
}

// below returns the ground within a distance under a place, and how far down the shape would come to rest on it.
// The contact has the normal of the surface, which at a corner is not that between the two shapes.
func (m *Mover) below(from Vec, distance float32) (ground Contact, drop float32, ok bool) {
	down := m.Up.Scale(-distance)
	first, meets := m.cast(from, down)
	if !meets {
		return ground, 0, false
	}
	drop = float32(first.fraction * distance)
	rest := from.Sub(m.Up.Scale(drop))
	if ground, ok = m.footing(first.Contact, rest); ok {
		return ground, drop, true
	}
	// That is too steep, but sliding down it may be barred at once: by the floor, or by something that it is wedged against.
	slide := first.Normal.Perp().Scale(m.Skin)
	if slide.Dot(m.Up) > 0 {
		slide = slide.Scale(-1)
	}
	next, barred := m.cast(rest, slide)
	if !barred {
		return ground, 0, false
	} else if ground, ok = m.footing(next.Contact, rest); ok {
		return ground, drop, true
	}
	return Contact{first.Obstacle, first.Point, m.Up}, drop, next.Normal.Dot(m.right) < 0 != (first.Normal.Dot(m.right) < 0)
}

// footing tells whether a contact can be stood on: it is gentle enough, or it is the low edge of something that is.
func (m *Mover) footing(c Contact, at Vec) (Contact, bool) {
	if m.walkable(c.Normal) {
		return c, true
	}
	if c.Normal.Dot(m.Up) < 0.05 || c.Point.Sub(at).Dot(m.Up)-m.feet > m.Step+m.Skin {
		return c, false
	}
	inwards := float32(2 * m.Skin)
	height := float32(inwards*m.tan) + m.Skin
	if c.Normal.Dot(m.right) > 0 {
		inwards = -inwards
	}
	from, down := c.Point.Add(m.right.Scale(inwards)).Add(m.Up.Scale(height)), m.Up.Scale(-2*height)
	top := convex.Hit{Fraction: 2}
	for i := range m.Obstacles {
		o := &m.Obstacles[i]
		if o.ignored || !o.bounds.Grow(Vec{X: 2 * height, Y: 2 * height}).Contains(from) {
			continue
		} else if o.Up == (Vec{}) && o.Hull.Contains(from) {
			return c, false
		}
		if h, ok := o.Hull.Ray(from, down); ok && h.Fraction < top.Fraction {
			top = h
		}
	}
	return Contact{c.Obstacle, c.Point, top.Normal}, m.walkable(top.Normal)
}

// negligible reports whether what is left of a move is not worth making.
func (m *Mover) negligible(delta Vec) bool {
	return max(fmath.Abs(delta.X), fmath.Abs(delta.Y)) < m.Skin/1000
}
