package shapes

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes/internal/heap"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/figure"
)

// Mesh draws triangles in its entity's own space, in their order and from both sides. Their edges are not anti-aliased.
// It may be changed in place in every frame, which sends its vertices again and allocates nothing.
//
// A triangle with an index past the last vertex is left out, and that is reported once.
type Mesh struct {
	Positions []geom.Vec2     `doc:"The vertices."`
	UVs       []geom.Vec2     `weft:"name=uvs" doc:"For each vertex, its place in the region, from (0, 0) at the top left to (1, 1). With none, the region is stretched over the mesh."`
	Colors    []render.Color  `doc:"For each vertex, its colour. With none, all are white."`
	Indices   []uint32        `doc:"Three vertices for each triangle, counted from 0. With none, each three vertices are a triangle."`
	Color     render.Color    `doc:"Multiplies the vertices' colours and the image. All zeros means white."`
	Image     sprite.Image    `doc:"What to draw; none is plain white."`
	Region    sprite.Region   `doc:"The part of the image to use."`
	Filter    sprite.Filter   `doc:"How the image looks when it is not drawn pixel for pixel."`
	Repeats   bool            `doc:"Repeats the region outside 0 to 1, where otherwise its edge goes on."`
	Material  render.Material `doc:"A built-in material or a file; none is default_sprite."`
	Z         float32         `doc:"The place in the drawing order; higher is in front."`
	YSort     bool            `doc:"Sorts by the entity's height among things at the same z; lower is in front."`
	Hidden    bool            `doc:"Draws nothing."`
}

func (m *Mesh) build(p *painter, f *figure.Figure, k *kept) {
	if !p.show(f, k, "Mesh", look{m.Color, m.Material, m.Z, m.YSort, m.Hidden}) {
		return
	}
	d := &p.digest
	mix(d, m.Indices)
	d.numbers(number(m.Repeats), float32(len(m.Positions)))
	d.source(source{m.Image, m.Region, m.Filter})
	triangles := d.sum
	mix(d, m.Positions)
	mix(d, m.UVs)
	mix(d, m.Colors)
	if !p.stale(k) {
		return
	}
	if s := &p.sketch; m.check(s) {
		shape := m.addVertices(s)
		// As many words as before stay where they are, so the elements still hold.
		if k.triangles == triangles && !k.faulty && p.heap.Put(&k.part, s.words) {
			f.Bounds = s.bounds
			return
		}
		m.addTriangles(s, shape)
	}
	p.commit(f, k, "Mesh", m.Image)
	k.triangles = triangles
}

func (m *Mesh) check(s *sketch) bool {
	forEach := func(field string, count int) bool {
		return count == 0 || count == len(m.Positions) || s.fail("there are %d %s for %d positions", count, field, len(m.Positions))
	}
	for i, c := range m.Colors {
		if !saneColor(c) {
			return s.fail("colors[%d] %s", i, notSane)
		}
	}
	return s.checkCount("positions", len(m.Positions), MaxVertices) && s.checkCount("triangles", len(m.Indices)/3, MaxVertices) &&
		forEach("uvs", len(m.UVs)) && forEach("colors", len(m.Colors)) && s.checkPoints("positions", m.Positions) && s.checkPoints("uvs", m.UVs)
}

func (m *Mesh) addVertices(s *sketch) (shape uint32) {
	shape = s.begin(white(), source{m.Image, m.Region, m.Filter})
	s.words, s.bounds = append(s.words, heap.Word{number(m.Repeats)}), geom.Bounds(m.Positions)
	size := s.bounds.Size()
	across, down := 1/max(size.X, 1e-20), 1/max(size.Y, 1e-20)
	for i, p := range m.Positions {
		uv, color := geom.Vec2{X: (p.X - s.bounds.Min.X) * across, Y: (s.bounds.Max.Y - p.Y) * down}, heap.Word{1, 1, 1, 1}
		if len(m.UVs) > 0 {
			uv = m.UVs[i]
		}
		if len(m.Colors) > 0 {
			color = premultiplied(m.Colors[i])
		}
		s.words = append(s.words, heap.Word{p.X, p.Y, uv.X, uv.Y}, color)
	}
	return shape
}

func (m *Mesh) addTriangles(s *sketch, shape uint32) {
	count, field := len(m.Indices), "indices"
	if count == 0 {
		count, field = len(m.Positions), "positions"
	}
	if count%3 != 0 {
		s.fail("there are %d %s, which is not three for each triangle", count, field)
	}
	for first := 0; first+3 <= count; first += 3 {
		corners := [3]uint32{uint32(first), uint32(first + 1), uint32(first + 2)}
		if len(m.Indices) > 0 {
			corners = [3]uint32(m.Indices[first:])
		}
		if first%6 == 0 {
			s.elements = append(s.elements, element{kind: kindMesh, shape: shape})
		}
		if last := max(corners[0], corners[1], corners[2]); last < uint32(len(m.Positions)) {
			copy(s.elements[len(s.elements)-1].numbers[first%6:], corners[:])
		} else if s.fault == nil {
			s.fail("triangle %d has the index %d, and there are %d positions", first/3, last, len(m.Positions))
		}
	}
	if len(m.Positions) == 0 {
		s.elements = s.elements[:0]
	}
}
