package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/profiler"
	"github.com/weft-engine/weft/render/gpu/gputest"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, folder string, args ...string) *core.App {
	t.Helper()
	app, err := core.New(append(args, "--headless", "--data-dir", folder), Hiccup{})
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return app
}

func TestItDrawsAndItsProfileNamesTheSlowScope(t *testing.T) {
	gputest.Need(t)
	app := start(t, t.TempDir())
	must(t, app.Step(3))
	stats := archetypes.Resource[profiler.Profiler](app.World()).Stats(nil)
	i := slices.IndexFunc(stats, func(s profiler.Stat) bool { return s.Name == "hiccup.recolor" })
	if i < 0 || stats[i].Frames != 1 || stats[i+1].Name != "survey" || stats[i+2].Name != "count neighbours" {
		t.Errorf("the statistics are %+v", stats)
	}
	img, err := app.Screenshot()
	must(t, err)
	if _, edge := (rendertest.Picture{RGBA: img}).Find(palettes[0][2]); edge == 0 {
		t.Error("the flower has no edge")
	}
	if img.RGBAAt(20, 200) == img.RGBAAt(2, 200) {
		t.Error("the overlay does not show")
	}
}

func TestItsCrashReplays(t *testing.T) {
	const want = "system hiccup.control: panic: runtime error: index out of range"
	folder := t.TempDir()
	app := start(t, folder)
	archetypes.Resource[input.Live](app.World()).Press(input.KeyC)
	if err := app.Step(5); !strings.Contains(fmt.Sprint(err), want) {
		t.Fatalf("the error is %v", err)
	}
	recordings, err := filepath.Glob(filepath.Join(folder, "crashes", "*.replay"))
	if err != nil || len(recordings) != 1 {
		t.Fatalf("the recordings are %q: %v", recordings, err)
	}
	report, err := os.ReadFile(strings.TrimSuffix(recordings[0], "replay") + "txt")
	if !strings.Contains(string(report), "a palette that does not exist") {
		t.Errorf("%v; the report is:\n%s", err, report)
	}
	for _, args := range [][]string{{"--replay", recordings[0]}, {"--crash-at", "1", "--frames", "5"}} {
		if err := start(t, t.TempDir(), args...).Run(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("with %q, the error is %v", args, err)
		}
	}
}
