// Package rebind has widgets that show the player's controls and change them.
//
// They write their own labels, so they must be presentation, as those of a .gui file are.
package rebind

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/phases"
)

// Package joins the packages ui and actions.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "rebind", Needs: []core.Package{ui.Package{}, actions.Package{}}}
}

// Register adds [Button] and [Prompt], and the systems that keep them up to date.
func (Package) Register(r *core.Registrar) {
	core.Component[Button](r, core.Doc("Shows one of an action's buttons, and when pressed, waits for a new one."))
	core.Component[Prompt](r, core.Doc("Gives its label the value {button}."))
	core.Require[Button, ui.Button](r)
	core.Require[Button, ui.Label](r)
	core.Require[Prompt, ui.Label](r)
	r.System(phases.PreRender, listen)
	r.System(phases.PreRender, showButtons)
	r.System(phases.PreRender, showPrompts)
	r.System(phases.PreRender, check)
}
