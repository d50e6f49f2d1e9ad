package js

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/weft-engine/weft/packages/js/internal/sandbox"
)

// A wait is what a coroutine yields.
type wait struct {
	function string
	seconds  float64
	event    string
	at       []goja.StackFrame
}

// A coroutine is a generator, and where it was started.
type coroutine struct {
	generator *goja.Object
	at        []goja.StackFrame
	// held is the state's objects, as of the end of the hook in which it last ran.
	held []held
}

func (w *wait) forgotten() error {
	return late(w.at, "%[1]s does nothing unless it is yielded: write yield %[1]s(…), in a function* that flow.start runs", w.function)
}

func (m *machine) addFlow(flow *goja.Object) {
	m.method(flow, "start", m.start)
	m.method(flow, "wait", func(c goja.FunctionCall) goja.Value {
		return m.newWait(&wait{function: "flow.wait"}, c.Argument(0), "argument 1 (seconds)")
	})
	m.method(flow, "waitFor", func(c goja.FunctionCall) goja.Value {
		event, timeout := c.Argument(0), c.Argument(1)
		if !goja.IsString(event) || m.Length(event) == 0 {
			m.Throw("flow.waitFor: argument 1 (event): expected the name of an event or a message")
		}
		if goja.IsUndefined(timeout) || goja.IsNull(timeout) {
			timeout = m.ToValue(0)
		}
		return m.newWait(&wait{function: "flow.waitFor", event: event.String()}, timeout, "argument 2 (timeout)")
	})
}

func (m *machine) newWait(w *wait, seconds goja.Value, argument string) goja.Value {
	switch {
	case m.call == nil:
		m.Throw("%s: %w", w.function, errNoHook)
	case !goja.IsNumber(seconds):
		m.Throw("%s: %s: expected a number", w.function, argument)
	case m.unyielded != nil:
		m.Halt(m.unyielded.forgotten())
	}
	w.seconds, w.at, m.unyielded = seconds.ToFloat(), m.here(nil), w
	return m.NewDynamicObject(&opaque{w})
}

func (m *machine) start(c goja.FunctionCall) goja.Value {
	if m.call == nil {
		m.Throw("flow.start: %w", errNoHook)
	}
	const expected = "flow.start: argument 1: expected a function*, which can yield flow.wait(seconds)"
	function := sandbox.Raw(c.Argument(0))
	if function == nil {
		m.Throw(expected)
	}
	// An ordinary function has simply run to its end, unless it returns a generator.
	if generator, ok := function(goja.FunctionCall{This: goja.Undefined(), Arguments: slices.Clone(c.Arguments[1:])}).(*goja.Object); ok && m.IsGenerator(generator) {
		m.resume(&coroutine{generator: generator, at: m.here(nil)}, goja.Undefined())
	}
	return goja.Undefined()
}

// resume runs a coroutine up to its next wait.
func (m *machine) resume(c *coroutine, event goja.Value) {
	m.Charge(100)
	done, yielded := m.Next(c.generator, event)
	if done {
		return
	}
	w, ok := unwrap(yielded).(*wait)
	switch {
	case goja.IsUndefined(yielded):
		w = &wait{function: "yield", at: c.at}
	case !ok:
		m.Halt(late(c.at, "a coroutine can yield flow.wait(…), flow.waitFor(…) or nothing; to call another function*, use yield*"))
	case w == m.unyielded:
		m.unyielded = nil
	}
	m.suspended = append(m.suspended, c)
	if err := m.world.Suspend(c, w.seconds, w.event); err != nil {
		m.Halt(late(w.at, "%s: %w", w.function, err))
	}
}
