// Package post changes the finished picture of a view: tone mapping, grading, bloom, blur and more, and the user's own WGSL.
//
// Give an entity [Effects], and they run in the order of the list. A view that has any is drawn in floating point, so light
// can be brighter than white until they are done. A view that has none costs nothing, and the interface is never touched.
package post

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// Package adds post effects.
type Package struct {
	// drawn keeps to fragment shaders, for tests.
	drawn bool
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "post", Needs: []core.Package{render.Package{}, sprite.Package{}}}
}

// Register adds the component "post.Effects", the loader "effect", two commands, and the passes. It adds no tick system.
func (o Package) Register(r *core.Registrar) {
	p := &painter{passes: passes{drawn: o.drawn}, textures: core.Needed[sprite.Textures](r)}
	core.Asset(r, assets.Loader[Program]{Name: "effect", Files: []string{"*.effect.wgsl"}, Load: loader{p.textures}.load, Inspect: inspect})
	core.Serializer(r, "", func(e Effect) writtenEffect { return writtenEffect(e) }, func(e writtenEffect) (Effect, error) {
		return Effect(e), (*Effect)(&e).check()
	})
	core.Component[Effects](r, core.Doc("Post effects, in order: of its own view on a camera, and on any other entity of every view without its own."))
	r.Command("fade", "Sets how far one of an entity's effects is faded out.", fade)
	r.Command("setParam", "Sets a parameter of one of an entity's custom effects.", setParam)
	render.System(r, render.Plan, p.plan)
	render.System(r, render.Effects, p.paint)
}
