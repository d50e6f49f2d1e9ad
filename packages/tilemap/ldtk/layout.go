package ldtk

import (
	"image"

	"github.com/weft-engine/weft/core/geom"
)

// A layout is how a tileset's tiles lie in a layer's cells.
type layout struct {
	sheet  *sheet
	grid   int
	scaled bool
	pivot  geom.Vec2
}

func (p *patch) layoutOf(s *sheet) layout {
	return layout{s, p.key.grid, p.scale != 1, geom.Vec2{X: p.number(p.def, "tilePivotX", 0, 0, 1), Y: p.number(p.def, "tilePivotY", 0, 0, 1)}}
}

// lay calls put with each piece of a tile, and its cell.
func (l layout) lay(id int, fade float32, at image.Point, flips int, put func(piece, image.Point)) {
	k, spare := piece{sheet: l.sheet, like: id, fade: fade}, float32(l.grid-l.sheet.Width)
	if _, k.region = l.sheet.Region(id); spare == 0 && !l.scaled {
		l.cut(k, at, flips, put)
		return
	} else if spare == 0 {
		k.fit = toCell
	}
	c := image.Pt(l.below(at.X+l.grid/2), l.below(at.Y+l.grid/2))
	k.offset = up(geom.Vec2{X: float32(at.X - c.X*l.grid), Y: float32(at.Y-c.Y*l.grid) - spare}.Add(l.pivot.Scale(spare)))
	put(k, c)
}

// below returns the line of cells that a pixel is in.
func (l layout) below(x int) int { return (x - (x%l.grid+l.grid)%l.grid) / l.grid }

// cut gives each cell its own part of a tile that is off the grid, so that tiles cover each other just as in the editor.
func (l layout) cut(whole piece, at image.Point, flips int, put func(piece, image.Point)) {
	grid := l.grid
	area := image.Rectangle{at, at.Add(image.Pt(grid, grid))}
	for i := range 4 {
		c := image.Pt(l.below(at.X)+i%2, l.below(at.Y)+i/2)
		cell := image.Rectangle{c, c.Add(image.Pt(1, 1))}
		cell.Min, cell.Max = cell.Min.Mul(grid), cell.Max.Mul(grid)
		part, k := area.Intersect(cell), whole
		if part.Empty() {
			continue
		} else if !at.Add(image.Pt(grid/2, grid/2)).In(part) {
			k.like = -1
		}
		from := part.Sub(at)
		if flips&1 != 0 {
			from.Min.X, from.Max.X = grid-from.Max.X, grid-from.Min.X
		}
		if flips&2 != 0 {
			from.Min.Y, from.Max.Y = grid-from.Max.Y, grid-from.Min.Y
		}
		k.region, k.offset = from.Add(whole.region.Min), geom.Vec2{X: float32(part.Min.X - cell.Min.X), Y: float32(cell.Max.Y - part.Max.Y)}
		put(k, c)
	}
}
