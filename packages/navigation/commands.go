package navigation

import (
	"fmt"
	"slices"
	"sync"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
)

func registerCommands(r *core.Registrar) {
	asked := new(askedFinder)
	r.Command("go", "Sends an agent to a point, or after an entity.", send)
	r.Command("halt", "Stops an agent where it is.", halt)
	r.Command("findPath", "Returns the cheapest path, at once and outside the budget.", asked.findPath)
	r.Command("connected", "Returns whether a path on the grid joins two points, without a search.", asked.connected)
	r.Command("clear", "Returns whether a circle can go straight between two points on the grid.", func(a clearArgs, g Grid) bool {
		return g.Clear(a.From, a.To, a.Radius)
	})
	r.Command("cell", "Returns the grid's cell at a point.", func(a pointArgs, g Grid) cellInfo {
		x, y := g.Cell(a.At)
		return cellInfo{x, y, g.Cost(x, y), g.Center(x, y)}
	})
	r.Command("setGrid", "Replaces the grid.", func(f gridFile, g *Grid) error {
		made, err := f.grid()
		if err == nil {
			*g = made
		}
		return err
	})
	r.Command("fill", "Sets the cost of a cell, or of a rectangle of cells: in the grid, or with none in the graph's comb.", fill)
	r.Command("setGraph", "Replaces the graph.", func(f graphFile, g *Graph) error {
		made, err := f.graph()
		if err == nil {
			*g = made
		}
		return err
	})
	r.Command("setEdge", "Changes or adds the graph's edge between two nodes.", func(e Edge, g *Graph) error { return g.SetEdge(e) })
	r.Command("bake", "Makes the graph from the grid.", func(a bakeArgs, grid Grid, g *Graph) error {
		if a.Radius > 0 {
			return g.Surround(grid.Walls(), a.Radius)
		}
		return g.Bake(&grid)
	})
}

type (
	haltArgs struct {
		Entity archetypes.Entity `doc:"An agent."`
	}
	goArgs struct {
		Entity archetypes.Entity `doc:"An agent."`
		To     geom.Vec2         `doc:"Where to go."`
		Target archetypes.Entity `doc:"What to follow instead, if anything."`
	}
	findArgs struct {
		Query
		Graph bool `doc:"Searches the graph, even if there is a grid."`
	}
	pairArgs struct {
		From geom.Vec2 `doc:"One point."`
		To   geom.Vec2 `doc:"The other."`
	}
	clearArgs struct {
		From   geom.Vec2 `doc:"One point."`
		To     geom.Vec2 `doc:"The other."`
		Radius float32   `weft:"min=0" doc:"Of the circle."`
	}
	pointArgs struct {
		At geom.Vec2 `doc:"A point in the world."`
	}
	cellInfo struct {
		X      int       `doc:"Its column."`
		Y      int       `doc:"Its row."`
		Cost   uint8     `doc:"Zero if it is blocked, or outside the grid."`
		Center geom.Vec2 `doc:"Its middle, in the world."`
	}
	fillArgs struct {
		X      int   `doc:"The lowest column."`
		Y      int   `doc:"The lowest row."`
		Width  int   `weft:"min=0" doc:"In cells. Zero means 1."`
		Height int   `weft:"min=0" doc:"In cells. Zero means 1."`
		Cost   uint8 `doc:"Zero blocks them."`
	}
	bakeArgs struct {
		Radius float32 `weft:"min=0" doc:"With one, the graph is the shortest ways around walls for agents of that size, and ignores costs. Without, it has a node for each cell."`
	}
)

func fill(a fillArgs, grid *Grid, graph *Graph) {
	if !grid.Empty() {
		grid.Fill(a.X, a.Y, max(a.Width, 1), max(a.Height, 1), a.Cost)
		return
	}
	c, x, y := graph.Comb(), max(a.X, 0), max(a.Y, 0)
	if width, height := min(a.X+max(a.Width, 1), c.Width)-x, min(a.Y+max(a.Height, 1), c.Height)-y; x < c.Width && y < c.Height && width > 0 && height > 0 {
		graph.SetCosts(x, y, width, slices.Repeat([]uint8{a.Cost}, width*height))
	}
}

func send(args goArgs, agents *archetypes.Accessor[Agent], routes *archetypes.Accessor[Route]) error {
	a, ok := agents.Get(args.Entity)
	if !ok {
		return fmt.Errorf("entity %v has no navigation.Agent", args.Entity)
	}
	a.Goal, a.Target, a.Halt = args.To, args.Target, false
	// An order always gets its event, even if the goal is the same as before.
	if r, _ := routes.Get(args.Entity); r.Status == Arrived || r.Status == Stranded {
		r.rest(Idle)
		if err := routes.Set(args.Entity, r); err != nil {
			return err
		}
	}
	return agents.Set(args.Entity, a)
}

func halt(args haltArgs, agents *archetypes.Accessor[Agent]) error {
	a, ok := agents.Get(args.Entity)
	if !ok {
		return fmt.Errorf("entity %v has no navigation.Agent", args.Entity)
	}
	a.Halt = true
	return agents.Set(args.Entity, a)
}

// askedFinder serves the commands that only read, which several systems might call at once.
type askedFinder struct {
	lock   sync.Mutex
	finder Finder
}

func (f *askedFinder) findPath(args findArgs, grid Grid, graph Graph) (path Path) {
	f.lock.Lock()
	defer f.lock.Unlock()
	if args.Graph || grid.Empty() {
		path = f.finder.OnGraph(&graph, args.Query)
	} else {
		path = f.finder.OnGrid(&grid, args.Query)
	}
	path.Points = slices.Clone(path.Points)
	return path
}

func (f *askedFinder) connected(args pairArgs, grid Grid) bool {
	f.lock.Lock()
	defer f.lock.Unlock()
	return f.finder.Connected(&grid, args.From, args.To)
}
