package phases_test

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"runtime"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/phases"
)

// Each of these types serves as a component, a resource and an event.
type (
	red   uint64
	green uint64
	blue  uint64
)

// A witness records what one system saw and was given.
type witness struct {
	seen   []uint64
	random *rand.Rand
}

func (w *witness) see(v uint64) uint64 {
	w.seen = append(w.seen, v)
	return v*6364136223846793005 + uint64(len(w.seen))
}

// dawdle shakes the timing. Its random numbers are no part of the result.
func dawdle() {
	for range rand.IntN(4) {
		runtime.Gosched()
	}
}

type flow[A, B any] struct {
	Entity []entity
	To     []A
	From   []B `weft:"read,optional"`
}

type chunkFlow[A any] struct {
	Entity   []entity
	To       []A
	Commands *commands
}

// systemsOf returns one system of each sort, mostly writing A and reading B.
func systemsOf[A, B ~uint64](w *witness) []any {
	type both struct {
		A A
		B B
	}
	return []any{
		func(q *archetypes.Query[flow[A, B]], resource B) {
			for c := range q.Chunks() {
				dawdle()
				for i, from := range c.From {
					c.To[i] = c.To[i]*3 + A(from) + A(resource)
				}
				w.see(uint64(c.To[0]))
			}
		},
		func(q *archetypes.Query[chunkFlow[A]], from *archetypes.Reader[B]) {
			archetypes.Parallel(q, A(w.random.Uint64()), func(c chunkFlow[A], salt A) {
				dawdle()
				for i, e := range c.Entity {
					b, _ := from.Get(e)
					switch c.To[i] = c.To[i]*5 + A(b) + salt + A(e); c.To[i] % 1499 {
					case 0, 1:
						c.To[i] = A(archetypes.Spawn(c.Commands, both{A(e), b}))
					case 2:
						c.Commands.Despawn(e)
					case 3:
						archetypes.Send(c.Commands, B(e))
					case 4:
						archetypes.Remove[B](c.Commands, e)
					}
				}
			})
		},
		func(c *commands) {
			for range w.random.IntN(3) {
				dawdle()
				archetypes.Add(c, c.Spawn(A(w.see(uint64(c.Spawn(B(1)))))), B(2))
			}
		},
		func(s *archetypes.Spawner[both], resource *A) {
			dawdle()
			*resource = *resource*7 + A(w.see(uint64(s.Spawn(both{A: *resource}))))
		},
		func(rows *archetypes.Rows[struct {
			Entity entity
			_      archetypes.Added[A]
		}], c *commands, to *archetypes.Accessor[B]) error {
			for row := range rows.All() {
				if w.random.IntN(20) == 0 {
					c.Despawn(entity(w.see(uint64(row.Entity))) ^ row.Entity) // Stale, or soon to be.
					c.Despawn(row.Entity)
				} else if to.Set(row.Entity, B(row.Entity)) != nil {
					return to.Add(row.Entity, 1)
				}
			}
			return nil
		},
		func(in *archetypes.Receiver[A], out *archetypes.Sender[B], state *phases.Local[uint64]) {
			for _, event := range in.Read() {
				state.Value += w.see(uint64(event))
			}
			dawdle()
			out.Send(B(state.Value))
		},
		func(q *archetypes.Query[struct {
			A []A `weft:"read"`
			_ archetypes.Changed[A]
		}], errs *archetypes.Errors) {
			dawdle()
			for c := range q.Chunks() {
				w.see(uint64(c.A[len(c.A)-1]))
			}
			errs.Report(fmt.Errorf("saw %d", len(w.seen)))
		},
		func(world *archetypes.World) { w.see(uint64(world.Spawn(A(world.Len())))) },
	}
}

var families = []func(*witness) []any{
	systemsOf[red, green], systemsOf[green, red], systemsOf[green, blue], systemsOf[blue, red], systemsOf[blue, green],
}

type choice struct {
	Family, Sort int
	Phase        phases.Phase
	Conditional  bool
}

type outcome struct {
	Digests []uint64
	Seen    [][]uint64
	Errors  string
	Dropped uint64
}

