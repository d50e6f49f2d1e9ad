// Package camera has what every moving camera needs: bounds, a smooth zoom, shake and picking. Its subpackages sidescroller,
// topdown and isometric each add a way to follow the game.
//
// All of it is presentation. It moves the view and not the camera's entity, at the display's rate, so it never changes a hash.
// The simulation learns of it only through the pointer, which input gives in the world.
package camera

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
)

// Package adds what cameras share. Each way of following brings it.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "camera", Needs: []core.Package{views.Package{}}}
}

// Register adds the components "camera.Bounds" and "camera.Zoom", the event "camera.Shake", the commands, and the systems
// "camera.begin" and "camera.finish".
func (Package) Register(r *core.Registrar) {
	core.Component[Bounds](r, core.Doc("Keeps what this camera shows within a rectangle."))
	core.Require[Bounds, render.Camera](r)
	core.Component[Zoom](r, core.Doc("Eases changes of this camera's zoom, and keeps it within limits."))
	core.Require[Zoom, render.Camera](r)
	core.Event[Shake](r, core.Doc("Shakes a camera."))
	shakes := &tremors{monitor: r.Monitor()}
	r.AfterTick(shakes.gather)
	core.Resource(r, Rigs{Shaking: 1, tremors: shakes}, core.Doc("Where each camera is looking."), core.Presentation())
	r.System(phases.PreRender, begin, phases.Last(), phases.After("views.arrange"))
	r.System(phases.PreRender, finish, phases.Last(), phases.After("camera.begin"))
	r.Command("shake", "Shakes a camera, or every camera.", func(s Shake, shakes *archetypes.Sender[Shake]) { shakes.Send(s) })
	r.Command("zoom", "Multiplies a camera's zoom, within its limits.", zoom)
	r.Command("pick", "Returns the entity whose sprite is in front at a point of the world, or nothing.", pick)
}

// Steer adds a PreRender system that takes *[Rigs] and moves them. It runs before bounds and shake are applied.
// The package that calls it must have this one in its Needs.
func Steer(r *core.Registrar, fn any) {
	r.System(phases.PreRender, fn, phases.Last(), phases.After("camera.begin"), phases.Before("camera.finish"))
}
