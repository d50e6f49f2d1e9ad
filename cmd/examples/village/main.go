// Village is a top-down scene in pixel art. Walk with the arrow keys, and zoom with the wheel.
//
// It shows a sprite sheet in an embedded asset folder, animation by region, a hero of three parts that sorts as one
// among thousands of y-sorted sprites, a camera that follows, and the window's icon and cursor.
package main

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

func main() { core.Main(village{}) }

type village struct{}

func (village) Info() core.Info {
	return core.Info{Name: "village", Needs: []core.Package{window.Package{Title: "Village"}, sprite.Package{}, input.Package{}}}
}

func (village) Register(r *core.Registrar) {
	core.Component[Hero](r, core.Doc("Walks with the arrow keys."))
	core.Component[Part](r, core.Doc("A piece of the hero's figure."))
	core.Component[Solid](r, core.Doc("Ground that the hero cannot walk on."))
	mountArt(r)
	r.System(phases.Startup, dressWindow)
	r.System(phases.Startup, buildLand)
	r.System(phases.Startup, spawnHero)
	r.System(phases.ScriptExec, walk)
	r.System(phases.ScriptExec, zoom)
	r.System(phases.Animation, animate)
}
