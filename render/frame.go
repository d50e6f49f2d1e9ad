package render

import (
	_ "embed"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render/gpu"
)

// A Stage is a point in the drawing of a frame.
type Stage uint8

// The stages, in order. The queue is drawn between BeforeScene and Effects, and the interface layer before Overlay.
const (
	// Plan is for changing Frame.Views, before anything depends on them.
	Plan Stage = iota
	// Prepare is for uploads, for filling lists, and for compute and off-screen passes.
	Prepare
	// BeforeScene runs for each view. It is for passes whose results the view's items read, such as light.
	BeforeScene
	// Effects runs for each view that is HDR. It is for passes that read Frame.Scene.
	Effects
	// AfterScene runs for each view. It is for passes over the view's finished picture.
	AfterScene
	// Overlay is for passes over the whole finished picture.
	Overlay

	stageCount
)

// System adds a function to a stage of every frame that is drawn, after those added before it. It takes *[Frame], and
// whatever else a PreRender system can. An error that it returns ends the game.
// The package that calls System must have this one in its Needs.
func System(r *core.Registrar, stage Stage, fn any) {
	renderer := core.Needed[Renderer](r)
	if stage >= stageCount {
		r.Fail(fmt.Errorf("there is no render stage %d", stage))
		return
	}
	if t := reflect.TypeOf(fn); t != nil && t.Kind() == reflect.Func && slices.Contains(slices.Collect(t.Ins()), reflect.TypeFor[Frame]()) {
		r.Fail(errors.New("a render system takes render.Frame by value, which would lose its lists and failures; take *render.Frame"))
		return
	}
	renderer.stages[stage] = append(renderer.stages[stage], r.Routine(fn))
}

// Frame is what a [System] draws with. Outside one, its fields are not valid.
type Frame struct {
	// Fresh is set on a device's first frame. Make GPU objects and lists then: any from before are gone.
	// They need no release, since they go with the device.
	Fresh bool `weft:"-"`
	// Device is the GPU, and Encoder records this frame's passes.
	Device  *gpu.Device  `weft:"-"`
	Encoder *gpu.Encoder `weft:"-"`
	// Target is what to draw to: in a stage for each view that view's picture, and otherwise the whole one. It can only
	// be drawn to. Shaders write linear colour with premultiplied alpha.
	Target *gpu.Texture `weft:"-"`
	// Format is that of the whole picture, which is sRGB and the same for every frame of a device.
	Format gpu.Format `weft:"-"`
	// Views are this frame's, in the order in which they are drawn. Only the Plan stage may change them.
	Views []View `weft:"-"`
	// View is, in a stage for each view, the one at ViewIndex in Views. Before those it is the main one, and afterwards
	// that of the interface layer: the whole picture, with the origin at its centre and a point to the unit.
	View      View `weft:"-"`
	ViewIndex int  `weft:"-"`
	// Band is the part of the world whose items belong in the queue.
	Band Band `weft:"-"`
	// Blend is that of [core.Frame], and Time the simulated seconds that the picture shows.
	Blend float32 `weft:"-"`
	Time  float64 `weft:"-"`
	// ViewLayout and ViewGroup give shaders View, as the group 0 that [ViewWGSL] declares.
	ViewLayout *gpu.Layout    `weft:"-"`
	ViewGroup  *gpu.BindGroup `weft:"-"`
	// Scene is, in the Effects stage, the view's picture so far. CanvasLayout is that of each [Canvas]'s Group.
	Scene        *Canvas     `weft:"-"`
	CanvasLayout *gpu.Layout `weft:"-"`
	// Reshaded is set in a frame in which [Frame.Shading] may give another result for a material that is not built in.
	Reshaded bool `weft:"-"`

	// number counts the device's frames.
	number uint64
	queue  queue
	// front is the interface layer's view, and fronted is set if anything is on that layer.
	front   View
	fronted bool
	// shifted has a bit for each layer that is among the shifts.
	shifts  []shift
	shifted uint64
	// size is that of the whole picture.
	size       geom.Vec2
	lenses     []*lens
	lensesUsed int
	timed      bool
	canvases   []*Canvas
	samplers   map[gpu.SamplerOptions]*gpu.Sampler
	copiers    [2]*gpu.RenderPipeline
	materials  materials
	lighting   lighting
	failure    error
}

// Fail ends the game with err once the system returns. Unlike returning an error, it costs nothing when unused.
// It does nothing with nil.
func (f *Frame) Fail(err error) {
	if f.failure == nil {
		f.failure = err
	}
}

//go:embed view.wgsl
var viewWGSL string

// ViewWGSL returns the declarations of the uniform "view" and the functions "to_clip", which takes a point of the world to
// clip space, and "to_world", which takes a pixel of the view to the world. Add it to the end of a shader, where it leaves the line numbers in errors as they are.
func ViewWGSL() string { return "\n" + viewWGSL }

// KeepTime makes view.time count in shaders, for as long as the device lasts. Until then it is zero, which spares a still
// picture any upload.
func (f *Frame) KeepTime() { f.timed = true }

// Sampler returns the device's one sampler with the given options.
func (f *Frame) Sampler(o gpu.SamplerOptions) *gpu.Sampler {
	if f.samplers[o] == nil {
		sampler, err := f.Device.NewSampler(o)
		f.Fail(err)
		f.samplers[o] = sampler
	}
	return f.samplers[o]
}

// adopt makes the frame's own objects on a new device.
func (f *Frame) adopt(device *gpu.Device, format gpu.Format) (err error) {
	*f = Frame{Fresh: true, Device: device, Format: format, samplers: map[gpu.SamplerOptions]*gpu.Sampler{}}
	stages := gpu.VertexStage | gpu.FragmentStage
	if device.Limits().Compute {
		stages |= gpu.ComputeStage
	}
	if f.ViewLayout, err = device.NewLayout("view", gpu.Binding{Kind: gpu.BindUniform, Stages: stages}); err != nil {
		return err
	}
	f.CanvasLayout, err = device.NewLayout("canvas",
		gpu.Binding{Kind: gpu.BindTexture, Stages: stages}, gpu.Binding{Kind: gpu.BindSampler, Stages: stages})
	return err
}
