package navigation

import (
	"cmp"
	"fmt"
	"math"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
)

const (
	// MaxSide is the most cells along each side of a [Grid].
	MaxSide = 4096
	// Blocked is the cost of a cell that nothing can enter.
	Blocked = 0
	// far bounds every coordinate, radius and speed.
	far = 1e9
)

// A Layout says how large a [Grid] is, and where its cells lie. Cell (x, y) is the parallelogram that has a corner at
// Origin + x·StepX + y·StepY and those two steps as its sides, so a grid can be square, upside down or isometric.
type Layout struct {
	Width   int       `weft:"min=0,max=4096" doc:"In cells."`
	Height  int       `weft:"min=0,max=4096" doc:"In cells."`
	Origin  geom.Vec2 `doc:"The outer corner of cell (0, 0), in the world."`
	StepX   geom.Vec2 `doc:"From one cell to the next in its row. Zero means 32 units to the right."`
	StepY   geom.Vec2 `doc:"From one row to the next. Zero means stepX, turned a quarter turn to the left."`
	FourWay bool      `doc:"Allows no diagonal steps."`
}

// Grid is the resource that holds a cost for each cell: [Blocked], or from 1 to 255 for each cell's length that is walked in it.
// Diagonal steps never cut a wall's corner. The zero Grid has no cells. A copy made by assignment shares its cells, and is only for reading.
type Grid struct {
	layout Layout
	cells  *lattice.Cells
	// toX and toY are the rows of the inverse of the steps.
	toX, toY geom.Vec2
	// perUnit is the most cells that one unit can cross.
	perUnit float32
	placed  uint64
	// inset is how many cells have been added to the walls, for a wide agent.
	inset float32
}

func near(p geom.Vec2) bool { return fmath.Abs(p.X) <= far && fmath.Abs(p.Y) <= far }

// Reset gives the grid a new layout, with every cell at one cost. If that is not valid, it returns an error and changes nothing.
func (g *Grid) Reset(l Layout, cost uint8) error {
	l.StepX = cmp.Or(l.StepX, geom.Vec2{X: 32})
	l.StepY = cmp.Or(l.StepY, geom.Vec2{X: 0 - l.StepX.Y, Y: l.StepX.X})
	area := l.StepX.Cross(l.StepY)
	switch {
	case l.Width < 0 || l.Height < 0 || l.Width > MaxSide || l.Height > MaxSide:
		return fmt.Errorf("a grid of %d by %d cells: each side must be from 0 to %d", l.Width, l.Height, MaxSide)
	case !near(l.Origin) || !near(l.StepX) || !near(l.StepY):
		return fmt.Errorf("a grid's origin and steps must be numbers within %g units", far)
	case fmath.Abs(area) < 1e-12:
		return fmt.Errorf("a grid's steps, %v and %v, leave its cells no area", l.StepX, l.StepY)
	}
	if g.cells == nil {
		g.cells = new(lattice.Cells)
	}
	g.layout, g.placed = l, 0
	g.toX, g.toY = l.StepY.Perp().Scale(-1/area), l.StepX.Perp().Scale(1/area)
	g.perUnit = max(g.toX.Length(), g.toY.Length())
	for _, p := range [...]geom.Vec2{l.Origin, l.StepX, l.StepY} {
		g.placed = lattice.Mix(g.placed ^ uint64(math.Float32bits(p.X))<<32 ^ uint64(math.Float32bits(p.Y)))
	}
	g.cells.Reset(l.Width, l.Height, l.FourWay)
	if cost != Blocked {
		g.Fill(0, 0, l.Width, l.Height, cost)
	}
	return nil
}

// Layout returns the layout, with its defaults filled in.
func (g *Grid) Layout() Layout { return g.layout }

// Empty reports whether there are no cells.
func (g *Grid) Empty() bool { return g.layout.Width == 0 || g.layout.Height == 0 }

// Cost returns a cell's cost. Outside the grid it is [Blocked].
func (g *Grid) Cost(x, y int) uint8 {
	if g.Empty() {
		return Blocked
	}
	return g.cells.At(x, y)
}

// Set changes a cell's cost, in constant time. Outside the grid it does nothing. Agents plan again only if the cost differs.
func (g *Grid) Set(x, y int, cost uint8) {
	if !g.Empty() {
		g.cells.Set(x, y, cost)
	}
}

// Fill sets the cells of a rectangle whose lowest is (x, y), as far as they are in the grid.
func (g *Grid) Fill(x, y, width, height int, cost uint8) {
	for row := max(y, 0); row < min(y+height, g.layout.Height); row++ {
		for column := max(x, 0); column < min(x+width, g.layout.Width); column++ {
			g.cells.Set(column, row, cost)
		}
	}
}

// Cell returns the cell that a point of the world is in, which can be outside the grid.
func (g *Grid) Cell(p geom.Vec2) (x, y int) {
	p = g.local(p)
	return lattice.Floor(p.X), lattice.Floor(p.Y)
}

// Center returns the middle of a cell, in the world.
func (g *Grid) Center(x, y int) geom.Vec2 { return g.world(lattice.Center(x, y)) }

// Clear reports whether a circle can go straight from one point to another and meet no blocked cell. Beside a corner it errs towards no.
func (g *Grid) Clear(from, to geom.Vec2, radius float32) bool {
	return !g.Empty() && g.cells.Clear(g.local(from), g.local(to), float32(radius*g.perUnit))
}

// Walls returns the lines between open and blocked cells, each as long as it can be, for [Graph.Surround].
func (g *Grid) Walls() (walls []Wall) {
	if !g.Empty() {
		g.cells.Borders(func(from, to geom.Vec2) { walls = append(walls, Wall{From: g.world(from), To: g.world(to)}) })
	}
	return walls
}

// stamp is a hash of the whole grid.
func (g *Grid) stamp() uint64 {
	if g.Empty() {
		return 0
	}
	return g.cells.Stamp ^ g.placed
}

func (g *Grid) local(p geom.Vec2) geom.Vec2 {
	p = p.Sub(g.layout.Origin)
	return geom.Vec2{X: g.toX.Dot(p), Y: g.toY.Dot(p)}
}

func (g *Grid) along(v geom.Vec2) geom.Vec2 {
	return g.layout.StepX.Scale(v.X).Add(g.layout.StepY.Scale(v.Y))
}

func (g *Grid) world(p geom.Vec2) geom.Vec2 { return g.layout.Origin.Add(g.along(p)) }
