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
