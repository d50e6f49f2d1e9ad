package gizmos3d

import (
	_ "embed"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gizmos/internal/sheets"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed lines.wgsl
var linesWGSL string

// A painter draws each view's lines in one call. It makes nothing on the GPU until there is one.
type painter struct {
	program *render3d.Program
	buffer  *gpu.Buffer
	marks   []sheets.Entry[mark]
	tracer  tracer
	// starts has the index of each view's first piece, and then the number of pieces.
	starts []int
	warned bool
}

func (p *painter) prepare(flat *render.Frame, f *render3d.Frame, c *sheets.Canvas[mark], errs *archetypes.Errors) {
	if flat.Fresh {
		layout := gpu.VertexLayout{Stride: pieceBytes, PerInstance: true}
		for i := range 3 {
			layout.Attributes = append(layout.Attributes, gpu.VertexAttribute{Location: i, Format: gpu.Float32x4, Offset: 16 * i})
		}
		p.buffer, p.program = nil, f.NewProgram(render3d.ProgramOptions{
			Label: "lines.wgsl", Source: linesWGSL, Buffers: []gpu.VertexLayout{layout},
			Topology: gpu.TriangleStrip, Blend: gpu.Alpha, Depth: gpu.DepthTest,
		})
	}
	t := &p.tracer
	p.marks, t.pieces, p.starts = c.Gather(p.marks, errs), t.pieces[:0], append(p.starts[:0], 0)
	t.overflowed = false
	for i := range f.Views {
		p.trace(&f.Views[i])
		p.starts = append(p.starts, len(t.pieces))
	}
	if t.overflowed && !p.warned {
		p.warned = true
		errs.Report(fmt.Errorf("the shapes of one frame have more than %d lines in view, so the rest are left out", MaxLines))
	}
	if len(t.pieces) == 0 {
		return
	}
	if p.buffer == nil || p.buffer.Size() < len(t.pieces)*pieceBytes {
		var err error
		p.buffer.Release()
		if p.buffer, err = flat.Device.NewBuffer("3D gizmos", min(2*len(t.pieces)+256, MaxLines)*pieceBytes, gpu.VertexBuffer); err != nil {
			flat.Fail(err)
			return
		}
	}
	p.buffer.Write(0, gpu.Bytes(t.pieces))
}

func (p *painter) trace(v *render3d.View) {
	t, basis := &p.tracer, v.Rotation.Basis()
	for i, axis := range [3]geom3.Vec3{basis[0], basis[1], basis[2].Scale(-1)} {
		t.axes[i] = spot{float64(axis.X), float64(axis.Y), float64(axis.Z)}
	}
	t.eye, t.near, t.halfWidth, t.halfHeight = v.Eye, float64(v.Near), float64(v.Size.X/2), float64(v.Size.Y/2)
	if t.fixed, t.spread = 0, 1/float64(v.Focal); v.Orthographic {
		t.fixed, t.spread = t.spread, 0
	}
	// What is on top comes last, so that no other line covers it.
	for _, top := range [...]bool{false, true} {
		for i := 0; i < len(p.marks) && !t.overflowed; i++ {
			if m := &p.marks[i].Mark; m.onTop == top && v.Layers.Has(m.layer) {
				t.trace(m)
			}
		}
	}
}

func (p *painter) paint(pass render3d.Pass) {
	first, end := p.starts[pass.View.Index], p.starts[pass.View.Index+1]
	if first < end && p.buffer != nil && p.program.Use(pass) {
		pass.SetVertexBuffer(0, p.buffer, 0)
		pass.Draw(4, end-first, 0, first)
	}
}
