// Package actions names what the player does ("jump", "run") apart from the buttons that do it.
//
// A game lists its actions and axes in contexts, with [Declare] or in a file, and reads them through [Reader]. They are worked out
// before each tick and recorded, so a replay does not depend on anyone's bindings. The player changes those through [Controls],
// and they are kept with the settings. With --input FILE, a hand-written script plays the game.
package actions

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/settings"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

// Package adds actions.
type Package struct {
	// File is the path of an asset that has more contexts, after those of [Declare]. If it is empty,
	// "controls.actions.json" is used if it exists.
	File string
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "actions", Needs: []core.Package{input.Package{}, settings.Package{}}}
}

// Register adds the input "actions.State", [Contexts], [Controls], the setting [Bindings], the loader "actions",
// the flag --input and the commands.
func (p Package) Register(r *core.Registrar) {
	c := &controls{
		live:     core.Needed[input.Live](r),
		switches: core.Resource(r, Contexts{}, core.Doc("The contexts that have been turned on or off.")),
		saved:    settings.Add(r, Bindings{}, core.Doc("The player's changes to the controls."), core.Presentation()),
		time:     core.Needed[core.Time](r),
		monitor:  r.Monitor(),
		catalog:  new(catalog),
	}
	core.Resource(r, Controls{c}, core.Doc("Shows and changes the bindings."), core.Presentation(), core.Hidden())
	core.Input[State](r, c, core.Doc("One player's actions and axes, for one tick."))
	c.live.Intercept(input.RebindLayer, c.hear)
	r.BetweenTicks(c.report)

	file := &declarations{controls: c, path: p.File}
	file.register(r)
	r.System(phases.Startup, file.open, phases.First())
	r.System(phases.PreRender, file.reload)
	core.Asset(r, assets.Loader[declared]{Name: "actions", Files: []string{"*.actions.json"}, Load: file.load, Inspect: inspect})

	play := &playback{controls: c, journal: r.Journal()}
	r.PresentationFlags().StringVar(&play.path, "input", "", "play the script of actions in `FILE`")
	r.System(phases.Startup, play.open, phases.Named("openScript"))
	r.BetweenTicks(play.advance)
	r.SingleTicks(func() bool { return play.next < len(play.steps) })
	r.Monitor().OnEnd(play.unfinished)

	r.Command("down", "Tells whether an action is held.", down)
	r.Command("pressed", "Tells whether an action began in this tick.", pressed)
	r.Command("released", "Tells whether an action ended in this tick.", released)
	r.Command("axis", "Returns an axis from -1 to 1, or how hard an action is pressed.", axis)
	r.Command("vector", "Returns an axis that has two dimensions.", vector)
	r.Command("enable", "Turns a context on, from the next tick.", enable)
	r.Command("disable", "Turns a context off, from the next tick.", disable)
	// Nothing else runs beside a command, and the simulation learns nothing from these.
	r.Command("listen", "Binds the next button that is pressed to an action.", Controls{c}.Listen, core.Privileged())
	r.Command("reset", "Takes every binding back to the game's own.", func(struct{}) { Controls{c}.Reset() }, core.Privileged())
}
