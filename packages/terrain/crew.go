package terrain

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
)

// maxJobs is the most jobs under way. It is enough to keep the workers busy through a slow frame, and few enough that a
// job near the camera never waits long.
const maxJobs = 32

func defaultWorkers() int {
	if runtime.GOARCH == "wasm" {
		return -1
	}
	return min(max(runtime.GOMAXPROCS(0)/2, 1), 8)
}

// An outcome is a job that is over.
type outcome struct {
	chunk *Chunk
	err   error // a builder's panic
}

// A crew does jobs in the order in which they are given: on goroutines, or a step at a time on the caller's.
type crew struct {
	waiting  chan *Chunk
	finished chan outcome
	underWay int    // given, and not yet taken back
	own      *Chunk // the job that the caller is part of the way through

	workers int
	dismiss chan struct{}
	running *sync.WaitGroup
}

// hire sets the number of goroutines. Any that there were finish their present jobs first.
func (c *crew) hire(workers int) {
	if c.waiting == nil {
		c.waiting, c.finished, c.running = make(chan *Chunk, maxJobs), make(chan outcome, maxJobs), new(sync.WaitGroup)
	}
	if workers = max(workers, 0); workers == c.workers {
		return
	}
	if c.workers > 0 {
		close(c.dismiss)
		c.running.Wait()
	}
	c.workers, c.dismiss = workers, make(chan struct{})
	for range workers {
		c.running.Go(c.work)
	}
}

func (c *crew) work() {
	for {
		select {
		case <-c.dismiss:
			return
		case chunk := <-c.waiting:
			for !c.advance(chunk) {
			}
		}
	}
}

// advance does a step of a job, and reports whether it is over.
func (c *crew) advance(chunk *Chunk) (over bool) {
	defer func() {
		if cause := recover(); cause != nil {
			c.finished <- outcome{chunk, fmt.Errorf("building chunk %d, %d: panic: %v\n%s", chunk.key.X, chunk.key.Z, cause, debug.Stack())}
			over = true
		}
	}()
	if over = chunk.step(); over {
		c.finished <- outcome{chunk: chunk}
	}
	return over
}

func (c *crew) full() bool { return c.underWay == maxJobs }

func (c *crew) give(chunk *Chunk) {
	c.underWay++
	c.waiting <- chunk
}

// help does a step on the caller's goroutine, and reports whether there was one to do.
func (c *crew) help() bool {
	if c.own == nil {
		select {
		case c.own = <-c.waiting:
		default:
			return false
		}
	}
	if c.advance(c.own) {
		c.own = nil
	}
	return true
}

// take returns a job that is over. With wait set there must be one under way, and the caller works until it is.
func (c *crew) take(wait bool) (o outcome, ok bool) {
	for wait && len(c.finished) == 0 && c.help() {
	}
	if !wait && len(c.finished) == 0 {
		return o, false
	}
	c.underWay--
	return <-c.finished, true
}
