package bench

import (
	"errors"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/bench/scene"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/network/networktest"
	"github.com/weft-engine/weft/packages/rollback"
	"github.com/weft-engine/weft/systems/input"
)

func rollbacks(b *testing.B) {
	b.Run("stacked", func(b *testing.B) { rollbackCost(b, scene.Tussle{}) })
	b.Run("stirred", func(b *testing.B) { rollbackCost(b, scene.Tussle{Stirred: true}) })
}

// rollbackCost times the frames of a real session. Each reads a message, hashes a confirmed tick, runs a new one with its snapshot, and
// sends input. Some have guessed wrong, so they also restore a snapshot and run 8 ticks again, with theirs: the
// difference is what a rollback costs. The baseline is the same game with no such package: 9 ticks less one, since
// the first after a wait finds the caches cold.
func rollbackCost(b *testing.B, game scene.Tussle) {
	const depth, warm = 8, 400
	start := func(args []string, packages ...core.Package) *core.App {
		app, err := core.New(append(args, "--headless", "--watch=false", "--executor", "serial"), append(packages, game)...)
		must(b, err)
		b.Cleanup(func() { must(b, errors.Join(append(app.Errors(), app.Close())...)) })
		return app
	}
	room, p := []string{"--relay", networktest.Relay(b), "--room", "bench"}, rollback.Package{Window: depth, Delay: -1}
	ahead, behind, plain := start(room, p), start(room, p), start(nil)
	status, other := archetypes.Resource[rollback.Status](ahead.World()), archetypes.Resource[rollback.Status](behind.World())
	for status.Confirmed < warm {
		must(b, errors.Join(ahead.Step(1), behind.Step(1)))
	}
	must(b, errors.Join(plain.Step(warm), ahead.Step(3*depth)))

	var wrong, right, many, one []time.Duration
	keys := archetypes.Resource[input.Live](behind.World())
	timed := func(app *core.App, ticks int) time.Duration {
		// The messages arrive meanwhile, and the caches cool as much for the baseline.
		time.Sleep(5 * time.Millisecond)
		began := time.Now()
		must(b, app.Step(ticks))
		return time.Since(began)
	}
	for b.Loop() {
		if keys.Release(input.KeySpace); other.Tick%6 < 3 {
			keys.Press(input.KeySpace)
		}
		must(b, behind.Step(1))
		before := status.Tick
		switch took := timed(ahead, 1); {
		case status.Tick != before+1:
			must(b, ahead.Step(depth))
		case status.Depth == depth:
			wrong, many, one = append(wrong, took), append(many, timed(plain, depth+1)), append(one, timed(plain, 1))
		case status.Depth == 0:
			right = append(right, took)
		}
	}
	b.ReportMetric(0, "ns/op")
	if len(wrong) > 0 && len(right) > 0 {
		cost, ticks := Median(wrong)-Median(right), Median(many)-Median(one)
		b.ReportMetric(float64(cost)/float64(ticks), "x-plain")
		b.ReportMetric(cost.Seconds()*1000, "rollback-ms")
		b.ReportMetric(ticks.Seconds()*1000, "plain-ms")
		b.ReportMetric(Median(right).Seconds()*1000, "steady-frame-ms")
	}
}
