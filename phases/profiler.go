package phases

import "github.com/weft-engine/weft/archetypes"

// A Profiler hears when each piece of a frame's work begins and ends. It reads the clock itself.
//
// Track 0 is the goroutine that runs the game, and the workers count from 1. Calls for different tracks can come at
// once. A worker's spans lie within the [PhaseSpan] that is open on track 0, if there is one.
type Profiler interface {
	// Begin opens a span inside the innermost one that is open on the track.
	Begin(track int, kind SpanKind, name string)
	// End closes the track's innermost span of a kind, with any that were left open inside it.
	// For a [UserSpan], it does nothing unless the innermost span is one.
	End(track int, kind SpanKind)
}

// A SpanKind says what a span of a [Profiler] measures.
type SpanKind uint8

const (
	// FrameSpan is a whole frame, or Startup.
	FrameSpan SpanKind = iota
	// TickSpan is one tick.
	TickSpan
	// PhaseSpan is a phase, or a stage between phases such as taking input or drawing.
	PhaseSpan
	// SystemSpan is one run of a system.
	SystemSpan
	// StepSpan is work that is no system's own, such as applying commands or helping with a parallel loop.
	StepSpan
	// UserSpan is a part of a system that the system itself has marked.
	UserSpan
)

// SetProfiler makes p hear of the systems that run; nil stops that. Call it only while none is running.
func (s *Schedule) SetProfiler(p Profiler) { s.pool.profiler = p }

// Track returns a function that gives the [Profiler] track of a scope's system, while that is running.
// A scope outside the schedule is on track 0. Call it from an [archetypes.Binder].
func (s *Schedule) Track(scope *archetypes.Scope) func() int {
	for _, sys := range s.systems {
		if sys.scope == scope {
			return func() int { return sys.track }
		}
	}
	return func() int { return 0 }
}
