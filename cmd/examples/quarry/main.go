// Quarry is a platform level: slopes, steps, a seesaw, crates, a ferry, scaffolds and coins.
//
// Run with the arrow keys and jump with Space; Down and Space drop through a scaffold. Click to shoot at the pointer.
// F3 shows what physics sees.
package main

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/gizmos"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/physics/overlay"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

func main() { core.Main(window.Package{Title: "Quarry"}, Quarry{}) }

// Quarry is the game.
type Quarry struct{}

// Info names the package and what it stands on.
func (Quarry) Info() core.Info {
	return core.Info{Name: "quarry", Needs: []core.Package{input.Package{}, physics.Package{}, sprite.Package{}, gizmos.Package{}, overlay.Package{}}}
}

// Register adds the level and its rules.
func (Quarry) Register(r *core.Registrar) {
	core.Resource(r, Purse{}, core.Doc("The coins that were found."))
	core.Component[Coin](r, core.Doc("Marks a sensor that the hero can collect."))
	core.Component[Ferry](r, core.Doc("Marks the platform that crosses the pit."))

	r.System(phases.Startup, build)
	r.System(phases.ScriptExec, steer)
	r.System(phases.ScriptExec, shoot)
	r.System(phases.ScriptExec, sail)
	r.System(phases.PostPhysics, collect)
	r.System(phases.PostPhysics, rescue)
	r.System(phases.PreRender, showPurse)
	r.System(phases.PreRender, showRopes)
}
