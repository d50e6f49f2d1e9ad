package tilemap

import (
	"errors"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
)

// maxListed is the most tiles of a palette, and maxSamples the most points at which a path is looked at.
const (
	maxListed  = 1 << 16
	maxSamples = 1 << 18
)

type tilesetArgs struct {
	Map     archetypes.Entity `doc:"The entity with the map."`
	Tileset int               `weft:"min=0" doc:"Its index among the map's."`
}

type tileList struct {
	Columns  int             `doc:"The tiles in each row of its sheet, or zero."`
	Tiles    []listedTile    `doc:"In order; at most 65,536."`
	Terrains []listedTerrain `doc:"The colours of its Wang sets."`
}

type listedTile struct {
	Tile   Tile         `doc:"As a cell holds it."`
	Image  sprite.Image `doc:"The picture that it is in."`
	Region [4]int       `doc:"Its left, top, width and height there."`
}

type listedTerrain struct {
	Name string `doc:"The set's name, a slash, and the colour's."`
	Tile Tile   `doc:"The tile that has the most of it."`
}

func listTiles(args tilesetArgs, maps *Reader) (list tileList, err error) {
	v, ok := maps.Of(args.Map)
	if !ok {
		return list, maps.explain(args.Map)
	} else if args.Tileset < 0 || args.Tileset >= len(v.Source.Tilesets) {
		return list, fmt.Errorf("the map has %d tilesets, counted from 0", len(v.Source.Tilesets))
	}
	set := v.Source.Tilesets[args.Tileset]
	var ids []int
	for id := range min(set.Count, maxListed) {
		ids = append(ids, id)
	}
	for id := range set.Tiles {
		if id >= set.Count && set.Has(id) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	for _, id := range ids[:min(len(ids), maxListed)] {
		picture, r := set.Region(id)
		list.Tiles = append(list.Tiles, listedTile{set.First + Tile(id), picture, [4]int{r.Min.X, r.Min.Y, r.Dx(), r.Dy()}})
	}
	for _, wang := range set.WangSets {
		for i, colour := range wang.Colors {
			terrain, most := listedTerrain{Name: wang.Name + "/" + colour.Name}, 0
			for _, t := range wang.Tiles {
				if n := len(slices.DeleteFunc(t.Colors[:], func(c uint8) bool { return int(c) != i+1 })); n > most {
					terrain.Tile, most = set.First+Tile(t.ID), n
				}
			}
			list.Terrains = append(list.Terrains, terrain)
		}
	}
	list.Columns = set.Columns
	return list, nil
}

type coverArgs struct {
	Map    archetypes.Entity `doc:"The entity with the map."`
	Layer  string            `doc:"The layer's name; none is the first."`
	Points []geom.Vec2       `doc:"The path, in the world."`
	Block  bool              `doc:"Gives one block, between the cells of the first point and the last."`
	Tile   Tile              `doc:"A tile, with any flips, to say where it would be drawn."`
}

type coveredBlock struct {
	Cell
	Width   int         `doc:"How many columns."`
	Height  int         `doc:"How many rows."`
	Outline []geom.Vec2 `doc:"The corners of the cells at its corners, in the world."`
	Picture []geom.Vec2 `doc:"Where the tile's top left, top right and bottom left would be in the first cell, in the world."`
}

func cover(args coverArgs, maps *Reader) (blocks []coveredBlock, err error) {
	l, err := maps.Layer(args.Map, args.Layer)
	if err != nil || len(args.Points) == 0 {
		return nil, err
	}
	if args.Block {
		a, b := l.CellAt(args.Points[0]), l.CellAt(args.Points[len(args.Points)-1])
		first, last := Cell{min(a.X, b.X), min(a.Y, b.Y)}, Cell{max(a.X, b.X), max(a.Y, b.Y)}
		if l.Columns > 0 {
			first.X, last.X = max(first.X, 0), min(last.X, l.Columns-1)
		}
		if l.Rows > 0 {
			first.Y, last.Y = max(first.Y, 0), min(last.Y, l.Rows-1)
		}
		if l.Contains(first) && l.Contains(last) {
			blocks = append(blocks, l.covered(first, last, args.Tile))
		}
		return blocks, nil
	}
	// Steps this short end in the same cell, or in one that touches it.
	step, room := min(l.Geometry.Width, l.Geometry.Height)/4, float32(maxSamples)
	from, seen := l.Pose.Local(args.Points[0]), map[Cell]bool{}
	last := l.Geometry.CellAt(from)
	visit := func(c Cell) {
		if last = c; l.Contains(c) && !seen[c] {
			seen[c], blocks = true, append(blocks, l.covered(c, c, args.Tile))
		}
	}
	visit(last)
	for _, point := range args.Points {
		to := l.Pose.Local(point)
		steps := fmath.Floor(to.Sub(from).Length()/step) + 1
		if room -= steps; !fmath.Finite(room) || room < 0 {
			return nil, errors.New("the path is too long")
		}
		for i := float32(1); i <= steps; i++ {
			if c := l.Geometry.CellAt(to.Add(from.Sub(to).Scale((steps - i) / steps))); c != last {
				visit(l.Geometry.between(last, c))
				visit(c)
			}
		}
		from = to
	}
	return blocks, nil
}

// between returns a cell that shares a side with each of two that share only a corner, or else the second.
func (g Geometry) between(a, b Cell) Cell {
	sides := g.Neighbors(nil, a, false)
	for _, c := range g.Neighbors(nil, b, false) {
		if slices.Contains(sides, c) && !slices.Contains(sides, b) {
			return c
		}
	}
	return b
}

func (l LayerView) covered(first, last Cell, tile Tile) coveredBlock {
	b := coveredBlock{Cell: first, Width: last.X - first.X + 1, Height: last.Y - first.Y + 1}
	for _, c := range slices.Compact([]Cell{first, {last.X, first.Y}, last, {first.X, last.Y}}) {
		b.Outline = l.Geometry.Outline(b.Outline, c)
	}
	for i, p := range b.Outline {
		b.Outline[i] = l.Pose.Apply(p)
	}
	if set, id := l.Source.Find(tile); set != nil {
		_, region := set.Region(id)
		size, placement := sizeOf(region), l.Source.Placement(tile, l.Geometry)
		for _, p := range [...]geom.Vec2{{Y: size.Y}, size, {}} {
			b.Picture = append(b.Picture, l.Pose.Apply(l.Geometry.Center(first).Add(placement.Apply(p))))
		}
	}
	return b
}
