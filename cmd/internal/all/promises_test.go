package all

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/audio/speaker"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/render/gpu/gputest"
	"github.com/weft-engine/weft/render/rendertest"
)

// everything is what the player links.
func everything() []core.Package { return append(Packages(), window.Package{}, speaker.Package{}) }

func start(t *testing.T, flags []string, packages ...core.Package) *core.App {
	t.Helper()
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	t.Setenv("APPDATA", t.TempDir())
	app, err := core.New(append([]string{"--headless"}, flags...), packages...)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return app
}

func TestEverythingRegisteredHasADoc(t *testing.T) {
	registry := start(t, []string{"--data-dir", t.TempDir()}, everything()...).Registry()
	documented := func(name, doc string) {
		if strings.TrimSpace(doc) == "" {
			t.Errorf("%s has no doc", name)
		}
	}
	seen := map[*schema.Type]bool{nil: true}
	var walk func(path string, of *schema.Type)
	walk = func(path string, of *schema.Type) {
		if seen[of] {
			return
		}
		seen[of] = true
		walk(path+"[]", of.Elem)
		for _, f := range of.Fields {
			documented(path+"."+f.Name+", of "+of.Go.String()+",", f.Doc)
			walk(path+"."+f.Name, f.Type)
		}
	}
	for _, info := range registry.Types {
		documented(info.Name, info.Doc)
		walk(info.Name, info.Type)
	}
	for _, c := range registry.Commands {
		documented(c.Name, c.Doc)
		walk(c.Name, c.Args)
		walk(c.Name+"()", c.Result)
	}
	if len(registry.Types) == 0 || len(registry.Commands) == 0 {
		t.Error("the registry is empty")
	}
}

func TestEachPackageRunsAlone(t *testing.T) {
	for _, listed := range everything() {
		// A game that lists it gives no options.
		p := reflect.Zero(reflect.TypeOf(listed)).Interface().(core.Package)
		t.Run(p.Info().Name, func(t *testing.T) {
			var flags []string
			if needs(p, "userdata") {
				flags = []string{"--data-dir", t.TempDir()}
			}
			before := runtime.NumGoroutine()
			// Two apps take turns, so that anything which they shared would show.
			first, second := start(t, flags, p), start(t, flags, p)
			for range 3 {
				must(t, first.Step(1))
				must(t, second.Step(1))
			}
			if a, b := hashOf(t, first), hashOf(t, second); a != b || first.Ticks() != 3 || len(first.Errors()) > 0 {
				t.Errorf("after %d ticks the hashes are %x and %x, with the problems %v", first.Ticks(), a, b, first.Errors())
			}
			must(t, first.Close())
			must(t, second.Close())
			for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatalf("it has left %d goroutines", runtime.NumGoroutine()-before)
				}
			}
			if os.Getenv("WEFT_FULL") != "" && needs(p, "render") {
				g := rendertest.StartWith(t, append(flags, "--size", "32x32"), p)
				must(t, g.Step(1))
				if g.Shot(); len(g.Errors()) > 0 {
					t.Errorf("drawing reports %v", g.Errors())
				}
			}
		})
	}
}

func needs(p core.Package, name string) bool {
	return p.Info().Name == name || slices.ContainsFunc(p.Info().Needs, func(q core.Package) bool { return needs(q, name) })
}

func hashOf(t *testing.T, app *core.App) uint64 {
	t.Helper()
	hash, err := app.Hash()
	must(t, err)
	return hash
}

func TestAnIdleFrameOfEveryPackageAllocatesNothing(t *testing.T) {
	if racing {
		t.Skip("the race detector allocates")
	}
	app := start(t, []string{"--data-dir", t.TempDir()}, everything()...)
	// The history for rewinding is full by then.
	must(t, app.Step(600))
	// One run is two seconds, so that what happens only now and then is not rounded away.
	for name, frame := range map[string]func() error{
		"headless":   func() error { return app.Step(1) },
		"with blend": func() error { return app.Advance(time.Second / 50) },
	} {
		allocations := testing.AllocsPerRun(3, func() {
			for range 120 {
				must(t, frame())
			}
		})
		if allocations != 0 || len(app.Errors()) > 0 {
			t.Errorf("%s, 120 frames allocate %v times, with the problems %v", name, allocations, app.Errors())
		}
	}
}

func TestAnIdleFrameOfEveryPackageIsDrawnWithNoAllocation(t *testing.T) {
	if racing {
		t.Skip("the race detector allocates")
	}
	gputest.Need(t)
	file := filepath.Join(t.TempDir(), "benchmark.json")
	// The history for rewinding must be full by the end of the warm-up.
	packages := everything()
	packages[slices.IndexFunc(packages, func(p core.Package) bool { return p.Info().Name == "rewind" })] = rewind.Package{Ticks: 2}
	must(t, start(t, []string{"--data-dir", t.TempDir(), "--size", "16x16", "--frames", "200", "--benchmark", file}, packages...).Run())
	var figures struct {
		Allocations *float64 `json:"allocs_per_frame"`
	}
	must(t, json.Unmarshal(contents(t, file), &figures))
	// The figure is not rounded, and has the runtime's own few, as for a new thread.
	if *figures.Allocations >= 0.25 {
		t.Errorf("a frame allocates %v times", *figures.Allocations)
	}
}
