package bench

import (
	"errors"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/bench/scene"
	"github.com/weft-engine/weft/core"
	bodies "github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/systems/transform"
	"golang.org/x/sys/cpu"
)

// Steps is how many a physics scene is timed over, from its start.
const Steps = 300

func physics(b *testing.B) {
	for _, s := range []struct {
		name   string
		solids scene.Solids
	}{{"pyramid", scene.Pyramid(100)}, {"circles", scene.Circles()}} {
		one, two := Simulated(s.solids, 1), Simulated(s.solids, 2)
		b.Run(s.name+"/one-thread", func(b *testing.B) { b.ReportMetric(InTurns(b, one)[0], "ms/step") })
		b.Run(s.name+"/two-workers", func(b *testing.B) {
			means := InTurns(b, one, two)
			b.ReportMetric(means[0]/means[1], "x-one-worker")
			b.ReportMetric(means[0], "one-ms/step")
			b.ReportMetric(means[1], "two-ms/step")
		})
		b.Run(s.name+"/plain-kernels", func(b *testing.B) {
			means := InTurns(b, one, withoutAVX2(one))
			b.ReportMetric(means[1]/means[0], "x-vector")
			b.ReportMetric(means[1], "ms/step")
		})
	}
	b.Run("pyramid/settled", settled)
	b.Run("asleep/10000", asleep)
}

// A Simulation builds a scene, and returns the function that takes one step of it.
type Simulation func(b *testing.B) (step func())

// Simulated is a scene in the engine, where a step is a whole tick.
func Simulated(solids scene.Solids, workers int) Simulation {
	return func(b *testing.B) func() {
		app, _ := startSolids(b, solids, workers)
		return func() { must(b, app.Step(1)) }
	}
}

func startSolids(b *testing.B, solids scene.Solids, workers int) (*core.App, []archetypes.Entity) {
	app, entities, err := solids.Start(workers)
	must(b, err)
	b.Cleanup(func() { must(b, errors.Join(append(app.Errors(), app.Close())...)) })
	return app, entities
}

func withoutAVX2(s Simulation) Simulation {
	return func(b *testing.B) func() {
		step := s(b)
		return func() {
			defer func(had bool) { cpu.X86.HasAVX2 = had }(cpu.X86.HasAVX2)
			cpu.X86.HasAVX2 = false
			step()
		}
	}
}

// InTurns runs each simulation for [Steps] from its start, a few at a time, and returns the mean milliseconds in a step of each.
// The first step, in which the engine takes the bodies in, counts too.
func InTurns(b *testing.B, simulations ...Simulation) []float64 {
	const turn = 30
	totals, steps := make([]time.Duration, len(simulations)), make([]func(), len(simulations))
	for b.Loop() {
		for i, s := range simulations {
			steps[i] = s(b)
		}
		for range Steps / turn {
			for i, step := range steps {
				// None pays for another's garbage.
				runtime.GC()
				start := time.Now()
				for range turn {
					step()
				}
				totals[i] += time.Since(start)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	means := make([]float64, len(totals))
	for i, total := range totals {
		means[i] = milliseconds(total) / float64(b.N*Steps)
	}
	return means
}

// settled reports where the pyramid's top box is after 600 steps, and what the last half of them allocated.
func settled(b *testing.B) {
	solids := scene.Pyramid(100)
	for b.Loop() {
		app, entities := startSolids(b, solids, 1)
		must(b, app.Step(Steps))
		allocations := testing.AllocsPerRun(1, func() { must(b, app.Step(Steps/2)) })
		top := len(solids) - 1
		at, _ := archetypes.NewAccessor[transform.Position](app.World()).Get(entities[top])
		b.ReportMetric(float64(solids[top].At.Y-at.Y), "sink-m")
		b.ReportMetric(math.Abs(float64(at.X-solids[top].At.X)), "drift-m")
		b.ReportMetric(allocations/(Steps/2), "allocs/step")
	}
	b.ReportMetric(0, "ns/op")
}

func asleep(b *testing.B) {
	app, _ := startSolids(b, scene.Resting(), 1)
	archetypes.Resource[bodies.Settings](app.World()).Sleep = true
	must(b, app.Step(120))
	if awake := bodies.NewSpace(app.World()).Counts().Awake; awake > 0 {
		b.Fatalf("%d bodies are still awake", awake)
	}
	for b.Loop() {
		must(b, app.Step(1))
	}
}
