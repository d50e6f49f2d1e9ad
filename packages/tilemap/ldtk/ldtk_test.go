package ldtk_test

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/maptest"
	"github.com/weft-engine/weft/packages/tilemap/ldtk"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

func start(t testing.TB, folder string) *core.App {
	return maptest.Start(t, []string{"--assets", folder}, ldtk.Package{}, motion.Package{})
}

func load(app *core.App, name string) (*tilemap.Source, error) {
	return assets.NewOf[tilemap.Source](app.World()).Wait(assets.Named[tilemap.Source](name))
}

func keep(level string) tilemap.Map {
	return tilemap.Map{Source: assets.Named[tilemap.Source]("keep.ldtk"), Level: level}
}

func get[T any](app *core.App, name core.Name) T {
	e, _ := core.NewNames(app.World()).Find(name)
	v, _ := archetypes.NewReader[T](app.World()).Get(e)
	return v
}

func expect(t *testing.T, what string, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("%s is %s, want %s", what, text, want)
	}
}

func TestCorpus(t *testing.T) {
	corpus := os.Getenv("WEFT_CORPUS")
	if corpus == "" {
		t.Skip("WEFT_CORPUS is not set")
	}
	var expected map[string]map[string]any
	data, err := os.ReadFile(filepath.Join(corpus, "expected.json"))
	maptest.Must(t, err)
	maptest.Must(t, json.Unmarshal(data, &expected))
	app, count := start(t, filepath.Join(corpus, "ldtk")), 0
	for name, want := range expected {
		if name, ok := strings.CutPrefix(name, "ldtk/"); ok {
			count++
			s, err := load(app, name)
			maptest.Must(t, err)
			var got map[string]any
			data, err := json.Marshal(s.Facts)
			maptest.Must(t, err)
			maptest.Must(t, json.Unmarshal(data, &got))
			for key := range want {
				if !reflect.DeepEqual(got[key], want[key]) {
					t.Errorf("%s has %s %v, want %v", name, key, got[key], want[key])
				}
			}
		}
	}
	expect(t, "the number of projects", count, "3")
	s, err := load(app, "SeparateLevelFiles/World_Level_1.ldtkl")
	maptest.Must(t, err)
	expect(t, "a level file", []any{len(s.Levels), s.Levels[0].Name, s.Levels[0].Position}, "[1 World_Level_1 {240 0}]")
}

func TestLevelsAndWorlds(t *testing.T) {
	s, err := load(start(t, "testdata"), "keep.ldtk")
	maptest.Must(t, err)
	var levels []any
	for _, l := range s.Levels {
		levels = append(levels, l.Name, l.Position, l.Bounds.Size())
	}
	expect(t, "the list of levels", levels,
		"[Upper/Hall {-16 -8} {32 16} Upper/Yard {16 -16} {16 16} Lower/A {0 0} {16 24} Lower/B {0 -24} {32 32} Upper {-16 -8} {48 24} Lower {0 0} {32 56}]")
	expect(t, "the hall", s.Levels[0].Properties.Any(), "map[ldtk:map[depth:0 iid:hall neighbors:[map[direction:e level:Upper/Yard]] world:Upper] music:hall.ogg]")
	expect(t, "level B", s.Levels[3].Properties.Any(), "map[ldtk:map[depth:0 iid:b neighbors:[map[direction:n level:Lower/A]] world:Lower]]")
	expect(t, "tile 1", s.Info(2).Properties.Any(), `map[Solid:true cost:3 data:{"cost": 3}]`)
	ground, _ := tilemap.View{Source: s, Level: s.Level("Upper")}.Layer("Ground")
	expect(t, "the world's IntGrid", []any{ground.Value(tilemap.Cell{X: 5, Y: 2}), ground.ValueNames, ground.Columns, ground.Rows}, "[7 map[7:rock] 6 3]")
}

func TestEntities(t *testing.T) {
	app := start(t, "testdata")
	e := app.World().Spawn(keep("Upper"), transform.Position{X: 100})
	maptest.Step(t, app, 1)
	gate, _ := core.NewNames(app.World()).Find("Gate")
	bob, _ := core.NewNames(app.World()).Find("Bob")
	object, patrol := get[tilemap.Object](app, "Bob"), get[motion.Patrol](app, "Bob")
	expect(t, "the guard", []any{get[transform.Position](app, "Bob"), object.Class, object.Offset, archetypes.NewReader[motion.Spin](app.World()).Has(bob)}, "[{128 -16} Guard {0 4} true]")
	expect(t, "its patrol", []any{patrol.Points, patrol.Repeat == motion.PingPong, patrol.Stopped, get[motion.LookAt](app, "Bob").Target == gate}, "[[{-16 8}] true true true]")
	expect(t, "its other fields", object.Properties.Any(),
		"map[badge:2 coat:#ff8000 ldtk:map[iid:guard links:map[motion_LookAt_target:[map[iid:gate level:Upper/Yard]]] tags:[actor motion_Spin]] max_hp:12 name:Bob says:[a\nb <nil>]]")
	expect(t, "the gate", []any{get[transform.Position](app, "Gate"), get[motion.Drag](app, "Gate").Air, get[tilemap.Object](app, "Gate").Shape.Kind == tilemap.Ellipse}, "[{136 -20} 2 true]")

	maptest.Must(t, app.World().Add(e, keep("Upper/Hall")))
	maptest.Step(t, app, 1)
	expect(t, "a reference to another level", []any{get[tilemap.Object](app, "Bob").Class, get[motion.LookAt](app, "Bob").Target == 0}, "[Guard true]")
}

