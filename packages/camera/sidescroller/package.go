// Package sidescroller is the camera of a platform game: it lets its target move about in a dead zone, and looks ahead of it.
package sidescroller

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/camera"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Camera makes its entity a camera that follows a target from the side. It stays where it is while the target is not alive.
type Camera struct {
	Target    archetypes.Entity `doc:"Whom to follow."`
	Offset    geom.Vec2         `doc:"The middle of the view, from the target."`
	DeadZone  geom.Vec2         `doc:"The size of the box in which the target moves without moving the view."`
	LookAhead float32           `weft:"min=0" doc:"How many units the view leads by, on the side at which the target last pushed the box."`
	TurnLag   float32           `weft:"min=0" doc:"The seconds in which the lead changes sides by 63%."`
	Lag       geom.Vec2         `doc:"For each axis, the seconds in which the view makes up 63% of the way."`
}

// Default returns the camera that a file gets where it gives only the target.
func Default(target archetypes.Entity) Camera {
	return Camera{Target: target, DeadZone: geom.Vec2{X: 48, Y: 96}, LookAhead: 64, TurnLag: 0.4, Lag: geom.Vec2{X: 0.08, Y: 0.2}}
}

// Package adds the camera.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "sidescroller", Needs: []core.Package{camera.Package{}}}
}

// Register adds the component "sidescroller.Camera" and the system "sidescroller.steer".
func (Package) Register(r *core.Registrar) {
	core.Component[Camera](r, core.Doc("Follows a target from the side, with a dead zone and a look ahead."), core.Default(Default(0)))
	core.Require[Camera, render.Camera](r)
	camera.Steer(r, steer)
}

type row struct {
	Entity archetypes.Entity
	Camera *Camera `weft:"read"`
}

func steer(rigs *camera.Rigs, cameras *archetypes.Rows[row], poses *transform.Blended) {
	for c := range cameras.All() {
		rig := rigs.Of(c.Entity)
		if rig == nil {
			continue
		}
		if target, alive := poses.Of(c.Camera.Target); alive {
			c.Camera.follow(rig, target.Position)
		} else {
			rig.Hold()
		}
	}
}

// follow keeps the box's middle in the rig's Focus. Its Lead has the present lead as X, and the side that is wanted as Y.
func (c *Camera) follow(rig *camera.Rig, at geom.Vec2) {
	_, cut := rig.Follow(c.Target, at)
	half, before := c.DeadZone.Scale(0.5), rig.Focus.X
	rig.Focus = geom.Vec2{X: fmath.Clamp(rig.Focus.X, at.X-half.X, at.X+half.X), Y: fmath.Clamp(rig.Focus.Y, at.Y-half.Y, at.Y+half.Y)}
	if rig.Focus.X > before {
		rig.Lead.Y = 1
	} else if rig.Focus.X < before {
		rig.Lead.Y = -1
	}
	rig.Lead.X = fmath.Lerp(rig.Lead.X, rig.Lead.Y*c.LookAhead, rig.Ease(c.TurnLag))
	goal := rig.Focus.Add(c.Offset).Add(geom.Vec2{X: rig.Lead.X})
	if cut {
		rig.Center = goal
	}
	rig.Center = rig.Center.Add(goal.Sub(rig.Center).Mul(geom.Vec2{X: rig.Ease(c.Lag.X), Y: rig.Ease(c.Lag.Y)}))
}
