package diagnostics_test

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/diagnostics"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu/gputest"
	"github.com/weft-engine/weft/systems/input"
)

func moveBy(live *input.Live, x int) { live.Move(geom.Vec2{X: float32(x)}) }

// Total depends on all that a recording must hold: the seed, a flag, the input and a journal.
type Total struct {
	Sum int
	Bad bool
}

type Fuse struct{}

func explode(total Total) {
	if total.Bad {
		panic(fmt.Sprint("exploded at ", total.Sum))
	}
}

// doomed goes bad in the first tick in which X is pressed.
func doomed(outside byte, add func(r *core.Registrar)) core.Package {
	return game(func(r *core.Registrar) {
		total, journal := core.Resource(r, Total{}), r.Journal()
		core.Component[Fuse](r)
		r.Flags().IntVar(&total.Sum, "head-start", 0, "start from `N`")
		r.System(phases.PreUpdate, func(in input.State, total *Total, random *core.Rand, log *diagnostics.Log) {
			total.Sum, total.Bad = total.Sum+int(in.Motion.X)+random.IntN(1000), in.Pressed(input.KeyX)
			log.Info("still here")
		})
		r.BetweenTicks(func(*archetypes.World) error {
			total.Sum += int(journal.Note(func() []byte { return []byte{outside} })[0])
			return nil
		})
		add(r)
	})
}

func headline(err error) string {
	line, _, _ := strings.Cut(fmt.Sprint(err), "\n")
	return line
}

func TestEveryCrashHasAReportAndARecordingThatLeadsIntoIt(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	const stack = "diagnostics_test.explode("
	for name, c := range map[string]struct {
		system, phase, stack string
		add                  func(r *core.Registrar)
	}{
		"a system": {"game.explode", "Physics", stack, func(r *core.Registrar) { r.System(phases.Physics, explode) }},
		"an error": {"game.func#2", "Animation", "core.(*App).attempt(", func(r *core.Registrar) {
			r.System(phases.Animation, func(total Total) error {
				if total.Bad {
					return fmt.Errorf("exploded at %d", total.Sum)
				}
				return nil
			})
		}},
		"a worker": {"game.func#", "Physics", "phases.(*pool).work(", func(r *core.Registrar) {
			var both sync.WaitGroup
			r.System(phases.ScriptExec, func() { both.Add(2) })
			for range 2 {
				r.System(phases.Physics, func(total Total) {
					both.Done()
					both.Wait()
					if trace := make([]byte, 4096); strings.Contains(string(trace[:runtime.Stack(trace, false)]), "(*pool).work") {
						explode(total)
					}
				})
			}
		}},
		"an observer": {"game.light", "Physics", stack, func(r *core.Registrar) {
			core.OnAdd[Fuse](r, func(_ archetypes.Entity, _ Fuse, total Total) { explode(total) })
			r.System(phases.Physics, func(c *archetypes.Commands) { c.Spawn(Fuse{}) }, phases.Named("light"))
		}},
		"a command": {"game.boom", "Physics", stack, func(r *core.Registrar) {
			r.Command("boom", "Explodes.", func(_ struct{}, total *Total) { explode(*total) })
			r.System(phases.Physics, func(c *core.Caller) error {
				_, err := c.Call("game.boom", nil)
				return err
			})
		}},
		"a hook": {"none", "between ticks", stack, func(r *core.Registrar) {
			r.BetweenTicks(func(w *archetypes.World) error {
				explode(*archetypes.Resource[Total](w))
				return nil
			})
		}},
		"PreRender":       {"game.explode", "PreRender", stack, func(r *core.Registrar) { r.System(phases.PreRender, explode) }},
		"a routine":       {"game.explode", "before blending", stack, func(r *core.Registrar) { r.BeforeBlend(explode) }},
		"a render system": {"game.explode", "draw", stack, func(r *core.Registrar) { render.System(r, render.Overlay, explode) }},
	} {
		t.Run(name, func(t *testing.T) {
			run := func(folder string, outside byte, args ...string) error {
				args = append(args, "--executor", "parallel", "--size", "8x8")
				app := start(t, folder, args, diagnostics.Package{}, input.Package{}, render.Package{}, doomed(outside, c.add))
				if c.phase == "draw" {
					gputest.Need(t)
					must(t, archetypes.Resource[render.Renderer](app.World()).Open(nil))
				}
				var err error
				for i, live := 1, archetypes.Resource[input.Live](app.World()); !app.Done() && i < 20; i++ {
					if moveBy(live, i*int(outside)); i == 9 && outside == 1 {
						live.Press(input.KeyX)
					}
					err = app.Advance(time.Second/60 + 1)
				}
				must(t, app.Close())
				return err
			}
			folder := t.TempDir()
			first := run(folder, 1, "--seed", "3", "--head-start", "50000")
			_, report := only(t, folder, "crashes/*.txt")
			recording, _ := only(t, folder, "crashes/*.replay")
			wantIn(t, report, "The game crashed: "+headline(first), "system:    "+c.system, "phase:     "+c.phase+"\n", "tick:      9\n",
				"recording: "+recording, c.stack, "--head-start 50000", `tick=9 level=INFO msg="still here"`)
			if c.system != "none" && name != "a command" {
				wantIn(t, report, "source:    ", "crash_test.go:")
			}

			// Which of two systems the worker takes is chance.
			_, want, _ := strings.Cut(headline(first), "exploded")
			if again := run(t.TempDir(), 2, "--replay", recording); want == "" || !strings.HasSuffix(headline(again), "exploded"+want) {
				t.Errorf("the game ended with %q, and its replay with %q", headline(first), headline(again))
			}
		})
	}
}