func play(t *rapid.T, choices []choice, mode phases.Mode, procs int) (o outcome) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(procs))
	w := archetypes.NewWorld()
	s := phases.NewSchedule(w)
	defer s.Close()
	s.Mode = mode
	archetypes.SetResource(w, red(1))
	archetypes.SetResource(w, green(2))
	archetypes.SetResource(w, blue(3))
	for c := range archetypes.SpawnBatch[struct {
		Red   []red
		Green []green
		Blue  []blue
	}](w, 3*chunk+7) {
		c.Red[0] = 1
	}
	witnesses := make([]*witness, len(choices))
	for i, c := range choices {
		witnesses[i] = &witness{random: rand.New(rand.NewPCG(uint64(i), 0))}
		var options []phases.Option
		if c.Conditional {
			options = append(options, phases.If(func(r red) bool { return r%3 != 0 }))
		}
		s.Add(c.Phase, "game", families[c.Family](witnesses[i])[c.Sort], options...)
	}
	must(t, s.Build())
	for range 4 {
		must(t, s.Run(phases.ScriptExec))
		must(t, s.Run(phases.Physics))
		w.Control().AgeEvents()
		h := fnv.New64a()
		must(t, w.Digest(func(_ string, data []byte) { _, _ = h.Write(data) }))
		o.Digests = append(o.Digests, h.Sum64())
	}
	for _, w := range witnesses {
		o.Seen = append(o.Seen, w.seen)
	}
	o.Errors, o.Dropped = fmt.Sprint(w.Control().TakeErrors()), w.DroppedCommands()
	return o
}

