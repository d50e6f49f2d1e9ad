// Package input gives systems the keyboard, the mouse, gamepads and typed text.
//
// A tick system takes [State], the record of this tick, or core.Players of State for every player's.
// PreRender takes [Live], which is also where a window or a test feeds events in. [Output] goes the other way.
// For controls that the player can change, see package actions.
package input

import (
	"fmt"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

// Package adds the input record and the live input. The window package brings it.
type Package struct {
	// Players is the number of people at this machine, up to core.MaxPlayers, among whom the gamepads are shared out.
	// Zero means one, for whom every gamepad works.
	Players int
}

// Info names the package.
func (Package) Info() core.Info { return core.Info{Name: "input"} }

// Register adds the input "input.State", the resource "input.Live", and the commands that read the one and reach the devices.
func (p Package) Register(r *core.Registrar) {
	if p.Players < 0 || p.Players > core.MaxPlayers {
		r.Fail(fmt.Errorf("the option Players is %d, and must be from 0 to %d", p.Players, core.MaxPlayers))
	}
	router := &router{seats: min(max(p.Players, 1), core.MaxPlayers), monitor: r.Monitor(), fingers: make([]finger, 0, MaxFingers)}
	router.requests.journal = r.Journal()
	router.labelAll()
	core.Resource(r, Live{router: router}, core.Doc("The first player's devices, as of this frame."), core.Presentation())
	core.Input[State](r, router, core.Doc("One player's keyboard, mouse and gamepad, for one tick."))
	r.System(phases.PreRender, beginFrame, phases.First())
	r.Command("button", "Tells whether a button is down, and whether that changed in this tick.", button)
	r.Command("axis", "Returns from -1 to 1, for which of two buttons is down, and how far.", axis)
	r.Command("pointer", "Returns where the pointer is in the world.", pointer)
	r.Command("text", "Returns what was typed or pasted in this tick.", typed)
	r.Command("setTyping", "Turns text entry on or off.", setTyping)
	r.Command("rumble", "Shakes a player's gamepad, where the platform can.", rumble)
	r.Command("copy", "Puts text on the clipboard.", copyText, core.Privileged(), core.Replayable())
}
