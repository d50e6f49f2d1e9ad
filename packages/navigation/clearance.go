package navigation

import "github.com/weft-engine/weft/packages/navigation/internal/lattice"

// widest is the most cells across that a wide agent is taken to need.
const widest = 16

// span returns how many cells a circle needs in each direction. One that is wider by a rounding error still fits.
func (g *Grid) span(radius float32) int {
	if g.Empty() {
		return 1
	}
	return min(max(lattice.Floor(float32(float32(radius*g.perUnit)*2)-0.01)+1, 1), widest)
}

// clearances holds, for each span, the grid on which something that wide can be treated as no wider than a cell. Its cells are the open
// squares of that many cells, each where its middle is. They are caches, which the grid's contents alone decide.
type clearances [widest + 1]struct {
	Grid
	from    uint64
	squares []uint8
}

func (all *clearances) of(g *Grid, span int) *Grid {
	c := &all[span]
	if span == 1 {
		return g
	} else if c.from == g.stamp() {
		return &c.Grid
	}
	l, inset := g.layout, float32(float32(span-1)*0.5)
	l.Origin = l.Origin.Add(l.StepX.Add(l.StepY).Scale(inset))
	if c.Reset(l, Blocked) != nil {
		// The origin has gone out of range.
		return g
	}
	// squares holds the side of the largest open square that ends at each cell: of this row so far, and beyond that of the last.
	c.from, c.inset, c.squares = g.stamp(), inset, lattice.Zeroed(c.squares, l.Width+1)
	for y := range l.Height {
		var diagonal uint8
		for x := range l.Width {
			side := min(min(c.squares[x], c.squares[x+1], diagonal)+1, widest)
			if g.cells.At(x, y) == Blocked {
				side = 0
			}
			if diagonal, c.squares[x+1] = c.squares[x+1], side; int(side) >= span {
				c.cells.Set(x-span+1, y-span+1, g.cells.At(x-span/2, y-span/2))
			}
		}
	}
	return &c.Grid
}

// span returns 1 unless the agent is wide.
func (a *Agent) span(g *Grid) int {
	if !a.Wide {
		return 1
	}
	return g.span(a.radius())
}
