// Package mover moves a convex shape among obstacles as a game's character moves: it slides, walks, climbs steps and rides.
//
// It knows neither entities nor the solver. The caller lists what is near, in a frame whose origin is where the shape starts.
// The shape is shrunk by a skin, and kept that far from everything, so the real one just touches and no cast starts inside.
package mover

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics/internal/convex"
)

// Vec is a point or a direction.
type Vec = geom.Vec2

// A Kind says how an obstacle behaves.
type Kind uint8

// The kinds.
const (
	// Fixed obstacles stay where they are, and Driven ones move whatever is in their way.
	Fixed Kind = iota
	Driven
	// A Peer is another character.
	Peer
	// Loose obstacles can be pushed, and Light ones can also be borne on the head.
	Loose
	Light
)

// An Obstacle is a convex piece of the world, where this tick has left it.
type Obstacle struct {
	Hull convex.Hull
	Kind Kind
	// ID is the caller's own.
	ID int32
	// Up, unless it is zero, is the only direction in which it pushes.
	Up Vec
	// Moved is how far a driven one has come in this tick.
	Moved Vec
	// Ridden is set on the pieces of what the character stood on.
	Ridden bool

	bounds geom.Rect
	// ignored is set on what is being dropped through, and sunk on a loose one that could not get out of the way.
	ignored, sunk bool
}

// A Contact is a place where the character touches an obstacle.
type Contact struct {
	// Obstacle is nil if there is no contact.
	Obstacle *Obstacle
	// Normal points out of the obstacle.
	Point, Normal Vec
}

// A Bump is a contact that stopped or turned the character.
type Bump struct {
	Contact
	// Speed is how fast they approached.
	Speed float32
}

// A Pusher moves loose obstacles.
type Pusher interface {
	// Push is told that the character is going into one at a speed, and returns the speed at which that now gives way.
	Push(c Contact, speed float32) float32
}

// Options describe a character.
type Options struct {
	// Up has a length of one, or is zero for a view from above, in which everything is a wall.
	Up Vec
	// MaxSlope is in radians, and less than a right angle.
	MaxSlope, Step, Snap float32
	// Skin is a distance too small to see.
	Skin    float32
	Gravity Vec
	Seconds float32
}

// State is what a character carries from one tick to the next.
type State struct {
	// Velocity is its own: on the ground it is level, and does not include the ground's.
	Velocity Vec
	// Drift is the level velocity that it took with it from the last ground.
	Drift Vec
	// Crushed is set if it could not get out of something.
	Grounded, Crushed bool
}

// A Ride is what the last ground has done in this tick.
type Ride struct {
	// Carry is how far it has moved under the character, and Belt how fast its surface runs clockwise.
	Carry Vec
	Belt  float32
	// Velocity is the ground's own, without the belt's.
	Velocity Vec
}

// A Mover moves one character after another, and reuses its memory.
type Mover struct {
	Options
	State
	Obstacles []Obstacle
	Pusher    Pusher

	// At is where the last move ended. The contacts are good until Obstacles changes.
	At                    Vec
	Ground, Wall, Ceiling Contact
	Bumps                 []Bump

	hull   convex.Hull
	bounds geom.Rect
	// met lists what the last cast found on its way.
	met []*Obstacle
	// right is level, and feet is the height of the real shape's lowest point over At.
	right      Vec
	feet, size float32
	cos, tan   float32
	// While it is carried its ground is no obstacle, and while it is forced nor are loose ones and peers.
	carried, forced bool
	// search is how far it looks for a way out of what it is buried in.
	search float32
}

// Begin starts on a character, and returns a rectangle that holds all it can touch, unless a driven obstacle shoves it.
func (m *Mover) Begin(hull *convex.Hull, o Options, s State, r Ride) geom.Rect {
	o.Skin = min(o.Skin, hull.Thickness()/4)
	*m = Mover{Options: o, State: s, Obstacles: m.Obstacles[:0], Pusher: m.Pusher, Bumps: m.Bumps[:0], met: m.met, hull: hull.Inset(o.Skin)}
	m.bounds, m.right = hull.Bounds(convex.Pose{Cos: 1}), o.Up.Perp().Scale(-1)
	m.feet, _ = Span(hull, o.Up)
	sin, cos := fmath.SinCos(o.MaxSlope)
	// A slope that is just at the limit must not flicker.
	m.cos, m.tan, m.size = cos-1e-3, sin/cos, hull.Reach(hull.Middle())+hull.Radius
	if m.search, m.Crushed = m.size, false; s.Crushed {
		m.search = float32(4 * m.size)
	}
	speed := s.Velocity.Length() + s.Drift.Length() + fmath.Abs(r.Belt) + float32(o.Gravity.Length()*o.Seconds)
	reach := float32(float32(speed*o.Seconds)*(2+min(m.tan, 4))) + r.Carry.Length() + o.Step + o.Snap + m.search + float32(8*o.Skin)
	return m.bounds.Grow(Vec{X: reach, Y: reach})
}

