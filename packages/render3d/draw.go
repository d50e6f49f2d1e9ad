package render3d

import (
	"cmp"
	_ "embed"
	"image"

	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed backdrop.wgsl
var backdropWGSL string

func drawView(flat *render.Frame, f *Frame) {
	if f.drawn < len(f.Views) && f.Views[f.drawn].Camera == flat.View.Camera {
		flat.Fail(f.draw(&f.Views[f.drawn]))
		f.drawn++
	}
}

func (f *Frame) draw(v *View) error {
	if err := f.open(f.flat.Device); err != nil {
		return err
	}
	s := f.slots[v.Index]
	var scene sceneUniform
	scene.fill(v, s, f.flat.Time)
	maps, err := f.drawShadows(v, s, scene)
	if err == nil {
		err = f.bindScene(s, &scene, maps, cmp.Or(v.Clouds, f.blank), cmp.Or(v.Hills.Map, f.blank))
	}
	if err != nil {
		return err
	}
	o, err := f.scenePass(v)
	if err != nil {
		return err
	}
	pass := Pass{RenderPass: f.flat.Encoder.Render(o), View: v}
	defer pass.End()
	pass.SetBindGroup(0, s.group)
	for pass.Phase = Opaque; pass.Phase < phaseCount; pass.Phase++ {
		if pass.Phase == Backdrop && v.Atmosphere.Backdrop {
			f.drawBackdrop(pass)
		}
		for _, paint := range f.painters[pass.Phase] {
			paint(pass)
		}
	}
	return nil
}

func (f *Frame) drawBackdrop(pass Pass) {
	if f.backdrop == nil {
		f.backdrop = f.NewProgram(ProgramOptions{Label: "backdrop.wgsl", Source: backdropWGSL, Depth: gpu.DepthTest})
	}
	if f.backdrop.Use(pass) {
		pass.Draw(3, 1, 0, 0)
	}
}

func (f *Frame) scenePass(v *View) (o gpu.RenderPassOptions, err error) {
	c := f.flat.View.Background
	o = gpu.RenderPassOptions{Label: "3D scene", Target: f.flat.Target, Clear: true, ClearColor: [4]float32{c.R * c.A, c.G * c.A, c.B * c.A, c.A}}
	width, height := o.Target.Size()
	wanted := gpu.TextureOptions{Label: "3D depth", Width: width, Height: height, Samples: v.samples, Format: gpu.Depth32Float, Usage: gpu.RenderTarget}
	if o.Depth, err = f.targets.get(f.flat.Device, wanted); err != nil || v.samples == 1 {
		return o, err
	}
	wanted.Label, wanted.Format = "3D samples", gpu.RGBA16Float
	o.Resolve, o.Discard = o.Target, true
	o.Target, err = f.targets.get(f.flat.Device, wanted)
	return o, err
}

// drawShadows returns the texture that holds the view's maps.
func (f *Frame) drawShadows(v *View, s *slot, scene sceneUniform) (*gpu.Texture, error) {
	if len(v.Cascades) == 0 {
		return f.noShadows, nil
	}
	d, size := f.flat.Device, int(v.Sun.Shadows.Size)
	across, down := s.cascades.atlasCells()
	maps, err := f.targets.get(d, gpu.TextureOptions{
		Label: "shadow maps", Width: across * size, Height: down * size, Format: gpu.Depth32Float, Usage: gpu.RenderTarget | gpu.Sampled,
	})
	if err != nil {
		return nil, err
	}
	pass := Pass{RenderPass: f.flat.Encoder.Render(gpu.RenderPassOptions{Label: "3D shadows", Depth: maps, Clear: true}), View: v, Phase: Shadow}
	defer pass.End()
	for pass.Cascade = range v.Cascades {
		own := &s.shadows[pass.Cascade]
		scene.clip, scene.samples = s.cascades.clips[pass.Cascade], 0
		if err = own.scene.send(d, &scene); err == nil && own.group == nil {
			own.group, err = d.NewBindGroup(f.shadowLayout, own.scene.buffer)
		}
		if err != nil {
			return nil, err
		}
		pass.SetViewport(image.Rect(0, 0, size, size).Add(image.Pt(pass.Cascade%2*size, pass.Cascade/2*size)))
		pass.SetBindGroup(0, own.group)
		for _, paint := range f.painters[Shadow] {
			paint(pass)
		}
	}
	return maps, nil
}

func (f *Frame) bindScene(s *slot, scene *sceneUniform, maps, clouds, hills *gpu.Texture) (err error) {
	d, table := f.flat.Device, gpu.Bytes(s.lightTable[:])
	if err = s.scene.send(d, scene); err == nil && s.lights == nil {
		s.lights, err = d.NewBuffer("3D lights", len(table), gpu.UniformBuffer)
	}
	if err != nil {
		return err
	}
	if s.lightCount > 0 {
		s.lights.Write(0, table[:len(table)-len(gpu.Bytes(s.lightTable[0].lights[s.lightCount:]))])
	}
	if s.maps != maps || s.clouds != clouds || s.hills != hills {
		s.group.Release()
		s.maps, s.clouds, s.hills = maps, clouds, hills
		s.group, err = d.NewBindGroup(f.sceneLayout, s.scene.buffer, s.lights, maps, f.flat.Sampler(gpu.SamplerOptions{Compare: true}),
			clouds, f.flat.Sampler(gpu.SamplerOptions{}), hills)
	}
	return err
}
