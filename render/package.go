// Package render draws the world with WebGPU. It owns the device, the camera and the one sorted queue of things to draw,
// and knows no sprite or light: packages add those, with [System] and a [List].
//
// A game meets it for the [Camera], the background in [Settings], [SortGroup], [Layer], [Material] and colours.
package render

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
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

// Register adds the camera, sorting groups, layers, the built-in materials, the renderer's resources and the system "render.aim".
func (Package) Register(r *core.Registrar) {
	core.Serializer(r, "layers", Layers.list, layersOf)
	core.Component[Camera](r, core.Doc("Shows the world from this entity's position and rotation."), core.Default(Camera{Zoom: 1}))
	core.Require[Camera, transform.Position](r)
	core.Component[SortGroup](r, core.Doc("Draws an entity and all below it as one thing."))
	core.Require[SortGroup, transform.Position](r)
	core.Component[Backing](r, core.Doc("Draws a sorting group's own entity behind all its members."))
	core.Require[Backing, SortGroup](r)
	core.Component[Layer](r, core.Doc("Says which views show what this entity draws."))
	core.Component[Params](r, core.Doc("This entity's own values for its material's parameters."))

	frame := core.Resource(r, Frame{}, core.Doc("The frame that is being recorded."), core.Presentation(), core.Hidden())
	renderer := core.Resource(r, Renderer{}, core.Doc("The GPU, and where it draws."), core.Presentation(), core.Hidden())
	renderer.frame, renderer.pace, renderer.monitor = frame, core.Needed[core.Frame](r), r.Monitor()
	renderer.time, renderer.speed = core.Needed[core.Time](r), core.Needed[core.Pace](r)
	core.Resource(r, Settings{Background: RGB(0, 0, 0)}, core.Doc("What applies to the whole picture."))
	renderer.screen = core.Resource(r, Screen{Width: 1280, Height: 720, Scale: 1, VSync: true},
		core.Doc("The size of the picture."), core.Presentation())
	renderer.view = core.Resource(r, View{}, core.Doc("The part of the world that the picture shows."), core.Presentation())
	renderer.views = core.Resource(r, Views{}, core.Doc("Every view of the picture."), core.Presentation(), core.Hidden())
	if surveyed {
		survey := core.Resource(r, Survey{}, core.Doc("How large things look, for editors."), core.Presentation(), core.Hidden())
		survey.last = r.Routine(groupExtents)
	}
	core.Asset(r, assets.Loader[Shading]{Name: "material", Files: []string{"*.material", "*.wgsl"}, Load: renderer.load, Inspect: inspectMaterial})

	r.System(phases.Startup, applySize, phases.First())
	r.System(phases.Startup, addMaterials, phases.First())
	r.System(phases.PreRender, aim, phases.Last())
	System(r, Plan, findInterface)
	System(r, Plan, takeMaterials)
	System(r, Prepare, findGroups)
	r.SetPresenter(presenter{renderer})
	r.OnClose(renderer.Close)
}
