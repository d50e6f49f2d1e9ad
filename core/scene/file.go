package scene

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// A file is a scene or a prefab whose outline has been read, with those of its prefabs.
type file struct {
	path      string
	resources document.Value
	entries   []entry
	// versions and pins are by names in lower case.
	versions map[string]int
	pins     map[string]pin
	// size is the number of entities that it stands for, and nesting the longest chain of prefabs under it.
	size, nesting int

	// names and ids give places in entries. Names is made when first needed, and has -1 for a name that several have.
	names map[string]int
	ids   map[int64]int
	// handles remembers the assets that it has named, and unlinked is set once it has named an unlinked type.
	handles  map[assetName]uint64
	unlinked bool
}

type assetName struct {
	of   reflect.Type
	path string
}

// An entry is one item of a file's "entities".
type entry struct {
	value, components, overrides document.Value
	prefab                       *file
	id                           int64
}

func (e *entry) name() string {
	if name := e.value.Member("name"); name.Kind() != document.Absent || e.prefab == nil {
		return name.Text()
	}
	return e.prefab.entries[0].name()
}

func wholeNumber(v document.Value) (int64, bool) {
	f, err := strconv.ParseFloat(v.Text(), 64)
	return int64(f), err == nil && f == math.Trunc(f) && f >= 1 && f <= 1<<53
}

// optional checks the kind of a value that can be left out, or be null.
func optional(v document.Value, kind document.Kind, what string) error {
	if v.Kind() <= document.Null {
		return nil
	}
	return v.Expect(kind, what)
}

func (c *compiler) outline(contents assets.Contents) (*file, error) {
	root, err := contents.Parse()
	if err != nil {
		return nil, err
	}
	// A newer file can have keys that would only be confusing to complain of.
	if v := root.Member("version"); v.Kind() != document.Absent {
		if n, ok := wholeNumber(v); !ok {
			return nil, v.Errorf("the version must be a whole number from 1, not %s", v)
		} else if n > Version {
			return nil, v.Errorf("the scene has format version %d, and this program reads up to version %d; a newer program wrote it", n, Version)
		}
	}
	top, err := schema.Keys(root, "a scene", "entities", "resources", "versions", "assets", "version")
	if err != nil {
		return nil, err
	}
	entities, versions, pins := top[0], top[2], top[3]
	f := &file{path: contents.Path, resources: top[1], ids: map[int64]int{}, handles: map[assetName]uint64{}}
	err = errors.Join(optional(entities, document.List, `"entities"`), optional(f.resources, document.Object, `"resources"`),
		f.readVersions(c.types, versions), f.readPins(pins))
	if err != nil {
		return nil, err
	}
	c.open = append(c.open, f.path)
	defer func() { c.open = c.open[:len(c.open)-1] }()
	f.entries = make([]entry, entities.Len())
	for i, value := range entities.Items() {
		if err := c.entry(f, i, value); err != nil {
			return nil, err
		}
		if f.size > MaxEntities {
			return nil, value.Errorf("with its prefabs, the scene has more than %d entities", MaxEntities)
		}
	}
	return f, nil
}

func (f *file) readVersions(ts *types, versions document.Value) error {
	f.versions = map[string]int{}
	for name, v := range versions.Members() {
		n, ok := wholeNumber(v)
		if !ok || n > math.MaxInt32 {
			return v.Errorf("the version of %.100s must be a whole number from 1, not %s", name, v)
		}
		if ts.byName[strings.ToLower(name)] == nil {
			if _, err := ts.find(name, false); err != nil {
				return v.Errorf("versions: %w", err)
			}
		}
		f.versions[strings.ToLower(name)] = int(n)
	}
	return optional(versions, document.Object, `"versions"`)
}

func (f *file) version(name string) int {
	if len(f.versions) == 0 {
		return 1
	}
	return max(1, f.versions[strings.ToLower(name)])
}

