package gizmos

import (
	_ "embed"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/gizmos/internal/sheets"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed marks.wgsl
var marksWGSL string

// A painter draws every mark in one call. It makes nothing on the GPU until there is one.
type painter struct {
	device   *gpu.Device
	pipeline *gpu.RenderPipeline
	buffer   *gpu.Buffer
	marks    []sheets.Entry[mark]
}

func (p *painter) paint(f *render.Frame, c *sheets.Canvas[mark], errs *archetypes.Errors) {
	if f.ViewIndex == 0 {
		p.prepare(f, c, errs)
	}
	if len(p.marks) == 0 || p.buffer == nil {
		return
	}
	pass := f.Encoder.Render(gpu.RenderPassOptions{Label: "gizmos", Target: f.Target})
	pass.SetPipeline(p.pipeline)
	pass.SetBindGroup(0, f.ViewGroup)
	pass.SetVertexBuffer(0, p.buffer, 0)
	pass.Draw(4, len(p.marks), 0, 0)
	pass.End()
}

func (p *painter) prepare(f *render.Frame, c *sheets.Canvas[mark], errs *archetypes.Errors) {
	if p.device != f.Device {
		p.device, p.pipeline, p.buffer = f.Device, nil, nil
	}
	if p.marks = c.Gather(p.marks, errs); len(p.marks) == 0 {
		return
	}
	if err := p.makeRoom(f); err != nil {
		f.Fail(err)
		return
	}
	p.buffer.Write(0, gpu.Bytes(p.marks))
}

func (p *painter) makeRoom(f *render.Frame) (err error) {
	if p.pipeline == nil {
		shader, err := f.Device.NewShader("marks.wgsl", marksWGSL+render.ViewWGSL())
		if err != nil {
			return err
		}
		layout := gpu.VertexLayout{Stride: entryBytes, PerInstance: true}
		for i, format := range []gpu.VertexFormat{gpu.Float32x4, gpu.Float32x4, gpu.Float32x4, gpu.Float32x4, gpu.Uint32} {
			layout.Attributes = append(layout.Attributes, gpu.VertexAttribute{Location: i, Format: format, Offset: 16 * i})
		}
		if p.pipeline, err = f.Device.NewRenderPipeline(gpu.RenderPipelineOptions{
			Label: "gizmos", Shader: shader, Layouts: []*gpu.Layout{f.ViewLayout}, Buffers: []gpu.VertexLayout{layout},
			Topology: gpu.TriangleStrip, Format: f.Format, Blend: gpu.Alpha,
		}); err != nil {
			return err
		}
	}
	if p.buffer == nil || p.buffer.Size() < len(p.marks)*entryBytes {
		p.buffer.Release()
		p.buffer, err = f.Device.NewBuffer("gizmos", min(2*len(p.marks)+256, MaxShapes)*entryBytes, gpu.VertexBuffer)
	}
	return err
}
