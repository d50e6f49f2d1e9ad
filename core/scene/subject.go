package scene

import (
	"errors"
	"reflect"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
)

// A Subject is the entity that a function of core.Check is asked about: one of a scene or a prefab, with all its overrides,
// or one that Startup has spawned. It can be none, which has no components. It is valid until that function returns.
type Subject struct {
	// Probe reaches the assets that components name, through [assets.Peek].
	Probe  *assets.Probe
	Entity archetypes.Entity

	types *types
	among population
	// copies holds what [Subject.Component] has handed out.
	copies map[slot]reflect.Value
	trying bool
}

type slot struct {
	entity archetypes.Entity
	of     *Type
}

// A population is the entities that are checked together.
type population interface {
	// component returns the zero Value for one that the entity lacks.
	component(slot) reflect.Value
	named(name string) archetypes.Entity
}

// AddCheck serves core.Check.
func (h *host) AddCheck(t reflect.Type, check func(Subject, reflect.Value) error) {
	if h.checks == nil {
		h.checks = checks{}
	}
	h.checks[t] = append(h.checks[t], check)
}

type checks map[reflect.Type][]func(Subject, reflect.Value) error

// Nobody returns the subject that is no entity, with which a loader that has a [assets.Loading.Probe] can try values.
func (c Compiler) Nobody(probe *assets.Probe) Subject {
	return Subject{Probe: probe, types: &c.host.types, copies: map[slot]reflect.Value{}}
}

// Get returns the subject's component, which must not be changed, or zero and false if that is not given.
// In a file, one that is there only because another requires it is not given.
func Get[T any](s Subject) (value T, given bool) {
	if v := s.find(reflect.TypeFor[T]()); v.IsValid() {
		return v.Interface().(T), true
	}
	return value, false
}

func (s Subject) find(t reflect.Type) reflect.Value {
	at := slot{s.Entity, s.types.byGo[t]}
	if own, copied := s.copies[at]; copied || at.of == nil || at.of.facts.Resource.IsValid() || s.Entity == 0 || s.among == nil {
		return own
	}
	return s.among.component(at)
}

// Other returns the subject for an entity that a component refers to.
func (s Subject) Other(e archetypes.Entity) Subject {
	s.Entity = e
	return s
}

// Named returns the first entity with a name, or none.
func (s Subject) Named(name string) archetypes.Entity {
	if s.among == nil || name == "" {
		return 0
	}
	return s.among.named(name)
}

// Component returns a copy of the subject's component, or else of the default, to be changed as the game would change it.
// [Get] then gives that copy. It panics unless t is a registered component or resource.
func (s Subject) Component(t reflect.Type) reflect.Value {
	at := slot{s.Entity, s.types.byGo[t]}
	if _, copied := s.copies[at]; !copied {
		value := s.find(t)
		if !value.IsValid() {
			value = at.of.facts.Default
		}
		s.copies[at] = archetypes.Resolve(value, nil)
	}
	return s.copies[at]
}

// Try runs the checks of a value's type, as if the subject had that component or had called a command with those arguments,
// and returns each mistake. Within a check that Try has started, it finds nothing.
func (s Subject) Try(value reflect.Value) []error {
	if s.trying {
		return nil
	}
	s.trying = true
	return s.check(value)
}

func (s Subject) check(value reflect.Value) (mistakes []error) {
	for _, check := range s.types.checks[value.Type()] {
		mistakes = appendEach(mistakes, check(s, value))
	}
	return mistakes
}

// appendEach takes apart what [errors.Join] has made.
func appendEach(list []error, err error) []error {
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		for _, one := range several.Unwrap() {
			list = appendEach(list, one)
		}
	} else if err != nil {
		list = append(list, err)
	}
	return list
}

// splitWarning returns what a warning holds, or else the error.
func splitWarning(err error) (warning bool, cause error) {
	w, is := errors.AsType[assets.Warning](err)
	if !is {
		return false, err
	} else if field, ok := errors.AsType[*schema.FieldError](err); ok && assets.IsWarning(field.Err) {
		return true, &schema.FieldError{Path: field.Path, Err: w.Err}
	}
	return true, w.Err
}
