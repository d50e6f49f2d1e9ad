package script

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"unsafe"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
)

// A Type is a component, a resource or an event that scripts can use.
type Type struct {
	*core.TypeInfo
	// Root is the whole of it.
	Root *Field

	number  int
	column  archetypes.Column
	channel archetypes.Channel
	// concerns lists an event's fields that name the entities whom it concerns.
	concerns []*Field
	// blank is the default, and staged is where a value is put together before it is added or sent.
	blank, staged reflect.Value
	// deep is set if the default holds slices, maps or pointers, which each copy must have its own of.
	deep bool
}

// Usable reports whether scripts can use a registered type: one that is simulated and not hidden, and no input record.
func Usable(t *core.TypeInfo) bool { return !t.Presentation && !t.Hidden && t.Kind != core.InputType }

// A Command is a registered command, ready to be called.
type Command struct {
	*core.CommandInfo
	// Root is the whole of its arguments.
	Root *Field
	// spare holds arguments that are not in use.
	spare []reflect.Value
}

// A catalog is the registry as scripts see it.
type catalog struct {
	types    map[string]*Type
	keyed    map[string]*Type
	events   []*Type
	callable map[string]*Command
	matches  map[string]*archetypes.Match
	// shapes describes the types that have been converted.
	shapes map[*schema.Type]*Field
	// recent spares the look-up of a name that is asked for again and again.
	recent *Type
}

func (c *catalog) fill(w *World, s *archetypes.Scope) {
	*c = catalog{
		types: map[string]*Type{}, keyed: map[string]*Type{}, callable: map[string]*Command{},
		matches: map[string]*archetypes.Match{}, shapes: map[*schema.Type]*Field{},
	}
	registry := w.Registry()
	for number, info := range registry.Types {
		// A type with no description stops the start, with a message of its own.
		if !Usable(info) || info.Type == nil {
			continue
		}
		t := &Type{TypeInfo: info, number: number, blank: reflect.ValueOf(info.Default), staged: reflect.New(info.Type.Go).Elem()}
		t.Root = newField(schema.Field{Type: info.Type, Min: math.Inf(-1), Max: math.Inf(1)}, nil, t)
		t.deep = shares(t.blank)
		switch c.types[info.Name] = t; info.Kind {
		case core.ComponentType:
			if t.column = archetypes.NewColumn(s.World(), info.Type.Go); info.SceneKey != "" {
				c.keyed[info.SceneKey] = t
			}
		case core.EventType:
			t.channel, c.events = archetypes.NewChannel(s, info.Type.Go), append(c.events, t)
			for _, f := range t.Root.Fields {
				if f.scalar == schema.EntityValue {
					t.concerns = append(t.concerns, f)
				}
			}
		}
	}
	for _, info := range registry.Commands {
		if info.Args != nil {
			c.callable[info.Name] = &Command{CommandInfo: info, Root: FieldsOf(info.Args)}
		}
	}
}

// shares reports whether copies of a value would share memory.
func shares(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Slice, reflect.Map, reflect.Pointer:
		return !v.IsNil()
	case reflect.Struct:
		for i := range v.NumField() {
			if shares(v.Field(i)) {
				return true
			}
		}
	case reflect.Array:
		for i := range v.Len() {
			if shares(v.Index(i)) {
				return true
			}
		}
	}
	return false
}

// fresh puts the default in the staged value, and returns that.
func (t *Type) fresh() Datum {
	if t.deep {
		t.staged.Set(archetypes.Resolve(t.blank, nil))
	} else {
		t.staged.Set(t.blank)
	}
	return Datum{t.Type, t.staged}
}

func (t *Type) at(address unsafe.Pointer) Datum {
	return Datum{t.Type, reflect.NewAt(t.Type.Go, address).Elem()}
}

// Registry returns the app's registry.
func (w *World) Registry() *core.Registry { return w.caller.Registry() }

// Type returns the component, resource or event with a name. The error says if there is none, with a near name, or if the
// script that is running or being opened may not use it.
func (w *World) Type(name string) (*Type, error) {
	t := w.recent
	if t == nil || t.Name != name {
		if t = w.types[name]; t == nil {
			if _, err := w.Registry().Type(name); err != nil {
				return nil, err
			}
			return nil, fmt.Errorf("%s is only there to be seen, or is the engine's own, so scripts cannot use it", name)
		}
		w.recent = t
	}
	if p := w.actor.program; t.number >= len(p.granted) || !p.granted[t.number] {
		if err := p.allow.check(t.Name, t.Privileged); err != nil {
			return nil, err
		}
		if p.granted == nil {
			p.granted = make([]bool, len(w.Registry().Types))
		}
		p.granted[t.number] = true
	}
	return t, nil
}

