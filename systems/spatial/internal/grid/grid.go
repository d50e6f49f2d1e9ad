// Package grid sorts points into square cells, so that those near a place are in a few runs. It knows no entities.
//
// The cells wrap around: places that are far apart can share one. So a stray point a long way off costs nothing, and
// the memory follows the number of points, not the size of the world.
package grid

import (
	"math"
	"math/bits"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// Skipped is the rank of a point that is not finite.
const Skipped = math.MaxUint32

// A Grid ranks points by cell, row by row. The zero Grid is empty.
type Grid struct {
	// Ranks holds each point's position in the sorted order. Points in one cell keep their order.
	Ranks []uint32
	// Len is the number of points that have a rank.
	Len int

	perUnit float32
	// columns and rows are powers of two.
	columns, rows int
	// starts holds each cell's first rank, and then Len.
	starts []uint32
}

// farthest keeps cell numbers, and the difference of two, within 32 bits.
const farthest = 1 << 29

func (g *Grid) cell(coordinate float32) int {
	scaled := float32(coordinate * g.perUnit)
	if !(scaled > -farthest) {
		return -farthest
	}
	if scaled > farthest {
		return farthest
	}
	whole := int(scaled)
	if float32(whole) > scaled {
		whole--
	}
	return whole
}

// Build sorts points into cells with the given side. It allocates only when it has more to hold than before.
func (g *Grid) Build(points []geom.Vec2, side float32) {
	g.perUnit = 1 / side
	bounds := geom.Bounds(points)
	across := func(lo, hi float32) int { return bits.Len(uint(max(0, g.cell(hi)-g.cell(lo)))) }
	columnBits, rowBits := across(bounds.Min.X, bounds.Max.X), across(bounds.Min.Y, bounds.Max.Y)
	for columnBits+rowBits > bits.Len(uint(len(points)))+1 {
		if columnBits > rowBits {
			columnBits--
		} else {
			rowBits--
		}
	}
	g.columns, g.rows = 1<<columnBits, 1<<rowBits
	// Room for the most cells that this many points can get, so that their spreading out allocates nothing.
	g.starts = slices.Grow(g.starts[:0], 4*len(points)+4)[:g.columns*g.rows+2]
	g.Ranks = slices.Grow(g.Ranks[:0], len(points))[:len(points)]
	clear(g.starts)

	// Counts go two places on, so that after the ranks are handed out each start is where it belongs.
	for i, p := range points {
		if !fmath.Finite(p.X) || !fmath.Finite(p.Y) {
			g.Ranks[i] = Skipped
			continue
		}
		cell := (g.cell(p.Y)&(g.rows-1))<<columnBits | g.cell(p.X)&(g.columns-1)
		g.Ranks[i] = uint32(cell)
		g.starts[cell+2]++
	}
	total := uint32(0)
	for i, n := range g.starts {
		total += n
		g.starts[i] = total
	}
	for i, cell := range g.Ranks {
		if cell != Skipped {
			g.Ranks[i] = g.starts[cell+1]
			g.starts[cell+1]++
		}
	}
	g.Len = int(total)
}

// Runs goes through the runs of ranks that can hold the points of an area. Other points are among them.
type Runs struct {
	// From and To bound the run that Next found.
	From, To int

	grid               *Grid
	column, width      int
	row, rowsLeft      int
	wraps, wrappedNext bool
}

// Over returns the runs for an area, each once.
func (g *Grid) Over(area geom.Rect) Runs {
	if g.Len == 0 || !(area.Min.X <= area.Max.X && area.Min.Y <= area.Max.Y) {
		return Runs{}
	}
	left, bottom := g.cell(area.Min.X), g.cell(area.Min.Y)
	r := Runs{
		grid: g, column: left & (g.columns - 1), width: min(g.cell(area.Max.X)-left+1, g.columns),
		row: bottom, rowsLeft: min(g.cell(area.Max.Y)-bottom+1, g.rows),
	}
	r.wraps = r.column+r.width > g.columns
	return r
}

// Next finds the next run, and reports false if there is none.
func (r *Runs) Next() bool {
	if r.rowsLeft == 0 {
		return false
	}
	g := r.grid
	lo, hi := r.column, min(r.column+r.width, g.columns)
	if r.wrappedNext {
		lo, hi = 0, r.column+r.width-g.columns
	}
	first := (r.row & (g.rows - 1)) * g.columns
	r.From, r.To = int(g.starts[first+lo]), int(g.starts[first+hi])
	if r.wrappedNext = r.wraps && !r.wrappedNext; !r.wrappedNext {
		r.row++
		r.rowsLeft--
	}
	return true
}
