package scene

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// A scope is one use of a file, in which its names and ids mean entities of the whole scene.
type scope struct {
	file *file
	// start is the place of its first entity.
	start int
}

// entity returns the placeholder for the entity that a name or an id stands for.
func (s scope) entity(reference document.Value) (archetypes.Entity, error) {
	if reference.Kind() == document.String {
		offset, err := s.file.find(reference.Text())
		return archetypes.Placeholder(s.start + offset), err
	}
	id, ok := wholeNumber(reference)
	if !ok {
		return 0, fmt.Errorf("expected an entity's name or id, or null, not %s", reference)
	}
	at, known := s.file.ids[id]
	if !known {
		return 0, fmt.Errorf("no entity in this file has the id %d", id)
	}
	return archetypes.Placeholder(s.start + s.file.entries[at].offset), nil
}

func (c *compiler) entity(reference document.Value) (archetypes.Entity, error) {
	return c.scope.entity(reference)
}

func (c *compiler) asset(of reflect.Type, path string) (handle uint64, err error) {
	f, name := c.scope.file, assetName{of, path}
	if handle = f.handles[name]; handle == 0 {
		handle, err = c.loading.Need(of, f.reference(path))
		f.handles[name] = handle
	}
	return handle, err
}

// find returns the offset for a name, or for names with slashes between them that lead into prefabs. An id can stand for a name.
func (f *file) find(path string) (offset int, err error) {
	name, rest, deeper := path, "", false
	at, known := f.named(name)
	if !known {
		name, rest, deeper = strings.Cut(path, "/")
		at, known = f.named(name)
	}
	if !known {
		id, _ := strconv.ParseInt(name, 10, 64) // What is no number gives no id.
		at, known = f.ids[id]
	}
	switch {
	case !known:
		return 0, fmt.Errorf("no entity in %s is called %.60q%s", f.path, name, f.suggest(name))
	case at < 0:
		return 0, fmt.Errorf(`several entities in %s are called %.60q; rename one, or give it an "id" and use that`, f.path, name)
	case deeper && f.entries[at].prefab == nil:
		return 0, fmt.Errorf("%.60q is not a prefab, so there is no %.60q", name, path)
	case deeper:
		offset, err = f.entries[at].prefab.find(rest)
	}
	return f.entries[at].offset + offset, err
}

func (f *file) suggest(name string) string {
	const mostCompared = 10_000
	if len(f.names) > mostCompared {
		return ""
	}
	hint := schema.Suggest(name, slices.Sorted(maps.Keys(f.names)))
	// The two can look the same.
	if hint != "" && strings.ContainsFunc(name+hint, func(r rune) bool { return unicode.Is(unicode.Mn, r) }) {
		hint += " (an accent is a character of its own in one of them; copy the name)"
	}
	return hint
}

// named returns the place in entries of the one with a name, or -1 if several have it.
func (f *file) named(name string) (at int, known bool) {
	if f.names == nil {
		f.names = make(map[string]int, len(f.entries))
		for i := range f.entries {
			name := f.entries[i].name()
			if _, taken := f.names[name]; taken {
				f.names[name] = -1
			} else if name != "" {
				f.names[name] = i
			}
		}
	}
	at, known = f.names[name]
	return at, known
}
