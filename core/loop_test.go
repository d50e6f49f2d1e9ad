package core_test

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

// traced is a game at 100 ticks a second. Its trace, which empties when read, tells what has run.
func traced(t *testing.T, flags string, more ...core.Package) (app *core.App, trace func() string) {
	var log []string
	note := func(format string, args ...any) { log = append(log, fmt.Sprintf(format, args...)) }
	app = start(t, flags, append(more, game(func(r *registrar) {
		r.TickRate(100)
		r.System(phases.ScriptExec, func(t core.Time) { note("tick%d", t.Tick) })
		r.BeforeBlend(func() { note("keep") })
		r.System(phases.PreRender, func(f core.Frame) { note("frame(%g,%g)", f.Delta, f.Blend) })
	}))...)
	return app, func() string {
		text := strings.Join(log, " ")
		log = nil
		return text
	}
}

func TestPhasesRunInOrder(t *testing.T) {
	var log []string
	app := start(t, "", game(func(r *registrar) {
		for i := range phases.PreRender + 1 {
			r.System(phases.PreRender-i, func() { log = append(log, (phases.PreRender - i).String()) })
		}
		r.BetweenTicks(func(w *archetypes.World) error {
			log = append(log, "between")
			return w.Snapshot(new(archetypes.Snapshot))
		})
	}))
	must(t, app.Step(1))
	equal(t, strings.Join(log, " "), "Startup between PreUpdate ScriptExec Physics PostPhysics Animation between PreRender")
	equal(t, *resource[core.Time](app), core.Time{Tick: 1, Delta: 1.0 / 60, Rate: 60})
	equal(t, resource[core.Time](app).Seconds(), 1.0/60)
}

func TestStepAndAdvance(t *testing.T) {
	const ms = time.Millisecond
	app, trace := traced(t, "")
	for _, c := range []struct {
		elapsed time.Duration
		want    string
	}{
		{5 * ms, "frame(0.005,1)"},
		{5 * ms, "keep tick1 frame(0.005,0)"},
		{4 * ms, "frame(0.004,0.4)"},
		{-time.Second, "frame(0,0.4)"},
		{28 * ms, "tick2 tick3 keep tick4 frame(0.028,0.2)"},
	} {
		must(t, app.Advance(c.elapsed))
		equal(t, trace(), c.want)
	}
	must(t, app.Step(-1))
	must(t, app.Step(2))
	must(t, app.Advance(ms))
	equal(t, trace(), "tick5 frame(0.01,1) tick6 frame(0.01,1) frame(0.001,1)")
}

func TestCatchUpIsCapped(t *testing.T) {
	app, trace := traced(t, "")
	must(t, app.Advance(math.MaxInt64))
	wantText(t, trace(), "keep tick12 frame(0.125,0.5)")
	must(t, app.Advance(0))
	equal(t, app.Ticks(), 12)
}

func TestSpeed(t *testing.T) {
	for _, c := range []struct {
		pace  core.Pace
		ticks int
	}{
		{core.Pace{Speed: 2}, 128},
		{core.Pace{Speed: 0.5}, 32},
		{core.Pace{}, 64},
		{core.Pace{Speed: -1}, 64},
		{core.Pace{Speed: float32(math.NaN())}, 64},
		{core.Pace{Speed: 1e-9}, 1},
		{core.Pace{Speed: float32(math.Inf(1))}, 64 * 64},
		{core.Pace{Speed: 8, Paused: true}, 64},
	} {
		app, _ := traced(t, "")
		*resource[core.Pace](app) = c.pace
		for range 64 {
			must(t, app.Advance(10*time.Millisecond))
		}
		if app.Ticks() != c.ticks {
			t.Errorf("%+v: %d ticks, want %d", c.pace, app.Ticks(), c.ticks)
		}
	}
}

func TestPause(t *testing.T) {
	var gameplay, always, heard int
	app := start(t, "", game(func(r *registrar) {
		r.System(phases.PreUpdate, func(in input.State, pace *core.Pace) { pace.Paused = pace.Paused != in.Pressed(input.KeyP) })
		r.System(phases.ScriptExec, func(deaths *archetypes.Receiver[died]) { gameplay, heard = gameplay+1, heard+len(deaths.Read()) })
		r.System(phases.Physics, func(deaths *archetypes.Sender[died]) { deaths.Send(died{}) })
		r.System(phases.Animation, func() { always++ }, phases.WhilePaused())
	}, input.Package{}))
	for _, ticks := range []int{10, 2} {
		resource[input.Live](app).Press(input.KeyP)
		resource[input.Live](app).Release(input.KeyP)
		must(t, app.Step(ticks))
	}
	// Only the first tick and the last are not paused, and the event of the first lasts until the last.
	equal(t, []int{app.Ticks(), always, gameplay, heard, int(resource[core.Time](app).Tick)}, []int{12, 12, 2, 1, 2})
}

func TestQuit(t *testing.T) {
	for phase, want := range map[phases.Phase]string{
		phases.Startup:   "",
		phases.PreUpdate: "tick1 frame(0.05,1)",
		phases.PreRender: "tick1 tick2 tick3 tick4 keep tick5 frame(0.05,0)",
	} {
		app, trace := traced(t, "", pack{name: "leaver", register: func(r *registrar) { r.System(phase, (*core.Quit).Now) }})
		must(t, app.Advance(50*time.Millisecond))
		must(t, app.Step(3))
		equal(t, trace(), want)
		equal(t, app.Done(), true)
	}
}

