package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gltf/internal/keys"
	"github.com/weft-engine/weft/packages/mesh/geometry"
)

// A Mesh is what one node shows.
type Mesh struct {
	Primitives []Primitive
	// Weights has one for each morph target.
	Weights []float32
	// TargetNames is empty, unless the file has named each morph target as most exporters do.
	TargetNames []string
	// joints is one more than the last joint that moves a vertex.
	joints int
}

// A Primitive is a valid geometry with a material.
type Primitive struct {
	*geometry.Geometry
	Material int
}

func (r *reader) mesh(v value) (m Mesh) {
	targets := 0
	for _, p := range v.get("primitives").required().items() {
		switch n := len(p.get("targets").list()); {
		case n > geometry.MaxTargets:
			p.get("targets").refuse("there are %d, and the most is %d", n, geometry.MaxTargets)
		case n > 0 && targets > 0 && n != targets:
			p.get("targets").refuse("there are %d, but another primitive of the mesh has %d", n, targets)
		case n > 0:
			targets = n
		}
		material, attributes := p.get("material").index("materials", len(r.Materials)), p.get("attributes").required()
		if !attributes.get("POSITION").given() {
			r.warn(attributes, "a primitive with no POSITION is left out")
			r.Facts.note(attributes, nil, nil)
			continue
		}
		vs := vertices{reader: r, positions: r.use(attributes.get("POSITION"), "VEC3")}
		g := vs.read(p)
		if r.Facts.note(attributes, vs.positions, g); g != nil {
			m.Primitives, m.joints = append(m.Primitives, Primitive{g, material}), max(m.joints, vs.joints)
		}
	}
	if targets > 0 {
		m.Weights = v.get("weights").floats(make([]float32, targets)...)
		if names := v.get("extras").json.Member("targetNames"); names.Len() == targets {
			for _, name := range names.Items() {
				m.TargetNames = append(m.TargetNames, strings.Clone(name.Text()))
			}
		}
	}
	return m
}

// vertices reads those of one primitive.
type vertices struct {
	*reader
	positions *accessor
	// used lists the elements of the accessors that become vertices.
	used   []uint32
	joints int
}

func counting(n int) []uint32 {
	all := make([]uint32, n)
	for i := range all {
		all[i] = uint32(i)
	}
	return all
}

// read returns nil if there is nothing to draw.
func (vs *vertices) read(p value) *geometry.Geometry {
	g, attributes := new(geometry.Geometry), p.get("attributes")
	if g.Topology, g.Indices = vs.join(p, vs.corners(p)); len(g.Indices) == 0 {
		return nil
	}
	vs.choose(g.Indices)
	if len(vs.used) > geometry.MaxVertices {
		attributes.get("POSITION").refuse("there are %d vertices, and the most is %d", len(vs.used), geometry.MaxVertices)
	}
	g.Positions = attribute(vs, attributes.get("POSITION"), keys.Vec3, "VEC3")
	if g.Normals = attribute(vs, attributes.get("NORMAL"), direction, "VEC3"); g.Normals != nil {
		g.Tangents = attribute(vs, attributes.get("TANGENT"), tangent, "VEC4")
	}
	g.UVs, g.SecondUVs = attribute(vs, attributes.get("TEXCOORD_0"), vec2, "VEC2"), attribute(vs, attributes.get("TEXCOORD_1"), vec2, "VEC2")
	g.Colors = attribute(vs, attributes.get("COLOR_0"), color, "VEC3", "VEC4")
	vs.bind(g, attributes)
	g.Targets = each(p.get("targets"), func(v value) (t geometry.Target) {
		if t.Positions = attribute(vs, v.get("POSITION"), keys.Vec3, "VEC3"); g.Normals != nil {
			t.Normals = attribute(vs, v.get("NORMAL"), keys.Vec3, "VEC3")
		}
		if v.get("TEXCOORD_0").given() || v.get("TEXCOORD_1").given() || v.get("COLOR_0").given() {
			vs.warn(v, "morph targets do not move texture coordinates or colours")
		}
		return t
	})
	return g
}

// corners returns the primitive's indices as they are written.
func (vs *vertices) corners(p value) []uint32 {
	v := p.get("indices")
	if !v.given() {
		vs.spend(vs.positions.value, vs.positions.count, 4)
		return counting(vs.positions.count)
	}
	a := vs.use(v, "SCALAR")
	a.mustBeWhole(v)
	vs.spend(a.value, a.count, 4)
	corners := make([]uint32, a.count)
	for i := range corners {
		if data := a.bytes(i); data != nil {
			corners[i] = uint32(a.component.read(data))
		}
		if corners[i] >= uint32(vs.positions.count) {
			v.refuse("element %d of %s is %d, but there are only %d vertices", i, a.at, corners[i], vs.positions.count)
		}
	}
	return corners
}

