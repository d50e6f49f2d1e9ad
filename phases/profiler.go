package phases

// A Profiler hears when each piece of a frame's work begins and ends. It reads the clock itself.
type Profiler interface {
	// Begin opens a span inside the one that is open on a track.
	Begin(track int, kind SpanKind, name string)
	// End closes the innermost span of a track.
	End(track int)
}

// A SpanKind says what a span of a [Profiler] measures.
type SpanKind uint8

// The kinds of span, from the outermost.
const (
	FrameSpan SpanKind = iota
	TickSpan
	PhaseSpan
	SystemSpan
)
