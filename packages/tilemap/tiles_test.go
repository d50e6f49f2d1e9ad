package tilemap_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fails(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the error is %v, want %q", err, want)
	}
}

// meadow adds the sources "meadow", which is all tile 1, and "void".
type meadow struct{ side int }

func (meadow) Info() core.Info {
	return core.Info{Name: "meadow", Needs: []core.Package{tilemap.Package{}}}
}

func (m meadow) Register(r *core.Registrar) {
	r.System(phases.Startup, func(sources *assets.Of[tilemap.Source]) {
		ground := filled(cell{}, cell{m.side - 1, m.side - 1}, func(cell) tilemap.Tile { return 1 })
		ground.Name, ground.Columns, ground.Rows = "ground", m.side, m.side
		for name, level := range map[string]*tilemap.Level{"meadow": square(16, ground, &tilemap.Layer{Name: "air"}), "void": square(16, &tilemap.Layer{Name: "ground"})} {
			set := &tilemap.Tileset{Name: "plain", Width: 16, Height: 16, Count: 4, Tiles: map[int]*tilemap.TileInfo{
				1: {Class: "lava", Properties: schema.ValueOf(map[string]any{"heat": 9})},
			}}
			sources.Add(name, &tilemap.Source{Tilesets: []*tilemap.Tileset{set}, Levels: []*tilemap.Level{level}})
		}
	})
}

func start(t *testing.T, side int, flags ...string) *core.App {
	app, err := core.New(flags, meadow{side})
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return app
}

func spawnMeadow(t *testing.T, app *core.App) (archetypes.Entity, *tilemap.Tiles) {
	e := app.World().Spawn(tilemap.Map{Source: assets.Named[tilemap.Source]("meadow")}, core.Name("map"))
	must(t, app.Step(1))
	return e, tilemap.NewTiles(app.World())
}

// TestEditsAgainstAModel makes random edits and restores, and follows them with a plain map and a watcher.
func TestEditsAgainstAModel(t *testing.T) {
	app, random := start(t, 64), core.NewRand(3)
	e, tiles := spawnMeadow(t, app)
	type contents struct {
		stack string
		value int32
	}
	type past struct {
		archetypes.Snapshot
		model map[cell]contents
		hash  uint64
	}
	var history []*past
	var watcher tilemap.Watcher
	model := map[cell]contents{}
	for i := range 36 {
		model[cell{i % 6 * 12, i / 6 * 12}] = contents{stack: "[1]"}
	}
	for step := range 1500 {
		before, c := maps.Clone(model), cell{random.IntN(6) * 12, random.IntN(6) * 12}
		hash, err := app.Hash()
		must(t, err)
		switch kind := random.IntN(10); {
		case kind == 0:
			p := &past{model: before, hash: hash}
			must(t, app.World().Snapshot(&p.Snapshot))
			history = append(history, p)
		case kind == 1 && len(history) > 0:
			p := history[random.IntN(len(history))]
			must(t, app.World().Restore(&p.Snapshot))
			if hash, _ = app.Hash(); hash != p.hash {
				t.Fatalf("step %d: a restore gives another hash", step)
			}
			model = maps.Clone(p.model)
		case kind == 2:
			model[c] = contents{model[c].stack, int32(random.IntN(3) - 1)}
			must(t, tiles.SetValue(e, "ground", c, model[c].value))
		default:
			stack := []tilemap.Tile{tilemap.Tile(1 + random.IntN(2)), 3 | tilemap.FlipX, 4}[:random.IntN(4)]
			model[c] = contents{fmt.Sprint(stack), model[c].value}
			must(t, tiles.Set(e, "ground", c, stack...))
		}
		v, _ := tiles.Of(e)
		l, _ := v.Layer("ground")
		differing := map[tilemap.Change]bool{}
		for c, want := range model {
			if got := (contents{fmt.Sprint(l.Stack(nil, c)), l.Value(c)}); got != want {
				t.Fatalf("step %d: cell %v has %v, want %v", step, c, got, want)
			} else if want != before[c] {
				differing[tilemap.Change{Layer: "ground", Chunk: c.Chunk()}] = true
			}
		}
		changed, all := watcher.Changes(nil, v)
		if all != (step == 0) || !all && (len(changed) != len(differing) || slices.ContainsFunc(changed, func(c tilemap.Change) bool { return !differing[c] })) {
			t.Fatalf("step %d: the watcher reports %v and %v, want %v", step, changed, all, differing)
		}
	}
}

