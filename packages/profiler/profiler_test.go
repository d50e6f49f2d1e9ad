package profiler_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/diagnostics"
	"github.com/weft-engine/weft/packages/profiler"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

const inScript = "game/frame/tick/ScriptExec/"

func statOf(t *testing.T, g running, name string) profiler.Stat {
	t.Helper()
	stats := g.Stats(nil)
	i := slices.IndexFunc(stats, func(s profiler.Stat) bool { return s.Name == name })
	if i < 0 {
		t.Fatalf("%s is not in %+v", name, stats)
	}
	return stats[i]
}

func TestStatisticsAgreeWithTheTraceAndFindASlowFrame(t *testing.T) {
	const nap = 5 * time.Millisecond
	g := start(t, nil, profiler.Package{On: true, Frames: 10}, system(phases.ScriptExec, func(now core.Time, scopes *profiler.Scopes) {
		if now.Tick%2 == 0 {
			if scopes.Begin("even"); now.Tick == 22 {
				time.Sleep(nap)
			}
		}
	}))
	g.step(25)
	tr := g.trace()
	tr.wantTicks(t, 16, 25)
	want, total := make([]time.Duration, 10), time.Duration(0)
	for i, s := range tr.at(inScript + "game.func/even") {
		want[2*i] = time.Duration(s.end - s.start)
		total += want[2*i]
	}
	stat := statOf(t, g, "even")
	if got := g.History(nil, stat.ID); !slices.Equal(got, want) || got[22-16] < nap {
		t.Errorf("the history is %v, want %v", got, want)
	}
	if stat != (profiler.Stat{ID: stat.ID, Name: "even", Depth: 4, Frames: 5, Calls: 5, Last: want[8], Mean: total / 5, Max: slices.Max(want)}) {
		t.Errorf("the statistics of %v are %+v", want, stat)
	}
	if got := append(g.History(nil, -1), g.History(nil, 9999)...); len(got) > 0 {
		t.Errorf("scopes that do not exist have the history %v", got)
	}
}

func TestOffMeasuresNothingAndOnStartsAfresh(t *testing.T) {
	g := start(t, nil, Game{})
	if g.step(3); g.On() || len(g.Stats(nil)) > 0 || len(g.trace()) > 0 {
		t.Error("it measured while off")
	}
	for _, first := range []int{4, 11} {
		g.SetOn(true)
		g.step(4)
		g.SetOn(false)
		g.step(3)
		if g.trace().wantTicks(t, first, first+3); statOf(t, g, "plan").Calls != 4 {
			t.Errorf("the statistics are %+v", g.Stats(nil))
		}
	}
}

func TestParallelSystemsHaveTheirScopesOnTheirWorkersTracks(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	var both sync.WaitGroup
	g := start(t, []string{"--executor", "parallel"}, profiler.Package{On: true}, game(func(r *core.Registrar) {
		r.System(phases.PreUpdate, func() { both.Add(2) })
		for _, name := range []string{"left", "right"} {
			r.System(phases.ScriptExec, func(scopes *profiler.Scopes) {
				scopes.Begin("in " + name)
				both.Done()
				both.Wait()
				think(scopes)
			}, phases.Named(name))
		}
	}))
	g.step(50)
	tr, onWorker := g.trace(), 0
	for _, name := range []string{"left", "right"} {
		path := "game." + name + "/in " + name + "/plan/find a path"
		here, there := len(tr.at(inScript+path)), len(tr.at("worker 1/"+path))
		if stat := statOf(t, g, "in "+name); here+there != 150 || stat.Calls != 50 || stat.Depth != 4 {
			t.Errorf("%s ran %d and %d times, and has the statistics %+v", path, here, there, stat)
		}
		onWorker += there
	}
	if onWorker != 150 {
		t.Errorf("the worker has %d scopes", onWorker)
	}
}

func TestCarelessScopesAndOddNamesGiveAValidTrace(t *testing.T) {
	const odd = "\"quoted\" \\ new\nline \x00 <é> %d"
	g := start(t, nil, profiler.Package{On: true}, game(func(r *core.Registrar) {
		r.System(phases.ScriptExec, func(scopes *profiler.Scopes) {
			scopes.End()
			scopes.Begin(odd + "\xff")
			for range 100 {
				scopes.Begin("deep")
			}
			for range 100 {
				scopes.End()
			}
			for range 100 {
				scopes.Begin("left open")
			}
		})
		r.System(phases.ScriptExec, think, phases.After("game.func"))
	}))
	g.step(2)
	outer := inScript + "game.func/" + odd + "\ufffd"
	g.trace().want(t, 2, outer+strings.Repeat("/deep", 59), outer+"/left open", inScript+"game.think/plan")
}

