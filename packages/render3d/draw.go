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
	if err := s.sendLights(f.flat.Device); err != nil {
		return err
	}
	var scene sceneUniform
	scene.fill(v, s, f.flat)
	bound := groupKey{f.sceneLayout, [11]gpu.Resource{
		nil, s.lights, f.drawShadows(v, s, scene), f.flat.Sampler(gpu.SamplerOptions{Compare: true}),
		cmp.Or(v.Clouds, f.blank), f.flat.Sampler(gpu.SamplerOptions{}), cmp.Or(v.Hills.Map, f.blank),
	}}
	if v.Filtered {
		f.drawFiltered(v, s, &scene, bound)
		return nil
	}
	o := gpu.RenderPassOptions{Label: "3D scene", Target: f.flat.Target, Clear: true, ClearColor: scene.background}
	o.Depth = f.viewTarget(v, "3D depth", gpu.Depth32Float, gpu.RenderTarget, 0)
	if v.samples > 1 {
		o.Target, o.Resolve, o.Discard = f.viewTarget(v, "3D samples", gpu.RGBA16Float, gpu.RenderTarget, 0), o.Target, true
	}
	bound.resources[0] = s.scene.send(f.flat, &scene)
	f.paint(v, o, bound, Opaque, Marks)
	return nil
}

func (f *Frame) viewTarget(v *View, label string, format gpu.Format, usage gpu.TextureUsage, copy int) *gpu.Texture {
	width, height := f.flat.Target.Size()
	return f.target(targetKey{gpu.TextureOptions{Label: label, Width: width, Height: height, Samples: v.samples, Format: format, Usage: usage}, copy})
}

// paint draws some phases in one pass.
func (f *Frame) paint(v *View, o gpu.RenderPassOptions, bound groupKey, first, last Phase) {
	group := f.group(bound)
	pass := Pass{RenderPass: f.flat.Encoder.Render(o), View: v}
	pass.SetBindGroup(0, group)
	for pass.Phase = first; pass.Phase <= last; pass.Phase++ {
		if pass.Phase == Backdrop && v.Atmosphere.Backdrop && !v.Filtered {
			f.drawBackdrop(pass)
		}
		for _, paint := range f.painters[pass.Phase] {
			paint(pass)
		}
	}
	pass.End()
}

func (f *Frame) drawBackdrop(pass Pass) {
	if f.backdrop == nil {
		f.backdrop = f.NewProgram(ProgramOptions{Label: "backdrop.wgsl", Source: backdropWGSL, Depth: gpu.DepthTest})
	}
	if f.backdrop.Use(pass) {
		pass.Draw(3, 1, 0, 0)
	}
}

// drawShadows returns the texture that holds the view's maps.
func (f *Frame) drawShadows(v *View, s *slot, scene sceneUniform) *gpu.Texture {
	if len(v.Cascades) == 0 {
		return f.noShadows
	}
	size := int(v.Sun.Shadows.Size)
	across, down := s.cascades.atlasCells()
	maps := f.target(targetKey{options: gpu.TextureOptions{
		Label: "shadow maps", Width: across * size, Height: down * size, Format: gpu.Depth32Float, Usage: gpu.RenderTarget | gpu.Sampled,
	}})
	pass := Pass{RenderPass: f.flat.Encoder.Render(gpu.RenderPassOptions{Label: "3D shadows", Depth: maps, Clear: true}), View: v, Phase: Shadow}
	for pass.Cascade = range v.Cascades {
		scene.clip, scene.samples = s.cascades.clips[pass.Cascade], 0
		pass.SetViewport(image.Rect(0, 0, size, size).Add(image.Pt(pass.Cascade%2*size, pass.Cascade/2*size)))
		pass.SetBindGroup(0, f.group(groupKey{f.shadowLayout, [11]gpu.Resource{s.shadows[pass.Cascade].send(f.flat, &scene)}}))
		for _, paint := range f.painters[Shadow] {
			paint(pass)
		}
	}
	pass.End()
	return maps
}

func (s *slot) sendLights(d *gpu.Device) (err error) {
	table := gpu.Bytes(s.lightTable[:])
	if s.lights == nil {
		s.lights, err = d.NewBuffer("3D lights", len(table), gpu.UniformBuffer)
	}
	if err == nil && s.lightCount > 0 {
		s.lights.Write(0, table[:len(table)-len(gpu.Bytes(s.lightTable[0].lights[s.lightCount:]))])
	}
	return err
}
