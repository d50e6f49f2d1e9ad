package autotile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/wang"
)

// Terrains describes the terrains of its entity's map that are in no Wang set. A map with only Wang sets needs none.
type Terrains struct {
	List []Terrain `doc:"The terrains."`
	Seed uint32    `doc:"Changes which of several tiles that fit is chosen. Otherwise that depends only on the cell."`
}

// A Terrain is a set of 16 or 47 tiles, or in a layer of hexagons, of 64.
type Terrain struct {
	Name    string  `doc:"What strokes call it."`
	Kind    Kind    `doc:"What its tiles depend on."`
	Layout  Layout  `doc:"How its tiles lie in their sheet."`
	Tileset string  `doc:"The name of their tileset; none is the first."`
	First   int     `weft:"min=0" doc:"The ID of the layout's top left tile."`
	Columns int     `weft:"min=0" doc:"For a numbered layout, the tiles in each of its rows. Zero means that their IDs follow each other."`
	Table   []Entry `doc:"More tiles, which are alternatives to those of the layout."`
	Border  bool    `doc:"Makes it go on past the layer's edges, for edges and blobs."`
}

// An Entry is one tile of a [Terrain].
type Entry struct {
	Mask   uint8        `doc:"Where the terrain goes on: 1 for the top, 2 for the top right, and so on clockwise to 128."`
	ID     int          `weft:"name=id,min=0" doc:"The tile, in the tileset."`
	Flips  tilemap.Tile `doc:"How the tile is flipped to suit the mask."`
	Weight float32      `doc:"How often it is chosen, against others with its mask. Zero means the tile's own probability, and less never."`
}

// A Kind is what the tiles of a [Terrain] depend on. In a layer of hexagons, [Blob] and [Edges] have 64 for the six sides,
// and [Corners] 64 for the six corners.
type Kind uint8

const (
	// Blob has 47 tiles, for which of a cell's eight neighbours are of the terrain.
	Blob Kind = iota
	// Edges has 16, for the four neighbours at its sides.
	Edges
	// Corners has 16, for which of its corners are in the terrain. Painting a cell paints all four, so it reaches into the
	// cells around. The layout's tile with no corner is not used.
	Corners
)

// Names returns each kind's name in files and scripts.
func (Kind) Names() []string { return []string{"blob", "edges", "corners"} }

// A Layout is an order of tiles in a sheet. In a layer of hexagons, [Template] and [Square] are [Clockwise].
type Layout uint8

const (
	// Template is the picture that Godot's templates have: 12 by 4 tiles for a blob, and otherwise 4 by 4.
	Template Layout = iota
	// Clockwise is in the order of the masks, whose bits go clockwise from the top.
	Clockwise
	// Rowwise is in the order of masks whose bits go row by row from the top left.
	Rowwise
	// Square is the blob that fills 7 by 7 tiles. For the other kinds it is Template.
	Square
	// Listed has only the tiles of the table.
	Listed
)

// Names returns each layout's name in files and scripts.
func (Layout) Names() []string {
	return []string{"template", "clockwise", "rowwise", "square", "listed"}
}

// An outline is as much of a layer's geometry as autotiling depends on.
type outline uint8

const (
	square outline = iota
	diamond
	pointedHexagon
	flatHexagon
)

func outlineOf(g tilemap.Geometry) outline {
	switch {
	case g.Orientation == tilemap.Orthogonal:
		return square
	case g.Orientation != tilemap.Hexagonal || g.Side == 0:
		return diamond
	case g.StaggerX:
		return flatHexagon
	}
	return pointedHexagon
}

func (o outline) hexagonal() bool { return o >= pointedHexagon }

func (k Kind) shape(o outline) wang.Shape {
	if o.hexagonal() {
		return wang.Hexagon(o == flatHexagon, k == Corners)
	}
	return wang.Square([...]uint8{0xff, wang.Sides, wang.Corners}[k])
}

// unused is a place in a layout that holds no tile.
const unused = -1

