package navigation

import (
	"math"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/search"
)

// A Query asks for a path.
type Query struct {
	From    geom.Vec2 `doc:"Where it starts. On a grid, from a blocked cell it first goes to the nearest open one."`
	To      geom.Vec2 `doc:"Where it ends."`
	Nearest bool      `doc:"If that cannot be reached, goes as near as it can."`
	Smooth  bool      `doc:"On a grid, goes straight wherever that is clear and costs no more."`
	Radius  float32   `weft:"min=0" doc:"How far those short cuts stay from blocked cells."`
	Wide    bool      `doc:"On a grid, goes only where that radius fits. Otherwise it takes any gap of one cell."`
}

// A Path is the answer to a [Query].
type Path struct {
	Found  bool        `doc:"Whether there is a route."`
	Short  bool        `doc:"Whether it ends at the nearest point, since the goal cannot be reached."`
	Points []geom.Vec2 `doc:"The start, each turn, and the end."`
	Cost   float64     `doc:"Before smoothing. On a grid it is in cells, between the middles of the first and the last; on a graph, in units."`
}

// A Finder finds cheapest paths at once, outside any budget. The zero Finder is ready, and allocates nothing once it has grown.
// Nothing in it bears on an answer, so a system can keep one in a closure. It is for one goroutine at a time.
type Finder struct {
	search     search.Search
	clearances clearances
}

// OnGrid finds a path on a grid. Its points are valid until the finder is next used.
func (f *Finder) OnGrid(g *Grid, q Query) Path {
	if g.Empty() || !near(q.From) || !near(q.To) {
		return Path{}
	}
	if q.Wide {
		g = f.clearances.of(g, g.span(q.Radius))
		q.Radius = g.girth(q.Radius) / g.perUnit
	}
	f.search.BeginGrid(g.cells, g.query(q))
	f.search.Run(math.MaxInt64)
	g.toWorld(&f.search, q)
	return f.path()
}

// OnGraph finds a path on a graph. Its points are valid until the finder is next used.
func (f *Finder) OnGraph(g *Graph, q Query) Path {
	if g.Empty() || !near(q.From) || !near(q.To) {
		return Path{}
	}
	f.search.BeginGraph(g.net, search.Query{From: q.From, To: q.To, Nearest: q.Nearest})
	f.search.Run(math.MaxInt64)
	return f.path()
}

// Connected reports, without a search, whether two points are in open cells that a path joins.
func (f *Finder) Connected(g *Grid, a, b geom.Vec2) bool {
	if g.Cost(g.Cell(a)) == Blocked {
		return false
	}
	regions := &f.search.Regions
	regions.Update(g.cells)
	return regions.Of(g.Cell(a)) == regions.Of(g.Cell(b))
}

func (f *Finder) path() Path {
	s := &f.search
	return Path{Found: len(s.Path) > 0, Short: s.Short, Points: s.Path, Cost: s.Cost}
}

func (g *Grid) query(q Query) search.Query {
	radius := float32(0)
	if q.Radius > 0 {
		radius = float32(q.Radius * g.perUnit)
	}
	return search.Query{From: g.local(q.From), To: g.local(q.To), Radius: radius, Nearest: q.Nearest, Smooth: q.Smooth}
}

// toWorld moves a finished path out of cell space. Its ends are the query's own, with no rounding.
func (g *Grid) toWorld(s *search.Search, q Query) {
	for i, p := range s.Path {
		switch {
		case i == len(s.Path)-1 && !s.Short:
			s.Path[i] = q.To
		case i == 0:
			s.Path[i] = q.From
		default:
			s.Path[i] = g.world(p)
		}
	}
}
