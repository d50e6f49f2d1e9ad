// Sandbox is a yard of rigid bodies: a pyramid, a bridge, a car and a ragdoll.
//
// Drag anything with the mouse, and drive with the arrow keys. Hold R to rewind. F3 shows what physics sees,
// Space pauses, and Escape quits. The variable SANDBOX_WORKERS sets how many workers share a step.
package main

import (
	"os"
	"strconv"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/physics/overlay"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

func main() {
	// Anything but a number is zero, which leaves the choice to physics.
	workers, _ := strconv.Atoi(os.Getenv("SANDBOX_WORKERS"))
	core.Main(window.Package{Title: "Sandbox"}, physics.Package{Workers: min(workers, 64)}, Sandbox{}, Scenery{})
}

// rewindStep is how many ticks apart the kept ones are, and so how fast time runs backwards.
const rewindStep = 2

// Sandbox is the simulation. It knows nothing of how it looks.
type Sandbox struct{}

// Info names the package and what it stands on.
func (Sandbox) Info() core.Info {
	return core.Info{Name: "sandbox", Needs: []core.Package{input.Package{}, physics.Package{}, rewind.Package{Ticks: 480, Every: rewindStep}}}
}

// Register adds the yard, the controls and the flag --rows.
func (Sandbox) Register(r *core.Registrar) {
	yard := core.Resource(r, Yard{}, core.Doc("What is built."))
	r.Flags().IntVar(&yard.Rows, "rows", 14, "stack a pyramid of `N` rows, from 1 to 60")
	core.Resource(r, Hand{}, core.Doc("What the mouse holds."))
	core.Component[Part](r, core.Doc("Says what a collider is part of."))
	core.Component[Axle](r, core.Doc("Marks a joint that drives the car."))

	r.System(phases.Startup, build)
	r.System(phases.PreUpdate, control)
	r.System(phases.ScriptExec, drag)
	r.System(phases.ScriptExec, drive)
}

// Scenery draws the simulation. The game hashes the same without it.
type Scenery struct{}

// Info names the package and what it stands on.
func (Scenery) Info() core.Info {
	return core.Info{Name: "scenery", Needs: []core.Package{Sandbox{}, sprite.Package{}, overlay.Package{}}}
}

// Register adds the camera, the backdrop, a sprite for each part, and the line from the mouse to what it holds.
func (Scenery) Register(r *core.Registrar) {
	r.System(phases.Startup, placeCamera)
	r.System(phases.PreRender, paintBackdrop, phases.If(firstPicture()))
	r.System(phases.PreRender, dress, phases.If(firstPicture()))
	r.System(phases.PreRender, showHand)
	r.System(phases.PreRender, showHistory)
}
