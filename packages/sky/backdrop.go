package sky

import (
	_ "embed"
	"image"

	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed backdrop.wgsl
var backdropWGSL string

//go:embed filter.wgsl
var filterWGSL string

// A backdrop paints the sky behind each view.
type backdrop struct {
	layout  *gpu.Layout
	program *render3d.Program
	kernel  *render3d.Kernel
	// marcher is not opened on a GPU without compute shaders, whose sky then has no clouds.
	marcher marcher
	views   []viewSky
}

// A viewSky is what the view at one index keeps.
type viewSky struct {
	shown  bool
	sent   [1]uniform
	buffer *gpu.Buffer
	// size is that of both pictures of its clouds.
	size                          image.Point
	marched, clouds               *gpu.Texture
	marchGroup, blendGroup, group *gpu.BindGroup
}

func (b *backdrop) prepare(f *render.Frame, space *render3d.Frame, l *look, s Settings) {
	if f.Fresh {
		*b = backdrop{}
	}
	for i := range space.Views {
		if i == len(b.views) {
			b.views = append(b.views, viewSky{})
		}
		view, own := &space.Views[i], &b.views[i]
		if own.shown = !l.absent && view.Layers.Has(render.Layer{}); !own.shown {
			continue
		}
		if err := b.fit(f, space, own, cloudSize(view, s, f.Device)); err != nil {
			own.shown = false
			f.Fail(err)
			return
		}
		view.Clouds = own.clouds
		if u := l.uniform(view); u != own.sent[0] {
			own.sent[0] = u
			own.buffer.Write(0, gpu.Bytes(own.sent[:]))
			if own.marched != nil {
				b.marcher.draw(f.Encoder, own)
			}
		}
	}
}

func cloudSize(v *render3d.View, s Settings, d *gpu.Device) image.Point {
	rows := float32(540)
	if s.CloudRows > 0 {
		rows = float32(s.CloudRows)
	} else if d.Info().Software {
		rows = 135
	}
	size := v.Size.Scale(min(rows/v.Size.Y, 0.5))
	return image.Pt(max(int(size.X+0.5), 2), max(int(size.Y+0.5), 2))
}

func (b *backdrop) open(f *render.Frame, space *render3d.Frame) (err error) {
	stages := gpu.FragmentStage
	if f.Device.Limits().Compute {
		stages |= gpu.ComputeStage
	}
	b.layout, err = f.Device.NewLayout("sky", gpu.Binding{Kind: gpu.BindUniform, Stages: stages})
	if err == nil && f.Device.Limits().Compute {
		err = b.marcher.open(f)
	}
	if err == nil {
		b.program = space.NewProgram(render3d.ProgramOptions{
			Label: "sky backdrop.wgsl", Source: backdropWGSL + uniformWGSL, Layouts: []*gpu.Layout{b.layout}, Depth: gpu.DepthTest,
		})
		b.kernel = space.NewKernel("sky backdrop.wgsl", backdropWGSL+uniformWGSL+filterWGSL, b.layout)
	}
	return err
}

// fit makes whatever a view lacks for clouds of a size.
func (b *backdrop) fit(f *render.Frame, space *render3d.Frame, v *viewSky, size image.Point) (err error) {
	if v.size == size {
		return nil
	}
	if b.program == nil {
		if err = b.open(f, space); err != nil {
			return err
		}
	}
	v.release()
	d := f.Device
	if v.buffer, err = d.NewBuffer("sky", len(gpu.Bytes(v.sent[:])), gpu.UniformBuffer); err != nil {
		return err
	}
	picture := gpu.TextureOptions{Label: "clouds", Width: size.X, Height: size.Y, Format: gpu.RGBA16Float, Usage: gpu.Sampled}
	if d.Limits().Compute {
		picture.Usage |= gpu.StorageTexture
	}
	if v.clouds, err = d.NewTexture(picture); err == nil && d.Limits().Compute {
		err = b.marcher.bind(d, v, picture)
	}
	if err == nil {
		v.group, err = d.NewBindGroup(b.layout, v.buffer)
	}
	if err == nil {
		v.size = size
	}
	return err
}

func (v *viewSky) release() {
	v.group.Release()
	v.marchGroup.Release()
	v.blendGroup.Release()
	v.marched.Release()
	v.clouds.Release()
	v.buffer.Release()
	*v = viewSky{shown: v.shown}
}

func (b *backdrop) paint(pass render3d.Pass) {
	if i := pass.View.Index; i < len(b.views) && b.views[i].shown && !pass.View.Filtered && b.program.Use(pass) {
		pass.SetBindGroup(1, b.views[i].group)
		pass.Draw(3, 1, 0, 0)
	}
}

func (b *backdrop) filter(pass *render3d.FilterPass) {
	if i := pass.View.Index; i < len(b.views) && b.views[i].shown {
		pass.SetBindGroup(1, b.views[i].group)
		b.kernel.Run(pass)
	}
}
