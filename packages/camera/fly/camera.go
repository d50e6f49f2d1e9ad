package fly

import (
	"cmp"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/touch"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform3d"
)

// Camera makes its entity a 3D camera that the player steers. It starts from the entity's position and rotation, which
// the game can set at any time. It stays upright, and looks at most 89° up or down.
type Camera struct {
	Off  bool `doc:"Makes it ignore the player, stand still and free the cursor."`
	Walk bool `doc:"Keeps it on the ground, where it moves level and the key for up jumps."`

	Speed float32 `weft:"min=0,max=10000" doc:"Metres a second."`
	Boost float32 `weft:"min=0,max=1000" doc:"Multiplies the speed while its key is held. Zero means 1."`
	Wheel float32 `weft:"min=0,max=1" doc:"How much a notch of the wheel changes the speed: 0.2 is a fifth."`
	Lag   float32 `weft:"min=0" doc:"The seconds in which it makes up 63% of a change of velocity."`

	Sensitivity float32      `weft:"min=0,max=1" doc:"The radians that it turns for a point of the mouse or a finger."`
	TurnSpeed   float32      `weft:"min=0,max=100" doc:"The radians a second that it turns for the right stick or the arrow keys."`
	InvertY     bool         `doc:"Makes pushing the mouse or the stick forwards look down."`
	Capture     bool         `doc:"Captures the cursor for looking, until Escape. A click on the game captures it again."`
	Drag        input.Button `doc:"The button that looks around while it is held, if the cursor is free."`
	Keys        Keys         `doc:"What moves it. With none at all, W, A, S, D, Space, C and Shift do."`

	Clearance float32    `weft:"min=0" doc:"The metres that it keeps above the ground, if the game has given one."`
	Velocity  geom3.Vec3 `doc:"How fast it is moving, in metres a second."`
}

// Keys are the buttons that move a camera.
type Keys struct {
	Forward input.Button `doc:"Moves the way that it looks."`
	Back    input.Button `doc:"Moves backwards."`
	Left    input.Button `doc:"Moves sideways, to the left."`
	Right   input.Button `doc:"Moves sideways, to the right."`
	Up      input.Button `doc:"Rises, or jumps."`
	Down    input.Button `doc:"Sinks."`
	Boost   input.Button `doc:"Goes faster while it is held."`
}

// Default returns the camera that a file gets for the fields that it leaves out.
func Default() Camera {
	return Camera{Speed: 8, Boost: 4, Wheel: 0.2, Lag: 0.1, Sensitivity: 0.0025, TurnSpeed: 2.2, Drag: input.MouseRight, Clearance: 1.7}
}

const (
	maxPitch           = 89 * fmath.Pi / 180
	minSpeed, maxSpeed = 0.05, 10000
	// rest is the speed below which a camera that is slowing down stops.
	rest = 1e-3
)

type flier struct {
	Camera   *Camera
	Position *transform3d.Position
	Rotation *transform3d.Rotation
	Eased    *eased
}

func move(t core.Time, in input.State, mouse look, fingers touch.State, fliers *archetypes.Rows[flier]) {
	for f := range fliers.All() {
		c := f.Camera
		if *f.Eased = (eased{}); c.Off {
			c.Velocity = geom3.Vec3{}
			continue
		}
		// A finger drags the world, so the camera turns the other way.
		keys := geom.Vec2{X: in.Axis(input.KeyLeft, input.KeyRight), Y: in.Axis(input.KeyDown, input.KeyUp)}
		steady := keys.Add(c.inverted(in.RightStick)).Scale(float32(c.TurnSpeed * t.Delta)).Sub(fingers.Pan.Scale(c.Sensitivity))
		before := turned(geom3.Quat(*f.Rotation), c.byMouse(mouse))
		facing := turned(before, steady)
		*f.Rotation, *f.Eased = transform3d.Rotation(facing), eased{before, facing}

		if notches := in.Wheel.Y; notches != 0 && c.Wheel > 0 {
			c.Speed = fmath.Clamp(c.Speed*fmath.Pow(1+c.Wheel, fmath.Clamp(notches, -20, 20)), minSpeed, maxSpeed)
		}
		c.accelerate(in, facing, t.Delta)
		*f.Position = transform3d.Position(geom3.Point(*f.Position).Add(c.Velocity.Scale(t.Delta)))
	}
}

func (c *Camera) inverted(v geom.Vec2) geom.Vec2 {
	if c.InvertY {
		v.Y = -v.Y
	}
	return v
}

// byMouse returns the radians, to the right and up, that the mouse turns the camera by.
func (c *Camera) byMouse(l look) geom.Vec2 { return c.inverted(l.Motion).Scale(c.Sensitivity) }

// turned returns a rotation after looking to the right and up by some radians.
func turned(q geom3.Quat, by geom.Vec2) geom3.Quat {
	if by == (geom.Vec2{}) || !fmath.Finite(by.X+by.Y) {
		return q
	}
	yaw, pitch, _ := q.Euler()
	return geom3.Euler(fmath.WrapAngle(yaw-by.X), fmath.Clamp(pitch+by.Y, -maxPitch, maxPitch), 0)
}

func (c *Camera) keys() Keys {
	return cmp.Or(c.Keys, Keys{input.KeyW, input.KeyS, input.KeyA, input.KeyD, input.KeySpace, input.KeyC, input.KeyLeftShift})
}

func (c *Camera) accelerate(in input.State, facing geom3.Quat, seconds float32) {
	keys := c.keys()
	if c.Walk {
		yaw, _, _ := facing.Euler()
		facing = geom3.Euler(yaw, 0, 0)
	}
	way := facing.Rotate(geom3.Vec3{X: in.Axis(keys.Left, keys.Right) + in.LeftStick.X, Z: in.Axis(keys.Forward, keys.Back) - in.LeftStick.Y})
	if !c.Walk {
		way.Y += in.Axis(keys.Down, keys.Up) + in.RightTrigger - in.LeftTrigger
	}
	if way.Length() > 1 {
		way = way.Normalize()
	}
	speed := c.Speed
	if c.Boost > 0 && (in.Down(keys.Boost) || in.Down(input.GamepadLeftStick)) {
		speed *= c.Boost
	}
	velocity := way.Scale(speed)
	if c.Lag > 0 {
		velocity = c.Velocity.Lerp(velocity, 1-fmath.Exp(-seconds/c.Lag))
	}
	if c.Walk {
		// Falling is the ground's business.
		velocity.Y = c.Velocity.Y
	}
	if c.Velocity = velocity; !velocity.Finite() || way == (geom3.Vec3{}) && velocity.Length() < rest {
		c.Velocity = geom3.Vec3{}
	}
}
