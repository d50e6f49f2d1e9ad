package boundary

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// parse keeps numbers as their digits, so that an entity loses none.
func parse(name, text string) (any, error) {
	value, err := document.Parse(name, []byte(text))
	if err != nil {
		return nil, coded{BadArgument, err}
	}
	return value.Any(), nil
}

// changed returns a copy of a value with some fields set, so that a mistake changes nothing. Assign never writes
// through a slice, a map or a pointer, so the copy can be shallow.
func changed(t *core.TypeInfo, old reflect.Value, data any) (reflect.Value, error) {
	value := reflect.New(t.Type.Go).Elem()
	value.Set(old)
	err := checkWritable(t.Type, data)
	if err == nil {
		err = t.Type.Assign(value, data)
	}
	if err != nil {
		return value, failf(BadArgument, "%s: %w", t.Name, err)
	}
	return value, nil
}

// fresh returns a type's default, which shares no memory with the registry's.
func fresh(t *core.TypeInfo) reflect.Value {
	return archetypes.Resolve(reflect.ValueOf(t.Default), nil)
}

// checkWritable refuses the fields that are the engine's own. A list or a map is replaced whole, so it has none.
func checkWritable(t *schema.Type, data any) error {
	for depth := 0; t.Kind == schema.Optional && depth < schema.MaxDepth; depth++ {
		t = t.Elem
	}
	object, _ := data.(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(object)) {
		f := t.Field(name)
		if f == nil {
			continue
		}
		err := checkWritable(f.Type, object[name])
		if f.ReadOnly || f.Hidden {
			err = errors.New("it is read-only")
		}
		if err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return nil
}
