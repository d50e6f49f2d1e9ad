// Package graph runs behaviour graphs: scripts that are nodes and links in a *.graph.json file.
//
// A graph is checked against the registry when it loads, and runs with the steps, grants and state of every other
// script: see package script. [Ops] lists what a node can be, and [Generate] turns a graph into Go.
package graph

import (
	"cmp"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/script"
	"github.com/weft-engine/weft/phases"
)

// Script is the component that gives an entity a graph.
type Script = script.Script[Source]

// defaultBudget is the Budget of a [Package] that gives none.
const defaultBudget = 1 << 24

// Package adds behaviour graphs.
type Package struct {
	// Budget is about how many operations the loops of one hook can do. A hook that needs more stops its graph for every entity.
	// Zero means 16,777,216.
	Budget int

	// oneAtATime keeps updates from running over whole columns.
	oneAtATime bool
}

// Info names the package.
func (Package) Info() core.Info {
	return core.Info{Name: "graph", Needs: []core.Package{script.Package{}}}
}

// Register adds the asset, the component "graph.Script", and the flag --graph-gen, through which weft gen reaches a game's own types.
func (p Package) Register(r *core.Registrar) {
	if p.Budget < 0 {
		r.Fail(fmt.Errorf("the option Budget is %d, and must be 0 or more", p.Budget))
	}
	l := &language{budget: cmp.Or(p.Budget, defaultBudget), oneAtATime: p.oneAtATime}
	core.Resource(r, shared{l}, core.Named("Language"), core.Doc("What loads and runs graphs."), core.Presentation(), core.Hidden())
	script.Add(r, "Runs a behaviour graph.", l.loader(core.Needed[assets.Library](r)), l)
	request := r.PresentationFlags().String("graph-gen", "", "answer the `REQUEST` of weft gen graph, and quit")
	r.System(phases.Startup, func(_ *binding, quit *core.Quit) error {
		if *request == "" {
			return nil
		}
		quit.Now()
		return answer(*request, l.registry)
	}, phases.Named("gen"))
}

type language struct {
	registry   *core.Registry
	budget     int
	oneAtATime bool
}

type shared struct{ language *language }

// binding is the parameter that gives the loader the registry, before anything is loaded.
type binding struct{}

func (*binding) Bind(s *archetypes.Scope) {
	var caller core.Caller
	caller.Bind(s)
	archetypes.Resource[shared](s.World()).language.registry = caller.Registry()
}
