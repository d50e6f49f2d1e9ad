package render

import (
	_ "embed"
	"image"
	"slices"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/systems/transform"
)

//go:embed copy.wgsl
var copyWGSL string

// A picture is the frame's last target.
type picture struct {
	target *gpu.Texture
	// begun is set once a pass has cleared it.
	begun bool
	bars  Color
}

// pass returns the options of the next pass over the picture.
func (p *picture) pass(label string) gpu.RenderPassOptions {
	o := gpu.RenderPassOptions{Label: label, Target: p.target, Clear: !p.begun, ClearColor: premultiplied(p.bars.WithAlpha(1))}
	p.begun = true
	return o
}

func premultiplied(c Color) [4]float32 { return [4]float32{c.R * c.A, c.G * c.A, c.B * c.A, c.A} }

// record draws one frame to target, and submits it.
func (r *Renderer) record(target *gpu.Texture) error {
	f, whole := r.frame, picture{target: target, bars: r.views.Bars}
	f.Encoder, f.Target, f.Blend, f.Time, f.failure = r.device.Begin(), target, r.pace.Blend, r.seconds(), nil
	f.number, f.lensesUsed, f.size, f.shifts, f.shifted = f.number+1, 0, r.screen.size(), f.shifts[:0], 0
	f.reclaimCanvases()
	f.Views, f.front = append(f.Views[:0], r.views.List...), Camera{}.View(transform.Pose{}, f.size, r.screen.Scale)
	f.look(*r.view)
	if err := r.runStage(Plan); err != nil {
		return err
	}
	f.Views = slices.DeleteFunc(f.Views, func(v View) bool {
		area := v.Area.Size()
		return !(v.Size.X >= 1 && v.Size.Y >= 1 && (v.Output != nil || area.X > 0 && area.Y > 0))
	})
	f.Band.follow(f)
	if err := r.runStage(Prepare); err != nil {
		return err
	}
	r.begin(phases.StepSpan, "sort the queue")
	err := f.queue.upload(r.device)
	r.end(phases.StepSpan)
	for i := 0; i < len(f.Views) && err == nil; i++ {
		err = r.recordView(i, &whole)
	}
	if err != nil {
		return err
	}

	f.Target, f.ViewIndex, f.lighting.group = target, 0, nil
	if f.fronted || !whole.begun || len(r.stages[Overlay]) > 0 {
		f.look(f.front)
	}
	if f.fronted || !whole.begun {
		r.drawQueue(whole.pass("interface"), 1<<layerCount)
	}
	if f.failure != nil {
		return f.failure
	}
	if err := r.runStage(Overlay); err != nil {
		return err
	}
	f.Fresh = false
	r.begin(phases.StepSpan, "submit")
	defer r.end(phases.StepSpan)
	f.uploadViews()
	return f.Encoder.Submit()
}

// seconds returns the simulated time that this frame shows.
func (r *Renderer) seconds() float64 {
	if r.speed.Paused {
		return r.time.Seconds()
	}
	return max(0, r.time.Seconds()-float64((1-r.pace.Blend)*r.time.Delta))
}

func (r *Renderer) drawQueue(o gpu.RenderPassOptions, layers uint64) {
	r.begin(phases.StepSpan, "draw the queue")
	r.frame.queue.draw(r.frame, o, layers)
	r.end(phases.StepSpan)
}

func (r *Renderer) recordView(index int, whole *picture) error {
	f, v := r.frame, r.frame.Views[index]
	f.look(v)
	f.Target, f.Scene, f.ViewIndex, f.lighting.group = whole.target, nil, index, nil
	if v.HDR || v.Output != nil || v.Size != f.size || v.Area != (geom.Rect{Max: f.size}) || v.Background.A < 1 {
		format := f.Format
		if v.HDR {
			format = gpu.RGBA16Float
		}
		f.Scene = f.Borrow(int(v.Size.X), int(v.Size.Y), format)
		f.Target = f.Scene.Texture
	}
	if f.failure != nil {
		return f.failure
	}
	if err := r.runStage(BeforeScene); err != nil {
		return err
	}
	r.drawQueue(gpu.RenderPassOptions{Label: "scene", Target: f.Target, Clear: !v.Painted, ClearColor: premultiplied(v.Background)}, v.Layers.bits())
	if f.failure != nil {
		return f.failure
	}
	if v.HDR {
		if err := r.runStage(Effects); err != nil {
			return err
		}
	}
	if err := r.runStage(AfterScene); err != nil {
		return err
	}
	switch {
	case f.Scene == nil:
		whole.begun = true
		return nil
	case v.Output != nil:
		return f.copyScene(gpu.RenderPassOptions{Label: "view to texture", Target: v.Output, Clear: true})
	}
	return f.copyScene(whole.pass("view to picture"))
}

// copier returns the pipeline that stretches and blends a view, or the bare one that does neither.
func (f *Frame) copier(bare bool) (_ *gpu.RenderPipeline, err error) {
	kept, o := &f.copiers[0], gpu.RenderPipelineOptions{Blend: gpu.Alpha}
	if bare {
		kept, o = &f.copiers[1], gpu.RenderPipelineOptions{Fragment: "copy_bare"}
	}
	if *kept == nil {
		o.Label, o.Layouts, o.Topology, o.Format = "copy a view", []*gpu.Layout{f.ViewLayout, f.CanvasLayout}, gpu.TriangleStrip, f.Format
		if o.Shader, err = f.Device.NewShader("copy.wgsl", copyWGSL+ViewWGSL()); err == nil {
			*kept, err = f.Device.NewRenderPipeline(o)
		}
	}
	return *kept, err
}

func (f *Frame) copyScene(o gpu.RenderPassOptions) error {
	// Blending over black changes only alpha, so a view that fills the target pixel for pixel needs none.
	fills := f.View.Output != nil || f.View.Area == geom.Rect{Max: f.size}
	bare := fills && o.Clear && [3]float32(o.ClearColor[:3]) == [3]float32{} && image.Pt(f.Scene.Texture.Size()) == image.Pt(o.Target.Size())
	copier, err := f.copier(bare)
	if err != nil {
		return err
	}
	instance := 0
	if bare && o.ClearColor[3] > 0 || !bare && (f.View.Crisp || f.View.Size == f.View.Area.Size()) {
		instance = 1
	}
	pass := f.Encoder.Render(o)
	pass.SetPipeline(copier)
	pass.SetBindGroup(0, f.ViewGroup)
	pass.SetBindGroup(1, f.Scene.Group)
	pass.Draw(4, 1, 0, instance)
	pass.End()
	f.Return(f.Scene)
	f.Scene = nil
	return nil
}
