package tiled_test

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/tiled"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

type Door struct {
	Speed  float32 `weft:"max=10"`
	Key    archetypes.Entity
	Paint  render.Color
	Look   sprite.Image
	Filter sprite.Filter
	Hinge  geom.Vec2
	Path   []geom.Vec2
}

type Locked struct{}

type game struct{}

func (game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{tiled.Package{}, text.Package{}}}
}

func (game) Register(r *core.Registrar) {
	core.Component[Door](r, core.Default(Door{Speed: 3}), core.Migrate(1, func(struct{ Pace int }) Door { return Door{} }))
	core.Component[Locked](r)
	r.System(phases.ScriptExec, func(tiles *tilemap.Tiles, names *core.Names, random *core.Rand) {
		if e, ok := names.Find("dug"); ok {
			_ = tiles.Set(e, "ground", tilemap.Cell{X: random.IntN(2)}, tilemap.Tile(random.IntN(3)))
		}
	})
}

var village = tmx(`<layer name="ground" width="2" height="1"><data encoding="csv">1,1</data></layer>
<objectgroup name="things" offsetx="100">
<object id="1" name="door" x="10" y="20" width="4" height="6"><properties>
 <property name="game.Door.key" type="object" value="2"/><property name="game.door.hinge.y" value="2.5"/>
 <property name="game.Door.path" value="[{&quot;x&quot;: 1}]"/><property name="game.Locked" type="bool" value="true"/>
 <property name="game.Door" type="class"><properties><property name="paint" type="color" value="#ff00ff00"/>
  <property name="look" type="file" value="sheet.png"/><property name="filter" type="int" value="1"/></properties></property>
 <property name="opens.with" type="object" value="2"/><property name="note" value="12"/></properties></object>
<object id="2" name="key" type="Key" gid="1" x="0" y="8"><properties><property name="sprite.Sprite.z" type="float" value="4"/></properties></object>
<object id="3" name="gate" type="game.Door" x="1" y="2"><point/><properties><property name="speed" type="int" value="7"/></properties></object>
<object id="4" name="chest" template="parts/chest.tx" x="16" y="16" width="4"><properties><property name="gold" type="int" value="5"/></properties></object>
<object id="5" name="sign" x="0" y="0" width="40" height="10"><text halign="right" valign="center" wrap="1">Hello</text></object>
<object id="6" name="road" x="3" y="4" rotation="90"><polyline points="0,0 5,6"/></object>
</objectgroup>`)

func villageFiles() files {
	return files{
		"village.tmx":             village,
		"prefabs/key.prefab.json": `{"entities": [{"components": {"sprite.Sprite": {"width": 3}}}, {"name": "glint"}, {"name": "echo", "parent": null}]}`,
		"parts/chest.tx": `<template><tileset firstgid="5" source="own.tsj"/><object name="x" gid="2147483654" width="8" height="8"><properties>
			<property name="gold" type="int" value="1"/><property name="lid" value="shut"/></properties></object></template>`,
		"parts/own.tsj": `{"type": "tileset", "tilewidth": 8, "tileheight": 8, "image": "../sheet.png", "objectalignment": "top",
			"tiles": [{"id": 1, "type": "Chest", "properties": [{"name": "lid", "value": "open"}, {"name": "wood", "value": "oak"}]}]}`,
		"a.scene.json": `{"entities": [{"name": "dug", "components": {"tilemap.Map": {"source": "village.tmx"}, "transform.Position": {"y": 1000}}}]}`,
	}
}

func named(app *core.App, name core.Name) archetypes.Entity {
	e, _ := core.NewNames(app.World()).Find(name)
	return e
}

func of[T any](app *core.App, name core.Name) T {
	value, _ := archetypes.NewReader[T](app.World()).Get(named(app, name))
	return value
}

