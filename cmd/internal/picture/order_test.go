package picture

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// testOrder puts each kind in front of each. All that should not count is set against the order that should.
func testOrder(s *stage) {
	group := func(g render.SortGroup, y float32) transform.Parent {
		return transform.Parent{Entity: s.World().Spawn(g, transform.Position{Y: y})}
	}
	up := func(at geom.Vec2, y float32) geom.Vec2 { return geom.Vec2{X: at.X, Y: at.Y + y} }
	veil := green.WithAlpha(0.75)
	for _, c := range []struct {
		by    string
		place func(front, back kind, at geom.Vec2)
	}{
		{"z", func(front, back kind, at geom.Vec2) {
			s.add(front, up(at, 1), look{color: veil, z: 1, ySort: true})
			s.add(back, at, look{color: red, z: -1, ySort: true})
		}},
		{"height", func(front, back kind, at geom.Vec2) {
			s.add(front, at, look{color: veil, ySort: true})
			s.add(back, up(at, 1), look{color: red, ySort: true})
		}},
		{"being y-sorted", func(front, back kind, at geom.Vec2) {
			s.add(front, up(at, 1), look{color: veil, ySort: true})
			s.add(back, at, look{color: red})
		}},
		{"z in a group", func(front, back kind, at geom.Vec2) {
			parent := group(render.SortGroup{}, 0)
			s.add(front, at, look{color: veil, z: 2}, parent)
			s.add(back, at, look{color: red, z: 1}, parent)
		}},
		{"a group's z", func(front, back kind, at geom.Vec2) {
			s.add(front, at, look{color: veil, z: -5}, group(render.SortGroup{Z: 1}, 0))
			s.add(back, at, look{color: red})
		}},
		{"groups' heights", func(front, back kind, at geom.Vec2) {
			s.add(front, up(at, 10), look{color: veil, z: -5}, group(render.SortGroup{YSort: true}, -10))
			s.add(back, up(at, -10), look{color: red, z: 5}, group(render.SortGroup{YSort: true}, 10))
		}},
	} {
		s.clear()
		for i, front := range kinds {
			for j, back := range kinds {
				c.place(front, back, cell(i, j))
			}
		}
		picture := s.shot()
		for i, front := range kinds {
			for j, back := range kinds {
				s.expect(picture, cell(i, j), render.Color{R: 0.25, G: 0.75, A: 1}, "by %s, a %s over a %s", c.by, front.name, back.name)
			}
		}
	}
}

// testDrawCalls has three of each kind in turn, each with its own parameters.
func testDrawCalls(s *stage) {
	var want uint64
	for i, k := range kinds {
		for row, dye := range []render.Color{red, green, blue} {
			if k.list == "" || row == 0 && (i == 0 || k.list != kinds[i-1].list) {
				want++
			}
			s.add(k, cell(i, row), look{color: white, material: "dye.wgsl", z: float32(3*i + row)}, dyed(dye))
		}
	}
	picture := s.shot()
	for row, dye := range []render.Color{red, green, blue} {
		s.expectRow(picture, row, dye, "with its own parameter")
	}
	if work := s.Work(func() { s.Shot() }); work.Draws != want {
		s.t.Errorf("there are %d draw calls, want %d", work.Draws, want)
	}
}
