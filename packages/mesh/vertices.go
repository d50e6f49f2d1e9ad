package mesh

import (
	"fmt"
	"math"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh/geometry"
	"github.com/weft-engine/weft/render/gpu"
)

// A vertex is Vertex in mesh.wgsl.
type vertex struct {
	position geom3.Vec3
	// The normal's fourth number tells the two ends of a point apart.
	normal  [4]int16
	tangent [4]int8
	color   [4]uint16
	uvs     [2]geom.Vec2
}

func vertexLayouts() []gpu.VertexLayout {
	return []gpu.VertexLayout{
		{Stride: 4, PerInstance: true, Attributes: []gpu.VertexAttribute{{Location: 0, Format: gpu.Uint32}}},
		{Stride: 48, Attributes: []gpu.VertexAttribute{
			{Location: 1, Format: gpu.Float32x3}, {Location: 2, Offset: 12, Format: gpu.Snorm16x4}, {Location: 3, Offset: 20, Format: gpu.Snorm8x4},
			{Location: 4, Offset: 24, Format: gpu.Unorm16x4}, {Location: 5, Offset: 32, Format: gpu.Float32x4},
		}},
	}
}

// A solid is a geometry on the GPU. A point is drawn as a line one pixel long, so it has two vertices there.
type solid struct {
	source   *geometry.Geometry
	vertices *gpu.Buffer
	// indices has the triangles as they are, and reversed once a mirrored mesh has needed that.
	indices [2]*gpu.Buffer
	format  gpu.IndexFormat
	corners int
	// deforms binds the joints, weights and morph targets, if there are any.
	deforms *gpu.BindGroup
	marked
}

func (s *solid) release() {
	s.vertices.Release()
	s.indices[0].Release()
	s.indices[1].Release()
	s.deforms.Release()
}

// doubled is the shift from a vertex on the GPU to that of the geometry.
func doubled(g *geometry.Geometry) int {
	if g.Topology == geometry.Points {
		return 1
	}
	return 0
}

func (s *store) newSolid(g *geometry.Geometry) (_ *solid, err error) {
	count, limits := len(g.Positions)<<doubled(g), s.device.Limits()
	if 48*count > limits.MaxBufferSize || 16*(1+int64(count)*int64(1+len(g.Targets))) > int64(limits.MaxStorageBinding) && deformable(g) {
		return nil, fmt.Errorf("%d vertices with %d morph targets are too many for this GPU", len(g.Positions), len(g.Targets))
	}
	out := &solid{source: g, corners: g.Corners() << doubled(g), format: gpu.Index32}
	if count < math.MaxUint16 {
		out.format = gpu.Index16
	}
	if out.vertices, err = filled(s.device, "mesh vertices", gpu.VertexBuffer, packVertices(g)); err == nil {
		err = out.sendIndices(s.device, 0)
	}
	if err == nil && deformable(g) {
		var deforms *gpu.Buffer
		if deforms, err = filled(s.device, "mesh joints and morphs", gpu.StorageBuffer, packDeforms(g)); err == nil {
			out.deforms, err = s.device.NewBindGroup(s.deformLayout, deforms)
		}
		deforms.Release()
	}
	if err != nil {
		out.release()
		return nil, err
	}
	return out, nil
}

func deformable(g *geometry.Geometry) bool { return len(g.Joints) > 0 || len(g.Targets) > 0 }

func filled[T any](d *gpu.Device, label string, usage gpu.BufferUsage, data []T) (*gpu.Buffer, error) {
	b, err := d.NewBuffer(label, len(gpu.Bytes(data)), usage)
	if err == nil {
		b.Write(0, gpu.Bytes(data))
	}
	return b, err
}

func (s *solid) sendIndices(d *gpu.Device, side int) (err error) {
	if s.format == gpu.Index16 {
		s.indices[side], err = filled(d, "mesh indices", gpu.IndexBuffer, packIndices[uint16](s.source, side == 1))
	} else {
		s.indices[side], err = filled(d, "mesh indices", gpu.IndexBuffer, packIndices[uint32](s.source, side == 1))
	}
	return err
}

