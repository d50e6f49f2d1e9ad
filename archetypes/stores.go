package archetypes

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"
)

// lists stores the arguments of variadic spawns.
type lists struct {
	values []any
	starts []int
}

func (s *lists) apply(scope *Scope, o op) error {
	end := len(s.values)
	if next := int(o.index) + 1; next < len(s.starts) {
		end = s.starts[next]
	}
	_, err := scope.world.spawnValues(o.entity, s.values[s.starts[o.index]:end])
	return err
}

func (s *lists) reset() {
	clear(s.values)
	s.values, s.starts = s.values[:0], s.starts[:0]
}

type bundles[B any] struct {
	items        []B
	presentation bool
	spawner      *Spawner[B]
}

func (s *bundles[B]) apply(scope *Scope, o op) error {
	if s.spawner == nil {
		spawner := new(Spawner[B])
		err := catchMisuse(func() { spawner.plan(scope.world, reflect.TypeFor[B](), o.entity.realm() == presented) })
		if err != nil {
			return err
		}
		s.spawner = spawner
	}
	s.spawner.spawnAs(o.entity, s.items[o.index])
	return nil
}

func (s *bundles[B]) reset() {
	clear(s.items)
	s.items = s.items[:0]
}

type values[T any] struct {
	items     []T
	component *component
}

func (s *values[T]) subject(w *World) *component {
	if s.component == nil {
		s.component = componentOf[T](w)
	}
	return s.component
}

func (s *values[T]) apply(scope *Scope, o op) error {
	w := scope.world
	c := s.subject(w)
	switch o.kind {
	case opAdd:
		return w.add(o.entity, c, unsafe.Pointer(&s.items[o.index]))
	case opRemove:
		return w.remove(o.entity, c)
	}
	err := w.overwrite(o.entity, c, unsafe.Pointer(&s.items[o.index]))
	if errors.Is(err, ErrNoComponent) {
		return fmt.Errorf("set %s on entity %v: %w", c.name, o.entity, err)
	}
	return err
}

func (s *values[T]) reset() {
	clear(s.items)
	s.items = s.items[:0]
}
