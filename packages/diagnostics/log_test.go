package diagnostics_test

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/diagnostics"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu/gputest"
	"github.com/weft-engine/weft/systems/input"
)

func TestTheLogHasTheLaunchEveryPhaseAndEveryProblem(t *testing.T) {
	folder := t.TempDir()
	app := start(t, folder, []string{"--seed", "7", "--executor", "parallel"}, diagnostics.Package{}, game(func(r *core.Registrar) {
		for phase := phases.Startup; phase <= phases.PreRender; phase++ {
			for _, side := range []string{"Left", "Right"} {
				r.System(phase, func(log *diagnostics.Log) {
					log.WithGroup("g").Info("two\nlines", "n", 1)
					log.Debug("unseen")
				}, phases.Named(phase.String()+side))
			}
		}
		r.System(phases.Physics, func(t core.Time, errs *archetypes.Errors) {
			if errs.Report(errors.New("always")); t.Tick == 4 {
				errs.Report(errors.New("once"))
			}
		}, phases.Named("grumble"))
	}))
	must(t, app.Step(25))
	must(t, app.Close())
	_, log := only(t, folder, "logs/*")
	wantIn(t, log, "--seed 7 --executor parallel", `msg="go1.`, `msg="core userdata diagnostics game@1.2" about=packages`, "msg=7 about=seed",
		`tick=0 level=INFO msg="two\nlines" system=game.StartupRight g.n=1`,
		`tick=25 level=INFO msg="two\nlines" system=game.PreRenderLeft g.n=1`,
		`tick=4 level=ERROR msg="game.grumble: once" about=problem times=1`,
		`tick=10 level=ERROR msg="game.grumble: always" about=problem times=10`,
		`msg="game.grumble: always" about=problem times=25`, "the game has ended")
	if lines, repeats := strings.Count(log, "g.n=1\n"), strings.Count(log, "always"); lines != 2+25*12 || repeats != 3 || strings.Contains(log, "unseen") {
		t.Errorf("there are %d lines and %d repeats in:\n%s", lines, repeats, log)
	}
	if left := files(t, folder, "crashes/*"); len(left) > 0 {
		t.Errorf("a clean end leaves %q", left)
	}
}

func TestTheLogNamesTheGPU(t *testing.T) {
	name, folder := gputest.Device(t).Info().Name, t.TempDir()
	_, err := start(t, folder, []string{"--size", "8x8"}, render.Package{}, diagnostics.Package{}).Screenshot()
	must(t, err)
	_, log := only(t, folder, "logs/*")
	wantIn(t, log, name, "about=gpu")
}

func TestLevels(t *testing.T) {
	talk := game(func(r *core.Registrar) {
		r.System(phases.Startup, func(log *diagnostics.Log) {
			log.Debug("x")
			log.Info("x")
			log.Warn("x")
			log.Error("x")
		})
	})
	for level, want := range map[string]int{"": 2, "debug": 4, "INFO": 3, "Warning": 2, "error": 1} {
		folder, args := t.TempDir(), []string{"--log-level", level}
		if level == "" {
			args = nil
		}
		start(t, folder, args, diagnostics.Package{Level: slog.LevelWarn}, talk)
		if _, log := only(t, folder, "logs/*"); strings.Count(log, "msg=x ") != want || !strings.Contains(log, "about=build") {
			t.Errorf("at the level %q, want %d lines and the launch in:\n%s", level, want, log)
		}
	}
	out, _ := play(t, "nothing", t.TempDir(), "--log-echo")
	wantIn(t, out, `tick=3 level=INFO msg="about to do it" system=game.act`)
}

func TestMistakesAreNamedAndWriteNothing(t *testing.T) {
	folder := t.TempDir()
	for want, c := range map[string]struct {
		flag string
		p    core.Package
	}{
		"expected debug, info, warn or error": {"--log-level=loud", diagnostics.Package{}},
		"at least 65536":                      {"--headless", diagnostics.Package{LogSize: 100}},
	} {
		_, err := core.New([]string{"--data-dir", folder, c.flag}, c.p)
		wantIn(t, fmt.Sprint(err), want)
	}
	_, err := core.New(nil, game(func(r *core.Registrar) { r.System(phases.Physics, func(*diagnostics.Log) {}) }))
	wantIn(t, fmt.Sprint(err), "system game.func", "add diagnostics.Package to Needs")
	must(t, start(t, folder, []string{"--describe"}, diagnostics.Package{}).Close())
	if written := files(t, folder, "*"); len(written) > 0 {
		t.Errorf("games that never started wrote %q", written)
	}
}

