package orbit

import (
	"cmp"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/systems/transform3d"
)

// Camera makes its entity, which must have no parent, a 3D camera that looks at a focus from a distance. The player changes
// Focus, Yaw, Pitch and Distance; so can the game, and the view glides there.
type Camera struct {
	Off bool `doc:"Makes it ignore the player. It still follows and spins."`

	Target   archetypes.Entity `doc:"Whom to follow, if anyone. When that dies, the camera stays by its last place."`
	Focus    geom3.Point       `doc:"What it looks at: a place in the world, or with a target, metres from that."`
	Yaw      float32           `doc:"The radians that it has gone round, counter-clockwise from above. At zero it looks north."`
	Pitch    float32           `doc:"The radians that it is above the focus."`
	Distance float32           `weft:"min=0" doc:"The metres from the focus. Zero means 10."`

	MinPitch    float32 `doc:"The least pitch. If this and the greatest are zero, they are 89° either way."`
	MaxPitch    float32 `doc:"The greatest pitch."`
	MinDistance float32 `weft:"min=0" doc:"The least distance. Zero means a centimetre."`
	MaxDistance float32 `weft:"min=0" doc:"The greatest distance. Zero means 100 km."`

	Sensitivity float32 `weft:"min=0,max=1" doc:"The radians that it turns for a point of a drag."`
	Wheel       float32 `weft:"min=0,max=1" doc:"How much a notch of the wheel zooms: 0.1 is a tenth. With zero, nothing zooms."`
	Pan         float32 `weft:"min=0,max=1" doc:"The part of the distance that the focus moves for a point of a drag. With zero, it stays."`
	Lag         float32 `weft:"min=0" doc:"The seconds in which the view makes up 63% of the way."`
	Spin        float32 `doc:"The radians a second that it turns by itself, once the player has left it for three seconds."`
}

// Default returns the camera that a file gets for the fields that it leaves out.
func Default() Camera {
	return Camera{Pitch: 0.35, Distance: 10, Sensitivity: 0.006, Wheel: 0.12, Pan: 0.0015, Lag: 0.08}
}

const (
	steepest          = 89 * fmath.Pi / 180
	nearest, furthest = 0.01, 1e5
	// patience is the seconds before a spin starts again, and it takes one more to reach its speed.
	patience = 3
)

// A glide is the view as it is shown.
type glide struct {
	Begun    bool        `doc:"Whether the rest has been set."`
	Focus    geom3.Point `doc:"Where it looks, in the world."`
	Yaw      float32     `doc:"As the camera's."`
	Pitch    float32     `doc:"As the camera's."`
	Distance float32     `doc:"As the camera's."`
	Anchor   geom3.Point `doc:"Where the target was last seen."`
	Wait     float32     `doc:"The seconds until it spins at full speed."`
}

type orbiter struct {
	Camera   *Camera
	Glide    *glide
	Position *transform3d.Position
	Rotation *transform3d.Rotation
}

func steer(t core.Time, player *hands, poses *transform3d.Global, orbiters *archetypes.Rows[orbiter]) {
	asked := player.gesture(t.Delta)
	for o := range orbiters.All() {
		c, g := o.Camera, o.Glide
		c.limit()
		if g.Wait = max(g.Wait-t.Delta, 0); !c.Off && asked.busy {
			c.obey(asked)
			g.Wait = patience + 1
		}
		c.Yaw += float32(float32(c.Spin*t.Delta) * max(1-g.Wait, 0))
		c.limit()
		if c.Target == 0 {
			g.Anchor = geom3.Point{}
		} else if pose, alive := poses.Of(c.Target); alive && pose.Position.Finite() {
			g.Anchor = pose.Position
		}
		g.approach(c, t.Delta)
		facing := geom3.Euler(g.Yaw, -g.Pitch, 0)
		*o.Rotation = transform3d.Rotation(facing)
		*o.Position = transform3d.Position(g.Focus.Add(facing.Rotate(geom3.Vec3{Z: g.Distance})))
	}
}

// limit also replaces what is not a number.
func (c *Camera) limit() {
	low, high := within(c.MinPitch, -steepest, steepest), within(c.MaxPitch, -steepest, steepest)
	if low == 0 && high == 0 {
		low, high = -steepest, steepest
	}
	c.Pitch = within(c.Pitch, low, high)
	c.Distance = within(cmp.Or(c.Distance, 10), within(c.MinDistance, nearest, furthest), within(cmp.Or(c.MaxDistance, furthest), nearest, furthest))
	if !fmath.Finite(c.Yaw) {
		c.Yaw = 0
	}
	if !c.Focus.Finite() {
		c.Focus = geom3.Point{}
	}
}

func within(x, low, high float32) float32 {
	if x > low {
		return max(min(x, high), low)
	}
	return low
}

func (g *glide) approach(c *Camera, seconds float32) {
	focus := geom3.Point{X: g.Anchor.X + c.Focus.X, Y: g.Anchor.Y + c.Focus.Y, Z: g.Anchor.Z + c.Focus.Z}
	// Whole turns come off both, so that a long spin loses no digits and a fast drag does not go the short way round.
	turns := c.Yaw - fmath.WrapAngle(c.Yaw)
	if fmath.Abs(turns) > 1 {
		c.Yaw, g.Yaw = c.Yaw-turns, g.Yaw-turns
	}
	if !g.Begun || !(c.Lag > 0) {
		g.Begun, g.Focus, g.Yaw, g.Pitch, g.Distance = true, focus, c.Yaw, c.Pitch, c.Distance
		return
	}
	part := 1 - fmath.Exp(-seconds/c.Lag)
	g.Focus = g.Focus.Lerp(focus, part)
	g.Yaw, g.Pitch, g.Distance = fmath.Lerp(g.Yaw, c.Yaw, part), fmath.Lerp(g.Pitch, c.Pitch, part), fmath.Lerp(g.Distance, c.Distance, part)
}