// masks returns that of each tile of the layout, and the length of its rows.
func (t *Terrain) masks(o outline) (masks []int, columns int) {
	switch {
	case t.Layout == Listed:
		return nil, 0
	case t.Layout == Clockwise || t.Layout == Rowwise || o.hexagonal():
		places := t.Kind.shape(o).Places
		for n := range 256 {
			mask := uint8(n)
			if t.Layout == Rowwise {
				mask = 0
				for i, place := range [...]Place{TopLeft, Top, TopRight, Left, Right, BottomLeft, Bottom, BottomRight} {
					mask |= uint8(n>>i&1) * place.bits()
				}
			}
			if mask&^places == 0 && (t.Kind != Blob || o.hexagonal() || wang.Reduce(mask) == mask) {
				masks = append(masks, int(mask))
			}
		}
		return masks, t.Columns
	case t.Kind == Edges:
		return []int{16, 20, 84, 80, 17, 21, 85, 81, 1, 5, 69, 65, 0, 4, 68, 64}, 4
	case t.Kind == Corners:
		return []int{32, 10, 168, 40, 136, 42, 170, 162, 2, 130, 138, 160, 0, 8, 34, 128}, 4
	case t.Layout == Square:
		return []int{
			0, 4, 92, 124, 116, 80, unused,
			16, 20, 87, 223, 241, 21, 64,
			29, 117, 85, 71, 221, 125, 112,
			31, 253, 113, 28, 127, 247, 209,
			23, 199, 213, 95, 255, 245, 81,
			5, 84, 93, 119, 215, 193, 17,
			unused, 1, 7, 197, 69, 68, 65,
		}, 7
	}
	return []int{
		16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112,
		17, 21, 85, 81, 29, 127, 253, 113, 31, 119, unused, 245,
		1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241,
		0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193,
	}, 12
}

func weight(probability float32) float64 {
	if p := cmp.Or(probability, 1); p > 0 {
		return float64(min(p, 1e9))
	}
	return 0
}

func probabilityOf(set *tilemap.Tileset, id int) float32 {
	if info := set.Tiles[id]; info != nil {
		return info.Probability
	}
	return 0
}

func (t *Terrain) compile(source *tilemap.Source, o outline) (*wang.Set, error) {
	at := slices.IndexFunc(source.Tilesets, func(s *tilemap.Tileset) bool { return s.Name == t.Tileset || t.Tileset == "" })
	if at < 0 {
		var names []string
		for _, s := range source.Tilesets {
			names = append(names, s.Name)
		}
		return nil, fmt.Errorf("the map has no tileset %.60q%s", t.Tileset, schema.Suggest(t.Tileset, names))
	} else if t.Kind > Corners || t.Layout > Listed || t.Layout == Listed && len(t.Table) == 0 {
		return nil, fmt.Errorf("it has no tiles: its kind is %d, its layout %d, and its table has %d", t.Kind, t.Layout, len(t.Table))
	}
	set, entries := source.Tilesets[at], slices.Clone(t.Table)
	masks, columns := t.masks(o)
	if columns > 0 && set.Columns > 0 && t.First%set.Columns+columns > set.Columns {
		return nil, fmt.Errorf("its %d columns, from tile %d, do not fit in the %d of the tileset %.60q", columns, t.First, set.Columns, set.Name)
	}
	for i, mask := range masks {
		if columns > 0 && set.Columns > 0 {
			i = i/columns*set.Columns + i%columns
		}
		if mask != unused && (mask != 0 || t.Kind != Corners) {
			entries = append(entries, Entry{Mask: uint8(mask), ID: t.First + i})
		}
	}
	tiles, shape := make([]wang.Tile, len(entries)), t.Kind.shape(o)
	for i, e := range entries {
		switch {
		case !set.Has(e.ID):
			return nil, fmt.Errorf("the tileset %.60q has no tile %d", set.Name, e.ID)
		case o.hexagonal() && e.Mask&^shape.Places != 0:
			return nil, fmt.Errorf("tile %d has the mask %d, and these hexagons have only the places in %d", e.ID, e.Mask, shape.Places)
		case t.Kind == Blob && !o.hexagonal():
			e.Mask = wang.Reduce(e.Mask)
		}
		tile := set.First + tilemap.Tile(e.ID) | e.Flips&tilemap.Flips
		tiles[i] = wang.Tile{Value: uint32(tile), ID: wang.Mask(e.Mask), Weight: weight(cmp.Or(e.Weight, probabilityOf(set, e.ID)))}
	}
	return wang.NewSet(tiles, shape), nil
}
