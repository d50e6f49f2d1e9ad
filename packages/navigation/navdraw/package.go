// Package navdraw draws what navigation sees over the picture: the grid, the graph, a flow field, agents and their paths.
//
// It is off until --navigation-overlay is given or [Settings] says so, but always shows the agents and their ways while
// a scene is being edited. A game hashes the same without it.
package navdraw

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/gizmos"
	"github.com/weft-engine/weft/packages/navigation"
)

// Package adds the overlay.
type Package struct {
	// On shows it from the start.
	On bool
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "navdraw", Needs: []core.Package{navigation.Package{}, gizmos.Package{}}}
}

// Settings is the presentation resource that says what is shown. At first every part is chosen.
type Settings struct {
	On     bool `doc:"Whether anything is shown."`
	Grid   bool `doc:"Shows blocked cells, and those that cost more than 1."`
	Graph  bool `doc:"Shows nodes, edges and walls."`
	Field  bool `doc:"Shows the flow field that was last used."`
	Paths  bool `doc:"Shows the rest of each agent's path."`
	Agents bool `doc:"Shows each agent: coloured by its goal while it moves, grey when idle, yellow when planning, green on arrival, red if stranded."`
}

// Register adds the resource "navdraw.Settings", the flag --navigation-overlay and the drawing.
func (p Package) Register(r *core.Registrar) {
	settings := core.Resource(r, Settings{Grid: true, Graph: true, Field: true, Paths: true, Agents: true},
		core.Doc("What the navigation overlay shows."), core.Presentation())
	r.PresentationFlags().BoolVar(&settings.On, "navigation-overlay", p.On, "draw navigation's maps, paths and agents over the picture")
	monitor := r.Monitor()
	r.BeforeDraw(func(show Settings, s *sketch) {
		if !show.On && monitor.Editing() && s.agents.Count() > 0 {
			show.On, show.Grid, show.Graph, s.editing = true, false, false, true
		}
		draw(show, s)
		s.editing = false
	})
}
