package tilemap_test

import (
	"math"
	"slices"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/tilemap"
)

type cell = tilemap.Cell

func geometries() []tilemap.Geometry {
	list := []tilemap.Geometry{{Width: 4, Height: 4}, {Orientation: tilemap.Isometric, Width: 8, Height: 4}}
	for i := range 4 {
		g := tilemap.Geometry{Orientation: tilemap.Staggered, Width: 8, Height: 6, StaggerX: i&1 != 0, StaggerEven: i&2 != 0}
		list = append(list, g)
		g.Orientation, g.Side = tilemap.Hexagonal, 2
		list = append(list, g)
	}
	return list
}

func TestAPointIsInsideItsCell(t *testing.T) {
	random := core.NewRand(1)
	for _, g := range geometries() {
		for range 2000 {
			p := geom.Vec2{X: random.Range(-99, 99), Y: random.Range(-99, 99)}
			c := g.CellAt(p)
			outline := g.Outline(nil, c)
			for i, corner := range outline {
				if outline[(i+1)%len(outline)].Sub(corner).Cross(p.Sub(corner)) < -1e-3 {
					t.Fatalf("%+v: %v is outside cell %v, %v", g, p, c, outline)
				}
			}
			first, last := g.Cover(geom.Rect{Min: p, Max: p}.Grow(geom.Vec2{X: 9, Y: 9}))
			near := g.CellAt(p.Add(geom.Vec2{X: random.Range(-9, 9), Y: random.Range(-9, 9)}))
			if g.CellAt(g.Center(c)) != c || near.X < first.X || near.Y < first.Y || near.X > last.X || near.Y > last.Y {
				t.Fatalf("%+v: cell %v is not at its middle, or %v is not from %v to %v", g, c, near, first, last)
			}
		}
		if nowhere := g.CellAt(geom.Vec2{X: float32(math.NaN()), Y: float32(math.Inf(1))}); new(tilemap.Layer).Contains(nowhere) {
			t.Errorf("%+v: NaN is in cell %v", g, nowhere)
		}
	}
}

func TestNeighboursShareCorners(t *testing.T) {
	for _, g := range geometries() {
		for _, c := range []cell{{0, 0}, {1, 1}, {-3, 2}, {4, -5}} {
			sides, all := g.Neighbors(nil, c, false), g.Neighbors(nil, c, true)
			for i := range 49 {
				other, shared := cell{c.X + i%7 - 3, c.Y + i/7 - 3}, 0
				for _, corner := range g.Outline(nil, other) {
					if other != c && slices.Contains(g.Outline(nil, c), corner) {
						shared++
					}
				}
				if slices.Contains(sides, other) != (shared == 2) || slices.Contains(all, other) != (shared > 0) {
					t.Errorf("%+v: %v shares %d corners with %v, whose neighbours are %v", g, other, shared, c, all)
				}
			}
		}
	}
}