func TestPictures(t *testing.T) {
	g := rendertest.StartWith(t, []string{"--size", "64x64", "--assets", "testdata"}, ldtk.Package{}, motion.Package{})
	e := g.World().Spawn(keep("Upper"), transform.Position{X: -32, Y: 32})
	maptest.Must(t, g.Step(1))
	want := map[image.Point]render.Color{}
	paint := func(x, y, width, height int, color func(x, y int) render.Color) {
		for i := range width * height {
			want[image.Pt(x+i%width, y+i/width)] = color(i%width, i/width)
		}
	}
	flat := func(r, g, b uint8) func(x, y int) render.Color {
		return func(int, int) render.Color { return render.RGB(r, g, b) }
	}
	texel := func(x, y int) render.Color { return render.RGB(uint8(16*x), uint8(16*y), 255) }
	paint(0, 0, 64, 32, flat(16, 16, 16))
	paint(0, 0, 32, 16, flat(0, 0, 0))
	paint(32, 8, 16, 16, flat(0, 0, 255))
	paint(40, 8, 8, 8, func(x, y int) render.Color { return texel(4+x/2, 8+y/2) })
	paint(40, 16, 8, 8, flat(0, 255, 0))
	paint(1, 0, 8, 8, func(x, y int) render.Color { return texel(7-x, y) })
	paint(9, 8, 8, 8, func(x, y int) render.Color { return texel(x, 8+y) })
	paint(4, 2, 8, 8, func(x, y int) render.Color { return texel(15-x, 7-y) })
	paint(9, 0, 8, 8, func(x, y int) render.Color { return texel(8+x, 15-y) })
	paint(24, 8, 8, 8, func(x, y int) render.Color { return texel(4+x, 4+y) })
	picture := g.Shot()
	for at, color := range want {
		if picture.Expect(image.Rectangle{at, at.Add(image.Pt(1, 1))}, color, 1); t.Failed() {
			t.FailNow()
		}
	}

	// The editor draws a point p of a scaled layer at p*(1-f) + view*f. Here the view is at (20, 12) of the level.
	for level, corner := range map[string]geom.Vec2{"Lower/B": {X: -20, Y: 12}, "Lower": {X: -20, Y: 36}} {
		maptest.Must(t, g.World().Add(e, keep(level)))
		maptest.Must(t, g.World().Add(e, transform.Position(corner)))
		maptest.Must(t, g.Step(1))
		picture, area := g.Shot(), image.Rectangle{}
		for i := range 64 * 64 {
			if _, _, blue, _ := picture.At(i%64, i/64).RGBA(); blue>>8 == 255 {
				area = area.Union(image.Rect(i%64, i/64, i%64+1, i/64+1))
			}
		}
		expect(t, "the far tile of "+level, area, "(30,30)-(34,34)")
	}
}

// examine loads a copy of the test's project in which some text has been replaced.
func examine(t *testing.T, file, from, to string) string {
	dir := t.TempDir()
	maptest.Must(t, os.CopyFS(dir, os.DirFS("testdata")))
	data, err := os.ReadFile(filepath.Join(dir, file))
	maptest.Must(t, err)
	if !strings.Contains(string(data), from) {
		t.Fatalf("%s has no %s", file, from)
	}
	maptest.Must(t, os.WriteFile(filepath.Join(dir, file), []byte(strings.Replace(string(data), from, to, 1)), 0o600))
	library := archetypes.Resource[assets.Library](start(t, dir).World())
	return fmt.Sprint(library.Check(nil))
}

