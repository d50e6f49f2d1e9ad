// Package geometry holds the shapes of meshes as plain data, and makes, joins and simplifies them. It knows neither the
// entities nor the GPU, and its results have the same bits on every platform.
//
// Front faces are counter-clockwise, and a texture's top left corner is at (0, 0), as in glTF.
package geometry

import (
	"errors"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
)

// The limits of one geometry.
const (
	MaxVertices = 1 << 24
	MaxIndices  = 1 << 26
	MaxTargets  = 256
)

// Geometry is vertices, and how they are joined. Each list of the vertices but Positions is empty, or as long as Positions.
type Geometry struct {
	Topology  Topology
	Positions []geom3.Vec3
	// Normals have a length of 1. Without them, triangles are shaded flat, and lines and points are unlit.
	Normals []geom3.Vec3
	// Tangents orient a normal map: X, Y and Z point the way that U grows, and W, 1 or -1, multiplies normal × tangent to give
	// the texture's up. Without them, that is worked out for each pixel from the UVs.
	Tangents [][4]float32
	// UVs and SecondUVs are places in textures.
	UVs, SecondUVs []geom.Vec2
	// Colors are linear RGBA, and multiply the material's colour.
	Colors [][4]float32
	// Joints says which joints of a skin move each vertex, and Weights how much. A vertex's weights are scaled to sum to 1.
	Joints  [][4]uint16
	Weights [][4]float32
	// Indices picks the vertices of each triangle, line or point. If it is nil, they are taken in order.
	Indices []uint32
	Targets []Target
}

// Topology says what the vertices make.
type Topology uint8

// Each triangle has three indices of its own, and each line two. Lines and points are one pixel wide.
const (
	Triangles Topology = iota
	Lines
	Points
)

func (t Topology) corners() int { return 3 - int(t) }

// A Target is a shape to morph towards: what is added to each vertex at a weight of 1. Either list can be empty.
type Target struct{ Positions, Normals []geom3.Vec3 }

// Corners returns the number of indices, or of vertices if those are taken in order.
func (g *Geometry) Corners() int {
	if g.Indices == nil {
		return len(g.Positions)
	}
	return len(g.Indices)
}

// Vertex returns the vertex at a corner, which is below [Geometry.Corners].
func (g *Geometry) Vertex(corner int) uint32 {
	if g.Indices == nil {
		return uint32(corner)
	}
	return g.Indices[corner]
}

// Triangles returns the number of triangles.
func (g *Geometry) Triangles() int {
	if g.Topology != Triangles {
		return 0
	}
	return g.Corners() / 3
}

// Bounds returns the smallest box around the vertices, neither skinned nor morphed.
func (g *Geometry) Bounds() geom3.Box { return geom3.Bounds(g.Positions) }

// Validate says what keeps g from being drawn. The other methods take a geometry that is valid, or empty.
func (g *Geometry) Validate() error {
	n := len(g.Positions)
	switch {
	case g.Topology > Points:
		return fmt.Errorf("there is no topology %d", g.Topology)
	case n == 0 || g.Corners() == 0:
		return errors.New("the geometry is empty")
	case n > MaxVertices || g.Corners() > MaxIndices:
		return fmt.Errorf("there are %d vertices and %d indices, and the most are %d and %d", n, g.Corners(), MaxVertices, MaxIndices)
	case len(g.Targets) > MaxTargets:
		return fmt.Errorf("there are %d morph targets, and the most is %d", len(g.Targets), MaxTargets)
	case g.Corners()%g.Topology.corners() != 0:
		return fmt.Errorf("there are %d corners, which is not a multiple of %d", g.Corners(), g.Topology.corners())
	case len(g.Joints) != len(g.Weights):
		return fmt.Errorf("%d vertices have joints, but %d have weights", len(g.Joints), len(g.Weights))
	}
	if i := slices.IndexFunc(g.Indices, func(v uint32) bool { return v >= uint32(n) }); i >= 0 {
		return fmt.Errorf("index %d is %d, and there are only %d vertices", i, g.Indices[i], n)
	}
	if i := slices.IndexFunc(g.Weights, func(w [4]float32) bool { return min(w[0], w[1], w[2], w[3]) < 0 }); i >= 0 {
		return fmt.Errorf("weights: that of vertex %d is negative", i)
	}
	finite2 := func(v geom.Vec2) bool { return fmath.Finite(v.X) && fmath.Finite(v.Y) }
	finite4 := func(v [4]float32) bool { return geom3.Vec3{X: v[0], Y: v[1], Z: v[2]}.Finite() && fmath.Finite(v[3]) }
	problems := []error{
		checkList("positions", g.Positions, n, geom3.Vec3.Finite), checkList("normals", g.Normals, n, geom3.Vec3.Finite),
		checkList("tangents", g.Tangents, n, finite4), checkList("UVs", g.UVs, n, finite2), checkList("second UVs", g.SecondUVs, n, finite2),
		checkList("colours", g.Colors, n, finite4), checkList("weights", g.Weights, n, finite4),
	}
	for i, t := range g.Targets {
		problems = append(problems, checkList(fmt.Sprintf("positions of morph target %d", i), t.Positions, n, geom3.Vec3.Finite),
			checkList(fmt.Sprintf("normals of morph target %d", i), t.Normals, n, geom3.Vec3.Finite))
	}
	for _, err := range problems {
		if err != nil {
			return err
		}
	}
	return nil
}

func checkList[T any](name string, list []T, vertices int, finite func(T) bool) error {
	if len(list) != 0 && len(list) != vertices {
		return fmt.Errorf("%s: there are %d, for %d vertices", name, len(list), vertices)
	}
	for i, v := range list {
		if !finite(v) {
			return fmt.Errorf("%s: that of vertex %d is not finite", name, i)
		}
	}
	return nil
}
