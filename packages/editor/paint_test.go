package editor_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/autotile"
	"github.com/weft-engine/weft/packages/tilemap/tiled"
)

const field = `{
  "version": 1,
  "entities": [
    {
      "name": "field",
      "components": {
        "tilemap.Map": {"source": "field.tmx"}
      }
    }
  ]
}
`

// startField edits a map of 8 by 8 empty cells, with a well on it. Its tile 2 is all moss.
func startField(t *testing.T, shape, scene string) *rig {
	t.Helper()
	return start(t, map[string]string{"field.scene.json": scene, "field.prefab.json": field, "tiles.png": halves(32, 16), "field.tmx": `
<map ` + shape + ` width="8" height="8" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="2" columns="2">
  <image source="tiles.png" width="32" height="16"/>
  <wangsets><wangset name="soil" type="corner"><wangcolor name="moss" color="#00ff00"/><wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>
 </tileset>
 <layer name="ground" width="8" height="8"><data encoding="csv">` + strings.Repeat("0,", 63) + `0</data></layer>
 <objectgroup name="things"><object id="1" name="well" x="8" y="8"/></objectgroup>
</map>`}, "--edit --scene field.scene.json", tiled.Package{}, autotile.Package{})
}

func ground(t *testing.T, w *archetypes.World) tilemap.LayerView {
	t.Helper()
	e, _ := core.NewNames(w).Find("field")
	layer, err := tilemap.NewTiles(w).Layer(e, "ground")
	if err != nil {
		t.Fatal(err)
	}
	return layer
}

// painted lists the cells that have tiles, and then how many of the map's objects there are.
func painted(t *testing.T, w *archetypes.World) (text string) {
	t.Helper()
	layer, objects := ground(t, w), 0
	for i := range 64 {
		if tile := layer.Tile(tilemap.Cell{X: i % 8, Y: i / 8}); tile != 0 {
			text += fmt.Sprintf("%d,%d=%x ", i%8, i/8, tile)
		}
	}
	for range archetypes.NewRows[struct{ Object *tilemap.Object }](w).All() {
		objects++
	}
	return fmt.Sprint(text, "objects: ", objects)
}

func TestAStrokeIsOneStepAndIsSaved(t *testing.T) {
	r := startField(t, `orientation="orthogonal"`, field)
	r.do("paint", `{"map": "@field", "points": [{"x": -90, "y": -8}, {"x": 40, "y": -8}], "tile": 1, "merge": "a"}`)
	r.equal(r.do("paint", `{"map": "@field", "points": [{"x": 40, "y": -8}, {"x": 40, "y": -24}], "tile": 1, "merge": "a"}`).Undo, "Paint tiles")
	const stroke = "0,0=1 1,0=1 2,0=1 2,1=1 objects: 1"
	r.equal(painted(t, r.World()), stroke)
	r.equal(r.do("undo", nil).Undo, "")
	r.equal([]string{r.text(), painted(t, r.World())}, []string{field, "objects: 1"})
	r.do("redo", nil)
	r.equal(painted(t, r.World()), stroke)

	r.do("paint", object{"map": "@field", "points": []geom.Vec2{{X: 900, Y: -900}, {X: 100, Y: -120}}, "block": true, "tile": 2 | tilemap.FlipX})
	r.do("paint", `{"map": "@field", "points": [{"x": 8, "y": -8}], "erase": true}`)
	r.refuses("paint", `{"map": "@field", "points": [{"x": 8, "y": -8}], "tile": 3}`, "no tileset of the map has tile 3")
	r.refuses("paint", `{"map": "@field", "points": [{"x": 8}, {"x": 1e30}], "tile": 1}`, "too long")
	r.refuses("paint", `{"map": "@well", "points": [{"x": 8}], "tile": 1}`, "made by code")
	r.do("save", nil)
	r.equal(r.read("field.scene.json"), strings.Replace(field, `"field.tmx"}`, `"field.tmx"},
        "tilemap.State": {"edits": [
          {"layer": "ground", "height": 0, "x": 1, "y": 0, "cells": [1, 1]},
          {"layer": "ground", "height": 0, "x": 2, "y": 1, "cells": [1]},
          {"layer": "ground", "height": 0, "x": 6, "y": 7, "cells": [2147483650, 2147483650]}
        ]}`, 1))

	const all = "1,0=1 2,0=1 2,1=1 6,7=80000002 7,7=80000002 objects: 1"
	r.do("open", `{"path": "field.scene.json"}`)
	r.equal(painted(t, r.World()), all)
	player, err := core.New([]string{"--headless", "--assets", r.dir, "--scene", "field.scene.json"}, tiled.Package{})
	r.must(err)
	defer func() { r.must(player.Close()) }()
	r.must(player.Step(3))
	r.equal(painted(t, player.World()), all)
}

func TestAMapInAPrefabIsPaintedWithTerrain(t *testing.T) {
	r := startField(t, `orientation="orthogonal"`, `{"entities": [{"name": "field", "prefab": "field.prefab.json"}]}`)
	r.equal(call[object](r, "call", `{"command": "tilemap.palette", "args": {"map": "@field"}}`),
		"map[columns:2 terrains:[map[name:soil/moss tile:2]] tiles:[map[image:tiles.png region:[0 0 16 16] tile:1] map[image:tiles.png region:[16 0 16 16] tile:2]]]")
	r.do("paint", `{"map": "@field", "points": [{"x": 56, "y": -56}], "terrain": "soil/moss"}`)
	r.do("paint", `{"map": "@field", "points": [{"x": 8, "y": -8}, {"x": 24, "y": -24}], "block": true, "value": 7}`)
	r.do("pause", nil)
	layer := ground(t, r.World())
	r.equal([]any{layer.Tile(tilemap.Cell{X: 3, Y: 3}), layer.Value(tilemap.Cell{X: 1, Y: 1}), layer.Value(tilemap.Cell{X: 2, Y: 1})}, "[2 7 0]")
}

func TestAFastStrokeLeavesNoGapInAnyOrientation(t *testing.T) {
	for _, shape := range []string{`"orthogonal"`, `"isometric"`, `"staggered" staggeraxis="y" staggerindex="odd"`, `"hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="8"`} {
		r := startField(t, "orientation="+shape, field)
		from, to, layer := tilemap.Cell{X: 1, Y: 1}, tilemap.Cell{X: 6, Y: 6}, ground(t, r.World())
		r.do("paint", object{"map": "@field", "points": []geom.Vec2{layer.Center(from), layer.Center(to)}, "tile": 1})
		layer = ground(t, r.World())
		joined := []tilemap.Cell{from}
		for i := 0; i < len(joined); i++ {
			for _, c := range layer.Geometry.Neighbors(nil, joined[i], false) {
				if layer.Tile(c) == 1 && !slices.Contains(joined, c) {
					joined = append(joined, c)
				}
			}
		}
		if layer.Tile(from) != 1 || !slices.Contains(joined, to) || len(joined) > 16 {
			t.Errorf("%s: the stroke is %s", shape, painted(t, r.World()))
		}
	}
}

func TestAMapsObjectIsNotNamedForItsOwner(t *testing.T) {
	r := startField(t, `orientation="orthogonal"`, field)
	r.equal(call[struct{ Rows []struct{ Kind string } }](r, "hierarchy", `{"search": "well"}`).Rows, "[{tilemap.Object}]")
}
