package core

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
)

// Dump writes the simulated world as a scene, as --dump does: every saved resource and component that is registered, and
// neither the clock nor the random state. A component that is not registered is left out, and reported once.
func (a *App) Dump(out io.Writer) error {
	defer a.drainErrors()
	d := dumper{app: a, ids: map[archetypes.Entity]int{}, unknown: map[reflect.Type]bool{}}
	d.Entity = d.reference
	d.survey()
	// The first pass only learns which entities are referred to, and so need an id.
	for _, to := range []io.Writer{io.Discard, out} {
		if err := d.scene(to); err != nil {
			return err
		}
	}
	return nil
}

type dumper struct {
	schema.Writer
	app      *App
	entities []archetypes.Entity
	// names holds the names that identify one entity, and ids the numbers of others that are referred to.
	names   map[archetypes.Entity]Name
	ids     map[archetypes.Entity]int
	unknown map[reflect.Type]bool
}

func (d *dumper) survey() {
	w := d.app.world
	presented, names := archetypes.NewReader[archetypes.Presentation](w), archetypes.NewReader[Name](w)
	holders := map[Name][]archetypes.Entity{}
	for e := range w.Entities() {
		if presented.Has(e) {
			break
		}
		d.entities = append(d.entities, e)
		if name, _ := names.Get(e); name != "" {
			// Invalid UTF-8 is written as U+FFFD, which can make two names one.
			name = Name([]rune(name))
			holders[name] = append(holders[name], e)
		}
	}
	d.names = map[archetypes.Entity]Name{}
	for name, list := range holders {
		if len(list) == 1 {
			d.names[list[0]] = name
		}
	}
}

func (d *dumper) reference(w *schema.Writer, e archetypes.Entity) {
	at, found := slices.BinarySearchFunc(d.entities, e, func(a, b archetypes.Entity) int { return cmp.Compare(a.Index(), b.Index()) })
	if name, named := d.names[e]; named {
		w.Text(string(name))
	} else if found && d.entities[at] == e {
		d.ids[e] = at + 1
		w.Raw(strconv.Itoa(at + 1))
	} else {
		w.Raw("null")
	}
}

// member starts the next member of an object or a list whose members are each on their own line.
func (d *dumper) member(depth int, key string) {
	if last := d.Bytes[len(d.Bytes)-1]; last != '{' && last != '[' {
		d.Raw(",")
	}
	d.Raw("\n" + strings.Repeat("  ", depth))
	if key != "" {
		d.Text(key)
		d.Raw(": ")
	}
}

func (d *dumper) end(depth int, bracket string) {
	if last := d.Bytes[len(d.Bytes)-1]; last != '{' && last != '[' {
		d.Raw("\n" + strings.Repeat("  ", depth))
	}
	d.Raw(bracket)
}

func (d *dumper) scene(out io.Writer) error {
	d.Bytes = append(d.Bytes[:0], "{\n  \"version\": 1,\n  \"resources\": {"...)
	types := slices.SortedFunc(slices.Values(d.app.registry.Types), func(a, b *TypeInfo) int { return strings.Compare(a.Name, b.Name) })
	for _, t := range types {
		if t.Kind == ResourceType && t.Saved {
			d.member(2, t.Name)
			if err := d.Value(t.Type, t.current()); err != nil {
				return fmt.Errorf("resource %s: %w", t.Name, err)
			}
		}
	}
	d.end(1, "}")
	d.member(1, "entities")
	d.Raw("[")
	for _, e := range d.entities {
		if err := d.entity(e); err != nil {
			return fmt.Errorf("entity %v: %w", e, err)
		}
		// The last byte stays, since the next member looks at it.
		keep := len(d.Bytes) - 1
		if _, err := out.Write(d.Bytes[:keep]); err != nil {
			return err
		}
		d.Bytes = append(d.Bytes[:0], d.Bytes[keep])
	}
	d.end(1, "]")
	d.Raw("\n}\n")
	_, err := out.Write(d.Bytes)
	return err
}

func (d *dumper) entity(e archetypes.Entity) error {
	d.member(2, "")
	d.Raw("{")
	if id := d.ids[e]; id != 0 {
		d.member(3, "id")
		d.Raw(strconv.Itoa(id))
	}
	components := d.app.world.Components(e)
	if err := d.components(components, true); err != nil {
		return err
	}
	d.member(3, "components")
	d.Raw("{")
	if err := d.components(components, false); err != nil {
		return err
	}
	d.end(3, "}")
	d.end(2, "}")
	return nil
}

// components writes either those that have a scene key, or the others.
func (d *dumper) components(values []any, keyed bool) error {
	for _, value := range values {
		v := reflect.ValueOf(value)
		info := d.app.registry.byGo[typeKey{v.Type(), ComponentType}]
		if info == nil && !d.unknown[v.Type()] {
			d.unknown[v.Type()] = true
			d.app.world.Report(fmt.Errorf("the dump leaves out %s; register it with core.Component", v.Type()))
		}
		if info == nil || !info.Saved || keyed != (info.SceneKey != "") {
			continue
		}
		t := info.Type
		if !keyed {
			d.member(4, info.Name)
		} else if d.member(3, info.SceneKey); len(t.Fields) == 1 && !t.Serialized() {
			t, v = t.Fields[0].Type, v.FieldByIndex(t.Fields[0].Index)
		}
		if err := d.Value(t, v); err != nil {
			return fmt.Errorf("%s: %w", info.Name, err)
		}
	}
	return nil
}
