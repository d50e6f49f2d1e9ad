package core_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/phases"
)

// program is what the test binary passes to core.Main.
func program(kind string) []core.Package {
	chatty := hive{more: func(r *registrar) {
		loud := r.Flags().Bool("loud", false, "say more")
		r.System(phases.Startup, func() { fmt.Println("started", *loud) })
		r.System(phases.Animation, func() { fmt.Println("ticking") }, phases.If(func(t core.Time) bool { return t.Tick == 2 }))
	}}
	return map[string][]core.Package{
		"hive":   {chatty},
		"drawn":  {chatty, &screen{}},
		"broken": {game(func(r *registrar) { r.System(phases.Physics, 3) })},
		"loading": {game(func(r *registrar) {
			r.System(phases.Startup, func(scenes *assets.Of[scene.Scene]) {
				scenes.Load("a.scene.json")
				scenes.Load("gone.scene.json")
			})
		})},
		"failing": {at(3, func() { panic("stung") })},
		"moaning": {at(2, func(errs *archetypes.Errors) {
			for i := range 50 {
				errs.Report(fmt.Errorf("moan %d", i))
			}
		})},
	}[kind]
}

func command(t *testing.T, dir, kind string, args ...string) *exec.Cmd {
	t.Helper()
	if runtime.GOOS == "js" {
		t.Skip("there are no processes")
	}
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), gameVariable+"="+kind, "GORACE=atexit_sleep_ms=0", "GOCOVERDIR="+t.TempDir())
	return cmd
}

func launch(t *testing.T, dir, kind string, status int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	cmd := command(t, dir, kind, args...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		must(t, err)
	}
	if got := cmd.ProcessState.ExitCode(); got != status {
		t.Fatalf("%q: status %d, want %d\n%s%s", args, got, status, &out, &errs)
	}
	return out.String(), errs.String()
}

func TestWrongFlags(t *testing.T) {
	for want, args := range map[string][]string{
		`unknown flag --frame; did you mean "--frames"?`:      {"--frame", "3"},
		"--fullscreen; a package's flags exist only if":       {"--fullscreen"},
		`unknown flag --bes; did you mean "--bees"?`:          {"-bes=3"},
		`unexpected argument "a -b"`:                          {"a -b"},
		`bad flag syntax: ---x`:                               {"---x"},
		`needs an argument: --dump`:                           {"--dump"},
		`"-1" for --frames: expected a whole number, 0 or`:    {"--frames", "-1"},
		`"1 -2" for --frames`:                                 {"--frames", "1 -2"},
		`"99999999999999999999" for --frames`:                 {"--frames", "99999999999999999999"},
		`"-1" for --seed: expected a whole number from 0`:     {"--seed", "-1"},
		`"0" for --record-hashes: expected a whole number, 1`: {"--record-hashes", "0"},
		`"0x5" for --size: expected WIDTHxHEIGHT`:             {"--size", "0x5"},
		`"640" for --size`:                                    {"--size", "640"},
		`"1x16385" for --size`:                                {"--size", "1x16385"},
		`"1x2x3" for --size`:                                  {"--size", "1x2x3"},
		`"svg" for --schedule: expected text or mermaid`:      {"--schedule", "svg"},
		`"fast" for --executor: expected auto or serial or`:   {"--executor", "fast"},
		`"maybe" for --hash`:                                  {"--hash=maybe"},
		`"maybe" for --headless`:                              {"--headless=maybe"},
		`"many" for --bees`:                                   {"--bees", "many"},
		"--dump and --record name the same file":              {"--dump", "a", "--record", "./a"},
	} {
		stdout, stderr := launch(t, t.TempDir(), "hive", 2, args...)
		equal(t, stdout, "")
		equal(t, strings.Count(stderr, "\n"), 1)
		wantText(t, stderr, "weft: ", want)
	}
}

