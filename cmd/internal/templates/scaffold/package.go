// Package scaffold gives entities a charge that fills up with time, and can be spent.
//
// It is a place to start: rename the component, and make the system and the command your own.
package scaffold

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

// Package is what a game lists. Exported fields that you give it are its options, which weft.json can set.
type Package struct{}

// Info names the package. Put the packages that it stands on in Needs.
func (Package) Info() core.Info { return core.Info{Name: "scaffold"} }

// Register lists all that the package adds. Scenes, saves and scripts know its types and commands from this alone.
func (Package) Register(r *core.Registrar) {
	core.Component[Charge](r, core.Doc("Fills up with time."), core.Default(Charge{Rate: 1}))
	r.System(phases.ScriptExec, recharge)
	r.Command("spend", "Takes some of an entity's charge, if it has that much.", spend)
}
