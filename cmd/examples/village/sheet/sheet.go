// Package sheet says where each picture lies in sheet.png, for the program that paints it and the game that draws it.
package sheet

import "github.com/weft-engine/weft/packages/sprite"

// The sheet's size in pixels.
const (
	Width  = 256
	Height = 96
)

// Ground is how many pixels above its bottom edge a standing picture meets the ground. Its shadow takes the rest.
const Ground = 4

// A Strip is a row of pictures of one size: the frames of an animation, or the kinds of a thing.
type Strip struct {
	X, Y, Width, Height, Count uint16
}

// At returns a strip's picture, starting again after the last.
func (s Strip) At(i int) sprite.Region {
	return sprite.Region{X: s.X + uint16(i%int(s.Count))*s.Width, Y: s.Y, Width: s.Width, Height: s.Height}
}

// The sheet's strips.
var (
	Houses  = Strip{X: 0, Y: 0, Width: 64, Height: 64, Count: 2}
	Trees   = Strip{X: 128, Y: 0, Width: 32, Height: 48, Count: 4}
	Bushes  = Strip{X: 128, Y: 48, Width: 16, Height: 16, Count: 3}
	Flowers = Strip{X: 176, Y: 48, Width: 8, Height: 16, Count: 8}
	Body    = Strip{X: 0, Y: 64, Width: 16, Height: 32, Count: 4}
	Head    = Strip{X: 64, Y: 64, Width: 16, Height: 32, Count: 1}
	Staff   = Strip{X: 80, Y: 64, Width: 16, Height: 32, Count: 1}
	Dirt    = Strip{X: 96, Y: 64, Width: 32, Height: 32, Count: 3}
	Meadow  = Strip{X: 192, Y: 64, Width: 64, Height: 32, Count: 1}
)
