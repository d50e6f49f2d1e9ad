package tiled_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/maptest"
	"github.com/weft-engine/weft/packages/tilemap/internal/outline"
	"github.com/weft-engine/weft/packages/tilemap/solids"
	"github.com/weft-engine/weft/packages/tilemap/tiled"
	"github.com/weft-engine/weft/systems/transform"
)

func TestCapsules(t *testing.T) {
	xml := func(orientation, height string) string {
		return `<map orientation="` + orientation + `" width="1" height="1" tilewidth="32" tileheight="` + height + `">
<tileset firstgid="1" tilewidth="32" tileheight="32" tilecount="1" columns="1"><image source="tiles.png" width="32" height="32"/>
 <tile id="0"><objectgroup><object id="1" x="4" y="2" width="8" height="24"><capsule/></object></objectgroup></tile></tileset>
<layer name="a" width="1" height="1"><data encoding="csv">1</data></layer>
<objectgroup><object id="1" x="10" y="20" width="30" height="10"><capsule/></object></objectgroup></map>`
	}
	picture, err := os.ReadFile("../ldtk/testdata/tiles.png")
	maptest.Must(t, err)
	dir := t.TempDir()
	for name, text := range map[string]string{"tiles.png": string(picture), "a.tmx": xml("orthogonal", "32"), "slanted.tmx": xml("isometric", "16"), "a.tmj": `{
"type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 32, "tileheight": 32,
"tilesets": [{"firstgid": 1, "tilewidth": 32, "tileheight": 32, "tilecount": 1, "columns": 1, "image": "tiles.png", "imagewidth": 32, "imageheight": 32,
 "tiles": [{"id": 0, "objectgroup": {"type": "objectgroup", "objects": [{"id": 1, "x": 4, "y": 2, "width": 8, "height": 24, "capsule": true}]}}]}],
"layers": [{"type": "tilelayer", "name": "a", "width": 1, "height": 1, "data": [1]},
 {"type": "objectgroup", "objects": [{"id": 1, "x": 10, "y": 20, "width": 30, "height": 10, "capsule": true}]}]}`} {
		maptest.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	// outlines checks that some points lie at a radius from a line, and reach both of its ends.
	outlines := func(file string, points []geom.Vec2, a, b geom.Vec2, radius float32) {
		for _, p := range points {
			if nearest := (geom.Vec2{X: min(max(p.X, a.X), b.X), Y: min(max(p.Y, a.Y), b.Y)}); math.Abs(float64(p.Sub(nearest).Length()-radius)) > 0.02 {
				t.Errorf("in %s, %v is not on the capsule", file, p)
			}
		}
		if size := geom.Bounds(points).Size(); size.Sub(b.Sub(a)).Sub(geom.Vec2{X: 2 * radius, Y: 2 * radius}).Length() > 0.2 {
			t.Errorf("in %s the capsule fills %v", file, size)
		}
	}
	for _, file := range []string{"a.tmx", "a.tmj", "slanted.tmx"} {
		app := maptest.Start(t, []string{"--assets", dir}, tiled.Package{})
		e := app.World().Spawn(tilemap.Map{Source: assets.Named[tilemap.Source](file)})
		maptest.Step(t, app, 1)
		o, _ := archetypes.NewRows[struct {
			Object   *tilemap.Object
			Position *transform.Position
		}](app.World()).Single()
		if shape := o.Object.Shape; file == "slanted.tmx" {
			var unslanted []geom.Vec2
			for _, p := range shape.Points {
				unslanted = append(unslanted, geom.Vec2{X: p.X/2 - p.Y, Y: -p.Y - p.X/2})
			}
			outlines(file, unslanted, geom.Vec2{X: -10}, geom.Vec2{X: 10}, 5)
			continue
		} else if shape.Kind != tilemap.Capsule || shape.Size != (geom.Vec2{X: 30, Y: 10}) || *o.Position != (transform.Position{X: 25, Y: -25}) {
			t.Errorf("in %s the object is %+v at %v", file, shape, *o.Position)
		}
		v, _ := tilemap.NewTiles(app.World()).Of(e)
		found := outline.NewMerger(v, solids.Filter{}).Outlines(tilemap.Chunk{}, 0)
		if len(found) != 1 || !found[0].Closed {
			t.Fatalf("in %s the tile's outlines are %v", file, found)
		}
		outlines(file, found[0].Points, geom.Vec2{X: 8, Y: -22}, geom.Vec2{X: 8, Y: -6}, 4)
	}
}