func TestALongLogLosesItsMiddle(t *testing.T) {
	const limit = 64 << 10
	folder := t.TempDir()
	app := start(t, folder, nil, diagnostics.Package{LogSize: limit}, game(func(r *core.Registrar) {
		r.System(phases.Physics, func(t core.Time, log *diagnostics.Log) {
			if log.Info("counting"); t.Tick%500 == 0 {
				log.Info(strings.Repeat("é", limit))
			}
		})
	}))
	for range 100 {
		must(t, app.Step(50))
		if _, log := only(t, folder, "logs/*"); len(log) > limit || !utf8.ValidString(log) {
			t.Fatalf("the log has %d bytes, or a broken character", len(log))
		}
	}
	_, log := only(t, folder, "logs/*")
	wantIn(t, log, "about=command", "tick=1 ", "tick=4900 ", "tick=5000 ", "éé…\n")
	gaps := 0
	for line := range strings.Lines(log) {
		if strings.HasPrefix(line, "... the log reached its limit") {
			gaps++
		} else if !strings.HasPrefix(line, "time=") || strings.Count(line, "time=") != 1 {
			t.Fatalf("a line is %.200q", line)
		}
	}
	if gaps != 1 {
		t.Errorf("the log has %d gaps", gaps)
	}
}

func TestAFolderThatCannotBeWrittenIsMentionedOnce(t *testing.T) {
	blocked := filepath.Join(t.TempDir(), "a file")
	must(t, os.WriteFile(blocked, nil, 0o600))
	if out, status := play(t, "nothing", blocked); status != 0 || strings.Count(out, "\n") != 1 || !strings.Contains(out, blocked) {
		t.Errorf("the status is %d, and the output:\n%s", status, out)
	}
	if out, status := play(t, "panic", blocked); status != 1 || strings.Count(out, blocked) != 1 || !strings.Contains(out, "on purpose") {
		t.Errorf("the status is %d, and the output:\n%s", status, out)
	}

	// With only the logs in the way, the report still has the log's end.
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "logs"), nil, 0o600))
	play(t, "panic", folder)
	_, report := only(t, folder, "crashes/*.txt")
	wantIn(t, report, "about to do it")
}

func TestItChangesNoHashAndASteadyFrameAllocatesNothing(t *testing.T) {
	type Walked struct{ Distance float32 }
	hashes := map[uint64]bool{}
	for _, logged := range []bool{false, true} {
		packages := []core.Package{input.Package{}, game(func(r *core.Registrar) {
			core.Resource(r, Walked{})
			walk := func(in input.State, w *Walked, random *core.Rand) { w.Distance += in.Motion.X + random.Float32() }
			if !logged {
				r.System(phases.Physics, walk, phases.Named("walk"))
				return
			}
			r.System(phases.Physics, func(log *diagnostics.Log, in input.State, w *Walked, random *core.Rand) {
				walk(in, w, random)
				log.LogAttrs(t.Context(), slog.LevelInfo, "walked", slog.Float64("distance", float64(w.Distance)))
			}, phases.Named("walk"))
		})}
		var args []string
		if logged {
			packages, args = append(packages, diagnostics.Package{}), []string{"--data-dir", t.TempDir()}
		}
		app, err := core.New(args, packages...)
		must(t, err)
		live := archetypes.Resource[input.Live](app.World())
		if n := testing.AllocsPerRun(3, func() {
			for i := range 500 {
				moveBy(live, i)
				must(t, app.Step(1))
			}
		}); n > 0 && !racing {
			t.Errorf("500 frames allocate %v times", n)
		}
		hash, err := app.Hash()
		must(t, errors.Join(err, app.Close()))
		hashes[hash] = true
	}
	if len(hashes) != 1 {
		t.Error("the log changes the hash")
	}
}

func TestScriptsCanWriteToTheLog(t *testing.T) {
	folder := t.TempDir()
	app := start(t, folder, nil, diagnostics.Package{})
	_, err := app.Call("diagnostics.write", map[string]any{"text": "low fuel", "level": "warn"})
	must(t, errors.Join(err, app.Close()))
	_, log := only(t, folder, "logs/*")
	wantIn(t, log, `level=WARN msg="low fuel"`)
}

func TestTheLogHasNoPassword(t *testing.T) {
	folder := t.TempDir()
	locked := game(func(r *core.Registrar) { r.PresentationFlags().String("password", "", "") })
	start(t, folder, []string{"--password", "owl", "-password=lark", "--seed", "7"}, diagnostics.Package{}, locked)
	_, log := only(t, folder, "logs/*")
	wantIn(t, log, "--password *** -password=*** --seed 7")
}
