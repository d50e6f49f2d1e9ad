// Package navigation finds ways over a [Grid] of costs or a [Graph], and walks agents along them.
package navigation

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/transform"
)

// Package adds navigation.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "navigation", Needs: []core.Package{transform.Package{}}}
}

// Register adds the grid and the graph.
func (Package) Register(r *core.Registrar) {
	core.Serializer(r, "grid", Grid.file, gridFile.grid)
	core.Serializer(r, "graph", Graph.file, graphFile.graph)
	core.Resource(r, Grid{}, core.Doc("What it costs to walk in each cell."))
	core.Resource(r, Graph{}, core.Doc("Nodes, the ways between them, and walls."))
}
