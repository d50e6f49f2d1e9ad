package tilemap

import (
	"image"
	"sort"
	"sync"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// A Source is the asset that a [Map] shows: tilesets, and the levels that are made of them. A [Format] makes one from a file,
// and assets.Of.Add takes one made in code. Nothing changes it afterwards: edits belong to the entity.
type Source struct {
	// Tilesets are in the order of their First.
	Tilesets []*Tileset
	Levels   []*Level
	// Facts is what "weft inspect" prints, as a value for encoding/json.
	Facts any

	once   sync.Once
	err    error
	digest uint64
}

// A Level is a stack of layers. Its points have Y up, and the origin is at its top left.
type Level struct {
	Name, Class string
	Properties  schema.Value
	// Geometry is that of each layer that has none.
	Geometry Geometry
	// Columns and Rows are those of each layer that has none. With zero, there is no edge.
	Columns, Rows int
	// Bounds is the rectangle that the level fills. Zero is that around its layers' cells.
	Bounds geom.Rect
	// Position is where its top left belongs, among the other levels of its source. A [Map] does not apply it.
	Position geom.Vec2
	// Background, unless it is zero, becomes that of the picture.
	Background render.Color
	// ParallaxOrigin is where the view's middle must be for all the layers to line up.
	ParallaxOrigin geom.Vec2
	// Leftwards and Upwards reverse the order in which orthogonal tiles cover each other.
	Leftwards, Upwards bool
	// Layers go from back to front.
	Layers []*Layer

	objects *archetypes.Blueprint
}

// A Layer has any of tiles, values, an image and objects.
type Layer struct {
	// Name is made unique in its level, by "#2" and so on. Groups holds those of the groups around it, outermost first.
	Name, Class string
	Groups      []string
	Properties  schema.Value
	Geometry    Geometry
	// Columns and Rows bound the cells that can be edited, from (0, 0).
	Columns, Rows int

	// Offset moves all that is in the layer.
	Offset geom.Vec2
	// Follow is the part of the view's movement that the layer shares: 0 is fixed in the world, and 1 on the screen.
	// It is one minus a parallax factor, and changes only what is seen.
	Follow geom.Vec2
	// Tint multiplies its colours. Zero is white. Fade takes opacity away: 1 is invisible.
	Tint     render.Color
	Fade     float32
	Hidden   bool
	Material render.Material
	// YSort sorts each row of tiles among y-sorted sprites, as if it stood at the middle of its cells, raised by SortOffset.
	YSort      bool
	SortOffset float32
	// Z is its place in the drawing order. Unless OwnZ is set it is worked out: 0 if it is y-sorted, 1000 and more if it is
	// above all the layers that are, and otherwise from -1000 up.
	Z    float32
	OwnZ bool

	// Tiles holds each cell's tile, and Stacked any more that lie over that one, lowest first.
	Tiles   Grid[Tile]
	Stacked []Grid[Tile]
	// Values holds a number for each cell, which is not drawn. ValueNames says what some of them mean.
	Values     Grid[int32]
	ValueNames map[int32]string
	// Rules change tiles, of this layer or of others, when a value of this one is edited.
	Rules []Rule

	// Picture, if there is one, is drawn beneath the tiles.
	Picture *Picture
	// Objects become entities, in a source that a [Format] has made.
	Objects []Blueprint

	chunks []Chunk
}

// A Rule is told that a cell of a layer had another value until now, and calls set for each cell whose tiles that changes, lowest first.
// The view is valid until it first does so. It must depend on nothing else, and can run on several goroutines.
type Rule func(values LayerView, at Cell, was int32, set func(layer *Layer, c Cell, tiles ...Tile))

// A Picture is a layer's image. Its top left corner is at the layer's origin.
type Picture struct {
	// Image is plain white if it is zero. Region is the part to draw; zero is all.
	Image  sprite.Image
	Region image.Rectangle
	// Size is in units; zero is the region's in pixels.
	Size             geom.Vec2
	RepeatX, RepeatY bool
	// Transparent, unless it is zero, is the colour that is not drawn.
	Transparent render.Color
}

// A Blueprint is an object as a file describes it, which becomes an entity with an [Object].
type Blueprint struct {
	// ID is from 1, and unique in the level. Zero is for an object that nothing refers to.
	ID          int
	Name, Class string
	// Position is in the layer, and Angle is counter-clockwise.
	Position geom.Vec2
	Angle    float32
	Shape    Shape
	// Tile, unless it is zero, is drawn at the shape's size. Pivot is the point of it, and of the shape, that lies at
	// the position: from the centre, in parts of the size.
	Tile  Tile
	Pivot geom.Vec2
	// Hidden and Fade apply to the tile and the text.
	Hidden bool
	Fade   float32
	Text   *Label
	// Properties become components, a prefab or [Object.Properties]. Of two with one name, the later wins.
	Properties []Property
	Place
}

// A Label is an object's text, in the rectangle of its shape.
type Label struct {
	Text  string
	Size  float32
	Color render.Color
	Wrap  bool
	// AlignX and AlignY are -1 for the left or the bottom, 0 for the middle and 1 for the right or the top.
	AlignX, AlignY int
}

// A Property is a named value. A colour is the text "#rrggbb" or "#rrggbbaa", a file is its path from the asset folder,
// and a reference is an entity value that holds a [Blueprint.ID].
type Property struct {
	Name  string
	Value schema.Value
	Place
}

// A Place is where a file says something, for errors.
type Place struct {
	File string
	Line int
}

// A Shape is an outline about an origin.
type Shape struct {
	Kind   ShapeKind   `doc:"Which kind of outline."`
	Size   geom.Vec2   `doc:"The width and height of a rectangle, an ellipse or a capsule, whose middle is the origin."`
	Points []geom.Vec2 `doc:"The corners of a polygon or a polyline."`
}

// A ShapeKind is a kind of outline.
type ShapeKind uint8

// The kinds of outline. A polygon is closed, and a polyline is not.
const (
	Point ShapeKind = iota
	Rectangle
	Ellipse
	Capsule
	Polygon
	Polyline
)

// Names returns each kind's name in files and scripts.
func (ShapeKind) Names() []string {
	return []string{"point", "rectangle", "ellipse", "capsule", "polygon", "polyline"}
}

// Find returns the tileset that has a tile, and its ID there, or nil.
func (s *Source) Find(tile Tile) (set *Tileset, id int) {
	tile = tile.Plain()
	after := sort.Search(len(s.Tilesets), func(i int) bool { return s.Tilesets[i].First > tile })
	if after == 0 {
		return nil, 0
	}
	if set = s.Tilesets[after-1]; !set.Has(int(tile - set.First)) {
		return nil, 0
	}
	return set, int(tile - set.First)
}

// Info returns what a tile's tileset says of it, or nil if that is nothing.
func (s *Source) Info(tile Tile) *TileInfo {
	if set, id := s.Find(tile); set != nil {
		return set.Tiles[id]
	}
	return nil
}

// Level returns the level with a name, the first for none, or nil.
func (s *Source) Level(name string) *Level {
	for _, l := range s.Levels {
		if l.Name == name || name == "" {
			return l
		}
	}
	return nil
}
