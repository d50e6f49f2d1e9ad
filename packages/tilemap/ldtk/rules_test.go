package ldtk_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/maptest"
	"github.com/weft-engine/weft/packages/tilemap/ldtk"
)

// rerun returns what the rules make of a file's values, in each cell that depends on one. So that they cannot fall back on the tiles that
// the editor saved, it moves those values into edits, and leaves others in the source.
func rerun(t *testing.T, file, level, values string) map[*tilemap.Layer]map[tilemap.Cell][]tilemap.Tile {
	w := maptest.Start(t, []string{"--assets", filepath.Dir(file)}, ldtk.Package{}).World()
	e, tiles := w.Spawn(tilemap.Map{Source: assets.Named[tilemap.Source](filepath.Base(file)), Level: level}), tilemap.NewTiles(w)
	l, err := tiles.Layer(e, values)
	maptest.Must(t, err)
	saved, all := l.Values, l.Rules
	l.Values, l.Rules = tilemap.Grid[int32]{}, nil
	for i := range l.Columns * l.Rows {
		c := tilemap.Cell{X: i % l.Columns, Y: i / l.Columns}
		l.Values.Set(c, 1-saved.At(c))
		maptest.Must(t, tiles.SetValue(e, values, c, saved.At(c)))
	}
	l, _ = tiles.Layer(e, values)
	made := map[*tilemap.Layer]map[tilemap.Cell][]tilemap.Tile{}
	for i := range l.Columns * l.Rows {
		c := tilemap.Cell{X: i % l.Columns, Y: i / l.Columns}
		for _, rule := range all {
			rule(l, c, 1-saved.At(c), func(layer *tilemap.Layer, c tilemap.Cell, stack ...tilemap.Tile) {
				if made[layer] == nil {
					made[layer] = map[tilemap.Cell][]tilemap.Tile{}
				}
				made[layer][c] = stack
			})
		}
	}
	return made
}

func TestRulesGiveWhatTheEditorSaved(t *testing.T) {
	corpus := os.Getenv("WEFT_CORPUS")
	if corpus == "" {
		t.Skip("WEFT_CORPUS is not set")
	}
	for _, c := range [][3]string{{"AutoLayers_1_basic.ldtk", "", "IntGrid_layer"}, {"Typical_TopDown_example.ldtk", "World", "Collisions"}} {
		made := rerun(t, filepath.Join(corpus, "ldtk", c[0]), c[1], c[2])
		for layer, cells := range made {
			wrong := 0
			for at, stack := range cells {
				if !slices.Equal(stack, tilemap.LayerView{Layer: layer}.Stack(nil, at)) {
					wrong++
				}
			}
			// One rule of that layer has noise.
			if t.Log(layer.Name, len(cells), wrong); len(cells) < 100 || wrong > 0 && layer.Name != "Collisions" || wrong > len(cells)/10 {
				t.Errorf("in %s, %d of the %d cells of %s differ", c[0], wrong, len(cells), layer.Name)
			}
		}
		if len(made) == 0 {
			t.Errorf("%s has no rules", c[0])
		}
	}
}

// ruledProject has a level of 8 by 8 empty cells. The values 1 and 2 are a group, and the level's biome is "Ice".
func ruledProject(groups string) string {
	layer := func(name, kind string, uid int, more string) string {
		return fmt.Sprintf(`{"__identifier": %q, "__type": %q, "layerDefUid": %d, "__gridSize": 4, "__cWid": 8, "__cHei": 8, %s}`, name, kind, uid, more)
	}
	return `{"jsonVersion": "1.5.3", "defs": {"tilesets": [{"identifier": "Sheet", "uid": 9, "relPath": "tiles.png", "tileGridSize": 4, "__cWid": 2, "__cHei": 2,
		"padding": 0, "spacing": 0, "pxWid": 8, "pxHei": 8, "cachedPixelData": {"opaqueTiles": "0001"}}],
	"layers": [{"uid": 1, "intGridValues": [{"value": 1, "groupUid": 1}, {"value": 2, "groupUid": 1}, {"value": 3}]},
		{"uid": 2, "identifier": "Auto", "autoSourceLayerDefUid": 1, "biomeFieldUid": 5, "autoRuleGroups": [` + groups + `]}]},
	"levels": [{"identifier": "Cave", "iid": "a", "pxWid": 32, "pxHei": 32,
		"fieldInstances": [{"__identifier": "biome", "__type": "LocalEnum.B", "__value": "Ice", "defUid": 5}], "layerInstances": [` +
		layer("Auto", "AutoLayer", 2, `"__tilesetDefUid": 9, "optionalRules": [7]`) + "," +
		layer("Grid", "IntGrid", 1, `"intGridCsv": [0`+strings.Repeat(",0", 63)+`]`) + `]}]}`
}