// typeOf is [World.Type] for a type that must be of one kind.
func (w *World) typeOf(kind core.TypeKind, name string) (*Type, error) {
	t, err := w.Type(name)
	if err == nil && t.Kind != kind {
		return nil, fmt.Errorf("%s is no %s; it is registered among the %ss", name, kind, t.Kind)
	}
	return t, err
}

// Command is [World.Type] for a command.
func (w *World) Command(name string) (*Command, error) {
	c := w.callable[name]
	if c == nil {
		_, err := w.Registry().Command(name)
		return nil, err
	}
	return c, w.actor.program.allow.check(name, c.Privileged)
}

// checkEvent says why a script cannot listen for a name.
func (w *World) checkEvent(name string) error {
	if !strings.Contains(name, ".") {
		return nil
	}
	_, err := w.typeOf(core.EventType, name)
	return err
}

// Get returns an entity's component, or with no entity a resource. It must not be changed. It reports false if the entity
// is not alive or lacks it.
func (w *World) Get(e archetypes.Entity, t *Type) (Datum, bool) {
	if t.Kind == core.ResourceType {
		return Datum{t.Type, t.Resource()}, true
	}
	address := t.column.Address(e, false)
	if address == nil {
		return Datum{}, false
	}
	return t.at(address), true
}

// Has reports whether an entity is alive and has a component.
func (w *World) Has(e archetypes.Entity, t *Type) bool { return t.column.Address(e, false) != nil }

// maxMatches bounds the queries that are kept.
const maxMatches = 4096

// Query appends the entities that have all of some components and none of others, in the order of a Go query.
func (w *World) Query(into []archetypes.Entity, with, without []*Type) ([]archetypes.Entity, error) {
	key := w.scratch.key[:0]
	for _, list := range [][]*Type{with, without} {
		for _, t := range list {
			key = append(key, byte(t.number), byte(t.number>>8), byte(t.number>>16))
		}
		key = append(key, 0xff, 0xff, 0xff)
	}
	w.scratch.key = key
	match := w.matches[string(key)]
	if match == nil {
		if len(w.matches) == maxMatches {
			clear(w.matches)
		}
		match = archetypes.NewMatch(w.world, goTypes(with), goTypes(without))
		w.matches[string(key)] = match
	}
	before := len(into)
	for entities := range match.Tables() {
		into = append(into, entities...)
	}
	return into, w.Charge(callWork + len(into) - before)
}

func goTypes(types []*Type) (list []reflect.Type) {
	for _, t := range types {
		list = append(list, t.Type.Go)
	}
	return list
}

// callWork is the cost of asking anything of the engine, and heavyWork that of a command or a spawn.
const callWork, heavyWork = 100, 1000

// Arguments returns zeroed arguments for a command, to be filled in and given to [World.Call].
func (c *Command) Arguments() Datum {
	last := len(c.spare) - 1
	if last < 0 {
		return Datum{c.Args, reflect.New(c.Args.Go).Elem()}
	}
	args := c.spare[last]
	c.spare = c.spare[:last]
	return Datum{c.Args, args}
}

func (c *Command) recycle(args reflect.Value) {
	const kept = 1024
	if args.SetZero(); len(c.spare) < kept {
		c.spare = append(c.spare, args)
	}
}

// Call calls a command, and takes its arguments back. One that only reads runs at once and gives its result, if it has any.
// Any other is queued among the script's writes.
func (w *World) Call(c *Command, args Datum) (Datum, error) {
	if err := w.Charge(heavyWork); err != nil {
		return Datum{}, err
	}
	if err := w.checkDeputy(args.Value.Addr().Interface()); err != nil {
		return Datum{}, err
	}
	if c.Deferred {
		return Datum{}, w.queue.push(op{kind: opCommand, entity: w.actor.entity, extra: w.queue.keep(extra{command: c, value: args.Value, place: w.place()})})
	}
	result, err := w.caller.Run(c.CommandInfo, args.Value)
	if c.recycle(args.Value); err != nil || c.Result == nil {
		return Datum{}, err
	}
	return Datum{c.Result, reflect.ValueOf(result)}, nil
}
