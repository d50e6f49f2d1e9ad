// Package sim works out particles as plain data.
//
// Particles never meet, so each one's path follows from its birth alone. A [Log] of recent births is therefore all the
// state that there is, and a [Job] brings any ring of particles up to date from it, however far behind that is.
// simulate.wgsl is the twin of this file and of birth.go, and reads the same structs.
package sim

import (
	"math"

	"github.com/weft-engine/weft/core/geom"
)

// MaxKeys is the most keys in a curve.
const MaxKeys = 16

// A Span is a range that random numbers are taken from.
type Span struct{ Min, Max float32 }

func (s Span) at(t float32) float32 { return s.Min + (s.Max-s.Min)*t }

// A Key is a point of the curve of speed, padded as a uniform's array needs.
type Key struct{ At, Value, _, _ float32 }

// Motion says how particles start and move.
type Motion struct {
	Gravity, Wind   geom.Vec2
	Extent, Center  geom.Vec2
	Life, Speed     Span
	Heading, Radius Span

	Drag, Attraction, Vortex, Reach float32
	// Frequency is cells of noise to a unit, and Drift cells to a second.
	Turbulence, Frequency, Drift float32
	// Softness is the distance within which the pull of the centre fades, so that it has no infinity.
	Softness float32

	Shape, Outward, Keys uint32
	// Tick is the length of one, in seconds.
	Tick float32
	Pace [MaxKeys]Key
}

// A Particle is as it was at the end of a tick.
type Particle struct {
	Position, Previous, Velocity geom.Vec2
	// Anchor is the centre of its forces, or for weather its birthplace.
	Anchor    geom.Vec2
	Age, Life float32
	// Key gives its random numbers.
	Key uint32
	// Angle is its emitter's, at its birth.
	Angle float32
}

// Gone reports whether a particle had died before the last tick began, so that no blended frame shows it.
func (p *Particle) Gone(tick float32) bool { return p.Age-tick >= p.Life }

// Exact reports whether one step of any length gives the true path.
func (m *Motion) Exact() bool {
	return m.Attraction == 0 && m.Vortex == 0 && m.Turbulence == 0 && m.Keys == 0
}

// A stride solves motion under drag and a steady force over some seconds.
type stride struct {
	seconds float32
	// kept is the part of a velocity that is left. Carried and pushed are how far a velocity and an acceleration take one.
	kept, carried, pushed float32
}

func (m *Motion) stride(seconds float32) stride {
	x := m.Drag * seconds
	// The closed form loses its digits near zero.
	second := 0.5 + x*(-1.0/6+x*(1.0/24+x*(-1.0/120+x/720)))
	first := 1 - x*second
	if x > 0.25 {
		first = (1 - float32(math.Exp(float64(-x)))) / x
		second = (1 - first) / x
	}
	return stride{seconds, 1 - x*first, seconds * first, seconds * seconds * second}
}

// clockMask keeps the time of the noise small enough for a float.
const clockMask = 1<<18 - 1

// move takes one step, which ends at a tick.
func (m *Motion) move(p *Particle, s *stride, tick uint32) {
	ax, ay := m.Gravity.X, m.Gravity.Y
	if m.Attraction != 0 || m.Vortex != 0 {
		dx, dy := p.Anchor.X-p.Position.X, p.Anchor.Y-p.Position.Y
		squared := dx*dx + dy*dy
		strength := 1 / sqrt(squared+m.Softness*m.Softness)
		if m.Reach > 0 {
			strength *= max(1-sqrt(squared)/m.Reach, 0)
		}
		ax += (dx*m.Attraction + dy*m.Vortex) * strength
		ay += (dy*m.Attraction - dx*m.Vortex) * strength
	}
	if m.Turbulence != 0 {
		x, y := swirl(p.Position.X*m.Frequency, p.Position.Y*m.Frequency, float32(tick&clockMask)*m.Tick*m.Drift)
		ax, ay = ax+x*m.Turbulence, ay+y*m.Turbulence
	}
	pace := float32(1)
	if m.Keys > 0 {
		pace = m.pace((p.Age + s.seconds/2) / p.Life)
	}
	p.Position.X += (p.Velocity.X*s.carried+ax*s.pushed)*pace + m.Wind.X*s.seconds
	p.Position.Y += (p.Velocity.Y*s.carried+ay*s.pushed)*pace + m.Wind.Y*s.seconds
	p.Velocity.X = p.Velocity.X*s.kept + ax*s.carried
	p.Velocity.Y = p.Velocity.Y*s.kept + ay*s.carried
	p.Age += s.seconds
}

func (m *Motion) pace(t float32) float32 {
	before := &m.Pace[0]
	if t <= before.At {
		return before.Value
	}
	for i := uint32(1); i < m.Keys; i++ {
		key := &m.Pace[i]
		if t < key.At {
			return before.Value + (key.Value-before.Value)*(t-before.At)/(key.At-before.At)
		}
		before = key
	}
	return before.Value
}

// advance takes a particle through the ticks up to the job's. The last is a step of its own, for frames to blend over.
func (m *Motion) advance(p *Particle, ticks uint32, job *Job, one *stride) {
	for ticks > 0 && !p.Gone(m.Tick) {
		n := min(job.Stride, ticks-1)
		if n > 1 {
			ticks -= n
			long := m.stride(float32(n) * m.Tick)
			m.move(p, &long, job.Now-ticks)
			continue
		}
		ticks--
		p.Previous = p.Position
		m.move(p, one, job.Now-ticks)
	}
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
