// Package bench is Weft's benchmark suite. docs/performance.md has the method and the figures.
//
// Machines are noisy, so a benchmark runs its baseline in turns with the engine, and reports the ratio of their medians.
package bench

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

// Suite runs every benchmark as a sub-benchmark of b.
func Suite(b *testing.B) {
	b.Run("storage", storage)
	b.Run("schedule", schedule)
	b.Run("scaling", scaling)
	b.Run("sprites", sprites)
	b.Run("tilemaps", tilemaps)
	b.Run("text", Labels)
	b.Run("shapes", shapeFrames)
	b.Run("skeletons", skeletons)
	b.Run("lights", lights)
	b.Run("particles", particles)
	b.Run("meshes", Meshes)
	b.Run("models", animatedModels)
	b.Run("terrain", landscape)
	b.Run("scenes", scenes)
	b.Run("saves", saves)
	b.Run("packs", packs)
	b.Run("streaming", streaming)
	b.Run("physics", physics)
	b.Run("rollback", rollbacks)
	b.Run("relay", Relay)
	b.Run("replication", replicating)
	b.Run("tweens", tweens)
	b.Run("navigation", navigation)
	b.Run("audio", audioMix)
	b.Run("interface", Interface)
	b.Run("editor", editors)
	b.Run("rebuild", Rebuild)
	b.Run("lua", luaScripts)
	b.Run("graph", graphScripts)
	b.Run("js", jsScripts)
}

// A trial is some work to time. Its reset, if any, runs untimed before each run.
type trial struct{ reset, run func() }

// once runs the trial twice and times the second, so that it does not pay for the caches that its rival took.
func (t trial) once() (took time.Duration) {
	for range 2 {
		if t.reset != nil {
			t.reset()
		}
		start := time.Now()
		t.run()
		took = time.Since(start)
	}
	return took
}

// race runs trials in turns, and returns the median nanoseconds of each.
func race(b *testing.B, trials ...trial) []float64 {
	times := make([][]time.Duration, len(trials))
	for b.Loop() {
		for i, t := range trials {
			times[i] = append(times[i], t.once())
		}
	}
	// The time of a whole round means nothing.
	b.ReportMetric(0, "ns/op")
	medians := make([]float64, len(trials))
	for i := range trials {
		medians[i] = float64(Median(times[i]))
	}
	return medians
}

// Median returns the middle one of some times.
func Median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// compare reports the engine's time over the baseline's, for work on n entities.
func compare(b *testing.B, n int, engine, baseline trial) {
	medians := race(b, engine, baseline)
	b.ReportMetric(medians[0]/medians[1], "x-baseline")
	b.ReportMetric(medians[0]/float64(n), "ns/entity")
	b.ReportMetric(medians[1]/float64(n), "baseline-ns/entity")
}

func forSizes(b *testing.B, name string, run func(b *testing.B, n int)) {
	for _, n := range []int{1000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) { run(b, n) })
	}
}

func must(b *testing.B, err error) {
	if err != nil {
		b.Fatal(err)
	}
}
