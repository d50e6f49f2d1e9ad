// Package script is the bridge between the registry and every scripting language. packages/lua, packages/js and
// packages/graph stand on it, and it links no interpreter itself.
//
// A game meets it for its options, and for [Message]. The rest is for a package that adds a language: [Add] registers
// one, a [Program] runs its hooks, and a [Library] gives it the world and every command.
//
// Scripts run at the end of ScriptExec, in two steps: first the start hooks of new entities, and then all the others.
// They read the world as it stood when the step began, and what they write is queued and applied when it ends.
package script

import (
	"io"
	"os"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/phases"
)

// Value is a script's data: its state, its properties, and what it sends.
type Value = schema.Value

// Values converts a map, as for a script's Properties. It panics on anything but nil, booleans, numbers, strings,
// entities, and []any and map[string]any of those.
func Values(table map[string]any) Value { return schema.ValueOf(table) }

// Message is the event that scripts send each other. Go systems can send and receive it too.
type Message struct {
	Name string            `doc:"What scripts listen for. It has no dot."`
	To   archetypes.Entity `doc:"Whose script gets it; none means everyone's."`
	From archetypes.Entity `doc:"Whose script sent it."`
	Data Value             `doc:"Anything."`
}

// Package adds the script step. Each language brings it, so list it only to give options.
type Package struct {
	// Grants say which namespaces scripts get. The first that matches a script's path counts. A script that none matches
	// gets "*", and whatever --script-allow names.
	Grants []Grant
	// Log takes what scripts log. Nil means standard error.
	Log io.Writer
}

// Info names the package.
func (Package) Info() core.Info { return core.Info{Name: "script"} }

// Register adds the system "script.run", the event "script.Message", the command "script.inspect" and the flag --script-allow.
func (p Package) Register(r *core.Registrar) {
	w := core.Resource(r, World{}, core.Doc("What scripts see of the game."), core.Presentation(), core.Hidden())
	*w = World{grants: p.Grants, log: p.Log, journal: r.Journal(), time: core.Needed[core.Time](r)}
	if w.log == nil {
		w.log = os.Stderr
	}
	for _, g := range p.Grants {
		if err := g.check(); err != nil {
			r.Fail(err)
		}
	}
	r.Flags().Func("script-allow", "also give scripts the `NAMESPACES`, with commas between, that reach outside the game, such as saves", func(list string) error {
		w.allowed = append(w.allowed, strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })...)
		return nil
	})
	core.Event[Message](r, core.Doc("What one script tells another."))
	r.System(phases.ScriptExec, func() { w.playing = true }, phases.Named("notePlay"))
	r.System(phases.ScriptExec, func(*binding) { w.tick() }, phases.Named("run"), phases.Last(), phases.WhilePaused())
	preloaded := false
	r.BetweenTicks(func(*archetypes.World) error {
		for i := 0; !preloaded && i < len(w.casts); i++ {
			w.casts[i].preload()
		}
		preloaded = true
		return nil
	})
	r.Command("inspect", "Returns the properties that an entity's script declares, with their values.", w.inspect)
}
