package core

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/phases"
)

// A CommandInfo describes a registered command.
type CommandInfo struct {
	// Name is "<package>.<name>".
	Name string
	Doc  string
	Args *schema.Type
	// Result is nil if the command returns no value.
	Result *schema.Type
	// Deferred is set if the command writes anything.
	Deferred bool
	// Privileged and ForClients are set by the options of those names.
	Privileged, ForClients bool

	// barred is set if a replay must not run it.
	barred  bool
	routine phases.Routine
	args    reflect.Value
}

// Command returns the command with a name, or an error that suggests a near one.
func (reg *Registry) Command(name string) (*CommandInfo, error) {
	return lookUp("command", name, reg.Commands, func(c *CommandInfo) string { return c.Name })
}

// Command registers fn as "<package>.<name>", for scripts, tools and [App.Call]. Its first parameter is a struct of
// arguments, described by its tags, and the rest are those of a tick system. It can return an error. If it only reads,
// it runs as soon as it is called and can return a value too; otherwise it is deferred. Its options are [Privileged], [Replayable] and [ForClients].
func (r *Registrar) Command(name, doc string, fn any, options ...Option) {
	reg, t := &r.app.registry, reflect.TypeOf(fn)
	e := newEntry(options)
	c := &CommandInfo{Name: r.owner + "." + name, Doc: doc, Privileged: e.privileged, ForClients: e.forClients, barred: e.privileged && !e.replayable}
	switch {
	case !validName(name):
		r.Fail(fmt.Errorf("a command is called %q; a name is a letter, then letters, digits and underscores", name))
	case slices.ContainsFunc(reg.Commands, func(other *CommandInfo) bool { return other.Name == c.Name }):
		r.Fail(fmt.Errorf("two commands are called %s", c.Name))
	case t == nil || t.Kind() != reflect.Func || t.NumIn() == 0 || t.In(0).Kind() != reflect.Struct:
		r.Fail(fmt.Errorf("command %s must be a function whose first parameter is a struct of arguments, or struct{}", c.Name))
	default:
		c.args = reflect.New(t.In(0)).Elem()
		reg.Commands = append(reg.Commands, c)
		r.bindLater(&c.routine, "command", name, archetypes.Simulating, fn, func(scope *archetypes.Scope) error {
			return c.describe(reg, scope)
		}, c.args)
	}
}

func (c *CommandInfo) describe(reg *Registry, scope *archetypes.Scope) (err error) {
	c.Deferred = !scope.Control().ReadOnly()
	if c.Args, err = reg.schemas.Of(c.args.Type()); err != nil {
		return err
	}
	if result := c.routine.Result(); result != nil {
		if c.Deferred {
			return errors.New("it writes, so it is deferred and cannot return a value")
		}
		c.Result, err = reg.schemas.Of(result)
	}
	return err
}

type deferredCall struct {
	command *CommandInfo
	args    reflect.Value
}

// maxDeferredCalls bounds the calls of one phase, since commands can call commands.
const maxDeferredCalls = 1 << 22

// Call calls a registered command. The arguments are its own struct, a map[string]any as JSON gives it, or nil;
// wrong ones are an error at once. A command that only reads returns its result. One that writes runs before the next
// tick, and its failure goes to the error sink.
//
// A call from outside the game is not part of a recording.
func (a *App) Call(name string, args any) (any, error) { return a.call(name, args, false) }

// call holds a caller inside the game to what a replay can do.
func (a *App) call(name string, args any, inside bool) (any, error) {
	c, err := a.registry.Command(name)
	if err != nil {
		return nil, err
	}
	value := reflect.New(c.Args.Go).Elem()
	if args != nil {
		if err := c.Args.Assign(value, args); err != nil {
			return nil, fmt.Errorf("command %s: %w", name, err)
		}
	}
	if inside && c.barred && (!c.Deferred || a.replayer != nil) {
		return a.runBarred(c, value)
	} else if !c.Deferred {
		return c.run(value)
	}
	if len(a.calls) >= maxDeferredCalls {
		return nil, fmt.Errorf("command %s: more than %d calls in one phase", name, maxDeferredCalls)
	}
	a.calls = append(a.calls, deferredCall{c, value})
	return nil, nil
}

func (c *CommandInfo) run(args reflect.Value) (any, error) {
	c.args.Set(args)
	result, err := c.routine.Run()
	c.args.SetZero()
	if err != nil {
		return nil, &phases.Failure{What: "command", Name: c.Name, Err: err}
	}
	return result, nil
}

// runBarred runs a command unless this is a replay, whose recording chooses the calls. All that the simulation learns of
// one that neither writes nor returns a value is its error, so a journal stands in for it.
func (a *App) runBarred(c *CommandInfo, args reflect.Value) (_ any, err error) {
	switch {
	case !c.Deferred && c.Result == nil:
		note := a.barred.Note(func() []byte {
			if _, err = c.run(args); err != nil {
				return []byte(err.Error())
			}
			return nil
		})
		if err == nil && len(note) > 0 {
			err = errors.New(string(note))
		}
		return nil, err
	case a.replayer == nil:
		return c.run(args)
	}
	err = fmt.Errorf("command %s is privileged, so a replay does not run it; if it reaches outside only through a journal, give it core.Replayable", c.Name)
	if !c.Deferred {
		return nil, err
	}
	a.world.Report(err)
	return nil, nil
}

func (a *App) runDeferredCalls() error {
	for i := 0; i < len(a.calls); i++ {
		if _, err := a.calls[i].command.run(a.calls[i].args); err != nil {
			if _, panicked := errors.AsType[*phases.Panic](err); panicked {
				return err
			}
			a.world.Report(err)
		}
	}
	clear(a.calls)
	a.calls = a.calls[:0]
	return nil
}

// A Caller is the system parameter through which a package, such as an interpreter, calls commands by name.
// A system that takes one runs alone.
type Caller struct{ app *App }

// Bind implements [archetypes.Binder].
func (c *Caller) Bind(s *archetypes.Scope) {
	c.app = appOf(s)
	if _, err := s.Bind(reflect.TypeFor[*archetypes.World]()); err != nil {
		panic(err)
	}
}

// Call is [App.Call], except that a command that writes runs at the end of this phase, and that a replay holds back
// one that is [Privileged].
func (c *Caller) Call(name string, args any) (any, error) { return c.app.call(name, args, true) }

// Run runs a command at once, even one that writes, for a package that keeps a queue of its own. The arguments are of
// its own type. One that writes needs a moment when the world's structure can change.
func (c *Caller) Run(command *CommandInfo, args reflect.Value) (any, error) {
	if command.barred {
		return c.app.runBarred(command, args)
	}
	return command.run(args)
}

// Registry returns the app's registry.
func (c *Caller) Registry() *Registry { return &c.app.registry }
