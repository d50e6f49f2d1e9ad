package core

import (
	"flag"
	"fmt"
	"reflect"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/phases"
)

// A Registrar is one package's way into an app, valid during [Package.Register].
// Its methods return no errors: whatever is wrong is collected, and stops the app from starting.
//
// A game needs [Registrar.System] and [Registrar.Command], and perhaps [Registrar.Flags] and [Registrar.TickRate].
// The other methods are for packages that add to the engine. Their hooks run in this order:
//
//	each tick   BeforeBlend, the tick's systems, BetweenTicks, AfterTick
//	each frame  PreRender's systems, AfterPreRender, BeforeDraw
type Registrar struct {
	app   *App
	owner string

	flags, presentationFlags flag.FlagSet
}

// Fail stops the app from starting, with err and the package's name.
func (r *Registrar) Fail(err error) {
	r.app.problems = append(r.app.problems, fmt.Errorf("package %s: %w", r.owner, err))
}

// System adds a function to a phase. It returns nothing or an error, which ends the game. Its parameters are any of:
//
//   - a resource: T to read it, *T to write it;
//   - a pointer to a Query, Rows, Reader, Accessor, Spawner, Sender, Receiver, Sources, Commands or Errors of the
//     archetypes package, or to any [archetypes.Binder], such as [Rand], [Names], [Quit] and [phases.Local];
//   - *[archetypes.World], which makes it run alone.
func (r *Registrar) System(phase phases.Phase, fn any, options ...phases.Option) {
	if phase > phases.Startup && phase < phases.PreRender {
		r.app.simulates[r.owner] = true
	}
	r.app.schedule.Add(phase, r.owner, fn, options...)
}

// Routine binds fn like a PreRender system, for a package that calls it at moments of its own.
// The result can be run from Startup on.
func (r *Registrar) Routine(fn any) *phases.Routine {
	routine := new(phases.Routine)
	r.bindLater(routine, "system", phases.FuncName(fn), archetypes.Presenting, fn, nil)
	return routine
}

// bindLater binds a routine once every package has registered and the flags have been read.
func (r *Registrar) bindLater(routine *phases.Routine, what, name string, role archetypes.Role, fn any,
	then func(*archetypes.Scope) error, leading ...reflect.Value,
) {
	a := r.app
	name = a.schedule.Claim(r.owner + "." + name)
	a.bindings = append(a.bindings, func() error {
		scope := archetypes.NewScope(a.world, name, role)
		err := guarded(func() error { return routine.Bind(scope, fn, leading...) })
		if err == nil && then != nil {
			err = guarded(func() error { return then(scope) })
		}
		if err != nil {
			return fmt.Errorf("%s %s: %w", what, name, err)
		}
		return nil
	})
}

// BeforeBlend runs fn, bound like a PreRender system, just before each tick that a frame will blend into.
// It is where a package notes the values to blend from. It never runs headless.
func (r *Registrar) BeforeBlend(fn any) {
	r.app.beforeBlend = append(r.app.beforeBlend, r.Routine(fn))
}

// AfterPreRender calls fn in every frame, drawn or not, once PreRender's commands have been applied and before [Registrar.BeforeDraw].
// No system is running, so fn can run a [Registrar.Routine] as often as it needs. An error ends the game.
func (r *Registrar) AfterPreRender(fn func() error) {
	r.app.afterPreRender = append(r.app.afterPreRender, fn)
}

// BeforeDraw runs fn, bound like a PreRender system, in each frame that is drawn, once PreRender's commands have been applied.
func (r *Registrar) BeforeDraw(fn any) { r.app.beforeDraw = append(r.app.beforeDraw, r.Routine(fn)) }

// SingleTicks keeps each frame to at most one tick while a condition holds, so a slow machine falls behind the clock.
// It is for input that is timed in ticks and must find the interface, which moves by frames, as a headless run does.
// Meanwhile a headless game runs as fast as it can.
func (r *Registrar) SingleTicks(while func() bool) {
	r.app.singleTicks = append(r.app.singleTicks, while)
}

