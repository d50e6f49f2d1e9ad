// Package light lights the picture, with shadows.
//
// Give an entity an [Ambient], a [Sun], a [Point], a [Cone] or a [Polygon], and the views that show its layer are lit: what no
// light reaches is black. An [Occluder] casts shadows. [Static] lights are baked. Systems ask how lit a point is with [LightAt].
// A view with no source costs nothing, and one with any number costs one pass.
package light

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Package adds light.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "light", Needs: []core.Package{sprite.Package{}}}
}

// Settings is the presentation resource that trades quality for speed. [LightAt] does not depend on it.
type Settings struct {
	Resolution    float32 `weft:"min=0,max=1" doc:"The light buffer's texels for each pixel, along a side. Zero means 1."`
	LightmapTexel float32 `weft:"min=0,max=10000000" doc:"The units along a texel of a lightmap. Zero means 2."`
}

// Register adds the components, the settings, the commands "light.at" and "light.bake", the loader "lightmap", and the drawing.
// It adds no tick system, so recordings do not depend on it.
func (Package) Register(r *core.Registrar) { register(r, new(painter)) }

func register(r *core.Registrar, p *painter) {
	white := render.RGB(255, 255, 255)
	placed(r, "Lights everything alike.", Ambient{Color: white, Intensity: 1, OcclusionRadius: 32})
	placed(r, "Lights everything from one direction.", Sun{Color: white, Intensity: 1, Elevation: fmath.Pi / 4})
	placed(r, "Shines all round.", Point{Color: white, Intensity: 1, Radius: 256, Falloff: 4})
	placed(r, "Shines along the X axis.", Cone{Color: white, Intensity: 1, Radius: 256, Falloff: 4, Spread: fmath.Tau / 6, Softness: 0.5})
	placed(r, "Lights the inside of an outline.", Polygon{Color: white, Intensity: 1, Feather: 16})
	placed(r, "Casts shadows.", Occluder{})
	core.Component[Static](r, core.Doc("Bakes this entity's light, or lets its occluder shade baked lights."))
	core.Component[Lightmap](r, core.Doc("Offers a file in place of baking the static lights."))
	core.Asset(r, assets.Loader[Baked]{Name: "lightmap", Files: []string{"*" + extension}, Load: loadBaked})

	core.Resource(r, Settings{Resolution: 1, LightmapTexel: defaultTexel}, core.Doc("Trades the quality of light for speed."), core.Presentation())

	r.Command("at", "Returns how lit a point is.", at)
	r.Command("bake", "Writes the light of the static lamps to a lightmap file.", bake, core.Privileged())
	render.System(r, render.Prepare, p.prepare)
	render.System(r, render.BeforeScene, p.illuminate)
}

func placed[T any](r *core.Registrar, doc string, value T) {
	core.Component[T](r, core.Doc(doc), core.Default(value))
	core.Require[T, transform.Position](r)
}
