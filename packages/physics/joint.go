package physics

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics/internal/solver"
)

// A JointKind says what a [Joint] holds. Each leaves one thing free, on which the joint's spring, limits and motor act.
type JointKind uint8

const (
	// Revolute is a hinge. It leaves the angle free.
	Revolute JointKind = iota
	// Distance is a rod of length Rest. With a spring it is one; with limits, a rope; with a motor, a piston.
	Distance
	// Prismatic is a slider. It leaves the place along Axis free.
	Prismatic
	// Weld holds everything. A spring lets it bend.
	Weld
	// Wheel is a hinge on a slider: a suspension. Its spring and limits act along Axis, and its motor turns B.
	Wheel
	// Mouse pulls B's anchor softly to AnchorA, which a system moves, with at most MotorForce.
	Mouse
)

// Names returns each kind's name in files and scripts.
func (JointKind) Names() []string {
	return []string{"revolute", "distance", "prismatic", "weld", "wheel", "mouse"}
}

// Joint links two bodies. It can be on one of them, or on an entity of its own. If it breaks, or a body is despawned,
// the component is removed and [JointBroke] is sent. While a body is missing or disabled, the joint waits.
type Joint struct {
	Kind    JointKind         `doc:"What it holds."`
	A       archetypes.Entity `doc:"The first body. None is the world."`
	B       archetypes.Entity `doc:"The second body. None is the joint's own entity."`
	AnchorA geom.Vec2         `doc:"The point on A, from its position, turning with it. Unless the joint is fitted, zero is wherever AnchorB is."`
	AnchorB geom.Vec2         `doc:"The point on B, from its position, turning with it."`
	Axis    geom.Vec2         `doc:"The direction of sliding, turning with A. Zero is along X for a prismatic joint, and along Y for a wheel."`
	Angle   float32           `doc:"B's angle less A's where the joint's own angle is zero. Unless the joint is fitted, zero is as they lie."`
	Fitted  bool              `doc:"Set once AnchorA, Angle and a distance joint's Rest have been taken, where they were zero, from how the bodies lay."`

	Hertz        float32 `weft:"min=0" doc:"Makes a spring, which would swing so many times a second. A mouse joint's is 5 if this is zero."`
	DampingRatio float32 `weft:"min=0" doc:"The spring's damping: 0 swings for long, and 1 just does not."`
	Rest         float32 `doc:"The angle, length or place that the spring pulls to."`

	Limited bool    `doc:"Keeps the angle, length or place between Lower and Upper."`
	Lower   float32 `doc:"In radians or units."`
	Upper   float32 `doc:"In radians or units."`

	MotorSpeed float32 `doc:"In radians or units a second."`
	MotorForce float32 `weft:"min=0" doc:"The most force or torque that the motor has. Zero is no motor. With no speed, it is friction."`

	BreakForce  float32 `weft:"min=0" doc:"The force past which it breaks. Zero is never."`
	BreakTorque float32 `weft:"min=0" doc:"The torque past which it breaks. Zero is never."`
	Collide     bool    `doc:"Lets the two bodies touch each other."`
}

func (j *Joint) check(metre float32) error {
	const strongest = 1e30
	far := float32(solver.MaxDistance * metre)
	err := checkBounds(
		bounded{"kind", float32(j.Kind), 0, float32(Mouse)}, bounded{"angle", j.Angle, -largest, largest},
		bounded{"anchorA.x", j.AnchorA.X, -far, far}, bounded{"anchorA.y", j.AnchorA.Y, -far, far},
		bounded{"anchorB.x", j.AnchorB.X, -far, far}, bounded{"anchorB.y", j.AnchorB.Y, -far, far},
		bounded{"axis.x", j.Axis.X, -largest, largest}, bounded{"axis.y", j.Axis.Y, -largest, largest},
		bounded{"hertz", j.Hertz, 0, 1e6}, bounded{"dampingRatio", j.DampingRatio, 0, 1e6}, bounded{"rest", j.Rest, -far, far},
		bounded{"lower", j.Lower, -far, far}, bounded{"upper", j.Upper, -far, far}, bounded{"motorSpeed", j.MotorSpeed, -far, far},
		bounded{"motorForce", j.MotorForce, 0, strongest}, bounded{"breakForce", j.BreakForce, 0, strongest}, bounded{"breakTorque", j.BreakTorque, 0, strongest},
	)
	switch {
	case err != nil:
		return err
	case j.Limited && j.Lower > j.Upper:
		return fmt.Errorf("lower, %v, is above upper, %v", j.Lower, j.Upper)
	case j.Limited && j.Kind == Revolute && j.Upper-j.Lower > 1.95*math.Pi:
		return errors.New("its limits are more than 1.95 pi apart; angles are in radians")
	case j.Kind == Distance && j.Rest < 0:
		return fmt.Errorf("rest is %v, and a length cannot be negative", j.Rest)
	}
	return nil
}

// fit fills in what was left at zero from how the bodies lie.
func (j *Joint) fit(s *solver.State, a, b solver.BodyID) {
	poseA, onB := s.Pose(a), s.Pose(b).Apply(j.AnchorB)
	if j.Fitted = true; j.AnchorA == (geom.Vec2{}) && j.Kind != Distance {
		j.AnchorA = poseA.Local(onB)
	}
	if j.Kind == Distance && j.Rest == 0 {
		j.Rest = onB.Sub(poseA.Apply(j.AnchorA)).Length()
	}
	_, angleA := s.Place(a)
	_, angleB := s.Place(b)
	j.Angle = cmp.Or(j.Angle, fmath.WrapAngle(angleB-angleA))
}

func (j *Joint) options(tag uint64) solver.JointOptions {
	o := solver.JointOptions{
		Tag: tag, Kind: solver.JointKind(j.Kind), Collide: j.Collide, Limited: j.Limited, AnchorA: j.AnchorA, AnchorB: j.AnchorB,
		Axis: cmp.Or(j.Axis.Normalize(), geom.Vec2{X: 1}), Angle: j.Angle, Hertz: j.Hertz, DampingRatio: j.DampingRatio, Rest: j.Rest,
		Lower: j.Lower, Upper: j.Upper, MotorSpeed: j.MotorSpeed, MotorForce: j.MotorForce, BreakForce: j.BreakForce, BreakTorque: j.BreakTorque,
	}
	switch j.Kind {
	case Wheel:
		o.Axis = cmp.Or(j.Axis.Normalize(), geom.Vec2{Y: 1})
	case Mouse:
		if o.Hertz == 0 {
			o.Hertz, o.DampingRatio = 5, cmp.Or(o.DampingRatio, 0.7)
		}
	}
	return o
}
