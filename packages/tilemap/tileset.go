package tilemap

import (
	"image"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// A Tile is what a cell holds: a tileset's [Tileset.First] plus an ID in that tileset, with any flips. Zero is none.
// The bits are those of Tiled's global IDs.
type Tile uint32

// The flips. A tile is transposed first, then mirrored. In a hexagonal layer it is mirrored first, then turned clockwise.
const (
	FlipX     Tile = 1 << 31
	FlipY     Tile = 1 << 30
	Transpose Tile = 1 << 29
	Turn60         = Transpose
	Turn120   Tile = 1 << 28
	// Flips has all of them.
	Flips = FlipX | FlipY | Transpose | Turn120
)

// Plain returns the tile without its flips.
func (t Tile) Plain() Tile { return t &^ Flips }

// A Tileset is a sheet of tiles of one size, a collection of images, or both.
type Tileset struct {
	Name, Class string
	Properties  schema.Value
	// First is the [Tile] of ID 0. Zero follows on from the tileset before, or is 1.
	First Tile

	// Image is the sheet. It has Count tiles of Width by Height pixels, in rows of Columns, or with zero in one row.
	// With no image they are white.
	Image                         sprite.Image
	Width, Height, Count, Columns int
	// Margin is the pixels around the sheet's tiles, and Spacing those between them.
	Margin, Spacing int
	// Transparent, unless it is zero, is the colour in the images that is not drawn.
	Transparent render.Color

	// Offset moves each tile, whose bottom left corner otherwise lies at that of the rectangle around its cell. Y is up.
	Offset geom.Vec2
	// FitCell draws tiles at the size of their cells. KeepShape makes that, and a [Decal]'s size, keep their proportions.
	FitCell, KeepShape bool

	// Tiles holds, by ID, those that have more to say. One with an Image or a Region of its own can be beyond Count.
	Tiles    map[int]*TileInfo
	WangSets []WangSet
	// MayFlipX, MayFlipY and MayTurn say what autotiling can do to a tile, and PreferPlain that it does so only if it must.
	MayFlipX, MayFlipY, MayTurn, PreferPlain bool
}

// TileInfo is what a tileset says of one tile.
type TileInfo struct {
	Class      string
	Properties schema.Value
	// Image and Region, unless they are zero, replace the sheet and the tile's part of it. An Image needs a Region.
	Image  sprite.Image
	Region image.Rectangle
	// Transparent replaces the tileset's, for the tile's own Image.
	Transparent render.Color
	// Offset is added to the tileset's. Fade takes opacity away: 1 is invisible.
	Offset geom.Vec2
	Fade   float32
	// Shapes are for collision. They are in pixels from the tile's bottom left corner, with Y up: see [Source.Placement].
	Shapes []TileShape
	// Frames, if there are any, are shown in turn in the tile's place, at its size.
	Frames []Frame
	// Probability weighs the tile against others that autotiling could choose. Zero means 1, and less than that never.
	Probability float32
}

// A TileShape is one of a tile's collision shapes.
type TileShape struct {
	Name, Class string
	Properties  schema.Value
	// The shape is turned by Angle, counter-clockwise, and then moved to Position.
	Position geom.Vec2
	Angle    float32
	Shape
}

// A Frame is one step of a tile's animation.
type Frame struct {
	// ID is that of a tile in the same tileset.
	ID           int
	Milliseconds int
}

// A WangSet says which terrain lies along each side, and at each corner, of some tiles.
type WangSet struct {
	Name, Class string
	Properties  schema.Value
	// Edges and Corners say which places of a [WangTile] count.
	Edges, Corners bool
	Colors         []WangColor
	Tiles          []WangTile
}

// A WangColor is one terrain.
type WangColor struct {
	Name, Class string
	Properties  schema.Value
	Color       render.Color
	// Probability is as for a [TileInfo].
	Probability float32
}

// A WangTile gives a tile's terrains, clockwise from the top: top, top right, right, and so on.
type WangTile struct {
	ID int
	// Colors count from 1; zero is none.
	Colors [8]uint8
}

// Has reports whether there is a tile with an ID.
func (t *Tileset) Has(id int) bool {
	if id >= 0 && id < t.Count {
		return true
	}
	info := t.Tiles[id]
	return info != nil && !info.Region.Empty()
}

// Region returns the image that a tile is in, and its part of that.
func (t *Tileset) Region(id int) (sprite.Image, image.Rectangle) {
	if info := t.Tiles[id]; info != nil && info.Image != 0 {
		return info.Image, info.Region
	} else if info != nil && !info.Region.Empty() {
		return t.Image, info.Region
	}
	column, row := id, 0
	if t.Columns > 0 {
		column, row = id%t.Columns, id/t.Columns
	}
	x, y := t.Margin+column*(t.Width+t.Spacing), t.Margin+row*(t.Height+t.Spacing)
	return t.Image, image.Rect(x, y, x+t.Width, y+t.Height)
}

// End returns one more than the highest ID.
func (t *Tileset) End() int {
	end := t.Count
	for id := range t.Tiles {
		if t.Has(id) {
			end = max(end, id+1)
		}
	}
	return end
}

// A Placement takes points from one space to another.
type Placement struct{ Origin, AxisX, AxisY geom.Vec2 }

// Apply returns where a point goes.
func (p Placement) Apply(point geom.Vec2) geom.Vec2 {
	return p.Origin.Add(p.AxisX.Scale(point.X)).Add(p.AxisY.Scale(point.Y))
}

// Placement takes the pixels of a tile, from its bottom left corner with Y up, to where they are drawn from the middle of
// its cell. It covers flips, offsets and fitting. It is zero for a tile that no tileset has.
func (s *Source) Placement(tile Tile, g Geometry) Placement {
	set, id := s.Find(tile)
	if set == nil {
		return Placement{}
	}
	_, region := set.Region(id)
	cell, box := geom.Vec2{X: g.Width, Y: g.Height}, sizeOf(region)
	if set.FitCell {
		box = cell
	}
	middle := box
	if tile&Transpose != 0 && g.Orientation != Hexagonal {
		middle = geom.Vec2{X: box.Y, Y: box.X}
	}
	return set.fit(id, tile, box, middle.Sub(cell).Scale(0.5), g.Orientation == Hexagonal)
}

func sizeOf(r image.Rectangle) geom.Vec2 { return geom.Vec2{X: float32(r.Dx()), Y: float32(r.Dy())} }

// fit places a tile in a box around a middle.
func (t *Tileset) fit(id int, flips Tile, box, middle geom.Vec2, hexagonal bool) Placement {
	_, region := t.Region(id)
	size, offset := sizeOf(region), t.Offset
	scale := geom.Vec2{X: box.X / size.X, Y: box.Y / size.Y}
	if t.KeepShape {
		scale = geom.Vec2{X: min(scale.X, scale.Y), Y: min(scale.X, scale.Y)}
	}
	if info := t.Tiles[id]; info != nil {
		offset = offset.Add(info.Offset)
	}
	p := Placement{AxisX: flipped(geom.Vec2{X: scale.X}, flips, hexagonal), AxisY: flipped(geom.Vec2{Y: scale.Y}, flips, hexagonal)}
	p.Origin = middle.Add(offset.Mul(scale)).Sub(p.Apply(size.Scale(0.5)))
	return p
}

func flipped(v geom.Vec2, flips Tile, hexagonal bool) geom.Vec2 {
	if flips&Transpose != 0 && !hexagonal {
		v = geom.Vec2{X: -v.Y, Y: -v.X}
	}
	if flips&FlipX != 0 {
		v.X = -v.X
	}
	if flips&FlipY != 0 {
		v.Y = -v.Y
	}
	const sin60 = 0.8660254
	cos, sin := float32(0.5), float32(sin60)
	switch turn := flips & (Turn60 | Turn120); {
	case !hexagonal || turn == 0:
		return v
	case turn == Turn120:
		cos = -0.5
	case turn != Turn60:
		cos, sin = -1, 0
	}
	return v.Scale(cos).Sub(v.Perp().Scale(sin))
}