func TestFramesIsExact(t *testing.T) {
	for _, frames := range []int{0, 1, 7, 61} {
		for _, pace := range []time.Duration{0, time.Millisecond, tick, time.Second} {
			window := &screen{pace: pace}
			app, err := play(fmt.Sprint("--frames ", frames), window, hive{})
			must(t, err)
			equal(t, app.Ticks(), frames)
			equal(t, resource[core.Time](app).Tick, uint64(frames))
			equal(t, resource[core.Frame](app).Blend, 1)
			equal(t, resource[core.Launch](app).Headless, pace == 0)
			equal(t, window.draws > 0, pace > 0 && frames > 0)
		}
	}
}

func TestHeadlessLeavesTheDriverAlone(t *testing.T) {
	window := &screen{pace: tick}
	app, err := play("--headless --frames 3 --size 320x200", window)
	must(t, err)
	equal(t, window.drives, 0)
	equal(t, *resource[core.Launch](app), core.Launch{Headless: true, Width: 320, Height: 200})
}

type brokenPad struct{}

func (brokenPad) Sample(int, *Life) { panic("unplugged") }

func TestFailuresEndTheGame(t *testing.T) {
	cause := errors.New("out of honey")
	for want, register := range map[string]func(r *registrar){
		"system game.func: out of honey":   func(r *registrar) { r.System(phases.Physics, func() error { return cause }) },
		"system game.func: panic: out of":  func(r *registrar) { r.System(phases.PreRender, func() { panic(cause) }) },
		"system game.func: panic: runtime": func(r *registrar) { r.System(phases.Physics, func() { _ = *(*int)(nil) }) },
		"system game.func: out of":         func(r *registrar) { r.BeforeBlend(func() error { return cause }) },
		"input game.Life: panic: unplug":   func(r *registrar) { core.Input[Life](r, brokenPad{}) },
		"out of honey":                     func(r *registrar) { r.SetPresenter(&screen{pace: 1, draw: func() error { return cause }}) },
		"panic: no device":                 func(r *registrar) { r.SetPresenter(&screen{pace: 1, draw: func() error { panic("no device") }}) },
		"package game: panic: late": func(r *registrar) {
			r.BetweenTicks(func(w *archetypes.World) error {
				if archetypes.Resource[core.Time](w).Tick > 0 {
					panic("late")
				}
				return nil
			})
		},
	} {
		t.Run(want, func(t *testing.T) {
			app := start(t, "", game(register))
			err := app.Advance(tick)
			wantError(t, err, want)
			equal(t, errors.Is(err, cause), strings.Contains(want, "out of"))
			ticks := app.Ticks()
			if !app.Done() || !errors.Is(app.Step(1), err) || !errors.Is(app.Advance(tick), err) || !errors.Is(app.Run(), err) || app.Ticks() != ticks {
				t.Error("the game went on")
			}
		})
	}
}

func TestErrorSink(t *testing.T) {
	app := start(t, "", game(func(r *registrar) {
		r.System(phases.Physics, func(t core.Time, errs *archetypes.Errors) {
			errs.Report(errors.New("always"))
			errs.Report(fmt.Errorf("at %d", t.Tick))
		}, phases.Named("moan"))
	}))
	must(t, app.Step(2))
	equal(t, fmt.Sprint(app.Errors()), "[game.moan: always game.moan: at 1 game.moan: at 2]")
	must(t, app.Step(200))
	equal(t, len(app.Errors()), 100)
}

func TestProblemsBeforeAFailureAreKept(t *testing.T) {
	app := start(t, "", game(func(r *registrar) {
		r.System(phases.Physics, func(errs *archetypes.Errors) error {
			errs.Report(errors.New("the cause"))
			return errors.New("the effect")
		})
	}))
	wantError(t, app.Step(1), "the effect")
	equal(t, fmt.Sprint(app.Errors()), "[game.func: the cause]")
}

func TestScreenshot(t *testing.T) {
	_, err := start(t, "").Screenshot()
	wantError(t, err, "no package that draws")

	app, trace := traced(t, "", &screen{})
	must(t, app.Advance(15*time.Millisecond))
	picture, err := app.Screenshot()
	must(t, err)
	equal(t, picture.Pix, []byte{255, 128, 0, 255})
	equal(t, trace(), "keep tick1 frame(0.015,0.5) frame(0,1)")
	equal(t, resource[core.Frame](app).Drawn, true)

	must(t, app.Close())
	_, err = app.Screenshot()
	wantError(t, err, "closed")
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	if raceDetector {
		t.Skip("the race detector allocates")
	}
	path := filepath.Join(t.TempDir(), "play")
	for _, flags := range []string{"", "--executor parallel", "--record " + path, "--replay " + path} {
		app := start(t, flags, hive{}, &screen{pace: tick})
		live := resource[input.Live](app)
		frames := func() {
			for range 200 {
				live.Press(input.KeySpace)
				must(t, app.Step(1))
				live.Release(input.KeySpace)
				must(t, app.Advance(tick*2/3))
			}
		}
		for range 10 {
			frames()
		}
		// One run, since an average is rounded down.
		if n := testing.AllocsPerRun(1, frames); n != 0 {
			t.Errorf("%q: %v allocations in 400 frames", flags, n)
		}
		must(t, app.Close())
	}
}