func TestEveryModeGivesTheSerialResult(t *testing.T) {
	choices := rapid.Custom(func(t *rapid.T) choice {
		return choice{
			Family:      rapid.IntRange(0, len(families)-1).Draw(t, "family"),
			Sort:        rapid.IntRange(0, 7).Draw(t, "sort"),
			Phase:       rapid.SampledFrom([]phases.Phase{phases.Physics, phases.Physics, phases.ScriptExec}).Draw(t, "phase"),
			Conditional: rapid.Bool().Draw(t, "conditional"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		systems := rapid.SliceOfN(choices, 8, 24).Draw(t, "systems")
		want := play(t, systems, phases.Serial, 1)
		for _, procs := range []int{1, 2, 8} {
			for _, mode := range []phases.Mode{phases.Serial, phases.Parallel, phases.Auto} {
				equal(t, fmt.Sprintf("mode %d on %d cores", mode, procs), play(t, systems, mode, procs), want)
			}
		}
	})
}

// rendezvous returns a function that returns once n goroutines are in it. The deadline only turns a hang into a failure.
func rendezvous(t *testing.T, n int) (meet func()) {
	var mutex sync.Mutex
	met := make(chan struct{})
	return func() {
		mutex.Lock()
		if n--; n == 0 {
			close(met)
		}
		mutex.Unlock()
		select {
		case <-met:
		case <-time.After(time.Minute):
			t.Error("the others never came")
		}
	}
}

func TestSystemsWithoutConflictOverlap(t *testing.T) {
	w, s := newSchedule(t, phases.Parallel)
	meet := rendezvous(t, 4)
	s.Add(phases.Physics, "game", func(*archetypes.Query[seenPositions], score) { meet() })
	s.Add(phases.Physics, "game", func(*archetypes.Reader[position], *archetypes.Accessor[velocity]) { meet() })
	s.Add(phases.Physics, "game", func(c *commands, _ score) { meet(); c.Spawn() })
	s.Add(phases.Physics, "game", func(c *commands, _ *archetypes.Sender[score]) { meet(); c.Spawn() })
	must(t, s.Build())
	must(t, s.Run(phases.Physics))
	equal(t, "Len", w.Len(), 2)
}

func TestChunksOverlap(t *testing.T) {
	inEachMode(t, func(t *testing.T, w *archetypes.World, s *phases.Schedule) {
		spawnPositions(w, 4*chunk)
		meet := rendezvous(t, 4)
		s.Add(phases.Physics, "game", func(q *archetypes.Query[workers]) {
			archetypes.Parallel(q, 0, func(c workers, _ int) { meet(); c.Commands.Despawn(c.Entity[0]) })
		})
		must(t, s.Build())
		must(t, s.Run(phases.Physics))
		equal(t, "Len", w.Len(), 4*chunk-4)
	})
}

func TestParallelMixesTheWorldWithParameters(t *testing.T) {
	type query = archetypes.Query[positions]
	type speeds = archetypes.Query[struct {
		Velocity []velocity `weft:"read"`
	}]
	w, s := newSchedule(t, phases.Serial)
	count := func(outer *query, inner *speeds) {
		w.Spawn(velocity{}, hit{})
		meet := rendezvous(t, 4)
		archetypes.Parallel(outer, 0, func(c positions, _ int) {
			meet()
			for v := range inner.Chunks() {
				c.Position[0].X += float32(len(v.Velocity))
			}
		})
	}
	spawnPositions(w, 4*chunk)
	s.Add(phases.Physics, "game", func(w *archetypes.World, outer *query, inner *speeds) {
		count(outer, archetypes.NewQuery[struct {
			Velocity []velocity `weft:"read"`
		}](w))
		count(archetypes.NewQuery[positions](w), inner)
	})
	must(t, s.Build())
	must(t, s.Run(phases.Physics))
	for c := range archetypes.NewQuery[positions](w).Chunks() {
		equal(t, "velocities counted", c.Position[0].X, 1+2)
	}
	must(t, w.Snapshot(new(archetypes.Snapshot)))
}

func liveWorkers() int {
	stacks := make([]byte, 1<<20)
	return bytes.Count(stacks[:runtime.Stack(stacks, true)], []byte("created by github.com/weft-engine/weft/phases.(*pool)"))
}

func TestCloseStopsTheWorkers(t *testing.T) {
	// A worker that has said that it is done may need a moment more to be gone.
	waitForNone := func() {
		for deadline := time.Now().Add(time.Minute); liveWorkers() > 0 && time.Now().Before(deadline); {
			runtime.Gosched()
		}
	}
	waitForNone()
	w, s := newSchedule(t, phases.Parallel)
	spawnPositions(w, 2*chunk)
	s.Add(phases.Physics, "game", func(s *score) { s.Points++ })
	s.Add(phases.Physics, "game", func(q *archetypes.Query[positions]) { archetypes.Parallel(q, 0, func(positions, int) {}) })
	must(t, s.Build())
	equal(t, "workers before they are needed", liveWorkers(), 0)
	must(t, s.Run(phases.Physics))
	equal(t, "workers", liveWorkers(), 3)
	s.Close()
	waitForNone()
	must(t, s.Run(phases.Physics))
	equal(t, "workers and runs after Close", []int{liveWorkers(), archetypes.Resource[score](w).Points}, []int{0, 2})
}

func respawnFirst(c workers, step float32) {
	c.Position[0].X += step
	c.Commands.Despawn(archetypes.Spawn(c.Commands, still{}))
}

func TestSteadyRunAllocatesNothing(t *testing.T) {
	if raceDetector {
		t.Skip("the race detector allocates")
	}
	inEachMode(t, func(t *testing.T, w *archetypes.World, s *phases.Schedule) {
		spawnPositions(w, 4*chunk)
		s.Add(phases.Physics, "game", func(q *archetypes.Query[workers]) { archetypes.Parallel(q, 1, respawnFirst) })
		s.Add(phases.Physics, "game", func(c *commands, last *phases.Local[entity], out *archetypes.Sender[hit]) {
			c.Despawn(last.Value)
			last.Value = archetypes.Spawn(c, still{})
			archetypes.Add(c, last.Value, hit{})
			archetypes.Set(c, last.Value, hit{1})
			archetypes.Remove[velocity](c, last.Value)
			out.Send(hit{1})
		}, phases.If(func(s score) bool { return s.Points >= 0 }))
		s.Add(phases.Physics, "game", func(in *archetypes.Receiver[hit], s *score) { s.Points += len(in.Read()) },
			phases.If(func(q *archetypes.Query[seenPositions]) bool { return q.Count() > 0 }))
		s.Add(phases.Physics, "game", func(*archetypes.World) {})
		must(t, s.Build())
		ticks := func() {
			for range 100 {
				if err := s.Run(phases.Physics); err != nil {
					t.Fatal(err)
				}
				w.Control().AgeEvents()
			}
		}
		// The first ticks start the workers, while there are still several cores: AllocsPerRun leaves one.
		ticks()
		equal(t, "allocations in 100 ticks", testing.AllocsPerRun(1, ticks), 0)
		equal(t, "points", archetypes.Resource[score](w).Points, 300)
	})
}
