package terrain

import (
	"sync/atomic"

	"github.com/weft-engine/weft/packages/terrain/rules"
)

// MaxChunks is the most chunks that are in memory at once. If the cameras call for more, the furthest are left out.
const MaxChunks = 640

// A Chunk is a square of the landscape that is in memory. Do not change it, and keep no pointer to it past [Builder.Drop].
type Chunk struct {
	rules.Chunk
	// World is the one that it is part of.
	World World
	// Slot is below MaxChunks, and no other chunk in memory has it: an index for what a [Builder] keeps. Slots are used
	// again, so they stay low.
	Slot int
	// Distance is from the nearest camera to its nearest part, on the level, give or take 4 m. A worker must not read it.
	Distance float32

	key       rules.Key // Chunk.Key is a worker's until the heights are ready
	next      *Chunk    // in its bucket
	row       int       // how many rows of heights are filled
	ready     bool      // whether all are
	settled   bool      // whether every builder has at some time had nothing to do
	jobs      int       // how many it had before that
	builder   Builder   // whose job is under way; nil while the heights are filled
	busy      bool      // whether a job is under way
	abandoned atomic.Bool
}

// A Builder makes something of its own for chunks, on the stream's workers and within its budget. Its work counts towards
// [Stream.Progress], and a screenshot waits for it. A chunk has one job under way at a time, of any builder.
//
// All but Step are called on the game's goroutine, in the render.Prepare stage, before the systems of the packages that need this one.
type Builder interface {
	// Begin reports whether there is a job to do for a chunk, and if so copies whatever Step needs from the game. It is
	// asked about each chunk within sight in most frames, nearest first, so it must be quick, and in the end say no.
	Begin(c *Chunk) bool
	// Step does a small part of the job, of about 0.2 ms at most, and reports whether that was the last.
	// It may run on any goroutine, while those of other chunks do and the game goes on.
	Step(c *Chunk) (done bool)
	// End takes in the finished job.
	End(c *Chunk)
	// Drop says that a chunk is gone, and its slot free. If a job had begun, it has stopped, and gets no End.
	Drop(c *Chunk)
}

// step does a part of the chunk's job, and reports whether the job is over.
func (c *Chunk) step() bool {
	switch {
	case c.abandoned.Load():
		return true
	case c.builder != nil:
		return c.builder.Step(c)
	}
	c.World.FillRow(&c.Chunk, c.key, c.row)
	c.row++
	return c.row == rules.Stride
}

// A table finds chunks by their keys. Unlike a map, it never allocates as keys come and go.
type table [32][32]*Chunk

func (t *table) bucket(key rules.Key) **Chunk { return &t[key.Z&31][key.X&31] }

func (t *table) find(key rules.Key) *Chunk {
	c := *t.bucket(key)
	for c != nil && c.key != key {
		c = c.next
	}
	return c
}

func (t *table) add(c *Chunk) {
	first := t.bucket(c.key)
	c.next, *first = *first, c
}

func (t *table) remove(c *Chunk) {
	link := t.bucket(c.key)
	for *link != c {
		link = &(*link).next
	}
	*link = c.next
}
