package spatial

import (
	"iter"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/spatial/internal/grid"
)

// An Item is one entity, as it was when [Index.Current] was called. It must not be changed.
type Item[T any] struct {
	// Value is a copy of its T, which is quicker to reach than the component.
	Value    T
	Position geom.Vec2
	Entity   archetypes.Entity
}

// A Grid answers queries, from any number of goroutines at once.
// The order of its results is the same in every run, and otherwise means nothing.
type Grid[T any] struct {
	// items and points are in the order of the cells.
	items    []Item[T]
	points   []geom.Vec2
	cells    grid.Grid
	cellSize float32
}

// Len returns the number of entities in the grid.
func (g *Grid[T]) Len() int { return len(g.items) }

// Near yields the entities that are at most radius from a point. One that asks about its own position gets itself too.
func (g *Grid[T]) Near(center geom.Vec2, radius float32) iter.Seq[*Item[T]] {
	return func(yield func(*Item[T]) bool) {
		var s search
		for s.start(&g.cells, g.points, center, radius); s.next(); {
			for _, rank := range s.found[:s.count] {
				if !yield(&g.items[rank]) {
					return
				}
			}
		}
	}
}

// A search finds the points of a circle in batches. Testing them apart from using them needs no branch for each,
// and such a branch would be mispredicted about every third time.
type search struct {
	found [64]uint32
	count int

	runs    grid.Runs
	points  []geom.Vec2
	center  geom.Vec2
	squared float32
}

func (s *search) start(cells *grid.Grid, points []geom.Vec2, center geom.Vec2, radius float32) {
	// A little more than the circle, since rounding can put a point just outside it at exactly the radius.
	reach := float32(radius * 1.00001)
	s.runs = cells.Over(geom.Rect{Min: center, Max: center}.Grow(geom.Vec2{X: reach, Y: reach}))
	s.points, s.center, s.squared = points, center, radius*radius
}

func (s *search) next() bool {
	const room = len(s.found)
	runs, center, squared, count := &s.runs, s.center, s.squared, 0
	for count < room && (runs.From < runs.To || runs.Next()) {
		from, to := runs.From, min(runs.To, runs.From+room-count)
		for i, p := range s.points[from:to] {
			s.found[count&(room-1)] = uint32(from + i)
			inside := 0
			if p.Sub(center).LengthSquared() <= squared {
				inside = 1
			}
			count += inside
		}
		runs.From = to
	}
	s.count = count
	return count > 0
}

// Within yields the entities in a rectangle, its edges included.
func (g *Grid[T]) Within(area geom.Rect) iter.Seq[*Item[T]] {
	return func(yield func(*Item[T]) bool) {
		for runs := g.cells.Over(area); runs.Next(); {
			items := g.items[runs.From:runs.To]
			for i := range items {
				if area.Contains(items[i].Position) && !yield(&items[i]) {
					return
				}
			}
		}
	}
}

// Nearest fills into with the entities that are closest to a point and at most radius from it, closest first, and returns
// the part that it filled. The radius can be infinite. Of two at one distance, the one with the lower index comes first.
func (g *Grid[T]) Nearest(center geom.Vec2, radius float32, into []*Item[T]) []*Item[T] {
	if len(into) == 0 || !(radius >= 0) || !fmath.Finite(center.X) || !fmath.Finite(center.Y) {
		return into[:0]
	}
	before := func(a, b *Item[T]) bool {
		x, y := a.Position.Sub(center).LengthSquared(), b.Position.Sub(center).LengthSquared()
		return x < y || x == y && a.Entity.Index() < b.Entity.Index()
	}
	for reach := min(g.cellSize, radius); ; reach = min(2*reach, radius) {
		found := 0
		for item := range g.Near(center, reach) {
			at := found
			found = min(found+1, len(into))
			for ; at > 0 && before(item, into[at-1]); at-- {
				if at < len(into) {
					into[at] = into[at-1]
				}
			}
			if at < len(into) {
				into[at] = item
			}
		}
		if found == min(len(into), len(g.items)) || reach == radius {
			return into[:found]
		}
	}
}
