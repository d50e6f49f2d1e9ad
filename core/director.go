package core

import (
	"errors"
	"image"
	"reflect"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/phases"
)

// A Director steers a game from outside the simulation, as an editor does. Nothing that it does is part of a recording.
// Set its hooks while registering, and call its methods from Attend. A js/wasm game calls none of the hooks.
type Director struct {
	// Started is called between Startup and the loading of the first scene. An error ends the game.
	Started func() error
	// Attend is called before each frame, and while a headless game waits for its next tick.
	Attend func()
	// Rescue is called with what is about to end the game during a frame: an error, or [ErrQuit]. If it reports true the
	// game goes on, perhaps with a tick half done.
	Rescue func(error) bool
	// Flow says what frames do.
	Flow Flow

	app *App
}

// A Flow says which ticks a directed game runs.
type Flow uint8

// The flows. Frames go on in all of them.
const (
	// Running runs whole ticks.
	Running Flow = iota
	// Previewing runs ticks of only the systems that are [phases.Previewed].
	Previewing
	// Held runs none.
	Held
)

// ErrQuit is what [Director.Rescue] is given when a system has called [Quit.Now].
var ErrQuit = errors.New("the game has quit")

// Director returns the app's director. There can be only one.
func (r *Registrar) Director() *Director {
	if r.app.director.app != nil {
		r.Fail(errors.New("another package already directs the game"))
	}
	r.app.director.app = r.app
	return &r.app.director
}

// attend returns how many of the ticks that are due should run.
func (d *Director) attend(due int) int {
	if !authoring || d.app == nil {
		return due
	}
	if d.Attend != nil {
		d.Attend()
	}
	if d.Flow == Held {
		return 0
	}
	d.app.schedule.Previewing = d.Flow == Previewing
	return due
}

// Editing reports whether the world is a scene that is being edited, and not played: only [phases.Previewed] systems have run
// on it. Such a system asks in order to leave out its effects on gameplay, and presentation to show or hush things.
func (m Monitor) Editing() bool { return authoring && m.app.schedule.Previewing }

// rescue returns what is left of a frame's error.
func (d *Director) rescue(err error) error {
	switch {
	case !authoring || d.Rescue == nil:
	case err != nil && d.Rescue(err):
		d.app.calls = nil
		return nil
	case err == nil && d.app.quit.Load() && d.Rescue(ErrQuit):
		d.app.quit.Store(false)
	}
	return err
}

// World is [App.World].
func (d *Director) World() *archetypes.World { return d.app.world }

// Registry is [App.Registry].
func (d *Director) Registry() *Registry { return &d.app.registry }

// Hash is [App.Hash].
func (d *Director) Hash() (uint64, error) { return d.app.Hash() }

// Screenshot is [App.Screenshot].
func (d *Director) Screenshot() (*image.RGBA, error) { return d.app.Screenshot() }

// Schedule returns what --schedule text prints.
func (d *Director) Schedule() string { return d.app.schedule.Text() }

// Quit ends the game as an interrupt does.
func (d *Director) Quit() { d.app.interrupted.Store(true) }

// Run runs a command at once, even one that writes. The arguments are of its own type.
func (d *Director) Run(command *CommandInfo, args reflect.Value) (result any, err error) {
	err = guarded(func() (err error) {
		if result, err = command.run(args); err != nil {
			return err
		}
		return d.app.runDeferredCalls()
	})
	return result, err
}

// Step runs frames of one tick in a flow, waiting for assets as a headless game does. An error does not end the game,
// though it may leave a tick half done.
func (d *Director) Step(flow Flow, frames int) (err error) {
	a := d.app
	a.schedule.Previewing = flow == Previewing
	for ; frames > 0 && err == nil && !a.Done(); frames-- {
		err = d.alone(func() error { return a.runFrame(1, a.time.Delta, false) })
	}
	return err
}

// Settle does what follows Startup: it waits for the assets that have been asked for, and loads the scenes.
func (d *Director) Settle() error {
	a := d.app
	a.schedule.Previewing = false
	return d.alone(func() error {
		a.beginFrame()
		defer a.endFrame()
		a.content.beginFrame(true)
		return a.endTick()
	})
}

func (d *Director) alone(part func() error) error {
	defer d.app.drainErrors()
	err := guarded(part)
	if err == nil && d.app.quit.Swap(false) {
		err = ErrQuit
	}
	if _, panicked := errors.AsType[*phases.Panic](err); panicked {
		d.app.calls = nil
	}
	return err
}
