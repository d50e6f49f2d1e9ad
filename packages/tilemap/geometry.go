package tilemap

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// A Cell is a place in a layer, as map editors count: X grows to the right and Y downwards. Both can be negative.
type Cell struct {
	X int `doc:"The column, from the left."`
	Y int `doc:"The row, from the top."`
}

// MaxCoordinate bounds a cell's X and Y on both sides of zero.
const MaxCoordinate = 1 << 20

func (c Cell) valid() bool {
	return min(c.X, c.Y) >= -MaxCoordinate && max(c.X, c.Y) <= MaxCoordinate
}

// An Orientation is the way that cells fit together.
type Orientation uint8

const (
	// Orthogonal cells are rectangles. The top left corner of cell (0, 0) is the origin.
	Orthogonal Orientation = iota
	// Isometric cells are diamonds, with X going down to the right and Y down to the left. The top of cell (0, 0) is the origin.
	Isometric
	// Staggered cells are diamonds, in rows or columns of which every other is shifted by half a cell.
	Staggered
	// Hexagonal cells are staggered too, and have two straight sides.
	Hexagonal
)

// Names returns each orientation's name in files and scripts.
func (Orientation) Names() []string {
	return []string{"orthogonal", "isometric", "staggered", "hexagonal"}
}

// A Geometry says where a layer's cells are. Its points have Y up, as the world's do, so rows go towards negative Y.
type Geometry struct {
	Orientation Orientation
	// Width and Height are those of the rectangle around one cell.
	Width, Height float32
	// StaggerX shifts columns down, where otherwise rows are shifted right. StaggerEven shifts the even ones, not the odd.
	StaggerX, StaggerEven bool
	// Side is the length of a hexagon's straight sides.
	Side float32
}

func (g Geometry) shifted(line int) bool { return (line&1 == 0) == g.StaggerEven }

// stagger describes staggered cells as if rows were shifted: a cell's width and height, the height of its pointed
// ends, and the distance between rows.
func (g Geometry) stagger() (width, height, tip, pitch float32) {
	if width, height = g.Width, g.Height; g.StaggerX {
		width, height = height, width
	}
	if tip = float32(height / 2); g.Orientation == Hexagonal {
		tip = float32((height - g.Side) / 2)
	}
	return width, height, tip, height - tip
}

// Center returns the middle of a cell.
func (g Geometry) Center(c Cell) geom.Vec2 {
	switch g.Orientation {
	case Orthogonal:
		return geom.Vec2{X: float32((float32(c.X) + 0.5) * g.Width), Y: -float32((float32(c.Y) + 0.5) * g.Height)}
	case Isometric:
		return geom.Vec2{X: float32(float32(c.X-c.Y) * g.Width / 2), Y: -float32(float32(c.X+c.Y+1) * g.Height / 2)}
	}
	if g.StaggerX {
		c.X, c.Y = c.Y, c.X
	}
	width, height, _, pitch := g.stagger()
	halves := 2*c.X + 1
	if g.shifted(c.Y) {
		halves++
	}
	along, across := float32(float32(halves)*width/2), float32(float32(c.Y)*pitch)+float32(height/2)
	if g.StaggerX {
		along, across = across, along
	}
	return geom.Vec2{X: along, Y: -across}
}

// floor gives every platform the same answer for NaN and huge numbers: one that is in no cell.
func floor(x float32) int {
	if !(x > -2*MaxCoordinate) {
		return -2 * MaxCoordinate
	}
	return int(fmath.Floor(min(x, 2*MaxCoordinate)))
}

// CellAt returns the cell that holds a point.
func (g Geometry) CellAt(p geom.Vec2) Cell {
	x, y := p.X, -p.Y
	switch g.Orientation {
	case Orthogonal:
		return Cell{floor(x / g.Width), floor(y / g.Height)}
	case Isometric:
		return Cell{floor(y/g.Height + x/g.Width), floor(y/g.Height - x/g.Width)}
	}
	if g.StaggerX {
		x, y = y, x
	}
	width, _, tip, pitch := g.stagger()
	columns := func(row int) float32 {
		if g.shifted(row) {
			return x/width - 0.5
		}
		return x / width
	}
	row := floor(y / pitch)
	fromMiddle := fmath.Abs(columns(row) - float32(floor(columns(row))) - 0.5)
	if y-float32(float32(row)*pitch) < 2*fromMiddle*tip {
		row--
	}
	if g.StaggerX {
		return Cell{row, floor(columns(row))}
	}
	return Cell{floor(columns(row)), row}
}

