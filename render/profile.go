package render

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render/gpu"
)

// profile is the renderer's side of a profiler.
type profile struct {
	profiler core.Profiler
	// drawing is set while a profiled frame is drawn. A screenshot is no part of a frame.
	drawing bool
	// screenshots is set while they stand in for frames.
	screenshots bool
	passes      []gpu.PassTime
}

// ProfileScreenshots says whether the profiler gets the GPU's times for screenshots, as part of the frame before each.
// It is for a tool that shows them in place of a window, and does nothing while every frame is drawn.
func (r *Renderer) ProfileScreenshots(on bool) { r.screenshots = on }

var _ core.ProfiledPresenter = presenter{}

func (p presenter) SetProfiler(profiler core.Profiler) {
	p.finishPasses()
	p.profiler = profiler
	p.timePasses()
}

func (p *profile) begin(kind phases.SpanKind, name string) {
	if p.drawing {
		p.profiler.Begin(0, kind, name)
	}
}

func (p *profile) end(kind phases.SpanKind) {
	if p.drawing {
		p.profiler.End(0, kind)
	}
}

func (p *profile) endDrawing() { p.drawing = false }

func (r *Renderer) timePasses() {
	if r.device != nil && !r.device.TimePasses(r.profiler != nil) {
		r.monitor.Announce("profiler", "this GPU cannot time passes")
	}
}

// reportPasses hands on the times that the GPU has ready.
func (r *Renderer) reportPasses() {
	if r.profiler == nil {
		return
	}
	r.passes = r.device.PassTimes(r.passes[:0])
	for _, pass := range r.passes {
		r.profiler.Pass(pass.Label, pass.Submitted, pass.Start, pass.End)
	}
}

// finishPasses waits for the rest.
func (r *Renderer) finishPasses() {
	if r.profiler != nil && r.device != nil {
		r.device.Wait()
		r.reportPasses()
	}
}
