package occluders_test

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/maptest"
	"github.com/weft-engine/weft/packages/tilemap/solids/occluders"
	"github.com/weft-engine/weft/systems/transform"
)

func TestShadows(t *testing.T) {
	// A room round the corner where four chunks meet, with walls two cells thick, a window on the right and a ledge inside.
	l := &tilemap.Layer{}
	for i := range 13 * 13 {
		if x, y := i%13-6, i/13-6; max(x, -x, y, -y) > 4 {
			l.Tiles.Set(tilemap.Cell{X: x, Y: y}, 1)
		}
	}
	for c, tile := range map[tilemap.Cell]tilemap.Tile{{X: 5}: 2, {X: 6}: 2, {Y: 2}: 3} {
		l.Tiles.Set(c, tile)
	}
	window := &tilemap.TileInfo{Class: "glass", Shapes: []tilemap.TileShape{{Shape: tilemap.Shape{Kind: tilemap.Ellipse}}}}
	window.Shapes[0].Position.X, window.Shapes[0].Position.Y, window.Shapes[0].Size.X, window.Shapes[0].Size.Y = 8, 8, 16, 16
	list := []core.Package{occluders.Package{}, maptest.Game{Source: &tilemap.Source{
		Tilesets: []*tilemap.Tileset{{Width: 16, Height: 16, Count: 3, Tiles: map[int]*tilemap.TileInfo{0: {Class: "solid"}, 1: window, 2: {Class: "oneWay"}}}},
		Levels:   []*tilemap.Level{{Geometry: tilemap.Geometry{Width: 16, Height: 16}, Layers: []*tilemap.Layer{l}}},
	}}}
	for _, mirror := range []float32{1, -1} {
		app := maptest.Start(t, nil, list...)
		w := app.World()
		e := w.Spawn(maptest.Map(), occluders.FromTiles{}, transform.Position{X: 300}, transform.Scale{X: mirror, Y: 1})
		tiles := tilemap.NewTiles(w)
		layer, err := tiles.Layer(e, "")
		maptest.Must(t, err)
		w.Spawn(light.Point{Radius: 1000}, transform.Position(layer.Center(tilemap.Cell{})))
		expect := func(when string, want map[tilemap.Cell]bool) {
			t.Helper()
			maptest.Step(t, app, 1)
			for c, lit := range want {
				if got := light.NewLightAt(w).Brightness(layer.Center(c)); lit && got < 0.2 || !lit && got != 0 {
					t.Errorf("%s, mirrored by %v, cell %v has a brightness of %v", when, mirror, c, got)
				}
			}
		}
		closed := map[tilemap.Cell]bool{{X: -4, Y: -4}: true, {Y: 4}: true, {X: -6, Y: -3}: true, {X: -6, Y: 6}: true, {X: -8}: false, {X: 8}: false, {X: -8, Y: -8}: false, {X: -1, Y: 9}: false}
		expect("at first", closed)
		var snapshot archetypes.Snapshot
		maptest.Must(t, w.Snapshot(&snapshot))
		maptest.Must(t, tiles.Fill(e, "", tilemap.Cell{X: -6}, tilemap.Cell{X: -5}))
		expect("with a door", map[tilemap.Cell]bool{{X: -8}: true, {X: -8, Y: 3}: false})
		maptest.Must(t, w.Restore(&snapshot))
		expect("after a rewind", closed)
		maptest.Must(t, w.Add(e, occluders.FromTiles{Except: []string{"glass"}, Ledges: true, Dark: true, Static: true}))
		expect("with options", map[tilemap.Cell]bool{{X: 8}: true, {Y: 4}: false, {X: -5}: false, {X: -4}: true})
		maptest.Reopen(t, app, list...)
		maptest.Steady(t, app)
	}
}
