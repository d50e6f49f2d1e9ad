package phases_test

import (
	"errors"
	"runtime"
	"strconv"
	"sync"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/phases"
)

var errBroken = errors.New("broken")

func TestFailureNamesItsSystem(t *testing.T) {
	type query = archetypes.Query[workers]
	inChunk := func(number int, fail func(*commands)) func(*query, *commands) {
		return func(q *query, own *commands) {
			archetypes.Parallel(q, 0, func(c workers, _ int) {
				if runtime.Gosched(); c.Span.Row == number*chunk {
					fail(own)
				}
				c.Commands.Spawn(velocity{})
			})
		}
	}
	breakDown := func(*commands) { panic(errBroken) }
	for name, c := range map[string]struct {
		fn     any
		option phases.Option
		want   string
	}{
		"error":                    {fn: func(c *commands) error { c.Spawn(); return errBroken }, want: "broken"},
		"panic":                    {fn: func(c *commands) { c.Spawn(); panic(errBroken) }, want: "failure_test.go"},
		"panic before its turn":    {fn: breakDown, want: "panic: broken"},
		"panic in the first chunk": {fn: inChunk(0, breakDown), want: "failure_test.go"},
		"panic in a later chunk":   {fn: inChunk(3, breakDown), want: "panic: broken"},
		"wrong queue in a chunk":   {fn: inChunk(2, func(own *commands) { own.Spawn() }), want: "give the view a *archetypes.Commands"},
		"panic in a condition": {
			fn: func(*commands) {}, option: phases.If(func(score) bool { panic(errBroken) }), want: "panic: broken",
		},
		"panic in an observer": {fn: func(c *commands) { c.Spawn(hit{}); c.Spawn() }, want: "applying the commands"},
	} {
		t.Run(name, func(t *testing.T) {
			inEachMode(t, func(t *testing.T, w *archetypes.World, s *phases.Schedule) {
				spawnPositions(w, 6*chunk)
				archetypes.OnAdd(archetypes.NewScope(w, "observer", archetypes.Simulating), func(entity, hit) { panic(errBroken) })
				spawner := func(c *commands) { runtime.Gosched(); c.Spawn(velocity{}) }
				options := []phases.Option{phases.Named("culprit")}
				if c.option != nil {
					options = append(options, c.option)
				}
				s.Add(phases.Physics, "game", spawner)
				s.Add(phases.Physics, "game", c.fn, options...)
				for range 5 {
					s.Add(phases.Physics, "game", spawner)
				}
				must(t, s.Build())
				var saved archetypes.Snapshot
				must(t, w.Snapshot(&saved))
				for range 10 {
					err := s.Run(phases.Physics)
					wantError(t, err, "system game.culprit: ", c.want)
					equal(t, "the cause is kept", errors.Is(err, errBroken), name != "wrong queue in a chunk")
					must(t, w.Restore(&saved))
				}
			})
		})
	}
}

func TestFailureStopsWhatDependsOnIt(t *testing.T) {
	inEachMode(t, func(t *testing.T, w *archetypes.World, s *phases.Schedule) {
		s.Add(phases.Physics, "game", func(c *commands) { c.Spawn() })
		s.Add(phases.Physics, "game", func(*score) error { return errBroken })
		s.Add(phases.Physics, "game", func(s *score) { s.Points++ })
		must(t, s.Build())
		wantError(t, s.Run(phases.Physics), "system game.func#2: broken")
		equal(t, "points and entities", []int{archetypes.Resource[score](w).Points, w.Len()}, []int{0, 0})
	})
}

func TestEarliestFailureWins(t *testing.T) {
	w, s := newSchedule(t, phases.Parallel)
	spawnPositions(w, 2*chunk)
	var all sync.WaitGroup
	all.Add(3)
	s.Add(phases.Physics, "game", func(q *archetypes.Query[workers]) {
		archetypes.Parallel(q, 0, func(c workers, _ int) { all.Done(); all.Wait(); panic(c.Span.Row) })
	}, phases.Named("early"))
	s.Add(phases.Physics, "game", func() { all.Done(); all.Wait(); panic("late") })
	must(t, s.Build())
	err := s.Run(phases.Physics)
	wantError(t, err, "system game.early: panic: 0")
	var p *phases.Panic
	equal(t, "the value is kept", errors.As(err, &p) && p.Value == 0, true)
}

// Either system can be on the goroutine that called Run, and then Run never returns, as with any other function.
func TestGoexitDoesNotHang(t *testing.T) {
	for round := range 20 {
		t.Run(strconv.Itoa(round), func(t *testing.T) {
			w, s := newSchedule(t, phases.Parallel)
			spawnPositions(w, 4*chunk)
			meet := rendezvous(t, 2)
			s.Add(phases.Physics, "game", meet)
			s.Add(phases.Physics, "game", func(q *archetypes.Query[positions]) {
				meet()
				archetypes.Parallel(q, 0, func(positions, int) { runtime.Goexit() })
			}, phases.Named("quitter"))
			must(t, s.Build())
			result := make(chan error, 1)
			go func() {
				defer close(result)
				result <- s.Run(phases.Physics)
			}()
			if err, returned := <-result; returned {
				wantError(t, err, "system game.quitter", "runtime.Goexit")
				must(t, w.Snapshot(new(archetypes.Snapshot)))
			}
		})
	}
}
