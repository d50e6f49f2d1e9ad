// Package machine chooses which clip an entity plays: states with clips, and transitions on parameters, triggers and the
// ends of clips.
//
// A [Machine] is an asset, from a *.machine.json file or from [New]. The component [Runner] holds one entity's state and
// parameters. The package plays nothing itself: a package that plays clips, as package sheets does, asks a [Driver].
package machine

import (
	"reflect"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
)

// Package adds state machines for clips.
type Package struct{}

// Info names the package.
func (Package) Info() core.Info { return core.Info{Name: "machine"} }

// Register adds the loader "machine", [Runner], [Entered] and the commands.
func (Package) Register(r *core.Registrar) {
	l := new(loader)
	r.Describe(reflect.TypeFor[file](), func(t *schema.Type) { l.file = t })
	core.Asset(r, assets.Loader[Machine]{Name: "machine", Files: []string{"*.machine.json"}, Load: l.load, Inspect: inspect})
	core.Component[Runner](r, core.Doc("Chooses the entity's clip with a state machine."))
	core.Event[Entered](r, core.Doc("Sent when a machine enters a state."))
	core.OnAdd[Runner](r, adopt)
	core.Check(r, checkRunner)
	core.Check(r, checkSet)
	core.Check(r, checkTrigger)
	r.Command("set", "Sets a machine's parameter to a number, or to true or false.", set)
	r.Command("trigger", "Pulls one of a machine's triggers.", trigger)
}
