// Package orbit is a 3D camera that circles a point or an entity: the player drags to turn and to pan, and zooms with the
// wheel or two fingers.
//
// The camera is simulated: it sets its entity's position and rotation in each tick, so it saves, rewinds and replays, and
// gameplay can ask which way it looks.
package orbit

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/touch"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

// Package adds the camera.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "orbit", Needs: []core.Package{render3d.Package{}, input.Package{}, touch.Package{}}}
}

// Register adds the component "orbit.Camera", and the system "orbit.steer" at the end of each tick.
func (Package) Register(r *core.Registrar) {
	core.Component[Camera](r, core.Doc("Circles a point or an entity, as the player drags."), core.Default(Default()))
	core.Component[glide](r, core.Named("Glide"), core.Doc("How far an orbiting camera has come towards its place."), core.Hidden())
	core.Require[Camera, glide](r)
	core.Require[Camera, render3d.Camera](r)
	r.System(phases.Animation, steer, phases.Last())
}
