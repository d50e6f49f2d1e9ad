package sprite

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
)

// DefaultSize is the side of a sprite that has neither an image nor a size.
const DefaultSize = 32

// Sprite draws an image, or a white rectangle, at its entity's transform.
//
// Sprites are drawn by Z, which no parent changes; then, if y-sorted, from the top down; then by their entities'
// indices, which is the order of spawning until indices are reused. One whose place or size is not finite is not drawn.
type Sprite struct {
	Image    Image           `doc:"What to draw; none is plain white."`
	Material render.Material `doc:"A built-in material, such as additive, lit_sprite or unlit, or a file. None is default_sprite, or with a Surface lit_sprite."`
	Width    float32         `weft:"min=0" doc:"In units. Zero takes the image's width in pixels, or keeps its shape if the height is given."`
	Height   float32         `weft:"min=0" doc:"In units. Zero takes the image's height in pixels, or keeps its shape if the width is given."`
	Z        float32         `doc:"The place in the drawing order; higher is in front."`
	Pivot    geom.Vec2       `doc:"The point that lies at the entity's position, from the centre, in parts of the size: (0, -0.5) is the feet."`
	Region   Region          `doc:"The part of the image to draw."`
	Rotated  bool            `doc:"The region is stored a quarter turn clockwise, as packers do, and is drawn upright."`
	FlipX    bool            `doc:"Mirrors left and right, about the pivot."`
	FlipY    bool            `doc:"Mirrors top and bottom, about the pivot."`
	YSort    bool            `doc:"Sorts by the entity's height among sprites at the same z; lower is in front."`
	Hidden   bool            `doc:"Draws nothing."`
	Filter   Filter          `doc:"How the image looks when it is not drawn pixel for pixel."`
}

// A Region is a part of an image, such as one cell of a sprite sheet. Nothing outside it shows, at any scale.
// The zero Region is the whole image, and one that reaches past the image is cut to fit.
type Region struct {
	X      uint16 `doc:"Pixels from the image's left edge."`
	Y      uint16 `doc:"Pixels from the image's top edge."`
	Width  uint16 `doc:"In pixels; zero reaches the right edge."`
	Height uint16 `doc:"In pixels; zero reaches the bottom edge."`
}

// A Filter says how an image is sampled. Sprites with different filters still share a draw call.
type Filter uint8

const (
	// Smooth mixes neighbouring pixels, and uses mipmaps when the image is drawn small.
	Smooth Filter = iota
	// Nearest shows crisp pixels, for pixel art.
	Nearest
)

// Names returns each filter's name in files and scripts.
func (Filter) Names() []string { return []string{"smooth", "nearest"} }

// Tint multiplies the colour and alpha of its entity's sprite. Children do not inherit it.
type Tint struct {
	Color render.Color `doc:"White changes nothing."`
}

// Surface says how its entity's sprite takes light. A sprite with one and no material is drawn with [render.LitSprite].
type Surface struct {
	Normals   Image   `doc:"A normal map laid out like the sprite's image, with green up. None is flat."`
	Specular  float32 `weft:"min=0" doc:"The strength of highlights."`
	Shininess float32 `weft:"min=0" doc:"The higher, the smaller the highlights; zero means 32."`
	Steps     uint8   `doc:"The number of toon shades; zero is smooth."`
}
