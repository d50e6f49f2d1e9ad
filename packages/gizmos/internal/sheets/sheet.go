package sheets

import (
	"cmp"
	"slices"
	"sync"
)

// Max is the most marks in a frame.
const Max = 1 << 18

// An Entry is a mark, and what is known of its life.
type Entry[M any] struct {
	Mark M

	part uint32
	// life is the seconds that it has left, or zero if it was given none.
	life float32
	// paused is 1 if a paused tick drew it.
	paused uint32
}

// A sheet holds one system's marks, so that systems need no lock, and their order owes nothing to timing.
type sheet[M any] struct {
	// The first settled marks are from earlier ticks or frames.
	marks   []Entry[M]
	settled int
	// parts guards the sheet in a parallel loop, which leaves it mixed.
	parts sync.Mutex
	mixed bool
	// shared is set on the sheet of the commands, where a new mark need not come from whoever made the old ones.
	shared     bool
	overflowed bool
}

func (s *sheet[M]) add(m *M, part uint32, life float32) {
	if len(s.marks)-s.settled < Max {
		s.marks = append(s.marks, Entry[M]{Mark: *m, part: part, life: life})
	} else {
		s.overflowed = true
	}
}

func (s *sheet[M]) order() {
	if s.mixed {
		slices.SortStableFunc(s.marks[s.settled:], func(a, b Entry[M]) int { return cmp.Compare(a.part, b.part) })
		s.mixed = false
	}
}

// age takes time off the settled marks, and drops those that have none left. In a pause, it spares those from before
// it, unless they have been replaced.
func (s *sheet[M]) age(seconds float32, pause bool) {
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

func (s *sheet[M]) settle() {
	if s.order(); len(s.marks) > Max {
		s.marks, s.overflowed = s.marks[:Max], true
	}
	s.settled = len(s.marks)
}

func (s *sheet[M]) endTick(seconds float32, paused bool) {
	if s.age(seconds, paused); paused {
		for i := s.settled; i < len(s.marks); i++ {
			s.marks[i].paused = 1
		}
	}
	s.settle()
}
