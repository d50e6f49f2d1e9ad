// Package sheets shows the frames of sprite sheets, and plays their clips.
//
// A [Sheet] is an asset: JSON from Aseprite or TexturePacker, a *.sheet.json file, or a [Layout] in Go. The component
// [Animator] puts one of its frames on the entity's sprite. With a [machine.Runner] beside it, a state machine chooses the clip.
// All of it is simulated, so a game can act on frames and their events.
package sheets

import (
	"reflect"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/sheets/internal/export"
	"github.com/weft-engine/weft/packages/sheets/machine"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
)

// Package adds sprite sheets.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "sheets", Needs: []core.Package{sprite.Package{}, machine.Package{}}}
}

// Register adds the loader "sheet", [Animator], [Shown], their events, the system "sheets.animate" and the commands.
func (Package) Register(r *core.Registrar) {
	l := new(loader)
	r.Describe(reflect.TypeFor[file](), func(t *schema.Type) { l.file = t })
	core.Asset(r, assets.Loader[Sheet]{Name: "sheet", Files: []string{"*.sheet.json"}, Sniff: export.Is, Load: l.load, Inspect: inspect})
	core.Component[Animator](r, core.Doc("Shows a frame of a sprite sheet, or plays a clip."))
	core.Component[Shown](r, core.Doc("What an animator has put on its sprite."))
	core.Require[Animator, sprite.Sprite](r)
	core.Require[Animator, Shown](r)
	core.Event[Cue](r, core.Doc("Sent when a clip reaches a frame that has an event."))
	core.Event[Looped](r, core.Doc("Sent when a looping clip comes round."))
	core.Event[Finished](r, core.Doc("Sent when a clip stops at its end."))
	core.OnAdd[Animator](r, await)
	core.Check(r, checkAnimator)
	core.Check(r, checkPlay)
	core.Check(r, checkShow)
	r.System(phases.Animation, animate, phases.Last(), phases.WhilePaused(), phases.Previewed())

	r.Command("play", "Plays a clip. One that is playing already goes on, unless restart is set.", play)
	r.Command("show", "Stops any clip, and shows one frame.", show)
	r.Command("clips", "Returns the names of a sheet's clips. It waits for the file.", clips)
	r.Command("box", "Returns where a slice of an entity's frame lies, in the entity's own space, and whether it is there.", box)
}
