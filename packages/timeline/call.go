package timeline

import (
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

func (c *cue) arguments(links *schema.Links) (reflect.Value, error) {
	args := reflect.New(c.command.Args.Go).Elem()
	if given(c.args) {
		if err := c.command.Args.Read(args, c.args, links); err != nil {
			return args, schema.Within(c.command.Name, err)
		}
	}
	return args, nil
}

// An entityArgument is a field of a call's arguments that is filled in when it fires.
type entityArgument struct {
	index []int
	name  document.Value
}

// prepare reads a call's arguments, and keeps them if a plain copy would share nothing that a command could change.
func (c *cue) prepare(links schema.Links) (reflect.Value, error) {
	var names []document.Value
	check := links.Entity
	links.Entity = func(v document.Value) (archetypes.Entity, error) {
		_, err := check(v)
		names = append(names, v)
		return archetypes.Placeholder(len(names) - 1), err
	}
	args, err := c.arguments(&links)
	if err == nil && c.findEntities(args, nil, names) && len(c.entities) == len(names) {
		c.ready = args
	}
	return args, err
}

// findEntities reports whether a part of the arguments is plain.
func (c *cue) findEntities(v reflect.Value, index []int, names []document.Value) bool {
	if v.Type() == reflect.TypeFor[archetypes.Entity]() && !v.IsZero() {
		n := v.Uint() - uint64(archetypes.Placeholder(0))
		if n >= uint64(len(names)) || !v.CanSet() {
			return false
		}
		c.entities = append(c.entities, entityArgument{slices.Clone(index), names[n]})
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if !c.findEntities(v.Field(i), append(index, i), names) {
				return false
			}
		}
	case reflect.Array:
		// Numbers pass. An entity would be missed, which prepare finds by counting.
		return v.IsZero() || v.Type().Elem().Kind() <= reflect.Float64
	case reflect.Slice, reflect.Map, reflect.Pointer, reflect.Interface:
		return v.IsNil()
	}
	return true
}

// arguments returns those of a call that is firing. They last until the command is next called.
func (s *stage) arguments(c *cue) (reflect.Value, error) {
	if !c.ready.IsValid() {
		return c.arguments(&s.links)
	}
	args, made := s.spare[c.command]
	if !made {
		args = reflect.New(c.command.Args.Go).Elem()
		s.spare[c.command] = args
	}
	args.Set(c.ready)
	for _, field := range c.entities {
		e, found := s.find(field.name.Text())
		if !found {
			return c.arguments(&s.links) // That words the error.
		}
		args.FieldByIndex(field.index).SetUint(uint64(e))
	}
	return args, nil
}
