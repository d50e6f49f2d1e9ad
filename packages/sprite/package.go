// Package sprite draws images and coloured rectangles, straight from the component columns.
//
// Give an entity a [Sprite], and it is drawn at its transform. Its image is an asset, which is loaded when it is first
// needed, or sooner through [Images]. Images share an atlas, so sprites normally take one draw call between them however
// they are ordered. Only the columns and chunks that changed are sent to the GPU, and what is far outside the view
// is not sent at all.
package sprite

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Package adds sprites and their images.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "sprite", Needs: []core.Package{render.Package{}}}
}

// Register adds the components "sprite.Sprite", "sprite.Tint" and "sprite.Surface", the loader "image", the command "sprite.imageSize", and their drawing.
func (Package) Register(r *core.Registrar) {
	core.Asset(r, assets.Loader[Picture]{Name: "image", Files: []string{"*.png", "*.jpg", "*.jpeg"}, Load: load, Cook: cook})
	core.Component[Sprite](r, core.Doc("Draws an image, or a plain rectangle."))
	core.Require[Sprite, transform.Position](r)
	core.Component[Tint](r, core.Doc("Multiplies a sprite's colour and alpha."), core.Default(Tint{Color: render.RGB(255, 255, 255)}))
	core.Component[Surface](r, core.Doc("Gives a sprite a normal map, highlights or toon shading."))
	core.Resource(r, Textures{}, core.Doc("Images as textures of their own."), core.Presentation(), core.Hidden())
	r.Command("imageSize", "Returns an image's size in pixels. It waits for the file.", imageSize)
	render.System(r, render.Plan, beginTextures)
	render.System(r, render.Prepare, new(painter).prepare)
	render.Measure(r, measure)
}
