package scene

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
)

// Write writes the simulated world as a scene. A component that is not registered is left out, and reported once.
// If a value cannot be written, it fails before it has written anything.
func (h *host) Write(out io.Writer) error {
	w := writer{
		host: h, labels: h.newLabels(), unknown: map[reflect.Type]bool{}, versions: map[string]keptValue{},
		handles: map[uint64]bool{}, pins: map[assets.ID]pin{},
	}
	w.Entity, w.Asset = w.reference, func(handle uint64) { w.handles[handle] = true }
	// The first pass only learns what is referred to, and which types are there.
	if err := w.scene(io.Discard, nil, nil); err != nil {
		return err
	}
	w.number()
	versions := map[string]string{}
	for _, v := range w.versions {
		if v.version > 1 {
			versions[v.name] = strconv.Itoa(v.version)
		}
	}
	return w.scene(out, versions, w.pinned())
}

type writer struct {
	*host
	schema.Writer
	labels
	unknown map[reflect.Type]bool
	// versions holds the first value of each unlinked type, by its name in lower case, and one for each type that has migrations.
	versions map[string]keptValue
	// handles holds the assets that are named, and pins those of the kept values, as in [file].
	handles map[uint64]bool
	pins    map[assets.ID]pin
	// members holds the components of the entity being written.
	members []member
}

// A member is a component or a resource: linked, or else kept.
type member struct {
	keptValue
	of    *Type
	value reflect.Value
}

// pinned returns the ID of each asset that has one stored, as JSON, by its path.
func (w *writer) pinned() map[string]string {
	library := archetypes.Resource[assets.Library](w.world)
	delete(w.handles, 0)
	for handle := range w.handles {
		if f, _ := library.File(handle); f.Pinned {
			w.pins[assets.IDFor(f.Path)] = pin{f.Path, f.ID}
		} else {
			delete(w.pins, assets.IDFor(f.Path))
		}
	}
	ids := map[string]string{}
	for _, p := range w.pins {
		ids[p.path] = strconv.Quote(p.id.String())
	}
	return ids
}

const indent = "\n        "

// line starts the next member of an object or a list whose members are each on their own line.
func (w *writer) line(depth int, key string) {
	if last := w.Bytes[len(w.Bytes)-1]; last != '{' && last != '[' {
		w.Raw(",")
	}
	if w.Raw(indent[:1+2*depth]); key != "" {
		w.Text(key)
		w.Raw(": ")
	}
}

func (w *writer) end(depth int, bracket string) {
	if last := w.Bytes[len(w.Bytes)-1]; last != '{' && last != '[' {
		w.Raw(indent[:1+2*depth])
	}
	w.Raw(bracket)
}

// table writes a map of JSON texts, unless it is empty.
func (w *writer) table(key string, values map[string]string) {
	if len(values) == 0 {
		return
	}
	w.line(1, key)
	w.Raw("{")
	for _, name := range slices.Sorted(maps.Keys(values)) {
		w.line(2, name)
		w.Raw(values[name])
	}
	w.end(1, "}")
}

func (w *writer) scene(out io.Writer, versions, pins map[string]string) error {
	w.Bytes = append(w.Bytes[:0], "{\n  \"version\": "+strconv.Itoa(formatVersion)...)
	w.table("versions", versions)
	w.table("assets", pins)
	w.members = w.members[:0]
	for _, t := range w.types.list {
		if t.facts.Resource.IsValid() && t.facts.Saved {
			w.members = append(w.members, member{keptValue{name: t.Name}, t, t.facts.Resource})
		}
	}
	if err := w.object(1, "resources", w.unlinked.values); err != nil {
		return fmt.Errorf("resource %w", err)
	}
	w.line(1, "entities")
	w.Raw("[")
	for _, e := range w.entities {
		if err := w.entity(e); err != nil {
			return fmt.Errorf("entity %v: %w", e, err)
		}
		// The last byte stays, since the next line looks at it.
		if keep := len(w.Bytes) - 1; keep > 1<<15 {
			if _, err := out.Write(w.Bytes[:keep]); err != nil {
				return err
			}
			w.Bytes = append(w.Bytes[:0], w.Bytes[keep])
		}
	}
	w.end(1, "]")
	w.Raw("\n}\n")
	_, err := out.Write(w.Bytes)
	return err
}

func (w *writer) entity(e archetypes.Entity) error {
	w.line(2, "")
	w.Raw("{")
	if id := w.ids[e]; id != 0 {
		w.line(3, "id")
		w.Bytes = strconv.AppendInt(w.Bytes, id, 10)
	}
	var unlinked Unlinked
	w.members = w.members[:0]
	for _, component := range w.world.Components(e) {
		v := reflect.ValueOf(component)
		switch t := w.types.byGo[v.Type()]; {
		case v.Type() == reflect.TypeFor[Unlinked]():
			unlinked = component.(Unlinked)
		case t == nil || t.facts.Resource.IsValid():
			if !w.unknown[v.Type()] {
				w.unknown[v.Type()] = true
				w.world.Report(fmt.Errorf("the dump leaves out %s; register it with core.Component", v.Type()))
			}
		case !t.facts.Saved:
		case t.facts.Key == "":
			w.members = append(w.members, member{keptValue{name: t.Name}, t, v})
		default:
			w.line(3, t.facts.Key)
			if err := w.value(t, v); err != nil {
				return fmt.Errorf("%s: %w", t.Name, err)
			}
		}
	}
	if unlinked.parent != 0 && w.world.Alive(unlinked.parent) && w.types.parent == nil {
		w.line(3, "parent")
		w.reference(&w.Writer, unlinked.parent)
	}
	err := w.object(3, "components", unlinked.values)
	w.end(2, "}")
	return err
}

func (w *writer) value(t *Type, v reflect.Value) error {
	if len(t.History) > 0 {
		if err := w.noteVersion(keptValue{name: t.Name, version: t.History.Version()}); err != nil {
			return err
		}
	}
	if t.facts.Key != "" {
		return w.Value(keyed(t.Schema, v))
	}
	return w.Value(t.Schema, v)
}

func (w *writer) kept(v keptValue) error {
	w.Raw(v.json)
	for _, p := range v.pins {
		w.pins[assets.IDFor(p.path)] = p
	}
	return w.noteVersion(v)
}

var errVersions = errors.New("it has come from files with different versions of it, which one file cannot hold; bring those up to date")

func (w *writer) noteVersion(v keptValue) error {
	folded := strings.ToLower(v.name)
	if first, met := w.versions[folded]; v.version == 0 || met && first.version != v.version {
		return errVersions
	} else if !met {
		w.versions[folded] = v
	}
	return nil
}

// object writes the members and some kept values, by name.
func (w *writer) object(depth int, key string, kept []keptValue) error {
	for _, value := range kept {
		// A saved game can bring a kept value into a program that does link its package, and has given the entity its own.
		if !slices.ContainsFunc(w.members, func(m member) bool { return strings.EqualFold(m.name, value.name) }) {
			w.members = append(w.members, member{keptValue: value})
		}
	}
	if len(kept) > 0 {
		sort.Slice(w.members, func(i, j int) bool { return w.members[i].name < w.members[j].name })
	}
	w.line(depth, key)
	w.Raw("{")
	for _, m := range w.members {
		var err error
		if w.line(depth+1, m.name); m.of == nil {
			err = w.kept(m.keptValue)
		} else {
			err = w.value(m.of, m.value)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
	}
	w.end(depth, "}")
	return nil
}
