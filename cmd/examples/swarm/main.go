// Swarm is a galaxy of sprites that follows the mouse.
//
// Hold the left button to scatter it. 1, 2 and 3 change its shape, the wheel zooms, Space pauses, F11 fills the screen
// and Escape quits. Try --count 1000000.
package main

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/motion"
)

func main() {
	core.Main(window.Package{Title: "Swarm"}, Swarm{})
}

// Swarm is the game's package.
type Swarm struct{}

// Info names the package and what it stands on.
func (Swarm) Info() core.Info {
	return core.Info{Name: "swarm", Needs: []core.Package{window.Package{}, sprite.Package{}, motion.Package{}, input.Package{}}}
}

// Register adds the swarm, its controls and the flag --count.
func (Swarm) Register(r *core.Registrar) {
	flock := core.Resource(r, Flock{}, core.Doc("What the motes have in common."))
	r.Flags().IntVar(&flock.Count, "count", 30_000, "fly `N` sprites")
	core.Component[Mote](r, core.Doc("One member of the swarm."))
	core.Component[Heart](r, core.Doc("Marks the glow at the swarm's centre."))
	core.Needed[render.Settings](r).Background = render.RGB(4, 5, 14)

	r.System(phases.Startup, paint)
	r.System(phases.Startup, hatch)
	r.System(phases.PreUpdate, control)
	r.System(phases.ScriptExec, lead)
	r.System(phases.ScriptExec, steer)
	r.System(phases.PreRender, toggleFullscreen)
}
