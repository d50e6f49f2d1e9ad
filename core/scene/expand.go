package scene

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// A scope is one use of a file, in which its names and ids mean entities of the whole scene.
type scope struct {
	file *file
	// places has the entity for each of the file's entries, and inner the scope of each that is a prefab.
	places []int
	inner  map[int]*scope
}

// A layer is what one file says of one entity. Layers apply from the innermost prefab outwards.
type layer struct {
	scope *scope
	// entity is Absent for an override.
	entity, components document.Value
}

// A node is an entity of the whole scene.
type node struct {
	first layer
	rest  []layer
	// root is one more than the place of the prefab's first entity, which is the parent unless a layer names another.
	root int
	id   int64
}

func (n *node) last() layer {
	for _, l := range slices.Backward(n.rest) {
		if l.entity.Kind() != document.Absent {
			return l
		}
	}
	return n.first
}

// expand adds a file's entities, with those of its prefabs.
func (c *compiler) expand(f *file, prefab bool) (*scope, error) {
	s := &scope{file: f, places: make([]int, len(f.entries))}
	for i := range f.entries {
		e := &f.entries[i]
		s.places[i] = len(c.nodes)
		if own := (layer{s, e.value, e.components}); e.prefab == nil {
			c.nodes = append(c.nodes, node{first: own})
		} else if err := c.instance(s, i, own); err != nil {
			return nil, err
		}
		if prefab && i > 0 {
			c.nodes[s.places[i]].root = s.places[0] + 1
		}
	}
	return s, nil
}

func (c *compiler) instance(s *scope, i int, own layer) error {
	e := &s.file.entries[i]
	inner, err := c.expand(e.prefab, true)
	if err != nil {
		return err
	}
	if s.inner == nil {
		s.inner = map[int]*scope{}
	}
	s.inner[i] = inner
	if err := c.cover(s.places[i], own); err != nil {
		return err
	}
	for path, components := range e.overrides.Members() {
		place, err := inner.find(path)
		if err != nil {
			return components.Errorf("overrides: %w", err)
		}
		if components.Kind() == document.Null {
			return components.Errorf(`overrides: a prefab's entity cannot be taken out; give %.60q {"core.Disabled": {}}`, path)
		}
		if err := components.Expect(document.Object, "an override"); err != nil {
			return err
		}
		// An override reads well in the form of an entity, too.
		if wrapped := components.Member("components"); wrapped.Kind() == document.Object && components.Len() == 1 {
			components = wrapped
		}
		if err := c.cover(place, layer{scope: s, components: components}); err != nil {
			return err
		}
	}
	return nil
}

// maxLayers bounds the work that a few small files can stand for.
const maxLayers = 2 * MaxEntities

func (c *compiler) cover(place int, l layer) error {
	if c.layers++; c.layers > maxLayers {
		return &document.Error{File: l.scope.file.path, Err: fmt.Errorf("the scene has more than %d prefabs and overrides in all", maxLayers)}
	}
	c.nodes[place].rest = append(c.nodes[place].rest, l)
	return nil
}

// resolve returns the place of the entity that a name or an id stands for.
func (s *scope) resolve(reference document.Value) (int, error) {
	if reference.Kind() == document.String {
		return s.find(reference.Text())
	}
	id, ok := wholeNumber(reference)
	if !ok {
		return 0, fmt.Errorf("expected an entity's name or id, or null, not %s", reference)
	}
	at, known := s.file.ids[id]
	if !known {
		return 0, fmt.Errorf("no entity in this file has the id %d", id)
	}
	return s.places[at], nil
}

// find takes a name, or names with slashes between them that lead into prefabs. An id can stand for a name.
func (s *scope) find(path string) (int, error) {
	name, rest, deeper := path, "", false
	at, count := s.file.named(name)
	if count == 0 {
		name, rest, deeper = strings.Cut(path, "/")
		at, count = s.file.named(name)
	}
	if id, err := strconv.ParseInt(name, 10, 64); count == 0 && err == nil {
		if place, known := s.file.ids[id]; known {
			at, count = place, 1
		}
	}
	switch {
	case count > 1:
		return 0, fmt.Errorf(`several entities in %s are called %.60q; rename one, or give it an "id" and use that`, s.file.path, name)
	case count == 0:
		const mostCompared = 10_000
		var names []string
		if len(s.file.names) <= mostCompared {
			names = slices.Sorted(maps.Keys(s.file.names))
		}
		return 0, fmt.Errorf("no entity in %s is called %.60q%s", s.file.path, name, schema.Suggest(name, names))
	case !deeper:
		return s.places[at], nil
	case s.inner[at] == nil:
		return 0, fmt.Errorf("%.60q is not a prefab, so there is no %.60q", name, path)
	}
	return s.inner[at].find(rest)
}