// Span returns the least and the most that a hull reaches in a direction.
func Span(h *convex.Hull, direction Vec) (least, most float32) {
	least = h.Points[0].Dot(direction)
	most = least
	for _, p := range h.Points[1:h.Count] {
		least, most = min(least, p.Dot(direction)), max(most, p.Dot(direction))
	}
	return least - h.Radius, most + h.Radius
}

// Move takes the character through one tick. Drop lets it through the one-way obstacles that are under it.
func (m *Mover) Move(r Ride, drop bool) {
	for i := range m.Obstacles {
		o := &m.Obstacles[i]
		o.bounds = o.Hull.Bounds(convex.Pose{Cos: 1}).Grow(Vec{X: m.Skin, Y: m.Skin})
		// A one-way obstacle that it was passing through does not become solid by sinking from under it.
		o.ignored = o.Up != Vec{} && (drop || o.Moved != Vec{} && !o.Ridden && m.gap(o, o.Moved).Distance <= 0)
		o.sunk = o.Kind >= Loose && m.gap(o, Vec{}).Distance < -2*m.Skin
	}
	m.carried, m.forced = true, true
	m.shift(r.Carry)
	m.carried = false
	m.giveWay()
	m.forced = false
	m.escape()
	if m.Up == (Vec{}) {
		m.Grounded, m.Drift = false, Vec{}
		m.fly(m.Velocity.Scale(m.Seconds))
		return
	}

	stood := m.Grounded
	if jumps := float32(m.Velocity.Dot(m.Up)*m.Seconds) > m.Skin/50; stood && !jumps && m.settle(m.Snap) {
		m.Velocity = m.level(m.Velocity)
		m.walk(float32((m.Velocity.Dot(m.right) + r.Belt) * m.Seconds))
	} else {
		m.fall(stood, drop)
	}
	if m.Grounded = m.Ground.Obstacle != nil; m.Grounded {
		m.Velocity, m.Drift = m.level(m.Velocity), Vec{}
	} else if stood {
		// A sinking lift takes nothing from a jump, but must not be landed on again by one who drops through it.
		if lift := r.Velocity.Dot(m.Up); lift > 0 || drop {
			m.Velocity = m.Velocity.Add(m.Up.Scale(lift))
		}
		m.Drift = m.level(r.Velocity).Add(m.right.Scale(r.Belt))
	}
}

// Nears reports whether a move, made once more from where the character is, would run into a loose obstacle.
func (m *Mover) Nears(delta Vec) bool {
	for i := range m.Obstacles {
		if o := &m.Obstacles[i]; o.Kind >= Loose && !o.Ridden {
			if _, meets := m.against(o, m.At, delta); meets {
				return true
			}
		}
	}
	return false
}

func (m *Mover) level(v Vec) Vec { return m.right.Scale(v.Dot(m.right)) }

func (m *Mover) walkable(normal Vec) bool { return m.Up != Vec{} && normal.Dot(m.Up) >= m.cos }

// overhead is the upward part of a normal below which a wall is a ceiling.
const overhead = -0.7

// bump notes a contact, pushes what can be pushed, and returns the speed at which the obstacle gives way.
func (m *Mover) bump(c Contact, velocity Vec) (yields float32) {
	speed := -velocity.Dot(c.Normal)
	away := -c.Obstacle.Moved.Dot(c.Normal) / m.Seconds
	m.Bumps = append(m.Bumps, Bump{c, max(speed-away, 0)})
	switch {
	case c.Normal.Dot(m.Up) < overhead:
		m.Ceiling = c
	case !m.walkable(c.Normal):
		m.Wall = c
	}
	if c.Obstacle.Kind >= Loose && speed > 0 {
		away = m.Pusher.Push(c, speed)
	}
	return max(away, 0)
}
