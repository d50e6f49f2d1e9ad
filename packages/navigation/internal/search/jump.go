package search

import (
	"math/bits"

	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
)

// longestDiagonal ends a diagonal jump that has found nothing, so that no one step takes much of a budget.
const longestDiagonal = 128

// jump is one step of jump point search, for grids that do not cut corners. Straight jumps look at 64 cells at once.
func (s *Search) jump() {
	at := s.take()
	if at < 0 || s.arrives(at) {
		return
	}
	c := s.cells
	x, y := c.XY(int(at))
	parent := s.nodes[at].parent
	if parent < 0 {
		for _, d := range [8][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
			s.leap(at, x, y, d[0], d[1])
		}
		return
	}
	fromX, fromY := c.XY(int(parent))
	dx, dy := sign(x-fromX), sign(y-fromY)
	s.leap(at, x, y, dx, dy)
	if dx != 0 && dy != 0 {
		s.leap(at, x, y, dx, 0)
		s.leap(at, x, y, 0, dy)
		return
	}
	// Where a wall beside the way has just ended, nothing earlier could have turned that way.
	for _, side := range [2][2]int{{dy, dx}, {-dy, -dx}} {
		if u, v := side[0], side[1]; c.At(x+u, y+v) != 0 && c.At(x+u-dx, y+v-dy) == 0 {
			s.leap(at, x, y, u, v)
			s.leap(at, x, y, u+dx, v+dy)
		}
	}
}

// leap offers the next cell in a direction at which a path might turn, if there is one.
func (s *Search) leap(from int32, x, y, dx, dy int) {
	var steps int
	switch {
	case dy == 0:
		steps = s.alongRow(x, y, dx)
	case dx == 0:
		steps = s.alongColumn(x, y, dy)
	default:
		steps = s.across(x, y, dx, dy)
	}
	if steps > 0 {
		s.offer(x+steps*dx, y+steps*dy, from, s.nodes[from].cost+s.distance(steps*dx, steps*dy))
	}
}

func (s *Search) across(x, y, dx, dy int) int {
	costs, i, rise := s.cells.Costs, s.cells.Index(x, y), dy*s.cells.Stride
	for steps := 1; costs[i+dx] != 0 && costs[i+rise] != 0 && costs[i+dx+rise] != 0; steps++ {
		x, y, i = x+dx, y+dy, i+dx+rise
		s.Work += int64(steps & 1)
		if i == int(s.goal) || steps == longestDiagonal || s.alongRow(x, y, dx) > 0 || s.alongColumn(x, y, dy) > 0 {
			return steps
		}
	}
	return 0
}

func (s *Search) alongRow(x, y, dx int) int {
	return s.straight(&s.cells.Rows, y, x, dx, s.goalY, s.goalX)
}

func (s *Search) alongColumn(x, y, dy int) int {
	return s.straight(&s.cells.Columns, x, y, dy, s.goalX, s.goalY)
}

// straight returns the steps to the goal or to where a wall at either side ends, or 0 if a wall ahead comes first.
func (s *Search) straight(l *lattice.Lines, line, at, step, goalLine, goalAt int) int {
	here := l.Line(line + 1)
	left, right := l.Line(line), l.Line(line+2)
	bit := at + 1
	w, stop := bit>>6, 0
	// The carries are the last bits of the word before. In the first word they would only bear on bits that are masked.
	var leftCarry, rightCarry uint64
	if step > 0 {
		for mask := ^uint64(1) << (bit & 63); ; w, mask = w+1, ^uint64(0) {
			a, b := left[w], right[w]
			if found := (^here[w] | a&^(a<<1|leftCarry) | b&^(b<<1|rightCarry)) & mask; found != 0 {
				stop = w<<6 + bits.TrailingZeros64(found)
				break
			}
			leftCarry, rightCarry = a>>63, b>>63
		}
	} else {
		for mask := uint64(1)<<(bit&63) - 1; ; w, mask = w-1, ^uint64(0) {
			a, b := left[w], right[w]
			if found := (^here[w] | a&^(a>>1|leftCarry) | b&^(b>>1|rightCarry)) & mask; found != 0 {
				stop = w<<6 + bits.Len64(found) - 1
				break
			}
			leftCarry, rightCarry = a<<63, b<<63
		}
	}
	steps := (stop - bit) * step
	s.Work += int64(steps >> 10)
	if toGoal := (goalAt - at) * step; line == goalLine && toGoal > 0 && toGoal < steps {
		return toGoal
	}
	if here[w]>>(stop&63)&1 == 0 {
		return 0
	}
	return steps
}
