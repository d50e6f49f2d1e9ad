// Package native is what the Go of weft gen stands on, where plain queries are not enough: writes that wait for the end
// of a step, waits, commands by name, and values of any type. It links no interpreter.
//
// Generated files are kept in games' repositories, so what they call here stays as it is. Code that is written by hand has no need of it.
package native

import (
	"fmt"
	"os"
	"reflect"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/graph/internal/data"
	"github.com/weft-engine/weft/packages/script"
)

// A Step is the system parameter that reads the world as it stands, and queues changes until [Step.Apply].
// A system that takes one runs alone. What goes wrong is reported, and the game goes on.
type Step struct {
	world    *archetypes.World
	commands *archetypes.Commands
	errors   *archetypes.Errors
	caller   core.Caller
	names    core.Names
	prefabs  scene.Prefabs
	random   core.Rand
	callable map[string]*command
	// queue takes this step's changes. An observer can begin a step while another's are applied, so there are spares.
	queue *queue
	spare []*queue
}

// Bind implements [archetypes.Binder].
func (s *Step) Bind(scope *archetypes.Scope) {
	s.caller.Bind(scope)
	s.names.Bind(scope)
	s.prefabs.Bind(scope)
	s.random.Bind(scope)
	s.world, s.commands, s.errors = scope.World(), archetypes.NewCommands(scope), archetypes.NewErrors(scope)
	s.callable, s.queue = map[string]*command{}, &queue{step: s}
}

// Apply ends a system's step: it applies the spawns and events, and then the other changes in order.
func (s *Step) Apply() {
	s.End()
	s.commands.Apply()
}

// End ends an observer's step, whose changes are applied once the change that it has seen is complete.
func (s *Step) End() {
	if len(s.queue.changes) == 0 {
		return
	}
	s.commands.Then(s.queue)
	if last := len(s.spare) - 1; last >= 0 {
		s.queue, s.spare = s.spare[last], s.spare[:last]
	} else {
		s.queue = &queue{step: s}
	}
}

func (s *Step) report(err error) {
	if err != nil {
		s.errors.Report(err)
	}
}

// Alive reports whether an entity is.
func (s *Step) Alive(e archetypes.Entity) bool { return s.world.Alive(e) }

// Find returns the entity with a name, or none.
func (s *Step) Find(name string) archetypes.Entity {
	e, _ := s.names.Find(core.Name(name))
	return e
}

// Children returns the entities that are directly under one, in memory that it keeps in a slice.
func (s *Step) Children(memory *[]archetypes.Entity, e archetypes.Entity) []archetypes.Entity {
	*memory = (*memory)[:0]
	for child := range s.world.Owned(e) {
		if child.Index()>>31 == 0 {
			*memory = append(*memory, child)
		}
	}
	return *memory
}

// Random returns the system's next seeded random number, from 0 up to 1.
func (s *Step) Random() float64 { return float64(s.random.Uint64()>>11) / (1 << 53) }

// Spawn queues an entity.
func (s *Step) Spawn(components ...any) archetypes.Entity { return s.commands.Spawn(components...) }

// Instantiate queues a prefab, whose file it waits for, and returns its first entity.
func (s *Step) Instantiate(path string) archetypes.Entity {
	prefab, err := s.prefabs.Wait(s.prefabs.Handle(path))
	if s.report(err); err != nil {
		return 0
	}
	return s.commands.Instantiate(prefab.Blueprint())
}

// Despawn queues the removal of an entity.
func (s *Step) Despawn(e archetypes.Entity) { s.queue.push(change{target: despawner{}, entity: e}) }

// Send queues a message, for one entity or with none for all.
func (s *Step) Send(from, to archetypes.Entity, name string, data script.Value) {
	archetypes.Send(s.commands, script.Message{Name: name, To: to, From: from, Data: data})
}

// Log writes a line to standard error.
func (s *Step) Log(from archetypes.Entity, parts ...script.Value) {
	line := strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' || r >= 0x7f && r < 0xa0 {
			return ' '
		}
		return r
	}, join(parts, " "))
	fmt.Fprintf(os.Stderr, "entity %v: %s\n", from, line)
}

type command struct {
	*core.CommandInfo
	root *script.Field
	args reflect.Value
}

// Call calls a command, with arguments from [Named] whose names can have dots. One that only reads gives its result at
// once, and any other is queued.
func (s *Step) Call(name string, args ...script.Value) script.Value {
	c := s.callable[name]
	if c == nil {
		info, err := s.caller.Registry().Command(name)
		if s.report(err); err != nil {
			return script.Value{}
		}
		c = &command{info, script.FieldsOf(info.Args), reflect.New(info.Args.Go).Elem()}
		s.callable[name] = c
	}
	if !c.Deferred {
		return data.Of(c.Result, reflect.ValueOf(c.run(s, args)))
	}
	q := s.queue
	q.args = append(q.args, args...)
	q.push(change{target: c, value: script.Value{Items: q.args[len(q.args)-len(args):]}})
	return script.Value{}
}

func (c *command) run(s *Step, args []script.Value) any {
	c.args.SetZero()
	for _, arg := range args {
		if err := store(c.root, script.Datum{Type: c.Args, Value: c.args}, arg.Key, arg); err != nil {
			s.report(fmt.Errorf("%s: %w", c.Name, err))
			return nil
		}
	}
	result, err := s.caller.Run(c.CommandInfo, c.args)
	s.report(err)
	return result
}

func (c *command) apply(s *Step, changes []change) int {
	c.run(s, changes[0].value.Items)
	return 1
}

func store(root *script.Field, whole script.Datum, path string, v script.Value) error {
	f, err := root.Find(path)
	if v.Key = ""; err != nil {
		return err
	}
	return f.Store(whole, v)
}
