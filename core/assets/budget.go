package assets

import (
	"sync"
	"time"
)

// An Intake is what a frame has spent of [Library.Budget].
type Intake struct {
	// Pieces counts the assets that [Of.Changes] yielded, and the calls that [Of.Spend] made.
	Pieces int
	// Spent is the time of them all, and Slowest that of the longest.
	Spent, Slowest time.Duration
}

// An account is the frame's budget, and what has gone of it.
type account struct {
	mutex  sync.Mutex
	budget time.Duration
	Intake
}

func (a *account) open(budget time.Duration) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.budget, a.Intake = budget, Intake{}
}

func (a *account) hasTime() bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return a.Pieces == 0 || a.Spent < a.budget
}

// charge counts a piece of work that has just ended. Each takes some time, however coarse the clock is.
func (a *account) charge(start time.Time) {
	took := max(time.Since(start), 1)
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.Pieces, a.Spent, a.Slowest = a.Pieces+1, a.Spent+took, max(a.Slowest, took)
}

// Intake returns what this frame has spent so far, or between frames what the last one did.
func (l *Library) Intake() Intake {
	a := &l.store.account
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return a.Intake
}

// Spend is for work on assets that can wait, such as tidying an atlas. It calls work and counts its time as [Of.Changes] would,
// unless the frame's budget is spent, and reports whether it did. It panics in a tick system.
func (o *Of[T]) Spend(work func()) bool {
	if o.mustNotTick(); !o.hasTime() {
		return false
	}
	defer o.store.account.charge(time.Now())
	work()
	return true
}

// Patient reports whether [Of.Get] waits, and the budget has no limit: in Startup, and when a headless frame or a screenshot is drawn.
func (o *Of[T]) Patient() bool { return o.waits() }

func (o *Of[T]) hasTime() bool { return o.waits() || o.store.account.hasTime() }
