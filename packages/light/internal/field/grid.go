package field

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// A grid lists the edges that cross each of its square cells. The lists of a row's cells follow each other.
type grid struct {
	bounds        geom.Rect
	cell          float32
	columns, rows int
	starts        []int32
	entries       []uint32

	// seen holds the last search that found each edge.
	seen     []uint64
	searches uint64
	found    []uint32
}

const maxCells = 256

func (g *grid) index(edges []Edge) {
	g.rows, g.bounds = 0, geom.Rect{}
	if len(edges) == 0 {
		return
	}
	g.bounds = geom.Rect{Min: edges[0].A, Max: edges[0].A}
	var length float32
	for i := range edges {
		e := &edges[i]
		g.bounds = g.bounds.Union(geom.Rect{Min: e.A, Max: e.A}).Union(geom.Rect{Min: e.B, Max: e.B})
		length += fmath.Abs(e.B.X-e.A.X) + fmath.Abs(e.B.Y-e.A.Y)
	}
	// A cell no smaller than the mean edge keeps the entries to a few for each edge.
	size, count := g.bounds.Size(), float32(len(edges))
	g.cell = max(fmath.Sqrt(float32(size.X*size.Y)/count), length/count, max(size.X, size.Y)/maxCells, 1e-3)
	g.columns, g.rows = int(size.X/g.cell)+1, int(size.Y/g.cell)+1
	g.starts, g.seen = zeroed(g.starts, g.columns*g.rows+1), zeroed(g.seen, len(edges))

	for i := range edges {
		g.sweep(edges[i].A, geom.Vec2{}, edges[i].B.Sub(edges[i].A), func(first, last int) {
			for cell := first; cell <= last; cell++ {
				g.starts[cell]++
			}
		})
	}
	for cell := 1; cell < len(g.starts); cell++ {
		g.starts[cell] += g.starts[cell-1]
	}
	g.entries = zeroed(g.entries, int(g.starts[len(g.starts)-1]))
	for i := range edges {
		g.sweep(edges[i].A, geom.Vec2{}, edges[i].B.Sub(edges[i].A), func(first, last int) {
			for cell := first; cell <= last; cell++ {
				g.starts[cell]--
				g.entries[g.starts[cell]] = uint32(i)
			}
		})
	}
}

// sweep visits, row by row, the cells that a box touches as it moves by delta.
func (g *grid) sweep(middle, half, delta geom.Vec2, visit func(first, last int)) {
	// The margin makes up for rounding.
	from, half := middle.Sub(g.bounds.Min), half.Add(square(float32(g.cell/64)))
	firstRow, lastRow := g.span(from.Y+min(delta.Y, 0)-half.Y, from.Y+max(delta.Y, 0)+half.Y, g.rows)
	for row := firstRow; row <= lastRow; row++ {
		enter, leave := float32(0), delta.X
		if delta.Y != 0 {
			bottom := float32(float32(row)*g.cell) - from.Y
			enter = float32(saturate((bottom-half.Y)/delta.Y) * delta.X)
			leave = float32(saturate((bottom+g.cell+half.Y)/delta.Y) * delta.X)
		}
		if first, last := g.span(from.X+min(enter, leave)-half.X, from.X+max(enter, leave)+half.X, g.columns); first <= last {
			visit(row*g.columns+first, row*g.columns+last)
		}
	}
}

// span returns the cells, of count along an axis, that lie between two offsets.
func (g *grid) span(low, high float32, count int) (first, last int) {
	low, high = low/g.cell, high/g.cell
	if !(high >= 0 && low < float32(count)) {
		return 0, -1
	}
	return int(max(low, 0)), int(min(high, float32(count-1)))
}

// near returns, each once, the edges that a moving box touches, and some others. The result lasts until the next call.
func (g *grid) near(middle, half, delta geom.Vec2) []uint32 {
	g.found = g.found[:0]
	if g.rows == 0 {
		return nil
	}
	g.searches++
	g.sweep(middle, half, delta, func(first, last int) {
		for _, i := range g.entries[g.starts[first]:g.starts[last+1]] {
			if g.seen[i] != g.searches {
				g.seen[i], g.found = g.searches, append(g.found, i)
			}
		}
	})
	return g.found
}
