// Package rewind keeps the last few seconds of the simulation, and lets a system go back in them.
//
// A rewind is asked for during a tick and happens at its end. It is part of the game, so it records and replays.
// Loading a saved game forgets the history. The memory that it takes is one snapshot of the world for each tick
// that is kept.
package rewind

import (
	"cmp"
	"fmt"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

// maxKept bounds Package.Ticks: over four hours, at 60 ticks a second.
const maxKept = 1 << 20

// Package adds the history.
type Package struct {
	// Ticks is how far back the game can go. Zero means 600.
	Ticks int
	// Every keeps only one tick in so many, to save memory and time. Zero means 1.
	Every int
}

// Info names the package.
func (Package) Info() core.Info { return core.Info{Name: "rewind"} }

// Register adds the resources [Request] and [History], and the command "rewind.back".
func (p Package) Register(r *core.Registrar) {
	ticks, every := cmp.Or(p.Ticks, 600), cmp.Or(p.Every, 1)
	if ticks < 1 || ticks > maxKept {
		r.Fail(fmt.Errorf("the option Ticks is %d, and must be from 1 to %d", ticks, maxKept))
		return
	}
	if every < 1 || every > ticks {
		r.Fail(fmt.Errorf("the option Every is %d, and must be from 1 to Ticks, which is %d", every, ticks))
		return
	}
	k := &keeper{
		every:   uint64(every),
		kept:    make([]moment, ticks/every+1),
		request: core.Resource(r, Request{}, core.Doc("Asks for a rewind at the end of this tick."), core.Unsaved()),
		history: core.Resource(r, History{Limit: ticks / every * every}, core.Doc("How far back the game can go."), core.Presentation()),
		time:    core.Needed[core.Time](r),
		pace:    core.Needed[core.Pace](r),
	}
	r.System(phases.ScriptExec, k.noteGameplay)
	r.BetweenTicks(k.endTick)
	r.Command("back", "Goes back in time at the end of this tick.", func(args Request, request *Request) { *request = args })
}

// Request is the resource through which a tick system asks for a rewind.
type Request struct {
	// Ticks is counted from the start of this tick, whose own work is undone too. The game goes to the latest kept tick
	// that is at least so far back, or else to the oldest. It stays paused if it is, and keeps its speed.
	Ticks int `weft:"min=0" doc:"How many ticks to go back; zero asks for nothing."`
	// Forget wins over Ticks.
	Forget bool `doc:"Makes this tick the furthest back that the game can go, as at the start of a level."`
}

// History is the presentation resource that describes what is kept, for a bar or an effect.
type History struct {
	Ticks     int  `weft:"readonly" doc:"How many ticks back the game can go now."`
	Limit     int  `weft:"readonly" doc:"The most that this can be."`
	Rewinding bool `weft:"readonly" doc:"Whether the last tick ended in a rewind."`
}

// Skipped is the option that spares a system its work in a tick that a rewind is about to undo.
// It sees a request that was made before the system's turn, as in PreUpdate.
func Skipped() phases.Option {
	return phases.If(func(r Request) bool { return r.Ticks <= 0 })
}
