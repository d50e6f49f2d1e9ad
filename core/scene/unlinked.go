package scene

import (
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// Unlinked holds what a file says of an entity for packages that are not linked, so that it can be written back.
type Unlinked struct {
	// id is the entity's in the file, to which what is kept may refer. Zero is none.
	id int64
	// parent stands in for the component, if no package has the scene key "parent".
	parent archetypes.Entity
	values []keptValue
}

// UnlinkedResources is [Unlinked] for the resources of the present scene.
type UnlinkedResources struct{ values []keptValue }

// A keptValue is a component or a resource as JSON.
type keptValue struct {
	name, json string
	// version is zero if it was merged from layers that disagree.
	version int
	// pins holds the IDs that its files gave for texts in it.
	pins []pin
}

// with returns a copy of these values, and another scene's over them. It shares no memory, which a hash would notice.
func (u UnlinkedResources) with(others []keptValue) (merged UnlinkedResources) {
	for i, v := range slices.Concat(u.values, others) {
		if i >= len(u.values) || !slices.ContainsFunc(others, func(other keptValue) bool { return strings.EqualFold(other.name, v.name) }) {
			v.pins = slices.Clone(v.pins)
			merged.values = append(merged.values, v)
		}
	}
	return merged
}

func (c *compiler) warnUnlinked(name string, value document.Value) {
	const mostWarnings = 100
	if c.unlinked = append(c.unlinked, strings.Clone(name)); len(c.unlinked) > mostWarnings {
		return
	}
	// Two packages can well have types of one name, so only a slip in the package's is worth a hint.
	owner, bare, _ := strings.Cut(name, ".")
	var hint string
	for _, p := range c.types.packages {
		if t := c.types.byName[strings.ToLower(p+"."+bare)]; t != nil && schema.Suggest(owner, []string{p}) != "" {
			hint = `; did you mean "` + t.Name + `"?`
		}
	}
	c.loading.Warn(value.Errorf("the package %.60q is not linked, so %.100s does nothing, and is only kept%s", owner, name, hint))
}

func (c *compiler) unlinkedParent(s scope, parent document.Value) (archetypes.Entity, error) {
	if parent.Kind() == document.Null {
		return 0, nil
	}
	if c.keptIn["parent"] == 0 {
		c.keptIn["parent"], c.unlinked = 1, append(c.unlinked, "parent")
		c.loading.Warn(parent.Errorf(`the package "transform" is not linked, so "parent" does nothing, and is only kept`))
	}
	e, err := s.entity(parent)
	if err != nil {
		return 0, parent.Errorf("parent: %w", err)
	}
	return e, nil
}

// keepIDs makes entities keep their ids if the file has unlinked types, whose values may refer to them.
func (c *compiler) keepIDs(top *file) {
	lists := func(object document.Value) bool {
		for name := range object.Members() {
			if c.types.byName[name] == nil && c.types.byName[strings.ToLower(name)] == nil {
				return true
			}
		}
		return false
	}
	says := func(e entry) bool {
		return lists(e.components) || slices.ContainsFunc(e.overrides, func(o override) bool { return lists(o.components) })
	}
	if len(top.ids) > 0 && (lists(top.resources) || slices.ContainsFunc(top.entries, says)) {
		for _, e := range top.entries {
			c.nodes[e.offset].id = e.id
		}
	}
}

// keptValues returns the unlinked values that have been gathered, by name, each with its layers merged.
func (c *compiler) keptValues() (values []keptValue) {
	order := func(a, b given) int { return strings.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) }
	slices.SortStableFunc(c.kept, order)
	for rest := c.kept; len(rest) > 0; {
		name, count := rest[0].name, 0
		v := keptValue{name: strings.Clone(name), version: rest[0].scope.file.version(name)}
		for ; count < len(rest) && order(rest[count], rest[0]) == 0; count++ {
			if rest[count].scope.file.version(name) != v.version {
				v.version = 0
			}
		}
		v.json = string(v.merge(nil, rest[:count]))
		values, rest = append(values, v), rest[count:]
	}
	return values
}

// merge appends the last of some values, or, where they end in several objects, those with their members merged.
func (v *keptValue) merge(b []byte, layers []given) []byte {
	first := len(layers) - 1
	for first > 0 && layers[first].value.Kind() == document.Object && layers[first-1].value.Kind() == document.Object {
		first--
	}
	if layers = layers[first:]; len(layers) == 1 {
		if f := layers[0].scope.file; len(f.pins) > 0 {
			v.keepPins(f, layers[0].value)
		}
		return layers[0].value.AppendJSON(b)
	}
	var keys []string
	members := map[string][]given{}
	for _, object := range layers {
		for key, value := range object.value.Members() {
			folded := strings.ToLower(key)
			if members[folded] == nil {
				keys = append(keys, key)
			}
			members[folded] = append(members[folded], given{value: value, scope: object.scope})
		}
	}
	b = append(b, '{')
	for i, key := range keys {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = v.merge(append(document.AppendString(b, key), ": "...), members[strings.ToLower(key)])
	}
	return append(b, '}')
}

// keepPins cannot tell which texts are paths, so it takes each that the file has an ID for.
func (v *keptValue) keepPins(f *file, value document.Value) {
	if p, given := f.pin(value.Text()); given && value.Kind() == document.String {
		v.pins = append(v.pins, p)
	}
	for _, item := range value.Items() {
		v.keepPins(f, item)
	}
	for _, member := range value.Members() {
		v.keepPins(f, member)
	}
}
