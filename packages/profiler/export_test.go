package profiler

// LimitStream gives --profile a limit that a test can reach.
func (p *Profiler) LimitStream(bytes int) { p.timeline.stream.limit = bytes }
