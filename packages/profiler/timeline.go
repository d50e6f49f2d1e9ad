package profiler

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

const (
	// maxMarks bounds the spans of one frame, and maxDepth their nesting.
	maxMarks = 1 << 15
	maxDepth = 64
	// maxTracks bounds the goroutines that are timed. The GPU's track comes after them.
	maxTracks = 256
	gpuTrack  = maxTracks
	// eventsPerFrame sizes the ring. If frames have more spans than this, fewer frames are kept.
	eventsPerFrame = 1024

	none = -1
)

// A timeline is the [core.Profiler]. During a frame it only notes marks, which goroutines do side by side.
// The frame's end turns them into events and statistics.
type timeline struct {
	monitor core.Monitor
	// Times count from epoch.
	epoch   time.Time
	inFrame bool

	marks  []mark
	used   atomic.Int64
	tracks []track
	// phase is the mark that workers' spans belong to.
	phase      int32
	overflowed bool

	tree tree
	// events and frames are rings, and their counts never wrap.
	events                 []event
	frames                 []frame
	eventCount, frameCount int
	stream                 *stream

	// submitted identifies the GPU's latest submission, which is drawn from gpuBase on. Its last pass ends at gpuEnd.
	submitted       time.Time
	gpuBase, gpuEnd time.Duration
}

// A mark is a span of the frame in progress.
type mark struct {
	event
	name   string
	parent int32
	kind   phases.SpanKind
}

// An event is a span that has ended. It has no pointers, so the collector skips the ring.
type event struct {
	start, end   time.Duration
	tick         uint32
	scope, track uint16
}

// A track is one goroutine's open spans. Its depth goes on counting past the array.
type track struct {
	depth int
	open  [maxDepth]struct {
		// mark is none if the frame had no room.
		mark int32
		kind phases.SpanKind
	}
}

type frame struct {
	start      time.Duration
	firstEvent int
}

func newTimeline(monitor core.Monitor, frames int) *timeline {
	return &timeline{monitor: monitor, epoch: time.Now(), frames: make([]frame, frames), tree: tree{frames: frames}}
}

func (t *timeline) forget() { t.eventCount, t.frameCount = 0, 0 }

func (t *timeline) Begin(number int, kind phases.SpanKind, name string) {
	if kind == phases.FrameSpan {
		t.beginFrame()
	}
	if number >= maxTracks {
		return
	}
	track := &t.tracks[number]
	depth := track.depth
	if track.depth++; depth >= maxDepth {
		return
	}
	open, index := &track.open[depth], t.used.Add(1)-1
	if open.mark, open.kind = none, kind; index >= maxMarks {
		return
	}
	m := &t.marks[index]
	*m = mark{event: event{track: uint16(number)}, name: name, kind: kind}
	if depth > 0 {
		m.parent = track.open[depth-1].mark
	} else {
		m.parent = t.phase
	}
	if open.mark = int32(index); kind == phases.PhaseSpan {
		t.phase = open.mark
	}
	m.start = time.Since(t.epoch)
}

func (t *timeline) End(number int, kind phases.SpanKind) {
	if number >= maxTracks {
		return
	}
	now, track := time.Since(t.epoch), &t.tracks[number]
	depth := track.depth
	if depth > maxDepth && kind == phases.UserSpan {
		track.depth--
		return
	}
	depth = min(depth, maxDepth)
	outermost := depth - 1
	for outermost >= 0 && kind != phases.UserSpan && track.open[outermost].kind != kind {
		outermost--
	}
	if outermost < 0 || track.open[outermost].kind != kind {
		return
	}
	for _, open := range track.open[outermost:depth] {
		if open.mark == none {
			continue
		}
		m := &t.marks[open.mark]
		if m.end = now; open.kind <= phases.TickSpan {
			m.tick = uint32(t.monitor.Ticks())
		}
	}
	if track.depth = outermost; kind == phases.FrameSpan {
		t.endFrame()
	}
}

func (t *timeline) beginFrame() {
	if t.marks == nil {
		t.marks, t.tracks = make([]mark, maxMarks), make([]track, maxTracks)
		t.events = make([]event, max(len(t.frames)*eventsPerFrame, 2*maxMarks))
	}
	t.inFrame, t.phase = true, none
	t.used.Store(0)
}

func (t *timeline) endFrame() {
	t.inFrame = false
	used := t.used.Load()
	if used > maxMarks && !t.overflowed {
		t.overflowed = true
		say(t.monitor, fmt.Sprintf("a frame has more than %d spans; the profiler leaves out the rest", maxMarks))
	}
	slot := t.frameCount % len(t.frames)
	t.frames[slot] = frame{t.marks[0].start, t.eventCount}
	t.frameCount++
	t.tree.clear(slot)
	for i := range min(used, maxMarks) {
		m, parent := &t.marks[i], root
		if m.parent != none {
			parent = t.marks[m.parent].scope
		}
		m.scope = t.tree.child(parent, m.kind, m.name)
		t.add(m.event, slot)
	}
	t.stream.endFrame()
}

func (t *timeline) add(e event, slot int) {
	s := t.tree.scopes[e.scope]
	s.add(slot, e.end-e.start)
	t.events[t.eventCount%len(t.events)] = e
	t.eventCount++
	t.stream.event(e, s)
}

// Pass puts a submission on the CPU's clock at the earliest moment at which the GPU can have started on it.
func (t *timeline) Pass(label string, submitted time.Time, start, end time.Duration) {
	at, number := submitted.Sub(t.epoch), t.frameCount-1
	for number >= t.oldestFrame() && t.frames[number%len(t.frames)].start > at {
		number--
	}
	if number < t.oldestFrame() {
		return
	}
	if !submitted.Equal(t.submitted) {
		t.submitted, t.gpuBase = submitted, max(at, t.gpuEnd)
	}
	// Spans on one track must not overlap, so the time that two passes share counts for the first.
	e := event{start: max(t.gpuBase+start, t.gpuEnd), track: gpuTrack}
	e.end = max(t.gpuBase+end, e.start)
	t.gpuEnd = e.end

	slot, all := number%len(t.frames), t.tree.child(root, gpuSpan, "GPU")
	t.tree.scopes[all].add(slot, e.end-e.start)
	if label == "" {
		label = "(no label)"
	}
	e.scope = t.tree.child(all, gpuSpan, label)
	t.add(e, slot)
}

func (t *timeline) oldestFrame() int { return max(t.frameCount-len(t.frames), 0) }

// recent copies the frames whose events are all still in the ring.
func (t *timeline) recent() recent {
	r := recent{scopes: t.tree.scopes}
	for number := t.oldestFrame(); number < t.frameCount; number++ {
		first := t.frames[number%len(t.frames)]
		if t.eventCount-first.firstEvent > len(t.events) {
			continue
		}
		r.frames, r.events = t.frameCount-number, make([]event, 0, t.eventCount-first.firstEvent)
		for i := first.firstEvent; i < t.eventCount; i++ {
			// The GPU's news of earlier frames comes late.
			if e := t.events[i%len(t.events)]; e.start >= first.start {
				r.events = append(r.events, e)
			}
		}
		break
	}
	return r
}
