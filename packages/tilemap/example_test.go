package tilemap_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/phases"
)

type Mine struct{}

func (Mine) Info() core.Info {
	return core.Info{Name: "mine", Needs: []core.Package{tilemap.Package{}}}
}

func (Mine) Register(r *core.Registrar) {
	r.System(phases.Startup, buildMine)
	r.System(phases.ScriptExec, dig)
}

func buildMine(sources *assets.Of[tilemap.Source], c *archetypes.Commands) {
	rock := &tilemap.Layer{Name: "rock"}
	for x := range 40 {
		rock.Tiles.Set(tilemap.Cell{X: x, Y: 3}, 1)
	}
	source := sources.Add("mine", &tilemap.Source{
		Tilesets: []*tilemap.Tileset{{Width: 16, Height: 16, Count: 8, Columns: 4}},
		Levels:   []*tilemap.Level{{Geometry: tilemap.Geometry{Width: 16, Height: 16}, Layers: []*tilemap.Layer{rock}}},
	})
	c.Spawn(tilemap.Map{Source: source}, core.Name("mine"))
}

func dig(tiles *tilemap.Tiles, names *core.Names) error {
	mine, _ := names.Find("mine")
	rock, err := tiles.Layer(mine, "rock")
	if err != nil {
		return err
	}
	if at := rock.CellAt(geom.Vec2{X: 100, Y: -50}); rock.Tile(at) != 0 {
		fmt.Println("digging at", at)
		return tiles.Set(mine, "rock", at, 0)
	}
	return nil
}

func Example() {
	app, err := core.New(nil, Mine{})
	if err == nil {
		defer app.Close()
		err = app.Step(3)
	}
	fmt.Println(err)
	// Output:
	// digging at {6 3}
	// <nil>
}
