package core_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

func TestOnlyTheSeedChangesTheHash(t *testing.T) {
	seen := map[uint64]bool{}
	for seed := range scaled(3) {
		flags := fmt.Sprintf("--frames 120 --seed %d ", seed)
		plain, err := play(flags, hive{})
		must(t, err)
		want := hash(t, plain)
		if seen[want] {
			t.Errorf("seed %d repeats a hash", seed)
		}
		seen[want] = true
		for _, executor := range []string{"auto", "serial", "parallel"} {
			for name, packages := range map[string][]core.Package{
				"again":            {hive{}},
				"30 frames":        {hive{}, &screen{pace: time.Second / 30}},
				"300 frames":       {hive{}, &screen{pace: time.Second / 300}},
				"drawing, first":   {glitter{}, hive{}},
				"drawing, at 300":  {hive{}, glitter{}, &screen{pace: time.Second / 300}},
				"drawing, stalled": {&screen{pace: time.Second}, hive{}, glitter{}},
			} {
				app, err := play(flags+"--executor "+executor, packages...)
				must(t, err)
				if got := hash(t, app); got != want || len(app.Errors()) > 0 {
					t.Errorf("seed %d, %s, %s: hash %x, want %x; errors %v", seed, executor, name, got, want, app.Errors())
				}
			}
		}
	}
}

func TestHashFollowsTheSimulation(t *testing.T) {
	app := start(t, "", hive{})
	w := app.World()
	var snapshot archetypes.Snapshot
	must(t, w.Snapshot(&snapshot))
	first := hash(t, app)
	for name, change := range map[string]func(){
		"a resource": func() { resource[Honey](app).Jars++ },
		"a spawn":    func() { w.Spawn(Boxed[int]{}) },
		"a handle":   func() { must(t, w.Despawn(w.Spawn())) },
		"a tick":     func() { must(t, app.Step(1)) },
		"a field": func() {
			for row := range archetypes.NewRows[living](w).All() {
				row.Life.Ticks++
				break
			}
		},
	} {
		if change(); hash(t, app) == first {
			t.Errorf("%s leaves the hash as it was", name)
		}
		must(t, w.Restore(&snapshot))
		equal(t, hash(t, app), first)
	}
}

func TestHashNamesWhatHasNoBytes(t *testing.T) {
	app := start(t, "")
	app.World().Spawn(Hook{})
	_, err := app.Hash()
	wantError(t, err, "cannot hash the world", "Hook", "OnHit")
}
