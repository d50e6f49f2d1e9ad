// Package cover prepares polygons for a shader that works out how much of each pixel they cover.
//
// Adding up the signed area beside each edge gives exact coverage only if no point is wound round twice. So a sweep first applies
// the fill rule, and leaves the boundary of what is filled. A grid then keeps each pixel from having to look at all of that.
package cover

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/packages/shapes/internal/outline"
)

// Limits on the work for one set of polygons.
const (
	mostSteps     = 1 << 25
	mostCrossings = 1 << 19
)

// An Edge is part of a boundary. What is filled begins on the side of greater X if the edge rises, and ends there if it falls.
type Edge struct{ From, To outline.Point }

// A Sweep finds boundaries, and keeps its memory from one to the next.
type Sweep struct {
	sides    []side
	heights  []float64
	active   []*side
	changes  []change
	boundary []Edge
	evenOdd  bool
}

// A side is an edge of a polygon that is not level.
type side struct {
	low, high outline.Point
	slope     float64
	// x and next are where it meets the bottom and the top of the present slab.
	x, next float64
	// since is the height from which it has had its present role: 1 if it begins the fill, -1 if it ends it, and otherwise 0.
	since float64
	role  int32
	// turn is what it adds to the winding number, which just before it is winding.
	turn, winding int32
}

// A change is to the winding number before a side, where another crosses it.
type change struct {
	side *side
	y    float64
	by   int32
}

func (s *side) at(y float64) float64 {
	if y >= s.high.Y {
		return s.high.X
	}
	return s.low.X + (y-s.low.Y)*s.slope
}

// Boundary returns the edges of what polygons fill, without the level ones. They are valid until the next call.
// It reports false if the polygons are too tangled.
func (s *Sweep) Boundary(p *outline.Polygons, evenOdd bool) ([]Edge, bool) {
	s.evenOdd, s.boundary, s.active = evenOdd, s.boundary[:0], s.active[:0]
	s.gather(p)
	waiting, steps, crossings := s.sides, mostSteps, mostCrossings
	for i := 1; i < len(s.heights); i++ {
		bottom, top := s.heights[i-1], s.heights[i]
		for ; len(waiting) > 0 && waiting[0].low.Y <= bottom; waiting = waiting[1:] {
			at, _ := slices.BinarySearchFunc(s.active, &waiting[0], order)
			s.active = slices.Insert(s.active, at, &waiting[0])
			steps -= (len(s.active) - at) / 16
		}
		var winding int32
		for _, e := range s.active {
			e.next, e.winding = e.at(top), winding
			winding += e.turn
			s.cast(e, bottom)
		}
		steps -= len(s.active)
		if crossings -= s.cross(bottom, top, crossings); crossings < 0 || steps < 0 {
			return nil, false
		}
		kept := s.active[:0]
		for _, e := range s.active {
			if e.x = e.next; e.high.Y > top {
				kept = append(kept, e)
			} else {
				s.finish(e, top)
			}
		}
		s.active = kept
	}
	return s.boundary, true
}

func order(a, b *side) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.slope, b.slope)) }

func (s *Sweep) gather(p *outline.Polygons) {
	s.sides, s.heights = s.sides[:0], s.heights[:0]
	for _, run := range p.Runs {
		corners := p.Corners[run.First:run.End]
		for i, c := range corners {
			e := side{low: c.Point, high: corners[(i+1)%len(corners)].Point, turn: 1}
			// Rounding makes one height of those that differ only by noise, which spares slabs and bounds the slopes.
			e.low.Y, e.high.Y = float64(float32(e.low.Y)), float64(float32(e.high.Y))
			s.heights = append(s.heights, e.low.Y)
			if e.low.Y > e.high.Y {
				e.low, e.high, e.turn = e.high, e.low, -1
			}
			if e.low.Y < e.high.Y {
				e.x, e.slope = e.low.X, (e.high.X-e.low.X)/(e.high.Y-e.low.Y)
				s.sides = append(s.sides, e)
			}
		}
	}
	slices.Sort(s.heights)
	s.heights = slices.Compact(s.heights)
	slices.SortFunc(s.sides, func(a, b side) int { return cmp.Or(cmp.Compare(a.low.Y, b.low.Y), cmp.Compare(a.x, b.x)) })
}

// cross puts the sides in their order at the top of a slab, and returns the number of crossings, giving up past most.
// Each swap of an insertion sort is one crossing. No decision rests on where exactly it lies, so rounding can only move it a little.
func (s *Sweep) cross(bottom, top float64, most int) int {
	s.changes = s.changes[:0]
	for i := 1; i < len(s.active); i++ {
		for j := i; j > 0 && s.active[j-1].next > s.active[j].next; j-- {
			a, b := s.active[j-1], s.active[j]
			below, above := max(b.x-a.x, 0), a.next-b.next
			y := min(bottom+(top-bottom)*below/(below+above), top)
			s.changes = append(s.changes, change{a, y, b.turn}, change{b, y, -a.turn})
			s.active[j-1], s.active[j] = b, a
		}
		if len(s.changes)/2 > most {
			return most + 1
		}
	}
	slices.SortFunc(s.changes, func(a, b change) int { return cmp.Compare(a.y, b.y) })
	for _, c := range s.changes {
		c.side.winding += c.by
		s.cast(c.side, c.y)
	}
	return len(s.changes) / 2
}

func (s *Sweep) filled(winding int32) int32 {
	if s.evenOdd || winding == 0 {
		return winding & 1
	}
	return 1
}

// cast gives a side the role that its winding number calls for, from a height on.
func (s *Sweep) cast(e *side, y float64) {
	if role := s.filled(e.winding+e.turn) - s.filled(e.winding); role != e.role {
		s.finish(e, y)
		e.role, e.since = role, y
	}
}

func (s *Sweep) finish(e *side, y float64) {
	if e.role == 0 || y <= e.since {
		return
	}
	from, to := outline.Point{X: e.at(e.since), Y: e.since}, outline.Point{X: e.at(y), Y: y}
	if e.role < 0 {
		from, to = to, from
	}
	s.boundary = append(s.boundary, Edge{from, to})
}
