// Package render draws the world with WebGPU. It owns the device, the camera and the one sorted queue of things to draw,
// and knows no sprite or light: packages add those, with [System] and a [List].
//
// A game meets it for the [Camera], the background in [Settings], [SortGroup] and colours.
package render

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

// Color is linear light with straight alpha.
type Color = core.Color

// RGB returns the opaque colour with the given sRGB values, which reach the screen exactly.
func RGB(r, g, b uint8) Color { return core.RGB(r, g, b) }

// Settings is the resource that holds what applies to the whole picture.
type Settings struct {
	Background Color `doc:"What shows where nothing is drawn. Its alpha is ignored."`
}

// Package adds the renderer. Packages that draw bring it.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "render", Needs: []core.Package{transform.Package{}}}
}

// Register adds the camera, sorting groups, the renderer's resources and the system "render.aim".
func (Package) Register(r *core.Registrar) {
	core.Component[Camera](r, core.Doc("Shows the world from this entity's position and rotation."), core.Default(Camera{Zoom: 1}))
	core.Require[Camera, transform.Position](r)
	core.Component[SortGroup](r, core.Doc("Draws an entity and all below it as one thing."))
	core.Require[SortGroup, transform.Position](r)

	frame := core.Resource(r, Frame{}, core.Doc("The frame that is being recorded."), core.Presentation(), core.Hidden())
	renderer := core.Resource(r, Renderer{}, core.Doc("The GPU, and where it draws."), core.Presentation(), core.Hidden())
	renderer.frame, renderer.pace, renderer.monitor = frame, core.Needed[core.Frame](r), r.Monitor()
	renderer.settings = core.Resource(r, Settings{Background: RGB(0, 0, 0)}, core.Doc("What applies to the whole picture."))
	renderer.screen = core.Resource(r, Screen{Width: 1280, Height: 720, Scale: 1, VSync: true},
		core.Doc("The size of the picture."), core.Presentation())
	renderer.view = core.Resource(r, View{}, core.Doc("The part of the world that the picture shows."), core.Presentation())

	r.System(phases.Startup, applySize, phases.First())
	r.System(phases.PreRender, aim, phases.Last())
	System(r, Prepare, findGroups)
	r.SetPresenter(presenter{renderer})
	r.OnClose(renderer.Close)
}
