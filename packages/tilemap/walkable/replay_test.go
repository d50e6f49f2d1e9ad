package walkable_test

import (
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/autotile"
	"github.com/weft-engine/weft/packages/tilemap/internal/maptest"
	"github.com/weft-engine/weft/packages/tilemap/solids"
	"github.com/weft-engine/weft/packages/tilemap/solids/collision"
	"github.com/weft-engine/weft/packages/tilemap/solids/occluders"
	"github.com/weft-engine/weft/packages/tilemap/walkable"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// quarry has all the tile rules on one map. Space paints rock and D digs it, at random around the corner where four chunks meet.
type quarry struct{ tilemap.Geometry }

func (q quarry) Info() core.Info {
	rock := &tilemap.Layer{Name: "rock"}
	return core.Info{Name: "quarry", Needs: []core.Package{
		input.Package{}, autotile.Package{}, collision.Package{}, occluders.Package{}, walkable.Package{}, maptest.Game{Source: &tilemap.Source{
			Tilesets: []*tilemap.Tileset{{Width: 16, Height: 16, Count: 64}},
			Levels:   []*tilemap.Level{{Geometry: q.Geometry, Columns: 40, Rows: 40, Layers: []*tilemap.Layer{rock}}},
		}},
	}}
}

func (q quarry) Register(r *core.Registrar) {
	r.System(phases.Startup, func(c *archetypes.Commands) {
		rock := solids.Filter{Layers: []string{"rock"}}
		c.Spawn(maptest.Map(), core.Name("map"), autotile.Terrains{List: []autotile.Terrain{{Layout: autotile.Clockwise}}},
			collision.FromTiles{Surface: collision.Surface{Tiles: rock}}, occluders.FromTiles{Tiles: rock}, walkable.FromTiles{Walls: rock})
		start := transform.Position(q.Center(tilemap.Cell{X: 31, Y: 27}))
		c.Spawn(start, physics.Body{}, physics.Collider{Shape: physics.Circle, Radius: 4, Bounce: 0.5})
		c.Spawn(start, navigation.Agent{Speed: 300, Radius: 3, Goal: q.Center(tilemap.Cell{X: 32, Y: 38}), Nearest: true})
	})
	r.System(phases.ScriptExec, func(in input.State, random *core.Rand, names *core.Names, brush *autotile.Brush, tiles *tilemap.Tiles) error {
		e, _ := names.Find("map")
		s := autotile.Stroke{Map: e, Cell: tilemap.Cell{X: 29 + random.IntN(5), Y: 30 + random.IntN(4)}, Width: 2}
		switch {
		case in.Down(input.KeySpace):
			return brush.Paint(s)
		case in.Down(input.KeyD) && s.X%2 == 0:
			return brush.Erase(s)
		case in.Down(input.KeyD):
			return tiles.Set(e, "rock", s.Cell)
		}
		return nil
	})
}

func play(t *testing.T, app *core.App, from, to int) uint64 {
	live := archetypes.Resource[input.Live](app.World())
	for tick := from; tick < to; tick++ {
		key := []input.Button{input.KeySpace, input.KeySpace, input.KeyD, input.KeyW}[tick%4]
		live.Press(key)
		maptest.Step(t, app, 1)
		live.Release(key)
	}
	return maptest.Hash(t, app)
}

func TestTileRulesReplayAndRewind(t *testing.T) {
	const ticks = 32
	for _, g := range []tilemap.Geometry{maptest.Geometries()[0], maptest.Geometries()[3]} {
		file := filepath.Join(t.TempDir(), "quarry.replay")
		recorded, err := core.New([]string{"--headless", "--seed", "5", "--record", file}, quarry{g})
		maptest.Must(t, err)
		want := play(t, recorded, 0, ticks)
		if w := recorded.World(); archetypes.NewRows[struct{ O *physics.Outline }](w).Count() < 4 || archetypes.NewRows[struct{ O *light.Occluder }](w).Count() < 4 {
			t.Errorf("in %+v the strokes have not reached four chunks", g)
		}
		maptest.Must(t, recorded.Close())
		replayed := maptest.Start(t, []string{"--headless", "--replay", file, "--executor", "parallel"}, quarry{g})
		if maptest.Must(t, replayed.Run()); replayed.Ticks() != ticks || maptest.Hash(t, replayed) != want {
			t.Errorf("in %+v the replay ends otherwise, after %d ticks", g, replayed.Ticks())
		}

		app := maptest.Start(t, []string{"--seed", "5"}, quarry{g})
		play(t, app, 0, ticks/2)
		var snapshot archetypes.Snapshot
		maptest.Must(t, app.World().Snapshot(&snapshot))
		loaded := maptest.Carry(t, app, quarry{g})
		play(t, app, 1, 8)
		maptest.Must(t, app.World().Restore(&snapshot))
		if rewound, carried := play(t, app, ticks/2, ticks), play(t, loaded, ticks/2, ticks); rewound != want || carried != want {
			t.Errorf("in %+v the hash is %x; after a rewind %x, and in another game %x", g, want, rewound, carried)
		}
	}
}
