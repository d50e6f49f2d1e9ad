package session

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/editor/internal/source"
)

// reference returns how the file can name a ref: by its entry's name if that is unique, and otherwise by an id, which it gives.
func (e *edit) reference(r ref) string {
	n := e.named()
	head := n.of(r.key)
	if head == "" || n.count(head) > 1 || r.path != "" && (strings.Contains(head, "/") || n.count(head+"/"+r.path) > 0) {
		if head = e.idOf(r.key); r.path == "" {
			return head
		} else if n.count(head)+n.count(head+"/"+r.path) > 0 {
			e.err = fmt.Errorf("an entity's name would be taken for the id in %.60q; choose another", head+"/"+r.path)
		}
	}
	if r.path != "" {
		head += "/" + r.path
	}
	return source.Quote(head)
}

func (e *edit) idOf(key int) string {
	parse := func(text string) int64 {
		id, _ := strconv.ParseFloat(source.Get(text, "id"), 64) // One with none counts as 0.
		return int64(id)
	}
	n, id := e.named(), parse(e.text(key))
	if id == 0 {
		if n.lastID < 0 {
			for _, entry := range slices.Concat(e.file.scene.Entries, e.scene.Entries) {
				n.lastID = max(n.lastID, parse(entry.Text))
			}
		}
		// In a path, a name wins over an id.
		for n.lastID++; n.count(strconv.FormatInt(n.lastID, 10)) > 0; {
			n.lastID++
		}
		id = n.lastID
		e.setText(key, source.SetFirst(e.text(key), strconv.FormatInt(id, 10), "id"))
	}
	return strconv.FormatInt(id, 10)
}

func (e *edit) referenceTo(entity archetypes.Entity) (string, error) {
	t := e.targetOf(entity)
	if key := e.named().fresh[entity]; key != 0 {
		t.ref = ref{key: key}
	}
	if !e.w.Alive(entity) {
		return "null", nil
	} else if t.key == 0 {
		return "null", fmt.Errorf("%s is not of this scene, so the scene cannot refer to it", e.describeEntity(t))
	}
	return e.reference(t.ref), nil
}

// redirect gives each reference in some entries, or for the key 0 in the resources, to change, which returns other text for
// it or nothing. References mean what they did before the edit.
func (e *edit) redirect(keys []int, change func(to ref, text string) string) {
	for _, key := range keys {
		w := walk{edit: e, text: e.text(key)}
		if key == 0 {
			resources, _ := source.Find(w.text, "resources")
			w.components(resources)
		} else {
			w.entity(source.Root(w.text))
		}
		hadID, text := source.Get(w.text, "id") != "", w.text
		for _, at := range slices.Backward(w.found) {
			parsed, _ := document.Parse("", []byte(at.In(w.text))) // It is a part of what has been read.
			place, err := e.file.draft.Find(parsed)
			if err != nil {
				continue
			}
			to, _ := e.file.refAt(place)
			if next := change(to, at.In(w.text)); next != "" {
				text = text[:at.Start] + next + text[at.End:]
			}
		}
		if text == w.text {
			continue
		}
		// An entry that refers to itself may have been given an id meanwhile.
		if id := source.Get(e.text(key), "id"); !hadID && id != "" {
			text = source.SetFirst(text, id, "id")
		}
		e.setText(key, text)
	}
}

// maxSought is the most names that are quicker to search the entries' texts for than reading all their references is.
const maxSought = 16

// referrers returns 0, for the resources, and the keys of at least those entries that refer to some others, or with some names.
func (e *edit) referrers(to []int, names ...string) []int {
	all := len(to) > maxSought
	for _, key := range to[:min(len(to), maxSought)] {
		// An id can be spelt in many ways, and a copy of a prefab can have its root's name.
		text := e.file.scene.Entries[e.file.indices[key]].Text
		name := source.Get(text, "name")
		all = all || source.Get(text, "id") != "" || name == "" && source.Get(text, "prefab") != ""
		names = append(names, source.Unquote(name))
	}
	keys := []int{0}
	for _, entry := range e.scene.Entries {
		mentions := func(name string) bool { return name != "" && strings.Contains(entry.Text, name) }
		if all || mentions(`\`) || slices.ContainsFunc(names, mentions) {
			keys = append(keys, entry.Key)
		}
	}
	return keys
}

// A walk finds the references in a text, by the registry's types. It cannot in components that are not linked.
type walk struct {
	*edit
	text  string
	found []source.Span
}

func (w *walk) entity(at source.Span) {
	for item := range source.Items(w.text, at) {
		switch key := strings.ToLower(item.Key); key {
		case "components":
			w.components(item.Value)
		case "overrides":
			for override := range source.Items(w.text, item.Value) {
				if inEntityForm(override.Value.In(w.text)) {
					w.entity(override.Value)
				} else {
					w.components(override.Value)
				}
			}
		default:
			if t := w.types.byKey[key]; t != nil {
				described := w.stored(t)
				if len(described.Fields) == 1 && !described.Serialized() {
					described = described.Fields[0].Type
				}
				w.value(described, item.Value)
			}
		}
	}
}

func (w *walk) components(at source.Span) {
	for item := range source.Items(w.text, at) {
		if t := w.types.named(item.Key); t != nil {
			w.value(w.stored(t), item.Value)
		}
	}
}

// stored describes a type in the version that the file has.
func (w *walk) stored(t *core.TypeInfo) *schema.Type {
	if len(t.Past) == 0 {
		return t.Type
	}
	version, _ := strconv.Atoi(source.Get(w.scene.Outer, "versions", t.Name)) // One that is left out is 1.
	if behind := t.History.Version() - max(version, 1); behind > 0 && behind <= len(t.Past) {
		return t.Past[len(t.Past)-behind]
	}
	return t.Type
}

func (w *walk) value(t *schema.Type, at source.Span) {
	switch t.Kind {
	case schema.Entity:
		if at.In(w.text) != "null" {
			w.found = append(w.found, at)
		}
	case schema.Optional:
		w.value(t.Elem, at)
	case schema.Struct, schema.List, schema.Map, schema.Any:
		for item := range source.Items(w.text, at) {
			switch {
			case t.Kind == schema.Any && item.Key == "$entity":
				w.value(&schema.Type{Kind: schema.Entity}, item.Value)
			case t.Kind == schema.Any:
				w.value(t, item.Value)
			case t.Kind != schema.Struct:
				w.value(t.Elem, item.Value)
			case t.Field(item.Key) != nil:
				w.value(t.Field(item.Key).Type, item.Value)
			}
		}
	default:
	}
}
