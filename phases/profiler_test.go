package phases_test

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/phases"
)

// spanLog notes what each track hears, as "name(" and ")".
type spanLog struct {
	mutex  sync.Mutex
	tracks map[int]string
}

func (l *spanLog) Begin(track int, _ phases.SpanKind, name string) { l.add(track, name+"(") }
func (l *spanLog) End(track int, _ phases.SpanKind)                { l.add(track, ")") }

func (l *spanLog) add(track int, text string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.tracks[track] += text
}

func profiled(t *testing.T, w *archetypes.World) (*phases.Schedule, *spanLog) {
	t.Helper()
	before := runtime.GOMAXPROCS(2)
	s, log := phases.NewSchedule(w), &spanLog{tracks: map[int]string{}}
	s.SetProfiler(log)
	t.Cleanup(func() {
		s.Close()
		runtime.GOMAXPROCS(before)
	})
	return s, log
}

func TestAProfilerHearsOfTheSystemsThatRun(t *testing.T) {
	s, log := profiled(t, archetypes.NewWorld())
	s.Mode = phases.Serial
	s.Add(phases.Physics, "a", func() {})
	s.Add(phases.Physics, "skipped", func() {}, phases.If(func(*phases.Local[int]) bool { return false }))
	s.Add(phases.Animation, "b", func() { panic("broken") })
	if err := errors.Join(s.Build(), s.Run(phases.Physics), s.Run(phases.PostPhysics)); err != nil {
		t.Fatal(err)
	}
	failure, ok := errors.AsType[*phases.Failure](s.Run(phases.Animation))
	if !ok || failure.Name != "b.func" || !strings.Contains(failure.Source, "profiler_test.go:") {
		t.Errorf("the failure is %+v", failure)
	}
	s.SetProfiler(nil)
	if err := s.Run(phases.Physics); err != nil || log.tracks[0] != "a.func()apply commands()b.func()" {
		t.Errorf("the profiler heard %v; the error is %v", log.tracks, err)
	}
}

func TestWorkersHaveTracksOfTheirOwn(t *testing.T) {
	w := archetypes.NewWorld()
	for range chunk + 1 {
		w.Spawn(position{})
	}
	s, log := profiled(t, w)
	s.Mode = phases.Parallel
	// Neither of two can end until both have begun.
	var systems, parts sync.WaitGroup
	systems.Add(2)
	parts.Add(2)
	meet := func(both *sync.WaitGroup) {
		both.Done()
		both.Wait()
	}
	s.Add(phases.Physics, "a", func() { meet(&systems) })
	s.Add(phases.Physics, "b", func() { meet(&systems) })
	s.Add(phases.Animation, "c", func(q *archetypes.Query[positions]) {
		archetypes.Parallel(q, &parts, func(_ positions, both *sync.WaitGroup) { meet(both) })
	})
	if err := errors.Join(s.Build(), s.Run(phases.Physics), s.Run(phases.Animation)); err != nil {
		t.Fatal(err)
	}
	const game, worker = ".func()apply commands()c.func()apply commands()", ".func()parallel loop()"
	got := []string{log.tracks[0], log.tracks[1]}
	if !slices.Equal(got, []string{"a" + game, "b" + worker}) && !slices.Equal(got, []string{"b" + game, "a" + worker}) {
		t.Errorf("the profiler heard %v", log.tracks)
	}
}