func TestACrashBeforeTheFirstTickReplays(t *testing.T) {
	for _, phase := range []phases.Phase{phases.Startup, phases.PreRender} {
		run := func(args ...string) error {
			app, err := core.New(args, diagnostics.Package{}, game(func(r *core.Registrar) {
				r.System(phase, func(random *core.Rand) { explode(Total{random.IntN(1 << 30), true}) })
			}))
			if err == nil {
				err = errors.Join(app.Advance(0), app.Close())
			}
			return err
		}
		folder := t.TempDir()
		first := run("--data-dir", folder, "--seed", "8")
		_, report := only(t, folder, "crashes/*.txt")
		wantIn(t, report, "phase:     "+phase.String(), "tick:      0\n", "exploded at")
		recording, _ := only(t, folder, "crashes/*.replay")
		if again := run("--data-dir", t.TempDir(), "--replay", recording); headline(again) != headline(first) {
			t.Errorf("the game ended with %q, and its replay with %q", headline(first), headline(again))
		}
	}
}

func TestARecordingThatOutgrewItsLimitSaysSo(t *testing.T) {
	folder := t.TempDir()
	crashing := doomed(1, func(r *core.Registrar) { r.System(phases.Physics, explode) })
	app := start(t, folder, nil, diagnostics.Package{RecordingSize: 2000}, input.Package{}, crashing)
	must(t, app.Step(500))
	archetypes.Resource[input.Live](app.World()).Press(input.KeyX)
	wantIn(t, headline(app.Step(1)), "exploded")
	must(t, app.Close())

	recording, _ := only(t, folder, "crashes/*.replay")
	again := start(t, t.TempDir(), []string{"--replay", recording}, diagnostics.Package{}, input.Package{}, crashing)
	must(t, again.Run())
	_, report := only(t, folder, "crashes/*.txt")
	wantIn(t, report, fmt.Sprintf("ends before the crash, at tick %d)", again.Ticks()))
}

func TestOldFilesArePrunedButNotTheOneBeingReplayed(t *testing.T) {
	folder := t.TempDir()
	crash := func(args ...string) {
		_, err := core.New(append(args, "--data-dir", folder), diagnostics.Package{Keep: 3}, game(func(r *core.Registrar) {
			r.System(phases.Startup, func() { panic("on purpose") })
		}))
		wantIn(t, headline(err), "on purpose")
	}
	crash()
	first, _ := only(t, folder, "crashes/*.replay")
	for range 5 {
		crash("--replay", first)
	}
	if logs, reports := files(t, folder, "logs/*"), files(t, folder, "crashes/*"); len(logs) != 3 || len(reports) != 6 || reports[0] != first {
		t.Errorf("the files are %q and %q", logs, reports)
	}
	crash()
	if _, err := os.Stat(first); err == nil {
		t.Error("the oldest recording is still there")
	}
}

func TestThePathOfTheReportIsPrinted(t *testing.T) {
	folder := t.TempDir()
	out, status := play(t, "panic", folder)
	path, _ := only(t, folder, "crashes/*.txt")
	recording, _ := only(t, folder, "crashes/*.replay")
	wantIn(t, out, "weft: the crash report is in "+path+"\n")
	out, replayed := play(t, "panic", folder, "--frames", "3", "--replay", recording)
	if wantIn(t, out, "system game.act: panic: on purpose"); status != 1 || replayed != 1 {
		t.Errorf("the statuses are %d and %d", status, replayed)
	}
}
