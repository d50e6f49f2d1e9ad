package core

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/phases"
)

// An App is one running game. Apps share nothing, so a process can have several. Use each from one goroutine at a time.
type App struct {
	world    *archetypes.World
	schedule *phases.Schedule
	registry Registry
	options  options
	flags    *flag.FlagSet
	ticker   ticker

	// problems and bindings collect during registration.
	problems []error
	bindings []func() error
	// simulates holds the packages that have tick systems.
	simulates map[string]bool

	driver                  Driver
	presenter               Presenter
	inputs                  []inputChannel
	beforeBlend, beforeDraw []*phases.Routine
	singleTicks             []func() bool
	afterTick               []*phases.Routine
	afterPreRender          []func() error
	betweenTicks            []func(*archetypes.World) error
	closers                 []func()

	time   *Time
	pace   *Pace
	frame  *Frame
	launch *Launch

	// ticks counts every tick run, paused and rewound ones too. The game ends at limit, unless that is negative.
	ticks, limit int
	// runs changes whenever ticks is put back.
	runs int
	// canBlend is set when the values from before the last tick were noted.
	canBlend bool
	// quit is set by the game, and interrupted by a signal.
	quit, interrupted atomic.Bool
	// failure is the error that ended the game.
	failure error
	closed  bool
	calls   []deferredCall
	// barred has the errors of the privileged commands that a replay does not run.
	barred Journal

	hasher    hasher
	recorder  *recorder
	replayer  *replayer
	benchmark *benchmark
	watchers  watchers
	content   content
	director  Director
	pilot     Pilot

	stdout, stderr io.Writer
	reported       []error
}

