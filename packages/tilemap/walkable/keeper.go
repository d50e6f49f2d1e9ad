package walkable

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/upkeep"
	"github.com/weft-engine/weft/systems/transform"
)

type row struct {
	Entity archetypes.Entity
	From   *FromTiles `weft:"read"`
}

// seen is simulated, so a restore takes it back along with the grid and the graph.
type seen struct {
	watcher tilemap.Watcher
	options uint64
	block   block
	// grid and graph say which has been filled.
	grid, graph bool
}

// A block is the cells from first to last.
type block struct{ first, last tilemap.Cell }

func (b block) size() (width, height int) { return b.last.X - b.first.X + 1, b.last.Y - b.first.Y + 1 }

type keeper struct {
	// presented is for use outside a system, where queries find presentation entities too.
	presented *archetypes.Reader[archetypes.Presentation]
	digester  upkeep.Digester
	changes   []tilemap.Change
	// options is here so that taking its address allocates nothing.
	options struct {
		From  FromTiles
		Pose  transform.Pose
		Count int
	}
}

func (k *keeper) update(rows *archetypes.Rows[row], maps *tilemap.Reader, s *seen, grid *navigation.Grid, graph *navigation.Graph, errs *archetypes.Errors) {
	var e archetypes.Entity
	k.options.Count = 0
	for r := range rows.All() {
		if k.presented != nil && k.presented.Has(r.Entity) {
			continue
		}
		if k.options.Count++; e == 0 || r.Entity.Index() < e.Index() {
			e, k.options.From = r.Entity, *r.From
		}
	}
	v, ok := maps.Of(e)
	if !ok {
		s.release(grid, graph)
		*s = seen{}
		return
	}
	k.options.Pose = v.Pose
	sum, all := k.digester.Sum(&k.options), false
	k.changes, all = s.watcher.Changes(k.changes[:0], v)
	if all = all || sum != s.options; !all && len(k.changes) == 0 {
		return
	}
	s.options = sum
	report := func(err error) {
		if err != nil {
			errs.Report(fmt.Errorf("the walkable.FromTiles of entity %v: %w", e, err))
		}
	}
	g, err := newGround(maps, v, &k.options.From)
	if err == nil && all {
		report(g.check(v.Level, k.options.Count))
	}
	if err == nil {
		err = k.fill(g, s, grid, graph, all)
	}
	if report(err); err != nil {
		s.release(grid, graph)
	}
}

func (s *seen) release(grid *navigation.Grid, graph *navigation.Graph) {
	if s.grid {
		_ = grid.Reset(navigation.Layout{}, navigation.Blocked) // An empty layout is valid.
	}
	if s.graph {
		*graph = navigation.Graph{}
	}
	s.grid, s.graph = false, false
}

func (k *keeper) fill(g *ground, s *seen, grid *navigation.Grid, graph *navigation.Graph, all bool) error {
	b, square := g.extent(), g.Geometry.Orientation <= tilemap.Isometric
	if s.grid != square || s.graph == square {
		s.release(grid, graph)
	}
	if !square {
		s.graph = true
		return g.fillGraph(graph, b)
	}
	if all || !s.grid || b != s.block {
		s.grid, s.block = true, b
		if layout := g.layout(b); layout != grid.Layout() {
			if err := grid.Reset(layout, navigation.Blocked); err != nil {
				return err
			}
		}
		g.fillGrid(grid, b, b)
		return nil
	}
	for _, c := range k.changes {
		if i := slices.IndexFunc(g.layers, func(l tilemap.LayerView) bool { return l.Name == c.Layer }); i >= 0 {
			g.fillGrid(grid, b, g.under(g.layers[i], c.Chunk))
		}
	}
	return nil
}

func (g *ground) layout(b block) navigation.Layout {
	middle := g.Geometry.Center(b.first)
	step := func(x, y int) geom.Vec2 {
		return g.Geometry.Center(tilemap.Cell{X: x, Y: y}).Sub(g.Geometry.Center(tilemap.Cell{}))
	}
	turn := transform.Pose{Angle: g.Pose.Angle, Scale: g.Pose.Scale}
	l := navigation.Layout{
		Origin: g.Pose.Apply(middle.Sub(step(1, 1).Scale(0.5))), StepX: turn.Apply(step(1, 0)), StepY: turn.Apply(step(0, 1)), FourWay: g.from.FourWay,
	}
	l.Width, l.Height = b.size()
	return l
}

func (g *ground) fillGrid(grid *navigation.Grid, whole, part block) {
	for y := max(part.first.Y, whole.first.Y); y <= min(part.last.Y, whole.last.Y); y++ {
		for x := max(part.first.X, whole.first.X); x <= min(part.last.X, whole.last.X); x++ {
			grid.Set(x-whole.first.X, y-whole.first.Y, g.cost(tilemap.Cell{X: x, Y: y}))
		}
	}
}

func (g *ground) fillGraph(graph *navigation.Graph, b block) error {
	width, height := b.size()
	if int64(width)*int64(height) > navigation.MaxNodes {
		return fmt.Errorf("a graph has at most %d nodes, and the layer has %dx%d cells", navigation.MaxNodes, width, height)
	}
	type node struct {
		number int32
		cost   uint8
	}
	var cells []tilemap.Cell
	var nodes []geom.Vec2
	open := map[tilemap.Cell]node{}
	for i := range width * height {
		c := tilemap.Cell{X: b.first.X + i%width, Y: b.first.Y + i/width}
		if cost := g.cost(c); cost != navigation.Blocked {
			open[c], cells, nodes = node{int32(len(nodes)), cost}, append(cells, c), append(nodes, g.Center(c))
		}
	}
	var edges []navigation.Edge
	var walls []navigation.Wall
	var near, sides, theirs []tilemap.Cell
	var corners []geom.Vec2
	for _, c := range cells {
		near, sides, corners = g.Geometry.Neighbours(near[:0], c, !g.from.FourWay), g.Geometry.Neighbours(sides[:0], c, false), g.Geometry.Outline(corners[:0], c)
		for i, n := range near {
			from, to := open[c], open[n]
			theirs = g.Geometry.Neighbours(theirs[:0], n, false)
			cutsCorner := i >= len(sides) && slices.ContainsFunc(sides, func(s tilemap.Cell) bool { return open[s].cost == 0 && slices.Contains(theirs, s) })
			if to.cost != 0 && to.number > from.number && !cutsCorner {
				edges = append(edges, navigation.Edge{From: from.number, To: to.number, Cost: (float32(from.cost) + float32(to.cost)) / 2})
			}
		}
		for i, a := range corners {
			z := corners[(i+1)%len(corners)]
			// Cells are symmetrical about their middles, so the middle of a side lies half way to the neighbour's.
			if open[g.Geometry.CellAt(a.Add(z).Sub(g.Geometry.Center(c)))].cost == 0 {
				walls = append(walls, navigation.Wall{From: g.Pose.Apply(a), To: g.Pose.Apply(z)})
			}
		}
	}
	// Setting the same graph would make every agent plan again.
	if n, e, w := graph.Parts(); slices.Equal(n, nodes) && slices.Equal(e, edges) && slices.Equal(w, walls) {
		return nil
	}
	return graph.Set(nodes, edges, walls)
}

func (g *ground) check(level *tilemap.Level, count int) error {
	err := g.from.Walls.Check(level)
	for i := range g.from.Costs {
		err = cmp.Or(err, g.from.Costs[i].Tiles.Check(level))
	}
	if err == nil && count > 1 {
		return fmt.Errorf("%d entities have one, and navigation follows only this", count)
	}
	return err
}
