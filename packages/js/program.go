package js

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/js/internal/rewrite"
	"github.com/weft-engine/weft/packages/js/internal/sandbox"
	"github.com/weft-engine/weft/packages/script"
)

// A program is a script whose top level has run, with its own instances of its modules.
type program struct {
	*machine
	source    *Source
	instances []instance
	frozen    sandbox.Frozen
	manifest  script.Manifest
	// handlers is by hook, and then by the index of a call.
	handlers [script.Paused + 1][]handler
}

// An instance is a file that has run. Its globals are in the order of their names in the file.
type instance struct{ module, globals *goja.Object }

type handler struct {
	this goja.Value
	call sandbox.Func
}

func (m *machine) open(source *Source, timed bool) (*program, error) {
	p := &program{machine: m, source: source, instances: make([]instance, len(source.files))}
	p.manifest.Digest = source.digest
	m.program, m.call = p, nil
	return p, p.run(timed, func() error {
		// A module that only a hook requires must be frozen with the others.
		for i := range source.files {
			p.instantiate(i)
		}
		if err := p.freeze(); err != nil || !isScript(source.files[0].File) {
			return err
		}
		return p.collect()
	})
}

// instantiate runs a file, unless it has run, and returns its exports.
func (p *program) instantiate(index int) goja.Value {
	f, in := p.source.files[index], &p.instances[index]
	if in.globals == nil {
		outer, err := p.RunProgram(f.Program)
		p.Must(err)
		helpers := p.helpers
		helpers[rewrite.Require] = p.Function("require", func(c goja.FunctionCall) goja.Value {
			return p.instantiate(f.modules[c.Arguments[0].ToInteger()])
		})
		top := sandbox.Raw(sandbox.Raw(outer)(goja.FunctionCall{This: goja.Undefined(), Arguments: helpers[:]}))
		exports := p.NewObject()
		in.module = p.NewObject()
		p.set(in.module, "exports", exports)
		in.globals = top(goja.FunctionCall{This: goja.Undefined(), Arguments: []goja.Value{in.module, exports}}).(*goja.Object)
	}
	return orUndefined(in.module.Get("exports"))
}

func (p *program) freeze() error {
	for i, f := range p.source.files {
		in := p.instances[i]
		for j, g := range f.Globals {
			if err := p.Freeze(&p.frozen, in.globals.GetIdx(int64(j))); err != nil {
				return fmt.Errorf("%s:%d: %s: %w", f.path, g.Line, g.Text, err)
			}
		}
		if err := p.Freeze(&p.frozen, in.module); err != nil {
			return fmt.Errorf("%s: module.exports: %w", f.path, err)
		}
	}
	return nil
}

// collect finds the hooks among the script's globals.
func (p *program) collect() error {
	main := p.source.files[0]
	for i, g := range main.Globals {
		var err error
		v, hook := p.instances[0].globals.GetIdx(int64(i)), slices.Index(hookNames(), g.Text)
		switch {
		case goja.IsUndefined(v) || goja.IsNull(v):
		case g.Text == "state" && v != p.state.object, g.Text == "properties" && v != p.properties.object:
			err = fmt.Errorf("it must be declared on its own, as in const %s = {…}", g.Text)
		case hook >= 0:
			err = p.handle(script.Hook(hook), v)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %s: %w", main.path, g.Line, g.Text, err)
		}
	}
	slices.Sort(p.manifest.Hooks)
	return nil
}

func (p *program) handle(hook script.Hook, v goja.Value) error {
	add := func(this, function goja.Value) error {
		f := sandbox.Raw(function)
		if f == nil {
			return errors.New("it must be a function")
		}
		if tag := function.(*goja.Object).GetSymbol(goja.SymToStringTag); tag != nil && tag.String() == "GeneratorFunction" {
			return errors.New("it cannot be a function*; give that to flow.start")
		}
		p.handlers[hook] = append(p.handlers[hook], handler{this, f})
		return nil
	}
	if hook <= script.Separate || hook == script.Paused {
		p.manifest.Hooks = append(p.manifest.Hooks, hook)
		return add(goja.Undefined(), v)
	}
	table, ok := v.(*goja.Object)
	if !ok || table.ClassName() != "Object" {
		return errors.New("it must be an object of functions, by name")
	}
	names := table.Keys()
	slices.Sort(names)
	*[]*[]string{&p.manifest.On, &p.manifest.OnAny, &p.manifest.Steps}[hook-script.On] = names
	for _, name := range names {
		if err := add(table, table.Get(name)); err != nil {
			return fmt.Errorf("%.60s: %w", name, err)
		}
	}
	return nil
}

