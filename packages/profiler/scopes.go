package profiler

import (
	"errors"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/phases"
)

// Scopes is the system parameter that times parts of a system. Any phase can take it, as can observers, commands and
// render systems, and it conflicts with no other system. Like Commands, it is for the system's own goroutine:
// not for the body of [archetypes.Parallel].
type Scopes struct {
	timeline *timeline
	track    func() int
}

// Bind implements [archetypes.Binder].
func (s *Scopes) Bind(scope *archetypes.Scope) {
	p := archetypes.Resource[Profiler](scope.World())
	if p == nil {
		panic(errors.New("no profiler; add profiler.Package to Needs"))
	}
	s.timeline, s.track = p.timeline, p.monitor.Track(scope)
}

// Begin opens a scope inside the one that is open. Use a fixed name: each new one takes a line of the statistics.
// Scopes more than 64 deep, counting the engine's own, are not timed.
func (s *Scopes) Begin(name string) {
	if s.timeline.inFrame {
		s.timeline.Begin(s.track(), phases.UserSpan, name)
	}
}

// End closes the innermost scope, and does nothing if there is none. Those that are left open end with their system.
func (s *Scopes) End() {
	if s.timeline.inFrame {
		s.timeline.End(s.track(), phases.UserSpan)
	}
}
