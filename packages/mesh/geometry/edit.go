package geometry

import (
	"errors"
	"slices"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
)

// Append adds another geometry to g, after turning, stretching and moving it. Faces stay outward under a mirror. What only one
// of them has is made up for the other: smooth normals, white, and zeros; tangents are kept only if both have them.
// It panics if their topologies differ, unless g is empty.
func (g *Geometry) Append(other *Geometry, at geom3.Affine) {
	first := len(g.Positions)
	if len(other.Positions) == 0 {
		return
	}
	if first == 0 {
		*g = Geometry{Topology: other.Topology, Indices: []uint32{}}
	} else if g.Topology != other.Topology {
		panic(errors.New("a geometry cannot be appended to one of another topology"))
	}
	o := *other // It may be g.
	if first > 0 && len(g.Normals) == 0 && len(o.Normals) > 0 {
		g.Smooth()
	} else if len(g.Normals) > 0 && len(o.Normals) == 0 {
		o.Smooth()
	}
	if len(g.Tangents) != first || len(o.Tangents) == 0 {
		g.Tangents, o.Tangents = nil, nil
	}
	mirrored, n := at.Determinant() < 0, len(o.Positions)
	g.appendIndices(&o, mirrored)

	x, y, z, sign := at.Column(0), at.Column(1), at.Column(2), float32(1)
	if mirrored {
		sign = -1
	}
	across := geom3.Axes([3]geom3.Vec3{y.Cross(z).Scale(sign), z.Cross(x).Scale(sign), x.Cross(y).Scale(sign)}, geom3.Vec3{})
	for len(g.Targets) < len(o.Targets) {
		g.Targets = append(g.Targets, Target{})
	}
	for i := range g.Targets {
		to, from := &g.Targets[i], Target{}
		if i < len(o.Targets) {
			from = o.Targets[i]
		}
		to.Positions = join(to.Positions, first, from.Positions, n, geom3.Vec3{}, at.ApplyVector)
		to.Normals = join(to.Normals, first, from.Normals, n, geom3.Vec3{}, across.ApplyVector)
		for v := range min(len(from.Normals), len(o.Normals)) {
			if length := across.ApplyVector(o.Normals[v]).Length(); length > 0 {
				to.Normals[first+v] = to.Normals[first+v].Scale(1 / length)
			}
		}
	}
	g.Positions = join(g.Positions, first, o.Positions, n, geom3.Vec3{}, at.Apply)
	g.Normals = join(g.Normals, first, o.Normals, n, geom3.Vec3{}, func(v geom3.Vec3) geom3.Vec3 { return across.ApplyVector(v).Normalize() })
	g.Tangents = join(g.Tangents, first, o.Tangents, n, [4]float32{}, func(t [4]float32) [4]float32 {
		v := at.ApplyVector(geom3.Vec3{X: t[0], Y: t[1], Z: t[2]}).Normalize()
		return [4]float32{v.X, v.Y, v.Z, t[3] * sign}
	})
	g.UVs = join(g.UVs, first, o.UVs, n, geom.Vec2{}, nil)
	g.SecondUVs = join(g.SecondUVs, first, o.SecondUVs, n, geom.Vec2{}, nil)
	g.Colors = join(g.Colors, first, o.Colors, n, [4]float32{1, 1, 1, 1}, nil)
	g.Joints = join(g.Joints, first, o.Joints, n, [4]uint16{}, nil)
	g.Weights = join(g.Weights, first, o.Weights, n, [4]float32{}, nil)
}

func (g *Geometry) appendIndices(o *Geometry, mirrored bool) {
	if g.Indices == nil {
		for v := range g.Positions {
			g.Indices = append(g.Indices, uint32(v))
		}
	}
	start := len(g.Indices)
	for corner := range o.Corners() {
		g.Indices = append(g.Indices, uint32(len(g.Positions))+o.Vertex(corner))
	}
	for i := start; mirrored && g.Topology == Triangles && i < len(g.Indices); i += 3 {
		g.Indices[i+1], g.Indices[i+2] = g.Indices[i+2], g.Indices[i+1]
	}
}

// join appends the list of n vertices to that of first vertices. One that is empty, while the other is not, is all filler.
func join[T any](to []T, first int, from []T, n int, filler T, change func(T) T) []T {
	if len(to) == 0 && len(from) == 0 {
		return nil
	} else if len(to) == 0 {
		to = slices.Repeat([]T{filler}, first)
	}
	if len(from) == 0 {
		return append(to, slices.Repeat([]T{filler}, n)...)
	}
	to = append(to, from...)
	for i := first; change != nil && i < len(to); i++ {
		to[i] = change(to[i])
	}
	return to
}

// Smooth replaces the normals with the mean of the triangles at each vertex, by area. Vertices that are in one place but have
// different indices keep an edge between them. For flat shading, set Normals to nil.
func (g *Geometry) Smooth() {
	g.Normals = make([]geom3.Vec3, len(g.Positions))
	for t := range g.Triangles() {
		a, b, c := g.Vertex(3*t), g.Vertex(3*t+1), g.Vertex(3*t+2)
		area := g.Positions[b].Sub(g.Positions[a]).Cross(g.Positions[c].Sub(g.Positions[a]))
		g.Normals[a], g.Normals[b], g.Normals[c] = g.Normals[a].Add(area), g.Normals[b].Add(area), g.Normals[c].Add(area)
	}
	for i, sum := range g.Normals {
		if g.Normals[i] = sum.Normalize(); sum == (geom3.Vec3{}) {
			g.Normals[i].Y = 1
		}
	}
}