func pinName(path string) string { return strings.ToLower(strings.ReplaceAll(path, `\`, "/")) }

func (f *file) readPins(pins document.Value) error {
	f.pins = map[string]pin{}
	for path, v := range pins.Members() {
		id, err := assets.ParseID(v.Text())
		if err != nil {
			return v.Errorf("assets: %.100s: %w", path, err)
		}
		f.pins[pinName(path)] = pin{strings.Clone(path), id}
	}
	return optional(pins, document.Object, `"assets"`)
}

func (f *file) reference(path string) assets.Reference {
	return assets.Reference{Path: path, From: f.path, ID: f.pins[pinName(path)].id}
}

// The keys that every entity can have. Packages add more with core.SceneKey.
const (
	keyComponents = iota
	keyName
	keyParent
	keyID
	keyPrefab
	keyOverrides
	keyComment
)

func (c *compiler) entry(f *file, i int, value document.Value) error {
	if err := value.Expect(document.Object, "an entity"); err != nil {
		return err
	}
	e := &f.entries[i]
	e.value, f.size = value, f.size+1
	clear(c.keysGiven)
	for key, v := range value.Members() {
		at := slices.Index(c.keys, key)
		if at < 0 {
			at = slices.IndexFunc(c.keys, func(known string) bool { return strings.EqualFold(known, key) })
		}
		if at < 0 && strings.Contains(key, ".") {
			return v.Errorf(`an entity has the unknown key %.60q; components go inside "components"`, key)
		} else if at < 0 {
			return v.Errorf("an entity has the unknown key %.60q%s", key, schema.Suggest(key, c.keys))
		} else if c.keysGiven[at] {
			return v.Errorf("an entity has %q twice", c.keys[at])
		}
		var err error
		switch c.keysGiven[at] = true; {
		case v.Kind() == document.Null:
		case at == keyComponents:
			e.components, err = v, v.Expect(document.Object, `"components"`)
		case at == keyOverrides:
			e.overrides, err = v, v.Expect(document.Object, `"overrides"`)
		case at == keyID:
			err = f.readID(i, v)
		case at == keyPrefab:
			if e.prefab, err = c.prefab(f, v); err == nil {
				f.size, f.nesting = f.size+e.prefab.size-1, max(f.nesting, e.prefab.nesting+1)
			}
		}
		if err != nil {
			return err
		}
	}
	if e.prefab == nil && e.overrides.Len() > 0 {
		return e.overrides.Errorf(`"overrides" changes the entities of a "prefab", and this entity has none`)
	}
	return nil
}

func (f *file) readID(i int, v document.Value) error {
	id, ok := wholeNumber(v)
	if !ok || v.Kind() != document.Number {
		return v.Errorf(`an "id" must be a whole number from 1, not %s`, v)
	}
	if other, taken := f.ids[id]; taken {
		return v.Errorf("the entity on line %d has the id %d too", f.entries[other].value.Line(), id)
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
		if f = c.byPath[contents.Path]; f == nil && len(c.open) <= MaxNesting {
			if f, err = c.outline(contents); err == nil {
				err = c.checkPrefab(f)
			}
			if err != nil {
				return nil, fmt.Errorf("%w\n\tin the prefab that %s:%d names", err, v.File(), v.Line())
			}
		}
		c.byReference[reference], c.byPath[contents.Path] = f, f
	}
	if f == nil || len(c.open)+f.nesting > MaxNesting {
		return nil, v.Errorf("prefabs nest more than %d deep", MaxNesting)
	}
	return f, nil
}

func (c *compiler) checkPrefab(f *file) error {
	if len(f.entries) == 0 {
		return &document.Error{File: f.path, Err: errors.New("a prefab needs at least one entity")}
	}
	if f.resources.Len() > 0 {
		c.loading.Warn(f.resources.Errorf("the file is used as a prefab, so its resources are ignored"))
	}
	return nil
}

// named returns the place in entries of the one with a name, and how many have it: none, one, or two for more.
func (f *file) named(name string) (at, count int) {
	if f.names == nil {
		f.names = map[string]int{}
		for i := range f.entries {
			name := f.entries[i].name()
			if _, taken := f.names[name]; taken {
				f.names[name] = -1
			} else if name != "" {
				f.names[name] = i
			}
		}
	}
	at, known := f.names[name]
	if !known {
		return 0, 0
	} else if at < 0 {
		return 0, 2
	}
	return at, 1
}
