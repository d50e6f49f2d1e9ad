package scene

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
)

// A Draft is a scene or a prefab that an editor is changing. An entry is an item of its file's "entities", and a place is
// the number of an entity among all those that it stands for, with its prefabs'.
type Draft struct {
	host    *host
	c       *compiler
	scene   *Scene
	prefab  bool
	handles []archetypes.Entity
}

// First returns the path of the scene that Startup or --scene has asked for, until that is loaded, or else nothing.
func (c Compiler) First() string {
	for _, r := range c.host.state.requests {
		if scene := c.host.actual(r.scene); scene != 0 && r.action != pop && r.action != restart {
			return c.host.scenes.Path(scene)
		}
	}
	return ""
}

// Draft reads the result of [assets.Library.Draft], and changes nothing in the world.
func (c Compiler) Draft(file *assets.Loading) (*Draft, error) {
	d := &Draft{host: c.host, c: newCompiler(&c.host.types, file), prefab: strings.HasSuffix(strings.ToLower(file.Path), ".prefab.json")}
	var err error
	if d.scene, err = d.c.compile(d.prefab); err != nil {
		return nil, err
	}
	d.scene.handles = &d.handles
	return d, nil
}

// Start makes the draft stand in for its file, as it was before any [Draft.Revise]. Call it when the world is as Startup
// left it: unless that asked for this very file, the draft takes the place of what it did ask for.
func (d *Draft) Start() {
	h := d.host
	h.draft, h.drafted, d.handles = d.scene, h.scenes.Handle(d.c.top.path), nil
	if !slices.ContainsFunc(h.state.requests, func(r request) bool { return h.isDraft(r.scene) }) {
		h.state.requests = append(h.state.requests[:0], request{action: replace})
	}
	d.c.loading.Adopted()
}

// Handles returns the entities of the latest copy, by place: none until the end of the tick that follows [Draft.Start].
func (d *Draft) Handles() []archetypes.Entity { return d.handles }

// Prefabs returns the paths of the prefabs that it holds, at any depth.
func (d *Draft) Prefabs() []string { return slices.Sorted(maps.Keys(d.c.byPath)) }

// Places returns an entry's own place, and that after the last entity of its prefab.
func (d *Draft) Places(entry int) (first, end int) {
	e := &d.c.top.entries[entry]
	if e.prefab == nil {
		return e.offset, e.offset + 1
	}
	return e.offset, e.offset + e.prefab.size
}

func (f *file) entryAt(offset int) int {
	return sort.Search(len(f.entries), func(i int) bool { return f.entries[i].offset > offset }) - 1
}

// Origin returns the entry that a place comes from, and for an entity inside that entry's prefab, the path by which an
// override names it. It reports false for one that has no such path, for want of a unique name or an id.
func (d *Draft) Origin(place int) (entry int, path string, ok bool) {
	entry = d.c.top.entryAt(place)
	top := &d.c.top.entries[entry]
	var steps []string
	for e, offset := top, place-top.offset; offset > 0; offset -= e.offset {
		in := e.prefab
		at := in.entryAt(offset)
		e = &in.entries[at]
		if named, known := in.named(e.name()); known && named == at {
			steps = append(steps, e.name())
		} else {
			steps = append(steps, strconv.FormatInt(e.id, 10))
		}
	}
	if path = strings.Join(steps, "/"); steps == nil {
		return entry, "", true
	}
	found, err := top.prefab.find(path)
	return entry, path, err == nil && found == place-top.offset
}

// Find returns the place that a name, a path or an id stands for in the draft's own file.
func (d *Draft) Find(reference document.Value) (place int, err error) {
	placeholder, err := scope{file: d.c.top}.entity(reference)
	return int(placeholder - archetypes.Placeholder(0)), err
}

// Components returns copies of what the files give a place, in the types' present versions. Call it only once there are
// [Draft.Handles], which its references then hold.
func (d *Draft) Components(place int) (values []reflect.Value, err error) {
	c := d.c
	c.groups, c.byTypes = nil, map[string]*group{}
	if err := c.build(place); err != nil {
		return nil, err
	}
	for i, t := range c.groups[0].types {
		if t != c.types.unlinked {
			values = append(values, archetypes.Resolve(c.groups[0].Columns[i].Index(0), d.handles))
		}
	}
	return values, nil
}

// Resources is [Draft.Components] for the resources that the file gives.
func (d *Draft) Resources() (values []reflect.Value) {
	for _, r := range d.scene.resources {
		values = append(values, archetypes.Resolve(r.value, d.handles))
	}
	return values
}

// Revise reads one entry anew, which is quick however large the scene, for [Draft.Components] alone. It refuses another
// name, id or prefab, and does not look for cycles. After an error, nothing has changed.
func (d *Draft) Revise(i int, text []byte) error {
	c, f := d.c, d.c.top
	value, err := document.Parse(f.path, text)
	if err != nil {
		return err
	}
	first, end := d.Places(i)
	old, nodes, whole, all := f.entries[i], slices.Clone(c.nodes[first:end]), *f, c.nodes
	f.entries[i], f.size, f.ids = entry{}, first, map[int64]int{}
	err = c.readEntry(f, i, value)
	*f = whole
	if e := &f.entries[i]; err == nil && (e.id != old.id || e.prefab != old.prefab || e.name() != old.name()) {
		err = errors.New("the entity has another name, id or prefab")
	}
	if err == nil {
		c.nodes = all[:first]
		c.expandEntry(scope{file: f}, i, d.prefab)
		c.nodes, c.groups, c.byTypes = all, nil, map[string]*group{}
		for place := first; place < end; place++ {
			err = cmp.Or(err, c.build(place))
		}
	}
	if err != nil {
		f.entries[i] = old
		copy(c.nodes[first:], nodes)
		return err
	}
	c.loading.Adopted()
	return nil
}
