package terrain

import (
	"math"
	"slices"
	"time"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

// Stream is the presentation resource that holds the chunks around the 3D cameras that show layer 0. It works in frames
// that are drawn, and keeps what it has while there is no such camera.
type Stream struct {
	// Progress is for a loading screen. A headless game that draws nothing has nothing to wait for, so there it is 1.
	Progress float32 `weft:"readonly" doc:"How much of the land around the cameras is built, from 0 to 1."`

	optional, absent bool

	world    World
	builders []Builder
	crew     crew
	eyes     []geom3.Point
	survey   survey
	table    *table
	held     []*Chunk // those in the table
	loaded   []*Chunk // of those, the ready ones
	spare    []*Chunk
	made     int // how many slots have ever been used
	redoing  int // how many jobs under way are for settled chunks
}

// Add has a builder asked about every chunk, after those that were added before. Call it while registering, on what
// core.Needed returns.
func (s *Stream) Add(b Builder) { s.builders = append(s.builders, b) }

// Chunks returns the chunks that are loaded, nearest first. Their builders may not have finished. It is valid until the
// next frame is drawn.
func (s *Stream) Chunks() []*Chunk { return s.loaded }

// Chunk returns the chunk with a key, or nil if it is not loaded.
func (s *Stream) Chunk(key rules.Key) *Chunk {
	if s.table != nil {
		if c := s.table.find(key); c != nil && c.ready {
			return c
		}
	}
	return nil
}

// forever is the allowance of a frame that waits until all is built.
const forever = time.Duration(1<<63 - 1)

// Chunks may go stale as fast as they are built, as under a clock that races. These keep the rest loading even so.
const (
	// maxRedoing is the most jobs under way for chunks that are settled.
	maxRedoing = maxJobs / 2
	// patience is how many jobs for each builder a chunk can have before it counts as settled anyway.
	patience = 8
)

// update is a frame's work. However small the allowance, it makes some progress.
func (s *Stream) update(world World, settings Settings, eyes []geom3.Point, allowance time.Duration) error {
	if len(eyes) == 0 {
		return nil
	}
	started := time.Now()
	if s.table == nil {
		s.table = new(table)
	}
	s.crew.hire(settings.Workers)
	if !same(world, s.world) {
		s.world = world
		s.drop(func(*Chunk) bool { return true })
	}
	if s.survey.update(eyes, settings.Distance) {
		s.review()
	}
	wait := allowance == forever
	for s.assign(); s.crew.underWay > 0; {
		if o, ok := s.crew.take(wait); ok {
			if s.receive(o.chunk, o.err == nil); o.err != nil {
				return o.err
			}
			if wait || s.crew.workers == 0 || len(s.crew.finished) == 0 {
				s.assign()
			}
		} else if (s.crew.workers > 0 && s.crew.own == nil) || !s.crew.help() {
			break
		}
		if time.Since(started) >= allowance {
			break
		}
	}
	s.tally()
	return nil
}

// same is ==, but a NaN is like any other, so that it does not rebuild the world in every frame.
func same(a, b World) bool {
	like := func(x, y float32) bool { return x == y || (math.IsNaN(float64(x)) && math.IsNaN(float64(y))) }
	return a.Seed == b.Seed && like(a.Size, b.Size) && like(a.Relief, b.Relief) && like(a.Sea, b.Sea) &&
		like(a.Mountains, b.Mountains) && like(a.Warmth, b.Warmth) && like(a.Rain, b.Rain)
}

// review drops the chunks that the cameras have left behind, and as many that are merely out of sight as will make room.
func (s *Stream) review() {
	for _, c := range s.held {
		c.Distance = s.survey.distance(c.key)
	}
	s.drop(func(c *Chunk) bool { return c.Distance > s.survey.reach+slack })
	need := len(s.held)
	for _, w := range s.survey.wanted {
		if s.table.find(w.key) == nil {
			need++
		}
	}
	if need > MaxChunks {
		last := s.survey.wanted[len(s.survey.wanted)-1]
		s.drop(func(c *Chunk) bool { return nearer(last, place{c.key, c.Distance}) < 0 })
	}
}

func (s *Stream) drop(unwanted func(*Chunk) bool) {
	s.held = slices.DeleteFunc(s.held, func(c *Chunk) bool {
		if !unwanted(c) {
			return false
		}
		s.table.remove(c)
		if c.abandoned.Store(true); !c.busy {
			s.release(c)
		}
		return true
	})
}

func (s *Stream) release(c *Chunk) {
	if c.ready {
		for _, b := range s.builders {
			b.Drop(c)
		}
	}
	c.ready = false
	s.spare = append(s.spare, c)
}

// assign gives out jobs, nearest first, until the crew has enough.
func (s *Stream) assign() {
	for _, w := range s.survey.wanted {
		if s.crew.full() {
			return
		}
		c := s.table.find(w.key)
		if c == nil {
			if c = s.open(w); c != nil {
				s.start(c, nil)
			}
		} else if !c.busy && (!c.settled || s.redoing < maxRedoing) {
			s.offer(c)
		}
	}
}

// open returns an empty chunk, or nil while the last free slots are still with the workers.
func (s *Stream) open(at place) (c *Chunk) {
	switch last := len(s.spare) - 1; {
	case last >= 0:
		c, s.spare = s.spare[last], s.spare[:last]
	case s.made < MaxChunks:
		c = &Chunk{Slot: s.made}
		s.made++
	default:
		return nil
	}
	c.World, c.key, c.Distance, c.row, c.jobs, c.settled = s.world, at.key, at.distance, 0, 0, false
	c.abandoned.Store(false)
	s.table.add(c)
	s.held = append(s.held, c)
	return c
}

func (s *Stream) offer(c *Chunk) {
	for _, b := range s.builders {
		if b.Begin(c) {
			s.start(c, b)
			return
		}
	}
	c.settled = true
}

func (s *Stream) start(c *Chunk, b Builder) {
	c.builder, c.busy = b, true
	if c.settled {
		s.redoing++
	}
	s.crew.give(c)
}

// receive takes back a chunk whose job is over.
func (s *Stream) receive(c *Chunk, succeeded bool) {
	if c.settled {
		s.redoing--
	} else {
		c.jobs++
		c.settled = c.jobs > patience*max(len(s.builders), 1)
	}
	switch c.busy = false; {
	case c.abandoned.Load():
		s.release(c)
	case c.builder == nil:
		c.ready = true
	case succeeded:
		c.builder.End(c)
	}
}

// tally lists the loaded chunks, and works out the progress.
func (s *Stream) tally() {
	// They were in order a moment ago, which is the sort's best case.
	slices.SortFunc(s.held, func(a, b *Chunk) int { return nearer(place{a.key, a.Distance}, place{b.key, b.Distance}) })
	s.loaded = s.loaded[:0]
	for _, c := range s.held {
		if c.ready {
			s.loaded = append(s.loaded, c)
		}
	}
	halves := 0
	for _, w := range s.survey.wanted {
		if c := s.Chunk(w.key); c != nil {
			if halves++; c.settled {
				halves++
			}
		}
	}
	s.Progress = float32(halves) / float32(2*len(s.survey.wanted))
}

// close stops the workers, which give up their jobs at the next step.
func (s *Stream) close() {
	for _, c := range s.held {
		c.abandoned.Store(true)
	}
	s.crew.hire(0)
}
