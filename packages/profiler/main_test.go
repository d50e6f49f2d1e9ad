package profiler_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/profiler"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/phases"
)

// With this variable set, the test binary is a game. If it is "eager", the game asks for a capture in every frame.
const childVariable = "WEFT_TEST_PROFILER"

func TestMain(m *testing.M) {
	kind := os.Getenv(childVariable)
	if kind == "" {
		m.Run()
		return
	}
	core.Main(window.Package{Title: "Profiled", Width: 160, Height: 90}, profiler.Package{Frames: 20}, game(func(r *core.Registrar) {
		r.System(phases.ScriptExec, think)
		if kind == "eager" {
			r.System(phases.PreRender, (*profiler.Profiler).Capture)
		}
	}))
}

func child(kind string, args ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], args...)
	cmd.Env = append(os.Environ(), childVariable+"="+kind, "GORACE=atexit_sleep_ms=0")
	return cmd
}

// game is a package that is only a Register.
type game func(r *core.Registrar)

func (game) Info() core.Info              { return core.Info{Name: "game"} }
func (g game) Register(r *core.Registrar) { g(r) }

func system(phase phases.Phase, fn any) game { return func(r *core.Registrar) { r.System(phase, fn) } }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type running struct {
	*core.App
	*profiler.Profiler
	t      testing.TB
	folder string
}

func start(t testing.TB, args []string, packages ...core.Package) running {
	t.Helper()
	folder := t.TempDir()
	app, err := core.New(append([]string{"--headless", "--data-dir", folder}, args...), packages...)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return running{app, archetypes.Resource[profiler.Profiler](app.World()), t, folder}
}

func (g running) step(n int) {
	g.t.Helper()
	must(g.t, g.Step(n))
}

func (g running) trace() trace {
	g.t.Helper()
	var out bytes.Buffer
	must(g.t, g.WriteTrace(&out))
	return parse(g.t, out.Bytes())
}

func captures(t testing.TB, folder string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(folder, "captures", "*.json"))
	must(t, err)
	return paths
}

func load(t testing.TB, path string) trace {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return parse(t, data)
}

// A span's path is its thread's name and those of the spans around it, found from their times alone, as a viewer does.
type span struct {
	path       string
	start, end int64
	tick       int
}

type trace []span

// parse fails the test unless the file is well formed and each thread's spans nest.
func parse(t testing.TB, data []byte) (spans trace) {
	t.Helper()
	var file struct {
		TraceEvents []struct {
			Name, Cat, Ph string
			Pid, Tid      int
			Ts, Dur       json.Number
			Args          struct {
				Name string
				Tick int
			}
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	must(t, decoder.Decode(&file))
	nanoseconds := func(n json.Number) int64 {
		value, err := strconv.ParseInt(strings.Replace(string(n), ".", "", 1), 10, 64)
		must(t, err)
		return value
	}
	open := map[int][]span{}
	for _, e := range file.TraceEvents {
		if e.Ph == "M" {
			if e.Name == "thread_name" {
				open[e.Tid] = []span{{path: e.Args.Name, end: 1 << 62}}
			}
			continue
		}
		s, stack := span{start: nanoseconds(e.Ts), tick: e.Args.Tick}, open[e.Tid]
		if s.end = s.start + nanoseconds(e.Dur); e.Ph != "X" || e.Pid != 1 || e.Cat == "" || stack == nil || s.end < s.start {
			t.Fatalf("an event is %+v", e)
		}
		for stack[len(stack)-1].end <= s.start {
			stack = stack[:len(stack)-1]
		}
		around := stack[len(stack)-1]
		if s.start < around.start || s.end > around.end {
			t.Fatalf("%+v overlaps %+v", e, around)
		}
		s.path = around.path + "/" + e.Name
		open[e.Tid], spans = append(stack, s), append(spans, s)
	}
	return spans
}

func (tr trace) at(path string) (found trace) {
	for _, s := range tr {
		if s.path == path {
			found = append(found, s)
		}
	}
	return found
}

func (tr trace) want(t testing.TB, count int, paths ...string) {
	t.Helper()
	for _, path := range paths {
		if got := len(tr.at(path)); got != count {
			t.Errorf("there are %d of %s, want %d", got, path, count)
		}
	}
}

func (tr trace) wantTicks(t testing.TB, first, last int) {
	t.Helper()
	frames := tr.at("game/frame")
	if len(frames) != last-first+1 || frames[0].tick != first || frames[len(frames)-1].tick != last {
		t.Errorf("the frames are %v, want those of ticks %d to %d", frames, first, last)
	}
}
