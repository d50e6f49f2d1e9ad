package core

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/weft-engine/weft/core/internal/recording"
	"github.com/weft-engine/weft/phases"
)

// A Monitor is a package's way to watch the game from outside, as a log or a profiler does. Nothing that it tells may
// reach the simulation. Its On methods and KeepRecording are for [Package.Register]; the rest can be called later.
// Hooks run on the game's goroutine, in the order in which they were added, while no system is running.
type Monitor struct {
	app   *App
	owner string
}

// Monitor returns the package's monitor.
func (r *Registrar) Monitor() Monitor { return Monitor{r.app, r.owner} }

// watchers holds what packages have asked to hear of.
type watchers struct {
	starts     []func(Start) error
	problems   []func(error)
	news       []func(subject, text string)
	failures   []func(Failure)
	ends       []func() error
	recordings []func(recording.Header) *recording.Writer
	kept       []*Recording

	// stage names the part of the frame that is running, or that failed.
	stage  string
	failed bool
	// ticks follows that of the app, for other goroutines.
	ticks atomic.Int64
	// nextProfiler becomes profiler when a frame begins. Profiling is profiler during a frame, and otherwise nil.
	nextProfiler, profiler, profiling Profiler
}

// Ticks is [App.Ticks], counting the tick in progress. Any goroutine can call it.
func (m Monitor) Ticks() int { return int(m.app.watchers.ticks.Load()) }

// A Start describes how a game was started.
type Start struct {
	// Args holds the command line, without the program.
	Args []string
	// Packages is in the order of registration.
	Packages []Info
	Seed     uint64
	// Files holds the path that each of --screenshot, --dump, --benchmark, --record and --replay was given, by its bare name.
	Files map[string]string
}

// OnStart calls fn just before Startup, when the flags have their values. It is not called if the game only prints, as
// for --describe, or cannot start. An error ends the game.
func (m Monitor) OnStart(fn func(Start) error) {
	w := &m.app.watchers
	w.starts = append(w.starts, func(s Start) error { return m.blame(func() error { return fn(s) }) })
}

// OnEnd calls fn when the app closes, even if it never started, before any [Registrar.OnClose].
// [App.Close] returns its error.
func (m Monitor) OnEnd(fn func() error) {
	w := &m.app.watchers
	w.ends = append(w.ends, func() error { return m.blame(fn) })
}

func (m Monitor) blame(fn func() error) error {
	if err := guarded(fn); err != nil {
		return fmt.Errorf("package %s: %w", m.owner, err)
	}
	return nil
}

// OnProblem calls fn for each error that reaches the error sink, repeats too, at the end of its tick or frame.
func (m Monitor) OnProblem(fn func(error)) {
	m.app.watchers.problems = append(m.app.watchers.problems, fn)
}

// Announce tells whoever listens of something rare that belongs in a log, such as which GPU was opened.
// Any goroutine can call it.
func (m Monitor) Announce(subject, text string) {
	for _, fn := range m.app.watchers.news {
		fn(subject, text)
	}
}

// OnAnnounce calls fn from every package's [Monitor.Announce]. Unlike other hooks, it runs on the caller's goroutine.
func (m Monitor) OnAnnounce(fn func(subject, text string)) {
	m.app.watchers.news = append(m.app.watchers.news, fn)
}

// A Failure describes what ended a game.
type Failure struct {
	// Err holds a *[phases.Panic] if there was a panic.
	Err error
	// System names the system or command that was running, and Source is its "file:line". Either can be empty.
	System, Source string
	// Phase is a phase's name, or one of "input", "between ticks", "before blending", "before drawing" and "draw".
	// It is empty outside those, as when no window can be opened.
	Phase string
	// Tick is [App.Ticks], counting the one that failed.
	Tick int
}

// OnFailure calls fn if an error or a panic ends the game: once, before the app closes.
func (m Monitor) OnFailure(fn func(Failure)) {
	m.app.watchers.failures = append(m.app.watchers.failures, fn)
}

func (a *App) tellStart(args []string) error {
	o := &a.options
	for _, fn := range a.watchers.starts {
		files := map[string]string{"screenshot": o.screenshot, "dump": o.dump, "benchmark": o.benchmark, "record": o.record, "replay": o.replay}
		if err := fn(Start{slices.Clone(args), slices.Clone(a.registry.Packages), o.seed, files}); err != nil {
			return err
		}
	}
	return nil
}

// takeProblems empties the error sink.
func (a *App) takeProblems() []error {
	problems := a.world.Control().TakeErrors()
	for _, fn := range a.watchers.problems {
		for _, err := range problems {
			fn(err)
		}
	}
	return problems
}

// tellFailure passes on the first error that is not nil.
func (a *App) tellFailure(err error) {
	w := &a.watchers
	if err == nil || w.failed {
		return
	}
	w.failed = true
	a.pilot.land()
	failure := Failure{Err: err, Phase: w.stage, Tick: a.ticks}
	if from, ok := errors.AsType[*phases.Failure](err); ok {
		failure.System, failure.Source = from.Name, from.Source
	}
	for _, r := range w.kept {
		r.reach(failure)
	}
	for _, fn := range w.failures {
		fn(failure)
	}
}

func (a *App) tellEnd() (err error) {
	a.changeProfiler(nil)
	for _, fn := range a.watchers.ends {
		err = errors.Join(err, fn())
	}
	return err
}
