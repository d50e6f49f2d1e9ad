package shapes

import (
	"cmp"
	"math"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes/internal/heap"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/figure"
)

// NineSlice draws an image at any size: its corners stay as they are, and its edges and centre fill the rest.
// If the borders do not fit in the size, the whole image shrinks until they do, so that the corners keep their shape.
type NineSlice struct {
	Image     sprite.Image    `doc:"What to draw; none is plain white."`
	Region    sprite.Region   `doc:"The part of the image to use."`
	Filter    sprite.Filter   `doc:"How the image looks when it is not drawn pixel for pixel."`
	Borders   Borders         `doc:"Where the region is cut."`
	Width     float32         `weft:"min=0" doc:"In units; zero takes the region's."`
	Height    float32         `weft:"min=0" doc:"In units; zero takes the region's."`
	Pivot     geom.Vec2       `doc:"The point that lies at the entity's position, from the centre, in parts of the size."`
	PixelSize float32         `weft:"min=0" doc:"How many units a pixel of the image is drawn, in corners and tiles; zero means 1."`
	Edges     Slicing         `doc:"How the edges fill their length."`
	Center    Slicing         `doc:"How the centre fills its area."`
	Hollow    bool            `doc:"Leaves the centre out."`
	Color     render.Color    `doc:"Multiplies the image. All zeros means white."`
	Material  render.Material `doc:"A built-in material or a file; none is default_sprite."`
	Z         float32         `doc:"The place in the drawing order; higher is in front."`
	YSort     bool            `doc:"Sorts by the entity's height among things at the same z; lower is in front."`
	Hidden    bool            `doc:"Draws nothing."`
}

// Borders are the widths of the four edges of a [NineSlice]. Where two overlap, the right or the bottom one is cut to fit.
type Borders struct {
	Left   uint16 `doc:"In pixels of the image."`
	Top    uint16 `doc:"In pixels of the image."`
	Right  uint16 `doc:"In pixels of the image."`
	Bottom uint16 `doc:"In pixels of the image."`
}

// Slicing says how a part of a [NineSlice] fills its place.
type Slicing uint8

const (
	// Stretch draws it once.
	Stretch Slicing = iota
	// Tile repeats it from the top left, and cuts the last repeat short.
	Tile
)

// Names returns each way's name in files and scripts.
func (Slicing) Names() []string { return []string{"stretch", "tile"} }

// Tiled fills a rectangle with repeats of an image, from its top left corner. It costs the same however many those are.
type Tiled struct {
	Image    sprite.Image    `doc:"What to draw; none is plain white."`
	Region   sprite.Region   `doc:"The part of the image to repeat."`
	Filter   sprite.Filter   `doc:"How the image looks when it is not drawn pixel for pixel."`
	Width    float32         `weft:"min=0" doc:"In units; zero takes one tile's."`
	Height   float32         `weft:"min=0" doc:"In units; zero takes one tile's."`
	Pivot    geom.Vec2       `doc:"The point that lies at the entity's position, from the centre, in parts of the size."`
	Tile     geom.Vec2       `doc:"The size of one repeat, in units. Zero takes the region's size in pixels, or keeps its shape if one side is given."`
	Offset   geom.Vec2       `doc:"Moves the tiles within the rectangle, in units."`
	Color    render.Color    `doc:"Multiplies the image. All zeros means white."`
	Material render.Material `doc:"A built-in material or a file; none is default_sprite."`
	Z        float32         `doc:"The place in the drawing order; higher is in front."`
	YSort    bool            `doc:"Sorts by the entity's height among things at the same z; lower is in front."`
	Hidden   bool            `doc:"Draws nothing."`
}

func (n *NineSlice) build(p *painter, f *figure.Figure, k *kept) {
	if !p.show(f, k, "NineSlice", look{n.Color, n.Material, n.Z, n.YSort, n.Hidden}) {
		return
	}
	from, b, s := source{n.Image, n.Region, n.Filter}, n.Borders, &p.sketch
	region := p.measure(k, from)
	left, top := min(float32(b.Left), region.X), min(float32(b.Top), region.Y)
	right, bottom := min(float32(b.Right), region.X-left), min(float32(b.Bottom), region.Y-top)
	style := heap.Word{number(n.Edges == Tile), number(n.Center == Tile), number(n.Hollow)}
	p.digest.numbers(left, top, right, bottom, n.Width, n.Height, n.Pivot.X, n.Pivot.Y, n.PixelSize, style[0], style[1], style[2])
	if !p.stale(k) {
		return
	}
	if region.X > 0 && s.checkSizes("pixelSize", n.PixelSize) {
		scale := cmp.Or(n.PixelSize, 1)
		size := geom.Vec2{X: cmp.Or(n.Width, region.X*scale), Y: cmp.Or(n.Height, region.Y*scale)}
		scale = min(scale, size.X/(left+right), size.Y/(top+bottom))
		s.addPanel(from, size, n.Pivot,
			heap.Word{left, top, right, bottom}, heap.Word{left * scale, top * scale, right * scale, bottom * scale},
			heap.Word{max(region.X-left-right, 1) * scale, max(region.Y-top-bottom, 1) * scale}, style)
	}
	p.commit(f, k, "NineSlice", n.Image)
}

func (t *Tiled) build(p *painter, f *figure.Figure, k *kept) {
	if !p.show(f, k, "Tiled", look{t.Color, t.Material, t.Z, t.YSort, t.Hidden}) {
		return
	}
	from, s := source{t.Image, t.Region, t.Filter}, &p.sketch
	region := p.measure(k, from)
	p.digest.numbers(t.Width, t.Height, t.Pivot.X, t.Pivot.Y, t.Tile.X, t.Tile.Y, t.Offset.X, t.Offset.Y)
	if !p.stale(k) {
		return
	}
	if region.X > 0 && s.checkSizes("tile", t.Tile.X, t.Tile.Y) && s.checkNumbers("offset", t.Offset.X, t.Offset.Y) {
		tile := geom.Vec2{X: cmp.Or(t.Tile.X, t.Tile.Y*region.X/region.Y, region.X), Y: cmp.Or(t.Tile.Y, t.Tile.X*region.Y/region.X, region.Y)}
		// An offset that has grown for hours must not cost the shader its precision.
		wrap := func(offset, period float32) float32 { return float32(math.Mod(float64(offset), float64(period))) }
		s.addPanel(from, geom.Vec2{X: cmp.Or(t.Width, tile.X), Y: cmp.Or(t.Height, tile.Y)}, t.Pivot, heap.Word{}, heap.Word{},
			heap.Word{tile.X, tile.Y, wrap(t.Offset.X, tile.X), wrap(-t.Offset.Y, tile.Y)}, heap.Word{1, 1})
	}
	p.commit(f, k, "Tiled", t.Image)
}

// addPanel adds a rectangle. panel.wgsl says what the words are.
func (s *sketch) addPanel(from source, size, pivot geom.Vec2, borders, drawn, tile, style heap.Word) {
	if !s.checkSizes("width", size.X) || !s.checkSizes("height", size.Y) || !s.checkNumbers("pivot", pivot.X, pivot.Y) {
		return
	}
	center := pivot.Mul(size).Scale(-1)
	s.bounds = geom.Rect{Min: center, Max: center}.Grow(size.Scale(0.5))
	s.elements = append(s.elements, element{kind: kindPanel, shape: s.begin(white(), from)})
	s.words = append(s.words, heap.Word{s.bounds.Min.X, s.bounds.Max.Y, size.X, size.Y}, borders, drawn, tile, style)
}
