package bench

import (
	"runtime"
	"sync"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/phases"
)

func schedule(b *testing.B) {
	b.Run("200-empty-systems", emptySystems)
	b.Run("two-heavy-systems", func(b *testing.B) {
		onTwoCores(b, func(r *core.Registrar) {
			r.System(phases.ScriptExec, heavy[position])
			r.System(phases.ScriptExec, heavy[velocity])
		})
	})
	b.Run("parallel-loop", func(b *testing.B) {
		onTwoCores(b, func(r *core.Registrar) {
			r.System(phases.ScriptExec, func(q *archetypes.Query[column[position]]) { archetypes.Parallel(q, 0, churn[position]) })
		})
	})
}

// A systems is a package made from a function.
type systems func(r *core.Registrar)

func (systems) Info() core.Info              { return core.Info{Name: "bench"} }
func (s systems) Register(r *core.Registrar) { s(r) }

func emptySystems(b *testing.B) {
	app, err := core.New(nil, systems(func(r *core.Registrar) {
		for i := range 200 {
			r.System(phases.PreUpdate+phases.Phase(i%5), func(core.Time, *archetypes.Query[movers], *archetypes.Commands) {})
		}
	}))
	must(b, err)
	defer app.Close()
	const ticks = 64
	b.ReportMetric(race(b, trial{run: func() { must(b, app.Step(ticks)) }})[0]/ticks/1000, "µs/tick")
}

type pair interface{ ~struct{ X, Y float32 } }

type column[T pair] struct{ Values []T }

func churn[T pair](c column[T], _ int) {
	for i, value := range c.Values {
		v := position(value)
		c.Values[i] = T(position{fmath.Sin(v.X + 1), fmath.Atan2(v.Y, v.X) + 1})
	}
}

func heavy[T pair](q *archetypes.Query[column[T]]) {
	for c := range q.Chunks() {
		churn(c, 0)
	}
}

// onTwoCores reports how much faster a game of 100,000 entities ticks with two cores than with one.
func onTwoCores(b *testing.B, game systems) {
	if runtime.NumCPU() < 2 {
		b.Skip("there is only one core")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var trials []trial
	for cores := 1; cores <= 2; cores++ {
		app, err := core.New(nil, game)
		must(b, err)
		defer app.Close()
		spawnMany(archetypes.NewSpawner[mover](app.World()), 100_000)
		trials = append(trials, trial{func() { runtime.GOMAXPROCS(cores) }, func() { must(b, app.Step(4)) }})
	}
	// Two bare goroutines show what the machine gives just now, which is less than 2 when its cores are unequal.
	halves := [2]column[position]{{make([]position, 50_000)}, {make([]position, 50_000)}}
	for cores := 1; cores <= 2; cores++ {
		trials = append(trials, trial{func() { runtime.GOMAXPROCS(cores) }, func() {
			var both sync.WaitGroup
			for _, half := range halves {
				both.Go(func() {
					for range 8 {
						churn(half, 0)
					}
				})
			}
			both.Wait()
		}})
	}
	medians := race(b, trials...)
	b.ReportMetric(medians[2]/medians[3], "bare-x-faster")
	b.ReportMetric(medians[0]/medians[1], "x-faster")
	b.ReportMetric(medians[1]/4/1e6, "ms/tick")
}
