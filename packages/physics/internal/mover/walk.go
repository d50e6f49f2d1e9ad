package mover

import "github.com/weft-engine/weft/core/fmath"

// turns is the most times that one move changes direction.
const turns = 8

// settle puts the character on the ground that is within a distance under it, and reports whether there is any.
func (m *Mover) settle(distance float32) bool {
	ground, drop, ok := m.below(m.At, distance+float32(2*m.Skin))
	if m.Ground = (Contact{}); ok {
		m.Ground, m.At = ground, m.At.Sub(m.Up.Scale(drop))
	}
	return ok
}

// walk goes a distance along the ground, to the right if it is positive.
func (m *Mover) walk(distance float32) {
	sign, left := float32(1), fmath.Abs(distance)
	if distance < 0 {
		sign = -1
	}
	start, forward, normal := m.At, m.right.Scale(sign), m.Ground.Normal
	for i := 0; i < turns && left > m.Skin/1000; i++ {
		delta := normal.Perp().Scale(float32(-sign * left))
		h, blocked := m.cast(m.At, delta)
		if m.At, left = m.At.Add(delta.Scale(h.fraction)), float32(left*(1-h.fraction)); !blocked {
			break
		}
		if m.walkable(h.Normal) {
			m.Ground, normal = h.Contact, h.Normal
		} else if gone, ok := m.climb(forward, left); ok {
			left, normal = left-gone, m.Ground.Normal
		} else if h.Normal.Dot(forward) > -0.05 && normal != m.Up {
			// A ceiling over a slope, or over the edge of a step, may leave room to go on level.
			normal = m.Up
		} else {
			m.stop(h.Contact, forward)
			break
		}
	}
	if m.At != start {
		m.follow(m.At.Sub(start))
	}
}

// stop ends a walk at a wall, with no more speed than that gives way at.
func (m *Mover) stop(c Contact, forward Vec) {
	facing := max(-c.Normal.Dot(forward), 0.05)
	yields := m.bump(c, m.Velocity) / facing
	if m.Velocity.Dot(forward) > yields {
		m.Velocity = forward.Scale(yields)
	}
}

// follow keeps the character on the ground after a walk. It goes down as far as the snap, and what the slopes account for.
func (m *Mover) follow(walked Vec) {
	allowed, across := max(walked.Dot(m.Up), 0)+m.Snap+float32(2*m.Skin), fmath.Abs(walked.Dot(m.right))
	if m.Snap == 0 {
		allowed, across = float32(2*m.Skin), 0
	}
	ground, drop, ok := m.below(m.At, allowed+float32(across*min(m.tan, 4)))
	if m.Ground = (Contact{}); ok && drop <= allowed+float32(across*fmath.Abs(ground.Normal.Dot(m.right)))/ground.Normal.Dot(m.Up) {
		m.Ground, m.At = ground, m.At.Sub(m.Up.Scale(drop))
	}
}

// climb tries to go up, forward and down onto a step, and returns how far forward it went.
func (m *Mover) climb(forward Vec, distance float32) (gone float32, ok bool) {
	if m.Step == 0 {
		return 0, false
	}
	lift := m.Step + m.Skin
	up, _ := m.cast(m.At, m.Up.Scale(lift))
	lift = float32(lift * up.fraction)
	// However slow it is, it must get far enough over the edge to stand. However fast, it takes one step at a time.
	least := float32(3 * m.Skin)
	raised, distance := m.At.Add(m.Up.Scale(lift)), max(min(distance, m.size/2), least)
	ahead, _ := m.cast(raised, forward.Scale(distance))
	if gone = float32(distance * ahead.fraction); gone < m.Skin {
		return 0, false
	}
	base := max(m.At.Dot(m.Up)+m.feet, m.Ground.Point.Dot(m.Up))
	// A round shape that goes the whole way may come down on the next step, or on a slope beyond this one.
	for _, gone := range [...]float32{gone, min(gone, least)} {
		over := raised.Add(forward.Scale(gone))
		ground, drop, ok := m.below(over, lift+float32(2*m.Skin))
		if ok && ground.Point.Dot(m.Up)-base <= m.Step+m.Skin {
			m.At, m.Ground = over.Sub(m.Up.Scale(drop)), ground
			return gone, true
		}
	}
	return 0, false
}

// fall moves the character through the air, and lands it.
func (m *Mover) fall(stood, drop bool) {
	gain := m.Gravity.Scale(m.Seconds)
	// The mean velocity of the tick makes a jump the same height at any tick rate.
	delta := m.Velocity.Add(m.Drift).Add(gain.Scale(0.5)).Scale(m.Seconds)
	if m.Velocity = m.Velocity.Add(gain); stood && drop && delta.Dot(m.Up) <= 0 {
		delta = delta.Sub(m.Up.Scale(float32(2 * m.Skin)))
	}
	if m.fly(delta); m.Ground.Obstacle != nil {
		return
	}
	// It also lands on what is rising faster than it is.
	ground, down, ok := m.below(m.At, m.Skin/2)
	if ok && float32(m.Velocity.Dot(m.Up)*m.Seconds) <= max(ground.Obstacle.Moved.Dot(m.Up), 0) && (!stood || delta.Dot(m.Up) <= 0) {
		m.Ground, m.At = ground, m.At.Sub(m.Up.Scale(down))
		m.bump(ground, m.Velocity)
	}
}

// fly slides along whatever is in the way, until it lands.
func (m *Mover) fly(delta Vec) {
	var last Vec
	for i := 0; i < turns && !m.negligible(delta); i++ {
		h, blocked := m.cast(m.At, delta)
		if m.At, delta = m.At.Add(delta.Scale(h.fraction)), delta.Scale(1-h.fraction); !blocked {
			return
		}
		n, rise := h.Normal, m.Velocity.Dot(m.Up)
		if ground, ok := m.footing(h.Contact, m.At); ok && rise <= 0 {
			m.bump(ground, m.Velocity.Add(m.Drift))
			m.Ground, m.Velocity = ground, m.level(m.Velocity)
			m.walk(delta.Dot(m.right))
			return
		}
		yields := m.bump(h.Contact, m.Velocity.Add(m.Drift))
		switch {
		case m.walkable(n):
			delta = clip(delta, n, 0)
		case m.Up != Vec{} && n.Dot(m.Up) >= overhead:
			// A wall, however it leans, leaves the height to gravity. So running at it neither climbs it nor changes a fall.
			along := n.Perp().Scale(1 / n.Perp().Dot(m.Up))
			delta, m.Drift = along.Scale(delta.Dot(m.Up)), Vec{}
			if out := m.level(n).Normalize(); m.Velocity.Dot(out) < 0 {
				m.Velocity = clip(m.Velocity, out, yields+max(float32(-rise*along.Dot(out)), 0))
			}
		default:
			delta, m.Velocity, m.Drift = clip(delta, n, 0), clip(m.Velocity, n, yields), m.level(clip(m.Drift, n, 0))
		}
		if cornered(delta, last) {
			if m.Up == (Vec{}) && yields == 0 {
				m.Velocity = Vec{}
			} else if rise > 0 && delta.Dot(m.Up) > 0 {
				m.Velocity = m.level(m.Velocity)
			}
			return
		}
		last = n
	}
}

// clip leaves a vector going into a surface by no more than some amount.
func clip(v, normal Vec, allowed float32) Vec {
	return v.Sub(normal.Scale(min(v.Dot(normal)+allowed, 0)))
}

// cornered reports whether sliding along one surface leads back into the one before. In the plane, no way is then left.
func cornered(delta, before Vec) bool { return delta.Normalize().Dot(before) < -1e-3 }
