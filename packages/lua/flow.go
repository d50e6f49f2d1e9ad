package lua

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/lua/internal/sandbox"
	"github.com/weft-engine/weft/packages/script"
	glua "github.com/yuin/gopher-lua"
)

// flows is a program's part in coroutines.
type flows struct {
	// wanted is what the coroutine that is yielding waits for.
	wanted wait
	// suspended lists the coroutines that have begun to wait in the running hook.
	suspended []*coroutine
}

type wait struct {
	function, event string
	seconds         float64
}

type coroutine struct {
	thread *sandbox.Thread
	// held lists the state's tables that it may have in its locals.
	held []heldTable
}

// A heldTable is still the state's own after a wait, if the state still has the value that was copied from it.
type heldTable struct {
	liveTable
	stored script.Value
}

func (p *program) openFlows() {
	p.Define("flow", "start", func(l *glua.LState) int {
		if !p.loaded {
			p.Raisef("flow.start: it can be used only in a hook, not while the script loads")
		}
		args := []glua.LValue{l.CheckFunction(1)}
		for i := 2; i <= l.GetTop(); i++ {
			args = append(args, l.Get(i))
		}
		p.advance(&coroutine{thread: p.NewThread()}, args...)
		return 0
	})
	define := func(name string, read func(*glua.LState) wait) {
		function := "flow." + name
		p.Namespace("flow").RawSetString(name, p.Yielder(func(l *glua.LState) {
			p.wanted = read(l)
			p.wanted.function = function
		}, errors.New(function+": it can be used only in a function that flow.start runs; flow.after and flow.on work anywhere")))
	}
	define("wait", func(l *glua.LState) wait { return wait{seconds: p.seconds(l, "flow.wait", 1)} })
	define("waitFor", func(l *glua.LState) wait {
		event, _ := l.Get(1).(glua.LString)
		if event == "" {
			p.Raisef("flow.waitFor: argument 1 (event): expected the name of an event or a message")
		}
		return wait{event: string(event), seconds: p.seconds(l, "flow.waitFor", 2)}
	})
}

// seconds reads an argument that can be left out.
func (p *program) seconds(l *glua.LState, function string, argument int) float64 {
	v := l.Get(argument)
	n, ok := v.(glua.LNumber)
	if !ok && v != glua.LNil {
		p.Raisef("%s: argument %d: expected a number of seconds, not a %s", function, argument, v.Type())
	}
	return float64(n)
}

// advance runs a coroutine up to its next wait.
func (p *program) advance(c *coroutine, args ...glua.LValue) {
	p.Resume(c.thread, func() error {
		if err := p.world.Suspend(c, p.wanted.seconds, p.wanted.event); err != nil {
			return fmt.Errorf("%s: %w", p.wanted.function, err)
		}
		p.suspended = append(p.suspended, c)
		return nil
	}, args...)
}

func (p *program) resume(call *script.Call) error {
	c := call.Thread.(*coroutine)
	for _, t := range c.held {
		// Another coroutine that holds the table can have changed it meanwhile, without the state.
		if now, err := p.library.ToValue(t.table); err == nil && same(now, t.stored) && same(p.world.State(t.index), t.stored) {
			p.state.live = append(p.state.live, t.liveTable)
		}
	}
	return p.Call(p.Func(func(*glua.LState) int {
		p.advance(c, p.awaited(call), p.library.FromEntity(call.Other))
		return 0
	}))
}

func same(a, b script.Value) bool {
	return len(a.Items)+len(b.Items) == 0 && a.Kind >= schema.ListValue || reflect.DeepEqual(a.Items, b.Items) && a.Kind == b.Kind
}
