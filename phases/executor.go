package phases

import (
	"errors"
	"slices"
	"time"
)

const (
	// worthwhile is the least time that running a group in parallel must save, to pay for waking the workers.
	worthwhile = 50 * time.Microsecond
	// measureEvery is how often a group that runs serially has its systems timed.
	measureEvery = 8
)

// A group is a run of systems that can overlap, or one system that takes the whole world.
type group struct {
	pool  *pool
	nodes []node
	// spawners lists the nodes that can take handles, in order.
	spawners []int
	// overlaps is set if any two systems can run at once, and pays if their measured times make it worthwhile.
	overlaps, pays bool
	runs           uint

	// The pool's mutex guards the rest, which describes a parallel run.
	needed         standing
	failed         bool
	ready          []int
	running, ended int
	// turn is the number of spawners that have ended, counting from the first.
	turn int
}

type node struct {
	*system
	// needs lists the nodes that must end first, and unblocks is its inverse.
	needs, unblocks []int
	// nextSpawner may not start before this node has, or is -1. So a system that waits for its turn to take handles
	// only ever waits for running ones, however few the workers.
	nextSpawner int
	blockers    int
	awaitTurn   func()

	waiting int
	done    bool
	finish  time.Duration
}

func (s *Schedule) group(ordered []*system) []*group {
	var groups []*group
	for i, sys := range ordered {
		if i == 0 || sys.scope.Control().Exclusive() || ordered[i-1].scope.Control().Exclusive() {
			groups = append(groups, &group{pool: s.pool})
		}
		groups[len(groups)-1].add(sys)
	}
	return groups
}

func (g *group) add(sys *system) {
	id := len(g.nodes)
	n := node{system: sys, nextSpawner: -1}
	for _, e := range sys.edges {
		if from := slices.IndexFunc(g.nodes, func(other node) bool { return other.system == e.from }); from >= 0 {
			n.needs = append(n.needs, from)
			g.nodes[from].unblocks = append(g.nodes[from].unblocks, id)
		}
	}
	n.blockers = len(n.needs)
	if sys.scope.Control().Spawns() {
		rank := len(g.spawners)
		if rank > 0 {
			g.nodes[g.spawners[rank-1]].nextSpawner = id
			n.blockers++
			n.awaitTurn = func() { g.awaitTurn(rank) }
		}
		g.spawners = append(g.spawners, id)
	}
	g.overlaps = g.overlaps || id > 0 && !slices.Contains(n.needs, id-1)
	g.nodes = append(g.nodes, n)
}

// run returns the first system that failed, or nil.
func (g *group) run(mode Mode, needed standing) *system {
	g.runs++
	if threaded && g.overlaps && (mode == Parallel || mode == Auto && g.pays) && g.pool.start() {
		defer g.weigh()
		return g.runParallel(needed)
	}
	// The first runs are timed too, since the very first is slow with cold caches.
	measure := threaded && g.overlaps && mode == Auto && (g.runs <= 2 || g.runs%measureEvery == 0)
	for i := range g.nodes {
		sys := g.nodes[i].system
		sys.scope.Control().Enter(nil)
		if measure {
			sys.runTimed(needed, g.pool.profiler, 0)
		} else {
			sys.run(needed, g.pool.profiler, 0)
		}
		if sys.scope.Control().Leave(sys.ran); sys.err != nil {
			return sys
		}
	}
	if measure {
		g.weigh()
	}
	return nil
}

func (sys *system) runTimed(needed standing, profiler Profiler, track int) {
	start := time.Now()
	sys.run(needed, profiler, track)
	sys.cost = time.Since(start)
}

// weigh compares the systems' total time with the longest chain of them. Timing decides only where systems run.
func (g *group) weigh() {
	// Handing a system to another core is not free, so tiny ones save nothing however many they are.
	const handover = 2 * time.Microsecond
	var saved, longest time.Duration
	for i := range g.nodes {
		n := &g.nodes[i]
		n.finish = 0
		for _, from := range n.needs {
			n.finish = max(n.finish, g.nodes[from].finish)
		}
		n.finish += n.cost
		saved, longest = saved+max(0, n.cost-handover), max(longest, n.finish)
	}
	g.pays = saved-longest > worthwhile
}

func (g *group) runParallel(needed standing) (failed *system) {
	g.needed, g.failed, g.ready, g.ended, g.turn = needed, false, g.ready[:0], 0, 0
	for i := range g.nodes {
		n := &g.nodes[i]
		n.waiting, n.done, n.ran, n.err = n.blockers, false, false, nil
		if n.waiting == 0 {
			g.ready = append(g.ready, i)
		}
		n.scope.Control().Enter(n.awaitTurn)
	}
	g.pool.runGroup(g)
	for i := range g.nodes {
		sys := g.nodes[i].system
		if sys.scope.Control().Leave(sys.ran); sys.err != nil && failed == nil {
			failed = sys
		}
	}
	return failed
}

func (g *group) over() bool { return g.running == 0 && (g.failed || g.ended == len(g.nodes)) }

var errGoexit = errors.New("it called runtime.Goexit, as t.Fatal does")

// runOne runs the earliest ready system, if there is one. It is called with the pool's mutex held, and lets go of it
// meanwhile.
func (g *group) runOne(track int) bool {
	if g.failed || len(g.ready) == 0 {
		return false
	}
	n := &g.nodes[g.ready[0]]
	g.ready = slices.Delete(g.ready, 0, 1)
	g.running++
	if n.nextSpawner >= 0 {
		g.unblock(n.nextSpawner)
		g.pool.announce()
	}
	g.pool.mutex.Unlock()
	returned := false
	defer func() {
		if !returned {
			n.err = errGoexit
		}
		g.pool.mutex.Lock()
		g.end(n)
	}()
	n.runTimed(g.needed, g.pool.profiler, track)
	returned = true
	return true
}

func (g *group) unblock(id int) {
	if g.nodes[id].waiting--; g.nodes[id].waiting == 0 {
		at, _ := slices.BinarySearch(g.ready, id)
		g.ready = slices.Insert(g.ready, at, id)
	}
}

func (g *group) end(n *node) {
	n.done = true
	g.running--
	g.ended++
	g.failed = g.failed || n.err != nil
	for _, id := range n.unblocks {
		g.unblock(id)
	}
	for g.turn < len(g.spawners) && g.nodes[g.spawners[g.turn]].done {
		g.turn++
	}
	g.pool.announce()
}

func (g *group) awaitTurn(rank int) {
	g.pool.mutex.Lock()
	defer g.pool.mutex.Unlock()
	for g.turn < rank {
		g.pool.await()
	}
}
