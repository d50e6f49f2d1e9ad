package core_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

var _ rand.Source = (*core.Rand)(nil)

func TestRandIsSplitMix64(t *testing.T) {
	var r core.Rand
	equal(t, []uint64{r.Uint64(), r.Uint64(), r.Uint64()}, []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f})
}

func roller(into *[]uint64, name string) core.Package {
	return pack{name: name, register: func(r *registrar) {
		r.System(phases.ScriptExec, func(random *core.Rand) { *into = append(*into, random.Uint64()) }, phases.Named("roll"))
	}}
}

func TestEachSystemHasItsOwnStream(t *testing.T) {
	var alone, crowded, other, reseeded []uint64
	must(t, start(t, "--seed 1", roller(&alone, "game")).Step(2))
	must(t, start(t, "--seed 1", roller(&other, "other"), hive{}, roller(&crowded, "game")).Step(2))
	must(t, start(t, "--seed 2", roller(&reseeded, "game")).Step(2))
	// Recordings depend on these.
	equal(t, alone, []uint64{5572125453283945940, 5861943773467355741})
	equal(t, crowded, alone)
	if slices.Equal(other, alone) || slices.Equal(reseeded, alone) {
		t.Error("another name or seed gives the same stream")
	}
}

func TestStreamsRewind(t *testing.T) {
	var rolls []uint64
	app := start(t, "", roller(&rolls, "game"))
	var snapshot archetypes.Snapshot
	must(t, app.World().Snapshot(&snapshot))
	must(t, app.Step(3))
	must(t, app.World().Restore(&snapshot))
	must(t, app.Step(3))
	equal(t, rolls[3:], rolls[:3])
}

func TestRandRanges(t *testing.T) {
	const draws = 60_000
	r := core.NewRand(1)
	var faces [6]int
	quarter := 0
	for range draws {
		faces[r.IntN(len(faces))]++
		if r.Chance(0.25) {
			quarter++
		}
		if f, x := r.Float32(), r.Range(-2, 3); f < 0 || f >= 1 || x < -2 || x > 3 || r.Chance(0) || !r.Chance(1) {
			t.Fatalf("out of range: %v, %v", f, x)
		}
	}
	if slices.Min(faces[:]) < 9600 || slices.Max(faces[:]) > 10400 || quarter < 14500 || quarter > 15500 {
		t.Errorf("uneven: %v, and a quarter is %d", faces, quarter)
	}
	defer func() { equal(t, recover(), any("core: IntN needs a positive bound")) }()
	r.IntN(0)
}

func TestFork(t *testing.T) {
	r := core.NewRand(1)
	firsts := map[uint64]bool{}
	for range 10 {
		before := r
		for key := range uint64(100) {
			fork, again := r.Fork(key), r.Fork(key)
			equal(t, fork == again && r == before, true)
			firsts[fork.Uint64()] = true
		}
		firsts[r.Uint64()] = true
	}
	equal(t, len(firsts), 1010)
}
