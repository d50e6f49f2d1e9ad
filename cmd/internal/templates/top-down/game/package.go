// Package game holds the rules of the game.
package game

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/camera/topdown"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/sheets"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/phases"
)

// Package is the game. It is a package like any of the engine's.
type Package struct{}

// Info names the package, and lists those that its code uses.
func (Package) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{
		actions.Package{}, audio.Package{}, physics.Package{}, sheets.Package{}, topdown.Package{}, tilemap.Package{},
	}}
}

// Register lists all that the game adds: its components, and its systems in the order in which they run.
func (Package) Register(r *core.Registrar) {
	core.Component[Hero](r, core.Doc("Walks as the player says."))
	core.Component[Gem](r, core.Doc("Is there to be gathered."))
	core.Component[Slime](r, core.Doc("Chases a hero who comes near."))
	core.Resource(r, Score{}, core.Doc("How the game stands."))

	r.System(phases.Startup, begin)
	// Gameplay goes before physics moves things, and what follows from that goes after.
	for _, system := range []any{enter, restart, walk, chase} {
		r.System(phases.ScriptExec, system)
	}
	for _, system := range []any{gather, getCaught, animate} {
		r.System(phases.PostPhysics, system)
	}
}
