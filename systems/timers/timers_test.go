package timers_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/timers"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, rate int, system any) *core.App {
	app, err := core.New(nil, game(func(r *core.Registrar) {
		r.TickRate(rate)
		r.System(phases.ScriptExec, system)
	}))
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return app
}

func TestATimerRingsInTheRightTicks(t *testing.T) {
	for _, c := range []struct {
		timer timers.Timer
		rate  int
		want  []uint64
	}{
		{timers.Timer{Seconds: 0.4}, 60, []uint64{24}},
		{timers.Timer{Seconds: 0.1, Repeat: true}, 100, []uint64{10, 20, 30}},
		{timers.Timer{Seconds: 0.101}, 60, []uint64{7}},
		{timers.Timer{}, 60, []uint64{1}},
		{timers.Timer{Seconds: float32(math.NaN())}, 60, []uint64{1}},
		{timers.Timer{Seconds: float32(math.Inf(1))}, 60, nil},
		{timers.Timer{Seconds: 0.1, Paused: true}, 60, nil},
	} {
		var e archetypes.Entity
		var events, flags []uint64
		app := start(t, c.rate, func(now core.Time, rang *archetypes.Receiver[timers.Rang], all *archetypes.Reader[timers.Timer]) {
			if slices.Contains(rang.Read(), timers.Rang{Entity: e}) {
				events = append(events, now.Tick)
			}
			timer, _ := all.Get(e)
			if timer.Rang {
				flags = append(flags, now.Tick)
			}
			if timer.Done && timer.Progress(now) != 1 {
				t.Errorf("%+v is done, at %v of the way", timer, timer.Progress(now))
			}
		})
		e = app.World().Spawn(c.timer)
		must(t, app.Step(35))
		if !slices.Equal(events, c.want) || !slices.Equal(flags, c.want) {
			t.Errorf("%+v sent events at %v and rang at %v, want %v", c.timer, events, flags, c.want)
		}
	}
}

func TestANamedTimerPausesRewindsAndStops(t *testing.T) {
	due := false
	app := start(t, 60, func(timer *timers.Named) { due = timer.After("door", 400*time.Millisecond) })
	expect := func(ticks int, want bool) {
		t.Helper()
		if must(t, app.Step(ticks)); due != want {
			t.Errorf("after %d more ticks, After is %v", ticks, due)
		}
	}
	expect(13, false)
	var s archetypes.Snapshot
	must(t, app.World().Snapshot(&s))
	pace := archetypes.Resource[core.Pace](app.World())
	pace.Paused = true
	expect(100, false)
	pace.Paused = false
	if seconds, err := app.Call("timers.elapsed", map[string]any{"name": "door"}); seconds != 0.2 {
		t.Errorf("it has run for %v, %v", seconds, err)
	}
	for range 2 {
		expect(11, false)
		expect(1, true)
		expect(50, true)
		must(t, app.World().Restore(&s))
	}
	expect(50, true)
	_, err := app.Call("timers.stop", map[string]any{"name": "door"})
	must(t, err)
	expect(24, false)
	expect(1, true)
}
