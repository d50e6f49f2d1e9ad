package machine

import (
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
)

// file is a [Graph] whose parameters can be true or false.
type file struct {
	Version     int    `weft:"min=1,max=1"`
	Schema      string `weft:"name=$schema"`
	Comment     string `weft:"name=$comment"`
	Parameters  map[string]schema.Value
	Triggers    []string
	States      []State
	Transitions []Transition
}

type loader struct{ file *schema.Type }

func (l *loader) load(from *assets.Loading) (*Machine, error) {
	root, err := from.Parse()
	if err != nil {
		return nil, err
	}
	var f file
	if err := l.file.Read(reflect.ValueOf(&f).Elem(), root, nil); err != nil {
		return nil, err
	}
	g := Graph{map[string]float32{}, f.Triggers, f.States, f.Transitions}
	for name, at := range root.Member("parameters").Members() {
		if g.Parameters[name], err = amount(f.Parameters[name]); err != nil {
			return nil, at.Errorf("parameters.%.60s: %w", name, err)
		}
	}
	m, err := New(g)
	if err == nil {
		for _, state := range root.Member("states").Items() {
			at, _ := schema.Locate(state, []string{"clip"})
			m.file, m.lines = at.File(), append(m.lines, at.Line())
		}
		return m, nil
	}
	at := root
	if wrong, ok := errors.AsType[*mistake](err); ok {
		for i, item := range root.Member(wrong.list).Items() {
			if i == wrong.index {
				at = item
			}
		}
	}
	return nil, at.Errorf("%w", err)
}

func amount(v schema.Value) (float32, error) {
	if v.Kind != schema.NumberValue && v.Kind != schema.BoolValue {
		return 0, errors.New("expected a number, true or false")
	}
	return float32(v.Number), nil
}

func inspect(_ *assets.Loading, m *Machine) (any, error) {
	var states, clips []string
	for _, s := range m.states {
		states, clips = append(states, s.Name), append(clips, s.Clip)
	}
	return map[string]any{
		"kind": "machine", "states": states, "clips": clips, "transitions": m.transitions,
		"parameters": append([]string{}, slices.Sorted(maps.Keys(m.parameters))...),
	}, nil
}
