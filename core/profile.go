package core

import (
	"time"

	"github.com/weft-engine/weft/phases"
)

func (a *App) beginSpan(kind phases.SpanKind, name string) {
	if p := a.schedule.Profiler; p != nil {
		p.Begin(0, kind, name)
	}
}

func (a *App) endSpan() {
	if p := a.schedule.Profiler; p != nil {
		p.End(0)
	}
}

func (a *App) beginFrame() {
	a.schedule.Profiler = a.watchers.profiler
	a.beginSpan(phases.FrameSpan, "frame")
}

func (a *App) endFrame() {
	a.endSpan()
	a.schedule.Profiler = nil
}

func (a *App) beginTick() { a.beginSpan(phases.TickSpan, "tick") }

// enter starts a stage of the frame: a phase, or one of the steps between phases.
func (a *App) enter(stage string) {
	a.watchers.stage = stage
	a.beginSpan(phases.PhaseSpan, stage)
}

// leave ends the stage, unless err says that it has failed, and returns err.
func (a *App) leave(err error) error {
	if err == nil {
		a.watchers.stage = ""
		a.endSpan()
	}
	return err
}

// runAll runs routines as a stage.
func (a *App) runAll(stage string, routines []*phases.Routine) error {
	a.enter(stage)
	for _, routine := range routines {
		if _, err := routine.Run(); err != nil {
			return &phases.Failure{What: "system", Name: routine.Name(), Err: err}
		}
	}
	return a.leave(nil)
}

func (a *App) draw() (waited time.Duration, err error) {
	a.enter("draw")
	waited, err = a.presenter.Draw()
	return waited, a.leave(err)
}
