package main

import (
	_ "embed"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

//go:embed bird.wgsl
var birdWGSL string

// A painter draws the birds in a pass of its own. The position and velocity columns are its vertex buffers, and the shader
// works out the rest, so a bird has no sprite, rotation or tint for each snapshot to keep.
type painter struct {
	pipeline              *gpu.RenderPipeline
	positions, velocities *gpu.Buffer
	style                 *gpu.Buffer
	group                 *gpu.BindGroup
}

type painted struct {
	Position []transform.Position `weft:"read"`
	Velocity []motion.Velocity    `weft:"read"`
	Hawk     []Hawk               `weft:"optional"`
	Span     archetypes.Span
}

// vectorBytes is the size of a position or a velocity.
const vectorBytes = 8

func (p *painter) draw(f *render.Frame, t core.Time, pace core.Pace, history rewind.History, q *archetypes.Query[painted]) {
	if err := p.makeRoom(f, q.Count()); err != nil {
		f.Fail(err)
		return
	}
	// A bird was one step of its velocity back, so no copy of the previous positions is needed.
	style := [4]float32{(1 - f.Blend) * t.Delta}
	if pace.Paused || history.Rewinding {
		style[0] = 0
	}
	if history.Rewinding {
		style[1] = 1
	}
	p.style.Write(0, gpu.Bytes(style[:]))

	pass := f.Encoder.Render(gpu.RenderPassOptions{Label: "birds", Target: f.Target})
	pass.SetPipeline(p.pipeline)
	pass.SetBindGroup(0, f.ViewGroup)
	pass.SetBindGroup(1, p.group)
	pass.SetVertexBuffer(0, p.positions, 0)
	pass.SetVertexBuffer(1, p.velocities, 0)
	for table := range q.Tables() {
		p.positions.Write(table.Span.Index*vectorBytes, gpu.Bytes(table.Position))
		p.velocities.Write(table.Span.Index*vectorBytes, gpu.Bytes(table.Velocity))
		if table.Hawk == nil {
			pass.Draw(3, len(table.Position), 0, table.Span.Index)
		} else {
			pass.Draw(9, len(table.Position), 3, table.Span.Index)
		}
	}
	pass.End()
}

func (p *painter) makeRoom(f *render.Frame, count int) (err error) {
	if f.Fresh {
		if err := p.start(f); err != nil {
			return err
		}
	}
	if p.positions != nil && p.positions.Size() >= count*vectorBytes {
		return nil
	}
	for _, buffer := range []**gpu.Buffer{&p.positions, &p.velocities} {
		(*buffer).Release()
		if *buffer, err = f.Device.NewBuffer("birds", (count+1024)*vectorBytes, gpu.VertexBuffer); err != nil {
			return err
		}
	}
	return nil
}

func (p *painter) start(f *render.Frame) error {
	*p = painter{}
	shader, err := f.Device.NewShader("bird.wgsl", birdWGSL+render.ViewWGSL())
	if err != nil {
		return err
	}
	layout, err := f.Device.NewLayout("style", gpu.Binding{Kind: gpu.BindUniform, Stages: gpu.VertexStage})
	if err != nil {
		return err
	}
	if p.style, err = f.Device.NewBuffer("style", 16, gpu.UniformBuffer); err != nil {
		return err
	}
	if p.group, err = f.Device.NewBindGroup(layout, p.style); err != nil {
		return err
	}
	column := func(location int) gpu.VertexLayout {
		return gpu.VertexLayout{Stride: vectorBytes, PerInstance: true, Attributes: []gpu.VertexAttribute{{Location: location, Format: gpu.Float32x2}}}
	}
	p.pipeline, err = f.Device.NewRenderPipeline(gpu.RenderPipelineOptions{
		Label: "birds", Shader: shader, Layouts: []*gpu.Layout{f.ViewLayout, layout},
		Buffers: []gpu.VertexLayout{column(0), column(1)}, Format: f.Format, Blend: gpu.Screen,
	})
	return err
}
