package archetypes

import (
	"errors"
	"fmt"
	"reflect"
)

// A Source is what queries, accessors and the like are made from: a *[World], whose changes happen at once,
// or a *[Scope], which records what they touch and queues their structural changes.
type Source interface{ scope() *Scope }

func (w *World) scope() *Scope { return &w.root }
func (s *Scope) scope() *Scope { return s }

// A Role says which side of the line between simulation and presentation a scope is on.
type Role uint8

const (
	// Setup can use everything.
	Setup Role = iota
	// Simulating sees neither presentation data nor presentation entities.
	Simulating
	// Presenting can read everything, and write only presentation data and presentation entities.
	Presenting
)

// A Binder is a system parameter of your own, built from the ones in this package.
// A system that takes a *T, where *T is a Binder, gets a new T on which Bind has been called.
type Binder interface {
	// Bind makes what the parameter needs, by passing s to [NewQuery], [NewReader], [Keep] and the like.
	Bind(s *Scope)
}

// A Scope is one system's share of a world: what it touches, its commands, its own state, and when it last ran.
// Games meet it only in a [Binder].
type Scope struct {
	world *World
	// now is the time of this run's changes, and last that of the run before.
	now, last uint64
	// lastShown is last for a presenting scope, but is not set back by a restore.
	lastShown uint64
	commands  *Commands
	turn      func()
	role      Role
	// exclusive is set when the scope has the world itself.
	exclusive bool
	// parallel is set while the bodies of a parallel loop run.
	parallel bool
	spawns   bool
	readOnly bool

	name    string
	uses    []use
	queries []*query
	known   int
	states  int
	reports []error
	// rootRole is the role that the world had before an exclusive scope was entered.
	rootRole Role
}

// NewScope returns a scope for the system called name, which must be unique in the world.
func NewScope(w *World, name string, role Role) *Scope {
	s := &Scope{world: w, name: name, role: role}
	w.scopes = append(w.scopes, s)
	return s
}

// Name returns the name of the scope's system.
func (s *Scope) Name() string { return s.name }

// Role returns the role that the scope was made with.
func (s *Scope) Role() Role { return s.role }

// World returns the scope's world, for a [Binder] that needs something fixed at start-up.
// What is reached this way is not declared, so it must never change, or be safe for several goroutines.
func (s *Scope) World() *World { return s.world }

// parameter is implemented by this package's own system parameters.
type parameter interface{ bind(s *Scope) }

// Bind returns the argument for a system parameter of type t: a pointer to one of this package's parameter types or to
// a [Binder], a resource T to read, a *T to write, or the *[World]. The value stays current from run to run.
func (s *Scope) Bind(t reflect.Type) (v reflect.Value, err error) {
	err = catchMisuse(func() { v = s.argument(t) })
	return v, err
}

func catchMisuse(f func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case misuse:
			err = r.error
		default:
			panic(r)
		}
	}()
	f()
	return nil
}

func (s *Scope) argument(t reflect.Type) reflect.Value {
	switch t {
	case reflect.TypeFor[*World]():
		if s.role == Presenting {
			misused("presentation cannot take the whole world; take the queries and resources that it needs")
		}
		s.exclusive = true
		return reflect.ValueOf(s.world)
	case reflect.TypeFor[*Commands]():
		return reflect.ValueOf(NewCommands(s))
	case reflect.TypeFor[World](), reflect.TypeFor[Commands]():
		misused("%s must be a pointer", t)
	}
	if t.Kind() != reflect.Pointer {
		switch reflect.New(t).Interface().(type) {
		case parameter, Binder:
			misused("%s must be a pointer", t)
		}
		return s.resource(t, false).Elem()
	}
	v := reflect.New(t.Elem())
	switch p := v.Interface().(type) {
	case Binder:
		p.Bind(s)
	case parameter:
		p.bind(s)
	default:
		return s.resource(t.Elem(), true)
	}
	return v
}

// queue returns the scope's commands, or nil for the world's own scope.
func (s *Scope) queue() *Commands {
	if s == &s.world.root {
		return nil
	}
	if s.readOnly {
		misused("%s only reads, so it cannot make a bulk change; give it a *archetypes.Commands parameter", s.name)
	}
	if s.commands == nil {
		s.commands = &Commands{scope: s}
	}
	return s.commands
}

// visible returns the presentation realm, or an empty one if the scope must not see it.
func (s *Scope) visible() *realm {
	if s.role == Simulating {
		return &s.world.hidden
	}
	return &s.world.realms[presented]
}

// mayChange checks a command against the scope's role.
func (s *Scope) mayChange(o op) error {
	if s.role != Presenting || o.entity.realm() == presented {
		return nil
	}
	if v, ok := o.store.(interface{ subject(*World) *component }); ok && o.kind == opSet && v.subject(s.world).presentation {
		return nil
	}
	return fmt.Errorf("presentation cannot change the simulated entity %v", o.entity)
}

// guardsLoops reports whether a loop must lock the world itself. Otherwise the world is locked already,
// and other goroutines may be looping too.
func (s *Scope) guardsLoops() bool { return s.exclusive && !s.parallel }

// setParallel marks the start or end of a parallel loop. A system that has the world can mix its own parameters with
// what it made from the world, so both kinds must know.
func (s *Scope) setParallel(parallel bool) {
	s.parallel = parallel
	if s.exclusive {
		s.world.root.parallel = parallel
		for _, other := range s.world.entered {
			other.parallel = parallel
		}
	}
}

var errInParallel = errors.New("the body of Parallel cannot use the system's Commands, accessors or events, " +
	"nor start another Parallel; give the view a *archetypes.Commands field")

func (s *Scope) mustBeSerial() {
	if s.parallel {
		panic(misuse{errInParallel})
	}
}

func (s *Scope) refresh() {
	if s.known != len(s.world.tables) {
		s.known = len(s.world.tables)
		for _, q := range s.queries {
			q.refresh()
		}
	}
}

// RunID returns a number that differs in each run of the scope's system, for a [Binder] that does some work once a run.
// It is no part of the simulation, so only compare it with an earlier one.
func (s *Scope) RunID() uint64 { return s.now }

// Errors is a system parameter for reporting a problem without stopping the game.
type Errors struct{ scope *Scope }

// NewErrors returns the way to the error sink.
func NewErrors(from Source) *Errors { return &Errors{from.scope()} }

func (e *Errors) bind(s *Scope) { e.scope = s }

// Report sends err to the error sink, with the system's name.
func (e *Errors) Report(err error) {
	s := e.scope
	s.mustBeSerial()
	if s == &s.world.root {
		s.world.Report(err)
	} else if len(s.reports) < maxErrors {
		s.reports = append(s.reports, fmt.Errorf("%s: %w", s.name, err))
	}
}
