// Package render3d draws views in three dimensions: it owns their cameras, light, shadows, fog and anti-aliasing, and knows
// no mesh or terrain. Packages add those, with [Paint] and a [Program].
//
// A game meets it for [Camera], [Sun], [PointLight] and [Atmosphere]. A 3D view is drawn in HDR; any sprites on its layers
// go over it, then its post effects, then the interface.
package render3d

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform3d"
)

// Package adds 3D views. Packages that draw in them bring it.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "render3d", Needs: []core.Package{render.Package{}, transform3d.Package{}}}
}

// Register adds the camera, the lights, the atmosphere, and the passes of each 3D view.
func (Package) Register(r *core.Registrar) {
	core.Component[Camera](r, core.Doc("Shows the world in three dimensions, looking along this entity's -Z."))
	core.Require[Camera, render.Camera](r)
	core.Require[Camera, transform3d.Rotation](r)
	core.Component[Sun](r, core.Doc("Lights every 3D view that shows its layer, from one direction, and casts shadows."),
		core.Default(Sun{Direction: geom3.Vec3{X: -0.4, Y: -0.8, Z: -0.45}, Color: white, Intensity: 1}))
	core.Component[PointLight](r, core.Doc("Lights what is near this entity, all round or in a cone."),
		core.Default(PointLight{Color: white, Intensity: 1}))
	core.Require[PointLight, transform3d.Position](r)
	core.Component[Atmosphere](r, core.Doc("The sky's light, the fog and the weather of every 3D view that shows its layer."),
		core.Default(plainAir))

	core.Resource(r, Frame{}, core.Doc("The 3D views that are being recorded."), core.Presentation(), core.Hidden())
	render.System(r, render.Plan, claimViews)
	render.System(r, render.Prepare, aimViews)
	render.System(r, render.Prepare, gatherLights)
	render.System(r, render.BeforeScene, drawView)
}
