// Package input gives systems the keyboard and the mouse.
//
// A tick system takes [State], the record of this tick, or core.Players of State for every player's.
// PreRender takes [Live], which is also where a window or a test feeds events in.
package input

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

// Package adds the input record and the live input. The window package brings it.
type Package struct{}

// Info names the package.
func (Package) Info() core.Info { return core.Info{Name: "input"} }

// Register adds the input "input.State", the resource "input.Live" and the commands that read a button, an axis and the pointer.
func (Package) Register(r *core.Registrar) {
	live := core.Resource(r, Live{}, core.Doc("The keyboard and the mouse, as of this frame."), core.Presentation())
	core.Input[State](r, sampler{live}, core.Doc("One player's keyboard and mouse, for one tick."))
	r.System(phases.PreRender, beginFrame, phases.First())
	r.Command("button", "Tells whether a key or mouse button is down, and whether that changed in this tick.", button)
	r.Command("axis", "Returns -1, 0 or 1, for which of two keys or mouse buttons is down.", axis)
	r.Command("pointer", "Returns where the pointer is in the world.", pointer)
}
