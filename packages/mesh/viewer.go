package mesh

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh/internal/drawlist"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/render/gpu"
)

// A viewer holds what one view draws.
type viewer struct {
	lists           drawlist.Lists
	opaque, blended []draw
	shadows         [drawlist.MaxCascades][]draw

	slotBuffer, eyeBuffer growing
	// sentSlots and sentEye are what those hold.
	sentSlots []byte
	sentEye   [1]eyeUniform
	// group binds the eye, and the buffers in bound.
	group *gpu.BindGroup
	bound [2]*gpu.Buffer
}

// eyeUniform is Eye in mesh.wgsl.
type eyeUniform struct {
	cell   [3]int32
	_      int32
	within geom3.Vec3
	_      float32
}

// A draw is one call.
type draw struct {
	piece
	indices      *gpu.Buffer
	first, count int
	order        uint64
}

func (v *viewer) prepare(p *painter, from *render3d.View, detail Settings, counts *Counts) error {
	v.lists.Fill(&p.set, &drawlist.View{
		Eye: from.Eye, Forward: from.Forward(), Layers: cmp.Or(uint32(from.Layers), 1<<32-1), Frustum: from.Frustum, Cascades: from.Cascades,
		Texels: from.ShadowTexels, Focal: from.Focal, Orthographic: from.Orthographic, Error: atLeastZero(detail.Error), Smallest: atLeastZero(detail.Smallest),
	})
	seen, cast := tally{looks: &p.looks}, tally{looks: &p.looks}
	v.opaque = seen.draws(v.opaque[:0], v.lists.Seen, render3d.Opaque)
	v.blended = seen.draws(v.blended[:0], v.lists.Blended, render3d.Transparent)
	for i := range v.shadows {
		v.shadows[i] = cast.draws(v.shadows[i][:0], v.lists.Shadows[i], render3d.Shadow)
	}
	counts.Shown, counts.Draws, counts.Triangles = counts.Shown+seen.meshes, counts.Draws+seen.calls, counts.Triangles+seen.triangles
	counts.Casters, counts.ShadowDraws, counts.ShadowTriangles = counts.Casters+cast.meshes, counts.ShadowDraws+cast.calls, counts.ShadowTriangles+cast.triangles
	if err := cmp.Or(seen.err, cast.err); err != nil {
		return err
	}
	return v.send(p, from.Eye)
}

func atLeastZero(x float32) float32 {
	if x > 0 {
		return x
	}
	return 0
}

// A tally turns batches into draws, and counts them.
type tally struct {
	looks                    *looks
	meshes, calls, triangles int
	err                      error
}

func (t *tally) draws(to []draw, batches []drawlist.Batch, phase render3d.Phase) []draw {
	for _, b := range batches {
		pieces, start := t.looks.list[b.Kind()].levels[b.Level()], len(to)
		for _, p := range pieces {
			wanted := p.variant&blended != 0 == (phase == render3d.Transparent)
			if phase == render3d.Shadow {
				p.variant, wanted = p.variant.shadow()
			}
			if wanted {
				to = append(to, t.draw(p, b))
			}
		}
		if phase == render3d.Opaque && len(pieces) > 0 || phase == render3d.Shadow && len(to) > start {
			t.meshes += b.Count
		}
		// Instancing would draw the first part of a near mesh before the second of a far one.
		if parts := len(to) - start; phase == render3d.Transparent && parts > 1 {
			for i := range parts * b.Count {
				if i >= parts {
					to = append(to, to[start+i%parts])
				}
				to[start+i].first, to[start+i].count = b.First+i/parts, 1
			}
		}
	}
	if t.calls += len(to); phase != render3d.Transparent {
		slices.SortFunc(to, func(a, b draw) int { return cmp.Or(cmp.Compare(a.order, b.order), a.first-b.first) })
	}
	return to
}

func (t *tally) draw(p piece, b drawlist.Batch) draw {
	side := 0
	if b.Mirrored() {
		side = 1
	}
	if p.solid.indices[side] == nil && t.err == nil {
		t.err = p.solid.sendIndices(t.looks.device, side)
	}
	t.triangles += b.Count * p.solid.source.Triangles()
	// Finer levels are nearer, and so hide more.
	const low = 1<<24 - 1
	order := uint64(p.variant)<<56 | uint64(b.Level())<<48 | uint64(p.paint.number&low)<<24 | uint64(p.solid.number&low)
	return draw{p, p.solid.indices[side], b.First, b.Count, order}
}

func (v *viewer) send(p *painter, at geom3.Point) error {
	d, slots := p.looks.device, gpu.Bytes(v.lists.Slots)
	renewed, err := v.slotBuffer.fit(d, "mesh lists", 4*cap(v.lists.Slots), gpu.VertexBuffer)
	if err != nil {
		return err
	} else if len(slots) > 0 && (renewed || !bytes.Equal(slots, v.sentSlots)) {
		v.slotBuffer.Write(0, slots)
		v.sentSlots = append(slices.Grow(v.sentSlots[:0], 4*cap(v.lists.Slots)), slots...)
	}
	cell, corner := cellOf(at)
	if _, err = v.eyeBuffer.fit(d, "mesh eye", len(gpu.Bytes(v.sentEye[:])), gpu.UniformBuffer); err != nil {
		return err
	} else if eye := (eyeUniform{cell: cell, within: at.Sub(corner)}); eye != v.sentEye[0] {
		v.sentEye[0] = eye
		v.eyeBuffer.Write(0, gpu.Bytes(v.sentEye[:]))
	}
	if bound := [2]*gpu.Buffer{p.instanceBuffer.Buffer, p.poseBuffer.Buffer}; bound != v.bound {
		v.group.Release()
		v.bound = bound
		v.group, err = d.NewBindGroup(p.looks.viewLayout, v.eyeBuffer.Buffer, bound[0], bound[1])
	}
	return err
}

func (p *painter) paint(pass render3d.Pass) {
	if pass.View.Index >= len(p.views) {
		return
	}
	v := p.views[pass.View.Index]
	draws := v.opaque
	switch pass.Phase {
	case render3d.Shadow:
		draws = v.shadows[pass.Cascade]
	case render3d.Transparent:
		draws = v.blended
	}
	if len(draws) == 0 {
		return
	}
	pass.SetBindGroup(1, v.group)
	pass.SetVertexBuffer(0, v.slotBuffer.Buffer, 0)
	last := &draw{piece: piece{variant: variants}}
	for i := range draws {
		d := &draws[i]
		if d.variant != last.variant && !p.looks.program(d.variant).Use(pass) {
			return
		}
		// A solid shadow reads nothing of its material.
		if d.paint != last.paint && (pass.Phase != render3d.Shadow || i == 0) || pass.Phase == render3d.Shadow && d.variant&masked != 0 {
			pass.SetBindGroup(2, d.paint.group)
		}
		if d.solid != last.solid {
			if pass.SetVertexBuffer(1, d.solid.vertices, 0); d.solid.deforms != nil {
				pass.SetBindGroup(3, d.solid.deforms)
			}
		}
		if d.indices != last.indices {
			pass.SetIndexBuffer(d.indices, d.solid.format)
		}
		pass.DrawIndexed(d.solid.corners, d.count, 0, 0, d.first)
		last = d
	}
}
