package core

import (
	"fmt"
	"reflect"

	"github.com/weft-engine/weft/archetypes"
)

// Target is the parameter of a command that changes one component of the entity that it is given. It is an
// [archetypes.Accessor] whose errors name the entity and the component.
type Target[T any] struct {
	*archetypes.Accessor[T]
	// Names describes entities, for the command's own errors.
	Names Names

	registry *Registry
}

// Bind implements [archetypes.Binder].
func (t *Target[T]) Bind(s *archetypes.Scope) {
	t.Accessor, t.registry = archetypes.NewAccessor[T](s), &appOf(s).registry
	t.Names.Bind(s)
}

// Set overwrites e's component at once. Its error wraps [archetypes.ErrNoComponent] or [archetypes.ErrInvalidEntity].
func (t *Target[T]) Set(e archetypes.Entity, value T) error {
	err := t.Accessor.Set(e, value)
	if err == nil {
		return nil
	}
	name := reflect.TypeFor[T]().String()
	if info := t.registry.byGo[typeKey{reflect.TypeFor[T](), ComponentType}]; info != nil {
		name = info.Name
	}
	if !t.Alive(e) {
		return lack{fmt.Sprintf("entity %v is not alive, so it has no %s", e, name), err}
	}
	return lack{t.Names.Describe(e) + " has no " + name, err}
}

// A lack says in its own words what its cause would.
type lack struct {
	text  string
	cause error
}

func (l lack) Error() string { return l.text }
func (l lack) Unwrap() error { return l.cause }
