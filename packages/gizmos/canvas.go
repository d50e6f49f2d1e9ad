package gizmos

import (
	"cmp"
	"slices"
	"sync"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
)

// A form says what a mark's three vectors are. The shader has the same numbers.
type form uint32

const (
	capsule form = iota // its two ends
	arrow               // its tail and its tip
	box                 // its centre, its X axis and half its size
	wedge               // the ends of a polygon's side, and the polygon's middle
)

// A mark is one shape, and one instance of the draw. The GPU reads it as far as its form.
type mark struct {
	a, b, c       geom.Vec2
	radius, width float32
	color, fill   core.Color
	form          form

	part uint32
	// life is the seconds that it has left, or zero if it was given none.
	life float32
	// paused is 1 if a paused tick drew it.
	paused uint32
}

const markBytes = 80

// A sheet holds one system's marks, so that systems need no lock, and their order owes nothing to timing.
type sheet struct {
	// The first settled marks are from earlier ticks or frames.
	marks   []mark
	settled int
	// parts guards the sheet in a parallel loop, which leaves it mixed.
	parts sync.Mutex
	mixed bool
	// shared is set on the sheet of the commands, where a new mark need not come from whoever made the old ones.
	shared     bool
	overflowed bool
}

func (s *sheet) add(m *mark) {
	if len(s.marks)-s.settled < MaxShapes {
		s.marks = append(s.marks, *m)
	} else {
		s.overflowed = true
	}
}

func (s *sheet) order() {
	if s.mixed {
		slices.SortStableFunc(s.marks[s.settled:], func(a, b mark) int { return cmp.Compare(a.part, b.part) })
		s.mixed = false
	}
}

// age takes time off the settled marks, and drops those that have none left. In a pause, it spares those from before
// it, unless they have been replaced.
func (s *sheet) age(seconds float32, pause bool) {
	kept, replaced := 0, len(s.marks) > s.settled && !s.shared
	for i := range s.marks[:s.settled] {
		m := &s.marks[i]
		if !pause || m.paused != 0 || replaced && m.life == 0 {
			// Rounding must not add a tick to a whole number of them.
			if m.life -= seconds; m.life <= seconds/64 {
				continue
			}
		}
		s.marks[kept] = *m
		kept++
	}
	if kept < s.settled {
		s.marks, s.settled = append(s.marks[:kept], s.marks[s.settled:]...), kept
	}
}

func (s *sheet) settle() {
	if s.order(); len(s.marks) > MaxShapes {
		s.marks, s.overflowed = s.marks[:MaxShapes], true
	}
	s.settled = len(s.marks)
}

func (s *sheet) endTick(seconds float32, paused bool) {
	if s.age(seconds, paused); paused {
		for i := s.settled; i < len(s.marks); i++ {
			s.marks[i].paused = 1
		}
	}
	s.settle()
}

// canvas is the presentation resource that holds every sheet, each list in the order of binding.
type canvas struct {
	ticks, frames []*sheet
	called        *sheet

	time     *core.Time
	lastTick uint64
	// painted is set if the last frame was drawn.
	painted bool
}

func (c *canvas) endTick(*archetypes.World) error {
	// The clock stands still in a pause. Startup does not count as one.
	paused := c.time.Tick == c.lastTick && c.time.Tick != 0
	c.lastTick = c.time.Tick
	for _, s := range c.ticks {
		s.endTick(c.time.Delta, paused)
	}
	c.called.endTick(c.time.Delta, paused)
	return nil
}

// beginFrame drops what the last frame showed, or would have. What came after its picture, as from an observer, is kept.
func beginFrame(frame core.Frame, c *canvas) {
	for _, s := range c.frames {
		if !c.painted {
			s.settle()
		}
		s.age(frame.Delta, false)
	}
	c.painted = false
}