// Neighbors appends the cells that share a side with c, and then, if corners is set, those that share only a corner.
// A hexagon has six of the first kind, and none of the second.
func (g Geometry) Neighbors(into []Cell, c Cell, corners bool) []Cell {
	x, y := c.X, c.Y
	if g.Orientation <= Isometric {
		if into = append(into, Cell{x, y - 1}, Cell{x + 1, y}, Cell{x, y + 1}, Cell{x - 1, y}); corners {
			into = append(into, Cell{x + 1, y - 1}, Cell{x + 1, y + 1}, Cell{x - 1, y + 1}, Cell{x - 1, y - 1})
		}
		return into
	}
	if g.StaggerX {
		x, y = y, x
	}
	start, left := len(into), x-1
	if g.shifted(y) {
		left = x
	}
	into = append(into, Cell{left + 1, y - 1}, Cell{left + 1, y + 1}, Cell{left, y + 1}, Cell{left, y - 1})
	if corners || g.Orientation == Hexagonal {
		into = append(into, Cell{x + 1, y}, Cell{x - 1, y})
	}
	if corners && g.Orientation == Staggered {
		into = append(into, Cell{x, y - 2}, Cell{x, y + 2})
	}
	for i := start; g.StaggerX && i < len(into); i++ {
		into[i] = Cell{into[i].Y, into[i].X}
	}
	return into
}

// Outline appends a cell's four or six corners, counter-clockwise.
func (g Geometry) Outline(into []geom.Vec2, c Cell) []geom.Vec2 {
	middle, w, h, s := g.Center(c), float32(g.Width/2), float32(g.Height/2), float32(g.Side/2)
	at := func(x, y float32) geom.Vec2 { return middle.Add(geom.Vec2{X: x, Y: y}) }
	switch {
	case g.Orientation == Orthogonal:
		return append(into, at(-w, -h), at(w, -h), at(w, h), at(-w, h))
	case g.Orientation != Hexagonal || s == 0:
		return append(into, at(0, -h), at(w, 0), at(0, h), at(-w, 0))
	case g.StaggerX:
		return append(into, at(-s, -h), at(s, -h), at(w, 0), at(s, h), at(-s, h), at(-w, 0))
	}
	return append(into, at(0, -h), at(w, -s), at(w, s), at(0, h), at(-w, s), at(-w, -s))
}

// Cover returns the first and the last cell of a block that has every cell which a rectangle touches.
func (g Geometry) Cover(r geom.Rect) (first, last Cell) {
	first = g.CellAt(r.Min)
	last = first
	for _, corner := range [...]geom.Vec2{r.Max, {X: r.Min.X, Y: r.Max.Y}, {X: r.Max.X, Y: r.Min.Y}} {
		c := g.CellAt(corner)
		first, last = Cell{min(first.X, c.X), min(first.Y, c.Y)}, Cell{max(last.X, c.X), max(last.Y, c.Y)}
	}
	if g.Orientation >= Staggered {
		return Cell{first.X - 1, first.Y - 1}, Cell{last.X + 1, last.Y + 1}
	}
	return first, last
}

// bounds returns the rectangle around a block of cells.
func (g Geometry) bounds(first, last Cell) geom.Rect {
	corners := [...]Cell{first, last, {first.X, last.Y}, {last.X, first.Y}}
	r := geom.Rect{Min: g.Center(first), Max: g.Center(first)}
	for _, c := range corners {
		// The line beside the outermost is the one that may be shifted.
		for _, near := range [...]Cell{c, {min(max(c.X, first.X+1), last.X), min(max(c.Y, first.Y+1), last.Y)}, {c.X, max(c.Y-1, first.Y)}, {max(c.X-1, first.X), c.Y}} {
			r = r.Union(geom.Rect{Min: g.Center(near), Max: g.Center(near)})
		}
	}
	return r.Grow(geom.Vec2{X: float32(g.Width / 2), Y: float32(g.Height / 2)})
}
