// Package settings keeps the player's choices, such as the volume, in one JSON file that people can edit.
//
// A setting is a resource that [Add] registers. It has the player's values before the game's Startup systems run, and is
// written back soon after a system changes it, and when the app closes. It belongs to the player and not to one game: saves,
// scenes and hashes leave it out, and neither a load nor a rewind takes it back.
//
// Nothing in the file stops the game. A value that is wrong keeps its default, a file that cannot be read is set aside
// in favour of the previous copy, and [File] says so.
package settings

import (
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/userdata"
	"github.com/weft-engine/weft/phases"
)

// Package reads and writes the settings that [Add] registers.
type Package struct{}

// Info names the package.
func (Package) Info() core.Info {
	return core.Info{Name: "settings", Needs: []core.Package{userdata.Package{}}}
}

// Register adds the resource [File], and the system "settings.read", which is among the first of Startup.
func (Package) Register(r *core.Registrar) {
	k := core.Resource(r, keeper{}, core.Named("Keeper"), core.Doc("Reads and writes the settings."), core.Presentation(), core.Hidden())
	*k = keeper{
		file:     core.Resource(r, File{}, core.Doc("The file of settings."), core.Presentation()),
		journal:  r.Journal(),
		userdata: core.Needed[userdata.Folder](r),
		time:     core.Needed[core.Time](r),
	}
	r.System(phases.Startup, k.read, phases.First())
	r.BetweenTicks(k.watch)
	r.OnClose(k.close)
}

// File is the presentation resource that describes the file of settings.
type File struct {
	Path     string   `weft:"readonly" doc:"Where it is; empty if there is no user's data folder."`
	Problems []string `weft:"readonly" doc:"What the player should be told of it, oldest first. These go to the error sink too."`
}

// Add registers T as a resource that is kept in the file, and returns its address. The options are those of [core.Resource].
// The package that calls it must have [Package] in its Needs.
//
// With [core.Presentation], the setting is PreRender's to read and change. Without it, it is the tick systems', and a recording
// keeps the value that it started with. Give T [core.Migrate] for a change that the names of its fields cannot express.
func Add[T any](r *core.Registrar, defaults T, options ...core.Option) *T {
	k := core.Needed[keeper](r)
	value := core.Resource(r, defaults, append(slices.Clone(options), core.Unsaved(), core.Privileged())...)
	k.settings = append(k.settings, &setting{value: reflect.ValueOf(value).Elem(), detach: archetypes.Outside[T]})
	return value
}
