package render3d

import (
	_ "embed"

	"github.com/weft-engine/weft/render/gpu"
)

var (
	//go:embed scene.wgsl
	sceneWGSL string
	//go:embed air.wgsl
	airWGSL string
	//go:embed shadow.wgsl
	shadowWGSL string
	//go:embed lights.wgsl
	lightsWGSL string
	//go:embed surface.wgsl
	surfaceWGSL string
)

func withScene(source string) string {
	return source + "\n" + sceneWGSL + airWGSL + shadowWGSL + lightsWGSL + surfaceWGSL
}

// ProgramOptions describes how one kind of thing is drawn.
type ProgramOptions struct {
	Label string
	// Source is WGSL with the entry points vertex_main and fragment_main; the second returns a premultiplied colour, or a
	// Cutout. It comes first in the shader, and then the scene's declarations: see docs/3d.md.
	Source string
	// Vertex and Fragment, if given, name other entry points.
	Vertex, Fragment string
	// ShadowVertex, if given, is the entry point for the Shadow and Bare phases. ShadowFragment names one that returns nothing, and
	// discards where there is a hole. Neither can use the light.
	ShadowVertex, ShadowFragment string
	// Layouts are those of groups 1, 2 and 3.
	Layouts  []*gpu.Layout
	Buffers  []gpu.VertexLayout
	Topology gpu.Topology
	// Cull does not apply in those phases, since a floor of one face must stop light from either side.
	Cull  gpu.Cull
	Blend gpu.Blend
	// Depth is gpu.DepthWrite unless another is given. What is blended is usually only tested.
	Depth gpu.DepthMode
}

// A Program gives a kind of thing the scene's light. It compiles a pipeline for shadows, and one for each number of
// samples, when that is first used.
type Program struct {
	frame     *Frame
	options   ProgramOptions
	shader    *gpu.Shader
	pipelines [3]*gpu.RenderPipeline
}

// NewProgram returns a program that lasts as long as the device. An error in its source fails the first frame that uses it.
func (f *Frame) NewProgram(o ProgramOptions) *Program { return &Program{frame: f, options: o} }

// Use sets the pipeline that suits a pass. If it reports false, the frame has failed, and nothing should be drawn.
func (p *Program) Use(pass Pass) bool {
	kind := 0
	if pass.Phase > Bare {
		kind = min(pass.View.samples, 2)
	}
	if p.pipelines[kind] == nil {
		var err error
		if p.pipelines[kind], err = p.compile(pass); err != nil {
			p.frame.flat.Fail(err)
			return false
		}
	}
	pass.SetPipeline(p.pipelines[kind])
	return true
}

func (p *Program) compile(pass Pass) (_ *gpu.RenderPipeline, err error) {
	o, f := &p.options, p.frame
	if p.shader == nil {
		if p.shader, err = f.flat.Device.NewShader(o.Label, withScene(o.Source)); err != nil {
			return nil, err
		}
	}
	wanted := gpu.RenderPipelineOptions{
		Label: o.Label, Shader: p.shader, Vertex: o.Vertex, Layouts: append([]*gpu.Layout{f.sceneLayout}, o.Layouts...),
		Buffers: o.Buffers, Topology: o.Topology, Depth: gpu.DepthWrite,
	}
	if pass.Phase <= Bare {
		wanted.Layouts[0], wanted.DepthOnly, wanted.Fragment = f.shadowLayout, true, o.ShadowFragment
		if o.ShadowVertex != "" {
			wanted.Vertex = o.ShadowVertex
		}
		return f.flat.Device.NewRenderPipeline(wanted)
	}
	wanted.Fragment, wanted.Format, wanted.Samples, wanted.Blend = o.Fragment, gpu.RGBA16Float, pass.View.samples, o.Blend
	if wanted.Cull = o.Cull; o.Depth != gpu.NoDepth {
		wanted.Depth = o.Depth
	}
	return f.flat.Device.NewRenderPipeline(wanted)
}
