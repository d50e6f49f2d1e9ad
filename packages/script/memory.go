package script

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/zeebo/xxh3"
)

// MaxDeclared is the most properties of a script, and the most fields of its state.
const MaxDeclared = 1024

// Memory is all that a script keeps for one entity. Snapshots, saves and dumps hold it.
type Memory struct {
	// layout is that of the program whose state this has been fitted to, and owner the entity whose memory it is.
	// A copy that is given to another shares its items until it is fitted again.
	layout uint64
	owner  archetypes.Entity
	// source is the handle of the script that it is from, and stopped the digest of a version that has failed.
	source, stopped uint64

	Waits   []Wait `doc:"What the script is waiting for."`
	Started bool   `doc:"Whether its start hook has run."`
	State   Value  `doc:"The state that it declares."`
}

// Stopped reports whether the script has failed for this entity. It runs again once its file has changed.
func (m *Memory) Stopped() bool { return m.stopped != 0 }

// Declared is a property, or a field of the state.
type Declared struct {
	Name string
	Doc  string
	// Kind is what it always holds; NoValue allows anything. Any but a number or a boolean can also hold nothing.
	Kind    schema.ValueKind
	Default Value
	// Min and Max bound a number, unless they are equal.
	Min, Max float64
}

// Declare returns the declaration that a bare initial value makes: its kind is fixed if it is a number or a string.
// A boolean is left open, since Lua has only false to declare a field that is to hold something later.
func Declare(name string, initial Value) Declared {
	d := Declared{Name: name, Default: initial}
	if initial.Kind == schema.NumberValue || initial.Kind == schema.TextValue {
		d.Kind = initial.Kind
	}
	return d
}

// DeclareField returns the declaration that a table of type, default, min, max and doc makes. Any can be left out.
func DeclareField(name string, spec Value) (Declared, error) {
	d := Declare(name, spec.Member("default"))
	d.Min, d.Max, d.Doc = math.Inf(-1), math.Inf(1), spec.Member("doc").Text
	kinds := []string{"any", "boolean", "number", "string", "entity", "list", "table"}
	for _, item := range spec.Items {
		switch keys := []string{"type", "default", "min", "max", "doc"}; {
		case item.Key == "type" && slices.Contains(kinds, item.Text):
			d.Kind = schema.ValueKind(slices.Index(kinds, item.Text))
		case item.Key == "type":
			return d, fmt.Errorf("%s: the type %.40q is not one of %v%s", name, item.Text, kinds, schema.Suggest(item.Text, kinds))
		case item.Key == "min" && item.Kind == schema.NumberValue:
			d.Min = item.Number
		case item.Key == "max" && item.Kind == schema.NumberValue:
			d.Max = item.Number
		case item.Key == "min" || item.Key == "max":
			return d, fmt.Errorf("%s: %s must be a number", name, item.Key)
		case !slices.Contains(keys, item.Key):
			return d, fmt.Errorf("%s: unknown key %.40q%s", name, item.Key, schema.Suggest(item.Key, keys))
		}
	}
	if d.Default.Kind == schema.NoValue && d.Kind != schema.EntityValue {
		if d.Default.Kind = d.Kind; d.Kind == schema.NumberValue {
			d.Default.Number = min(max(0, d.Min), d.Max)
		}
	}
	return d, nil
}

func checkDeclared(list []Declared) error {
	if len(list) > MaxDeclared {
		return fmt.Errorf("it declares %d fields, and the limit is %d", len(list), MaxDeclared)
	}
	for i := range list {
		d := &list[i]
		if i > 0 && list[i-1].Name >= d.Name {
			return fmt.Errorf("%q is declared twice, or out of order", d.Name)
		}
		var err error
		if d.Default, err = d.fit(d.Default); err != nil {
			return fmt.Errorf("the default of %s: %w", d.Name, err)
		}
	}
	return nil
}

func layoutOf(state []Declared) uint64 {
	var b []byte
	for _, d := range state {
		b = append(append(b, d.Name...), 0, byte(d.Kind))
		if d.Min != d.Max {
			b = fmt.Append(b, d.Min, d.Max)
		}
	}
	return xxh3.Hash(b) | 1
}

var errNaN = errors.New("it is not a number (NaN)")

// fit returns a value as the field holds it, or says why it cannot.
func (d *Declared) fit(v Value) (Value, error) {
	switch v.Key = d.Name; {
	case v.Kind == schema.NumberValue && math.IsNaN(v.Number):
		return v, errNaN
	case v.Kind == schema.NumberValue && d.Min != d.Max && (v.Number < d.Min || v.Number > d.Max):
		return v, fmt.Errorf("%v is not from %v to %v", v.Number, d.Min, d.Max)
	case v.Kind == d.Kind || d.Kind == schema.NoValue:
	case v.Kind == schema.NoValue && d.Kind != schema.NumberValue && d.Kind != schema.BoolValue:
	case len(v.Items) == 0 && v.Kind >= schema.ListValue && d.Kind >= schema.ListValue:
		v.Kind = d.Kind
	default:
		return v, fmt.Errorf("expected %s, not %s", article(d.Kind), article(v.Kind))
	}
	return v, nil
}

func article(k schema.ValueKind) string {
	switch k {
	case schema.NoValue:
		return "nothing"
	case schema.EntityValue:
		return "an entity"
	}
	return "a " + k.String()
}

// An actor is an entity with a script that is open. It is valid until the next structural change.
type actor struct {
	entity     archetypes.Entity
	memory     *Memory
	properties *Value
	program    *program
}

// runs reports whether the actor's hooks are to be called.
func (a actor) runs() bool {
	m := a.memory
	return m.Started && m.stopped == 0 && m.layout == a.program.layout && !a.program.halted
}

