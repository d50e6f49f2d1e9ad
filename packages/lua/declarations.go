package lua

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/lua/internal/sandbox"
	"github.com/weft-engine/weft/packages/script"
	glua "github.com/yuin/gopher-lua"
)

// hookNames is indexed by script.Hook, and is empty for those that are not globals.
func hookNames() []string {
	return []string{
		script.Start: "start", script.Update: "update", script.Destroy: "destroy",
		script.Collide: "collide", script.Separate: "separate", script.Paused: "paused",
	}
}

// A field is what the function of that name returns.
type field struct {
	spec  script.Value
	place sandbox.Place
}

func (p *program) openDeclarations() {
	// A module can save these in locals before the script declares them.
	p.state.early, p.properties.early = p.Namespace("state"), p.Namespace("properties")
	p.Define("", "field", func(l *glua.LState) int {
		spec, err := p.library.ToValue(l.CheckTable(1))
		if err == nil && (p.loaded || spec.Kind == schema.ListValue) {
			err = errors.New("it is for declaring state and properties, as in field { default = 1, min = 0 }")
		}
		if err != nil {
			p.Raisef("field: %w", err)
		}
		l.Push(&glua.LUserData{Value: field{spec, p.Where()}, Metatable: glua.LNil})
		return 1
	})
}

// declare reads the globals that the top level has left.
func (p *program) declare() error {
	m := &p.manifest
	var errs [5]error
	m.Digest = p.source.digest
	for hook, name := range hookNames() {
		switch f := p.Globals.RawGetString(name); {
		case name == "" || f == glua.LNil:
		case f.Type() == glua.LTFunction:
			p.hooks[hook], m.Hooks = f, append(m.Hooks, script.Hook(hook))
		default:
			return fmt.Errorf("%s is a hook's name, so it must be a function, not a %s", name, f.Type())
		}
	}
	m.On, p.on, errs[0] = p.handlers("on")
	m.OnAny, p.onAny, errs[1] = p.handlers("onAny")
	m.Steps, p.steps, errs[2] = p.handlers("steps")
	m.Properties, errs[3] = p.fields("properties")
	m.State, errs[4] = p.fields("state")
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	p.installProxies()
	return nil
}

// members returns a global table whose keys must all be names, and those in order.
func (p *program) members(global string) (*glua.LTable, []string, error) {
	v := p.Globals.RawGetString(global)
	if v == glua.LNil {
		return nil, nil, nil
	}
	t, ok := v.(*glua.LTable)
	if !ok {
		return nil, nil, fmt.Errorf("%s must be a table, not a %s", global, v.Type())
	}
	names, count := p.Names(t), 0
	if t.ForEach(func(_, _ glua.LValue) { count++ }); count > len(names) {
		return nil, nil, fmt.Errorf("each member of %s needs a name, as in %s = { name = … }", global, global)
	}
	return t, names, nil
}

func (p *program) handlers(global string) (names []string, functions []glua.LValue, err error) {
	t, names, err := p.members(global)
	for _, name := range names {
		f := t.RawGetString(name)
		if f.Type() != glua.LTFunction {
			return nil, nil, fmt.Errorf("%s[%.60q] must be a function, not a %s", global, name, f.Type())
		}
		functions = append(functions, f)
	}
	return names, functions, err
}

func (p *program) fields(global string) (list []script.Declared, err error) {
	t, names, err := p.members(global)
	for _, name := range names {
		v := t.RawGetString(name)
		if data, ok := v.(*glua.LUserData); ok {
			if f, ok := data.Value.(field); ok {
				d, err := script.DeclareField(name, f.spec)
				if err != nil {
					return nil, &document.Error{File: f.place.File, Line: f.place.Line, Err: fmt.Errorf("%s.%w", global, err)}
				}
				list = append(list, d)
				continue
			}
		}
		initial, err := p.library.ToValue(v)
		if err != nil {
			return nil, fmt.Errorf("%s.%.60s: %w", global, name, err)
		}
		list = append(list, script.Declare(name, initial))
	}
	return list, err
}

// nearMisses warns of each global function that nothing uses, and whose name is like that of a hook that the script lacks.
func (p *program) nearMisses() (warnings []error) {
	lacking := slices.DeleteFunc(hookNames(), func(name string) bool { return name == "" || p.Globals.RawGetString(name) != glua.LNil })
	for _, name := range p.Names(p.Globals) {
		f, ok := p.Globals.RawGetString(name).(*glua.LFunction)
		if !ok || f.IsG || p.source.reads[name] {
			continue
		}
		bare := strings.TrimLeft(strings.TrimPrefix(strings.ToLower(name), "on"), "_")
		if hint := schema.Suggest(bare, lacking); hint != "" {
			warnings = append(warnings, &document.Error{File: f.Proto.SourceName, Line: f.Proto.LineDefined, Err: fmt.Errorf("%s is not a hook, and nothing calls it%s", name, hint)})
		}
	}
	return warnings
}

// hiddenLocals warns of a local of the top level that was surely meant to be one of the globals that the engine reads.
func (p *program) hiddenLocals() (warnings []error) {
	if p.modules[p.path()] != glua.LTrue {
		return nil // It returns something, so it is a module.
	}
	// The compiler wraps a file's top level in one function.
	m, top := &p.manifest, p.source.files[len(p.source.files)-1].proto.FunctionPrototypes[0]
	idle := len(m.Hooks)+len(m.On)+len(m.OnAny) == 0
	for _, local := range top.DbgLocals {
		name := local.Name
		hook := name == "on" || name == "onAny" || slices.Contains(hookNames(), name)
		if hook && idle || name == "state" && len(m.State) == 0 || name == "properties" && len(m.Properties) == 0 {
			line := top.DbgSourcePositions[min(max(local.StartPc-1, 0), len(top.DbgSourcePositions)-1)]
			warnings = append(warnings, &document.Error{File: p.path(), Line: line, Err: fmt.Errorf("%s is local, so the engine does not see it; leave out the word local", name)})
		}
	}
	return warnings
}
