package lua

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/lua/internal/sandbox"
	"github.com/weft-engine/weft/packages/script"
	glua "github.com/yuin/gopher-lua"
)

// A proxy makes empty tables stand for the running entity's state, or for its properties.
type proxy struct {
	// early is what the global holds until the script sets it.
	early, meta *glua.LTable
	names       []string
	find        func(name string) (int, error)
	get         func(index int) (script.Value, error)
	// live holds the tables that the running hook has been given, or has stored.
	live []liveTable
}

type liveTable struct {
	index int
	table *glua.LTable
	// place is where the hook first used it.
	place sandbox.Place
}

func (p *program) installProxies() {
	w := p.world
	p.readOnly.Why = "properties are read-only; copy what changes into state"
	p.state.find, p.state.get = w.FindState, func(index int) (script.Value, error) { return w.State(index), nil }
	p.properties.find, p.properties.get = w.FindProperty, w.Property
	p.install(&p.state, "state", p.manifest.State, p.setState)
	p.install(&p.properties, "properties", p.manifest.Properties, func(l *glua.LState) int {
		p.Raisef("cannot set properties.%.60s: %s", glua.LVAsString(l.Get(2)), p.readOnly.Why)
		return 0
	})
	p.View = func(t *glua.LTable) *glua.LTable {
		for _, x := range [...]*proxy{&p.state, &p.properties} {
			if t.Metatable == x.meta {
				t = p.NewTable(0, len(x.names))
				for index, name := range x.names {
					t.RawSetString(name, p.read(x, index))
				}
			}
		}
		return t
	}
}

func (p *program) install(x *proxy, global string, declared []script.Declared, set glua.LGFunction) {
	for _, d := range declared {
		x.names = append(x.names, d.Name)
	}
	x.meta = p.Metatable(p.Func(func(l *glua.LState) int {
		l.Push(p.read(x, p.indexOf(x, l.Get(2))))
		return 1
	}))
	x.meta.RawSetString("__newindex", p.Func(set))
	frost := &sandbox.Frost{Why: global + " has only the fields that it was declared with"}
	for _, t := range []*glua.LTable{x.early, p.Namespace(global)} {
		*t = glua.LTable{Metatable: x.meta}
		p.Freeze(t, frost)
	}
}

func (p *program) indexOf(x *proxy, key glua.LValue) int {
	name, isName := key.(glua.LString)
	if !isName {
		p.Raisef("the fields of state and properties have names, so a %s is no key for them", key.Type())
	}
	index, found := slices.BinarySearch(x.names, string(name))
	if !found {
		_, err := x.find(string(name))
		p.Raise(err)
	}
	return index
}

func (x *proxy) liveAt(index int) int {
	return slices.IndexFunc(x.live, func(t liveTable) bool { return t.index == index })
}

func (p *program) read(x *proxy, index int) glua.LValue {
	if at := x.liveAt(index); at >= 0 {
		return x.live[at].table
	}
	stored, err := x.get(index)
	p.Raise(err)
	v := p.library.FromValue(stored)
	if stored.Kind >= schema.ListValue {
		if x.live = append(x.live, liveTable{index, v.(*glua.LTable), p.Where()}); x == &p.properties {
			p.Freeze(v, &p.readOnly)
		}
	}
	return v
}

func (p *program) setState(l *glua.LState) int {
	x := &p.state
	index, v := p.indexOf(x, l.Get(2)), l.Get(3)
	_, err := p.store(index, v)
	p.Raise(err)
	if at := x.liveAt(index); at >= 0 {
		x.live = slices.Delete(x.live, at, at+1)
	}
	// A frozen table is only copied, so that the next read gives one that can be changed.
	if t, ok := v.(*glua.LTable); ok && !p.Frozen(t) {
		x.live = append(x.live, liveTable{index, t, p.Where()})
	}
	return 0
}

// store copies a value into the state, and returns it as that holds it.
func (p *program) store(index int, v glua.LValue) (script.Value, error) {
	value, err := p.library.ToValue(v)
	if err != nil {
		return value, fmt.Errorf("state.%s: %w", p.state.names[index], err)
	}
	err = p.world.SetState(index, value)
	return p.world.State(index), err
}

// settle ends a hook: unless that has failed, its tables are copied back into the state.
func (p *program) settle(err error) error {
	var held []heldTable
	// A table that holds the state itself makes more of that live as it is copied.
	for i := 0; i < len(p.state.live) && err == nil; i++ {
		t := p.state.live[i]
		var stored script.Value
		if stored, err = p.store(t.index, t.table); err != nil {
			err = &document.Error{File: cmp.Or(t.place.File, p.path()), Line: t.place.Line, Err: err}
		} else if len(p.suspended) > 0 {
			held = append(held, heldTable{t, stored})
		}
	}
	for _, c := range p.suspended {
		c.held = held
	}
	clear(p.suspended)
	clear(p.state.live)
	clear(p.properties.live)
	p.suspended, p.state.live, p.properties.live = p.suspended[:0], p.state.live[:0], p.properties.live[:0]
	p.Thaw(&p.readOnly)
	return err
}
