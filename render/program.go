package render

import (
	"cmp"
	_ "embed"
	"fmt"

	"github.com/weft-engine/weft/render/gpu"
)

var (
	//go:embed surface.wgsl
	surfaceWGSL string
	//go:embed detailed.wgsl
	detailedWGSL string
)

const (
	plainWGSL = "fn shade(s: Surface) -> vec4f { return vec4f(s.color.rgb * flat_light(s.pixel), s.color.a); }\n"
	noLight   = "fn flat_light(pixel: vec2f) -> vec3f { return vec3f(1.0); }\nfn surface_light(s: Surface) -> vec3f { return s.color.rgb; }\n"
)

// ProgramOptions describes how one kind of item is drawn, whatever its material.
type ProgramOptions struct {
	Label string
	// Source is WGSL with the entry points vertex_main and fragment_main. The second ends in "shade(surface(color, uv, pixel))",
	// with a premultiplied colour, and can set more of the Surface in between. It also defines "fn item_image(uv: vec2f) -> vec4f",
	// the item's image with premultiplied alpha. The view's declarations are added.
	Source string
	// Layout is that of group 1.
	Layout   *gpu.Layout
	Buffers  []gpu.VertexLayout
	Topology gpu.Topology
}

// A Program gives a kind of item materials and light. It compiles a pipeline for each material when that is first drawn.
type Program struct {
	frame   *Frame
	options ProgramOptions
}

// A variant is a material as compiled for one program. With no pipeline, it did not compile.
type variant struct {
	program  *Program
	lit      bool
	pipeline *gpu.RenderPipeline
}

// lighting is what a package has supplied of light.
type lighting struct {
	layout *gpu.Layout
	source string
	// group is nil unless the present view is lit.
	group *gpu.BindGroup
}

// SetLighting says how every [Program] takes light. Call it once for a device, before the first [Frame.Light]. The source
// declares group 3, which has the layout, and defines two functions:
//
//	fn flat_light(pixel: vec2f) -> vec3f     // what a colour is multiplied by at a pixel of the view
//	fn surface_light(s: Surface) -> vec3f    // the colour that a surface reflects; its normal is a unit vector in the world
func (f *Frame) SetLighting(layout *gpu.Layout, source string) {
	f.lighting.layout, f.lighting.source = layout, source
}

// Light makes the present view a lit one, with the given group 3. Call it in the BeforeScene stage.
func (f *Frame) Light(group *gpu.BindGroup) { f.lighting.group = group }

// NewProgram returns a program that lasts as long as the device. An error in its source fails the first frame that uses it.
func (f *Frame) NewProgram(o ProgramOptions) *Program { return &Program{f, o} }

// Use is for a [Drawer]: it sets the pipeline for a material, and binds groups 2 and 3. If it reports false, the material is
// on its way or the frame has failed, and nothing should be drawn.
func (p *Program) Use(pass *gpu.RenderPass, handle Material) bool {
	f := p.frame
	e := f.material(handle)
	if e.good == nil {
		return false
	}
	v := p.variant(e)
	if v.pipeline == nil {
		e = &f.materials.magenta
		if v = p.variant(e); v.pipeline == nil {
			return false
		}
	}
	if v.lit || len(e.good.Textures) > 0 {
		group := f.textureGroup(e)
		if group == nil {
			return false
		}
		pass.SetBindGroup(2, group)
	}
	if v.lit {
		pass.SetBindGroup(3, f.lighting.group)
	}
	pass.SetPipeline(v.pipeline)
	return true
}

func (p *Program) variant(e *material) variant {
	f := p.frame
	v := variant{program: p, lit: f.lighting.group != nil && !e.good.Unlit}
	for _, known := range e.variants {
		if known.program == p && known.lit == v.lit {
			return known
		}
	}
	var err error
	if v.pipeline, err = p.compile(e, v.lit); err != nil && e.latest == nil {
		f.Fail(fmt.Errorf("%s: %w", p.options.Label, err))
		return v
	} else if err != nil {
		f.materials.report(e.handle, e.good, err)
	}
	e.variants = append(e.variants, v)
	return v
}

func (p *Program) compile(e *material, lit bool) (*gpu.RenderPipeline, error) {
	f, o := p.frame, p.options
	layouts, light := []*gpu.Layout{f.ViewLayout, o.Layout}, noLight
	if lit || len(e.good.Textures) > 0 {
		textures, err := f.textureLayout(e)
		if err != nil {
			return nil, err
		}
		layouts = append(layouts, textures)
	}
	if lit {
		layouts, light = append(layouts, f.lighting.layout), f.lighting.source
	}
	label := o.Label
	if e.latest != nil {
		label = f.materials.of.Path(e.handle)
	}
	shader, err := f.Device.NewShader(label, compose(e.good, o.Source, light))
	if err != nil {
		return nil, err
	}
	defer shader.Release()
	return f.Device.NewRenderPipeline(gpu.RenderPipelineOptions{
		Label: o.Label, Shader: shader, Layouts: layouts, Buffers: o.Buffers, Topology: o.Topology,
		Format: f.Target.Format(), Blend: cmp.Or(e.good.Blend, gpu.Alpha),
	})
}

// compose joins the parts of a shader. A material's source is first, or else the item's, so that it keeps its line numbers.
func compose(s *Shading, item, light string) string {
	rest := item + "\n" + light + "\n" + surfaceWGSL + ViewWGSL()
	if s.Detailed() {
		return s.Source + "\n" + rest + detailedWGSL
	}
	return rest + plainWGSL
}
