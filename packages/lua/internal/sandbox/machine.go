// Package sandbox is a Lua interpreter whose work is counted, whose tables can be frozen, and whose standard library gives
// the same results everywhere. It runs what package compile makes.
package sandbox

import (
	"context"
	"errors"
	"time"

	glua "github.com/yuin/gopher-lua"
)

// The limits of a machine.
const (
	// MaxString is the most bytes in a string.
	MaxString = 16 << 20
	// MaxCalls is the depth of calls.
	MaxCalls = 1000
	// MaxNested is the depth of protected calls and threads within each other.
	MaxNested = 50
	// MaxResults is the most values that a function of the library returns.
	MaxResults = 8000

	// bytesPerUnit is how much new memory costs as much as an instruction.
	bytesPerUnit = 32
	// stride is how many units pass between looks at the clock.
	stride = 256
)

// Options are a machine's.
type Options struct {
	// Budget is the units that one run can use: one for each instruction, and more for memory and the library's work.
	Budget int
	// Timeout is the longest that a timed run can take.
	Timeout time.Duration
	// ErrBudget and ErrTooSlow are what those two end a run with. Scripts cannot catch an error that wraps either.
	ErrBudget, ErrTooSlow error
	// Pow is the operator ^.
	Pow func(x, y float64) float64
}

// A Machine is one script's interpreter.
type Machine struct {
	Globals *glua.LTable
	// View, if it is set, returns a copy of what a table stands for, or else the table. It is asked about those with metatables.
	View func(*glua.LTable) *glua.LTable

	options Options
	meter   meter
	// root runs no code. It makes the other states, which therefore inherit no context, and resumes threads.
	root, current *glua.LState
	// idle holds states whose last call has returned. One that has failed is dropped, along with its stack.
	idle   []*glua.LState
	nested int
	// thread is the innermost that is running, and yielding is set from its yield until its resumer has control.
	thread   *Thread
	yielding bool
	yielded  []Place
	failure  *failure
	missing  missing

	frozen     map[*glua.LTable]*Frost
	operations []glua.LValue
	// stretched and lastIndex say which places of arrays this run has paid for.
	stretched map[*glua.LTable]int
	lastIndex int
	threads   threadCode
}

// A meter is the context that gopher-lua asks for Done before every instruction. So it counts them, and ends a run with no
// help from another goroutine.
type meter struct {
	context.Context
	machine *Machine
	// left counts down to the next check, and reserve is the rest of the budget.
	left, reserve int
	timed         bool
	// began is read at the first check, so that a short run never looks at the clock.
	began time.Time
}

func (c *meter) Done() <-chan struct{} {
	if c.left--; c.left < 0 {
		c.check()
	}
	return nil
}

func (c *meter) check() {
	m := c.machine
	if m.yielding {
		// The yield has only left an inner loop of the interpreter, and an outer one has carried on.
		panic(errYield)
	}
	if c.reserve += c.left; c.reserve < 0 {
		c.left = 0
		m.Raise(m.options.ErrBudget)
	}
	c.left = min(c.reserve, stride)
	c.reserve -= c.left
	switch {
	case !c.timed:
	case c.began.IsZero():
		c.began = time.Now()
	case time.Since(c.began) > m.options.Timeout:
		m.Raise(m.options.ErrTooSlow)
	}
}

// New returns a machine with the base, string and table libraries.
func New(options Options) *Machine {
	m := &Machine{options: options, frozen: map[*glua.LTable]*Frost{}, stretched: map[*glua.LTable]int{}}
	m.meter = meter{Context: context.Background(), machine: m}
	m.root = glua.NewState(glua.Options{
		SkipOpenLibs: true, CallStackSize: MaxCalls, MinimizeStackMemory: true,
		RegistrySize: 128, RegistryGrowStep: 1024, RegistryMaxSize: 1 << 16,
	})
	m.Globals = m.root.G.Global
	m.operations = []glua.LValue{m.Globals, m.Func(m.set), m.Func(m.concat), m.Func(m.pow), m.Func(m.made), m.Func(m.index)}
	m.openBase()
	m.openStrings()
	m.openTables()
	return m
}