func TestEditsSurviveASaveAndADump(t *testing.T) {
	app := start(t, 64)
	e, tiles := spawnMeadow(t, app)
	must(t, tiles.Fill(e, "air", cell{-2, -1}, cell{33, 0}, 2, 3|tilemap.FlipX))
	must(t, tiles.SetValue(e, "air", cell{5, 5}, -7))
	must(t, tiles.Set(e, "ground", cell{63, 63}))
	var snapshot archetypes.Snapshot
	must(t, app.World().Snapshot(&snapshot))
	saved, err := snapshot.MarshalBinary()
	must(t, err)
	var dump bytes.Buffer
	must(t, app.Dump(&dump))
	file := filepath.Join(t.TempDir(), "a.scene.json")
	must(t, os.WriteFile(file, dump.Bytes(), 0o666))

	restored := start(t, 64)
	read, err := restored.World().ReadSnapshot(saved)
	must(t, err)
	must(t, restored.World().Restore(read))
	for _, other := range []*core.App{restored, start(t, 64, "--scene", file)} {
		e, _ := core.NewNames(other.World()).Find("map")
		air, err := tilemap.NewTiles(other.World()).Layer(e, "air")
		must(t, err)
		var again bytes.Buffer
		must(t, other.Dump(&again))
		if !slices.Equal(air.Stack(nil, cell{-2, -1}), []tilemap.Tile{2, 3 | tilemap.FlipX}) || air.Value(cell{5, 5}) != -7 || len(air.Chunks(nil)) != 6 || again.String() != dump.String() {
			t.Errorf("it comes back as\n%s", &again)
		}
	}
}

func TestAHugeMapCostsASnapshotNothing(t *testing.T) {
	var sizes []int
	for _, side := range []int{8, 1024} {
		app := start(t, side)
		e, tiles := spawnMeadow(t, app)
		must(t, tiles.Set(e, "", cell{1, 1}, 2))
		var snapshot archetypes.Snapshot
		allocations := testing.AllocsPerRun(3, func() {
			_, err := app.Hash()
			must(t, errors.Join(err, app.World().Snapshot(&snapshot), app.World().Restore(&snapshot)))
		})
		saved, err := snapshot.MarshalBinary()
		must(t, err)
		if sizes = append(sizes, len(saved)); allocations != 0 && !racing {
			t.Errorf("a hash, a snapshot and a restore allocate %v times", allocations)
		}
	}
	if sizes[0] != sizes[1] {
		t.Errorf("the snapshots have %v bytes", sizes)
	}
}

func TestRefusedEdits(t *testing.T) {
	app := start(t, 8)
	e, tiles := spawnMeadow(t, app)
	before, _ := app.Hash()
	fails(t, tiles.Set(e, "groud", cell{}, 1), `did you mean "ground"`)
	fails(t, tiles.Set(e, "ground", cell{8, 0}, 1), "cell (8, 0) is outside")
	fails(t, tiles.Set(e, "air", cell{0, 1 << 30}, 1), "is outside")
	fails(t, tiles.Set(e, "ground", cell{}, 5), "has tile 5")
	fails(t, tiles.Fill(e, "air", cell{}, cell{99999, 99999}, 1), "one fill can cover")
	fails(t, tiles.Revert(0), "has no tilemap.Map")
	if after, _ := app.Hash(); after != before {
		t.Error("they have changed the world")
	}
	must(t, app.World().Add(e, tilemap.Map{Source: assets.Named[tilemap.Source]("meadow"), Level: "attic"}))
	must(t, app.Step(3))
	if errs := app.Errors(); len(errs) != 1 || !strings.Contains(errs[0].Error(), `meadow has no level "attic"`) {
		t.Errorf("a missing level reports %v", errs)
	}
}

