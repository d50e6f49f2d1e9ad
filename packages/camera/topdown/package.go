// Package topdown is the camera of a game that is seen from above: it leads its target, and can keep a group in view.
package topdown

import (
	"cmp"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/camera"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// Camera makes its entity a camera that follows a target from above. It stays where it is while nobody is alive to follow.
type Camera struct {
	Target   archetypes.Entity   `doc:"Whom to follow."`
	Others   []archetypes.Entity `doc:"More to keep in view, by going between them all and zooming out."`
	Margin   float32             `weft:"min=0" doc:"The units to keep around them."`
	MinZoom  float32             `weft:"min=0,max=1" doc:"How far it zooms out for them, as a part of the camera's zoom; zero means 0.25."`
	DeadZone float32             `weft:"min=0" doc:"The radius in which the target moves without moving the view."`
	Lead     float32             `weft:"min=0" doc:"Looks at where the target will be in this many seconds."`
	Pointer  float32             `weft:"min=0,max=0.5" doc:"Leans towards the pointer, by this part of its distance from the middle of the view."`
	Lag      float32             `weft:"min=0" doc:"The seconds in which the view makes up 63% of the way."`
	Rotate   bool                `doc:"Turns with the target, whose right side then points up the screen."`
}

// Default returns the camera that a file gets where it gives only the target.
func Default(target archetypes.Entity) Camera {
	return Camera{Target: target, Margin: 64, DeadZone: 16, Lead: 0.25, Lag: 0.15}
}

// Package adds the camera.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "topdown", Needs: []core.Package{camera.Package{}}}
}

// Register adds the component "topdown.Camera" and the system "topdown.steer".
func (Package) Register(r *core.Registrar) {
	core.Component[Camera](r, core.Doc("Follows a target, or a group, from above."), core.Default(Default(0)))
	core.Require[Camera, render.Camera](r)
	camera.Steer(r, steer)
}

type row struct {
	Entity archetypes.Entity
	Camera *Camera `weft:"read"`
}

// leadLag smooths the lead, since a velocity can jump.
const leadLag = 0.3

func steer(rigs *camera.Rigs, cameras *archetypes.Rows[row], poses *transform.Blended, controls *camera.Controls) {
	for c := range cameras.All() {
		if rig := rigs.Of(c.Entity); rig != nil {
			c.Camera.follow(rig, poses, controls.State())
		}
	}
}

func (c *Camera) follow(rig *camera.Rig, poses *transform.Blended, in input.State) {
	group, leader, angle := c.group(poses, rig.Angle)
	if leader == 0 {
		rig.Hold()
		return
	}
	at := group.Center().Rotate(rig.Angle)
	velocity, cut := rig.Follow(leader, at)
	rig.Focus = at.Add(rig.Focus.Sub(at).Limit(c.DeadZone))
	size, lead := rig.Size(), velocity.Scale(c.Lead)
	if in.HasPointer && !cut {
		lead = lead.Add(in.Pointer.Sub(rig.Center).Scale(min(c.Pointer, 0.5)))
	}
	rig.Lead = rig.Lead.Lerp(lead.Limit(0.35*min(size.X, size.Y)), rig.Ease(leadLag))

	part := rig.Ease(c.Lag)
	if cut {
		part = 1
	}
	zoom := float32(1)
	if needed := group.Size(); needed != (geom.Vec2{}) {
		room := size.Scale(rig.Zoom)
		zoom = fmath.Clamp(min(room.X/(needed.X+2*c.Margin), room.Y/(needed.Y+2*c.Margin)), cmp.Or(c.MinZoom, 0.25), 1)
	}
	rig.Center, rig.Zoom = rig.Center.Lerp(rig.Focus.Add(rig.Lead), part), fmath.Lerp(rig.Zoom, zoom, part)
	if c.Rotate {
		rig.Angle = fmath.WrapAngle(rig.Angle + part*fmath.WrapAngle(angle-fmath.Pi/2-rig.Angle))
	}
}

// group returns the box around those that are alive, along the view's own axes, and the first of them, with its angle.
func (c *Camera) group(poses *transform.Blended, viewAngle float32) (box geom.Rect, leader archetypes.Entity, angle float32) {
	for i := -1; i < len(c.Others); i++ {
		e := c.Target
		if i >= 0 {
			e = c.Others[i]
		}
		pose, alive := poses.Of(e)
		at := pose.Position.Rotate(-viewAngle)
		switch point := (geom.Rect{Min: at, Max: at}); {
		case !alive:
		case leader == 0:
			box, leader, angle = point, e, pose.Angle
		default:
			box = box.Union(point)
		}
	}
	return box, leader, angle
}