func TestFlagsThatOnlyPrint(t *testing.T) {
	for flags, want := range map[string][]string{
		"--help":             {"Usage: ", "--bees N", "start with N bees (default 20)", "--loud ", "--frames N", "--size WxH", "--replay FILE"},
		"-h":                 {"Usage: "},
		"--describe":         {"{\n", `"name": "hive.Life"`},
		"--schedule text":    {"Startup\n", "hive.hatch#2 (conditional"},
		"--schedule mermaid": {"flowchart LR\n"},
	} {
		dir := t.TempDir()
		stdout, stderr := launch(t, dir, "hive", 0, strings.Fields("--record a --dump b "+flags)...)
		wantText(t, stdout, want...)
		equal(t, strings.HasPrefix(stdout, want[0]) && !strings.Contains(stdout, "started false"), true)
		equal(t, stderr, "")
		equal(t, filesIn(t, dir), nil)
	}
}

func TestOutputs(t *testing.T) {
	app, err := play("--frames 40 --seed 10 --bees 3", hive{})
	must(t, err)
	want, dir := fmt.Sprintf("started true\nticking\n%016x\n", hash(t, app)), t.TempDir()

	stdout, stderr := launch(t, dir, "drawn", 0, strings.Fields(`--headless --frames=40 -seed 010 --bees 3 --loud --size 4X3 --hash
		--executor serial --dump scene --screenshot picture --record play --record-hashes 8 --benchmark times`)...)
	equal(t, stdout+stderr, want)
	equal(t, filesIn(t, dir), []string{"picture", "play", "scene", "times"})
	equal(t, string(read(t, filepath.Join(dir, "scene"))), dump(t, app))
	picture, err := png.Decode(bytes.NewReader(read(t, filepath.Join(dir, "picture"))))
	must(t, err)
	equal(t, fmt.Sprint(picture.At(0, 0)), "{255 128 0 255}")

	stdout, stderr = launch(t, dir, "hive", 0, "--replay", "play", "--hash")
	equal(t, stdout+stderr, want)
	_, stderr = launch(t, dir, "hive", 2, "--replay", "play", "--dump", "play")
	wantText(t, stderr, "--dump and --replay name the same file")
}

func TestBenchmark(t *testing.T) {
	path := filepath.Join(t.TempDir(), "times")
	report := func(flags string, packages ...core.Package) (fields map[string]any) {
		_, err := play(flags+" --benchmark "+path, packages...)
		must(t, err)
		must(t, json.Unmarshal(read(t, path), &fields))
		return fields
	}
	drawn := report("--frames 40", hive{}, &screen{})
	equal(t, slices.Sorted(maps.Keys(drawn)),
		strings.Fields("allocs_per_frame cpu_ms entities frame_ms frames gpu gpu_ms gpu_timed gpu_wait_ms render_cpu_ms tick_ms"))
	for _, key := range []string{"frame_ms", "tick_ms", "render_cpu_ms"} {
		equal(t, slices.Sorted(maps.Keys(drawn[key].(map[string]any))), []string{"max", "mean", "p50", "p99"})
	}
	mean := func(key string) float64 { return drawn[key].(map[string]any)["mean"].(float64) }
	if left := mean("frame_ms") - mean("cpu_ms") - mean("gpu_wait_ms"); left < -1e-5 || left > 1e-5 {
		t.Errorf("%v ms of a frame is neither work nor waiting", left)
	}
	// Ten frames are the warm-up, which leaves those of 11 to 40 ms.
	equal(t, drawn["gpu_ms"], any(map[string]any{"mean": 25.5, "p50": 25.0, "p99": 40.0, "max": 40.0}))
	equal(t, []any{drawn["frames"], drawn["gpu"], drawn["gpu_timed"]}, []any{30.0, "paper", true})

	var kept *[64]byte
	wasteful := report("", game(func(r *registrar) { r.System(phases.Physics, func() { kept = new([64]byte) }) }))
	equal(t, []any{wasteful["frames"], wasteful["gpu_timed"]}, []any{540.0, false})
	if allocs := wasteful["allocs_per_frame"].(float64); kept == nil || allocs < 1 || allocs > 1.5 {
		t.Errorf("%v allocations a frame, want 1", allocs)
	}
	// Only the first load is left out, so no later stall can hide as one.
	equal(t, report("--frames 100", game(func(r *registrar) {
		r.System(phases.PreRender, func(now core.Time, f *core.Frame) { f.Loading = now.Tick <= 30 || now.Tick > 80 })
	}))["frames"], 45.0)
	equal(t, report("--frames 0")["frames"], 0.0)
	equal(t, report("", &screen{pace: tick, closeAfter: 70})["frames"], 10.0)
}

