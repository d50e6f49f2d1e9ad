// Package worldclock keeps the date and the time of day, which the sky, the weather and plants follow.
//
// The resource [Clock] is simulated: it pauses, rewinds and is saved with the game. The package needs no terrain.
package worldclock

import (
	"cmp"
	"fmt"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/terrain/rules"
	"github.com/weft-engine/weft/phases"
)

// Package adds the world's clock.
type Package struct {
	// Day and Hour are when the game starts. A zero Hour means 9 in the morning; midnight is 24.
	Day  int
	Hour float32
	// DayLength is in seconds, and YearLength in days. Zero means 1200, and 48.
	DayLength, YearLength float32
	// Stopped starts the game with the clock standing still.
	Stopped bool
	// Optional starts with a zero [Clock] in place of all that, which stands still until a scene or a script sets any of it.
	Optional bool
}

// Info names the package.
func (Package) Info() core.Info { return core.Info{Name: "worldclock"} }

// Register adds the resource "worldclock.Clock", the system "worldclock.advance", and the commands "worldclock.now",
// "setHour", "setSpeed", "stop" and "start".
func (p Package) Register(r *core.Registrar) {
	for _, o := range []struct {
		name        string
		value, most float64
	}{{"Day", float64(p.Day), rules.MaxDays}, {"Hour", float64(p.Hour), 24}, {"DayLength", float64(p.DayLength), 1e9}, {"YearLength", float64(p.YearLength), 1e6}} {
		if !(o.value >= 0 && o.value <= o.most) {
			r.Fail(fmt.Errorf("the option %s is %v, and must be from 0 to %.0f", o.name, o.value, o.most))
		}
	}
	start := rules.Clock{
		Days:       float64(p.Day),
		DayLength:  cmp.Or(p.DayLength, rules.DefaultDayLength),
		YearLength: cmp.Or(p.YearLength, rules.DefaultYearLength),
	}
	clock, when := Clock{Clock: start.At(cmp.Or(p.Hour, 9)), Speed: 1, Stopped: p.Stopped}, []phases.Option{phases.First()}
	if p.Optional {
		clock, when = Clock{}, append(when, phases.If(func(c Clock) bool { return c != Clock{} }))
	}
	core.Resource(r, clock, core.Doc("The world's date and time of day."))
	r.System(phases.ScriptExec, advance, when...)
	r.Command("now", "Returns the day, the hour and the season.", now)
	r.Command("setHour", "Moves the clock to an hour of the same day.", setHour)
	r.Command("setSpeed", "Makes the clock run faster or slower.", setSpeed)
	r.Command("stop", "Stops the clock.", func(_ struct{}, c *Clock) { c.Stopped = true })
	r.Command("start", "Lets a stopped clock run.", func(_ struct{}, c *Clock) { c.Stopped = false })
}
