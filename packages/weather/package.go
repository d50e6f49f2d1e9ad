// Package weather adds weather that changes with the world's clock: cloud, wind, mist, rain and snow.
//
// The resource [Weather] is simulated, so gameplay can read it, and it rewinds and is saved with the game. It follows
// [Forecast] unless the game forces a [Kind]. The sky shows it, and rain and snow fall in the 3D views that have layer 0.
package weather

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/sky"
	"github.com/weft-engine/weft/packages/terrain/worldclock"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
)

// Package adds the weather.
type Package struct {
	// Seed picks the forecast. If it is zero, --seed picks one.
	Seed uint64
	// Kind, if given, is forced from the start.
	Kind Kind
	// Optional starts with a zero [Weather], which does nothing until a scene or a script gives it a seed or forces a kind.
	Optional bool
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "weather", Needs: []core.Package{sky.Package{}}}
}

// Changed is the event that is sent in the tick in which the weather starts to turn into another kind.
type Changed struct {
	From Kind `doc:"What it was."`
	To   Kind `doc:"What it is becoming."`
}

// Register adds the resource "weather.Weather", the event "weather.Changed", the system "weather.change", the command
// "weather.force", and the drawing.
func (p Package) Register(r *core.Registrar) {
	if p.Kind >= kindCount {
		r.Fail(fmt.Errorf("the option Kind is %d, and must be from 0 to %d", p.Kind, kindCount-1))
	}
	first := Weather{Seed: p.Seed, Forced: p.Kind}
	first.Sudden = p.active(first)
	core.Resource(r, first, core.Doc("The weather, which is the same everywhere."))
	core.Event[Changed](r, core.Doc("The weather has started to turn into another kind."))
	r.System(phases.Startup, begin, phases.Last(), phases.If(p.active))
	r.System(phases.ScriptExec, change, phases.First(), phases.After("worldclock.advance"), phases.Previewed(), phases.If(p.active))
	r.System(phases.PreRender, p.show, phases.Named("show"))
	r.Command("force", "Turns the weather into a kind and keeps it so, or lets it go its own way.", force)
	f := &fall{active: p.active}
	render.System(r, render.Prepare, f.prepare)
	render3d.Paint(r, render3d.Transparent, f.paint)
}

func (p Package) active(w Weather) bool { return !p.Optional || w != Weather{} }

func begin(t core.Time, clock worldclock.Clock, w *Weather, random *core.Rand) {
	if w.Seed == 0 {
		// Small enough for a script's numbers.
		w.Seed = random.Uint64()>>33 + 1
	}
	if w.Sudden {
		w.step(clock.Clock, t.Seconds(), 0, 0)
	}
}

func change(t core.Time, clock worldclock.Clock, w *Weather, changes *archetypes.Sender[Changed]) {
	was := w.Kind
	// A weather that a scene has just set has nothing to change from.
	w.Sudden = w.Sudden || was == Natural
	w.step(clock.Clock, t.Seconds(), t.Delta, max(t.Delta, worldSeconds(t, clock)))
	if w.Kind != was && was != Natural {
		changes.Send(Changed{From: was, To: w.Kind})
	}
}

// worldSeconds returns how long the last tick was for the weather, which hurries with a clock that does.
func worldSeconds(t core.Time, clock worldclock.Clock) float32 {
	return float32((clock.Days - clock.Blended(t, core.Frame{}).Days) * usualDay)
}

type forceArgs struct {
	Kind   Kind `doc:"What it becomes. Natural follows the forecast again."`
	Sudden bool `doc:"Changes it at once, with the ground as if it had long been so."`
}

func force(args forceArgs, w *Weather) { w.Forced, w.Sudden = args.Kind, args.Sudden }

func (p Package) show(t core.Time, f core.Frame, w Weather, c *sky.Conditions, shown *phases.Local[bool]) {
	if !p.active(w) {
		// An optional weather leaves the sky alone, and fair once it has gone.
		if shown.Value {
			*c, shown.Value = sky.Conditions{Cloud: climates[Fair].cloud}, false
		}
		return
	}
	shown.Value = true
	*c = sky.Conditions{
		Cloud: w.Cloud, Gloom: max(w.Rain, 0.15*w.Snow), Mist: max(w.Mist, 0.5*fmath.Sqrt(w.Rain), 0.55*w.Snow),
		Wind: w.Wind, Drift: w.drifted(t, f), Wet: w.Wet, Snow: w.SnowCover,
	}
}
