package scene

import (
	"errors"
	"math"
	"reflect"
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
	// versions is by names in lower case, and pins by the ID that each path stands for, however it is spelt.
	versions map[string]int
	pins     map[assets.ID]pin
	// size is the number of entities that it stands for, and nesting the longest chain of prefabs under it.
	size, nesting int
	// expanded is what it counts towards maxExpanded.
	expanded int64

	// names and ids give places in entries. Names is made when first needed, and has -1 for a name that several have.
	names map[string]int
	ids   map[int64]int
	// handles remembers the assets that it has named.
	handles map[assetName]uint64
}

type assetName struct {
	of   reflect.Type
	path string
}

// A pin is the ID that a file gives for a path.
type pin struct {
	path string
	id   assets.ID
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

func checkFormat(version document.Value) error {
	switch n, whole := wholeNumber(version); {
	case version.Kind() == document.Absent:
	case !whole:
		return version.Errorf("the version must be a whole number from 1, not %s", version)
	case n > formatVersion:
		return version.Errorf("the scene has format version %d, and this program reads up to version %d; a newer program wrote it", n, formatVersion)
	}
	return nil
}

func (c *compiler) outline(contents assets.Contents, prefab bool) (*file, error) {
	root, err := contents.Parse()
	if err != nil {
		return nil, err
	}
	// A newer file can have keys that would only be confusing to complain of.
	if err := checkFormat(root.Member("version")); err != nil {
		return nil, err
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
	if prefab {
		if f.expanded = entities.Size(); entities.Len() == 0 {
			return nil, &document.Error{File: f.path, Err: errors.New("a prefab needs at least one entity")}
		} else if f.resources.Len() > 0 {
			c.loading.Warn(f.resources.Errorf("the file is used as a prefab, so its resources are ignored"))
			f.resources = document.Value{}
		}
	}
	return f, c.readEntries(f, entities)
}

func (f *file) readVersions(ts *types, versions document.Value) error {
	f.versions = map[string]int{}
	for name, v := range versions.Members() {
		folded := strings.ToLower(name)
		n, ok := wholeNumber(v)
		if !ok || n > math.MaxInt32 {
			return v.Errorf("the version of %.100s must be a whole number from 1, not %s", name, v)
		} else if f.versions[folded] != 0 {
			return v.Errorf("versions: %.100s is given twice", name)
		}
		if ts.byName[folded] == nil {
			if _, err := ts.find(name, false); err != nil {
				return v.Errorf("versions: %w", err)
			}
		}
		f.versions[folded] = int(n)
	}
	return optional(versions, document.Object, `"versions"`)
}

// version returns the version that the file gives for a type, or else 1.
func (f *file) version(name string) int {
	if len(f.versions) == 0 {
		return 1
	}
	return max(1, f.versions[strings.ToLower(name)])
}

func (f *file) readPins(pins document.Value) error {
	f.pins = map[assets.ID]pin{}
	for path, v := range pins.Members() {
		id, err := assets.ParseID(v.Text())
		if err != nil {
			return v.Errorf("assets: %.100s: %w", path, err)
		} else if other, given := f.pin(path); given && other.id != id {
			return v.Errorf("assets: %.100s is given twice", path)
		} else if path != "" {
			f.pins[assets.IDFor(path)] = pin{strings.Clone(path), id}
		}
	}
	return optional(pins, document.Object, `"assets"`)
}

func (f *file) pin(path string) (p pin, given bool) {
	if len(f.pins) > 0 && path != "" {
		p, given = f.pins[assets.IDFor(path)]
	}
	return p, given
}

func (f *file) reference(path string) assets.Reference {
	p, _ := f.pin(path)
	return assets.Reference{Path: path, From: f.path, ID: p.id}
}
