package js

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dop251/goja"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/js/internal/rewrite"
	"github.com/weft-engine/weft/packages/js/internal/sandbox"
	"github.com/weft-engine/weft/packages/script"
)

// A machine is a runtime with the engine's globals. Scripts share it: those are frozen, and each file is a function.
type machine struct {
	*sandbox.Box
	// world and library are nil in a rehearsal.
	world   *script.World
	library *script.Library[goja.Value]
	helpers [rewrite.Helpers]goja.Value
	// These are prototypes.
	plain, rows, column *goja.Object
	state, properties   *fields
	// members lists the names of the engine's functions, for suggestions.
	members []string

	// These are the running script's. call is nil while it loads.
	program *program
	call    *script.Call
	args    [3]goja.Value
	// unyielded is a wait that has been made and not yet yielded.
	unyielded *wait
	// suspended lists the coroutines that have begun a wait.
	suspended []*coroutine
}

var errNoHook = errors.New("it can be used only in a hook, not while the script loads")

func newMachine(limits sandbox.Limits, registry *core.Registry, w *script.World) (*machine, error) {
	m := &machine{Box: sandbox.New(limits), world: w}
	m.plain, m.rows, m.column = m.NewObject().Prototype(), m.NewObject(), m.NewObject()
	m.state, m.properties = m.newFields("state"), m.newFields("properties")
	global := m.GlobalObject()
	namespaces := map[string]*goja.Object{"": global, "math": m.Get("Math").(*goja.Object), "Rows": m.rows, "Column": m.column}
	m.trimMath(namespaces["math"])
	m.set(global, "math", namespaces["math"])
	m.set(global, "state", m.state.object)
	m.set(global, "properties", m.properties.object)
	m.method(global, "field", m.field)
	console := m.NewObject()
	m.set(global, "console", console)
	add := func(namespace, name string, f sandbox.Func) {
		if namespaces[namespace] == nil {
			if namespaces[namespace] = m.NewObject(); global.Get(namespace) == nil {
				m.set(global, namespace, namespaces[namespace])
			}
		}
		m.method(namespaces[namespace], name, f)
	}
	if w != nil {
		m.library = script.NewLibrary[goja.Value](w, m)
		for _, f := range m.library.Functions {
			add(f.Namespace, f.Name, m.bind(f))
		}
		for _, f := range m.library.Methods {
			add(f.Namespace, f.Name, m.bindMethod(f))
		}
	} else {
		m.addStandIns(registry, add)
	}
	m.addMath(namespaces["math"])
	m.addFlow(namespaces["flow"])
	m.set(global, "print", global.Get("log"))
	for _, name := range []string{"log", "info", "warn", "error", "debug"} {
		m.set(console, name, global.Get("log"))
	}
	m.method(m.column, "valueOf", func(goja.FunctionCall) goja.Value {
		m.Throw("operators do not work on a column; use its methods, such as add, mul and lt")
		return nil
	})
	m.addHelpers()
	return m, m.Seal(m.rows, m.column)
}

// addStandIns gives a rehearsal the names that a game has.
func (m *machine) addStandIns(registry *core.Registry, add func(namespace, name string, f sandbox.Func)) {
	signatures := script.BuiltIns()
	for _, c := range registry.Commands {
		namespace, name, _ := strings.Cut(c.Name, ".")
		signatures = append(signatures, script.Signature{Namespace: namespace, Name: name})
	}
	for _, s := range signatures {
		add(s.Namespace, s.Name, func(goja.FunctionCall) goja.Value {
			if s.Namespace != "" {
				m.Throw("%s.%s: %w", s.Namespace, s.Name, errNoHook)
			}
			return goja.Undefined()
		})
	}
}

func (m *machine) set(o *goja.Object, name string, v goja.Value) {
	m.Must(o.DefineDataProperty(name, v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
}

func (m *machine) method(o *goja.Object, name string, f sandbox.Func) {
	m.set(o, name, m.Function(name, f))
	m.members = append(m.members, name)
}

func (m *machine) bind(f *script.Function[goja.Value]) sandbox.Func {
	return func(c goja.FunctionCall) goja.Value {
		m.Charge(10)
		result, err := f.Call(c.Arguments)
		m.Must(err)
		return result
	}
}

func (m *machine) bindMethod(f *script.Function[goja.Value]) sandbox.Func {
	bound := m.bind(f)
	return func(c goja.FunctionCall) goja.Value {
		c.Arguments = append([]goja.Value{c.This}, c.Arguments...)
		return bound(c)
	}
}

func (m *machine) addHelpers() {
	power := func(x, y goja.Value) goja.Value { return m.ToValue(script.Pow(x.ToFloat(), y.ToFloat())) }
	for helper, f := range [rewrite.Helpers]sandbox.Func{
		rewrite.Charge: func(c goja.FunctionCall) goja.Value {
			m.Charge(int(c.Arguments[0].ToInteger()))
			return nil
		},
		rewrite.Sum: func(c goja.FunctionCall) goja.Value {
			if s, ok := c.Arguments[0].(goja.String); ok {
				m.Length(s)
				m.Charge(8)
			}
			return c.Arguments[0]
		},
		rewrite.Template: func(c goja.FunctionCall) goja.Value {
			m.Charge(m.Length(c.Arguments[0]) / 8)
			return c.Arguments[0]
		},
		rewrite.Power: func(c goja.FunctionCall) goja.Value { return power(c.Arguments[0], c.Arguments[1]) },
		rewrite.Raise: func(c goja.FunctionCall) goja.Value {
			o, y := c.Arguments[0].ToObject(m.Runtime), c.Arguments[2]
			if symbol, ok := c.Arguments[1].(*goja.Symbol); ok {
				result := power(orUndefined(o.GetSymbol(symbol)), y)
				m.Must(o.SetSymbol(symbol, result))
				return result
			}
			key := c.Arguments[1].String()
			result := power(orUndefined(o.Get(key)), y)
			m.Must(o.Set(key, result))
			return result
		},
		rewrite.Global: func(c goja.FunctionCall) goja.Value {
			if m.call != nil {
				m.Throw("cannot assign to %s%s", c.Arguments[0], frozenHint)
			}
			return nil
		},
		rewrite.Private: func(c goja.FunctionCall) goja.Value {
			m.Thawed(c.Arguments[0])
			return c.Arguments[0]
		},
		rewrite.Declare: m.declare,
	} {
		if f != nil {
			m.helpers[helper] = m.Function("", f)
		}
	}
}

func orUndefined(v goja.Value) goja.Value {
	if v == nil {
		return goja.Undefined()
	}
	return v
}

// here returns the innermost calls, for an error that may come later.
func (m *machine) here(into []goja.StackFrame) []goja.StackFrame {
	return m.CaptureCallStack(3, into[:0])
}

// A late error is found once the script has returned, and is about a place that it has been at.
func late(at []goja.StackFrame, format string, args ...any) error {
	return &sandbox.Error{Err: fmt.Errorf(format, args...), Stack: at}
}
