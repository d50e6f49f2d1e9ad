package sim

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// The shapes in which particles start.
const (
	Point = iota
	Line
	Circle
	Box
	Cone
	View
)

// ViewSide is the side of the square in which weather starts. Drawing spreads that square over each view.
const ViewSide = 1024

// A Birth is some particles that started in one tick, one after another.
type Birth struct {
	// To and Angle are the emitter's at the end of the tick, and Moved and Turned how they changed in it.
	To, Moved, Inherited, Scale geom.Vec2
	Angle, Turned               float32
	// Lead is the part of the tick that the first particle has lived, and Spacing how much less each next one has.
	Lead, Spacing float32
	Seed          uint32
	// Start is the first particle's place in a job, which is negative if that one has been pushed out.
	Start int32
	// Ago counts the ticks since.
	Ago, _ uint32
}

func (b *Birth) key(index uint32) uint32 { return Hash(b.Seed + Hash(index)) }

func (b *Birth) lived(index uint32) float32 {
	return fmath.Clamp(b.Lead-float32(index)*b.Spacing, 0, 1)
}

func (m *Motion) life(key uint32) float32 { return m.Life.at(random(key, drawLife)) }

// spawn returns a particle as it is at the end of the tick of its birth.
func (m *Motion) spawn(b *Birth, index, tick uint32) Particle {
	key, lived := b.key(index), b.lived(index)
	place, heading := m.place(key)
	origin, angle := b.To.Sub(b.Moved.Scale(lived)), b.Angle-b.Turned*lived
	axis := ray(angle)
	turn := func(v geom.Vec2) geom.Vec2 {
		return axis.Scale(v.X * b.Scale.X).Add(axis.Perp().Scale(v.Y * b.Scale.Y))
	}
	p := Particle{
		Position: origin.Add(turn(place)), Anchor: origin.Add(turn(m.Center)),
		Velocity: turn(heading.Scale(m.Speed.at(random(key, drawSpeed)))).Add(b.Inherited),
		Life:     m.life(key), Key: key, Angle: angle,
	}
	if m.Shape == View {
		p.Position, p.Anchor = place, place
	}
	first := m.stride(lived * m.Tick)
	m.move(&p, &first, tick)
	pace := float32(1)
	if m.Keys > 0 {
		pace = m.pace(0)
	}
	p.Previous = p.Position.Sub(p.Velocity.Scale(pace).Add(m.Wind).Scale(m.Tick))
	return p
}

// place returns where a particle starts and which way it goes, in its emitter's space.
func (m *Motion) place(key uint32) (place, heading geom.Vec2) {
	u, v := random(key, drawAcross), random(key, drawAlong)
	heading = ray(m.Heading.at(random(key, drawHeading)))
	// The root spreads particles evenly over the area.
	radius := sqrt(Span{m.Radius.Min * m.Radius.Min, m.Radius.Max * m.Radius.Max}.at(v))
	switch m.Shape {
	case Line:
		place.X = (u - 0.5) * m.Extent.X
	case Circle:
		place = ray((2*u - 1) * math.Pi).Scale(radius)
	case Box:
		place = geom.Vec2{X: u - 0.5, Y: v - 0.5}.Mul(m.Extent)
	case Cone:
		return heading.Scale(radius), heading
	case View:
		return geom.Vec2{X: u * ViewSide, Y: v * ViewSide}, heading
	}
	if m.Outward != 0 && place.LengthSquared() > 0 {
		out := place.Normalize()
		heading = out.Scale(heading.X).Add(out.Perp().Scale(heading.Y))
	}
	return place, heading
}

func ray(angle float32) geom.Vec2 {
	sin, cos := fmath.SinCos(angle)
	return geom.Vec2{X: cos, Y: sin}
}
