package mover

import "github.com/weft-engine/weft/packages/physics/internal/convex"

// shift is a move that something else makes the character take. It slides, and leaves the velocity alone.
func (m *Mover) shift(delta Vec) {
	var last Vec
	for i := 0; i < turns && !m.negligible(delta); i++ {
		h, blocked := m.cast(m.At, delta)
		if m.At = m.At.Add(delta.Scale(h.fraction)); !blocked {
			return
		}
		if delta = clip(delta.Scale(1-h.fraction), h.Normal, 0); cornered(delta, last) {
			return
		}
		last = h.Normal
	}
}

// giveWay moves the character ahead of each driven obstacle that has run into it, however thin and fast that is.
func (m *Mover) giveWay() {
	carried := m.At
	for i := range m.Obstacles {
		o := &m.Obstacles[i]
		if o.Kind != Driven || o.Ridden || o.Moved == (Vec{}) {
			continue
		}
		// As the obstacle sees it, the character has come from here.
		way := carried.Sub(o.Moved)
		if h, ok := m.against(o, m.At.Sub(way), way); ok {
			if !m.walkable(h.Normal) {
				m.bump(h.Contact, Vec{})
			}
			o.ignored = true
			m.shift(h.Normal.Scale(float32(-way.Dot(h.Normal) * (1 - h.fraction))))
			o.ignored = false
		}
	}
}

// deepest returns the obstacle that the character would most need to get out of at a place, or nil.
func (m *Mover) deepest(at Vec) (worst *Obstacle, gap convex.Gap) {
	gap.Distance = float32(0.6 * m.Skin)
	box := m.swept(at, Vec{})
	for i := range m.Obstacles {
		o := &m.Obstacles[i]
		// The solver moves a loose obstacle out of the character.
		if o.ignored || o.Kind >= Loose && !o.sunk && !o.Ridden || !o.bounds.Overlaps(box) {
			continue
		}
		g := m.gap(o, at)
		if o.Up != (Vec{}) && (g.Normal.Dot(o.Up) <= upright || g.Distance <= 0 && (!o.Ridden || g.Distance < -m.size/4)) {
			continue
		}
		if g.Distance < gap.Distance {
			worst, gap = o, g
		}
	}
	return worst, gap
}

// escape gets the character out of what it overlaps, without taking it into anything else.
func (m *Mover) escape() {
	start := m.At
	o, g := m.deepest(m.At)
	for i := 0; i < 2*turns && o != nil; i++ {
		room, before := m.size-m.At.Sub(start).Length(), m.At
		if room < m.Skin {
			// Nothing further off has been listed, so the rest waits for the next tick.
			return
		}
		if m.shift(g.Normal.Scale(min(m.Skin-g.Distance, room))); m.At == before {
			break
		}
		o, g = m.deepest(m.At)
	}
	if o == nil || g.Distance > -m.Skin {
		return
	}
	// What moves may be pressing it to a wall, which it must not pass. But it can be in what is fixed only by being put there.
	if o.Kind == Fixed && m.surface(start) {
		return
	}
	m.Crushed = o.Kind < Peer
}

// surface looks around a place for the nearest that is free.
func (m *Mover) surface(around Vec) bool {
	const rings, diagonal = 16, 0.70710678
	ways := [...]Vec{{Y: 1}, {X: 1}, {X: -1}, {Y: -1}, {X: diagonal, Y: diagonal}, {X: -diagonal, Y: diagonal}, {X: diagonal, Y: -diagonal}, {X: -diagonal, Y: -diagonal}}
	for ring := 1; ring <= rings; ring++ {
		for _, way := range ways {
			at := around.Add(way.Scale(float32(m.search*float32(ring)) / rings))
			if o, _ := m.deepest(at); o == nil {
				m.At = at
				return true
			}
		}
	}
	return false
}
