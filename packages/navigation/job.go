package navigation

import "github.com/weft-engine/weft/packages/navigation/internal/search"

// A job is the simulated part of a search that spans ticks: its own copy of the map, so that edits cannot keep it from ending,
// and how much work it has had.
type job struct {
	active bool
	grid   Grid
	work   int64
}

// A worker is the rest of the search. It is a cache: after a restore it does the job's work again, and comes to the same state.
type worker struct {
	search.Search
	// key is a hash of the question that it is working on.
	key uint64
}

// holds reports whether the worker is where a job left off. If not, the caller must begin the search.
func (w *worker) holds(j *job, key uint64) bool {
	same := w.key == key && w.Work == j.work && w.Uses(j.grid.cells)
	w.key = key
	return same
}

// advance gives a job up to a budget, and returns what is left, which the last step can take below zero.
func (w *worker) advance(j *job, budget int64) int64 {
	w.Run(j.work + budget)
	budget -= w.Work - j.work
	if j.work = w.Work; w.Done() {
		j.active, w.key = false, 0
	}
	return budget
}
