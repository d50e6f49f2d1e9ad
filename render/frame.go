package render

import (
	_ "embed"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/render/gpu"
)

// A Stage is a point in the drawing of a frame.
type Stage uint8

const (
	// Prepare comes before the queue is drawn. It is for uploads, for filling lists, and for compute and off-screen passes.
	Prepare Stage = iota
	// Overlay comes after the queue is drawn. It is for passes over the finished picture.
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
	// Target is the picture. It can only be drawn to. Format is its format, which is sRGB and the same for every frame of
	// a device; shaders write linear colour with premultiplied alpha.
	Target *gpu.Texture `weft:"-"`
	Format gpu.Format   `weft:"-"`
	// View is what the picture shows, and Blend is that of [core.Frame].
	View  View    `weft:"-"`
	Blend float32 `weft:"-"`
	// ViewLayout and ViewGroup give shaders the view, as the group 0 that [ViewWGSL] declares.
	ViewLayout *gpu.Layout    `weft:"-"`
	ViewGroup  *gpu.BindGroup `weft:"-"`

	queue      queue
	viewBuffer *gpu.Buffer
	uniforms   viewUniforms
	failure    error
}

// Fail ends the game with err once the system returns. Unlike returning an error, it costs nothing when unused.
func (f *Frame) Fail(err error) {
	if f.failure == nil {
		f.failure = err
	}
}

//go:embed view.wgsl
var viewWGSL string

// ViewWGSL returns the declarations of the uniform "view" and the function "to_clip", which takes a point of the world to
// clip space. Add it to the end of a shader, where it leaves the line numbers in errors as they are.
func ViewWGSL() string { return "\n" + viewWGSL }

// viewUniforms is the View of view.wgsl, padded to a multiple of 16 bytes.
type viewUniforms [12]float32

// adopt makes the frame's own objects on a new device.
func (f *Frame) adopt(device *gpu.Device, format gpu.Format) (err error) {
	*f = Frame{Fresh: true, Device: device, Format: format}
	if f.viewBuffer, err = device.NewBuffer("view", len(gpu.Bytes(f.uniforms[:])), gpu.UniformBuffer); err != nil {
		return err
	}
	stages := gpu.VertexStage | gpu.FragmentStage
	if device.Limits().Compute {
		stages |= gpu.ComputeStage
	}
	if f.ViewLayout, err = device.NewLayout("view", gpu.Binding{Kind: gpu.BindUniform, Stages: stages}); err != nil {
		return err
	}
	f.ViewGroup, err = device.NewBindGroup(f.ViewLayout, f.viewBuffer)
	return err
}

func (f *Frame) uploadView() {
	v := f.View
	sin, cos := fmath.SinCos(v.Angle)
	x, y := 2*v.PixelsPerUnit/v.Size.X, 2*v.PixelsPerUnit/v.Size.Y
	uniforms := viewUniforms{x * cos, x * sin, -y * sin, y * cos, v.Center.X, v.Center.Y, v.Size.X, v.Size.Y, v.PixelsPerUnit, f.Blend}
	if uniforms != f.uniforms {
		f.uniforms = uniforms
		f.viewBuffer.Write(0, gpu.Bytes(f.uniforms[:]))
	}
}
