package scene

import (
	"maps"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/document"
)

func (c *compiler) warnUnlinked(in *file, name string, value document.Value) {
	if in.unlinked = true; c.warned[name] {
		return
	}
	c.warned[strings.Clone(name)] = true
	owner, _, _ := strings.Cut(name, ".")
	hint := c.types.suggest(name)
	// Two packages can well have types of one name, so only a slip of the finger is worth a hint.
	if apart := len(hint) - len(`; did you mean ""?`) - len(name); apart < -1 || apart > 1 {
		hint = ""
	}
	c.loading.Warn(value.Errorf("the package %.60q is not linked, so %.100s does nothing, and is only kept%s", owner, name, hint))
}

func (c *compiler) unlinkedParent(s *scope, parent document.Value) (archetypes.Entity, error) {
	if parent.Kind() == document.Null {
		return 0, nil
	}
	if !c.warned["parent"] {
		c.warned["parent"] = true
		c.loading.Warn(parent.Errorf(`the package "transform" is not linked, so "parent" does nothing, and is only kept`))
	}
	place, err := s.resolve(parent)
	if err != nil {
		return 0, parent.Errorf("parent: %w", err)
	}
	return archetypes.Placeholder(place), nil
}

// keepIDs makes entities keep their ids if the file has unlinked types, whose values may refer to them.
func (c *compiler) keepIDs(top *scope) {
	f := top.file
	if len(f.ids) == 0 {
		return
	}
	for i := 0; i < len(f.entries) && !f.unlinked; i++ {
		for name := range f.entries[i].components.Members() {
			if t, err := c.types.find(name, false); t == nil && err == nil {
				f.unlinked = true
			}
		}
	}
	for i := 0; i < len(f.entries) && f.unlinked; i++ {
		c.nodes[top.places[i]].id = f.entries[i].id
	}
}

// keptValues returns the unlinked values that have been gathered, by name, each with its layers merged.
func (c *compiler) keptValues() (values []keptValue) {
	order := func(a, b given) int { return strings.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) }
	slices.SortStableFunc(c.kept, order)
	for rest := c.kept; len(rest) > 0; {
		var layers []document.Value
		first := rest[0]
		for ; len(rest) > 0 && order(rest[0], first) == 0; rest = rest[1:] {
			layers = append(layers, rest[0].value)
		}
		text := string(appendMerged(nil, layers))
		c.bytes += len(text)
		values = append(values, keptValue{strings.Clone(first.name), text, first.scope.file.version(first.name)})
	}
	return values
}

// appendMerged writes the last of some values, or, where they end in several objects, those with their members merged.
func appendMerged(b []byte, layers []document.Value) []byte {
	first := len(layers) - 1
	for first > 0 && layers[first].Kind() == document.Object && layers[first-1].Kind() == document.Object {
		first--
	}
	if layers = layers[first:]; len(layers) == 1 {
		return layers[0].AppendJSON(b)
	}
	var keys []string
	members := map[string][]document.Value{}
	for _, object := range layers {
		for key, value := range object.Members() {
			folded := strings.ToLower(key)
			if members[folded] == nil {
				keys = append(keys, key)
			}
			members[folded] = append(members[folded], value)
		}
	}
	b = append(b, '{')
	for i, key := range keys {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = appendMerged(append(document.AppendString(b, key), ": "...), members[strings.ToLower(key)])
	}
	return append(b, '}')
}

// unlinkedPins returns the IDs that files with unlinked types give for assets that no linked type names.
func (c *compiler) unlinkedPins(top *file) []pin {
	pins := map[string]pin{}
	for _, f := range append(slices.SortedFunc(maps.Values(c.byPath), func(a, b *file) int { return strings.Compare(a.path, b.path) }), top) {
		if !f.unlinked {
			continue
		}
		own := maps.Clone(f.pins)
		for name := range f.handles {
			delete(own, pinName(name.path))
		}
		maps.Copy(pins, own)
	}
	return slices.SortedFunc(maps.Values(pins), func(a, b pin) int { return strings.Compare(a.path, b.path) })
}
