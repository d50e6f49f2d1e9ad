package post

import (
	"embed"
	"image"

	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed *.wgsl
var sources embed.FS

func source(name string) string {
	text, _ := sources.ReadFile(name)
	return "\n" + string(text)
}

// An entry is a function that gives a pixel, in one of the package's files.
type entry struct{ file, name string }

// settings holds a pass's uniforms, in the order of its shader's struct.
type settings [40]float32

// A slot holds the settings of one pass of a frame. Passes cannot share one, since all writes land before any pass runs.
type slot struct {
	buffer *gpu.Buffer
	group  *gpu.BindGroup
	held   settings
	// computing is the group of a compute pass, which also has its result.
	computing *gpu.BindGroup
	result    *gpu.Texture
}

// passes draws over whole canvases. It makes each thing on the GPU when it is first used.
type passes struct {
	f       *render.Frame
	layout  *gpu.Layout
	kernels kernels
	// drawn keeps to fragment shaders.
	drawn     bool
	pipelines map[entry]*gpu.RenderPipeline
	slots     []slot
	used      int
}

// A pass is one draw.
type pass struct {
	entry
	// pipeline, if there is one, is used in place of the entry's.
	pipeline *gpu.RenderPipeline
	source   *render.Canvas
	// second is group 2, or nil.
	second *gpu.BindGroup
	// area is the part of the target that is needed, or zero for all of it.
	area     image.Point
	settings settings
}

// made passes on what a call made, and ends the game if that failed. The GPU's calls take nil and report it.
func made[T any](f *render.Frame) func(T, error) T {
	return func(value T, err error) T {
		if err != nil {
			f.Fail(err)
		}
		return value
	}
}

func (p *passes) settingsLayout() *gpu.Layout {
	if p.layout == nil {
		p.layout = made[*gpu.Layout](p.f)(p.f.Device.NewLayout("post settings", gpu.Binding{Kind: gpu.BindUniform, Stages: gpu.FragmentStage}))
	}
	return p.layout
}

func (p *passes) newPipeline(shader *gpu.Shader, label, fragment string, second *gpu.Layout) (*gpu.RenderPipeline, error) {
	return p.f.Device.NewRenderPipeline(gpu.RenderPipelineOptions{
		Label: label, Shader: shader, Fragment: fragment, Format: gpu.RGBA16Float,
		Layouts: []*gpu.Layout{p.f.ViewLayout, p.f.CanvasLayout, second, p.settingsLayout()},
	})
}

// shader compiles an entry with the file that runs it.
func (p *passes) shader(e entry, runner string) *gpu.Shader {
	text := source(e.file)[1:] + "\nfn post_step(at: vec2f) -> vec4f { return " + e.name + "(at); }" +
		source(runner) + source("builtin.wgsl") + source("common.wgsl") + render.ViewWGSL()
	return made[*gpu.Shader](p.f)(p.f.Device.NewShader(e.file, text))
}

func (p *passes) builtIn(e entry) *gpu.RenderPipeline {
	if p.pipelines == nil {
		p.pipelines = map[entry]*gpu.RenderPipeline{}
	}
	if p.pipelines[e] == nil {
		shader := p.shader(e, "drawn.wgsl")
		defer shader.Release()
		p.pipelines[e] = made[*gpu.RenderPipeline](p.f)(p.newPipeline(shader, e.name, "", p.f.CanvasLayout))
	}
	return p.pipelines[e]
}

// begin starts a frame.
func (p *passes) begin() {
	for i := range p.slots[p.used:] {
		p.slots[p.used+i].forget()
	}
	p.used = 0
}

// hold returns nil if the frame has failed.
func (p *passes) hold(values *settings) *slot {
	if p.used == len(p.slots) {
		buffer := made[*gpu.Buffer](p.f)(p.f.Device.NewBuffer("post settings", 4*len(values), gpu.UniformBuffer))
		if buffer == nil {
			return nil
		}
		p.slots = append(p.slots, slot{buffer: buffer, group: made[*gpu.BindGroup](p.f)(p.f.Device.NewBindGroup(p.settingsLayout(), buffer))})
	}
	s := &p.slots[p.used]
	if p.used++; s.held != *values {
		s.held = *values
		s.buffer.Write(0, gpu.Bytes(s.held[:]))
	}
	return s
}

// draw returns a borrowed canvas of a size, with the result of a pass.
func (p *passes) draw(size image.Point, what pass) *render.Canvas {
	if what.second == nil {
		what.second = what.source.Group
	}
	s, target := p.hold(&what.settings), p.f.Borrow(size.X, size.Y, gpu.RGBA16Float)
	switch {
	case s == nil || target.Group == nil:
		// The frame has failed.
		return what.source
	case what.pipeline == nil && p.computes():
		p.compute(target, s, &what)
		return target
	case what.pipeline == nil:
		what.pipeline = p.builtIn(what.entry)
	}
	drawing := p.f.Encoder.Render(gpu.RenderPassOptions{Label: what.name, Target: target.Texture, Clear: true})
	drawing.SetPipeline(what.pipeline)
	drawing.SetBindGroup(0, p.f.ViewGroup)
	drawing.SetBindGroup(1, what.source.Group)
	drawing.SetBindGroup(2, what.second)
	drawing.SetBindGroup(3, s.group)
	if what.area != (image.Point{}) {
		drawing.SetScissor(image.Rectangle{Max: what.area})
	}
	drawing.Draw(3, 1, 0, 0)
	drawing.End()
	return target
}

// follow is draw for a source that is not needed afterwards.
func (p *passes) follow(size image.Point, what pass) *render.Canvas {
	target := p.draw(size, what)
	if what.source != p.f.Scene {
		p.f.Return(what.source)
	}
	return target
}

func sizeOf(c *render.Canvas) image.Point { return image.Pt(c.Texture.Size()) }

func half(size image.Point) image.Point { return size.Add(image.Pt(1, 1)).Div(2) }
