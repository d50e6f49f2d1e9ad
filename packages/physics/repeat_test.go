package physics_test

import (
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

// brawl is a pit of falling bodies. Unless it is calm, it is edited at random, after the step too, and pushed.
func brawl(calm bool) rules {
	return func(r *core.Registrar) {
		r.System(phases.Startup, func(w *archetypes.World) {
			w.Spawn(collider{Shape: physics.Loop, Friction: 0.6}, physics.Outline{Points: []vec{xy(-150, -80), xy(0, -100), xy(150, -80), xy(150, 900), xy(-150, 900)}})
			var last entity
			for i := range 40 {
				e := w.Spawn(body{}, collider{Shape: physics.Shape(i % 3), Friction: 0.6}, position{X: float32(i%6*35 - 90 + i/6), Y: float32(i / 6 * 36)})
				if i%6 == 1 {
					w.Spawn(joint{A: last, B: e, BreakForce: 900})
				}
				last = e
			}
		})
		if calm {
			return
		}
		edit := func(w *archetypes.World, random *core.Rand) { meddle(w, random) }
		r.System(phases.ScriptExec, edit)
		r.System(phases.PostPhysics, edit)
		r.System(phases.Animation, func(hits *archetypes.Receiver[physics.ContactHit], forces *physics.Forces) {
			for _, hit := range hits.Read() {
				forces.Kick(hit.B, xy(1, 2))
			}
		})
	}
}

func hashAfter(t *testing.T, app *core.App, ticks int) uint64 {
	t.Helper()
	must(t, app.Step(ticks))
	return hash(t, app)
}

func TestARestoredGameGoesOnTheSame(t *testing.T) {
	const end = 240
	for _, calm := range []bool{true, false} {
		want := hashAfter(t, start(t, nil, brawl(calm)), end)
		app := start(t, nil, brawl(calm))
		var snapshot archetypes.Snapshot
		for _, tick := range []int{0, 1, 30, 31, 55, 90, 200} {
			must(t, app.Step(tick-int(archetypes.Resource[core.Time](app.World()).Tick)))
			must(t, app.World().Snapshot(&snapshot))
			// A short detour leaves the most that could be mistaken for fresh.
			for _, detour := range []int{0, 1, 7} {
				must(t, app.Step(detour))
				must(t, app.World().Restore(&snapshot))
				equal(t, "the hash after a restore", hashAfter(t, app, end-tick), want)
				must(t, app.World().Restore(&snapshot))
			}

			data, err := snapshot.MarshalBinary()
			must(t, err)
			other := start(t, nil, brawl(calm))
			read, err := other.World().ReadSnapshot(data)
			must(t, err)
			must(t, other.World().Restore(read))
			equal(t, "the hash in another app", hashAfter(t, other, end-tick), want)
		}
	}
}

func TestASavedGameGoesOnTheSame(t *testing.T) {
	args := []string{"--data-dir", t.TempDir()}
	want := hashAfter(t, start(t, args, brawl(false), saves.Package{}), 150)
	first := start(t, args, brawl(false), saves.Package{})
	must(t, first.Step(50))
	must(t, saves.Save(first.World(), "pit", saves.Details{}))
	equal(t, "the hash", hashAfter(t, start(t, append(args, "--load", "pit"), brawl(false), saves.Package{}), 100), want)
}

func TestARewoundGameGoesOnTheSame(t *testing.T) {
	want := hashAfter(t, start(t, nil, brawl(false), rewind.Package{Ticks: 40}), 150)
	app := start(t, nil, brawl(false), rewind.Package{Ticks: 40})
	must(t, app.Step(70))
	archetypes.Resource[rewind.Request](app.World()).Ticks = 25
	must(t, app.Step(1))
	now := int(archetypes.Resource[core.Time](app.World()).Tick)
	equal(t, "having gone back", now < 50, true)
	equal(t, "the hash", hashAfter(t, app, 150-now), want)
}

func TestAReplayGoesTheSame(t *testing.T) {
	file := filepath.Join(t.TempDir(), "pit.replay")
	recorded := start(t, []string{"--headless", "--frames", "100", "--record", file}, brawl(false))
	must(t, recorded.Run())
	want := hash(t, recorded)
	must(t, recorded.Close())
	replayed := start(t, []string{"--headless", "--replay", file, "--executor", "parallel"}, physics.Package{Workers: 1}, brawl(false))
	must(t, replayed.Run())
	equal(t, "the number of ticks", replayed.Ticks(), 100)
	equal(t, "the hash", hash(t, replayed), want)
}

func TestDrawingChangesNoHash(t *testing.T) {
	equal(t, "the hash", hashAfter(t, start(t, nil, brawl(false), sprite.Package{}), 100), hashAfter(t, start(t, nil, brawl(false)), 100))
}

func TestUnusedPhysicsChangesNoHash(t *testing.T) {
	run := func(p core.Package) uint64 {
		app := start(t, nil, p)
		app.World().Spawn(parent{Entity: app.World().Spawn(position{X: 1})})
		return hashAfter(t, app, 10)
	}
	equal(t, "the hash", run(physics.Package{}), run(transform.Package{}))
}

func TestWorkersChangeNoHash(t *testing.T) {
	run := func(workers int) uint64 {
		app := start(t, nil, physics.Package{Workers: workers})
		app.World().Spawn(collider{Width: 9000}, position{Y: -32})
		for i := range 1000 {
			app.World().Spawn(body{}, collider{Friction: 0.6}, position{X: float32(i%100*32 + i/100), Y: float32(i / 100 * 32)})
		}
		return hashAfter(t, app, 10)
	}
	equal(t, "the hash", run(3), run(1))
}
