package scene

import (
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/document"
)

// A layer is a statement in one use of its file. Layers apply from the innermost prefab outwards.
type layer struct {
	statement
	scope scope
}

// A node is an entity of the whole scene.
type node struct {
	first layer
	rest  []layer
	// root is the placeholder of its prefab's first entity, which is its parent unless a layer names another.
	root archetypes.Entity
	// id is the one that it keeps, if any.
	id int64
}

// layers yields the node's, innermost first.
func (n *node) layers(yield func(*layer) bool) {
	for i, more := 0, yield(&n.first); more && i < len(n.rest); i++ {
		more = yield(&n.rest[i])
	}
}

// expand adds a file's entities, with those of its prefabs.
func (c *compiler) expand(f *file, prefab bool) {
	s := scope{f, len(c.nodes)}
	for i := range f.entries {
		c.expandEntry(s, i, prefab)
	}
}

func (c *compiler) expandEntry(s scope, i int, prefab bool) {
	cover := func(place int, said statement) { c.nodes[place].rest = append(c.nodes[place].rest, layer{said, s}) }
	e, place := &s.file.entries[i], len(c.nodes)
	if e.prefab == nil {
		c.nodes = append(c.nodes, node{first: layer{e.statement, s}})
	} else {
		c.expand(e.prefab, true)
		cover(place, e.statement)
	}
	for _, o := range e.overrides {
		cover(place+o.offset, o.statement)
	}
	if prefab && i > 0 {
		c.nodes[place].root = archetypes.Placeholder(s.start)
	}
}

// A given is one layer's value for one type.
type given struct {
	// of is nil for a type that is not linked.
	of    *Type
	name  string
	value document.Value
	scope scope
}

// maxComponents is the most that one object lists.
const maxComponents = 1024

// gather adds to given and kept what an object of components or resources has.
func (c *compiler) gather(s scope, object document.Value, resources bool) error {
	if object.Len() > maxComponents {
		return object.Errorf("there are more than %d components or resources here", maxComponents)
	}
	c.objects++
	for name, value := range object.Members() {
		t, err := c.types.find(name, resources)
		if err != nil {
			return value.Errorf("%w", err)
		}
		var last int
		if t != nil {
			last, c.listedIn[t.index] = c.listedIn[t.index], c.objects
		} else {
			folded := strings.ToLower(name)
			if last, c.keptIn[folded] = c.keptIn[folded], c.objects; last == 0 {
				c.warnUnlinked(name, value)
			}
		}
		if last == c.objects {
			return value.Errorf("%.100s is given twice", name)
		}
		c.give(given{t, name, value, s})
	}
	return nil
}

// give adds a value. Null takes away what earlier layers gave, unless it is a value of the type.
func (c *compiler) give(g given) {
	list := &c.given
	if g.of == nil {
		list = &c.kept
	}
	if g.value.Kind() != document.Null || g.of != nil && g.of.takesNull() {
		*list = append(*list, g)
		return
	}
	*list = slices.DeleteFunc(*list, func(old given) bool { return old.of == g.of && (g.of != nil || strings.EqualFold(old.name, g.name)) })
}

// gatherEntity fills given and kept for a node, and returns the parent if no package has that key.
func (c *compiler) gatherEntity(n *node) (unlinkedParent archetypes.Entity, err error) {
	c.given, c.kept = c.given[:0], c.kept[:0]
	if c.types.parent == nil {
		unlinkedParent = n.root
	} else if n.root != 0 {
		c.given = append(c.given, given{of: c.types.parent})
	}
	for l := range n.layers {
		for key, value := range l.entity.Members() {
			for _, t := range c.types.keyed {
				if len(key) == len(t.facts.Key) && strings.EqualFold(key, t.facts.Key) {
					c.give(given{t, t.facts.Key, value, l.scope})
				}
			}
			if c.types.parent == nil && strings.EqualFold(key, "parent") {
				if unlinkedParent, err = c.unlinkedParent(l.scope, value); err != nil {
					return 0, err
				}
			}
		}
		if err := c.gather(l.scope, l.components, false); err != nil {
			return 0, err
		}
	}
	return unlinkedParent, nil
}