func TestTooManySpansAndNamesAreBounded(t *testing.T) {
	g := start(t, nil, profiler.Package{On: true, Frames: 5}, system(phases.ScriptExec, func(now core.Time, scopes *profiler.Scopes) {
		for i := range 40_000 {
			scopes.Begin(strconv.Itoa(i + int(now.Tick)))
			scopes.End()
		}
	}))
	g.step(4)
	// The ring holds two such frames.
	g.trace().wantTicks(t, 3, 4)
	if stats := g.Stats(nil); len(stats) > 4096 || statOf(t, g, "(too many names)").Calls == 0 {
		t.Errorf("there are %d scopes", len(stats))
	}
}

func TestRenderSystemsAndPassesAreTimed(t *testing.T) {
	gputest.Need(t)
	path := filepath.Join(t.TempDir(), "run.json")
	g := start(t, []string{"--size", "64x64", "--profile", path}, profiler.Package{}, render.Package{}, game(func(r *core.Registrar) {
		render.System(r, render.Overlay, func(f *render.Frame, scopes *profiler.Scopes) {
			scopes.Begin("record")
			f.Encoder.Compute("think").End()
			f.Encoder.Render(gpu.RenderPassOptions{Target: f.Target}).End()
		})
	}))
	renderer := archetypes.Resource[render.Renderer](g.World())
	for range 2 {
		must(t, renderer.Open(nil))
		g.step(5)
		_, err := g.Screenshot()
		must(t, err)
	}
	if all, scene := statOf(t, g, "GPU"), statOf(t, g, "scene"); all.Depth != 0 || scene.Depth != 1 || scene.Frames < 8 || scene.Max <= 0 || all.Max < scene.Max {
		t.Errorf("the GPU has %+v, and the scene %+v", all, scene)
	}
	must(t, g.Close())
	tr := load(t, path)
	tr.want(t, 10, "GPU/scene", "GPU/think", "GPU/(no label)", "game/frame/draw/game.func/record", "game/frame/draw/wait for the GPU")
	for i, submit := range tr.at("game/frame/draw/submit") {
		if pass := tr.at("GPU/scene")[i]; pass.start < submit.start {
			t.Errorf("%+v comes before %+v", pass, submit)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for want, p := range map[string]core.Package{
		"system game.think: panic: no profiler; add profiler.Package to Needs": system(phases.Physics, think),
		"must be from 1 to 3600": profiler.Package{Frames: -1},
	} {
		if _, err := core.New(nil, p); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

func TestTheHashIsTheSameWithAndWithoutTheDiagnosticPackages(t *testing.T) {
	type Speck struct{ Size float32 }
	grow := game(func(r *core.Registrar) {
		core.Component[Speck](r)
		r.System(phases.Physics, func(c *archetypes.Commands, random *core.Rand) { c.Spawn(Speck{random.Float32()}) })
	})
	recording := filepath.Join(t.TempDir(), "watched.replay")
	watched := start(t, []string{"--record", recording}, diagnostics.Package{}, profiler.Package{On: true}, grow)
	watched.step(30)
	want, err := watched.Hash()
	must(t, errors.Join(err, watched.Close()))

	// The replay checks every tick.
	bare, err := core.New([]string{"--replay", recording}, grow)
	must(t, err)
	must(t, errors.Join(bare.Run(), bare.Close()))
	if got, err := bare.Hash(); got != want || err != nil {
		t.Errorf("the hash is %x, want %x: %v", got, want, err)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	if racing {
		t.Skip("the race detector allocates")
	}
	for _, flag := range []string{"--headless", "--profiler", "--profile=" + filepath.Join(t.TempDir(), "run.json")} {
		g := start(t, []string{flag}, profiler.Package{Frames: 50}, Game{})
		var stats []profiler.Stat
		// One run, since AllocsPerRun rounds its average down.
		try := func() float64 {
			return testing.AllocsPerRun(1, func() {
				g.step(400)
				stats = g.Stats(stats[:0])
			})
		}
		// The runtime allocates for itself at random moments. What a frame allocates shows in every try.
		if n := min(try(), try(), try()); n > 0 {
			t.Errorf("with %s, 400 frames allocate %v times", flag, n)
		}
	}
}

func BenchmarkEmptySystems(b *testing.B) {
	systems := game(func(r *core.Registrar) {
		for range 200 {
			r.System(phases.ScriptExec, func() {})
		}
	})
	for _, c := range []struct {
		name     string
		packages []core.Package
	}{
		{"unlinked", []core.Package{systems}},
		{"off", []core.Package{systems, profiler.Package{}}},
		{"on", []core.Package{systems, profiler.Package{On: true}}},
	} {
		b.Run(c.name, func(b *testing.B) {
			app, err := core.New(nil, c.packages...)
			must(b, err)
			defer app.Close()
			must(b, app.Step(10))
			b.ReportAllocs()
			for b.Loop() {
				if err := app.Step(1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
