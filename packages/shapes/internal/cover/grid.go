package cover

import (
	"cmp"
	"math"
	"slices"

	"github.com/weft-engine/weft/packages/shapes/internal/outline"
)

const (
	mostAcross = 256
	// mostPieces is about how many more pieces than edges a grid may have.
	mostPieces = 1 << 18
)

// A Grid divides a boundary among cells, each of which tells by itself what is filled within it. It keeps its memory from one use to the next.
type Grid struct {
	// Min and Max bound the boundary.
	Min, Max      outline.Point
	Columns, Rows int
	// Cells go row by row, from Min.
	Cells []Cell
	// Pieces are edges as x0, y0, x1, y1, counted in cells from Min.
	Pieces [][4]float32

	cut   []piece
	steps []step
}

// A Cell has the pieces from First up to End. A point in it is filled if Backdrop, plus the rising pieces to its left, less the falling ones, is 1.
type Cell struct {
	First, End int
	Backdrop   int
}

type piece struct {
	cell int
	ends [4]float32
}

// A step is a height on a cell's left side, above which the winding number is different.
type step struct {
	y  float32
	by int
}

// Divide fills the grid, with cells no smaller than least unless the whole boundary is. It reports false if that has no area.
func (g *Grid) Divide(boundary []Edge, least float64) bool {
	if !g.measure(boundary, least) {
		return false
	}
	g.cut = g.cut[:0]
	place := func(p outline.Point) outline.Point {
		return outline.Point{
			X: (p.X - g.Min.X) / (g.Max.X - g.Min.X) * float64(g.Columns),
			Y: (p.Y - g.Min.Y) / (g.Max.Y - g.Min.Y) * float64(g.Rows),
		}
	}
	for _, e := range boundary {
		g.walk(place(e.From), place(e.To))
	}
	slices.SortFunc(g.cut, func(a, b piece) int { return a.cell - b.cell })
	g.Cells, g.Pieces = g.Cells[:0], g.Pieces[:0]
	rest := g.cut
	for row := range g.Rows {
		g.steps = g.steps[:0]
		for column := range g.Columns {
			cell := g.begin(float32(column), float32(row))
			for ; len(rest) > 0 && rest[0].cell == len(g.Cells); rest = rest[1:] {
				ends := rest[0].ends
				g.Pieces, g.steps = append(g.Pieces, ends), append(g.steps, step{ends[1], 1}, step{ends[3], -1})
			}
			cell.End = len(g.Pieces)
			g.Cells = append(g.Cells, cell)
		}
	}
	return true
}

func (g *Grid) measure(boundary []Edge, least float64) bool {
	g.Min, g.Max = outline.Point{X: math.Inf(1), Y: math.Inf(1)}, outline.Point{X: math.Inf(-1), Y: math.Inf(-1)}
	var travel float64
	for _, e := range boundary {
		g.Min = outline.Point{X: min(g.Min.X, e.From.X, e.To.X), Y: min(g.Min.Y, e.From.Y, e.To.Y)}
		g.Max = outline.Point{X: max(g.Max.X, e.From.X, e.To.X), Y: max(g.Max.Y, e.From.Y, e.To.Y)}
		travel += math.Abs(e.To.X-e.From.X) + math.Abs(e.To.Y-e.From.Y)
	}
	width, height := g.Max.X-g.Min.X, g.Max.Y-g.Min.Y
	if !(width > 1e-20 && height > 1e-20) {
		return false
	}
	side := max(math.Sqrt(width*height/float64(2*len(boundary))), least, travel/mostPieces)
	g.Columns, g.Rows = int(min(max(width/side, 1), mostAcross)), int(min(max(height/side, 1), mostAcross))
	// Level edges are not in travel, and each may leave a step in every cell of a row.
	g.Columns = min(g.Columns, max(8*mostPieces/len(boundary), 1))
	return true
}

// walk cuts an edge wherever it passes from one cell to the next.
func (g *Grid) walk(from, to outline.Point) {
	dx, dy := to.X-from.X, to.Y-from.Y
	nextX, nextY := beyond(from.X, dx), beyond(from.Y, dy)
	for at := from; at != to; {
		tx, ty := math.Abs((nextX-from.X)/dx), math.Abs((nextY-from.Y)/dy)
		end := to
		if tx < 1 && tx <= ty {
			end = outline.Point{X: nextX, Y: from.Y + dy*tx}
			nextX += math.Copysign(1, dx)
		} else if ty < 1 {
			end = outline.Point{X: from.X + dx*ty, Y: nextY}
			nextY += math.Copysign(1, dy)
		}
		if ends := [4]float32{float32(at.X), float32(at.Y), float32(end.X), float32(end.Y)}; ends[1] != ends[3] {
			column, row := min(int((at.X+end.X)/2), g.Columns-1), min(int((at.Y+end.Y)/2), g.Rows-1)
			g.cut = append(g.cut, piece{row*g.Columns + column, ends})
		}
		at = end
	}
}

// beyond returns the first whole number after v, in a direction.
func beyond(v, direction float64) float64 {
	if direction < 0 {
		return math.Ceil(v) - 1
	}
	return math.Floor(v) + 1
}

// begin starts a cell with what those to its left amount to. Pieces that meet cancel each other's steps, so few are left.
func (g *Grid) begin(left, bottom float32) Cell {
	slices.SortFunc(g.steps, func(a, b step) int { return cmp.Compare(a.y, b.y) })
	merged := g.steps[:0]
	for _, s := range g.steps {
		if last := len(merged) - 1; last < 0 || merged[last].y != s.y {
			merged = append(merged, s)
		} else if merged[last].by += s.by; merged[last].by == 0 {
			merged = merged[:last]
		}
	}
	g.steps = merged
	cell, top := Cell{First: len(g.Pieces)}, bottom+1
	for _, s := range merged {
		if s.y <= bottom {
			cell.Backdrop += s.by
		} else if s.y < top {
			for range s.by {
				g.Pieces = append(g.Pieces, [4]float32{left, s.y, left, top})
			}
			for range -s.by {
				g.Pieces = append(g.Pieces, [4]float32{left, top, left, s.y})
			}
		}
	}
	return cell
}