func TestObjects(t *testing.T) {
	app := villageFiles().start(t, "--scene", "a.scene.json")
	level, key := named(app, "dug"), named(app, "key")
	equal(t, "the door", of[Door](app, "door"), Door{
		Speed: 3, Key: key, Paint: render.RGB(0, 255, 0), Look: sprite.ImageNamed("sheet.png"), Filter: sprite.Nearest, Hinge: geom.Vec2{Y: 2.5}, Path: []geom.Vec2{{X: 1}},
	})
	equal(t, "its lock", archetypes.NewReader[Locked](app.World()).Has(named(app, "door")), true)
	equal(t, "its object", of[tilemap.Object](app, "door"), tilemap.Object{
		Map: level, ID: 1, Layer: "things", Shape: tilemap.Shape{Kind: tilemap.Rectangle, Size: geom.Vec2{X: 4, Y: 6}},
		Properties: schema.ValueOf(map[string]any{"opens.with": key, "note": "12"}),
	})
	for name, want := range map[core.Name]transform.Position{"door": {X: 112, Y: 977}, "key": {X: 104, Y: 996}, "chest": {X: 116, Y: 980}, "sign": {X: 140, Y: 995}, "road": {X: 103, Y: 996}} {
		equal(t, "the position of the "+string(name), of[transform.Position](app, name), want)
	}
	equal(t, "the key", of[sprite.Sprite](app, "key"), sprite.Sprite{Width: 3, Z: 4})
	equal(t, "its tile is hidden", of[tilemap.Decal](app, "key").Hidden, true)
	equal(t, "its child", of[transform.Parent](app, "glint").Entity, key)
	equal(t, "the gate", of[Door](app, "gate").Speed, float32(7))
	equal(t, "the chest", of[tilemap.Decal](app, "chest"), tilemap.Decal{Map: level, Layer: "things", Tile: 4 | tilemap.FlipX, Size: geom.Vec2{X: 4, Y: 8}})
	equal(t, "its class", of[tilemap.Object](app, "chest").Class, "Chest")
	equal(t, "its properties", of[tilemap.Object](app, "chest").Properties, schema.ValueOf(map[string]any{"gold": 5, "lid": "shut", "wood": "oak"}))
	equal(t, "the sign", of[text.Text](app, "sign"), text.Text{Text: "Hello", Size: 16, Wrap: 40, Align: text.Right, Color: render.RGB(0, 0, 0), OutlineColor: render.RGB(0, 0, 0), Pivot: geom.Vec2{X: 0.5}, Z: -999})
	equal(t, "the road", of[tilemap.Object](app, "road").Shape, tilemap.Shape{Kind: tilemap.Polyline, Points: []geom.Vec2{{}, {X: 5, Y: -6}}})
	equal(t, "its angle", of[transform.Rotation](app, "road").Angle, float32(-math.Pi/2))

	must(t, errors.Join(app.World().Despawn(level), app.Step(1)))
	equal(t, "the entities left", app.World().Len(), 0)
	equal(t, "the errors", len(app.Errors()), 0)
}

func TestIsometricObjectsAndCarrying(t *testing.T) {
	app := files{"a.tmx": strings.Replace(tmx(`<layer width="2" height="1"><data encoding="csv">1,1</data></layer><objectgroup>
		<object name="plot" x="8" y="0" width="8" height="8"/><object name="tree" gid="1" x="12" y="4"/></objectgroup>
		<objectgroup><properties><property name="ysort" value="true"/></properties><object name="hero" gid="1" x="12" y="4"/></objectgroup>`),
		`"orthogonal" width="2" height="1" tilewidth="8"`, `"isometric" width="2" height="1" tilewidth="16"`, 1)}.start(t)
	w := app.World()
	e := w.Spawn(tilemap.Map{Source: assets.Named[tilemap.Source]("a.tmx"), Carry: true}, transform.Position{X: 50})
	must(t, app.Step(1))
	must(t, w.Add(e, transform.Position{X: 70}))
	ground, err := tilemap.NewTiles(w).Layer(e, "")
	must(t, err)
	middle := ground.Center(tilemap.Cell{X: 1})
	equal(t, "the cell", middle, geom.Vec2{X: 86, Y: -8})
	for name, rise := range map[core.Name]float32{"plot": 0, "tree": 4, "hero": 0} {
		pose, _ := transform.NewGlobal(w).Of(named(app, name))
		equal(t, string(name), pose.Position, middle.Add(geom.Vec2{Y: rise}))
	}
	equal(t, "the plot's outline", of[tilemap.Object](app, "plot").Shape.Points, []geom.Vec2{{X: -8}, {Y: -4}, {X: 8}, {Y: 4}})
}

func dump(t *testing.T, app *core.App) string {
	var out bytes.Buffer
	must(t, app.Dump(&out))
	return out.String()
}