// BetweenTicks calls fn after Startup and after each tick, when the world can be snapshotted or restored.
// An error ends the game.
func (r *Registrar) BetweenTicks(fn func(w *archetypes.World) error) {
	r.app.betweenTicks = append(r.app.betweenTicks, func(w *archetypes.World) error {
		if err := guarded(func() error { return fn(w) }); err != nil {
			return fmt.Errorf("package %s: %w", r.owner, err)
		}
		return nil
	})
}

// AfterTick runs fn, bound like a PreRender system, after Startup and after each tick, once every [Registrar.BetweenTicks]
// has been called. So it sees the world that a rewind or a load has left.
func (r *Registrar) AfterTick(fn any) { r.app.afterTick = append(r.app.afterTick, r.Routine(fn)) }

// OnClose calls fn when the app closes, before those of the packages that this one needs.
func (r *Registrar) OnClose(fn func()) { r.app.closers = append(r.app.closers, fn) }

// Flags returns the set to which the package adds its command-line flags. They have their values by Startup.
// A recording keeps them, and a replay uses them again.
func (r *Registrar) Flags() *flag.FlagSet { return &r.flags }

// PresentationFlags is [Registrar.Flags] for flags that have no bearing on the simulation. Recordings leave them out.
func (r *Registrar) PresentationFlags() *flag.FlagSet { return &r.presentationFlags }

// MaxTickRate is the most ticks in a second.
const MaxTickRate = 10_000

// TickRate sets the number of ticks in a second, which is otherwise 60. The last package to set it wins.
func (r *Registrar) TickRate(perSecond int) {
	if perSecond < 1 || perSecond > MaxTickRate {
		r.Fail(fmt.Errorf("the tick rate %d is not from 1 to %d", perSecond, MaxTickRate))
		return
	}
	r.app.ticker.Rate = perSecond
}

// Needed returns a resource of a package that this one needs, for use while registering.
// If there is none, the app fails to start.
func Needed[T any](r *Registrar) *T {
	if resource := archetypes.Resource[T](r.app.world); resource != nil {
		return resource
	}
	owner, _, _ := strings.Cut(reflect.TypeFor[T]().String(), ".")
	panic(fmt.Errorf("no resource %s; add %s.Package to Needs", reflect.TypeFor[T](), owner))
}

// OnAdd calls fn whenever an entity gets a T, as [archetypes.OnAdd] describes. It takes the entity, the T, and then any
// system parameters; an error that it returns goes to the error sink. With the option [Presentation], it is bound like
// a PreRender system, and hears of presentation entities too.
func OnAdd[T any](r *Registrar, fn any, options ...Option) {
	observe(r, fn, options, archetypes.OnAdd[T])
}

// OnRemove is like [OnAdd], but calls fn just before an entity loses its T, by a remove or a despawn.
func OnRemove[T any](r *Registrar, fn any, options ...Option) {
	observe(r, fn, options, archetypes.OnRemove[T])
}

func observe[T any](r *Registrar, fn any, options []Option, attach func(*archetypes.Scope, func(archetypes.Entity, T))) {
	role := archetypes.Simulating
	if newEntry(options).presentation {
		role = archetypes.Presenting
	}
	routine, entity, value := new(phases.Routine), new(archetypes.Entity), new(T)
	r.bindLater(routine, "observer", phases.FuncName(fn), role, fn, func(scope *archetypes.Scope) error {
		errs := archetypes.NewErrors(scope)
		attach(scope, func(e archetypes.Entity, v T) {
			*entity, *value = e, v
			_, err := routine.Call()
			*value = *new(T)
			if p, ok := err.(*phases.Panic); ok { //nolint:errorlint // A panic that fn itself caught and returned is only an error.
				panic(&phases.Panic{Value: fmt.Errorf("observer %s: %v", scope.Name(), p.Value), Stack: p.Stack})
			} else if err != nil {
				errs.Report(err)
			}
		})
		return nil
	}, reflect.ValueOf(entity).Elem(), reflect.ValueOf(value).Elem())
}
