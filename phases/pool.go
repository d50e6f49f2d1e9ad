package phases

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/weft-engine/weft/archetypes"
)

// threaded is false where there is only ever one thread, so that none of the code for workers is linked.
const threaded = runtime.GOARCH != "wasm"

// spins is how often an idle goroutine looks for news before it sleeps: some tens of microseconds,
// which is about what a sleep and a wake-up cost.
const spins = 40_000

// A pool is the standing workers. They run whole systems of a group, and help with the parallel loops inside systems.
type pool struct {
	mutex   sync.Mutex
	changed sync.Cond
	// news counts announcements, so that a spinning goroutine need not take the mutex.
	news atomic.Uint32

	workers         int
	started, closed bool
	exited          sync.WaitGroup

	group        *group
	loops, spare []*loop
	// profiler changes only while there is no work.
	profiler Profiler
}

// A loop is a job in progress.
type loop struct {
	job   archetypes.Job
	parts int64
	next  atomic.Int64
	// The pool's mutex guards the rest.
	helpers    int
	failure    *Panic
	failedPart int
}

func newPool() *pool {
	p := new(pool)
	p.changed.L = &p.mutex
	return p
}

// start starts the workers if need be, and reports whether there are any.
func (p *pool) start() bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.started && !p.closed {
		p.started, p.workers = true, runtime.GOMAXPROCS(0)-1
		stockWaitRecords(p.workers)
		for i := range p.workers {
			p.exited.Add(1)
			go p.work(i + 1)
		}
	}
	return p.workers > 0 && !p.closed
}

// stockWaitRecords fills the runtime's caches of the records that a sleeping goroutine needs. A worker often wakes on
// another processor than it slept on, which carries a record from one cache to another, and an empty cache allocates.
// Without a stock, that would go on in steady frames for the first few thousand.
func stockWaitRecords(workers int) {
	const cacheSize, most = 128, 4096
	if workers == 0 {
		return
	}
	var asleep, awake sync.WaitGroup
	alarm := make(chan struct{})
	for range min(cacheSize*(workers+1), most) {
		asleep.Add(1)
		awake.Go(func() {
			asleep.Done()
			<-alarm
		})
	}
	asleep.Wait()
	close(alarm)
	awake.Wait()
}

func (p *pool) close() {
	p.mutex.Lock()
	p.closed = true
	p.announce()
	p.mutex.Unlock()
	p.exited.Wait()
}

// announce and await are called with the mutex held.
func (p *pool) announce() {
	p.news.Add(1)
	p.changed.Broadcast()
}

func (p *pool) await() {
	seen := p.news.Load()
	p.mutex.Unlock()
	for i := 0; i < spins && p.news.Load() == seen; i++ {
		if i%4096 == 4095 {
			runtime.Gosched()
		}
	}
	p.mutex.Lock()
	if p.news.Load() == seen {
		p.changed.Wait()
	}
}

func (p *pool) work(track int) {
	p.mutex.Lock()
	defer func() {
		if p.closed {
			p.exited.Done()
		} else {
			go p.work(track) // A system has ended this goroutine with runtime.Goexit.
		}
		p.mutex.Unlock()
	}()
	for !p.closed {
		if !p.step(track) {
			p.await()
		}
	}
}

// step does one piece of work, if there is any. It is called with the mutex held.
func (p *pool) step(track int) bool {
	if p.group != nil && p.group.runOne(track) {
		return true
	}
	for _, l := range p.loops {
		if l.next.Load() < l.parts {
			p.help(l, p.profiler, track)
			return true
		}
	}
	return false
}

func (p *pool) runGroup(g *group) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.group = g
	p.announce()
	for !g.over() {
		if !p.step(0) {
			p.await()
		}
	}
	p.group = nil
}

// Run implements [archetypes.Runner].
func (p *pool) Run(parts int, job archetypes.Job) {
	if !threaded || parts < 2 || !p.start() {
		for part := range parts {
			job.Do(part)
		}
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.spare) == 0 {
		p.spare = append(p.spare, new(loop))
	}
	l := p.spare[len(p.spare)-1]
	p.spare = p.spare[:len(p.spare)-1]
	l.job, l.parts, l.failure = job, int64(parts), nil
	l.next.Store(0)
	p.loops = append(p.loops, l)
	p.announce()

	// Deferred, so that the helpers are waited for even if a part ends this goroutine.
	defer p.finish(l)
	p.help(l, nil, 0) // The caller's share is within its own span.
}

// finish waits for the parts of a loop that others are doing. It is called with the mutex held.
// The caller takes no other work meanwhile, since that work could be waiting for the caller's own system.
func (p *pool) finish(l *loop) {
	for l.helpers > 0 {
		p.await()
	}
	i := slices.Index(p.loops, l)
	p.loops, p.spare, l.job = slices.Delete(p.loops, i, i+1), append(p.spare, l), nil
	if l.failure != nil {
		panic(l.failure)
	}
}

// help does parts of a loop until none are left. It is called with the mutex held, and lets go of it meanwhile.
func (p *pool) help(l *loop, profiler Profiler, track int) {
	l.helpers++
	p.mutex.Unlock()
	var part int64
	defer func() {
		value := recover()
		var failure *Panic
		if part < l.parts {
			if value == nil {
				value = errGoexit
			}
			failure = asPanic(value)
			l.next.Store(l.parts)
		}
		p.mutex.Lock()
		if failure != nil && (l.failure == nil || int(part) < l.failedPart) {
			l.failure, l.failedPart = failure, int(part)
		}
		if l.helpers--; l.helpers == 0 {
			p.announce()
		}
	}()
	if profiler != nil {
		profiler.Begin(track, StepSpan, "parallel loop")
		defer profiler.End(track, StepSpan)
	}
	for part = l.next.Add(1) - 1; part < l.parts; part = l.next.Add(1) - 1 {
		l.job.Do(int(part))
	}
}