func TestObjectsAreNotSpawnedTwice(t *testing.T) {
	f := villageFiles()
	app := f.start(t, "--scene", "a.scene.json")
	must(t, errors.Join(app.World().Despawn(named(app, "gate")), app.Step(5)))
	f["b.scene.json"] = dump(t, app)
	equal(t, "a dump of the dump", dump(t, f.start(t, "--scene", "b.scene.json")), f["b.scene.json"])

	var snapshot archetypes.Snapshot
	must(t, app.World().Snapshot(&snapshot))
	saved, err := snapshot.MarshalBinary()
	must(t, err)
	other := f.start(t, "--scene", "a.scene.json")
	read, err := other.World().ReadSnapshot(saved)
	must(t, err)
	must(t, errors.Join(other.World().Restore(read), other.Step(5), app.Step(5)))
	hash, _ := app.Hash()
	again, _ := other.Hash()
	equal(t, "the hash after a save", again, hash)
	equal(t, "the gate", named(other, "gate"), archetypes.Entity(0))
}

func TestAMapReloadsAndReplays(t *testing.T) {
	dir, recording := villageFiles().write(t, t.TempDir()), filepath.Join(t.TempDir(), "a.replay")
	app, err := core.New([]string{"--assets", dir, "--scene", "a.scene.json", "--watch", "--record", recording}, game{})
	must(t, err)
	defer app.Close()
	count, level := app.World().Len(), named(app, "dug")
	must(t, os.WriteFile(filepath.Join(dir, "parts/chest.tx"), []byte(`<template><object type="Barrel"/></template>`), 0o666))
	for deadline := time.Now().Add(20 * time.Second); of[tilemap.Object](app, "chest").Class != "Barrel"; time.Sleep(time.Millisecond) {
		if must(t, app.Step(1)); time.Now().After(deadline) {
			t.Fatalf("nothing happened; the errors are %v", app.Errors())
		}
	}
	must(t, app.Step(3))
	equal(t, "the entities", app.World().Len(), count)
	equal(t, "the map", named(app, "dug"), level)
	played := dump(t, app)
	must(t, app.Close())

	replay, err := core.New([]string{"--replay", recording, "--headless"}, game{})
	must(t, err)
	defer replay.Close()
	must(t, replay.Run())
	equal(t, "the replay", dump(t, replay), played)
}

func TestCarelessNamesAndAShrunkSheetAreNotIgnored(t *testing.T) {
	dir := files{
		"set.tsx": `<tileset name="set" tilewidth="8" tileheight="8" tilecount="4" columns="2"><image source="sheet.png" width="16" height="16"/></tileset>`,
		"a.tmx": tmx(`<objectgroup name="things"><properties><property name="Y_Sort" type="bool" value="true"/></properties>
<object id="1" type="game.Door"><properties><property name="sped" value="2"/><property name="colour" value="red"/></properties></object></objectgroup>`),
	}.write(t, t.TempDir())
	g := rendertest.StartWith(t, []string{"--size", "16x16", "--scene", filepath.Join(dir, "a.tmx")}, game{})
	source := assets.NewOf[tilemap.Source](g.World()).Load("a.tmx")
	g.World().Spawn(tilemap.Map{Source: source, Layers: []tilemap.LayerStyle{{Name: "thing"}}})
	unnamed := g.World().Spawn(tilemap.Map{Source: source, Level: "two"})
	must(t, g.Step(1))
	g.Shot()
	if !load(t, g.App, "a.tmx").Levels[0].Layers[0].YSort {
		t.Error("Y_Sort does not sort the layer")
	}
	said := errors.Join(append(g.Errors(), errors.New(""))...).Error()
	for _, want := range []string{
		`a.tmx:4: game.Door has no field "sped", so that is kept as a plain property; did you mean "speed"?`,
		`the image of the tileset "set" is 16x8, so its tile 3, at (8,8), lies outside it`,
		`no layer or group "thing" to style; did you mean "things"?`,
		"the map of entity " + unnamed.String() + `: a.tmx has no level "two"`,
	} {
		if !strings.Contains(said, want) || strings.Contains(said, "colour") {
			t.Errorf("the game says:\n%swant %s", said, want)
		}
	}
}