func TestAnotherSourceDropsTheEdits(t *testing.T) {
	app := start(t, 8)
	e, tiles := spawnMeadow(t, app)
	must(t, tiles.Set(e, "ground", cell{1, 1}, 2))
	var watcher tilemap.Watcher
	v, _ := tiles.Of(e)
	watcher.Changes(nil, v)
	must(t, app.World().Add(e, tilemap.Map{Source: assets.Named[tilemap.Source]("void")}))
	must(t, tiles.Set(e, "ground", cell{2, 2}, 3))
	must(t, app.Step(1))
	v, _ = tiles.Of(e)
	if _, all := watcher.Changes(nil, v); !all || v.LayerAt(0).Tile(cell{1, 1}) != 0 || v.LayerAt(0).Tile(cell{2, 2}) != 3 {
		t.Error("the old edit stays, the new one is lost, or the watcher has not noticed")
	}
}

func TestCommands(t *testing.T) {
	app := start(t, 8)
	e, _ := spawnMeadow(t, app)
	must(t, errors.Join(app.World().Add(e, transform.Position{X: 100}), app.World().Add(e, tilemap.Map{Source: assets.Named[tilemap.Source]("meadow"), Centered: true})))
	for _, step := range []struct {
		name string
		args map[string]any
		want any
	}{
		{"fill", map[string]any{"x": 1, "y": 1, "width": 2, "tile": 2}, nil},
		{"set", map[string]any{"x": 3, "y": 1, "tile": 0}, nil},
		{"setValue", map[string]any{"x": 2, "y": 1, "value": 6}, nil},
		{"get", map[string]any{"x": 2, "y": 1}, "Tile:2 Flips:0 Tileset:plain Class:lava"},
		{"get", map[string]any{"x": 2, "y": 1}, "Stack:[2] Value:6"},
		{"get", map[string]any{"x": 3, "y": 1}, "Tile:0 "},
		{"center", map[string]any{"x": 4, "y": 4}, geom.Vec2{X: 108, Y: -8}},
		{"cellAt", map[string]any{"x": 99, "y": 1}, cell{3, 3}},
		{"neighbors", map[string]any{"corners": true}, []cell{{1, 0}, {0, 1}, {1, 1}}},
		{"describe", map[string]any{}, "Bounds:{Min:{X:36 Y:-64} Max:{X:164 Y:64}}"},
		{"revert", map[string]any{}, nil},
		{"get", map[string]any{"x": 3, "y": 1}, "Tile:1 "},
	} {
		step.args["map"] = e
		got, err := app.Call("tilemap."+step.name, step.args)
		must(t, errors.Join(err, app.Step(1)))
		if !strings.Contains(fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", step.want)) || len(app.Errors()) > 0 {
			t.Errorf("%s gives %+v and %v, want %+v", step.name, got, app.Errors(), step.want)
		}
	}
}

func TestMistakesInASource(t *testing.T) {
	set := func() []*tilemap.Tileset { return []*tilemap.Tileset{{Width: 8, Height: 8, Count: 2}} }
	for want, s := range map[string]*tilemap.Source{
		"it has no level":             {},
		"its cells are 0x0":           {Levels: []*tilemap.Level{square(0, &tilemap.Layer{})}},
		"cell (4, -5) has tile 3":     {Tilesets: set(), Levels: []*tilemap.Level{square(8, one(cell{4, -5}, 3))}},
		"its tiles are 0x0":           {Tilesets: []*tilemap.Tileset{{Count: 1}}, Levels: []*tilemap.Level{{}}},
		"is not after the one before": {Tilesets: []*tilemap.Tileset{{First: 5}, {First: 2}}, Levels: []*tilemap.Level{{}}},
	} {
		fails(t, s.Check(), want)
	}
}

func FuzzEdits(f *testing.F) {
	f.Add([]byte("\x01a\x00\x00\x00\x02\x05\x01\x00\x02"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second tilemap.Edits
		if first.ReadState(data) == nil {
			must(t, second.ReadState(first.AppendState(nil)))
			if !bytes.Equal(first.AppendState(nil), second.AppendState(nil)) {
				t.Error("the edits change when they are written and read")
			}
		}
	})
}
