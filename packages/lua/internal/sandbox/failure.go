package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	glua "github.com/yuin/gopher-lua"
)

// A Place is a line of a file. The zero Place is none.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// A failure is a Lua error on its way up, as the value of a panic.
type failure struct {
	cause error
	// value is what a protected call returns.
	value glua.LValue
	// stack starts with where it happened.
	stack []Place
}

const (
	maxStack   = 6
	maxMessage = 1000
)

// An UnsetError is one on a line that has read a global that is not set.
type UnsetError struct{ error }

func (f *failure) err() error {
	if len(f.stack) == 0 {
		return f.cause
	}
	err, callers := f.cause, make([]string, 0, maxStack)
	for _, place := range f.stack[1:min(len(f.stack), maxStack)] {
		callers = append(callers, place.String())
	}
	if len(callers) > 0 {
		err = fmt.Errorf("%w (called from %s)", err, strings.Join(callers, ", "))
	}
	return &document.Error{File: f.stack[0].File, Line: f.stack[0].Line, Err: err}
}

// stackOf returns up to some of the lines that a state is in, innermost first.
func stackOf(l *glua.LState, most int) (stack []Place) {
	for level := 0; l != nil && level < 4*maxStack && len(stack) < most; level++ {
		frame, ok := l.GetStack(level)
		if !ok {
			break
		}
		if _, err := l.GetInfo("Sl", frame, glua.LNil); err == nil && frame.Source != "" && frame.Source != threadFile {
			// Past a tail call, gopher-lua gives frames that are not the callers.
			if stack = append(stack, Place{frame.Source, max(frame.CurrentLine, frame.LineDefined)}); frame.What == "tail" {
				break
			}
		}
	}
	return slices.Compact(stack)
}

// Where returns the line that is running.
func (m *Machine) Where() Place {
	if stack := stackOf(m.current, 1); len(stack) > 0 {
		return stack[0]
	}
	return Place{}
}

func failureAt(stack []Place, cause error) *failure {
	f := &failure{cause, glua.LString(cause.Error()), stack}
	if len(stack) > 0 {
		f.value = glua.LString(stack[0].String() + ": " + cause.Error())
	}
	return f
}

// throw also notes the failure, since a thread gives back only the text of a panic.
func (m *Machine) throw(f *failure) {
	m.failure = f
	panic(f)
}

// rethrow passes on the failure of an inner state.
func (m *Machine) rethrow(f *failure) {
	if len(f.stack) < maxStack {
		f.stack = slices.Compact(append(f.stack, stackOf(m.current, maxStack)...))
	}
	m.throw(f)
}

// Raise makes a Lua error at the line that is running, unless err is nil. Only a function that the machine has called can use it.
func (m *Machine) Raise(err error) {
	if err != nil {
		m.throw(failureAt(stackOf(m.current, maxStack), err))
	}
}

// Raisef is [Machine.Raise] with a format.
func (m *Machine) Raisef(format string, args ...any) { m.Raise(fmt.Errorf(format, args...)) }

func (m *Machine) errDeep() error {
	return fmt.Errorf("stack overflow: %w", m.options.ErrBudget)
}

// explain takes the value of a panic in the current state.
func (m *Machine) explain(cause any) *failure {
	m.failure = nil
	if f, ok := cause.(*failure); ok {
		return f
	}
	err := fmt.Errorf("the interpreter failed: %v", cause)
	if cause == "lua callstack overflow" {
		err = m.errDeep()
	}
	return failureAt(stackOf(m.current, maxStack), err)
}

// onError takes the errors that gopher-lua raises itself.
func (m *Machine) onError(l *glua.LState) {
	text := l.Get(-1).String()
	if strings.HasPrefix(text, " ") {
		text = text[1:]
	} else if _, after, placed := strings.Cut(text, ": "); placed {
		text = after
	}
	if text == "registry overflow" {
		m.Raise(m.errDeep())
	}
	if rest, ok := strings.CutPrefix(text, "attempt to index a non-table object("); ok {
		kind, key, _ := strings.Cut(rest, ") with key '")
		// The address of a table or a function would differ from run to run.
		key, _, _ = strings.Cut(strings.TrimSuffix(key, "'"), ": 0x")
		text = fmt.Sprintf("attempt to index a %s value with the key %.60q", kind, key)
	} else if text == "attempt to call a non-function object" {
		text = "attempt to call a value that is not a function"
	}
	m.raiseMisuse(text)
}

// missing is the last global that was read and not there.
type missing struct {
	name  string
	place Place
}

// raiseMisuse adds the likely cause, if the line has read a global that is not set.
func (m *Machine) raiseMisuse(text string) {
	name := m.missing.name
	if name == "" || m.missing.place != m.Where() {
		m.Raise(errors.New(text))
	}
	switch name {
	case "coroutine":
		m.Raisef("%s; there is no coroutine library, so use flow.start and flow.wait", text)
	case "os", "io", "debug", "package", "module", "load", "loadstring", "loadfile", "dofile", "collectgarbage", "getfenv", "setfenv", "newproxy":
		m.Raisef("%s; scripts do not have %s", text, name)
	}
	m.Raise(UnsetError{fmt.Errorf("%s; the global %.60q is not set%s", text, name, schema.Suggest(name, m.Names(m.Globals)))})
}

func (m *Machine) readMissing(l *glua.LState) int {
	m.spend(8)
	m.missing = missing{glua.LVAsString(l.Get(2)), m.Where()}
	return 0
}

// Names returns those of a table's keys that are strings, sorted.
func (m *Machine) Names(t *glua.LTable) (names []string) {
	t.ForEach(func(key, _ glua.LValue) {
		if name, ok := key.(glua.LString); ok {
			names = append(names, string(name))
		}
	})
	slices.Sort(names)
	m.Owe(16 * len(names))
	return names
}

// raiseValue is Lua's error. Level 1 is the line that is running, 2 its caller, and 0 leaves the place out of the value.
func (m *Machine) raiseValue(value glua.LValue, level int) {
	stack := stackOf(m.current, maxStack)
	if level > 1 && level <= len(stack) {
		stack = stack[level-1:]
	}
	text := m.text(m.current, value)
	f := failureAt(stack, errors.New(text[:min(len(text), maxMessage)]))
	if f.value = value; value.Type() == glua.LTString && level > 0 && len(stack) > 0 {
		m.reserve(len(text))
		f.value = glua.LString(stack[0].String() + ": " + text)
	}
	m.throw(f)
}
