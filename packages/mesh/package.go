// Package mesh draws models in 3D, with metallic-roughness materials, skins, morph targets and levels of detail.
//
// Give an entity a [Mesh], and it is drawn at its transform. Each frame, the columns are turned into lists that hold only what
// a view or a shadow cascade can see, grouped for instancing. What has not changed is not sent to the GPU again.
package mesh

import (
	"reflect"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform3d"
)

// Package adds meshes, their models and their materials.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "mesh", Needs: []core.Package{render3d.Package{}}}
}

// Register adds the components, the loaders "model" and "surface", the built-in models, the command "mesh.pick", and the drawing.
// It adds no tick system.
func (Package) Register(r *core.Registrar) {
	files := core.Resource(r, formats{}, core.Doc("What the loaders of models and materials need."), core.Presentation(), core.Hidden())
	core.Asset(r, assets.Loader[Model]{Name: "model", Files: []string{"*.gltf", "*.glb"}, Load: files.loadModel, Inspect: inspectModel})
	core.Asset(r, assets.Loader[Material]{Name: "surface", Files: []string{"*.surface.json"}, Load: files.loadMaterial})
	r.Describe(reflect.TypeFor[Material](), func(t *schema.Type) { files.material = t })

	core.Component[Mesh](r, core.Doc("Draws a shape of a model."))
	core.Require[Mesh, transform3d.Position](r)
	core.Check(r, checkMesh)
	core.Component[Tint](r, core.Doc("Multiplies a mesh's colour."), core.Default(Tint{Color: core.RGB(255, 255, 255)}))
	core.Component[Finish](r, core.Doc("Gives a mesh its own metal, roughness and emission."), core.Default(Finish{Roughness: 1}))
	core.Component[Skin](r, core.Doc("Makes a mesh follow joints."))
	core.Component[Morph](r, core.Doc("Blends a mesh towards its morph targets."))
	core.Resource(r, Settings{Error: 1, Smallest: 1}, core.Doc("How much detail meshes are drawn with."), core.Presentation())
	core.Resource(r, Counts{}, core.Doc("What the last frame drew of meshes."), core.Presentation())
	r.Command("pick", "Returns the nearest mesh that a ray hits. It waits for their models.", pick)

	r.System(phases.Startup, addBuiltIns, phases.First())
	p := new(painter)
	render.System(r, render.Prepare, p.prepare)
	for _, phase := range []render3d.Phase{render3d.Shadow, render3d.Opaque, render3d.Transparent} {
		render3d.Paint(r, phase, p.paint)
	}
}
