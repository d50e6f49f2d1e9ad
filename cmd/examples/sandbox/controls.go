package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// Hand is what the mouse holds.
type Hand struct {
	Joint archetypes.Entity `doc:"The entity of the mouse joint, or none."`
}

// Axle marks a joint that drives the car.
type Axle struct{}

func control(in input.State, back *rewind.Request, pace *core.Pace, quit *core.Quit) {
	if in.Down(input.KeyR) {
		back.Ticks = rewindStep
	}
	if in.Pressed(input.KeySpace) {
		pace.Paused = !pace.Paused
	}
	if in.Pressed(input.KeyEscape) {
		quit.Now()
	}
}

// drag ties the body under the pointer to it, for as long as the button is down.
func drag(in input.State, hand *Hand, space *physics.Space, poses *transform.Global, joints *archetypes.Accessor[physics.Joint],
	c *archetypes.Commands,
) {
	if hand.Joint != 0 && (!in.Down(input.MouseLeft) || in.Pressed(input.MouseLeft)) {
		c.Despawn(hand.Joint)
		hand.Joint = 0
	}
	if joint, ok := joints.Get(hand.Joint); ok {
		joint.AnchorA = in.Pointer
		_ = joints.Set(hand.Joint, joint) // It has one.
	}
	if !in.Pressed(input.MouseLeft) {
		return
	}
	// A fingertip finds thin things more easily than a point does.
	for _, collider := range space.Overlapping(nil, physics.Collider{Shape: physics.Circle, Radius: 3}, in.Pointer, physics.Filter{}) {
		if body, _ := space.Body(collider); body.Mass > 0 {
			pose, _ := poses.Of(body.Body)
			hand.Joint = c.Spawn(physics.Joint{
				Kind: physics.Mouse, B: body.Body, AnchorA: in.Pointer, AnchorB: pose.Local(in.Pointer), Fitted: true,
				DampingRatio: 0.8, MotorForce: 40_000 * body.Mass,
			})
			return
		}
	}
}

type axleRow struct {
	Joint *physics.Joint
	_     archetypes.With[Axle]
}

// drive turns the wheels, which brake gently by themselves. The car sets off with no key, to start things moving.
func drive(t core.Time, in input.State, axles *archetypes.Rows[axleRow]) {
	throttle, torque := in.Axis(input.KeyLeft, input.KeyRight), float32(600)
	if throttle == 0 && t.Tick < 150 {
		throttle = 0.6
	}
	if throttle != 0 {
		torque = 10_000
	}
	for axle := range axles.All() {
		axle.Joint.MotorSpeed, axle.Joint.MotorForce = -24*throttle, torque
	}
}
