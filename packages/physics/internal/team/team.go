// Package team spreads many short loops, one after another, over a few goroutines. Waking a goroutine takes longer than
// such a loop does, so the helpers spin between loops; and each starts at its own share, which keeps its data in its cache.
package team

import (
	"errors"
	"runtime"
	"sync/atomic"
)

const (
	// MaxSize is the most goroutines in a team.
	MaxSize = 16
	// MaxParts is the most parts that a loop is cut into.
	MaxParts = MaxSize * partsEach

	partsEach = 4
)

// A Team is a leader, who runs the work, and helpers, who take parts of its loops. The leader never waits for a helper
// to arrive, so the work gets done however few do. The zero Team is ready to use, and runs loops on the caller.
type Team struct {
	size int
	work func()
	// The loop in progress. A helper reads these only once it has claimed a part, which keeps the loop from ending.
	body  func(part, from, to int)
	items int

	_ [64]byte
	// news holds the number of the loop in progress, above the number of its parts.
	news   atomic.Uint64
	over   atomic.Bool
	broken atomic.Bool
	_      [64]byte
	done   atomic.Int32
	_      [64]byte
	// claims holds the number of the last loop in which each part was taken.
	claims [MaxParts]struct {
		atomic.Uint64
		_ [56]byte
	}
}

// Prepare readies the team for some work. Then call [Team.Do] for each member from 0 to size-1, starting with 0.
func (t *Team) Prepare(size int, work func()) {
	t.size, t.work = min(size, MaxSize), work
	t.over.Store(false)
	t.broken.Store(false)
}

// Size returns the number of members, which is at most [MaxSize].
func (t *Team) Size() int { return t.size }

// Do is the part of one member. The leader is member 0.
func (t *Team) Do(member int) {
	if member == 0 {
		defer t.over.Store(true)
		t.work()
		return
	}
	finished := false
	defer func() { t.broken.CompareAndSwap(false, !finished) }()
	var seen uint64
	for idle := 0; !t.over.Load(); idle++ {
		if news := t.news.Load(); news != seen {
			seen, idle = news, 0
			t.take(news, member)
		}
		rest(idle)
	}
	finished = true
}

// rest now and then lets another goroutine run, in case it is the one that is being waited for.
func rest(spins int) {
	if spins&(1<<16-1) == 1<<16-1 {
		runtime.Gosched()
	}
}

// Loop calls body for ranges that cover the items from 0 to n, of at least grain items each, and returns how many there were.
// Parts are numbered in the order of their ranges. Only the leader calls it.
func (t *Team) Loop(n, grain int, body func(part, from, to int)) (parts int) {
	if parts = min(n/grain, t.size*partsEach); parts < 2 || t.size < 2 {
		body(0, 0, n)
		return 1
	}
	if parts > t.size {
		parts -= parts % t.size
	}
	t.body, t.items = body, n
	t.done.Store(0)
	news := (t.news.Load()>>8+1)<<8 | uint64(parts)
	t.news.Store(news)
	t.take(news, 0)
	for spins := 0; t.done.Load() != int32(parts); spins++ {
		if rest(spins); t.broken.Load() {
			panic(errors.New("a helper has panicked"))
		}
	}
	return parts
}

// take does the member's own share, and then what is left of the others', from the far end.
func (t *Team) take(news uint64, member int) {
	loop, parts, done := news>>8, int(news&0xff), int32(0)
	try := func(part int) bool {
		last := t.claims[part].Load()
		if last >= loop || !t.claims[part].CompareAndSwap(last, loop) {
			return false
		}
		t.body(part, part*t.items/parts, (part+1)*t.items/parts)
		done++
		return true
	}
	share := func(member int) int { return member * parts / t.size }
	for part := share(member); part < share(member+1) && try(part); {
		part++
	}
	for i := 1; i < t.size; i++ {
		other := (member + i) % t.size
		for part := share(other+1) - 1; part >= share(other) && try(part); {
			part--
		}
	}
	if done > 0 {
		t.done.Add(done)
	}
}
