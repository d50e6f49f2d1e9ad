package script

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
)

// MaxWaits is the most waits that one entity's script can have.
const MaxWaits = 1024

// A Wait is a flow that goes on after some time, or at an event, or at whichever of the two comes first.
type Wait struct {
	Step  string `doc:"The script's step that goes on."`
	Ticks int    `weft:"min=0" doc:"How many ticks are left, or zero to wait only for the event."`
	Event string `doc:"The event or message to wait for."`
	Data  Value  `doc:"What the step is given."`

	// thread is a coroutine's number, in place of Step. since is the tick in which the wait began, which does not count.
	thread, since uint64
}

// A thread is a suspended coroutine, with the version of the script that it is in.
type thread struct {
	value   any
	program *program
}

// waitChanges is what the running hook has done to its waits. It holds only once the hook has succeeded.
type waitChanges struct {
	// list starts as a copy of the entity's, once changed is set.
	list    []Wait
	changed bool
}

func (w *World) ownWaits() *[]Wait {
	if c := &w.waits; !c.changed {
		c.list, c.changed = append(c.list[:0], w.actor.memory.Waits...), true
	}
	return &w.waits.list
}

func (w *World) settleWaits(keep bool) {
	c := &w.waits
	if !c.changed {
		return
	}
	if m := w.actor.memory; keep {
		m.Waits = append(m.Waits[:0], c.list...)
	}
	clear(c.list)
	c.changed = false
}

func (w *World) wait(wait Wait, seconds float64) error {
	if w.actor.memory == nil {
		return errNoHook
	}
	if err := w.checkEvent(wait.Event); err != nil {
		return err
	}
	if !(seconds >= 0) {
		return fmt.Errorf("%v is no time to wait", seconds)
	}
	if wait.Event == "" || seconds > 0 {
		// A time that is a whole number of ticks must not be rounded up to the next.
		wait.Ticks = int(min(max(1, math.Ceil(float64(seconds*float64(w.time.Rate))-1e-4)), math.MaxInt32))
	}
	list := w.ownWaits()
	if len(*list) >= MaxWaits {
		return fmt.Errorf("the entity has %d waits already", MaxWaits)
	}
	wait.since, wait.Data.Key = w.time.Tick, ""
	*list = append(*list, wait)
	return w.Charge(callWork + len(*list))
}

// Wait has one of the script's steps called, with data, after some seconds: in the next tick at the soonest. With an
// event, it is called when that concerns the entity or nobody, and zero seconds means no limit. The wait is in the entity's
// [Memory], so it survives snapshots, saves and reloads.
func (w *World) Wait(step string, seconds float64, event string, data Value) error {
	if err := w.checkStep(step); err != nil {
		return err
	}
	return w.wait(Wait{Step: step, Event: event, Data: data}, seconds)
}

func (w *World) checkStep(step string) error {
	if steps := w.actor.program.Steps; !slices.Contains(steps, step) {
		return fmt.Errorf("the script has no step %.60q%s", step, schema.Suggest(step, steps))
	}
	return nil
}

// Suspend is [World.Wait] for a coroutine, which comes back in the Thread of a [Resume] call. Until then no snapshot can be taken.
func (w *World) Suspend(coroutine any, seconds float64, event string) error {
	// The number depends on no other script, nor on a hook that was undone.
	number := uint64(1)
	if w.actor.memory != nil {
		for _, wait := range *w.ownWaits() {
			number = max(number, wait.thread+1)
		}
	}
	if err := w.wait(Wait{Event: event, thread: number}, seconds); err != nil {
		return err
	}
	w.threads[threadKey{w.actor.memory.owner, w.actor.memory.source, number}] = thread{coroutine, w.actor.program}
	return nil
}

type threadKey struct {
	entity         archetypes.Entity
	source, number uint64
}

// Cancel drops the running entity's waits for a step; with no name it drops them all, and its coroutines too.
func (w *World) Cancel(step string) {
	list := w.ownWaits()
	*list = slices.DeleteFunc(*list, func(wait Wait) bool { return step == "" || wait.Step == step })
}

// Waiting reports whether the running entity has a wait for a step, or with no name, any wait.
func (w *World) Waiting(step string) bool {
	return slices.ContainsFunc(*w.ownWaits(), func(wait Wait) bool { return step == "" || wait.Step == step })
}

// countDown ends the waits whose time is up.
func (w *World) countDown(a actor) {
	due := false
	for i := range a.memory.Waits {
		wait := &a.memory.Waits[i]
		if wait.since != w.time.Tick && wait.Ticks > 0 {
			if wait.Ticks--; wait.Ticks == 0 {
				wait.Event = ""
			}
		}
		due = due || wait.Ticks == 0 && wait.Event == ""
	}
	if due {
		w.wake(a, "", Datum{})
	}
}

// wake goes on with each flow that was waiting for an event before this tick, or with no name, whose time is up.
func (w *World) wake(a actor, name string, event Datum) {
	m := a.memory
	for i := 0; i < len(m.Waits) && a.runs(); i++ {
		wait := m.Waits[i]
		if wait.Event != name || name == "" && wait.Ticks > 0 || wait.since == w.time.Tick {
			continue
		}
		m.Waits = slices.Delete(m.Waits, i, i+1)
		w.goOn(a, wait, event)
		// The hook may have cancelled any of the others.
		i = -1
	}
}

var errLostFlow = errors.New("a flow cannot go on, since its step or its coroutine is gone, or the script's state has changed shape")

func (w *World) goOn(a actor, wait Wait, event Datum) {
	key := threadKey{a.entity, a.memory.source, wait.thread}
	if index := slices.Index(a.program.Steps, wait.Step); wait.thread == 0 && index >= 0 {
		w.run(a, Call{Hook: Step, Index: index, Data: wait.Data, Event: event, Other: w.current.from})
	} else if t, ok := w.threads[key]; ok && t.program.layout == a.program.layout {
		delete(w.threads, key)
		latest := a.program
		if a.program = t.program; !w.run(a, Call{Hook: Resume, Thread: t.value, Event: event, Other: w.current.from}) && t.program != latest {
			// It is the old version that has failed.
			a.memory.stopped = 0
		}
	} else {
		delete(w.threads, key)
		w.report(a.entity, fmt.Errorf("%s: %w", a.program.path, errLostFlow))
	}
}

// sweepThreads forgets the coroutines that no entity waits for, and returns the first of the others.
func (w *World) sweepThreads() threadKey {
	if len(w.threads) == 0 {
		return threadKey{}
	}
	// It goes to the heap, so it is declared past the path that every snapshot takes.
	var first threadKey
	alive := make(map[threadKey]thread, len(w.threads))
	for _, c := range w.casts {
		c.memories(func(e archetypes.Entity, m *Memory) {
			for _, wait := range m.Waits {
				key := threadKey{e, m.source, wait.thread}
				if t, ok := w.threads[key]; ok && m.stopped == 0 && !t.program.halted {
					if alive[key] = t; first.entity == 0 {
						first = key
					}
				}
			}
		})
	}
	w.threads = alive
	return first
}

func (w *World) vetoThreads() error {
	if first := w.sweepThreads(); first.entity != 0 {
		return fmt.Errorf("%s has a coroutine of %s suspended; flow.after and flow.on wait in a way that can be kept",
			w.label(first.entity), w.threads[first].program.path)
	}
	return nil
}
