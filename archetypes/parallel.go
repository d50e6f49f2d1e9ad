package archetypes

import (
	"sync"
	"unsafe"
)

// A Job is work that comes in numbered parts.
type Job interface {
	// Do does one part.
	Do(part int)
}

// A Runner spreads jobs over goroutines. The phases package has one.
type Runner interface {
	// Run calls job.Do for each part from 0 to parts-1, starting them in that order, and returns when all are done.
	// If a part panics, so does Run, once the others have ended.
	Run(parts int, job Job)
}

// Workers is the system parameter that lends the world's goroutines to work that is not a loop over a query.
type Workers struct{ world *World }

func (w *Workers) bind(s *Scope) { w.world = s.world }

// Run is [Runner.Run]. The parts may all be done by the caller, one after another, so none can wait for a later one.
// They must not use the system's other parameters.
func (w *Workers) Run(parts int, job Job) {
	if w.world.runner != nil {
		w.world.runner.Run(parts, job)
		return
	}
	for part := range parts {
		job.Do(part)
	}
}

// Parallel calls body for each chunk of q, on as many cores as there are, with the result of a plain loop.
// It passes arg along so that body need not be a closure, which would be allocated each time.
//
// The body can write to the chunk that it is given, and read through readers and through queries whose columns are all
// tagged read, provided that no other chunk's body writes what it reads. For structural changes, give the view a
// *[Commands] field: each chunk then has its own queue, and the queues are merged in chunk order.
// A body that spawns waits for the chunks before it, so that handles never depend on timing.
func Parallel[V, A any](q *Query[V], arg A, body func(chunk V, arg A)) {
	q.scope.mustBeSerial()
	var l *loop[V, A]
	for _, job := range q.jobs {
		if known, ok := job.(*loop[V, A]); ok {
			l = known
		}
	}
	if l == nil {
		l = &loop[V, A]{query: &q.query}
		l.turns.changed.L = &l.turns.mutex
		q.jobs = append(q.jobs, l)
	}
	l.arg, l.body = arg, body
	l.run()
}

type loop[V, A any] struct {
	query *query
	arg   A
	body  func(V, A)
	parts []cursor
	turns turns
}

func (l *loop[V, A]) run() {
	q := l.query
	var at cursor
	q.begin(&at)
	for l.parts = l.parts[:0]; q.advance(&at); {
		// Two runs can share a chunk, so the marking is done here, on one goroutine.
		for i, col := range at.match.columns {
			if col != nil && q.view.fields[i].marks {
				col.written[at.lo>>chunkShift] = at.now
			}
		}
		l.parts = append(l.parts, at)
	}
	if q.view.commands >= 0 {
		l.turns.prepare(q.scope.commands, l.parts)
	}
	q.scope.setParallel(true)
	defer l.finish()
	if runner := q.scope.world.runner; runner != nil {
		runner.Run(len(l.parts), l)
		return
	}
	for part := range l.parts {
		l.Do(part)
	}
}

func (l *loop[V, A]) finish() {
	q := l.query
	q.scope.setParallel(false)
	q.end()
	if q.view.commands >= 0 {
		for _, part := range l.parts {
			q.scope.commands.absorb(part.commands)
		}
	}
	l.arg, l.body = *new(A), nil
}

func (l *loop[V, A]) Do(part int) {
	q, at := l.query, l.parts[part]
	if q.view.commands >= 0 {
		defer l.turns.pass(part)
	}
	var v V
	at.marked = true
	q.view.fill(&at, unsafe.Pointer(&v))
	before := q.seal(&at)
	l.body(v, l.arg)
	q.checkSeal(&at, before)
}

// turns lets the parts of a parallel loop take handles in chunk order.
type turns struct {
	mutex   sync.Mutex
	changed sync.Cond
	done    []bool
	// current is the first part that has not ended.
	current int
	queues  []*Commands
}

func (t *turns) prepare(parent *Commands, parts []cursor) {
	for part := len(t.queues); part < len(parts); part++ {
		queue := &Commands{scope: parent.scope, turns: t, part: part}
		t.queues = append(t.queues, queue)
		parent.children = append(parent.children, queue)
	}
	for i := range parts {
		parts[i].commands = t.queues[i]
	}
	t.done, t.current = grown(t.done[:0], len(parts)), 0
}

func (t *turns) await(part int) {
	t.mutex.Lock()
	for t.current < part {
		t.changed.Wait()
	}
	t.mutex.Unlock()
}

func (t *turns) pass(part int) {
	t.mutex.Lock()
	t.done[part] = true
	for t.current < len(t.done) && t.done[t.current] {
		t.current++
	}
	t.mutex.Unlock()
	t.changed.Broadcast()
}
