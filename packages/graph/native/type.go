package native

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/graph/internal/data"
	"github.com/weft-engine/weft/packages/script"
)

// A Type is a [Step]'s way to a registered component, resource or event. For a resource, give no entity.
// Its methods panic if no package has registered T.
type Type[T any] struct {
	step *Step
	// These are found at the first use, when every package has registered.
	info       *core.TypeInfo
	root       *script.Field
	components *archetypes.Accessor[T]
	resource   *T
	staged     T
}

// NewType returns a step's way to T.
func NewType[T any](s *Step) *Type[T] { return &Type[T]{step: s} }

func (t *Type[T]) find() {
	if t.info != nil {
		return
	}
	types, wanted := t.step.caller.Registry().Types, reflect.TypeFor[T]()
	i := slices.IndexFunc(types, func(info *core.TypeInfo) bool { return info.Type.Go == wanted })
	if i < 0 {
		panic(fmt.Sprintf("%v is not registered; list its package in the game", wanted))
	}
	switch t.info, t.root = types[i], script.FieldsOf(types[i].Type); t.info.Kind {
	case core.ComponentType:
		t.components = archetypes.NewAccessor[T](t.step.world)
	case core.ResourceType:
		t.resource = archetypes.Resource[T](t.step.world)
	}
}

// shared returns the registered default, which shares its slices and maps.
func (t *Type[T]) shared() T {
	t.find()
	return t.info.Default.(T)
}

// New returns a copy of the default that shares nothing with it.
func (t *Type[T]) New() T {
	if t.find(); t.info.Kind == core.EventType {
		return *new(T)
	}
	return *archetypes.Resolve(reflect.ValueOf(t.info.Default), nil).Addr().Interface().(*T)
}

// Get returns a resource, an entity's component, or the default if it lacks that.
func (t *Type[T]) Get(e archetypes.Entity) T {
	if t.find(); t.resource != nil {
		return *t.resource
	}
	if value, ok := t.components.Get(e); ok {
		return value
	}
	return t.shared()
}

// Has reports whether an entity is alive and has the component.
func (t *Type[T]) Has(e archetypes.Entity) bool {
	t.find()
	return t.components.Has(e)
}

func (t *Type[T]) datum() script.Datum {
	return script.Datum{Type: t.info.Type, Value: reflect.ValueOf(&t.staged).Elem()}
}

// Field returns a field of a value as scripts see it, such as a colour as text. An empty path is the whole.
func (t *Type[T]) Field(of T, path string) script.Value {
	t.find()
	f, err := t.root.Find(path)
	if t.step.report(err); err != nil {
		return script.Value{}
	}
	t.staged = of
	return data.Read(f, t.datum())
}

// With undoes [Type.Field]: it returns a value with one field replaced.
func (t *Type[T]) With(of T, path string, v script.Value) T {
	t.find()
	t.staged = of
	// Storing a list or a map could otherwise write to memory that the original has too.
	if f, err := t.root.Find(path); err == nil && len(v.Items) > 0 {
		part := f.In(t.datum()).Value
		part.Set(archetypes.Resolve(part, nil))
	}
	if err := store(t.root, t.datum(), path, v); err != nil {
		t.step.report(fmt.Errorf("%s: %w", t.info.Name, err))
		return of
	}
	return t.staged
}

// Emit queues an event.
func (t *Type[T]) Emit(event T) { archetypes.Send(t.step.commands, event) }

// Insert queues the component, at its default unless the entity has it by then. The changes to it that are queued next
// are made before it is added.
func (t *Type[T]) Insert(e archetypes.Entity) {
	t.step.queue.push(change{target: t, entity: e, how: insertion{}})
}

// Remove queues the component's removal.
func (t *Type[T]) Remove(e archetypes.Entity) {
	t.step.queue.push(change{target: t, entity: e, how: removal{}})
}

// SetNumber queues a call of set, with the value as it is by then. It does nothing to an entity that lacks the component.
func (t *Type[T]) SetNumber(e archetypes.Entity, n float64, set func(*T, float64)) {
	t.step.queue.push(change{t, e, set, Value(n)})
}

// SetBool is [Type.SetNumber] for a boolean.
func (t *Type[T]) SetBool(e archetypes.Entity, b bool, set func(*T, bool)) {
	t.step.queue.push(change{t, e, set, Value(b)})
}

// SetText is [Type.SetNumber] for a string.
func (t *Type[T]) SetText(e archetypes.Entity, text string, set func(*T, string)) {
	t.step.queue.push(change{t, e, set, Value(text)})
}

// SetEntity is [Type.SetNumber] for an entity.
func (t *Type[T]) SetEntity(e, to archetypes.Entity, set func(*T, archetypes.Entity)) {
	t.step.queue.push(change{t, e, set, Value(to)})
}

// SetField queues [Type.With].
func (t *Type[T]) SetField(e archetypes.Entity, path string, v script.Value) {
	t.step.queue.push(change{t, e, nil, Named(path, v)})
}

func (t *Type[T]) apply(s *Step, changes []change) (n int) {
	e, inserts := changes[0].entity, changes[0].how == insertion{}
	if t.find(); changes[0].how == (removal{}) {
		s.reportAlive(t.components.Remove(e))
		return 1
	}
	there := t.resource != nil || t.Has(e)
	if t.staged = t.Get(e); inserts && !there {
		t.staged = t.New()
	}
	for ; n < len(changes) && changes[n].target == target(t) && changes[n].entity == e && (n == 0 || !structural(changes[n].how)); n++ {
		switch c := &changes[n]; set := c.how.(type) {
		case func(*T, float64):
			set(&t.staged, c.value.Number)
		case func(*T, bool):
			set(&t.staged, c.value.Number != 0)
		case func(*T, string):
			set(&t.staged, c.value.Text)
		case func(*T, archetypes.Entity):
			set(&t.staged, c.value.Entity)
		case nil:
			t.staged = t.With(t.staged, c.value.Key, c.value)
		}
	}
	if t.resource != nil {
		*t.resource = t.staged
	} else if there || inserts {
		s.reportAlive(t.components.Add(e, t.staged))
	}
	return n
}

func structural(how any) bool { return how == insertion{} || how == removal{} }

// A Query finds the entities that have some components.
type Query struct {
	match *archetypes.Match
	found []archetypes.Entity
}

// A Term is one condition of a [Query].
type Term struct {
	of      reflect.Type
	without bool
}

// With returns the condition that an entity has a T.
func With[T any]() Term { return Term{of: reflect.TypeFor[T]()} }

// Without returns the condition that it has none.
func Without[T any]() Term { return Term{reflect.TypeFor[T](), true} }

// NewQuery returns a query.
func NewQuery(s *Step, terms ...Term) *Query {
	var with, without []reflect.Type
	for _, term := range terms {
		if term.without {
			without = append(without, term.of)
		} else {
			with = append(with, term.of)
		}
	}
	return &Query{match: archetypes.NewMatch(s.world, with, without)}
}

// Entities returns those that fit, in memory that the next call reuses.
func (q *Query) Entities() []archetypes.Entity {
	q.found = q.found[:0]
	for entities := range q.match.Tables() {
		q.found = append(q.found, entities...)
	}
	return q.found
}