func TestOutputsAreCheckedBeforeTheRun(t *testing.T) {
	dir := t.TempDir()
	for _, flag := range []string{"--dump", "--screenshot", "--benchmark", "--record"} {
		for _, path := range []string{"missing/file", ".", strings.Repeat("long", 100)} {
			stdout, stderr := launch(t, dir, "drawn", 1, flag, path)
			equal(t, stdout, "")
			wantText(t, stderr, "weft: cannot write "+path+": ")
		}
	}
	_, stderr := launch(t, dir, "hive", 1, "--screenshot", "picture")
	wantText(t, stderr, "no package that draws")
	equal(t, filesIn(t, dir), nil)
}

func TestFailuresExitWithOne(t *testing.T) {
	dir := t.TempDir()
	_, stderr := launch(t, dir, "broken", 1)
	wantText(t, stderr, "weft: system game.func: int is not a function")
	for _, flags := range []string{"--frames 9 --record play", "--replay play"} {
		stdout, stderr := launch(t, dir, "failing", 1, strings.Fields(flags+" --hash --dump scene")...)
		equal(t, stdout, "")
		wantText(t, stderr, "weft: system hive.change: panic: stung", "flags_test.go")
		equal(t, filesIn(t, dir), []string{"play"})
	}
}

func TestReportedProblemsDoNotFlood(t *testing.T) {
	_, stderr := launch(t, t.TempDir(), "moaning", 0, "--frames", "100")
	equal(t, strings.Count(stderr, "\n"), 6)
	wantText(t, stderr, "weft: tick 2: hive.change: moan 0\n", "weft: tick 2: and 45 more\n")
}

func TestDumpToRedirectedOutput(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /proc")
	}
	path := filepath.Join(t.TempDir(), "out")
	out, err := os.Create(path)
	must(t, err)
	defer out.Close()
	// The same link as /dev/stdout, in a place where a wrong replacement does no harm.
	link := filepath.Join(t.TempDir(), "stdout")
	must(t, os.Symlink("/proc/self/fd/1", link))
	cmd := command(t, t.TempDir(), "hive", "--frames", "1", "--dump", link, "--hash")
	cmd.Stdout = out
	must(t, cmd.Run())
	_, err = os.Readlink(link)
	must(t, err)
	app, err := play("--frames 1", hive{})
	must(t, err)
	equal(t, string(read(t, path)), fmt.Sprintf("started false\n%s%016x\n", dump(t, app), hash(t, app)))
}

func TestASignalEndsTheGameCleanly(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("signals cannot be sent")
	}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		dir := t.TempDir()
		cmd := command(t, dir, "hive", "--record", "play", "--dump", "scene", "--hash")
		pipe, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		out := bufio.NewReader(pipe)
		for line := ""; line != "ticking\n"; {
			line, err = out.ReadString('\n')
			must(t, err)
		}
		must(t, cmd.Process.Signal(signal))
		final, err := io.ReadAll(out)
		must(t, errors.Join(err, cmd.Wait()))
		equal(t, filesIn(t, dir), []string{"play", "scene"})
		replayed, _ := launch(t, dir, "hive", 0, "--replay", "play", "--hash")
		equal(t, replayed, "started false\nticking\n"+string(final))
	}
}
