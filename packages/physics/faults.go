package physics

import (
	"errors"
	"fmt"
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics/internal/solver"
	"github.com/weft-engine/weft/systems/transform"
)

// largest bounds the numbers that have no limit of their own, so that their products stay finite.
const largest = 1e12

// A bounded is a field that must be a number within some bounds.
type bounded struct {
	name               string
	value, least, most float32
}

// firstOutside returns the first field that is out of its bounds, if any is. Unlike an error, that allocates nothing.
func firstOutside(fields ...bounded) (bounded, bool) {
	for _, f := range fields {
		if !(f.value >= f.least && f.value <= f.most) {
			return f, true
		}
	}
	return bounded{}, false
}

func (f bounded) err() error {
	if !fmath.Finite(f.value) {
		return errors.New(f.name + " is " + fmt.Sprint(f.value))
	}
	return errors.New(f.name + fmt.Sprintf(" is %v, and must be from %v to %v", f.value, f.least, f.most))
}

func checkBounds(fields ...bounded) error {
	if f, outside := firstOutside(fields...); outside {
		return f.err()
	}
	return nil
}

func (m *mirror) misplaced(p transform.Pose) (bounded, bool) {
	far := float32(solver.MaxDistance * m.metre())
	return firstOutside(bounded{"its x", p.Position.X, -far, far}, bounded{"its y", p.Position.Y, -far, far}, bounded{"its angle", p.Angle, -largest, largest})
}

// A fault is a kind of mistake that a system could make in every tick. A record has a bit for each that has been reported.
type fault uint8

const (
	badPose fault = 1 << iota
	badVelocity
	badNudge
	strayed
)

// first reports whether a fault is news, after which it is not.
func (r *record) first(f fault) bool {
	news := r.told&f == 0
	r.told |= f
	return news
}

func (m *mirror) report(e archetypes.Entity, component string, err error) {
	name := e.String()
	if now, _ := m.rows.Get(e); now.Name != nil {
		name = fmt.Sprintf("%.60q (%v)", *now.Name, e)
	}
	m.errors.Report(fmt.Errorf("%s of entity %s: %w", component, name, err))
}

// same is ==, except that NaN equals itself. A component that holds one would otherwise seem to change in every tick.
func same[T comparable](a, b *T, tamed func(T) T) bool {
	if *a == *b {
		return true
	}
	// Only what holds NaN differs from its copy.
	twin := *a
	return twin != *a && tamed(twin) == tamed(*b)
}

// tame replaces NaN with a number that is as far out of bounds.
func tame(fields ...*float32) {
	for _, f := range fields {
		if math.IsNaN(float64(*f)) {
			*f = -math.MaxFloat32
		}
	}
}

func tamePose(p transform.Pose) transform.Pose {
	tame(&p.Position.X, &p.Position.Y, &p.Angle, &p.Scale.X, &p.Scale.Y)
	return p
}

func (b Body) tamed() Body {
	tame(&b.Mass, &b.Damping, &b.SpinDamping)
	return b
}

func (c Collider) tamed() Collider {
	tame(&c.Width, &c.Height, &c.Radius, &c.Offset.X, &c.Offset.Y, &c.Angle, &c.Density, &c.Friction, &c.Bounce, &c.Belt)
	return c
}

func (s Settings) tamed() Settings {
	tame(&s.Gravity.X, &s.Gravity.Y, &s.UnitsPerMeter)
	return s
}

func (s stance) tamed() stance {
	s.pose = tamePose(s.pose)
	return s
}

func (s sight) tamed() sight {
	s.stance, s.body, s.collider = s.stance.tamed(), s.body.tamed(), s.collider.tamed()
	tame(&s.velocity.X, &s.velocity.Y, &s.velocity.Spin, &s.gravity)
	return s
}

// fingerprint tells one faulty joint from another. It is never zero.
func (m *mirror) fingerprint(j *Joint) uint64 {
	hash := hashOf([]geom.Vec2{
		j.AnchorA, j.AnchorB, j.Axis, {X: j.Angle, Y: j.Hertz}, {X: j.DampingRatio, Y: j.Rest}, {X: j.Lower, Y: j.Upper},
		{X: j.MotorSpeed, Y: j.MotorForce}, {X: j.BreakForce, Y: j.BreakTorque}, {X: m.metre()},
	})
	if hash = mix(mix(mix(hash, uint64(j.A)), uint64(j.B)), uint64(j.Kind)); j.Limited {
		hash = mix(hash, 1)
	}
	return hash | 1
}