func packIndices[T uint16 | uint32](g *geometry.Geometry, reversed bool) []T {
	shift := doubled(g)
	n := g.Corners() << shift
	out := make([]T, n+n%2)
	for i := range n {
		out[i] = T(g.Vertex(i>>shift)<<shift + uint32(i&shift))
	}
	for i := 0; reversed && i < 3*g.Triangles(); i += 3 {
		out[i+1], out[i+2] = out[i+2], out[i+1]
	}
	return out
}

// unit clamps to the range from 0 to 1, takes NaN as 0, and scales to the nearest whole number up to most.
func unit(x, most float32) uint32 {
	if x >= 1 {
		return uint32(most)
	} else if x > 0 {
		return uint32(float32(x*most) + 0.5)
	}
	return 0
}

func signed(x, most float32) int32 { return int32(unit(x, most)) - int32(unit(-x, most)) }

func unit16x4(v [4]float32) [4]uint16 {
	return [4]uint16{uint16(unit(v[0], 0xffff)), uint16(unit(v[1], 0xffff)), uint16(unit(v[2], 0xffff)), uint16(unit(v[3], 0xffff))}
}

func packVertices(g *geometry.Geometry) []vertex {
	shift := doubled(g)
	out := make([]vertex, len(g.Positions)<<shift)
	for i := range out {
		v, to := i>>shift, &out[i]
		to.position, to.color = g.Positions[v], [4]uint16{0xffff, 0xffff, 0xffff, 0xffff}
		if len(g.Normals) > 0 {
			n := g.Normals[v].Normalize()
			to.normal = [4]int16{int16(signed(n.X, 0x7fff)), int16(signed(n.Y, 0x7fff)), int16(signed(n.Z, 0x7fff))}
		}
		to.normal[3] = int16(shift * (i%2*2 - 1) * 0x7fff)
		if len(g.Tangents) > 0 && len(g.Normals) > 0 {
			for k, x := range g.Tangents[v] {
				to.tangent[k] = int8(signed(x, 0x7f))
			}
		}
		if len(g.Colors) > 0 {
			to.color = unit16x4(g.Colors[v])
		}
		if len(g.UVs) > 0 {
			to.uvs[0] = g.UVs[v]
		}
		if len(g.SecondUVs) > 0 {
			to.uvs[1] = g.SecondUVs[v]
		}
	}
	return out
}

// packDeforms returns what mesh.wgsl calls deforms.
func packDeforms(g *geometry.Geometry) [][4]uint32 {
	shift := doubled(g)
	count := len(g.Positions) << shift
	out := make([][4]uint32, 1+count*(1+len(g.Targets)))
	out[0] = [4]uint32{uint32(count), uint32(len(g.Targets))}
	pair := func(low, high uint16) uint32 { return uint32(low) | uint32(high)<<16 }
	for i := 0; len(g.Joints) > 0 && i < count; i++ {
		j, w := g.Joints[i>>shift], unit16x4(normalized(g.Weights[i>>shift]))
		out[1+i] = [4]uint32{pair(j[0], j[1]), pair(j[2], j[3]), pair(w[0], w[1]), pair(w[2], w[3])}
	}
	ten := func(x float32) uint32 { return uint32(signed(x/2, 511) + 512) }
	for t, target := range g.Targets {
		for i := range count {
			var move, turn geom3.Vec3
			if len(target.Positions) > 0 {
				move = target.Positions[i>>shift]
			}
			if len(target.Normals) > 0 && len(g.Normals) > 0 {
				turn = target.Normals[i>>shift]
			}
			out[1+count*(1+t)+i] = [4]uint32{math.Float32bits(move.X), math.Float32bits(move.Y), math.Float32bits(move.Z), ten(turn.X) | ten(turn.Y)<<10 | ten(turn.Z)<<20}
		}
	}
	return out
}
