package post

import (
	"cmp"
	"image"

	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

// kernels runs the built-in effects as compute shaders. Some GPUs run those many times faster than fragment shaders.
type kernels struct {
	layout    *gpu.Layout
	pipelines map[entry]*gpu.ComputePipeline
}

// computes reports whether the built-in effects are compute shaders on this device.
func (p *passes) computes() bool { return p.f.Device.Limits().Compute && !p.drawn }

func (p *passes) kernel(e entry) *gpu.ComputePipeline {
	k, device := &p.kernels, p.f.Device
	if k.pipelines == nil {
		k.pipelines = map[entry]*gpu.ComputePipeline{}
		k.layout = made[*gpu.Layout](p.f)(device.NewLayout("post result",
			gpu.Binding{Kind: gpu.BindUniform, Stages: gpu.ComputeStage},
			gpu.Binding{Kind: gpu.BindStorageTexture, Stages: gpu.ComputeStage, Format: gpu.RGBA16Float}))
	}
	if k.pipelines[e] == nil {
		shader := p.shader(e, "computed.wgsl")
		defer shader.Release()
		k.pipelines[e] = made[*gpu.ComputePipeline](p.f)(device.NewComputePipeline(gpu.ComputePipelineOptions{
			Label: e.name, Shader: shader, Layouts: []*gpu.Layout{p.f.ViewLayout, p.f.CanvasLayout, p.f.CanvasLayout, k.layout},
		}))
	}
	return k.pipelines[e]
}

func (p *passes) compute(target *render.Canvas, s *slot, what *pass) {
	pipeline := p.kernel(what.entry)
	if s.result != target.Texture {
		s.forget()
		s.result, s.computing = target.Texture, made[*gpu.BindGroup](p.f)(p.f.Device.NewBindGroup(p.kernels.layout, s.buffer, target.Texture))
	}
	groups := cmp.Or(what.area, sizeOf(target)).Add(image.Pt(7, 7)).Div(8)
	c := p.f.Encoder.Compute(what.name)
	c.SetPipeline(pipeline)
	c.SetBindGroup(0, p.f.ViewGroup)
	c.SetBindGroup(1, what.source.Group)
	c.SetBindGroup(2, what.second)
	c.SetBindGroup(3, s.computing)
	c.Dispatch(groups.X, groups.Y, 1)
	c.End()
}

// forget lets go of the canvas that the slot last wrote to.
func (s *slot) forget() {
	s.computing.Release()
	s.result, s.computing = nil, nil
}
