package isometric

import (
	"cmp"

	"github.com/weft-engine/weft/core/geom"
)

// A Grid is a lattice of diamonds. Its x runs down to the right and its y down to the left, as in Tiled.
type Grid struct {
	Tile   geom.Vec2 `doc:"A diamond's width and height, in units; zero means 64 by 32."`
	Origin geom.Vec2 `doc:"The top corner of the cell (0, 0), in the world."`
}

func (g Grid) half() geom.Vec2 {
	return geom.Vec2{X: cmp.Or(g.Tile.X, 64) / 2, Y: cmp.Or(g.Tile.Y, 32) / 2}
}

// ToWorld returns the point of the world at a place on the grid. A cell's middle is at a half.
func (g Grid) ToWorld(cell geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: cell.X - cell.Y, Y: -(cell.X + cell.Y)}.Mul(g.half()).Add(g.Origin)
}

// ToCell is the inverse of [Grid.ToWorld]. Round it down for the cell that a point is in.
func (g Grid) ToCell(point geom.Vec2) geom.Vec2 {
	offset, half := point.Sub(g.Origin), g.half()
	across, down := offset.X/half.X, -offset.Y/half.Y
	return geom.Vec2{X: down + across, Y: down - across}.Scale(0.5)
}
