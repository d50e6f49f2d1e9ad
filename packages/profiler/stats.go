package profiler

import (
	"time"

	"github.com/weft-engine/weft/phases"
)

// A Stat sums up one scope over the recent frames in which it ran. A scope is a name under a parent, and its time in a
// frame is the total of its runs, with all that is inside them.
type Stat struct {
	// ID stays the same for as long as the game runs.
	ID   int
	Name string
	// System is set for a system, as against a phase, a pass or a part of a system.
	System bool
	// Depth is 0 for "frame" and for "GPU", under which the passes are.
	Depth int
	// Frames is the number of those frames, and Calls the number of runs in them.
	Frames, Calls   int
	Last, Mean, Max time.Duration
}

// Stats appends the scopes that ran in the recent frames, each followed by those inside it.
// It allocates only if into has no room.
func (p *Profiler) Stats(into []Stat) []Stat {
	if p.timeline.frameCount == 0 {
		return into
	}
	return p.timeline.stats(into, root, 0)
}

// History appends the time of the scope with a [Stat.ID] in each recent frame, oldest first. It is zero where the scope
// did not run, and for the GPU in the last frame or two.
func (p *Profiler) History(into []time.Duration, id int) []time.Duration {
	t := p.timeline
	for number := t.oldestFrame(); number < t.frameCount && id > 0 && id < len(t.tree.scopes); number++ {
		into = append(into, t.tree.scopes[id].samples[number%len(t.frames)].total)
	}
	return into
}

func (t *timeline) stats(into []Stat, parent uint16, depth int) []Stat {
	for _, id := range t.tree.scopes[parent].children {
		s := t.tree.scopes[id]
		stat, total := Stat{ID: int(id), Name: s.name, System: s.kind == phases.SystemSpan, Depth: depth}, time.Duration(0)
		for number := t.oldestFrame(); number < t.frameCount; number++ {
			if sample := s.samples[number%len(t.frames)]; sample.calls > 0 {
				stat.Frames, stat.Calls = stat.Frames+1, stat.Calls+sample.calls
				stat.Last, stat.Max, total = sample.total, max(stat.Max, sample.total), total+sample.total
			}
		}
		if stat.Frames > 0 {
			stat.Mean = total / time.Duration(stat.Frames)
			into = t.stats(append(into, stat), id, depth+1)
		}
	}
	return into
}

const (
	// maxScopes bounds the tree, against names that are made up as the game goes.
	maxScopes = 4096

	// root is above "frame" and "GPU", and others stands for every scope past the limit.
	root   uint16 = 0
	others uint16 = 1

	gpuSpan = phases.UserSpan + 1
)

// A tree numbers the scopes that have been seen.
type tree struct {
	frames int
	scopes []*scope
	ids    map[scopeKey]uint16
}

type scopeKey struct {
	parent uint16
	kind   phases.SpanKind
	name   string
}

// A scope's name, kind and opening never change, so a capture can read them in the background.
type scope struct {
	name string
	kind phases.SpanKind
	// opening is how its events start in a trace.
	opening  []byte
	children []uint16
	// samples is a ring like that of the timeline's frames.
	samples []sample
}

type sample struct {
	total time.Duration
	calls int
}

func (s *scope) add(slot int, took time.Duration) {
	s.samples[slot].total += took
	s.samples[slot].calls++
}

// clear readies a slot for a new frame.
func (t *tree) clear(slot int) {
	if t.scopes == nil {
		t.ids = map[scopeKey]uint16{}
		t.grow(phases.FrameSpan, "")
		t.grow(phases.UserSpan, "(too many names)")
	}
	for _, s := range t.scopes {
		s.samples[slot] = sample{}
	}
}

func (t *tree) grow(kind phases.SpanKind, name string) uint16 {
	t.scopes = append(t.scopes, &scope{name: name, kind: kind, opening: opening(kind, name), samples: make([]sample, t.frames)})
	return uint16(len(t.scopes) - 1)
}

func (t *tree) child(parent uint16, kind phases.SpanKind, name string) uint16 {
	key := scopeKey{parent, kind, name}
	if id, known := t.ids[key]; known {
		return id
	}
	if len(t.scopes) == maxScopes {
		return others
	}
	id := t.grow(kind, name)
	t.ids[key], t.scopes[parent].children = id, append(t.scopes[parent].children, id)
	if len(t.scopes) == maxScopes {
		t.scopes[root].children = append(t.scopes[root].children, others)
	}
	return id
}
