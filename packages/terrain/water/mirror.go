package water

import (
	_ "embed"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain/internal/land"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed mirror.wgsl
var mirrorWGSL string

// mirrorShrink is how many pixels of a view lie along the side of one of its mirror's. Waves blur it anyway.
const mirrorShrink = 3

// A mirror is the land that still water would show in one view. It is traced through the heights by a compute shader,
// which costs far less than drawing the land again.
type mirror struct {
	soil, way *gpu.Texture
	lens      [1]lens
	buffer    *gpu.Buffer
	group     *gpu.BindGroup
}

// lens is Lens in mirror.wgsl.
type lens struct {
	right        geom3.Vec3
	height       float32
	up           geom3.Vec3
	orthographic float32
	forward      geom3.Vec3
	_            float32
	toSun        geom3.Vec3
	_            float32
}

type mirroring struct {
	layout   *gpu.Layout
	pipeline *gpu.ComputePipeline
}

func (m *mirroring) open(d *gpu.Device, landLayout *gpu.Layout) (err error) {
	picture := gpu.Binding{Kind: gpu.BindStorageTexture, Stages: gpu.ComputeStage, Format: gpu.RGBA16Float}
	if m.layout, err = d.NewLayout("mirror", gpu.Binding{Kind: gpu.BindUniform, Stages: gpu.ComputeStage}, picture, picture); err != nil {
		return err
	}
	shader, err := d.NewShader("mirror.wgsl", mirrorWGSL+land.WGSL())
	if err == nil {
		m.pipeline, err = d.NewComputePipeline(gpu.ComputePipelineOptions{Label: "mirror", Shader: shader, Layouts: []*gpu.Layout{m.layout, landLayout}})
	}
	return err
}

// fit gives a mirror pictures that suit a view, and reports whether they are new.
func (m *mirroring) fit(d *gpu.Device, v *render3d.View, own *mirror) (resized bool, err error) {
	o := gpu.TextureOptions{
		Label: "mirror", Width: max(int(v.Size.X)/mirrorShrink, 1), Height: max(int(v.Size.Y)/mirrorShrink, 1),
		Format: gpu.RGBA16Float, Usage: gpu.Sampled | gpu.StorageTexture,
	}
	if own.group != nil {
		if width, height := own.soil.Size(); width == o.Width && height == o.Height {
			return false, nil
		}
	}
	own.group.Release()
	own.soil.Release()
	own.way.Release()
	own.buffer.Release()
	*own = mirror{}
	if own.buffer, err = d.NewBuffer("mirror", len(gpu.Bytes(own.lens[:])), gpu.UniformBuffer); err == nil {
		own.soil, err = d.NewTexture(o)
	}
	if err == nil {
		own.way, err = d.NewTexture(o)
	}
	if err == nil {
		own.group, err = d.NewBindGroup(m.layout, own.buffer, own.soil, own.way)
	}
	return true, err
}

func (m *mirroring) draw(e *gpu.Encoder, v *render3d.View, own *mirror, landGroup *gpu.BindGroup) {
	axes := v.Rotation.Basis()
	l := lens{
		right: axes[0].Scale(v.Size.X / v.Focal), up: axes[1].Scale(v.Size.Y / v.Focal), forward: v.Forward(),
		height: float32(v.Eye.Y), toSun: v.Sun.Direction.Scale(-1),
	}
	if v.Orthographic {
		l.orthographic = 1
	}
	if l != own.lens[0] {
		own.lens[0] = l
		own.buffer.Write(0, gpu.Bytes(own.lens[:]))
	}
	width, height := own.soil.Size()
	pass := e.Compute("water mirror")
	pass.SetPipeline(m.pipeline)
	pass.SetBindGroup(0, own.group)
	pass.SetBindGroup(1, landGroup)
	pass.Dispatch((width+7)/8, (height+7)/8, 1)
	pass.End()
}