// New builds an app from packages, reads its flags from args, and runs Startup. It opens no window and no GPU.
// The error lists everything that is wrong with the packages. Close the app when done with it.
func New(args []string, packages ...Package) (*App, error) {
	a := &App{
		world:     archetypes.NewWorld(),
		registry:  Registry{byGo: map[typeKey]*TypeInfo{}, schemas: newSchemaCatalog()},
		ticker:    ticker{Rate: 60},
		simulates: map[string]bool{},
		stdout:    os.Stdout,
		stderr:    os.Stderr,
	}
	a.schedule = phases.NewSchedule(a.world)
	a.flags, a.barred = a.options.define(), Journal{app: a, name: "privileged commands"}
	if err := a.start(args, packages); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func (a *App) start(args []string, listed []Package) error {
	packages, err := resolve(append([]Package{builtin{}}, listed...))
	if err != nil {
		return err
	}
	whole := true
	for _, p := range packages {
		whole = a.register(p) && whole
	}
	if !whole {
		// Binding would only add complaints about what was never registered.
		return errors.Join(a.problems...)
	}
	if len(a.problems) == 0 {
		if err := a.readFlags(args); err != nil {
			return err
		}
	}
	*a.time = Time{Delta: 1 / float32(a.ticker.Rate), Rate: a.ticker.Rate}
	*a.launch = Launch{Headless: a.options.headless || a.driver == nil, Width: a.options.width, Height: a.options.height}

	for _, bind := range append(a.bindings, a.schedule.Build) {
		a.problems = append(a.problems, guarded(bind))
	}
	if err := errors.Join(a.problems...); err != nil {
		return err
	}
	if err := a.content.start(); err != nil || a.options.onlyPrints() {
		return err
	}
	if err := a.checkOutputs(); err != nil {
		return err
	}
	if err := a.startRecording(); err != nil {
		return err
	}
	if err := a.tellStart(args); err != nil {
		return err
	}
	// A mistake in the scene stops the game from starting, but is no crash.
	var unloaded error
	a.attempt(func() error {
		a.beginFrame()
		defer a.endFrame()
		if err := a.runPhase(phases.Startup); err != nil {
			return err
		}
		if unloaded = a.content.launch(); unloaded != nil {
			return nil
		}
		if started := a.director.Started; authoring && started != nil {
			if unloaded = started(); unloaded != nil {
				return nil
			}
		}
		return a.endTick()
	})
	return cmp.Or(a.failure, unloaded)
}

// register reports whether the package got to the end of its Register.
func (a *App) register(p Package) bool {
	info := p.Info()
	a.registry.Packages = append(a.registry.Packages, info)
	r := &Registrar{app: a, owner: info.Name}
	r.flags.SetOutput(io.Discard)
	r.presentationFlags.SetOutput(io.Discard)
	panicked := guarded(func() error {
		p.Register(r)
		return nil
	})
	if panicked != nil {
		r.Fail(panicked)
	}
	add := func(f *flag.Flag) {
		if a.flags.Lookup(f.Name) != nil || f.Name == "help" || f.Name == "h" {
			r.Fail(fmt.Errorf("the flag --%s is taken", f.Name))
			return
		}
		a.flags.Var(f.Value, f.Name, f.Usage)
		a.options.ofPackages = append(a.options.ofPackages, f.Name)
	}
	r.presentationFlags.VisitAll(add)
	r.flags.VisitAll(func(f *flag.Flag) {
		add(f)
		a.options.recorded = append(a.options.recorded, f.Name)
	})
	return panicked == nil
}

// attempt runs a part of the game. An error or a panic in it ends the game, so that the recording can still be finished.
func (a *App) attempt(part func() error) {
	if err := a.director.rescue(guarded(part)); a.failure == nil {
		a.failure = err
	}
	a.drainErrors()
	a.tellFailure(a.failure)
}

// guarded returns f's error, or its panic as an error: with the stack, unless it was a deliberate panic with an error.
func guarded(f func() error) (err error) {
	defer func() {
		value := recover()
		if _, crash := value.(runtime.Error); value != nil {
			if err, _ = value.(error); err == nil || crash {
				err = &phases.Panic{Value: value, Stack: debug.Stack()}
			}
		}
	}()
	return f()
}

// host is how this package's system parameters find their app.
type host struct{ app *App }

func hide(a *App) {
	archetypes.Define(a.world, archetypes.Definition[host]{Presentation: true})
	archetypes.SetResource(a.world, host{a})
}

func appOf(s *archetypes.Scope) *App {
	h := archetypes.Resource[host](s.World())
	if h == nil {
		panic(errors.New("it takes a parameter that needs a core.App"))
	}
	return h.app
}

// World returns the app's world, to be read or changed between steps.
func (a *App) World() *archetypes.World { return a.world }

// Registry returns the description of the app's types and commands.
func (a *App) Registry() *Registry { return &a.registry }

// Ticks returns the number of ticks that have run, counting those that were paused or later rewound.
func (a *App) Ticks() int { return a.ticks }

// Done reports whether the game has ended: by [Quit], by an error, or by reaching --frames or the end of a replay.
func (a *App) Done() bool {
	return a.quit.Load() || a.interrupted.Load() || a.failure != nil || a.closed || a.limit >= 0 && a.ticks >= a.limit && !a.pilot.taken
}

const (
	// maxReported bounds the distinct problems that are kept.
	maxReported = 100
	// maxPrinted bounds those that are printed for one tick.
	maxPrinted = 5
)

// Errors returns the problems that were reported without ending the game, such as a failed command: the first 100
// distinct ones. Up to five from each tick are also printed to standard error.
func (a *App) Errors() []error { return slices.Clone(a.reported) }

func (a *App) drainErrors() {
	before := len(a.reported)
	a.content.report(a.content.assets.TakeProblems())
	for _, err := range a.takeProblems() {
		if len(a.reported) == maxReported {
			break
		}
		text := err.Error()
		if !slices.ContainsFunc(a.reported, func(seen error) bool { return seen.Error() == text }) {
			a.reported = append(a.reported, err)
		}
	}
	fresh := a.reported[before:]
	for _, err := range fresh[:min(len(fresh), maxPrinted)] {
		fmt.Fprintf(a.stderr, "weft: tick %d: %v\n", a.ticks, err)
	}
	if len(fresh) > 0 && len(a.reported) == maxReported {
		fmt.Fprintln(a.stderr, "weft: further problems are not shown")
	} else if len(fresh) > maxPrinted {
		fmt.Fprintf(a.stderr, "weft: tick %d: and %d more\n", a.ticks, len(fresh)-maxPrinted)
	}
}

// Close finishes the recording, if there is one, and releases the GPU and the workers. The world can still be read.
// Closing twice does nothing.
func (a *App) Close() error {
	if a.closed {
		return nil
	}
	a.closed = true
	a.pilot.land()
	err := errors.Join(a.recorder.close(a), a.tellEnd())
	for _, fn := range slices.Backward(a.closers) {
		fn()
	}
	a.schedule.Close()
	return err
}

// Quit is the system parameter that ends the game. Any phase can take it.
type Quit struct{ app *App }

// Bind implements [archetypes.Binder].
func (q *Quit) Bind(s *archetypes.Scope) { q.app = appOf(s) }

// Now ends the game once the current tick or frame is complete. What the flags ask for, such as --dump, is still written.
func (q *Quit) Now() { q.app.quit.Store(true) }