func TestMistakesAndWarnings(t *testing.T) {
	const project, hall = "keep.ldtk", "keep/Hall.ldtkl"
	for _, c := range [][4]string{
		{project, `"1.5.3"`, `"0.9.3"`, "keep.ldtk:2: it is of LDtk 0.9.3"},
		{project, `"relPath": "tiles.png"`, `"relPath": "tile.png"`, "keep.ldtk:4: there is no asset"},
		{project, `"bgRelPath": "tiles.png"`, `"bgRelPath": "sky.png"`, "keep.ldtk:17: there is no asset"},
		{project, "keep/Hall.ldtkl", "keep/Hal.ldtkl", `keep.ldtk:15: level "Upper/Hall": there is no asset`},
		{project, "[0, 0, 0, 7]", "[0, 0, 0]", `keep.ldtk:21: the layer "Ground" has 3 values, and its 2x2 cells need 4`},
		{project, "[0, 0, 0, 7]", "[0, 0, 0, 7, 7]", `keep.ldtk:21: the layer "Ground" has 5 values`},
		{project, "[0, 0, 0, 7]", "[0, 0, 0, 8]", `keep.ldtk:21: the layer "Ground" defines no IntGrid value 8`},
		{project, `"__cWid": 2, "__cHei": 2, "intGridCsv"`, `"__cWid": 2e9, "__cHei": 2, "intGridCsv"`, "keep.ldtk:21: __cWid is"},
		{project, `"__cWid": 2, "__cHei": 2, "spacing"`, `"__cWid": 60000, "__cHei": 60000, "spacing"`, "keep.ldtk:4: a project's tilesets have at most"},
		{project, `"tileIds": [1]`, `"tileIds": [4]`, "keep.ldtk:6: the tile id is"},
		{project, `"levelIid": "yard"`, `"levelIid": "x"`, "keep.ldtk:15: there is no level with the iid"},
		{project, `\"cost\"`, `\"$entity\"`, "keep.ldtk:6: the custom data"},
		{hall, `"t": 2`, `"t": 4`, `keep/Hall.ldtkl:22: the tileset "Sheet" has no tile 4`},
		{hall, `"__tilesetDefUid": 1`, `"__tilesetDefUid": 9`, "keep/Hall.ldtkl:18: there is no tileset with the uid 9"},
		{hall, `"layerDefUid": 2`, `"layerDefUid": 9`, "keep/Hall.ldtkl:5: there is no layer with the uid 9"},
		{hall, `"defUid": 6`, `"defUid": 9`, "keep/Hall.ldtkl:6: there is no entity with the uid"},
		{hall, `"entityIid": "gate"`, `"entityIid": "x"`, `keep/Hall.ldtkl:13: the level "Upper/Yard" has no entity`},
		{hall, `"iid": "hall"`, `"iid": "x"`, "keep/Hall.ldtkl:2: it is not the level"},
		{hall, `"px": [28, 16]`, `"px": [28]`, `keep/Hall.ldtkl:6: "px" has 1 numbers`},
		{hall, "Patrol_stopped", "Patrol_stoped", `keep/Hall.ldtkl:11: entity "Bob": motion.Patrol: unknown field "stoped"; did you mean "stopped"?`},
		{hall, "\"a\": 0}]}]\n}", "", "keep/Hall.ldtkl:23"},
		{hall, "Patrol_stopped", "Patrl_stopped", `keep/Hall.ldtkl:11: the field "motion_Patrl_stopped" is kept as a plain property`},
		{hall, `"AutoLayer"`, `"Vector"`, `keep/Hall.ldtkl:20: layers of the type "Vector" are not supported`},
		{hall, `"Int"`, `"Curve"`, `keep/Hall.ldtkl:14: fields of the type "Curve" are not supported`},
		{project, `"relPath": "tiles.png", "embedAtlas": null`, `"relPath": null, "embedAtlas": "LdtkIcons"`, `keep.ldtk:4: the tileset "Sheet" is built into the editor`},
		{project, `"relPath": "tiles.png"`, `"relPath": "tiles.aseprite"`, `keep.ldtk:4: the tileset "Sheet" is an Aseprite file`},
		{project, `"Free"`, `"Spiral"`, `keep.ldtk:13: the world layout "Spiral" is not known`},
		{project, `"Contain"`, `"Repeat"`, "keep.ldtk:17: a background that repeats"},
	} {
		if got := examine(t, c[0], c[1], c[2]); !strings.Contains(got, c[3]) {
			t.Errorf("%s gives %s\nwant %s", c[2], got, c[3])
		}
	}
}

func FuzzLoad(f *testing.F) {
	project, err := os.ReadFile("testdata/keep.ldtk")
	maptest.Must(f, err)
	level, err := os.ReadFile("testdata/keep/Hall.ldtkl")
	maptest.Must(f, err)
	f.Add(project, level)
	f.Fuzz(func(t *testing.T, project, level []byte) {
		dir := t.TempDir()
		maptest.Must(t, os.CopyFS(dir, os.DirFS("testdata")))
		maptest.Must(t, os.WriteFile(filepath.Join(dir, "keep.ldtk"), project, 0o600))
		maptest.Must(t, os.WriteFile(filepath.Join(dir, "keep", "Hall.ldtkl"), level, 0o600))
		if _, err := load(start(t, dir), "keep.ldtk"); err != nil && strings.Contains(err.Error(), "panic") {
			t.Fatal(err)
		}
	})
}
