// Package search finds paths and flow fields, a little at a time.
//
// A search counts its work, in units of about one cell taken from the heap. What it has done after some amount of work depends on nothing
// else, so that amount and the question stand for its whole state: a snapshot need not hold the rest.
package search

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
	"github.com/weft-engine/weft/packages/navigation/internal/network"
)

// A Query asks for a path. On a grid it is in cell space.
type Query struct {
	From, To        geom.Vec2
	Radius          float32
	Nearest, Smooth bool
}

type stage uint8

const (
	done stage = iota
	jumping
	stepping
	linking
	combing
	sighting
	smoothing
	marching
)

// Search is the memory for one search at a time. The zero Search is ready.
type Search struct {
	Work int64
	// Path is empty if there is no route. Short is set if it ends before the goal.
	Path  []geom.Vec2
	Short bool
	// Cost is that of the path before it was smoothed.
	Cost float64
	// Field is the result of BeginField.
	Field []float32

	Regions lattice.Regions

	stage stage
	query Query
	cells *lattice.Cells
	net   *network.Network
	open  frontier
	nodes []node
	// A node is new if its mark is below this, open if it is equal, and closed if it is one more.
	mark uint32

	goal         int32
	goalX, goalY int
	// rate is the least that a unit of length costs.
	rate      float64
	sight     sight
	smoothing smoother
	flood     flood
	links     [8]network.Link
}

type node struct {
	cost   float64
	parent int32
	mark   uint32
}

func (s *Search) begin(q Query) {
	s.Work, s.Path, s.Short, s.Cost, s.stage, s.query = 1, s.Path[:0], false, 0, done, q
	s.open.reset()
}

func (s *Search) forget(nodes int) {
	if s.mark += 2; len(s.nodes) < nodes || s.mark < 2 {
		s.nodes, s.mark = lattice.Zeroed(s.nodes, max(nodes, len(s.nodes))), 2
	}
}

// Done reports whether the results are ready.
func (s *Search) Done() bool { return s.stage == done }

// Run goes on until the search is done, or Work has reached a limit. The last step can take it a little further.
// The grid must be as it was when the search began.
func (s *Search) Run(limit int64) {
	for s.Work < limit {
		switch s.stage {
		case jumping:
			s.jump()
		case stepping:
			s.step()
		case linking:
			s.link()
		case combing:
			s.comb()
		case sighting:
			s.look()
		case smoothing:
			s.smooth()
		case marching:
			s.march()
		default:
			return
		}
	}
}

// take closes the best open node, and returns it. It returns -1 for one that a cheaper way has closed, or if none is left, which ends the search.
func (s *Search) take() int32 {
	for len(s.open.sorted) == 0 && s.open.count > 0 {
		s.turn()
	}
	if s.open.count == 0 {
		s.stage = done
		return -1
	}
	s.Work++
	at := s.open.pop()
	if n := &s.nodes[at]; n.mark == s.mark {
		n.mark++
		return at
	}
	return -1
}

// improves records a way to a node, and reports true, if it is the cheapest yet.
func (s *Search) improves(at, parent int32, cost float64) bool {
	n := &s.nodes[at]
	if n.mark > s.mark || n.mark == s.mark && n.cost <= cost {
		return false
	}
	*n = node{cost, parent, s.mark}
	return true
}

// add leaves out a point that repeats the last. In cell space, rounding can have moved the middle of a cell a little.
func (s *Search) add(p geom.Vec2) {
	if n := len(s.Path); n == 0 || s.Path[n-1] != p && (s.cells == nil || s.Path[n-1].Sub(p).LengthSquared() > 1e-6) {
		s.Path = append(s.Path, p)
	}
}

// Uses reports whether the search reads these very cells, or is of a graph.
func (s *Search) Uses(c *lattice.Cells) bool { return s.cells == nil || s.cells == c }
