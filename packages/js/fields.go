package js

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/js/internal/sandbox"
	"github.com/weft-engine/weft/packages/script"
)

// fields is the object state or properties. It stands for the running entity's, or while a script loads for the defaults.
type fields struct {
	*machine
	name   string
	object *goja.Object
	// held lists the arrays and objects that this hook has read or set.
	held []held
}

type held struct {
	index  int
	object goja.Value
	at     []goja.StackFrame
	// copied is set unless the script has made the object.
	copied bool
}

// A spec is what field returns.
type spec struct{ script.Value }

func (m *machine) newFields(name string) *fields {
	f := &fields{machine: m, name: name}
	f.object = m.NewDynamicObject(f)
	return f
}

func (m *machine) field(c goja.FunctionCall) goja.Value {
	v, err := m.constant(c.Argument(0), 0)
	if err != nil || v.Kind != schema.TableValue {
		m.Throw("field takes an object of type, default, min, max and doc, which hold plain data")
	}
	return m.NewDynamicObject(&opaque{spec{v}})
}

// declare is the helper for a declaration of state or properties.
func (m *machine) declare(c goja.FunctionCall) goja.Value {
	f := m.properties
	if c.Arguments[0].String() == "state" {
		f = m.state
	}
	table, ok := c.Arguments[1].(*goja.Object)
	if is, _ := m.Inspect(c.Arguments[1]); !ok || is.Kind != schema.TableValue {
		m.Throw("%s must be an object of fields, with their initial values", f.name)
	}
	if table != f.object {
		*f.declared() = nil
		for _, name := range table.Keys() {
			f.Set(name, table.Get(name))
		}
	}
	return f.object
}

func (f *fields) declared() *[]script.Declared {
	if f == f.state {
		return &f.program.manifest.State
	}
	return &f.program.manifest.Properties
}

func (f *fields) find(name string) (int, bool) {
	return slices.BinarySearchFunc(*f.declared(), name, func(d script.Declared, name string) int { return strings.Compare(d.Name, name) })
}

func (f *fields) undeclared(name string) {
	f.Throw("the script's %s declares no %.60q%s", f.name, name, schema.Suggest(name, f.Keys()))
}

func (f *fields) holding(index int) int {
	return slices.IndexFunc(f.held, func(h held) bool { return h.index == index })
}

// hold reuses the room of an earlier hook's stack.
func (f *fields) hold(index int, object goja.Value, copied bool) {
	f.held = slices.Grow(f.held, 1)[:len(f.held)+1]
	h := &f.held[len(f.held)-1]
	h.index, h.object, h.at, h.copied = index, object, f.here(h.at), copied
}

func (f *fields) forget() { f.held = f.held[:0] }

// Get implements goja.DynamicObject.
func (f *fields) Get(name string) goja.Value {
	index, found := f.find(name)
	if !found {
		if p := f.object.Prototype(); name != "toJSON" && (p == nil || p.Get(name) == nil) {
			f.undeclared(name)
		}
		return nil
	}
	if at := f.holding(index); at >= 0 {
		return f.held[at].object
	}
	if f.call == nil {
		return f.readOnly((*f.declared())[index].Default)
	}
	var v goja.Value
	if f == f.state {
		v = f.library.FromValue(f.world.State(index))
	} else {
		property, err := f.world.Property(index)
		f.Must(err)
		v = f.readOnly(property)
	}
	if _, ok := v.(*goja.Object); ok {
		f.hold(index, v, true)
	}
	return v
}

// Set implements goja.DynamicObject. While the script loads, it declares.
func (f *fields) Set(name string, v goja.Value) bool {
	index, found := f.find(name)
	switch {
	case f.call == nil:
		f.add(index, found, name, v)
		return true
	case f != f.state:
		f.Throw("properties.%.60s cannot be set by the script; keep what changes in state", name)
	case !found:
		f.undeclared(name)
	}
	f.Must(f.store(index, v))
	if at := f.holding(index); at >= 0 {
		f.held = slices.Delete(f.held, at, at+1)
	}
	// The script can go on changing an object through its own variable. Of one that cannot change, the next read makes a copy.
	if o, ok := v.(*goja.Object); ok && f.Extensible(o) && o != f.state.object && o != f.properties.object {
		f.hold(index, o, false)
	}
	return true
}

func (f *fields) add(index int, replace bool, name string, v goja.Value) {
	var d script.Declared
	var err error
	if s, ok := unwrap(v).(spec); ok {
		d, err = script.DeclareField(name, s.Value)
	} else if d.Default, err = f.constant(v, 0); err != nil {
		err = fmt.Errorf("%.60s: %w", name, err)
	} else {
		d = script.Declare(name, d.Default)
	}
	switch list := f.declared(); {
	case err != nil:
		f.Throw("%s.%w", f.name, err)
	case replace:
		(*list)[index] = d
	case len(*list) >= script.MaxDeclared:
		f.Throw("%s can have %d fields", f.name, script.MaxDeclared)
	default:
		*list = slices.Insert(*list, index, d)
	}
}

func (f *fields) store(index int, v goja.Value) error {
	value, err := f.library.ToValue(v)
	if err != nil {
		return fmt.Errorf("state.%s: %w", (*f.declared())[index].Name, err)
	}
	return f.world.SetState(index, value)
}

// writeBack ends a hook. A getter can add to the list meanwhile.
func (f *fields) writeBack() error {
	for i := 0; i < len(f.held); i++ {
		h := f.held[i]
		if err := f.store(h.index, h.object); err != nil {
			return &sandbox.Error{Err: err, Stack: h.at}
		}
	}
	for _, c := range f.suspended {
		c.held = c.held[:0]
		for _, h := range f.held {
			c.held = append(c.held, held{h.index, h.object, nil, h.copied})
		}
	}
	return nil
}

// rejoin makes the objects that a coroutine may have kept across a wait the state's again. One that another hook has
// outdated is frozen instead, since a write to it would be lost without a word.
func (f *fields) rejoin(c *coroutine) {
	for _, h := range c.held {
		if kept, err := f.library.ToValue(h.object); err == nil && same(kept, f.world.State(h.index)) && f.Extensible(h.object) {
			f.hold(h.index, h.object, h.copied)
			f.held[len(f.held)-1].at = append(f.held[len(f.held)-1].at, c.at...)
		} else if h.copied {
			f.FreezeOne(h.object)
		}
	}
}

func same(a, b script.Value) bool {
	return a.Kind == b.Kind && a.Number == b.Number && a.Text == b.Text && a.Entity == b.Entity &&
		slices.EqualFunc(a.Items, b.Items, func(a, b script.Value) bool { return a.Key == b.Key && same(a, b) })
}

// Has implements goja.DynamicObject.
func (f *fields) Has(name string) bool {
	_, found := f.find(name)
	return found
}

// Delete implements goja.DynamicObject.
func (f *fields) Delete(name string) bool {
	f.Throw("%s.%.60s cannot be deleted, since the fields are declared", f.name, name)
	return false
}

// Keys implements goja.DynamicObject.
func (f *fields) Keys() (names []string) {
	for _, d := range *f.declared() {
		names = append(names, d.Name)
	}
	return names
}
