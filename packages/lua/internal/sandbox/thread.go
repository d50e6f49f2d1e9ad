package sandbox

import (
	"errors"
	"fmt"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// gopher-lua does not fit a resume's values to what the yielding call wants, nor survive a yield in a tail call from a
// thread's first function. So both ends go through Lua.
const (
	threadFile = "(threads)"
	threadText = `
local begin = ...
local function body(f, ...) begin() f(...) end
local function yielder(yield) return function(a, b) local x, y = yield(a, b) return x, y end end
return body, yielder`
)

type threadCode struct{ body, yielder *glua.LFunction }

// stateUnits is the cost of a state's memory.
const stateUnits = 200

var errYield = errors.New("a coroutine cannot wait inside pcall, a metamethod, an iterator, or a function that the library calls")

// A Thread is a coroutine. Scripts cannot get hold of one.
type Thread struct{ state *glua.LState }

// Yielder returns a function of two arguments and two results that suspends the running thread, once check has read the
// arguments. It fails with outside where there is no thread.
func (m *Machine) Yielder(check func(*glua.LState), outside error) glua.LValue {
	l := m.take()
	m.Begin(false)
	if m.threads.body == nil {
		top, err := l.Load(strings.NewReader(threadText), threadFile)
		if err != nil {
			panic(err)
		}
		l.Push(top)
		l.Push(m.Func(func(l *glua.LState) int {
			l.Panic = m.onError // The first resume has replaced it.
			return 0
		}))
		l.Call(1, 2)
		m.threads = threadCode{l.ToFunction(1), l.ToFunction(2)}
	}
	l.Push(m.threads.yielder)
	l.Push(m.Func(func(l *glua.LState) int {
		if m.thread == nil {
			m.Raise(outside)
		} else if m.thread.state != l {
			m.Raise(errYield)
		}
		check(l)
		m.yielded = stackOf(l, 1)
		// This has the meter check before any other instruction.
		m.yielding, m.meter.reserve, m.meter.left = true, m.meter.reserve+m.meter.left, 0
		return l.Yield()
	}))
	l.Call(1, 1)
	return l.Get(-1)
}

// NewThread returns a thread whose first resume takes a function and its arguments.
func (m *Machine) NewThread() *Thread {
	m.spend(stateUnits)
	return &Thread{m.newState()}
}

// Resume runs a thread until it ends or yields, and then calls yielded if it has. An error of either is raised, so only a
// function that the machine has called can use this.
func (m *Machine) Resume(t *Thread, yielded func() error, args ...glua.LValue) {
	if m.nested >= MaxNested {
		m.Raise(m.errDeep())
	}
	waits, failed := m.resume(t, args)
	if waits {
		if err := yielded(); err != nil {
			failed = failureAt(m.yielded, err)
		}
	}
	if failed != nil {
		m.rethrow(failed)
	}
}

func (m *Machine) resume(t *Thread, args []glua.LValue) (waits bool, failed *failure) {
	outer, outerThread, top := m.current, m.thread, m.root.GetTop()
	m.current, m.thread, m.failure = t.state, t, nil
	m.nested++
	defer func() {
		if cause := recover(); cause != nil && m.yielding {
			failed = failureAt(m.yielded, errYield)
		} else if cause != nil {
			failed = m.explain(cause)
		}
		m.root.SetTop(top)
		m.current, m.thread, m.yielding = outer, outerThread, false
		m.nested--
	}()
	state, err, _ := m.root.Resume(t.state, m.threads.body, args...)
	switch {
	case err == nil:
		return state == glua.ResumeYield, nil
	case m.failure != nil:
		return false, m.explain(m.failure)
	}
	return false, m.explain(fmt.Sprint(err))
}
