package session

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
)

// types finds registered components and resources.
type types struct {
	registry   *core.Registry
	components map[reflect.Type]*core.TypeInfo
	// byName and byKey have their names and scene keys in lower case.
	byName, byKey map[string]*core.TypeInfo
}

func newTypes(registry *core.Registry) types {
	ts := types{registry, map[reflect.Type]*core.TypeInfo{}, map[string]*core.TypeInfo{}, map[string]*core.TypeInfo{}}
	for _, t := range registry.Types {
		if t.Kind == core.ComponentType {
			ts.components[t.Type.Go] = t
		}
		if t.SceneKey != "" {
			ts.byKey[strings.ToLower(t.SceneKey)] = t
		}
		if t.Kind == core.ComponentType || t.Kind == core.ResourceType {
			ts.byName[strings.ToLower(t.Name)] = t
		}
	}
	return ts
}

// named returns nil for a type that is not linked.
func (ts *types) named(name string) *core.TypeInfo { return ts.byName[strings.ToLower(name)] }

// editable returns a type that an editor may change.
func (ts *types) editable(name string) (*core.TypeInfo, error) {
	t := ts.named(name)
	switch {
	case t == nil:
		var names []string
		for _, t := range ts.byName {
			names = append(names, t.Name)
		}
		slices.Sort(names)
		return nil, fmt.Errorf("there is no component or resource %.100q%s", name, schema.Suggest(name, names))
	case t.Hidden || t.Privileged:
		return nil, fmt.Errorf("%s is closed to editors", t.Name)
	case t.SceneKey == "name":
		return nil, fmt.Errorf("%s is changed by the method rename", t.Name)
	case t.SceneKey == "parent":
		return nil, fmt.Errorf("%s is changed by the method reparent", t.Name)
	}
	return t, nil
}

// brought returns a component and all that come with it.
func (ts *types) brought(t *core.TypeInfo) []*core.TypeInfo {
	all := []*core.TypeInfo{t}
	for i := 0; i < len(all); i++ {
		for _, needed := range all[i].Requires {
			if info := ts.components[needed]; info != nil && !slices.Contains(all, info) {
				all = append(all, info)
			}
		}
	}
	return all
}

func defaultOf(t *core.TypeInfo) reflect.Value {
	return archetypes.Resolve(reflect.ValueOf(t.Default), nil)
}

func (s *Session) describe(none) (json.RawMessage, error) {
	var text bytes.Buffer
	err := s.types.registry.Describe(&text)
	return text.Bytes(), err
}
