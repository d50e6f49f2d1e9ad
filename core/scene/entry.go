package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// A statement is what a file says of one entity in one place.
type statement struct {
	// entity is Absent for an override that lists only components.
	entity, components document.Value
}

// An entry is one item of a file's "entities".
type entry struct {
	statement
	// offset is its place among the entities that the file stands for. The others of its prefab follow it.
	offset    int
	id        int64
	prefab    *file
	overrides []override
}

// An override changes the entity at an offset in a prefab.
type override struct {
	statement
	offset int
}

// The keys that every entity can have, as places in [types.keys]. Packages add more with core.SceneKey.
const (
	keyComponents = iota
	keyID
	keyPrefab
	keyOverrides
)

func (e *entry) name() string {
	if name := e.entity.Member("name"); name.Kind() != document.Absent || e.prefab == nil {
		return name.Text()
	}
	return e.prefab.entries[0].name()
}

func (c *compiler) readEntries(f *file, entities document.Value) error {
	c.open = append(c.open, f.path)
	defer func() { c.open = c.open[:len(c.open)-1] }()
	f.entries = make([]entry, entities.Len())
	for i, value := range entities.Items() {
		if err := c.readEntry(f, i, value); err != nil {
			return err
		}
		if f.size > maxEntities {
			return value.Errorf("with its prefabs, the scene has more than %d entities", maxEntities)
		} else if f.expanded > maxExpanded {
			return value.Errorf("with its prefabs written out, the scene is larger than %d GiB", maxExpanded>>30)
		}
	}
	return nil
}

// readKeys checks an entity's keys, and returns the values of those that have constants. One that is null is Absent.
func (c *compiler) readKeys(entity document.Value, what string) (values [keyOverrides + 1]document.Value, err error) {
	if err := entity.Expect(document.Object, what); err != nil {
		return values, err
	}
	clear(c.keysGiven)
	for key, v := range entity.Members() {
		switch at := c.types.key(key); {
		case at < 0 && strings.Contains(key, "."):
			return values, v.Errorf(`%s has the unknown key %.60q; components go inside "components"`, what, key)
		case at < 0:
			return values, v.Errorf("%s has the unknown key %.60q%s", what, key, schema.Suggest(key, c.types.keys))
		case c.keysGiven[at]:
			return values, v.Errorf("%s has %q twice", what, c.types.keys[at])
		default:
			if c.keysGiven[at] = true; at < len(values) && v.Kind() != document.Null {
				values[at] = v
			}
		}
	}
	return values, optional(values[keyComponents], document.Object, `"components"`)
}

func (c *compiler) readEntry(f *file, i int, value document.Value) error {
	values, err := c.readKeys(value, "an entity")
	if err != nil {
		return err
	}
	e := &f.entries[i]
	e.entity, e.components, e.offset = value, values[keyComponents], f.size
	f.size++
	if id := values[keyID]; id.Kind() != document.Absent {
		if err := f.readID(i, id); err != nil {
			return err
		}
	}
	if path := values[keyPrefab]; path.Kind() != document.Absent {
		if e.prefab, err = c.prefab(f, path); err != nil {
			return err
		}
		f.size, f.expanded, f.nesting = e.offset+e.prefab.size, f.expanded+e.prefab.expanded, max(f.nesting, e.prefab.nesting+1)
	}
	if overrides := values[keyOverrides]; overrides.Kind() != document.Absent {
		return c.readOverrides(e, overrides)
	}
	return nil
}

func (f *file) readID(i int, v document.Value) error {
	id, ok := wholeNumber(v)
	if !ok || v.Kind() != document.Number {
		return v.Errorf(`an "id" must be a whole number from 1, not %s`, v)
	}
	if other, taken := f.ids[id]; taken {
		return v.Errorf("the entity on line %d has the id %d too", f.entries[other].entity.Line(), id)
	}
	f.ids[id], f.entries[i].id = i, id
	return nil
}

func (c *compiler) prefab(in *file, v document.Value) (*file, error) {
	if err := v.Expect(document.String, `"prefab"`); err != nil {
		return nil, err
	}
	reference := in.reference(v.Text())
	f := c.byReference[reference]
	if f == nil {
		contents, err := c.loading.Read(reference)
		if err != nil {
			return nil, v.Errorf("prefab: %w", err)
		}
		if at := slices.Index(c.open, contents.Path); at >= 0 {
			return nil, v.Errorf("prefabs hold each other in a cycle: %s holds %s", strings.Join(c.open[at:], " holds "), contents.Path)
		}
		if f = c.byPath[contents.Path]; f == nil && len(c.open) <= maxNesting {
			if f, err = c.outline(contents, true); err != nil {
				return nil, fmt.Errorf("%w\n\tin the prefab that %s:%d names", err, v.File(), v.Line())
			}
		}
		c.byReference[reference], c.byPath[contents.Path] = f, f
	}
	if f == nil || len(c.open)+f.nesting > maxNesting {
		return nil, v.Errorf("prefabs nest more than %d deep", maxNesting)
	}
	return f, nil
}

func (c *compiler) readOverrides(e *entry, overrides document.Value) error {
	if err := overrides.Expect(document.Object, `"overrides"`); err != nil {
		return err
	} else if e.prefab == nil && overrides.Len() > 0 {
		return overrides.Errorf(`"overrides" changes the entities of a "prefab", and this entity has none`)
	}
	given := map[int]bool{}
	for path, value := range overrides.Members() {
		offset, err := e.prefab.find(path)
		switch {
		case err != nil:
			return value.Errorf("overrides: %w", err)
		case given[offset]:
			return value.Errorf("overrides: %.60q is given twice", path)
		case value.Kind() == document.Null:
			return value.Errorf(`overrides: a prefab's entity cannot be taken out; give %.60q {"core.Disabled": {}}`, path)
		}
		said, err := c.readOverride(value)
		if err != nil {
			return err
		}
		given[offset], e.overrides = true, append(e.overrides, override{said, offset})
	}
	return nil
}

// readOverride takes a list of components, or the form of an entity, which can change scene keys too.
func (c *compiler) readOverride(value document.Value) (statement, error) {
	const what = "an override"
	asEntity := false
	for key := range value.Members() {
		asEntity = asEntity || c.types.key(key) >= 0
	}
	if !asEntity {
		return statement{components: value}, value.Expect(document.Object, what)
	}
	values, err := c.readKeys(value, what)
	for key := keyID; key <= keyOverrides && err == nil; key++ {
		if values[key].Kind() != document.Absent {
			err = values[key].Errorf("%s cannot have %q", what, c.types.keys[key])
		}
	}
	return statement{value, values[keyComponents]}, err
}
