// Package mesh draws models in 3D, with metallic-roughness materials, skins, morph targets and levels of detail.
//
// Give an entity a [Mesh], and it is drawn at its transform. Each frame, the columns are turned into lists that hold only what
// a view or a shadow cascade can see, grouped for instancing. What has not changed is not sent to the GPU again.
package mesh

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
)

// Package adds meshes, their models and their materials.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "mesh"}
}

// Register adds the components, the loaders "mesh" and "mesh material", the command "mesh.pick", and the drawing.
func (Package) Register(r *core.Registrar) {
	core.Resource(r, formats{}, core.Doc("The loader of models."), core.Presentation(), core.Hidden())
	core.Asset(r, assets.Loader[Model]{Name: "mesh", Load: core.Needed[formats](r).loadModel})
	core.Component[Mesh](r, core.Doc("Draws a shape of a model."))
	core.Component[Tint](r, core.Doc("Multiplies a mesh's colour."), core.Default(Tint{Color: core.RGB(255, 255, 255)}))
	core.Component[Finish](r, core.Doc("Gives a mesh its own metal, roughness and emission."), core.Default(Finish{Roughness: 1, Strength: 1}))
	core.Component[Skin](r, core.Doc("Makes a mesh follow joints."))
	core.Component[Morph](r, core.Doc("Blends a mesh towards its morph targets."))
	core.Resource(r, Detail{Error: 1, Smallest: 1}, core.Doc("How much detail meshes are drawn with."), core.Presentation())
	core.Resource(r, Counts{}, core.Doc("What the last frame drew of meshes."), core.Presentation())
}
