package main

import (
	"errors"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/autotile"
	"github.com/weft-engine/weft/packages/tilemap/solids"
	"github.com/weft-engine/weft/packages/tilemap/walkable"
	"github.com/weft-engine/weft/systems/input"
)

const mapName = "town"

// Each of these names a layer and its tileset, and the middle three a terrain too.
const ground, water, road, bridge, things = "ground", "water", "road", "bridge", "things"

func openMap(sources *assets.Of[tilemap.Source], c *archetypes.Commands) {
	all := func(layer string) solids.Filter { return solids.Filter{Layers: []string{layer}} }
	c.Spawn(
		core.Name(mapName),
		tilemap.Map{Source: sources.Load("town.tmx"), Centered: true},
		autotile.Terrains{List: []autotile.Terrain{
			{Name: water, Tileset: water, Kind: autotile.Blob, Layout: autotile.Clockwise, Border: true},
			{Name: road, Tileset: road, Kind: autotile.Blob, Layout: autotile.Clockwise},
			{Name: bridge, Tileset: bridge, Kind: autotile.Edges, Layout: autotile.Clockwise},
		}},
		// Water is a cost and not a wall, so that the road over a bridge can overrule it.
		walkable.FromTiles{Layer: ground, Walls: all(things), Cost: 4, Costs: []walkable.Cost{
			{Tiles: all(water), Cost: navigation.Blocked},
			{Tiles: all(road), Cost: 1},
		}},
	)
}

// build edits the cell that is clicked. The grid follows the tiles, and the crowd the grid, by themselves.
func build(in input.State, names *core.Names, tiles *tilemap.Tiles, brush *autotile.Brush, problems *archetypes.Errors) {
	left, right := in.Pressed(input.MouseLeft), in.Pressed(input.MouseRight)
	if !left && !right {
		return
	}
	land, _ := names.Find(mapName)
	floor, err := tiles.Layer(land, ground)
	if err != nil {
		problems.Report(err)
		return
	}
	at := floor.CellAt(in.Pointer)
	has := func(name string) bool {
		layer, err := tiles.Layer(land, name)
		return err == nil && layer.Tile(at) != 0
	}
	set := func(terrain string, on bool) error {
		stroke := autotile.Stroke{Map: land, Layer: terrain, Terrain: terrain, Cell: at}
		if on {
			return brush.Paint(stroke)
		}
		return brush.Erase(stroke)
	}
	switch wet, paved := has(water), has(road); {
	case !has(ground):
	case has(things):
		err = tiles.Set(land, things, at, 0)
	case left:
		err = errors.Join(set(road, !paved), set(bridge, wet && !paved))
	default:
		err = errors.Join(set(water, !wet), set(road, false), set(bridge, false))
	}
	if err != nil {
		problems.Report(err)
	}
}
