// Package core composes a game from packages and runs it.
//
// A game is a call of [Main] with the packages that it wants, its own among them. Each [Package] adds components,
// resources, systems and commands through a [Registrar]. A test uses [New] instead, and steps the [App] itself.
//
// # For games
//
//   - Registering: [Component], [Resource], [Event], [Asset], [Require], [OnAdd] and [OnRemove], each [Option] of theirs,
//     [Registrar.System], [Registrar.Command] and [Registrar.Flags].
//   - Resources: [Time], [Frame], [Pace], [Launch] and [Players].
//   - System parameters: [Rand], [Names], [Quit] and [Target].
//   - Values: [Name] and [Color].
//
// # For authors of packages
//
//   - Other packages' resources: [Needed]. Files: [Serializer] and [Check].
//   - What comes from outside the simulation: [Input], [InputSource], [InputPredictor] and [Journal].
//   - Watching the game, as a log or a profiler does: [Monitor], with [Start], [Failure], [Recording] and [Profiler].
//
// # For interpreters and tools
//
// [Registry] describes an app, by [TypeInfo] and [CommandInfo], and a [Caller] calls its commands by name.
// [InspectRecording] describes a recording.
//
// # For the package that takes over a part of the loop
//
// An app has at most one of each, and the engine comes with a package for each: a [Driver] (window), a [Presenter]
// (render), a [Director] (editor) and a [Pilot] (rollback). Only a replacement for one of those needs them.
// The interfaces never gain a method: a new duty comes as another interface, as [ProfiledPresenter] does.
package core

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
)

// A Package is a part of a game or of the engine. Its value holds its options.
type Package interface {
	// Info names the package and what it stands on.
	Info() Info
	// Register adds what the package offers. The packages that it needs have registered already.
	Register(r *Registrar)
}

// Info describes a [Package].
type Info struct {
	// Name goes before the names of the package's types, systems and commands. It has ASCII letters, digits and
	// underscores, and starts with a letter.
	Name string
	// Version is any text. A recording replays only under the version that made it.
	Version string
	// Needs lists the packages that this one stands on. One that the game does not list itself is added as given here.
	Needs []Package
}

// resolver orders packages so that each follows what it needs, and otherwise as listed.
type resolver struct {
	listed, chosen map[string]Package
	revised        bool
	ordered        []Package
	done           map[string]bool
	path           []string
}

func resolve(listed []Package) ([]Package, error) {
	r := resolver{chosen: map[string]Package{}}
	for _, p := range listed {
		name, known, err := r.choose(p)
		if err != nil {
			return nil, err
		}
		if known {
			return nil, fmt.Errorf("package %s is listed twice", name)
		}
	}
	r.listed = maps.Clone(r.chosen)
	// A package that gains options may need others, so the walk repeats until no choice changes.
	for r.revised = true; r.revised; {
		r.revised, r.ordered, r.done = false, nil, map[string]bool{}
		for _, p := range listed {
			if err := r.visit(p); err != nil {
				return nil, err
			}
		}
	}
	return r.ordered, nil
}

// choose settles which value stands for p's name: the one that is listed, or else the one that has options.
func (r *resolver) choose(p Package) (name string, known bool, err error) {
	if v := reflect.ValueOf(p); p == nil || v.Kind() == reflect.Pointer && v.IsNil() {
		return "", false, fmt.Errorf("a package is nil%s", r.neededBy())
	}
	name = p.Info().Name
	if !validName(name) {
		return "", false, fmt.Errorf("package %T is called %q; a name is a letter, then letters, digits and underscores", p, name)
	}
	first, known := r.chosen[name]
	switch {
	case !known:
		r.chosen[name] = p
	case valueOf(first).Type() != valueOf(p).Type():
		return "", false, fmt.Errorf("two packages are called %s: %T and %T%s", name, first, p, r.neededBy())
	case r.listed == nil || r.listed[name] != nil || valueOf(p).IsZero():
	case valueOf(first).IsZero():
		r.chosen[name], r.revised = p, true
	case valueOf(p).Comparable() && !reflect.DeepEqual(valueOf(p).Interface(), valueOf(first).Interface()):
		return "", false, fmt.Errorf("package %s is needed both as %+v and as %+v; list it yourself, with the options to use", name, first, p)
	}
	return name, known, nil
}

func (r *resolver) neededBy() string {
	if len(r.path) == 0 {
		return ""
	}
	return ", needed by " + r.path[len(r.path)-1]
}

func valueOf(p Package) reflect.Value { return reflect.Indirect(reflect.ValueOf(p)) }

func (r *resolver) visit(p Package) error {
	name, _, err := r.choose(p)
	if err != nil || r.done[name] {
		return err
	}
	if i := slices.Index(r.path, name); i >= 0 {
		return fmt.Errorf("packages need each other in a cycle: %s needs %s", strings.Join(r.path[i:], " needs "), name)
	}
	p, r.path = r.chosen[name], append(r.path, name)
	for _, needed := range p.Info().Needs {
		if err := r.visit(needed); err != nil {
			return err
		}
	}
	r.path, r.done[name], r.ordered = r.path[:len(r.path)-1], true, append(r.ordered, p)
	return nil
}

func validName(name string) bool {
	for i, c := range name {
		letter := c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
		if !letter && (i == 0 || c != '_' && (c < '0' || c > '9')) {
			return false
		}
	}
	return name != ""
}

// builtin registers what every app has.
type builtin struct{}

func (builtin) Info() Info { return Info{Name: "core"} }

func (builtin) Register(r *Registrar) {
	a := r.app
	Serializer(r, "color", Color.String, ParseColor)
	Component[Name](r, Doc("What an entity is called in scenes, and for lookup."), SceneKey("name"))
	Component[archetypes.Disabled](r, Doc("Hides an entity from queries."))
	a.time = Resource(r, Time{}, Doc("The simulation's clock."), Unsaved())
	a.pace = Resource(r, Pace{Speed: 1}, Doc("Pause and the speed of time."), Unsaved())
	a.frame = Resource(r, Frame{Blend: 1}, Doc("The frame being drawn."), Presentation())
	a.launch = Resource(r, Launch{}, Doc("How the program was started."), Presentation())
	r.Command("quit", "Ends the game after this tick.", func(_ struct{}, q *Quit, _ *archetypes.Commands) { q.Now() })
	a.content.register(r)
	hide(a)
}
