package terrain_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/terrain"
)

func start(t *testing.T, p terrain.Package, flags ...string) (*core.App, *terrain.World) {
	t.Helper()
	app, err := core.New(append([]string{"--headless"}, flags...), p)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = app.Close() })
	return app, archetypes.Resource[terrain.World](app.World())
}

func TestTheSeedComesFromTheFlagUnlessOneIsGiven(t *testing.T) {
	seed := func(given uint64, flag string) uint64 {
		_, w := start(t, terrain.Package{World: terrain.World{Seed: given}}, "--seed", flag)
		return w.Seed
	}
	if a, again, b, given := seed(0, "1"), seed(0, "1"), seed(0, "2"), seed(77, "2"); a != again || a == b || given != 77 {
		t.Errorf("the seeds are %d, %d, %d and %d", a, again, b, given)
	}
}

func TestCommandsAnswerWithNothingLoaded(t *testing.T) {
	app, w := start(t, terrain.Package{})
	origin := geom3.Point{X: 5e6, Y: 900, Z: -3}
	hit, _ := w.Cast(geom3.Ray{Origin: origin, Direction: geom3.Vec3{Y: -1}}, 2000)
	place := map[string]any{"x": origin.X, "z": origin.Z}
	for _, c := range []struct {
		name       string
		args, want any
	}{
		{"height", place, w.Height(origin.X, origin.Z)},
		{"at", place, w.At(origin.X, origin.Z)},
		{"home", nil, w.Home()},
		{"cast", map[string]any{"origin": map[string]any{"x": 5e6, "y": 900, "z": -3}, "direction": map[string]any{"y": -1}}, fmt.Sprintf("{true %v}", hit)},
	} {
		if got, err := app.Call("terrain."+c.name, c.args); err != nil || fmt.Sprint(got) != fmt.Sprint(c.want) {
			t.Errorf("%s gives %v, %v; want %v", c.name, got, err, c.want)
		}
	}
	stream := archetypes.Resource[terrain.Stream](app.World())
	if err := app.Step(1); err != nil || stream.Progress != 1 || len(stream.Chunks()) != 0 {
		t.Errorf("with nothing drawn: %v, a progress of %v and %d chunks", err, stream.Progress, len(stream.Chunks()))
	}
}

func TestTheWorldSurvivesASceneAndASnapshot(t *testing.T) {
	want := terrain.World{Seed: 1<<64 - 1, Size: 2, Sea: -0.25}
	app, w := start(t, terrain.Package{World: want})
	var dump strings.Builder
	var before archetypes.Snapshot
	file := filepath.Join(t.TempDir(), "land.json")
	for _, step := range []func() error{
		func() error { return app.Dump(&dump) },
		func() error { return os.WriteFile(file, []byte(dump.String()), 0o600) },
		func() error { return app.World().Snapshot(&before) },
		func() error { w.Seed = 3; return app.World().Restore(&before) },
	} {
		if err := step(); err != nil {
			t.Fatal(err)
		}
	}
	if _, loaded := start(t, terrain.Package{}, "--scene", file); *loaded != want || *w != want {
		t.Errorf("a scene gives %+v, and a restore %+v; want %+v", *loaded, *w, want)
	}
}
