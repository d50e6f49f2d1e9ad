package core

import (
	"errors"
	"image"
	"time"

	"github.com/weft-engine/weft/phases"
)

// Step runs n frames as --headless does: one tick in each, and no blending. It stops early if the game is [App.Done].
// An error from a system ends the game, and every later call returns it too.
func (a *App) Step(n int) error {
	for ; n > 0 && !a.Done(); n-- {
		a.attempt(func() error { return a.runFrame(a.director.attend(1), a.time.Delta, false) })
	}
	return a.failure
}

// Advance runs one frame as a window does, after elapsed real time: as many ticks as are due, which may be none,
// then a picture that blends the last two. It does nothing if the game is [App.Done].
func (a *App) Advance(elapsed time.Duration) error {
	if !a.Done() {
		due := a.due(elapsed)
		for _, while := range a.singleTicks {
			if while() {
				due = min(due, 1)
			}
		}
		delta := float32(min(max(elapsed, 0), maxCatchUp).Seconds())
		a.attempt(func() error { return a.runFrame(a.director.attend(due), delta, true) })
	}
	return a.failure
}

func (a *App) due(elapsed time.Duration) int {
	return a.ticker.Advance(elapsed, a.pace.effective()*a.pilot.speed())
}

// runFrame is the one frame loop's body.
func (a *App) runFrame(ticks int, delta float32, blend bool) error {
	drawn := a.presenter != nil && a.presenter.Active()
	a.beginFrame()
	defer a.endFrame()
	a.benchmark.beginFrame()
	a.content.beginFrame(!blend)
	flown, err := a.pilot.fly(ticks, blend)
	for ; err == nil && !flown && ticks > 0 && !a.Done(); ticks-- {
		err = a.runTick(blend && ticks == 1)
	}
	if err != nil {
		return err
	}
	*a.frame = Frame{Delta: delta, Blend: 1, Drawn: drawn}
	if blend && a.canBlend && !a.Done() && a.director.Flow != Held {
		a.frame.Blend = a.ticker.Blend()
	}
	var waited time.Duration
	if err = a.preRender(); err == nil && drawn {
		waited, err = a.draw()
	}
	a.benchmark.endFrame(waited)
	return err
}

func (a *App) runTick(blend bool) error {
	if a.canBlend = blend; blend {
		if err := a.runAll("before blending", a.beforeBlend); err != nil {
			return err
		}
	}
	a.benchmark.beginTick()
	a.beginTick()
	if err := a.tick(); err != nil {
		return err
	}
	a.endSpan()
	a.benchmark.endTick()
	return nil
}

func (a *App) preRender() error {
	a.enter(phases.PreRender.String())
	err := a.schedule.Run(phases.PreRender)
	for i := 0; i < len(a.afterPreRender) && err == nil; i++ {
		err = a.afterPreRender[i]()
	}
	if err := a.leave(err); err != nil || !a.frame.Drawn {
		return err
	}
	return a.runAll("before drawing", a.beforeDraw)
}

func (a *App) tick() error {
	if err := a.runDeferredCalls(); err != nil {
		return err
	}
	a.ticks++
	a.enter("input")
	if err := a.leave(a.takeInput()); err != nil {
		return err
	}
	paused := a.pace.Paused && !a.schedule.Previewing
	if a.schedule.Paused = paused; !paused {
		a.time.Tick++
	}
	for phase := phases.PreUpdate; phase <= phases.Animation; phase++ {
		if err := a.runPhase(phase); err != nil {
			return err
		}
	}
	// Gameplay must not miss the events that were sent just before a pause.
	if paused {
		a.world.Control().AgeReadEvents()
	} else {
		a.world.Control().AgeEvents()
	}
	return a.endTick()
}

func (a *App) takeInput() error {
	if a.pilot.taken {
		for _, c := range a.inputs {
			c.publish()
		}
		return nil
	}
	for _, c := range a.inputs {
		if err := c.sample(a.replayer != nil); err != nil {
			return err
		}
	}
	if err := a.replayer.next(a); err != nil {
		return err
	}
	for _, c := range a.inputs {
		c.publish()
	}
	return a.recorder.input(a)
}

func (a *App) runPhase(phase phases.Phase) error {
	a.enter(phase.String())
	if err := a.schedule.Run(phase); err != nil {
		return err
	}
	return a.leave(a.runDeferredCalls())
}

func (a *App) endTick() error {
	defer a.drainErrors()
	a.enter("between ticks")
	for _, fn := range a.betweenTicks {
		if err := fn(a.world); err != nil {
			return err
		}
	}
	for _, routine := range a.afterTick {
		if _, err := routine.Run(); err != nil {
			return err
		}
	}
	if err := a.checkpoint(); err != nil {
		return err
	}
	return a.leave(a.replayer.checkEnd(a))
}

// Screenshot draws the latest tick, unblended, off screen, and returns its pixels: opaque sRGB. It opens the GPU if need
// be, and runs PreRender once more, with a [Frame] Delta of 0. It needs the render package, which sprite brings.
func (a *App) Screenshot() (*image.RGBA, error) {
	switch {
	case a.presenter == nil:
		return nil, errors.New("this game links no package that draws")
	case a.closed:
		return nil, errors.New("the app is closed")
	case a.failure != nil:
		return nil, a.failure
	}
	*a.frame = Frame{Blend: 1, Drawn: true}
	a.content.beginFrame(true)
	if a.attempt(a.preRender); a.failure != nil {
		return nil, a.failure
	}
	defer a.drainErrors()
	var picture *image.RGBA
	err := guarded(func() (err error) {
		picture, err = a.presenter.Capture()
		return err
	})
	return picture, err
}
