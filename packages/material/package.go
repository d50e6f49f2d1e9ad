// Package material loads the user's own materials: WGSL in .wgsl files, and graphs of nodes in .material files.
//
// Name such a file as the material of a sprite or any other item. It reloads as it is edited; a version with a mistake is
// reported by its line, and the last good one stays. Give an entity render.Params for values of its own, which cost no draw call.
package material

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// Package adds materials from files. The built-in ones do not need it.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "material", Needs: []core.Package{render.Package{}, sprite.Package{}}}
}

// Register gives the renderer its loader, and adds the commands "material.setParam" and "material.clearParam". It adds no system.
func (Package) Register(r *core.Registrar) {
	render.LoadMaterials(r, loader{core.Needed[sprite.Textures](r)}.load)
	r.Command("setParam", "Gives an entity its own value for a parameter of its material.", setParam)
	r.Command("clearParam", "Takes a parameter of an entity's material back to its default.", clearParam)
}

// Named returns the handle for a path from the asset folder, or for a built-in material's name, whether or not there is one.
func Named(name string) render.Material { return assets.Named[render.Shading](name) }
