// Package game holds the rules of a tower defence.
package game

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/tables"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/spatial"
	"github.com/weft-engine/weft/systems/states"
)

// Package is the game.
type Package struct{}

// Info names the package, and lists those that it uses.
func (Package) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{
		input.Package{}, motion.Package{}, spatial.Package{}, states.Package{},
		saves.Package{}, shapes.Package{}, sprite.Package{}, tables.Package{}, ui.Package{},
	}}
}

// Register lists all that the game adds.
func (Package) Register(r *core.Registrar) {
	registerField(r)
	registerWaves(r)
	registerTowers(r)
}
