// Package timers counts time in ticks, so that it pauses, rewinds and replays with the game.
//
// [Timer] is a component, for one entity's time. [Named] is a system parameter, for one-liners.
// A length of time is rounded up to whole ticks, and is at least one.
package timers

import (
	"math"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

// Package adds the timers.
type Package struct{}

// Info names the package.
func (Package) Info() core.Info { return core.Info{Name: "timers"} }

// Register adds [Timer], [Rang], the named timers, the systems that run them at the start of ScriptExec, and their commands.
func (Package) Register(r *core.Registrar) {
	core.Component[Timer](r, core.Doc("Counts ticks until it rings."))
	core.Event[Rang](r, core.Doc("Sent when an entity's timer rings."))
	core.Resource(r, running{}, core.Named("Running"), core.Doc("The named timers."))
	r.System(phases.ScriptExec, countTimers, phases.First())
	r.System(phases.ScriptExec, countNamed, phases.First())
	r.Command("start", "Starts a named timer from zero.", start)
	r.Command("stop", "Forgets a named timer.", stop)
	r.Command("elapsed", "Returns how many seconds a named timer has run, or -1 if there is none.", elapsed)
}

// ticksIn allows for a length such as 0.1 being a little more in binary.
func ticksIn(seconds float64, t core.Time) uint64 {
	ticks := math.Ceil(float64(float64(seconds*float64(t.Rate)) * (1 - 1e-7)))
	if !(ticks > 1) {
		return 1
	}
	return uint64(min(ticks, 1<<62))
}
