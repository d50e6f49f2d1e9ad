// Package navigation finds ways over a [Grid] of costs or a [Graph], and walks crowds of [Agent] along them.
//
// Agents plan within a budget for each tick that is counted in work, so a game plays the same on any machine. A [Finder] answers at once.
package navigation

import (
	"fmt"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

// Package adds navigation.
type Package struct {
	// Budget is the first value of [Settings.Budget]. Zero means 10,000.
	Budget int
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "navigation", Needs: []core.Package{transform.Package{}}}
}

// Register adds the maps, the agents, their events and commands, and the systems "navigation.plan" and "navigation.walk",
// which come first in the Physics phase.
func (p Package) Register(r *core.Registrar) {
	if p.Budget < 0 {
		r.Fail(fmt.Errorf("the option Budget is %d, and must be 0 or more", p.Budget))
	}
	core.Serializer(r, "grid", Grid.file, gridFile.grid)
	core.Serializer(r, "graph", Graph.file, graphFile.graph)
	core.Resource(r, Grid{}, core.Doc("What it costs to walk in each cell."))
	core.Resource(r, Graph{}, core.Doc("Nodes, the ways between them, and walls."))
	core.Resource(r, Settings(p), core.Doc("How much planning a tick can do."))
	core.Resource(r, Load{}, core.Doc("How planning keeps up."), core.Unsaved())
	core.Resource(r, Fields{}, core.Doc("The flow fields."), core.Unsaved(), core.Hidden())
	core.Resource(r, queue{}, core.Named("Queue"), core.Doc("The agents that wait for paths."), core.Unsaved(), core.Hidden())

	core.Component[Agent](r, core.Doc("Walks to a goal, around walls and other agents."))
	core.Component[Route](r, core.Doc("How an agent is getting on."))
	core.Require[Agent, Route](r)
	core.Require[Agent, transform.Position](r)
	core.Event[Arrival](r, core.Doc("An agent has arrived."))
	core.Event[NoRoute](r, core.Doc("An agent cannot reach its goal."))

	r.System(phases.Physics, new(planner).plan, phases.First(), phases.Previewed())
	r.System(phases.Physics, new(walking).walk, phases.First())
	registerCommands(r)
}
