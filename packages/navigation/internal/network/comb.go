package network

import (
	"math"
	"slices"
	"sync"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
)

// A Comb is rows of hexagons or diamonds, of which every other is shifted by half a cell.
type Comb struct {
	Width     int       `weft:"min=0" doc:"The cells in a row."`
	Height    int       `weft:"min=0" doc:"The number of rows."`
	Origin    geom.Vec2 `doc:"The middle of cell (0, 0), in the world."`
	StepX     geom.Vec2 `doc:"From one cell to the next in its row. Zero means 32 units to the right."`
	StepY     geom.Vec2 `doc:"From one row to the next, leaving out the shift. Zero means that of regular hexagons, to the left of stepX."`
	ShiftEven bool      `doc:"Shifts the even rows onwards, where otherwise the odd ones are."`
	Diamonds  bool      `doc:"Makes the cells diamonds, which meet those of their own row only at a corner."`
	Side      float32   `weft:"min=0,max=1" doc:"The side that two hexagons of a row share, as a part of stepY. Zero means 2/3, as in regular ones."`
	FourWay   bool      `doc:"Allows no steps between diamonds that share only a corner."`
}

const pageSize = 1024

// cells is a network that holds only a cost for each cell of a comb. Its nodes, links and walls are worked out when they are
// asked for, so a change of one cell has nothing else to bring up to date.
type cells struct {
	Comb
	// pages are shared with the networks that this one was made from. One that is nil is all blocked.
	pages []*[pageSize]uint8
	// toX and toY are the rows of the inverse of the steps.
	toX, toY geom.Vec2
}

