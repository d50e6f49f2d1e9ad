// Ripples is a pond in the rain. Stir it with the mouse, and click for a splash.
//
// It shows a package that draws something of its own: a compute pass simulates the waves, and a [render.List] puts the
// water among the sprites, over the fish and under the lily pads.
package main

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
)

func main() { core.Main(window.Package{Title: "Ripples"}, ripples{}) }

type ripples struct{}

func (ripples) Info() core.Info {
	return core.Info{Name: "ripples", Needs: []core.Package{render.Package{}, sprite.Package{}, input.Package{}}}
}

func (ripples) Register(r *core.Registrar) {
	core.Component[Fish](r, core.Doc("Swims about the pond."))
	core.Resource(r, Drops{}, core.Doc("What has lately fallen on the water."), core.Unsaved())
	r.System(phases.Startup, paintArt)
	r.System(phases.Startup, buildPond)
	r.System(phases.ScriptExec, disturb)
	r.System(phases.ScriptExec, swim)
	render.System(r, render.Prepare, new(water).prepare)
}
