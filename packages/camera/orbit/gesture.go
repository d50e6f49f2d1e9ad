package orbit

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/touch"
	"github.com/weft-engine/weft/systems/input"
)

// A stick at full tilt is like a drag of so many points a second, and a trigger like so many notches.
const stickPoints, triggerNotches = 400, 10

// A gesture is what the player asks for in a tick, whatever the device.
type gesture struct {
	// turn and pan are drags, in points with Y up.
	turn, pan geom.Vec2
	// notches and pinch both zoom in; the second is a logarithm.
	notches, pinch float32
	// busy is set while the player does any of that, or holds on.
	busy bool
}

// hands has the input records, which leave out the presses, the wheel and the fingers that the interface took.
type hands struct {
	in      *input.State
	fingers *touch.State
}

func (h *hands) Bind(s *archetypes.Scope) {
	h.in, h.fingers = archetypes.ReadResource[input.State](s), archetypes.ReadResource[touch.State](s)
}

func (h *hands) gesture(seconds float32) gesture {
	in, fingers := h.in, h.fingers
	g := gesture{
		turn: in.RightStick.Scale(-stickPoints * seconds), pan: in.LeftStick.Scale(-stickPoints * seconds),
		notches: in.Wheel.Y + float32((in.RightTrigger-in.LeftTrigger)*float32(triggerNotches*seconds)), pinch: fingers.Pinch,
	}
	dragging := func(b input.Button) bool { return in.Down(b) || in.Released(b) }
	held := true
	switch left := dragging(input.MouseLeft); {
	case len(fingers.Fingers) == 1:
		g.turn = g.turn.Add(fingers.Pan)
	case len(fingers.Fingers) > 1:
		g.pan = g.pan.Add(fingers.Pan)
	case dragging(input.MouseRight), dragging(input.MouseMiddle), left && (in.Down(input.KeyLeftShift) || in.Down(input.KeyRightShift)):
		g.pan = g.pan.Add(in.Motion)
	case left:
		g.turn = g.turn.Add(in.Motion)
	default:
		held = false
	}
	g.busy = held || g != gesture{}
	return g
}

// obey moves the camera so that the world follows the hand.
func (c *Camera) obey(g gesture) {
	turn, pan := g.turn.Scale(c.Sensitivity), g.pan.Scale(float32(c.Pan*c.Distance))
	c.Focus = c.Focus.Add(geom3.Euler(c.Yaw, -c.Pitch, 0).Rotate(geom3.Vec3{X: -pan.X, Y: -pan.Y}))
	c.Yaw, c.Pitch = c.Yaw-turn.X, c.Pitch-turn.Y
	if c.Wheel > 0 {
		c.Distance *= fmath.Exp(-fmath.Clamp(g.pinch+float32(g.notches*fmath.Log(1+c.Wheel)), -20, 20))
	}
}
