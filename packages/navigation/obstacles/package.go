// Package obstacles makes navigation's grid and graph from the static colliders of physics.
package obstacles

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/phases"
)

// Package adds the bridge.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "obstacles", Needs: []core.Package{navigation.Package{}, physics.Package{}}}
}

// Bake is the resource that asks for the grid or the graph to be made from the colliders. That is done once, before agents next plan,
// and Grid and Graph are then cleared. Set it in Startup, in a scene, or whenever the walls have changed.
// It sees the colliders that were there when the tick began.
type Bake struct {
	Grid   bool    `doc:"Blocks each cell of the grid that a collider reaches into."`
	Reopen bool    `doc:"First gives every blocked cell a cost of 1, for colliders that have gone."`
	Margin float32 `weft:"min=0" doc:"Also blocks cells within this many units, for agents that are wider than a cell."`
	Graph  bool    `doc:"Replaces the graph with the shortest ways around the colliders."`
	Radius float32 `weft:"min=0" doc:"Of the agents that will use the graph. Zero means 8."`
	Mask   uint32  `doc:"A bit for each layer of colliders to heed. Zero means all."`
}

// Register adds the resource, its system, and the command "obstacles.bake".
func (Package) Register(r *core.Registrar) {
	core.Resource(r, Bake{}, core.Doc("Asks for navigation's maps to be made from static colliders."))
	r.System(phases.PreUpdate, bake, phases.Last(), phases.After("physics.admit"), phases.Previewed(),
		phases.If(func(b Bake) bool { return b.Grid || b.Graph }))
	r.Command("bake", "Makes navigation's maps from static colliders, at the start of the next tick.", func(args Bake, b *Bake) { *b = args })
}

func bake(b *Bake, space *physics.Space, grid *navigation.Grid, graph *navigation.Graph, errs *archetypes.Errors) {
	pieces := static(space, b.Mask)
	if b.Grid && grid.Empty() {
		errs.Report(errors.New("obstacles: navigation's grid has no cells to block; give it a size first"))
	} else if b.Grid {
		rasterise(grid, pieces, b)
	}
	if b.Graph {
		var walls []navigation.Wall
		for i := range pieces {
			walls = appendSides(walls, &pieces[i])
		}
		if err := graph.Surround(walls, cmp.Or(b.Radius, 8)); err != nil {
			errs.Report(fmt.Errorf("obstacles: %w", err))
		}
	}
	b.Grid, b.Graph = false, false
}
