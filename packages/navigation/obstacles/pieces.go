package obstacles

import (
	"cmp"
	"math"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/packages/physics"
)

// static lists the pieces in an order that does not depend on the history of physics' tree.
func static(space *physics.Space, mask uint32) (pieces []physics.Piece) {
	everywhere := geom.Rect{}.Grow(geom.Vec2{X: 1e9, Y: 1e9})
	space.Pieces(everywhere, physics.Filter{Mask: mask}, func(p physics.Piece) bool {
		if p.Kind == physics.Static {
			pieces = append(pieces, p)
		}
		return true
	})
	slices.SortFunc(pieces, func(a, b physics.Piece) int {
		return cmp.Or(slices.CompareFunc(a.Points[:a.Count], b.Points[:b.Count], func(p, q geom.Vec2) int {
			return cmp.Or(cmp.Compare(p.X, q.X), cmp.Compare(p.Y, q.Y))
		}), cmp.Compare(a.Radius, b.Radius))
	})
	return pieces
}

func appendSides(walls []navigation.Wall, p *physics.Piece) []navigation.Wall {
	for i := range p.Count {
		if i == 0 || p.Count > 2 {
			walls = append(walls, navigation.Wall{From: p.Points[i], To: p.Points[(i+1)%p.Count], Radius: p.Radius})
		}
	}
	return walls
}

func rasterise(g *navigation.Grid, pieces []physics.Piece, b *Bake) {
	l := g.Layout()
	for i := 0; b.Reopen && i < l.Width*l.Height; i++ {
		g.Set(i%l.Width, i/l.Width, max(g.Cost(i%l.Width, i/l.Width), 1))
	}
	// A cell is taken a little small, so that a box which just fills some does not block those beside them.
	u, v := l.StepX.Scale(0.49), l.StepY.Scale(0.49)
	var sides []navigation.Wall
	for _, p := range pieces {
		if b.Margin > 0 {
			p.Radius += b.Margin
		}
		sides = appendSides(sides[:0], &p)
		box := geom.Bounds(p.Points[:p.Count]).Grow(geom.Vec2{X: p.Radius, Y: p.Radius})
		// A line along the cells' borders, as a tile map's outline is, reaches into none of them. It blocks those on its left, which is the inside.
		for _, side := range sides {
			in := side.To.Sub(side.From).Normalize().Perp()
			in = in.Scale(float32(0.02 * (fmath.Abs(in.Dot(l.StepX)) + fmath.Abs(in.Dot(l.StepY)))))
			sides = append(sides, navigation.Wall{From: side.From.Add(in), To: side.To.Add(in)})
			box = box.Union(geom.Bounds([]geom.Vec2{side.From.Add(in), side.To.Add(in)}))
		}
		left, bottom, right, top := math.MaxInt, math.MaxInt, -1, -1
		for _, corner := range [...]geom.Vec2{box.Min, box.Max, {X: box.Min.X, Y: box.Max.Y}, {X: box.Max.X, Y: box.Min.Y}} {
			x, y := g.Cell(corner)
			left, bottom, right, top = min(left, x), min(bottom, y), max(right, x), max(top, y)
		}
		for y := max(bottom, 0); y <= min(top, l.Height-1); y++ {
			for x := max(left, 0); x <= min(right, l.Width-1); x++ {
				c := g.Center(x, y)
				cell := [4]geom.Vec2{c.Sub(u).Sub(v), c.Add(u).Sub(v), c.Add(u).Add(v), c.Sub(u).Add(v)}
				if g.Cost(x, y) != navigation.Blocked && (inside(c, p.Points[:p.Count]) || inside(p.Points[0], cell[:]) || crosses(sides, &cell)) {
					g.Set(x, y, navigation.Blocked)
				}
			}
		}
	}
}

// inside reports whether a point is in a convex polygon, whichever way round that runs.
func inside(p geom.Vec2, polygon []geom.Vec2) bool {
	var left, right bool
	for i, a := range polygon {
		side := polygon[(i+1)%len(polygon)].Sub(a).Cross(p.Sub(a))
		left, right = left || side > 0, right || side < 0
	}
	return len(polygon) > 2 && left != right
}

func crosses(sides []navigation.Wall, cell *[4]geom.Vec2) bool {
	for i, corner := range cell {
		edge := navigation.Wall{From: corner, To: cell[(i+1)%4]}
		if slices.ContainsFunc(sides, func(side navigation.Wall) bool { return side.Touches(&edge) }) {
			return true
		}
	}
	return false
}
