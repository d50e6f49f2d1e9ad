package mesh

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh/geometry"
)

// A ball is a box with the radius of a sphere about its centre. Both hold the same vertices.
type ball struct {
	box    geom3.Box
	center geom3.Vec3
	radius float32
}

// A span says how far one geometry reaches.
type span struct {
	ball
	// joints has a box around the vertices that each joint moves, and those that none does.
	joints []jointBox
	// morphs has how far each target moves any vertex.
	morphs []float32
}

type jointBox struct {
	joint int
	box   geom3.Box
}

// noJoint is beyond the end of any skin.
const noJoint = 1 << 30

func spanOf(g *geometry.Geometry) *span {
	s := &span{ball: ball{box: g.Bounds()}}
	s.center = s.box.Center()
	for _, p := range g.Positions {
		s.radius = max(s.radius, p.Sub(s.center).Length())
	}
	for _, t := range g.Targets {
		var most float32
		for _, move := range t.Positions {
			most = max(most, move.Length())
		}
		s.morphs = append(s.morphs, most)
	}
	places := map[int]int{}
	include := func(joint int, p geom3.Vec3) {
		if i, known := places[joint]; known {
			s.joints[i].box = s.joints[i].box.Union(geom3.Box{Min: p, Max: p})
		} else {
			places[joint], s.joints = len(s.joints), append(s.joints, jointBox{joint, geom3.Box{Min: p, Max: p}})
		}
	}
	for v, weights := range g.Weights {
		if weights == [4]float32{} {
			include(noJoint, g.Positions[v])
		}
		for i, w := range weights {
			if w > 0 {
				include(int(g.Joints[v][i]), g.Positions[v])
			}
		}
	}
	if s.joints == nil {
		s.joints = []jointBox{{noJoint, s.box}}
	}
	return s
}

// An outline says how far a shape reaches.
type outline struct {
	ball
	spans []*span
	// skinned and morphed are set if any part can be.
	skinned, morphed bool
}

func outlineOf(parts []Part, known map[*geometry.Geometry]*span) (o outline) {
	for i, p := range parts {
		if known[p.Geometry] == nil {
			known[p.Geometry] = spanOf(p.Geometry)
		}
		if o.spans = append(o.spans, known[p.Geometry]); i == 0 {
			o.box = o.spans[0].box
		}
		o.box = o.box.Union(o.spans[i].box)
		o.skinned, o.morphed = o.skinned || len(p.Geometry.Joints) > 0, o.morphed || len(p.Geometry.Targets) > 0
	}
	o.center = o.box.Center()
	for _, s := range o.spans {
		o.radius = max(o.radius, s.center.Sub(o.center).Length()+s.radius)
	}
	o.radius = min(o.radius, o.box.Size().Length()/2)
	return o
}

// A pose places a shape's vertices, relative to some origin.
type pose struct {
	own     geom3.Affine
	joints  []geom3.Affine
	weights []float32
}

func (p *pose) joint(index int) geom3.Affine {
	if index < len(p.joints) {
		return p.joints[index]
	}
	return p.own
}

// mirrored goes by a joint that moves the shape, if any does.
func (p *pose) mirrored(o *outline) bool {
	return p.joint(o.spans[0].joints[0].joint).Determinant() < 0
}

// bounds holds every vertex, since each is a mean of where its joints would put it.
func (p *pose) bounds(o *outline) (all geom3.Box) {
	for i, s := range o.spans {
		var reach float32
		for t, w := range p.weights[:min(len(p.weights), len(s.morphs))] {
			reach += float32(fmath.Abs(w) * s.morphs[t])
		}
		margin := geom3.Vec3{X: reach, Y: reach, Z: reach}
		for j, b := range s.joints {
			box := geom3.Box{Min: b.box.Min.Sub(margin), Max: b.box.Max.Add(margin)}.Transformed(p.joint(b.joint))
			if i == 0 && j == 0 {
				all = box
			}
			all = all.Union(box)
		}
	}
	return all
}

// vertex does what vertex_deformed does in mesh.wgsl.
func (p *pose) vertex(g *geometry.Geometry, v int) geom3.Vec3 {
	at := g.Positions[v]
	for t, w := range p.weights[:min(len(p.weights), len(g.Targets))] {
		if moves := g.Targets[t].Positions; w != 0 && len(moves) > 0 {
			at = at.Add(moves[v].Scale(w))
		}
	}
	if len(p.joints) == 0 || len(g.Weights) == 0 || g.Weights[v] == [4]float32{} {
		return p.own.Apply(at)
	}
	var sum geom3.Vec3
	for i, w := range normalized(g.Weights[v]) {
		sum = sum.Add(p.joint(int(g.Joints[v][i])).Apply(at).Scale(w))
	}
	return sum
}

func normalized(w [4]float32) [4]float32 {
	if sum := w[0] + w[1] + w[2] + w[3]; sum > 0 {
		return [4]float32{w[0] / sum, w[1] / sum, w[2] / sum, w[3] / sum}
	}
	return w
}

// bound applies a joint's inverse bind matrix, if the model has one, before the matrix of the joint's entity.
func (m *Model) bound(skin uint32, joint int, entity geom3.Affine) geom3.Affine {
	if skin < uint32(len(m.Skins)) && joint < len(m.Skins[skin]) {
		return entity.Mul(m.Skins[skin][joint])
	}
	return entity
}
