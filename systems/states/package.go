// Package states gives a game its screens: state machines with systems that run on entering a state, on leaving it or
// while in it, and entities that live for one state.
//
// A change that is asked for in one tick happens at the start of the next, in PreUpdate, paused or not: the exit systems
// run, the old state's entities are despawned, and the enter systems run.
package states

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

// Package runs the machines that [Register] adds.
type Package struct{}

// Info names the package.
func (Package) Info() core.Info { return core.Info{Name: "states"} }

// Register adds the systems "states.change" and "states.settle".
func (Package) Register(r *core.Registrar) {
	all := core.Resource(r, machines{}, core.Doc("Every state machine."), core.Presentation(), core.Hidden())
	r.System(phases.PreUpdate, all.change, phases.First())
	r.System(phases.Animation, all.settle, phases.Last(), phases.WhilePaused())
}

const changeSystem = "states.change"

// machines lists each machine's steps. The list is fixed at start-up; what changes is in each [Machine].
type machines struct {
	changes []func(*archetypes.World) error
	settles []func()
}

func (all *machines) change(w *archetypes.World) {
	for _, change := range all.changes {
		if err := change(w); err != nil {
			w.Report(err)
		}
	}
}

// settle takes the world only to run alone, since it writes every machine.
func (all *machines) settle(*archetypes.World) {
	for _, settle := range all.settles {
		settle()
	}
}

// Register adds a machine whose states are the values of S, such as an enum called Screen. That gives the resource
// "<package>.ScreenMachine", the component "<package>.DuringScreen" and the command "<package>.goToScreen".
// The initial state is entered in the first tick. The package that calls Register must have [Package] in its Needs.
func Register[S comparable](r *core.Registrar, initial S) {
	all, name := core.Needed[machines](r), reflect.TypeFor[S]().Name()
	m := core.Resource(r, Machine[S]{Current: initial}, core.Named(name+"Machine"), core.Doc("Which "+name+" the game is in."))
	core.Component[During[S]](r, core.Named("During"+name), core.Doc("Despawns an entity when the game leaves a "+name+"."))
	r.Command("goTo"+name, "Changes the "+name+" once the tick in which it runs is over.", func(args goArgs[S], m *Machine[S]) { m.Go(args.State) })
	r.System(phases.PreRender, dropStale[S], phases.Named("despawnOutside"+name), phases.First())

	var scoped *archetypes.Query[members[S]]
	var doomed []archetypes.Entity
	all.settles = append(all.settles, m.settle)
	all.changes = append(all.changes, func(w *archetypes.World) error {
		old, left := m.Current, m.leaving
		if m.change(); !left {
			return nil
		}
		if scoped == nil {
			scoped = archetypes.NewQuery[members[S]](w)
		}
		doomed = doomed[:0]
		for c := range scoped.Chunks() {
			for i, during := range c.During {
				if during.State == old {
					doomed = append(doomed, c.Entity[i])
				}
			}
		}
		for _, e := range slices.Backward(doomed) {
			// One may have gone with its parent already.
			if !w.Alive(e) {
				continue
			}
			if err := w.Despawn(e); err != nil {
				return fmt.Errorf("leaving the %s %v: %w", name, old, err)
			}
		}
		return nil
	})
}

type goArgs[S any] struct {
	State S `doc:"The state to go to."`
}
