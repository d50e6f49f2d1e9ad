package tilemap

import (
	"maps"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
)

func registerCommands(r *core.Registrar) {
	r.Command("get", "Returns what a cell holds.", get)
	r.Command("set", "Replaces a cell's tiles with one, or with zero empties it.", set)
	r.Command("fill", "Replaces the tiles of a block of cells.", fill)
	r.Command("setValue", "Changes a cell's value.", setValue)
	r.Command("revert", "Undoes all of a map's edits.", revert)
	r.Command("cellAt", "Returns the cell at a point of the world.", cellAt)
	r.Command("center", "Returns the middle of a cell, in the world.", center)
	r.Command("neighbors", "Returns the cells around one, within the layer's edges.", neighbors)
	r.Command("describe", "Returns a map's size, properties, layers and tilesets.", describe)
	r.Command("palette", "Returns a tileset's tiles and terrains, for a brush.", listTiles)
	r.Command("cover", "Returns the cells that a brush's path crosses, in order and with no gap, within the layer's edges.", cover)
}

type mapArgs struct {
	Map archetypes.Entity `doc:"The entity with the map."`
}

type cellArgs struct {
	Map   archetypes.Entity `doc:"The entity with the map."`
	Layer string            `doc:"The layer's name; none is the first."`
	X     int               `doc:"The column, from the left."`
	Y     int               `doc:"The row, from the top."`
}

func (a cellArgs) cell() Cell { return Cell{a.X, a.Y} }

type cellContents struct {
	Tile       Tile         `doc:"Its lowest tile without flips, or zero."`
	Flips      Tile         `doc:"That tile's flips, which can be added to it."`
	Tileset    string       `doc:"The name of that tile's tileset."`
	Class      string       `doc:"That tile's class."`
	Properties schema.Value `doc:"That tile's properties."`
	Stack      []Tile       `doc:"All its tiles, lowest first, with their flips."`
	Value      int32        `doc:"Its value."`
}

func get(args cellArgs, maps *Reader) (c cellContents, err error) {
	l, err := maps.Layer(args.Map, args.Layer)
	if err != nil {
		return c, err
	}
	tile := l.Tile(args.cell())
	c = cellContents{Tile: tile.Plain(), Flips: tile & Flips, Stack: l.Stack([]Tile{}, args.cell()), Value: l.Value(args.cell())}
	if set, _ := l.Source.Find(tile); set != nil {
		c.Tileset = set.Name
	}
	if info := l.Source.Info(tile); info != nil {
		c.Class, c.Properties = info.Class, info.Properties
	}
	return c, nil
}

type setArgs struct {
	cellArgs
	Tile Tile `doc:"The tile, with any flips."`
}

func set(args setArgs, tiles *Tiles) error {
	return tiles.Set(args.Map, args.Layer, args.cell(), args.Tile)
}

type fillArgs struct {
	setArgs
	Width  int `weft:"min=0,max=1048576" doc:"How many columns; zero means 1."`
	Height int `weft:"min=0,max=1048576" doc:"How many rows; zero means 1."`
}

func fill(args fillArgs, tiles *Tiles) error {
	return tiles.Fill(args.Map, args.Layer, args.cell(), Cell{args.X + max(args.Width, 1) - 1, args.Y + max(args.Height, 1) - 1}, args.Tile)
}

type valueArgs struct {
	cellArgs
	Value int32 `doc:"The new value."`
}

func setValue(args valueArgs, tiles *Tiles) error {
	return tiles.SetValue(args.Map, args.Layer, args.cell(), args.Value)
}

func revert(args mapArgs, tiles *Tiles) error { return tiles.Revert(args.Map) }

type pointArgs struct {
	Map   archetypes.Entity `doc:"The entity with the map."`
	Layer string            `doc:"The layer's name; none is the first."`
	X     float32           `doc:"In the world."`
	Y     float32           `doc:"In the world."`
}

func cellAt(args pointArgs, maps *Reader) (Cell, error) {
	l, err := maps.Layer(args.Map, args.Layer)
	if err != nil {
		return Cell{}, err
	}
	return l.CellAt(geom.Vec2{X: args.X, Y: args.Y}), nil
}

func center(args cellArgs, maps *Reader) (geom.Vec2, error) {
	l, err := maps.Layer(args.Map, args.Layer)
	if err != nil {
		return geom.Vec2{}, err
	}
	return l.Center(args.cell()), nil
}

type neighborArgs struct {
	cellArgs
	Corners bool `doc:"Includes those that share only a corner."`
}

func neighbors(args neighborArgs, maps *Reader) ([]Cell, error) {
	l, err := maps.Layer(args.Map, args.Layer)
	if err != nil {
		return nil, err
	}
	inside := []Cell{}
	for _, c := range l.Geometry.Neighbors(nil, args.cell(), args.Corners) {
		if l.Contains(c) {
			inside = append(inside, c)
		}
	}
	return inside, nil
}

type mapSummary struct {
	Class      string           `doc:"The level's class."`
	Properties schema.Value     `doc:"The level's properties."`
	Bounds     geom.Rect        `doc:"The rectangle around it, in the world."`
	Layers     []layerSummary   `doc:"From back to front."`
	Tilesets   []tilesetSummary `doc:"In the order of their tiles."`
}

type layerSummary struct {
	Name        string       `doc:"Unique in the level."`
	Class       string       `doc:"The layer's class."`
	Properties  schema.Value `doc:"The layer's properties."`
	Orientation Orientation  `doc:"How its cells fit together."`
	CellSize    geom.Vec2    `doc:"The rectangle around one cell."`
	Columns     int          `doc:"Zero if it has no edge."`
	Rows        int          `doc:"Zero if it has no edge."`
	Cells       bool         `doc:"Whether it is for cells, and not for objects or a picture alone."`
	Values      []namedValue `doc:"The values that have names, in order."`
}

type namedValue struct {
	Value int32  `doc:"As a cell holds it."`
	Name  string `doc:"What it means."`
}

type tilesetSummary struct {
	Name  string `doc:"The tileset's name."`
	First Tile   `doc:"The tile of its ID 0."`
	End   int    `doc:"One more than its highest ID."`
}

func describe(args mapArgs, reader *Reader) (mapSummary, error) {
	v, ok := reader.Of(args.Map)
	if !ok {
		return mapSummary{}, reader.explain(args.Map)
	}
	s := mapSummary{Class: v.Level.Class, Properties: v.Level.Properties, Bounds: v.Bounds()}
	for _, l := range v.Level.Layers {
		g := l.Geometry
		summary := layerSummary{l.Name, l.Class, l.Properties, g.Orientation, geom.Vec2{X: g.Width, Y: g.Height}, l.Columns, l.Rows, false, nil}
		summary.Cells = len(l.chunks) > 0 || len(l.Objects) == 0 && l.Picture == nil
		for _, value := range slices.Sorted(maps.Keys(l.ValueNames)) {
			summary.Values = append(summary.Values, namedValue{value, l.ValueNames[value]})
		}
		s.Layers = append(s.Layers, summary)
	}
	for _, set := range v.Source.Tilesets {
		s.Tilesets = append(s.Tilesets, tilesetSummary{set.Name, set.First, set.End()})
	}
	return s, nil
}