// Begin starts a run, with a whole budget. Only a timed one looks at the clock.
func (m *Machine) Begin(timed bool) {
	if len(m.stretched) > 0 {
		m.stretched = map[*glua.LTable]int{}
	}
	c := &m.meter
	c.left = min(stride, m.options.Budget)
	c.reserve, c.timed, c.began, m.missing.name, m.lastIndex = m.options.Budget-c.left, timed, time.Time{}, "", 0
}

// Owe counts some work, which the next instruction pays for.
func (m *Machine) Owe(units int) { m.meter.left -= units }

// spend counts work that is about to be done, and ends the run if that is too much.
func (m *Machine) spend(units int) {
	if m.meter.left -= units; m.meter.left < 0 {
		m.meter.check()
	}
}

// Func wraps a Go function.
func (m *Machine) Func(f glua.LGFunction) *glua.LFunction { return m.root.NewFunction(f) }

// NewTable returns a table with room for some items and some other members, and counts its memory.
func (m *Machine) NewTable(items, others int) *glua.LTable {
	m.Owe(tableUnits(items, others))
	return m.root.CreateTable(items, others)
}

// Define adds a function to a global table, which it makes if need be. With no table the function is a global.
func (m *Machine) Define(table, name string, f glua.LGFunction) {
	m.Namespace(table).RawSetString(name, m.Func(f))
}

// Namespace returns the global table with a name, which it makes if need be. With no name it returns the globals.
func (m *Machine) Namespace(name string) *glua.LTable {
	if name == "" {
		return m.Globals
	}
	t, ok := m.Globals.RawGetString(name).(*glua.LTable)
	if !ok {
		t = m.root.CreateTable(0, 8)
		m.Globals.RawSetString(name, t)
	}
	return t
}

// Load returns the top level of a compiled file, as a function.
func (m *Machine) Load(proto *glua.FunctionProto) *glua.LFunction {
	return m.Func(func(l *glua.LState) int {
		l.Push(l.NewFunctionFromProto(proto))
		for _, operation := range m.operations {
			l.Push(operation)
		}
		l.Call(len(m.operations), 1)
		l.Insert(l.Get(-1), 1)
		l.Pop(1)
		l.Call(l.GetTop()-1, 1)
		return 1
	})
}

// Call calls a function from outside the machine, and drops its results.
func (m *Machine) Call(f glua.LValue, args ...glua.LValue) error {
	l := m.take()
	l.Push(f)
	for _, arg := range args {
		l.Push(arg)
	}
	if failed := m.protect(l, 0); failed != nil {
		return failed.err()
	}
	m.idle = append(m.idle, l)
	return nil
}

func (m *Machine) take() *glua.LState {
	last := len(m.idle) - 1
	if last < 0 {
		return m.newState()
	}
	l := m.idle[last]
	m.idle = m.idle[:last]
	return l
}

func (m *Machine) newState() *glua.LState {
	l, _ := m.root.NewThread()
	l.SetContext(&m.meter)
	l.Panic = m.onError
	return l
}

// protect calls the function that is on an idle state's stack, with the rest as arguments. It stands in for gopher-lua's
// protected call, which cuts the caller's closures off from their variables when there is an error.
func (m *Machine) protect(l *glua.LState, results int) (failed *failure) {
	outer := m.current
	m.current = l
	m.nested++
	defer func() {
		if cause := recover(); cause != nil {
			failed = m.explain(cause)
		}
		m.current = outer
		m.nested--
	}()
	l.Call(l.GetTop()-1, results)
	return nil
}

func (m *Machine) fatal(err error) bool {
	return errors.Is(err, m.options.ErrBudget) || errors.Is(err, m.options.ErrTooSlow)
}
