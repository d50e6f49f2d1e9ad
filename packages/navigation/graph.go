package navigation

import (
	"errors"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/network"
)

// maxNodes is the most nodes of a [Graph], and the most walls. It can have eight times as many edges.
const maxNodes = 1 << 20

// An Edge joins the nodes From and To, both ways unless it is OneWay, and not at all while it is Closed.
// It costs its length times Cost, where zero means 1.
type Edge = network.Edge

// A Wall is everything within Radius of the line between From and To. Agents on a [Graph] keep out of it.
// Its method Closest gives the point of that line which is nearest to another, and Touches reports whether two walls meet.
type Wall = network.Wall

// Graph is the resource that holds nodes, the edges between them, and any walls. Each change but [Graph.SetCosts] takes time for
// the whole graph, and a snapshot takes none. The zero Graph is empty.
type Graph struct{ net *network.Network }

// Set replaces the graph with copies of some nodes, edges and walls. A path on it goes from the nearest node that no wall hides,
// along edges, to the node nearest its goal. If something is not valid, Set returns an error and changes nothing.
func (g *Graph) Set(nodes []geom.Vec2, edges []Edge, walls []Wall) error {
	return g.adopt(graphFile{Nodes: slices.Clone(nodes), Edges: slices.Clone(edges), Walls: slices.Clone(walls)})
}

// Surround replaces the graph with the shortest ways around some walls, for agents of up to a radius. A path on it goes
// straight wherever it can. It fails if the walls need more than 16,384 nodes: two for a square corner, and eight for a circle.
func (g *Graph) Surround(walls []Wall, radius float32) error {
	if !(radius > 0 && radius <= far) {
		return fmt.Errorf("the radius is %v, and must be above zero", radius)
	}
	if err := (graphFile{Walls: walls}).check(); err != nil {
		return err
	}
	net, err := network.Around(slices.Clone(walls), radius)
	if err == nil {
		g.net = net
	}
	return err
}

// Bake replaces the graph with a node for each open cell of a grid, row by row, an edge for each step, and the grid's walls.
func (g *Graph) Bake(grid *Grid) error {
	l, f := grid.layout, graphFile{Walls: grid.Walls()}
	numbers := make([]int32, l.Width*l.Height)
	for y := range l.Height {
		for x := range l.Width {
			cost := grid.Cost(x, y)
			if cost == Blocked {
				continue
			} else if len(f.Nodes) == maxNodes {
				return fmt.Errorf("the grid has more than %d open cells, which is the most nodes of a graph", maxNodes)
			}
			numbers[y*l.Width+x] = int32(len(f.Nodes))
			for _, step := range [...][2]int{{-1, 0}, {0, -1}, {-1, -1}, {1, -1}} {
				u, v := x+step[0], y+step[1]
				if other := grid.Cost(u, v); other != Blocked && grid.Cost(u, y) != Blocked && grid.Cost(x, v) != Blocked && (!l.FourWay || u == x || v == y) {
					f.Edges = append(f.Edges, Edge{From: numbers[v*l.Width+u], To: int32(len(f.Nodes)), Cost: (float32(cost) + float32(other)) / 2})
				}
			}
			f.Nodes = append(f.Nodes, grid.Center(x, y))
		}
	}
	return g.adopt(f)
}

// SetEdge replaces the first edge that has the same two nodes, in either order, or adds one. A comb becomes the lists that [Graph.Parts] gives.
func (g *Graph) SetEdge(e Edge) error {
	f := g.lists()
	f.Edges = slices.Clone(f.Edges)
	if i := slices.IndexFunc(f.Edges, func(o Edge) bool { return o.From == e.From && o.To == e.To || o.From == e.To && o.To == e.From }); i >= 0 {
		f.Edges[i] = e
	} else {
		f.Edges = append(f.Edges, e)
	}
	return g.adopt(f)
}

// Parts returns the nodes, edges and walls, which must not be changed. For a comb it makes them, once after each change.
func (g *Graph) Parts() ([]geom.Vec2, []Edge, []Wall) {
	f := g.lists()
	return f.Nodes, f.Edges, f.Walls
}

// Empty reports whether there are no nodes, walls or cells.
func (g *Graph) Empty() bool { return g.net.Empty() }

func (g *Graph) stamp() uint64 {
	if g.Empty() {
		return 0
	}
	return g.net.Stamp
}

// graphFile is a graph as scenes and scripts see it.
type graphFile struct {
	Nodes []geom.Vec2 `doc:"Where each node is."`
	Edges []Edge      `doc:"The ways between them."`
	Walls []Wall      `doc:"What agents keep out of."`
	Sight float32     `weft:"min=0" doc:"Unless it is zero, paths leave the edges wherever a circle of this radius clears the walls."`
	Comb  Comb        `doc:"Hexagons or diamonds, in place of all those."`
	Rows  []string    `doc:"What the comb's cells cost, as for a grid."`
}

func (g Graph) file() graphFile {
	if c := g.Comb(); c.Width > 0 {
		return graphFile{Comb: c, Rows: writeRows(c.Width, c.Height, g.Cost)}
	}
	return g.lists()
}

func (g Graph) lists() (f graphFile) {
	if g.net != nil {
		f.Nodes, f.Edges, f.Walls = g.net.Lists()
		f.Sight = g.net.Sight
	}
	return f
}

func (g *Graph) adopt(f graphFile) error {
	err := f.check()
	if err == nil {
		g.net = network.New(f.Nodes, f.Edges, network.NewWalls(f.Walls), f.Sight)
	}
	return err
}

func (f graphFile) check() error {
	if len(f.Nodes) > maxNodes || len(f.Walls) > maxNodes || len(f.Edges) > 8*maxNodes {
		return fmt.Errorf("a graph can have at most %d nodes, as many walls, and %d edges", maxNodes, 8*maxNodes)
	} else if !(f.Sight >= 0 && f.Sight <= far) {
		return errors.New("a graph's sight must be a radius, or zero")
	}
	for i, p := range f.Nodes {
		if !near(p) {
			return fmt.Errorf("node %d is at %v, and must be within %g units", i, p, far)
		}
	}
	for i, e := range f.Edges {
		if min(e.From, e.To) < 0 || int(max(e.From, e.To)) >= len(f.Nodes) {
			return fmt.Errorf("edge %d joins nodes %d and %d, but there are %d, counted from 0", i, e.From, e.To, len(f.Nodes))
		} else if !(e.Cost >= 0 && e.Cost <= far) {
			return fmt.Errorf("edge %d costs %v, and must cost from 0 to %g", i, e.Cost, far)
		}
	}
	for i, w := range f.Walls {
		if !near(w.From) || !near(w.To) || !(w.Radius >= 0 && w.Radius <= far) {
			return fmt.Errorf("wall %d is %v: its ends and its radius must be within %g units, and the radius not negative", i, w, far)
		}
	}
	return nil
}
