// Package onscreen draws sticks and buttons for a touchscreen, as widgets of the interface.
//
// Together they are the first player's gamepad, so actions and recordings need nothing more. The game does not see the fingers
// that are on them, and the mouse passes through.
package onscreen

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

// A Stick leans towards the finger that came down on it, until that is lifted.
type Stick struct {
	Right bool `doc:"Makes it the right stick, and not the left."`
}

// A Button is down while a finger is on it. A finger can slide from one to the next.
type Button struct {
	Button input.Button `doc:"A gamepad's button, trigger or direction. Any other is the south button."`
	Text   string       `doc:"Its caption. Empty is the button's label."`
}

// Package adds the controls.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "onscreen", Needs: []core.Package{ui.Package{}}}
}

// Register adds [Stick] and [Button], and the system that draws them.
func (Package) Register(r *core.Registrar) {
	core.Component[Stick](r, core.Doc("A stick for a finger."))
	core.Component[Button](r, core.Doc("A gamepad's button for a finger."))
	core.Require[Stick, ui.Node](r)
	core.Require[Button, ui.Node](r)
	p := &pad{live: core.Needed[input.Live](r)}
	p.live.Intercept(input.OnScreenLayer, p.hear)
	r.System(phases.PreRender, p.draw)
	r.BetweenTicks(func(*archetypes.World) error {
		p.send()
		return nil
	})
}
