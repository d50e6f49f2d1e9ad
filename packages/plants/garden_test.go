package plants_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/plants"
	"github.com/weft-engine/weft/packages/plants/internal/sites"
	"github.com/weft-engine/weft/packages/plants/life"
	"github.com/weft-engine/weft/packages/plants/species"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/rules"
	"github.com/weft-engine/weft/phases"
)

// A meadow, at the corner of four chunks.
var (
	world = terrain.World{Seed: 2}
	home  = geom3.Point{X: -1536, Y: float64(world.Height(-1536, 256)), Z: 256}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// forester fells the plant nearest to home in each of the first ticks, and sows a birch in its place.
type forester struct{}

func (forester) Info() core.Info {
	return core.Info{Name: "forester", Needs: []core.Package{terrain.Package{World: world}, plants.Package{}}}
}

func (forester) Register(r *core.Registrar) {
	r.System(phases.ScriptExec, func(t core.Time, g *plants.Garden, errors *archetypes.Errors) {
		if nearest := g.Near(home, 12)[0]; t.Tick < 4 {
			for _, err := range []error{g.Fell(nearest), g.Sow("birch", nearest.Position)} {
				if err != nil {
					errors.Report(err)
				}
			}
		}
	})
}

func start(t *testing.T, flags ...string) (*core.App, *plants.Garden) {
	app, err := core.New(append(flags, "--headless"), forester{})
	must(t, err)
	t.Cleanup(func() { _ = app.Close() })
	return app, gardenOf(app)
}

func gardenOf(app *core.App) *plants.Garden {
	g := new(plants.Garden)
	g.Bind(archetypes.NewScope(app.World(), "test", archetypes.Simulating))
	return g
}

func TestChangesSurviveSnapshotsScenesAndReplays(t *testing.T) {
	recording, scene := filepath.Join(t.TempDir(), "run.replay"), filepath.Join(t.TempDir(), "run.scene.json")
	app, garden := start(t, "--record", recording, "--frames", "6")
	untouched := slices.Clone(garden.Near(home, 12))
	var before archetypes.Snapshot
	must(t, app.World().Snapshot(&before))
	must(t, app.Run())
	after := slices.Clone(garden.Near(home, 12))
	if len(app.Errors()) > 0 || len(after) != len(untouched) || after[0].Position != untouched[0].Position || species.Defaults()[after[0].Kind].Name != "birch" {
		t.Fatalf("%+v has become %+v: %v", untouched[0], after[0], app.Errors())
	}
	var dump bytes.Buffer
	must(t, app.Dump(&dump))
	must(t, os.WriteFile(scene, dump.Bytes(), 0o600))
	changes := slices.Clone(archetypes.Resource[plants.Changes](app.World()).List)
	must(t, app.World().Restore(&before))
	if !slices.Equal(garden.Near(home, 12), untouched) {
		t.Error("a restore does not bring the felled plant back")
	}

	must(t, app.Close())
	replayed, again := start(t, "--replay", recording)
	must(t, replayed.Run())
	loaded, _ := start(t, "--scene", scene)
	if !slices.Equal(again.Near(home, 12), after) || !slices.Equal(archetypes.Resource[plants.Changes](loaded.World()).List, changes) {
		t.Error("a replay or a scene has other plants")
	}
	if got := archetypes.Resource[plants.Flora](loaded.World()).Species; got[3].Habit != species.Defaults()[3].Habit || got[3].Leaf != species.Needles {
		t.Errorf("a scene's pine is %+v", got[3])
	}
	must(t, replayed.Close())
	must(t, loaded.Step(5))
	if n := testing.AllocsPerRun(5, func() { _ = loaded.Step(1) }); n != 0 && !racing {
		t.Errorf("a tick that asks what grows allocates %v times", n)
	}
}

func TestCommandsAndRefusals(t *testing.T) {
	app, garden := start(t)
	must(t, app.Step(5))
	count := func(command string, radius float32) int {
		found, err := app.Call(command, map[string]any{"x": home.X + 100, "z": home.Z + 100, "radius": radius})
		must(t, err)
		return reflect.ValueOf(found).Len()
	}
	for _, step := range []struct {
		command string
		args    map[string]any
		want    int
	}{{"plants.sow", map[string]any{"species": "oak"}, 1}, {"plants.fell", map[string]any{"radius": 0.01}, 0}} {
		step.args["x"], step.args["z"] = home.X+100, home.Z+100
		_, err := app.Call(step.command, step.args)
		must(t, err)
		must(t, app.Step(1))
		if got := count("plants.near", 0.01); got != step.want {
			t.Errorf("%s leaves %d plants", step.command, got)
		}
	}
	if count("plants.houses", 256) == 0 {
		t.Fatal("no houses")
	}
	lake := home
	for world.At(lake.X, lake.Z).Biome != rules.Sea {
		lake.X -= 20
	}
	for want, err := range map[string]error{
		`did you mean "birch"?`: garden.Sow("brich", home),
		"under water":           garden.Sow("oak", lake),
		"in a house":            garden.Sow("oak", garden.Houses(home, 1000)[0].Position),
		"outside the world":     garden.Sow("oak", geom3.Point{X: math.NaN()}),
		"no plant stands":       garden.Fell(life.Plant{Position: lake}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}

	changes := archetypes.Resource[plants.Changes](app.World())
	changes.List = make([]life.Change, plants.MaxChanges)
	if err := garden.Sow("oak", home); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("a full list gives %v", err)
	}
	changes.List[7].Day = -1e4
	if must(t, garden.Sow("oak", home)); len(changes.List) != plants.MaxChanges || changes.List[7].Day != 0 {
		t.Error("a change from long ago is not forgotten")
	}
}

func TestTheDefaultFloraFillsTheLand(t *testing.T) {
	land := sites.Land{World: world}
	for _, s := range species.Defaults() {
		land.Kinds = append(land.Kinds, sites.Kind{Name: s.Name, Habit: s.Habit})
	}
	// A circle of 20 m in each of the 49 chunks around home stands for the whole.
	var counts [2]float64
	for i := range 49 {
		for _, p := range land.Near(nil, home.X+float64(i%7-3)*256, home.Z+float64(i/7-3)*256, 20, 6) {
			counts[land.Kinds[p.Kind].Habit.Tier] += 256 * 256 / (math.Pi * 20 * 20)
		}
	}
	if counts[life.Tree] < 10_000 || counts[life.Shrub] < 70_000 {
		t.Errorf("49 chunks have about %.0f trees and shrubs", counts)
	}
}
