package scene

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
)

// A Type is what scenes need to know of a registered component or resource. Package core supplies them.
type Type struct {
	Name, Doc string
	Schema    *schema.Type
	Default   reflect.Value
	// Key is the scene key of a component that has one.
	Key string
	// Saved is false for a type that files cannot hold, and Owned true for an owned relation.
	Saved, Owned bool
	History      archetypes.History
	// Past describes the type that each migration takes.
	Past []*schema.Type
	// Resource is a resource's value in the world, and not valid for a component.
	Resource reflect.Value

	index int
}

// keyed returns the part of a value that is written after its scene key.
func keyed(t *schema.Type, v reflect.Value) (*schema.Type, reflect.Value) {
	if len(t.Fields) == 1 && !t.Serialized() {
		return t.Fields[0].Type, v.FieldByIndex(t.Fields[0].Index)
	}
	return t, v
}

// store copies what a file can hold of a value into the resource, and leaves its other fields alone.
func (t *Type) store(value reflect.Value) {
	if t.Schema.Kind != schema.Struct || t.Schema.Serialized() {
		t.Resource.Set(value)
		return
	}
	for _, f := range t.Schema.Fields {
		if f.Saved {
			t.Resource.FieldByIndex(f.Index).Set(value.FieldByIndex(f.Index))
		}
	}
}

// types is an app's registry, as scenes see it.
type types struct {
	packages []string
	// list is sorted by name.
	list   []*Type
	byName map[string]*Type
	byGo   map[reflect.Type]*Type
	keyed  []*Type
	// parent is the component with that scene key, or nil.
	parent *Type
}

func (ts *types) fill(packages []string, list []*Type) {
	slices.SortFunc(list, func(a, b *Type) int { return strings.Compare(a.Name, b.Name) })
	*ts = types{packages: packages, list: list, byName: map[string]*Type{}, byGo: map[reflect.Type]*Type{}}
	for i, t := range list {
		t.index, ts.byName[t.Name], ts.byName[strings.ToLower(t.Name)], ts.byGo[t.Schema.Go] = i, t, t, t
		if t.Key != "" && t.Saved {
			ts.keyed = append(ts.keyed, t)
		}
		if t.Key == "parent" {
			ts.parent = t
		}
	}
}

// find returns nil, and no error, for a type of a package that is not linked.
func (ts *types) find(name string, resource bool) (*Type, error) {
	t, what := ts.byName[name], "component"
	if t == nil {
		t = ts.byName[strings.ToLower(name)]
	}
	if resource {
		what = "resource"
	}
	switch {
	case t == nil:
		owner, _, dotted := strings.Cut(name, ".")
		if dotted && owner != "" && !slices.ContainsFunc(ts.packages, func(p string) bool { return strings.EqualFold(p, owner) }) {
			return nil, nil
		}
		return nil, fmt.Errorf("there is no %s %.100q%s", what, name, ts.suggest(name))
	case t.Resource.IsValid() && !resource:
		return nil, fmt.Errorf(`%s is a resource; move it to the scene's "resources"`, t.Name)
	case !t.Resource.IsValid() && resource:
		return nil, fmt.Errorf(`%s is a component; move it to an entity's "components"`, t.Name)
	case !t.Saved:
		return nil, fmt.Errorf("the %s %s is not kept in scenes", what, t.Name)
	case t.Key != "":
		return nil, fmt.Errorf(`write %s as %q, beside "components"`, t.Name, t.Key)
	}
	return t, nil
}

func (ts *types) suggest(name string) string {
	var names []string
	for _, t := range ts.list {
		if _, bare, _ := strings.Cut(t.Name, "."); t.Saved && strings.EqualFold(bare, name) {
			return fmt.Sprintf("; did you mean %q?", t.Name)
		} else if t.Saved {
			names = append(names, t.Name)
		}
	}
	return schema.Suggest(name, names)
}