// Manifest implements script.Program.
func (p *program) Manifest() script.Manifest {
	if !isScript(p.source.files[0].File) {
		p.world.Log("this is a module, with no hooks; a script declares them at its top level, as in function update(entity, dt) {…}")
	}
	return p.manifest
}

// Place implements script.Placer.
func (p *program) Place() (file string, line int) {
	var frames [3]goja.StackFrame
	for _, frame := range p.here(frames[:]) {
		if at := frame.Position(); at.Filename != "" {
			return at.Filename, at.Line
		}
	}
	return "", 0
}

// Run implements script.Program.
func (p *program) Run(call *script.Call) error {
	m := p.machine
	m.program, m.call = p, call
	return p.run(call.Timed, func() error {
		if call.Hook == script.Resume {
			c := call.Thread.(*coroutine)
			m.state.rejoin(c)
			m.resume(c, m.awaited(call))
		} else {
			h := p.handlers[call.Hook][call.Index]
			h.call(goja.FunctionCall{This: h.this, Arguments: m.arguments(call)})
		}
		if m.unyielded != nil {
			return m.unyielded.forgotten()
		}
		return m.state.writeBack()
	})
}

func (m *machine) arguments(call *script.Call) []goja.Value {
	l := m.library
	args := append(m.args[:0], l.FromEntity(call.Entity))
	switch call.Hook {
	case script.Update:
		return append(args, m.ToValue(call.Delta))
	case script.Collide, script.Separate:
		return append(args, l.FromEntity(call.Other), l.From(call.Event))
	case script.On, script.OnAny:
		return append(args, l.From(call.Event), l.FromEntity(call.Other))
	case script.Step:
		return append(args, l.FromValue(call.Data), m.awaited(call))
	}
	return args
}

// awaited returns the event that has ended a wait. A message with no data is true, to tell it from a timeout.
func (m *machine) awaited(call *script.Call) goja.Value {
	event := m.library.From(call.Event)
	if call.Event.Type != nil && goja.IsNull(event) {
		return m.ToValue(true)
	}
	return event
}

// run runs a hook or the top level. An error starts with a path.
func (p *program) run(timed bool, do func() error) (err error) {
	p.unyielded, p.suspended = nil, nil
	p.state.forget()
	p.properties.forget()
	if thrown := p.Box.Run(&p.frozen, timed, func() { err = do() }); thrown != nil {
		err = thrown
	}
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*sandbox.Error](err); ok {
		if e.Err = fmt.Errorf("%w%s", e.Err, p.hint(e.Err.Error())); len(e.Places()) == 0 {
			return fmt.Errorf("%s: %w", p.source.files[0].path, err)
		}
	}
	return err
}

const frozenHint = "; built-ins are frozen, and so are a script's globals once it has loaded: keep what changes in state"

// hint returns what to add to one of the interpreter's messages.
func (p *program) hint(message string) string {
	if name, ok := strings.CutPrefix(message, "ReferenceError: "); ok && strings.HasSuffix(name, " is not defined") {
		name = strings.TrimSuffix(name, " is not defined")
		if why := sandbox.Removed(name); why != "" {
			return "; " + why
		}
		known := p.GlobalObject().GetOwnPropertyNames()
		for _, g := range p.source.files[0].Globals {
			known = append(known, g.Text)
		}
		if hint := schema.Suggest(name, known); hint != "" {
			return hint
		}
		return "; declare a variable with const or let, and keep what lasts in state"
	}
	for _, name := range []string{"state", "properties"} {
		if p.call == nil && strings.HasSuffix(message, "read only property '"+name+"'") {
			return "; declare it, as in const " + name + " = {…}"
		}
	}
	// The interpreter has no words for a write to a frozen array's item.
	for _, sign := range []string{"read only property", "not extensible", "frozen object", "Cannot delete property", "Cannot redefine property"} {
		if message != "TypeError" && (!strings.HasPrefix(message, "TypeError: ") || !strings.Contains(message, sign)) {
			continue
		}
		if p.call != nil && p.call.Hook == script.Resume {
			return frozenHint + ", and read that again after each yield"
		}
		return frozenHint
	}
	if name, ok := strings.CutPrefix(message, "TypeError: Object has no member '"); ok {
		return schema.Suggest(strings.TrimSuffix(name, "'"), p.members)
	}
	return ""
}
