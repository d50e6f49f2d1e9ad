package sky

import (
	_ "embed"
	"image"

	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed clouds.wgsl
var cloudsWGSL string

const (
	// cloudBase is the height of the clouds' undersides, and cloudDepth how far they rise from there. clouds.wgsl agrees.
	cloudBase, cloudDepth = 900, 640
	// fieldPeriod is the metres after which the clouds' shadows repeat, and cloudPeriod those after which all of the sky does.
	fieldPeriod, cloudPeriod = 4096, 65536
)

// A marcher draws clouds into a small picture for each view, with compute shaders.
type marcher struct {
	layout       *gpu.Layout
	march, blend *gpu.ComputePipeline
	billows      *gpu.Texture
	edges        *gpu.Sampler
}

func (m *marcher) open(f *render.Frame) (err error) {
	d := f.Device
	shader, err := d.NewShader("clouds.wgsl", cloudsWGSL+uniformWGSL)
	if err != nil {
		return err
	}
	defer shader.Release()
	if m.layout, err = d.NewLayout("clouds",
		gpu.Binding{Kind: gpu.BindUniform, Stages: gpu.ComputeStage},
		gpu.Binding{Kind: gpu.BindTexture, Stages: gpu.ComputeStage},
		gpu.Binding{Kind: gpu.BindSampler, Stages: gpu.ComputeStage},
		gpu.Binding{Kind: gpu.BindStorageTexture, Stages: gpu.ComputeStage, Format: gpu.RGBA16Float},
	); err != nil {
		return err
	}
	o := gpu.ComputePipelineOptions{Label: "clouds", Shader: shader, Entry: "march", Layouts: []*gpu.Layout{m.layout}}
	if m.march, err = d.NewComputePipeline(o); err != nil {
		return err
	}
	o.Entry = "blend"
	if m.blend, err = d.NewComputePipeline(o); err != nil {
		return err
	}
	if m.billows, err = d.NewTexture(gpu.TextureOptions{Label: "billows", Width: billowSide, Height: billowRows, Usage: gpu.Sampled}); err != nil {
		return err
	}
	m.billows.Write(0, image.Rect(0, 0, billowSide, billowRows), billows())
	m.edges = f.Sampler(gpu.SamplerOptions{WrapU: gpu.WrapRepeat, WrapV: gpu.WrapRepeat})
	return nil
}

// bind gives a view, whose picture of clouds is made already, what it takes to fill that.
func (m *marcher) bind(d *gpu.Device, v *viewSky, picture gpu.TextureOptions) (err error) {
	if v.marched, err = d.NewTexture(picture); err != nil {
		return err
	}
	if v.marchGroup, err = d.NewBindGroup(m.layout, v.buffer, m.billows, m.edges, v.marched); err != nil {
		return err
	}
	v.blendGroup, err = d.NewBindGroup(m.layout, v.buffer, v.marched, m.edges, v.clouds)
	return err
}

func (m *marcher) draw(e *gpu.Encoder, v *viewSky) {
	const side = 8
	across, down := (v.size.X+side-1)/side, (v.size.Y+side-1)/side
	pass := e.Compute("clouds")
	pass.SetPipeline(m.march)
	pass.SetBindGroup(0, v.marchGroup)
	pass.Dispatch(across, down, 1)
	pass.SetPipeline(m.blend)
	pass.SetBindGroup(0, v.blendGroup)
	pass.Dispatch(across, down, 1)
	pass.End()
}
