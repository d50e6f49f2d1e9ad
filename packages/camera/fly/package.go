// Package fly is a first-person camera that the player flies or walks through a 3D world, with the keyboard and the
// mouse, a gamepad or a finger.
//
// The camera is simulated: it moves its entity's position and rotation in each tick, so it saves, rewinds and replays.
// The picture also turns by what the mouse has done since the last tick, so looking has no lag at any frame rate.
package fly

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/touch"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform3d"
)

// Package adds the camera.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "fly", Needs: []core.Package{render3d.Package{}, input.Package{}, touch.Package{}}}
}

// Register adds the component "fly.Camera", the input "fly.Look", the Physics system "fly.move", and the systems that
// capture the cursor and turn the picture.
func (Package) Register(r *core.Registrar) {
	core.Component[Camera](r, core.Doc("Lets the player fly or walk this camera."), core.Default(Default()))
	core.Component[eased](r, core.Named("Eased"), core.Doc("The part of a camera's last turn that is blended."), core.Hidden(), core.Unsaved())
	core.Require[Camera, eased](r)
	core.Require[Camera, render3d.Camera](r)
	core.Require[Camera, transform3d.Shown](r)
	m := core.Resource(r, mouse{live: core.Needed[input.Live](r), journal: r.Journal()},
		core.Named("Mouse"), core.Doc("What the mouse has done since the last tick."), core.Presentation(), core.Hidden())
	core.Input[look](r, m, core.Named("Look"), core.Doc("How the first player looked around with the mouse, for one tick."))
	r.System(phases.Physics, move)
	r.System(phases.PreRender, watchMouse, phases.First())
	r.System(phases.PreRender, turnPicture, phases.First())
	r.System(phases.PreRender, freePicture, phases.First())
}
