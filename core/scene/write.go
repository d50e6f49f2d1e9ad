package scene

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
)

// Write writes the simulated world as a scene. A component that is not registered is left out, and reported once.
func (h *Host) Write(out io.Writer) error {
	w := writer{
		Host: h, ids: map[archetypes.Entity]int64{}, unknown: map[reflect.Type]bool{}, versions: map[string]int{},
		handles: map[uint64]bool{}, pins: map[string]assets.ID{},
	}
	w.Entity, w.Asset = w.reference, func(handle uint64) { w.handles[handle] = true }
	w.survey()
	// The first pass only learns what is referred to, and which types are there.
	if err := w.scene(io.Discard); err != nil {
		return err
	}
	w.number()
	w.pin()
	return w.scene(out)
}

type writer struct {
	*Host
	schema.Writer
	entities []archetypes.Entity
	// names holds the names that identify one entity, and ids the numbers of others that are referred to or have kept one.
	names    map[archetypes.Entity]string
	ids      map[archetypes.Entity]int64
	unknown  map[reflect.Type]bool
	versions map[string]int
	handles  map[uint64]bool
	pins     map[string]assets.ID
	// members holds the components of the entity being written.
	members []member
}

// A member is a component or a resource: linked, or else kept.
type member struct {
	keptValue
	of    *Type
	value reflect.Value
}

func (w *writer) survey() {
	presented, unlinked := archetypes.NewReader[archetypes.Presentation](w.world), archetypes.NewReader[Unlinked](w.world)
	holders, taken := map[string]archetypes.Entity{}, map[int64]bool{}
	for e := range w.world.Entities() {
		if presented.Has(e) {
			break
		}
		w.entities = append(w.entities, e)
		if u, _ := unlinked.Get(e); u.id != 0 && !taken[u.id] {
			w.ids[e], taken[u.id] = u.id, true
		}
		// Invalid UTF-8 is written as U+FFFD, which can make two names one.
		name := string([]rune(w.world.Label(e)))
		if _, shared := holders[name]; shared {
			e = 0
		}
		holders[name] = e
	}
	w.names = map[archetypes.Entity]string{}
	for name, e := range holders {
		if name != "" && e != 0 {
			w.names[e] = name
		}
	}
}

// number gives out ids in turn, so that adding an entity that nothing refers to changes no other's.
func (w *writer) number() {
	taken, next := map[int64]bool{0: true}, int64(0)
	for _, id := range w.ids {
		taken[id] = true
	}
	for _, e := range w.entities {
		if id, wanted := w.ids[e]; wanted && id == 0 {
			for taken[next] {
				next++
			}
			w.ids[e], taken[next] = next, true
		}
	}
}

func (w *writer) pin() {
	for _, p := range w.unlinked.pins {
		w.pins[p.path] = p.id
	}
	for handle := range w.handles {
		if handle == 0 {
			continue
		}
		if f, _ := archetypes.Resource[assets.Library](w.world).File(handle); f.Pinned {
			w.pins[f.Path] = f.ID
		}
	}
}

func (w *writer) reference(to *schema.Writer, e archetypes.Entity) {
	at, found := slices.BinarySearchFunc(w.entities, e, func(a, b archetypes.Entity) int { return cmp.Compare(a.Index(), b.Index()) })
	if name, named := w.names[e]; named {
		to.Text(name)
	} else if found && w.entities[at] == e {
		id := w.ids[e]
		w.ids[e], to.Bytes = id, strconv.AppendInt(to.Bytes, id, 10)
	} else {
		to.Raw("null")
	}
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

// table writes a map, unless it is empty.
func table[V any](w *writer, key string, values map[string]V, write func(V)) {
	if len(values) == 0 {
		return
	}
	w.line(1, key)
	w.Raw("{")
	for _, name := range slices.Sorted(maps.Keys(values)) {
		w.line(2, name)
		write(values[name])
	}
	w.end(1, "}")
}

func (w *writer) scene(out io.Writer) error {
	w.Bytes = append(w.Bytes[:0], "{\n  \"version\": "+strconv.Itoa(Version)...)
	table(w, "versions", w.versions, func(version int) { w.Raw(strconv.Itoa(version)) })
	table(w, "assets", w.pins, func(id assets.ID) { w.Text(id.String()) })
	w.members = w.members[:0]
	for _, t := range w.types.list {
		if t.Resource.IsValid() && t.Saved {
			w.members = append(w.members, member{keptValue{name: t.Name}, t, t.Resource})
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
		case t == nil || t.Resource.IsValid():
			if !w.unknown[v.Type()] {
				w.unknown[v.Type()] = true
				w.world.Report(fmt.Errorf("the dump leaves out %s; register it with core.Component", v.Type()))
			}
		case !t.Saved:
		case t.Key == "":
			w.members = append(w.members, member{keptValue{name: t.Name}, t, v})
		default:
			w.line(3, t.Key)
			w.noteVersion(t.Name, t.History.Version())
			if err := w.Value(keyed(t.Schema, v)); err != nil {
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

func (w *writer) noteVersion(name string, version int) {
	if version > 1 {
		w.versions[name] = version
	}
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
		slices.SortFunc(w.members, func(a, b member) int { return strings.Compare(a.name, b.name) })
	}
	w.line(depth, key)
	w.Raw("{")
	for _, m := range w.members {
		if w.line(depth+1, m.name); m.of == nil {
			w.Raw(m.json)
			w.noteVersion(m.name, m.version)
			continue
		}
		w.noteVersion(m.name, m.of.History.Version())
		if err := w.Value(m.of.Schema, m.value); err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
	}
	w.end(depth, "}")
	return nil
}
