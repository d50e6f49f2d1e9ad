package rollback_test

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/rollback"
	"github.com/weft-engine/weft/phases"
)

type Drift struct{ By int }

// drifting is a game that goes its own way at tick 77.
func drifting(seed uint64, by func() int) game {
	g := newGame(seed)
	g.more = func(r *core.Registrar) {
		core.Component[Drift](r)
		r.System(phases.PostPhysics, func(now core.Time, c *archetypes.Commands) {
			if now.Tick == 77 {
				c.Spawn(Drift{by()})
			}
		}, phases.Named("drift"))
	}
	return g
}

func by(n int) func() int { return func() int { return n } }

func TestADesyncNamesTheTickAndTheComponent(t *testing.T) {
	// The second game ends at once, and must still find out.
	for _, frames := range []string{"600", "77"} {
		atTable(t, func(t *table) {
			a, b := t.join(rollback.Package{}, drifting(1, by(1)), 20*ms, "--frames", frames), t.join(rollback.Package{}, drifting(2, by(2)), 70*ms, "--frames", frames)
			t.play(3 * time.Second)
			if want := "rollback: out of step with player 1 at tick 77, in game.Drift"; a.link.Problem != want {
				t.Errorf("got %q, want %q", a.link.Problem, want)
			}
			b.wantProblem("player 0 at tick 77, in game.Drift")
		})
	}
}

func TestTheMajorityPlaysOn(t *testing.T) {
	atTable(t, func(t *table) {
		join := func(drift int, args ...string) *guest {
			return t.join(rollback.Package{Players: 3}, drifting(uint64(len(t.guests)), by(drift)), 30*ms, append(args, "--frames", "400")...)
		}
		odd, b, c, watcher, blind := join(5), join(1), join(1), join(1, "--spectate"), join(7, "--spectate")
		t.finish(b, c, watcher)
		odd.wantProblem("at tick 77, in game.Drift")
		blind.wantProblem("at tick 77, in game.Drift")
		b.wantReport("out of step with player 0 at tick 77, in game.Drift")
	})
}

func TestSyncTest(t *testing.T) {
	plain := start(t, rollback.Package{}, drifting(1, by(1)), "--headless", "--frames", "200")
	must(t, plain.Run())
	path := filepath.Join(t.TempDir(), "game.replay")
	tested := start(t, rollback.Package{}, drifting(1, by(1)), "--headless", "--frames", "200", "--sync-test", "8", "--record", path)
	must(t, errors.Join(tested.Run(), tested.Close()))
	if tested.hash() != plain.hash() || tested.status.Rollbacks != 200 || tested.status.Depth != 8 || replay(t, path, plain.game).hash() != plain.hash() {
		t.Errorf("%+v: %+v, and without the test %+v", *tested.status, *tested.tally, *plain.tally)
	}

	outside := 0
	err := start(t, rollback.Package{}, drifting(1, func() int { outside++; return outside }), "--headless", "--frames", "200", "--sync-test", "1").Run()
	if found, ok := errors.AsType[*rollback.Desync](err); !ok || found.Tick != 77 || !slices.Equal(found.Parts, []string{"game.Drift"}) {
		t.Fatal(err)
	}
	wantText(t, err.Error(), "sync test: tick 77 came out differently when it was run again, in game.Drift")
}

func TestARewindIsRefused(t *testing.T) {
	g := newGame(1)
	g.needs = []core.Package{rewind.Package{Ticks: 10}}
	g.more = func(r *core.Registrar) {
		r.System(phases.PreUpdate, func(now core.Time, back *rewind.Request) { back.Ticks = int(now.Tick / 20) })
	}
	err := start(t, rollback.Package{}, g, "--headless", "--frames", "50", "--sync-test", "2").Run()
	if err == nil {
		t.Fatal("it passed")
	}
	wantText(t, err.Error(), "tick 20 rewound the world")
}

func TestAnotherGameIsTurnedAway(t *testing.T) {
	atTable(t, func(t *table) {
		old, newer := newGame(1), newGame(2)
		old.more = func(r *core.Registrar) {
			type Hero struct{ Health, Luck int32 }
			core.Component[Hero](r)
		}
		newer.more = func(r *core.Registrar) {
			type Hero struct{ Health, Mana float32 }
			core.Component[Hero](r)
			core.Component[Drift](r)
			r.System(phases.Animation, func() {}, phases.Named("glow"))
			r.TickRate(30)
		}
		// What only draws can differ.
		fancy := newGame(3)
		fancy.more = func(r *core.Registrar) {
			old.more(r)
			core.Component[Drift](r, core.Presentation())
			r.System(phases.PreRender, func() {})
		}
		a, stranger := t.join(rollback.Package{}, old, 10*ms, "--frames", "30"), t.join(rollback.Package{}, newer, 10*ms)
		t.play(time.Second)
		stranger.wantProblem("component game.Drift is only here", "component game.Hero, field health is float32 here, and int32 there",
			"field luck is only there", "field mana is only here", "system game.glow is only here", "the tick rate is 30 here, and 60 there")
		t.finish(a, t.join(rollback.Package{}, fancy, 10*ms, "--frames", "30"))
	})
}

func TestWrongOptions(t *testing.T) {
	for want, try := range map[string]struct {
		rollback.Package
		args []string
	}{
		"Players 3 and Seats 2":    {Package: rollback.Package{Players: 3, Seats: 2}},
		"Players 9":                {Package: rollback.Package{Players: 9}},
		"a Window from 1 to 120":   {Package: rollback.Package{Window: 121}},
		"--input-delay must be":    {args: []string{"--input-delay", "-1"}},
		"--sync-test must be from": {args: []string{"--sync-test", "500"}},
	} {
		if _, err := core.New(try.args, try.Package); err == nil {
			t.Errorf("no error with %q", want)
		} else {
			wantText(t, err.Error(), want)
		}
	}
}
