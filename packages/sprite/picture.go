package sprite

import (
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/cooked"
	"github.com/weft-engine/weft/packages/sprite/internal/picture"
)

// A Picture is the asset behind an [Image]: pixels and their mipmaps, ready for the GPU. It is loaded from a PNG or a JPEG,
// whatever the file is called, or from the cooked form of one, and has at most 8,192 pixels along a side.
type Picture struct{ pixels picture.Picture }

// Size returns the picture's size in pixels. That of nil is zero.
func (p *Picture) Size() (width, height int) {
	if p == nil {
		return 0, 0
	}
	return p.pixels.Width, p.pixels.Height
}

// Level returns the picture at its full size for level 0, and at half of the last for each later one; past the last, nothing.
// The pixels are rows of RGBA bytes from the top, not to be changed. Colour is multiplied by alpha in linear light, and stored as sRGB.
func (p *Picture) Level(level int) (width, height int, pixels []byte) {
	if p == nil || level < 0 || level >= len(p.pixels.Levels) {
		return 0, 0, nil
	}
	return p.pixels.Width >> level, p.pixels.Height >> level, p.pixels.Levels[level]
}

func load(l *assets.Loading) (*Picture, error) {
	var pixels *picture.Picture
	var err error
	if l.Cooked != nil {
		pixels, err = picture.FromCooked(l.Cooked)
	} else {
		pixels, err = picture.FromSource(l.Data)
	}
	if err != nil {
		return nil, err
	}
	return &Picture{*pixels}, nil
}

func cook(_ *assets.Loading, p *Picture) ([]cooked.Section, error) { return p.pixels.Sections(), nil }
