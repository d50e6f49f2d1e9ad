package render3d

import (
	_ "embed"
	"fmt"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/render/gpu"
)

var (
	//go:embed filter.wgsl
	filterWGSL string
	//go:embed finish.wgsl
	finishWGSL string
)

// Filter adds a step to every view that is Filtered: a compute shader that makes each pixel anew from the picture so far.
// That shades a pixel once however many triangles meet in it, and on a GPU that is built for computing it is many times
// faster than a fragment shader. Filters run after the Opaque and Backdrop painters, in the order of their phases, which
// are Opaque, Backdrop and Water. One in the Bare phase runs before those painters, to prepare what they draw with
// [Kernel.Dispatch], and cannot change the picture. The package that calls Filter must have this one in its Needs.
func Filter(r *core.Registrar, phase Phase, run func(*FilterPass)) {
	if phase < Bare || phase > Water {
		r.Fail(fmt.Errorf("the 3D phase %d has no filters", phase))
		return
	}
	f := core.Needed[Frame](r)
	f.filters[phase], f.filtering = append(f.filters[phase], run), true
}

// A FilterPass is what a filter runs in. Bind groups from 1 on, then call [Kernel.Run].
type FilterPass struct {
	*gpu.ComputePass
	View *View

	// bound has the picture so far, the depth and the next picture after the scene's resources.
	bound groupKey
}

// The places of a filter's own resources.
const pictureBinding, depthBinding, resultBinding = 7, 8, 9

// A Kernel is a filter's shader.
type Kernel struct {
	frame         *Frame
	label, source string
	layouts       []*gpu.Layout
	shader        *gpu.Shader
	pipelines     map[string]*gpu.ComputePipeline
}

// NewKernel returns a kernel that lasts as long as the device. The source defines "fn filter_pixel(p: Pixel) -> vec4f",
// which returns p.color to change nothing, and gets the declarations of a [Program] and of filter.wgsl. The layouts are
// those of groups 1, 2 and 3. An error in it fails the first frame that runs it.
func (f *Frame) NewKernel(label, source string, layouts ...*gpu.Layout) *Kernel {
	return &Kernel{frame: f, label: label, source: source, layouts: layouts, pipelines: map[string]*gpu.ComputePipeline{}}
}

// Run filters the whole picture.
func (k *Kernel) Run(pass *FilterPass) {
	width, height := k.frame.flat.Target.Size()
	k.Dispatch(pass, "compute_main", (width+7)/8, (height+7)/8)
	r := &pass.bound.resources
	r[pictureBinding], r[resultBinding] = r[resultBinding], r[pictureBinding]
}

// Dispatch runs x by y workgroups of an entry point of the kernel's own, which leaves the picture as it is.
func (k *Kernel) Dispatch(pass *FilterPass, entry string, x, y int) {
	f := k.frame
	if k.pipelines[entry] == nil {
		var err error
		if k.shader == nil {
			k.shader, err = f.flat.Device.NewShader(k.label, withScene(k.source)+filterWGSL)
		}
		if err == nil {
			k.pipelines[entry], err = f.flat.Device.NewComputePipeline(gpu.ComputePipelineOptions{
				Label: k.label, Shader: k.shader, Entry: entry, Layouts: append([]*gpu.Layout{f.filterLayout}, k.layouts...),
			})
		}
		if err != nil {
			f.flat.Fail(err)
			return
		}
	}
	pass.SetPipeline(k.pipelines[entry])
	pass.SetBindGroup(0, f.group(pass.bound))
	pass.Dispatch(x, y, 1)
}

func (f *Frame) drawFiltered(v *View, s *slot, scene *sceneUniform, bound groupKey) {
	const usage = gpu.RenderTarget | gpu.Sampled | gpu.StorageTexture
	depth := f.viewTarget(v, "3D depth", gpu.Depth32Float, gpu.RenderTarget|gpu.Sampled, 0)
	picture := f.viewTarget(v, "3D picture", gpu.RGBA16Float, usage, 0)
	history := s.history.turn(f, v, scene)
	steady := *scene
	scene.shake(v.jitter)
	bound.resources[0] = s.scene.send(f.flat, scene)

	// An alpha below zero marks a pixel that nothing has coloured.
	f.flat.Encoder.Render(gpu.RenderPassOptions{Label: "3D clear", Target: picture, Depth: depth, Clear: true, ClearColor: [4]float32{3: -1}}).End()
	if len(f.painters[Bare]) > 0 {
		f.paint(v, gpu.RenderPassOptions{Label: "3D bare", Depth: depth}, groupKey{f.shadowLayout, [11]gpu.Resource{bound.resources[0]}}, Bare, Bare)
	}
	pass := &f.filterPass
	*pass = FilterPass{nil, v, groupKey{f.filterLayout, bound.resources}}
	r := &pass.bound.resources
	r[pictureBinding], r[depthBinding], r[resultBinding] = picture, depth, f.viewTarget(v, "3D picture", gpu.RGBA16Float, usage, 1)
	if len(f.filters[Bare]) > 0 {
		pass.ComputePass = f.flat.Encoder.Compute("3D early filters")
		for _, run := range f.filters[Bare] {
			run(pass)
		}
		pass.End()
	}
	f.paint(v, gpu.RenderPassOptions{Label: "3D scene", Target: picture, Depth: depth}, bound, Opaque, Backdrop)

	pass.ComputePass = f.flat.Encoder.Compute("3D filters")
	for _, phase := range f.filters[Opaque:] {
		for _, run := range phase {
			run(pass)
		}
	}
	if f.finish == nil {
		f.finish = f.NewKernel("finish.wgsl", finishWGSL)
		f.smooth = f.NewKernel("temporal.wgsl", temporalWGSL, f.historyLayout)
	}
	if r[resultBinding] = f.flat.Target; history != nil {
		pass.SetBindGroup(1, history)
		f.smooth.Run(pass)
		bound.resources[0] = s.steady.send(f.flat, &steady)
	} else {
		f.finish.Run(pass)
	}
	pass.End()
	f.paint(v, gpu.RenderPassOptions{Label: "3D blended", Target: f.flat.Target, Depth: depth}, bound, Water, Marks)
}
