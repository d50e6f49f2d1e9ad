package scene

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core/internal/backstage"
	"github.com/weft-engine/weft/core/schema"
)

// A Type is a component that files can hold, as [Compiler.Component] describes it. It must not be changed.
type Type struct {
	// Name is "<package>.<Type>".
	Name   string
	Schema *schema.Type
	// History holds the migrations, and so the version.
	History archetypes.History

	facts backstage.TypeFacts
	// past describes the type that each migration takes.
	past  []*schema.Type
	index int
	codec *codec.Type
	// link is the number of an owned relation's Entity field.
	link int
}

// keyField returns the field that is written after a scene key, or nil if the whole value is.
func keyField(t *schema.Type) *schema.Field {
	if len(t.Fields) == 1 && !t.Serialized() {
		return &t.Fields[0]
	}
	return nil
}

// keyed returns the part of a value that is written after its scene key.
func keyed(t *schema.Type, v reflect.Value) (*schema.Type, reflect.Value) {
	if f := keyField(t); f != nil {
		return f.Type, v.FieldByIndex(f.Index)
	}
	return t, v
}

// takesNull reports whether some value of the type is written as null.
func (t *Type) takesNull() bool {
	written := t.Schema
	if t.facts.Key != "" {
		written, _ = keyed(written, t.facts.Default)
	}
	return written.Kind == schema.Entity || written.Kind == schema.Optional
}

// owner returns the target in a value of an owned relation.
func (t *Type) owner(v reflect.Value) archetypes.Entity {
	return archetypes.Entity(v.Field(t.link).Uint())
}

// types is an app's registry, as scenes see it.
type types struct {
	packages []string
	// list is sorted by name.
	list   []*Type
	byName map[string]*Type
	byGo   map[reflect.Type]*Type
	// keys lists what an entity can have, and keyed the types behind some of them.
	keys  []string
	keyed []*Type
	// parent is the component with that scene key, or nil.
	parent, unlinked *Type
	checks           checks
}

func (ts *types) fill(packages []string, list []*Type) {
	slices.SortFunc(list, func(a, b *Type) int { return strings.Compare(a.Name, b.Name) })
	*ts = types{
		packages: packages, list: list, byName: map[string]*Type{}, byGo: map[reflect.Type]*Type{},
		keys: []string{keyComponents: "components", keyID: "id", keyPrefab: "prefab", keyOverrides: "overrides", "name", "parent", "$comment"},
	}
	for i, t := range list {
		t.index, t.codec = i, codec.For(t.Schema.Go)
		ts.byName[t.Name], ts.byName[strings.ToLower(t.Name)], ts.byGo[t.Schema.Go] = t, t, t
		for t.facts.Owned && t.Schema.Go.Field(t.link).Type != reflect.TypeFor[archetypes.Entity]() {
			t.link++
		}
		if t.facts.Key == "" || !t.facts.Saved {
			continue
		}
		if ts.keyed = append(ts.keyed, t); ts.key(t.facts.Key) < 0 {
			ts.keys = append(ts.keys, t.facts.Key)
		}
		if t.facts.Key == "parent" {
			ts.parent = t
		}
	}
	ts.unlinked = ts.byGo[reflect.TypeFor[Unlinked]()]
}

// key returns the place in keys of one in any letter case, or -1.
func (ts *types) key(key string) int {
	if at := slices.Index(ts.keys, key); at >= 0 {
		return at
	}
	return slices.IndexFunc(ts.keys, func(known string) bool { return strings.EqualFold(known, key) })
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
	case t.facts.Resource.IsValid() && !resource:
		return nil, fmt.Errorf(`%s is a resource; move it to the scene's "resources"`, t.Name)
	case !t.facts.Resource.IsValid() && resource:
		return nil, fmt.Errorf(`%s is a component; move it to an entity's "components"`, t.Name)
	case !t.facts.Saved:
		return nil, fmt.Errorf("the %s %s is not kept in scenes", what, t.Name)
	case t.facts.Key != "":
		return nil, fmt.Errorf(`write %s as %q, beside "components"`, t.Name, t.facts.Key)
	}
	return t, nil
}

func (ts *types) suggest(name string) string {
	var names []string
	for _, t := range ts.list {
		if _, bare, _ := strings.Cut(t.Name, "."); t.facts.Saved && strings.EqualFold(bare, name) {
			return fmt.Sprintf("; did you mean %q?", t.Name)
		} else if t.facts.Saved {
			names = append(names, t.Name)
		}
	}
	return schema.Suggest(name, names)
}
