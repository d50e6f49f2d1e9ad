package walkable

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/outline"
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
	layer   string
	block   block
	// grid and graph say which has been filled.
	grid, graph bool
}

// A block is the cells from first to last.
type block struct{ first, last tilemap.Cell }

func (b block) size() (width, height int) {
	return max(b.last.X-b.first.X+1, 0), max(b.last.Y-b.first.Y+1, 0)
}

func (b block) within(o block) block {
	return block{tilemap.Cell{X: max(b.first.X, o.first.X), Y: max(b.first.Y, o.first.Y)}, tilemap.Cell{X: min(b.last.X, o.last.X), Y: min(b.last.Y, o.last.Y)}}
}

type keeper struct {
	// filled counts the cells whose costs have been worked out.
	filled int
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
	square := g.Geometry.Orientation <= tilemap.Isometric
	if s.grid != square || s.graph == square {
		s.release(grid, graph)
		all = true
	}
	b := s.block
	if all = all || g.Name != s.layer; all || !g.keeps(b, k.changes) {
		b = g.extent()
	}
	paint := func(part block) {
		part = part.within(b)
		width, height := part.size()
		if k.filled += width * height; square {
			g.fillGrid(grid, b, part)
		} else {
			g.fillGraph(graph, b, part)
		}
	}
	// The game can have replaced what it was given.
	if all || b != s.block || square && grid.Layout() != g.layout(b) || !square && graph.Comb() != g.comb(b) {
		s.grid, s.graph, s.block, s.layer = square, !square, b, g.Name
		var err error
		if layout := g.layout(b); square && layout != grid.Layout() {
			err = grid.Reset(layout, navigation.Blocked)
		} else if comb := g.comb(b); !square && comb != graph.Comb() {
			err = graph.SetComb(comb)
		}
		if err == nil {
			paint(b)
		}
		return err
	}
	for _, c := range k.changes {
		if i := slices.IndexFunc(g.layers, func(l tilemap.LayerView) bool { return l.Name == c.Layer }); i >= 0 {
			paint(g.under(g.layers[i], c.Chunk))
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
	for y := part.first.Y; y <= part.last.Y; y++ {
		for x := part.first.X; x <= part.last.X; x++ {
			grid.Set(x-whole.first.X, y-whole.first.Y, g.cost(tilemap.Cell{X: x, Y: y}))
		}
	}
}

// across swaps a cell's column and row if columns are staggered, since a comb's rows always are.
func (g *ground) across(x, y int) (int, int) {
	if g.Geometry.StaggerX {
		return y, x
	}
	return x, y
}

// comb needs a block that starts at an even cell.
func (g *ground) comb(b block) navigation.Comb {
	step := func(x, y int) geom.Vec2 {
		x, y = g.across(x, y)
		return transform.Pose{Angle: g.Pose.Angle, Scale: g.Pose.Scale}.Apply(g.Geometry.Center(tilemap.Cell{X: x, Y: y}).Sub(g.Geometry.Center(tilemap.Cell{})))
	}
	shape := g.Geometry
	c := navigation.Comb{
		Origin: g.Center(b.first), StepX: step(1, 0), StepY: step(0, 2).Scale(0.5), ShiftEven: shape.StaggerEven,
		Diamonds: shape.Orientation == tilemap.Staggered || shape.Side == 0, FourWay: g.from.FourWay,
	}
	if shape.StaggerX {
		shape.Height = shape.Width
	}
	if !c.Diamonds {
		c.Side = (shape.Side + shape.Side) / (shape.Height + shape.Side)
	}
	c.Width, c.Height = g.across(b.size())
	return c
}

func (g *ground) fillGraph(graph *navigation.Graph, whole, part block) {
	width, height := g.across(part.size())
	costs := make([]uint8, width*height)
	for i := range costs {
		x, y := g.across(i%width, i/width)
		costs[i] = g.cost(tilemap.Cell{X: part.first.X + x, Y: part.first.Y + y})
	}
	x, y := g.across(part.first.X-whole.first.X, part.first.Y-whole.first.Y)
	graph.SetCosts(x, y, width, costs)
}

func (g *ground) check(level *tilemap.Level, count int) error {
	err := outline.Check(&g.from.Walls, level, g.Source)
	for i := range g.from.Costs {
		err = cmp.Or(err, outline.Check(&g.from.Costs[i].Tiles, level, g.Source))
	}
	if err == nil && count > 1 {
		return fmt.Errorf("%d entities have one, and navigation follows only this", count)
	}
	return err
}