// join turns strips, loops and fans into lists.
func (vs *vertices) join(p value, corners []uint32) (topology geometry.Topology, list []uint32) {
	const points, lines, loop, lineStrip, triangles, strip, fan = 0, 1, 2, 3, 4, 5, 6
	mode, n := triangles, len(corners)
	if v := p.get("mode"); v.given() {
		mode = v.whole(points, fan)
	}
	size := [...]int{1, 2, 2, 2, 3, 3, 3}[mode]
	topology = [...]geometry.Topology{1: geometry.Points, 2: geometry.Lines, 3: geometry.Triangles}[size]
	listed := mode == points || mode == lines || mode == triangles
	if n < size || listed && n%size != 0 {
		vs.warn(p, "vertices that make no whole triangle or line are left out")
	}
	if listed || n < size {
		return topology, corners[:n-n%size]
	}
	if n*size > geometry.MaxIndices {
		p.refuse("it makes more than %d indices", geometry.MaxIndices)
	}
	vs.spend(p, n, 4*size)
	list = make([]uint32, 0, n*size)
	for i := range n - size + 1 {
		switch mode {
		case loop, lineStrip:
			list = append(list, corners[i], corners[i+1])
		case strip:
			list = append(list, corners[i], corners[i+1+i%2], corners[i+2-i%2])
		case fan:
			list = append(list, corners[i+1], corners[i+2], corners[0])
		}
	}
	if mode == loop {
		list = append(list, corners[n-1], corners[0])
	}
	return topology, list
}

// choose picks the vertices. Many primitives can share one long list, and then each takes only those that it joins.
func (vs *vertices) choose(indices []uint32) {
	if n := vs.positions.count; n <= len(indices) {
		vs.used = counting(n)
		return
	}
	vs.used = slices.Clone(indices)
	slices.Sort(vs.used)
	vs.used = slices.Compact(vs.used)
	for i, index := range indices {
		at, _ := slices.BinarySearch(vs.used, index)
		indices[i] = uint32(at)
	}
}

func attribute[T any](vs *vertices, v value, convert func([]float32) T, kinds ...string) []T {
	if !v.given() {
		return nil
	}
	a := vs.use(v, kinds...)
	if a.count != vs.positions.count {
		v.refuse("%s has %d elements, but there are %d vertices", a.at, a.count, vs.positions.count)
	}
	return gather(vs.reader, a, vs.used, convert)
}

func direction(v []float32) geom3.Vec3 {
	if d := keys.Vec3(v).Normalize(); d != (geom3.Vec3{}) {
		return d
	}
	return geom3.Vec3{Y: 1}
}

func tangent(v []float32) [4]float32 {
	d := direction(v)
	if v[3] < 0 {
		return [4]float32{d.X, d.Y, d.Z, -1}
	}
	return [4]float32{d.X, d.Y, d.Z, 1}
}

func color(v []float32) [4]float32 {
	c := [4]float32{3: 1}
	for i := range v {
		c[i] = unit(v[i])
	}
	return c
}

func four(v []float32) [4]float32 { return [4]float32(v) }

// bind keeps the four heaviest joints of each vertex, heaviest first, with weights that come to 1.
func (vs *vertices) bind(g *geometry.Geometry, attributes value) {
	for set := range MaxSets {
		named, weighed := attributes.get(fmt.Sprint("JOINTS_", set)), attributes.get(fmt.Sprint("WEIGHTS_", set))
		if !named.given() && !weighed.given() {
			break
		}
		vs.use(named, "VEC4").mustBeWhole(named)
		joints, weights := attribute(vs, named, four, "VEC4"), attribute(vs, weighed.required(), four, "VEC4")
		if set == 0 {
			g.Joints, g.Weights, vs.joints = make([][4]uint16, len(joints)), make([][4]float32, len(joints)), 1
		}
		for i := range joints {
			for k, weight := range weights[i] {
				// Writers that work out the last weight from the others can leave it just below zero.
				switch {
				case weight < -1e-3:
					weighed.refuse("vertex %d has a weight of %g", vs.used[i], weight)
				case weight > 0 && joints[i][k] >= MaxJoints:
					named.refuse("vertex %d has joint %g, and a skin has at most %d", vs.used[i], joints[i][k], MaxJoints)
				case weight > 0:
					vs.joints = max(vs.joints, int(joints[i][k])+1)
					keep(&g.Joints[i], &g.Weights[i], uint16(joints[i][k]), weight)
				}
			}
		}
	}
	for i, w := range g.Weights {
		if sum := w[0] + w[1] + w[2] + w[3]; sum > 0 {
			g.Weights[i] = [4]float32{w[0] / sum, w[1] / sum, w[2] / sum, w[3] / sum}
		} else {
			g.Weights[i][0] = 1
		}
	}
}

func keep(joints *[4]uint16, weights *[4]float32, joint uint16, weight float32) {
	for k := range weights {
		if weight > weights[k] {
			copy(joints[k+1:], joints[k:])
			copy(weights[k+1:], weights[k:])
			joints[k], weights[k] = joint, weight
			return
		}
	}
}
