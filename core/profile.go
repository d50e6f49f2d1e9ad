package core

import (
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/phases"
)

// A Profiler times frames: see [Monitor.SetProfiler].
type Profiler interface {
	phases.Profiler
	// Pass reports a pass that the GPU has finished, usually in a later frame than the one that submitted it.
	// Its start and end count from the start of that submission's first pass. It is called on the game's goroutine.
	Pass(label string, submitted time.Time, start, end time.Duration)
}

// A ProfiledPresenter is a [Presenter] that tells a profiler of its work.
type ProfiledPresenter interface {
	// SetProfiler is called between frames when the profiler changes; nil means none.
	// The one before is first told of the passes that are still on the GPU.
	SetProfiler(p Profiler)
}

// SetProfiler makes p hear of every frame from the next on; nil stops that. An app has one profiler at a time, and
// only one system or hook may call this at a time. The value must be comparable, as a pointer is.
func (m Monitor) SetProfiler(p Profiler) { m.app.watchers.nextProfiler = p }

// Track returns a function that gives the profiler's track for a scope's system, while that is running.
// It is for a [archetypes.Binder] that opens spans of its own.
func (m Monitor) Track(s *archetypes.Scope) func() int { return m.app.schedule.Track(s) }

func (a *App) changeProfiler(p Profiler) {
	w := &a.watchers
	if w.profiler == p {
		return
	}
	w.profiler = p
	if presenter, ok := a.presenter.(ProfiledPresenter); ok {
		presenter.SetProfiler(p)
	}
}

func (a *App) begin(kind phases.SpanKind, name string) {
	if p := a.watchers.profiling; p != nil {
		p.Begin(0, kind, name)
	}
}

func (a *App) end(kind phases.SpanKind) {
	if p := a.watchers.profiling; p != nil {
		p.End(0, kind)
	}
}

func (a *App) beginFrame() {
	w := &a.watchers
	if a.changeProfiler(w.nextProfiler); w.profiler != nil {
		w.profiling = w.profiler
		a.schedule.SetProfiler(w.profiler)
		a.begin(phases.FrameSpan, "frame")
	}
}

// endFrame also ends the spans that a failure has left open.
func (a *App) endFrame() {
	if w := &a.watchers; w.profiling != nil {
		a.end(phases.FrameSpan)
		w.profiling = nil
		a.schedule.SetProfiler(nil)
	}
}

func (a *App) beginTick() { a.begin(phases.TickSpan, "tick") }

// endSpan ends the span of beginTick.
func (a *App) endSpan() { a.end(phases.TickSpan) }

// enter starts a stage of the frame: a phase, or one of the steps between phases.
func (a *App) enter(stage string) {
	w := &a.watchers
	if w.stage = stage; w.ticks.Load() != int64(a.ticks) {
		w.ticks.Store(int64(a.ticks))
	}
	a.begin(phases.PhaseSpan, stage)
}

// leave ends the stage, unless err says that it has failed, and returns err.
func (a *App) leave(err error) error {
	if err == nil {
		a.watchers.stage = ""
		a.end(phases.PhaseSpan)
	}
	return err
}

// runAll runs routines as a stage.
func (a *App) runAll(stage string, routines []*phases.Routine) error {
	a.enter(stage)
	for _, routine := range routines {
		a.begin(phases.SystemSpan, routine.Name())
		if _, err := routine.Run(); err != nil {
			return routine.Failure(err)
		}
		a.end(phases.SystemSpan)
	}
	return a.leave(nil)
}

func (a *App) draw() (waited time.Duration, err error) {
	a.enter("draw")
	waited, err = a.presenter.Draw()
	return waited, a.leave(err)
}
