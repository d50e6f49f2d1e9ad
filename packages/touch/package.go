// Package touch gives systems the fingers on a touchscreen, and the gestures that they make.
//
// A tick system takes [State]. It leaves out the fingers that the interface or the on-screen controls have taken.
// A game that only needs taps can do without this package, since the first finger also works the pointer and input.MouseLeft.
package touch

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
)

// Package adds the input record.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "touch", Needs: []core.Package{input.Package{}, render.Package{}}}
}

// Register adds the input "touch.State", and the command that reads it.
func (Package) Register(r *core.Registrar) {
	g := &recognizer{screen: core.Needed[render.Screen](r), time: core.Needed[core.Time](r)}
	core.Needed[input.Live](r).Intercept(input.GestureLayer, g.hear)
	core.Input[State](r, g, core.Doc("The first player's fingers and gestures, for one tick."))
	r.Command("state", "Returns the fingers and the gestures of this tick.", state)
}