func ruled(t *testing.T, groups string) *core.App {
	picture, err := os.ReadFile("testdata/tiles.png")
	maptest.Must(t, err)
	dir := t.TempDir()
	maptest.Must(t, os.WriteFile(filepath.Join(dir, "tiles.png"), picture, 0o600))
	maptest.Must(t, os.WriteFile(filepath.Join(dir, "a.ldtk"), []byte(ruledProject(groups)), 0o600))
	return maptest.Start(t, []string{"--assets", dir}, ldtk.Package{})
}

func ruledMap() tilemap.Map { return tilemap.Map{Source: assets.Named[tilemap.Source]("a.ldtk")} }

func TestEachPartOfARule(t *testing.T) {
	one := func(fields string) string { return `{"uid": 3, "size": 1, ` + fields + `}` }
	group := func(fields string, rules ...string) string {
		return `{` + fields + `"rules": [` + strings.Join(rules, ",") + `]}`
	}
	any := func(tile int) string { return one(fmt.Sprintf(`"pattern": [1000001], "tileRectsIds": [[%d]]`, tile)) }
	const leftOfThree = `{"uid": 3, "size": 3, "pattern": [0,0,0, 0,-3,3, 0,0,0], "tileRectsIds": [[1]]`
	for _, c := range []struct{ groups, want string }{
		{group("", one(`"pattern": [2000], "tileRectsIds": [[0]]`)), "(1,1)[1] (2,1)[1]"},
		{group("", one(`"pattern": [2], "tileIds": [1], "breakOnMatch": true`), any(0)), "(1,1)[1] (2,1)[2] (4,1)[1]"},
		{group("", one(`"pattern": [1], "tileRectsIds": [[1]]`), one(`"pattern": [2], "tileRectsIds": [[3]]`), any(0)), "(1,1)[1 2] (2,1)[4] (4,1)[1]"},
		{group("", leftOfThree+`, "flipX": true}`), "(3,1)[2] (5,1)[80000002]"},
		{group("", one(`"pattern": [3], "tileRectsIds": [[0, 1, 3]], "tileMode": "Stamp", "pivotY": 1`)), "(4,0)[1] (5,0)[2] (5,1)[4]"},
		{group("", one(`"pattern": [1000001], "tileRectsIds": [[0]], "xModulo": 2`)), "(2,1)[1] (4,1)[1]"},
		{group("", one(`"pattern": [1000001], "tileRectsIds": [[0]], "xModulo": 2, "checker": "Horizontal"`)), "(1,1)[1]"},
		{group("", `{"uid": 3, "size": 5, "pattern": [0,0,0,0,0, 0,0,0,0,0, 3,0,1,0,0, 0,0,0,0,0, 0,0,0,0,0], "tileRectsIds": [[0]], "outOfBoundsValue": 3}`), "(1,1)[1]"},
		{group("", one(`"pattern": [1], "tileRectsIds": [[0]], "chance": 0`), one(`"pattern": [2], "tileRectsIds": [[0]], "active": false`)), ""},
		{group(`"uid": 7, "isOptional": true,`, any(0)) + "," + group(`"uid": 8, "isOptional": true,`, any(1)), "(1,1)[1] (2,1)[1] (4,1)[1]"},
		{group(`"requiredBiomeValues": ["Ice", "Sand"],`, any(2)) + "," + group(`"requiredBiomeValues": ["Ice", "Sand"], "biomeRequirementMode": 1,`, any(1)), "(1,1)[3] (2,1)[3] (4,1)[3]"},
	} {
		w := ruled(t, c.groups).World()
		e, tiles := w.Spawn(ruledMap()), tilemap.NewTiles(w)
		for i, x := range []int{1, 2, 4} {
			maptest.Must(t, tiles.SetValue(e, "Grid", tilemap.Cell{X: x, Y: 1}, int32(i+1)))
		}
		l, err := tiles.Layer(e, "Auto")
		maptest.Must(t, err)
		var got []string
		for i := range 64 {
			if stack := l.Stack(nil, tilemap.Cell{X: i % 8, Y: i / 8}); stack != nil {
				got = append(got, fmt.Sprintf("%v%x", image.Pt(i%8, i/8), stack))
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s gives %v, want %s", c.groups, got, c.want)
		}
	}
}

func TestTilesDependOnTheValuesAndNotOnTheOrderOfEdits(t *testing.T) {
	app := ruled(t, `{"rules": [
		{"uid": 3, "size": 3, "pattern": [0,0,0, 0,1,-1, 0,0,0], "tileRectsIds": [[0], [1]], "flipX": true, "alpha": 0.5, "tileRandomXMin": -5, "tileRandomXMax": 6, "tileYOffset": 1},
		{"uid": 4, "size": 1, "pattern": [2], "tileRectsIds": [[2]], "perlinActive": true, "perlinScale": 0.3}]}`)
	w, random := app.World(), rand.New(rand.NewPCG(12, 0))
	edited, fresh, tiles := w.Spawn(ruledMap()), w.Spawn(ruledMap()), tilemap.NewTiles(w)
	for range 300 {
		maptest.Must(t, tiles.SetValue(edited, "Grid", tilemap.Cell{X: random.IntN(8), Y: random.IntN(8)}, int32(random.IntN(3))))
	}
	layer := func(name string) tilemap.LayerView {
		l, err := tiles.Layer(edited, name)
		maptest.Must(t, err)
		return l
	}
	for i := range 64 {
		c := tilemap.Cell{X: i % 8, Y: i / 8}
		maptest.Must(t, tiles.SetValue(fresh, "Grid", c, layer("Grid").Value(c)))
	}
	other, _ := tiles.Layer(fresh, "Auto")
	count := 0
	for i := range 64 {
		c := tilemap.Cell{X: i % 8, Y: i / 8}
		got := layer("Auto").Stack(nil, c)
		if count += len(got); !slices.Equal(got, other.Stack(nil, c)) || (layer("Grid:2").Tile(c) != 0) != (layer("Grid").Value(c) == 2) {
			t.Fatalf("%v has %v, want %v; or the wrong colour", c, got, other.Stack(nil, c))
		}
	}
	for i := range 64 {
		maptest.Must(t, tiles.SetValue(edited, "Grid", tilemap.Cell{X: i % 8, Y: i / 8}, 0))
	}
	if left := layer("Auto").Chunks(nil); count < 40 || len(left) > 0 {
		t.Errorf("there were %d tiles, and edits are left in %v", count, left)
	}
}

func TestRulesThatCannotBeRun(t *testing.T) {
	for rule, want := range map[string]string{
		`"size": 3, "pattern": [1]`: "a.ldtk:4: the pattern has 1 cells", `"size": 1, "pattern": [1], "xModulo": 0`: "xModulo is 0",
		`"size": 1, "pattern": [1], "tileRectsIds": [[0]], "tileXOffset": 4000`: "are not run after an edit",
	} {
		app := ruled(t, `{"rules": [{"uid": 3, `+rule+`}]}`)
		if problems := fmt.Sprint(archetypes.Resource[assets.Library](app.World()).Check(nil)); !strings.Contains(problems, want) {
			t.Errorf("%s gives %s, want %q", rule, problems, want)
		}
	}
}

func FuzzRules(f *testing.F) {
	f.Add(`{"rules": [{"uid": 3, "size": 3, "pattern": [0,0,0,0,1,-2000,0,0,0], "tileRectsIds": [[0, 3], []], "tileMode": "Stamp", "pivotX": 0.5, "flipY": true,
"tileRandomXMin": -5, "tileRandomYMax": 6, "yModulo": 2, "checker": "Vertical", "chance": 0.9, "perlinActive": true, "perlinScale": 3, "perlinOctaves": 2}]}`)
	f.Fuzz(func(t *testing.T, groups string) {
		w := ruled(t, groups).World()
		e, tiles := w.Spawn(ruledMap()), tilemap.NewTiles(w)
		for i := range 8 {
			if err := tiles.SetValue(e, "Grid", tilemap.Cell{X: i, Y: i / 2}, 1); err != nil && strings.Contains(err.Error(), "panic") {
				t.Fatal(err)
			}
		}
	})
}