// NewComb returns a network with every cell blocked. The comb must be valid, and have its defaults filled in.
func NewComb(c Comb) *Network {
	area := c.StepX.Cross(c.StepY)
	n := &Network{Cheapest: 1, flat: new(sync.Once), cells: &cells{
		Comb: c, pages: make([]*[pageSize]uint8, (c.Width*c.Height+pageSize-1)/pageSize),
		toX: c.StepY.Perp().Scale(-1 / area), toY: c.StepX.Perp().Scale(1 / area),
	}}
	n.stamp(uint64(c.Width)<<32|uint64(c.Height), c.Origin.X, c.Origin.Y)
	n.stamp(bit(c.ShiftEven)|bit(c.Diamonds)<<1|bit(c.FourWay)<<2, c.StepX.X, c.StepX.Y)
	n.stamp(uint64(math.Float32bits(c.Side)), c.StepY.X, c.StepY.Y)
	return n
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Comb returns the layout of a network that [NewComb] has made, and otherwise zero.
func (n *Network) Comb() Comb {
	if n == nil || n.cells == nil {
		return Comb{}
	}
	return n.cells.Comb
}

// Cost returns that of a comb's cell, and zero outside it.
func (n *Network) Cost(x, y int) uint8 {
	if n == nil || n.cells == nil {
		return 0
	}
	return n.cells.at(x, y)
}

// WithCosts returns a comb with other costs in a block, which are given row by row. It shares the rest, and is n itself if none differs.
func (n *Network) WithCosts(left, top, width int, costs []uint8) *Network {
	to := n
	for i, cost := range costs {
		x, y := left+i%width, top+i/width
		old := n.cells.at(x, y)
		if !n.cells.inside(x, y) || old == cost {
			continue
		}
		if to == n {
			to = &Network{Cheapest: 1, Stamp: n.Stamp, flat: new(sync.Once), cells: new(*n.cells)}
			to.cells.pages = slices.Clone(n.cells.pages)
		}
		at := y*n.cells.Width + x
		page := &to.cells.pages[at/pageSize]
		switch *page {
		case nil:
			*page = new([pageSize]uint8)
		case n.cells.pages[at/pageSize]:
			*page = new(**page)
		}
		(*page)[at%pageSize] = cost
		to.Stamp ^= lattice.Mix(uint64(at)<<8|uint64(old)) ^ lattice.Mix(uint64(at)<<8|uint64(cost))
	}
	return to
}

func (c *cells) inside(x, y int) bool { return uint(x) < uint(c.Width) && uint(y) < uint(c.Height) }

func (c *cells) at(x, y int) uint8 {
	if !c.inside(x, y) {
		return 0
	}
	i := uint(y*c.Width + x)
	if page := c.pages[i/pageSize]; page != nil {
		return page[i%pageSize]
	}
	return 0
}

// shift returns how many half cells a row lies beyond the first.
func (c *cells) shift(y int) int {
	if c.ShiftEven {
		return -(y & 1)
	}
	return y & 1
}

// point takes half cells along the rows, and rows, to the world.
func (c *cells) point(halves int, rows float32) geom.Vec2 {
	return c.Origin.Add(c.StepX.Scale(float32(float32(halves) * 0.5))).Add(c.StepY.Scale(rows))
}

func (c *cells) center(x, y int) geom.Vec2 { return c.point(2*x+c.shift(y), float32(y)) }

// steps lead round a cell, in half cells and rows: across the six sides of a hexagon, and then to the two more cells that meet a diamond.
var steps = [8][2]int{{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}, {0, 2}, {0, -2}}

// flanks holds, for each step past the corner of a diamond, the steps to the two cells that it goes between.
var flanks = [8][2]int{0: {1, 5}, 3: {2, 4}, 6: {1, 2}, 7: {4, 5}}

func (c *cells) beside(x, y, step int) (int, int) {
	row := y + steps[step][1]
	return (2*x + c.shift(y) + steps[step][0] - c.shift(row)) >> 1, row
}

// eachStep visits the cells that can be walked to from an open one, with the mean of the two costs.
func (c *cells) eachStep(x, y int, visit func(x, y int, rate float32)) {
	own := c.at(x, y)
	for step, flank := range flanks {
		if corner := flank != [2]int{}; !c.Diamonds && step >= 6 ||
			c.Diamonds && corner && (c.FourWay || c.at(c.beside(x, y, flank[0])) == 0 || c.at(c.beside(x, y, flank[1])) == 0) {
			continue
		}
		u, v := c.beside(x, y, step)
		if cost := c.at(u, v); cost != 0 {
			visit(u, v, float32((float32(own)+float32(cost))*0.5))
		}
	}
}

// eachWall visits the sides of an open cell that have none beyond them, until visit returns false.
func (c *cells) eachWall(x, y int, visit func(Wall) bool) bool {
	// The corners are counted in sides' halves from the nearer row, so that two cells work out the same point.
	corner := func(i int) geom.Vec2 {
		at := [6][3]int{{1, 0, -1}, {1, 0, 1}, {0, 1, -1}, {-1, 0, 1}, {-1, 0, -1}, {0, -1, 1}}[i%6]
		return c.point(2*x+c.shift(y)+at[0], float32(y+at[1])+float32(float32(float32(at[2])*c.Side)*0.5))
	}
	for side := range 6 {
		if (!c.Diamonds || side%3 != 0) && c.at(c.beside(x, y, side)) == 0 && !visit(Wall{From: corner(side), To: corner(side + 1)}) {
			return false
		}
	}
	return true
}

// local returns a point in cells along the rows, and in rows, from the middle of cell (0, 0).
func (c *cells) local(p geom.Vec2) geom.Vec2 {
	p = p.Sub(c.Origin)
	return geom.Vec2{X: c.toX.Dot(p), Y: c.toY.Dot(p)}
}

// sweep visits the open cells that a shape may touch, until visit returns false.
func (c *cells) sweep(shape Wall, visit func(x, y int) bool) bool {
	a, b := c.local(shape.From), c.local(shape.To)
	if a.Y > b.Y {
		a, b = b, a
	}
	along := b.Sub(a)
	wide, high := float32(shape.Radius*c.toX.Length())+0.55, float32(shape.Radius*c.toY.Length())+1.05-float32(c.Side*0.5)
	for y, top := max(lattice.Floor(a.Y-high)+1, 0), min(lattice.Floor(b.Y+high), c.Height-1); y <= top; y++ {
		left, right := a.X, b.X
		if along.Y > 0 {
			left = a.X + float32(along.X*fmath.Clamp((float32(y)-high-a.Y)/along.Y, 0, 1))
			right = a.X + float32(along.X*fmath.Clamp((float32(y)+high-a.Y)/along.Y, 0, 1))
		}
		shift := float32(float32(c.shift(y)) * 0.5)
		for x, last := max(lattice.Floor(min(left, right)-shift-wide)+1, 0), min(lattice.Floor(max(left, right)-shift+wide), c.Width-1); x <= last; x++ {
			if c.at(x, y) != 0 && !visit(x, y) {
				return false
			}
		}
	}
	return true
}

// holder returns the node of the open cell that a point is in or on, or -1.
func (c *cells) holder(p geom.Vec2) int32 {
	found, least, at := int32(-1), float32(1.0001), c.local(p)
	c.sweep(Wall{From: p, To: p}, func(x, y int) bool {
		across, up := fmath.Abs(at.X+at.X-float32(2*x+c.shift(y))), fmath.Abs(at.Y-float32(y))
		// This is 1 on the cell's sides.
		if out := max(across, (up+float32(across*(1-c.Side)))/(1-float32(c.Side*0.5))); out < least {
			found, least = int32(y*c.Width+x), out
		}
		return true
	})
	return found
}

// nearest looks in ever wider circles for the nearest open cell that is wanted. It also returns about how many cells it has looked at.
func (c *cells) nearest(p geom.Vec2, wanted func(node int32) bool) (found int32, work int) {
	found = -1
	best, step := float32(math.Inf(1)), min(c.StepX.Length(), c.StepY.Length())
	all := p.Sub(c.Origin).Length() + float32(c.StepX.Length()*float32(c.Width+1)) + float32(c.StepY.Length()*float32(c.Height))
	for reach := step; ; reach += reach {
		c.sweep(Wall{p, p, reach}, func(x, y int) bool {
			if d, node := c.center(x, y).Sub(p).Length(), int32(y*c.Width+x); d < best && wanted(node) {
				found, best = node, d
			}
			return true
		})
		if best <= reach || !(reach < all) {
			side := int(min(reach/step, 1024)) * 2
			return found, min(side*side, c.Width*c.Height)
		}
	}
}

// flatten lists the open cells row by row, with their edges and walls.
func (c *cells) flatten() (nodes []geom.Vec2, edges []Edge, walls []Wall) {
	numbers := make([]int32, c.Width*c.Height)
	for i := range numbers {
		x, y := i%c.Width, i/c.Width
		if c.at(x, y) == 0 {
			continue
		}
		numbers[i], nodes = int32(len(nodes)), append(nodes, c.center(x, y))
		c.eachStep(x, y, func(u, v int, rate float32) {
			if other := v*c.Width + u; other < i {
				edges = append(edges, Edge{From: numbers[other], To: numbers[i], Cost: rate})
			}
		})
		c.eachWall(x, y, func(w Wall) bool {
			walls = append(walls, w)
			return true
		})
	}
	return nodes, edges, walls
}
