package bench

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/solids/collision"
	"github.com/weft-engine/weft/packages/tilemap/solids/occluders"
	"github.com/weft-engine/weft/packages/tilemap/walkable"
	"github.com/weft-engine/weft/phases"
)

// caves is a package with a square map in which half of the blocks of 4 by 4 cells are rock. The cells around its middle are the same at any size.
type caves struct {
	side     int
	geometry tilemap.Geometry
	rule     core.Package
	from     any
}

func (c caves) Info() core.Info { return core.Info{Name: "caves", Needs: []core.Package{c.rule}} }

func (c caves) Register(r *core.Registrar) {
	r.System(phases.Startup, func(sources *assets.Of[tilemap.Source], commands *archetypes.Commands) {
		rock := new(tilemap.Layer)
		for i := range c.side * c.side {
			at := tilemap.Cell{X: i % c.side, Y: i / c.side}
			if random := core.NewRand(uint64(uint16((at.X-c.side/2)>>2))<<16 | uint64(uint16((at.Y-c.side/2)>>2))); random.Chance(0.5) {
				rock.Tiles.Set(at, 1)
			}
		}
		source := sources.Add("caves", &tilemap.Source{
			Tilesets: []*tilemap.Tileset{{Width: 16, Height: 16, Count: 1, Tiles: map[int]*tilemap.TileInfo{0: {Class: "solid"}}}},
			Levels:   []*tilemap.Level{{Geometry: c.geometry, Columns: c.side, Rows: c.side, Layers: []*tilemap.Layer{rock}}},
		})
		commands.Spawn(tilemap.Map{Source: source}, c.from, core.Name("map"))
	})
}

func tileEdits(b *testing.B) {
	square, hexagon := tilemap.Geometry{Width: 16, Height: 16}, tilemap.Geometry{Orientation: tilemap.Hexagonal, Width: 28, Height: 32, Side: 16}
	b.Run("colliders", func(b *testing.B) { editSizes(b, caves{0, square, collision.Package{}, collision.FromTiles{}}) })
	b.Run("occluders", func(b *testing.B) { editSizes(b, caves{0, square, occluders.Package{}, occluders.FromTiles{}}) })
	b.Run("grid", func(b *testing.B) { editSizes(b, caves{0, square, walkable.Package{}, walkable.FromTiles{}}) })
	b.Run("graph", func(b *testing.B) { editSizes(b, caves{0, hexagon, walkable.Package{}, walkable.FromTiles{}}) })
}

// editSizes compares ticks that each turn one cell from rock to air or back, on a large map and a small one. The cells cross a chunk,
// so two of each 32 lie on a border.
func editSizes(b *testing.B, c caves) {
	const ticks = tilemap.ChunkSize
	var trials []trial
	for _, c.side = range []int{1024, 128} {
		app, err := core.New(nil, c)
		must(b, err)
		b.Cleanup(func() { must(b, app.Close()) })
		must(b, app.Step(2))
		e, _ := core.NewNames(app.World()).Find("map")
		tiles, middle := tilemap.NewTiles(app.World()), c.side/2
		trials = append(trials, trial{run: func() {
			for i := range ticks {
				l, err := tiles.Layer(e, "")
				must(b, err)
				at := tilemap.Cell{X: middle + i, Y: middle + 11}
				must(b, tiles.Set(e, "", at, 1-l.Tile(at)))
				must(b, app.Step(1))
			}
		}})
	}
	medians := race(b, trials...)
	b.ReportMetric(medians[0]/medians[1], "x-128")
	b.ReportMetric(medians[0]/ticks/1e6, "ms/edit")
}