// prepare fits an actor's memory to its script, which may be new, reloaded or another one. State is kept by name.
func (w *World) prepare(a actor, source uint64) {
	m, p := a.memory, a.program
	if m.source != source && m.source != 0 {
		*m = Memory{}
	}
	if m.stopped != p.Digest {
		m.stopped = 0
	}
	if m.layout == p.layout && m.owner == a.entity {
		return
	}
	state := Value{Kind: schema.TableValue, Items: make([]Value, len(p.State))}
	for i := range p.State {
		d := &p.State[i]
		var err error
		old := m.State.Member(d.Name)
		if state.Items[i], err = d.fit(old); err != nil || old.Key != d.Name {
			state.Items[i] = d.Default
		}
	}
	m.State, m.Waits, m.layout, m.owner, m.source = state, slices.Clone(m.Waits), p.layout, a.entity, source
}

// checkProperties reports each that the script does not declare, and says why any other is wrong.
func (w *World) checkProperties(a actor) error {
	if kind := a.properties.Kind; kind != schema.TableValue && kind != schema.NoValue {
		return fmt.Errorf("%s: the properties must be a table, not %s", a.program.path, article(kind))
	}
	for _, given := range a.properties.Items {
		if i, err := find(a.program.Properties, "property", given.Key); err != nil {
			w.report(a.entity, fmt.Errorf("%s: %w", a.program.path, err))
		} else if _, err := w.property(a, i); err != nil {
			return fmt.Errorf("%s: %w", a.program.path, err)
		}
	}
	return nil
}

func find(list []Declared, what, name string) (int, error) {
	for i := range list {
		if list[i].Name == name {
			return i, nil
		}
	}
	names := make([]string, len(list))
	for i := range list {
		names[i] = list[i].Name
	}
	return 0, fmt.Errorf("the script declares no %s %.60q%s", what, name, schema.Suggest(name, names))
}

func (w *World) property(a actor, index int) (Value, error) {
	d := &a.program.Properties[index]
	if len(a.properties.Items) == 0 {
		return d.Default, nil
	}
	v := a.properties.Member(d.Name)
	switch {
	case v.Kind == schema.NoValue:
		return d.Default, nil
	case d.Kind == schema.EntityValue && v.Kind == schema.TextValue:
		e, _ := w.names.Find(core.Name(v.Text))
		v = Value{Kind: schema.EntityValue, Entity: e}
	case d.Kind == schema.EntityValue && v.Kind == schema.NumberValue:
		v = Value{Kind: schema.EntityValue, Entity: w.EntityOf(v.Number)}
	}
	v, err := d.fit(v)
	if err != nil {
		err = fmt.Errorf("the property %s: %w", d.Name, err)
	}
	return v, err
}

// FindState returns the position of a field in the running script's Manifest.State, or an error that suggests a near name.
func (w *World) FindState(name string) (int, error) {
	if w.actor.memory == nil {
		return 0, errNoHook
	}
	return find(w.actor.program.State, "state", name)
}

// FindProperty is [World.FindState] for a property.
func (w *World) FindProperty(name string) (int, error) {
	if w.actor.memory == nil {
		return 0, errNoHook
	}
	return find(w.actor.program.Properties, "property", name)
}

// Property returns one of the running entity's properties. One that is declared as an entity can be given by name.
func (w *World) Property(index int) (Value, error) { return w.property(w.actor, index) }

// State returns a field of the running entity's state, with what this hook has set.
func (w *World) State(index int) Value {
	if len(w.state) > 0 {
		return w.state[index]
	}
	return w.actor.memory.State.Items[index]
}

// SetState sets a field of the running entity's state. Only its own script can see that, so it is not queued.
// A field that is declared as an entity takes an entity's number.
func (w *World) SetState(index int, v Value) (err error) {
	d := &w.actor.program.State[index]
	if d.Kind == schema.EntityValue && v.Kind == schema.NumberValue {
		v = Value{Kind: schema.EntityValue, Entity: w.EntityOf(v.Number)}
	}
	if v, err = d.fit(v); err != nil {
		return fmt.Errorf("state.%s: %w", d.Name, err)
	}
	if len(w.state) == 0 {
		w.state = append(w.state, w.actor.memory.State.Items...)
	}
	w.state[index] = v
	return nil
}

type inspectArgs struct {
	Entity archetypes.Entity `doc:"One with a script."`
}

// Property describes a property of an entity's script.
type Property struct {
	Name    string   `doc:"As the script declares it."`
	Doc     string   `doc:"What it is for."`
	Type    string   `doc:"What it holds: any, boolean, number, string, entity, list or table."`
	Min     *float64 `doc:"The least, for a number that has one."`
	Max     *float64 `doc:"The most, for a number that has one."`
	Default Value    `doc:"Its value where an entity gives none."`
	Value   Value    `doc:"Its value for this entity."`
}

func (w *World) inspect(args inspectArgs) (list []Property, err error) {
	for _, c := range w.casts {
		a, ok := c.find(args.Entity, false)
		for i := 0; ok && i < len(a.program.Properties); i++ {
			d := &a.program.Properties[i]
			p := Property{Name: d.Name, Doc: d.Doc, Type: d.Kind.String(), Default: d.Default}
			if d.Kind == schema.NoValue {
				p.Type = "any"
			}
			if d.Min != d.Max && !math.IsInf(d.Min, 0) {
				p.Min = new(d.Min)
			}
			if d.Min != d.Max && !math.IsInf(d.Max, 0) {
				p.Max = new(d.Max)
			}
			if p.Value, err = w.property(a, i); err != nil {
				return nil, err
			}
			list = append(list, p)
		}
	}
	return list, nil
}
