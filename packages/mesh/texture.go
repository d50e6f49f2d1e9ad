package mesh

import (
	"fmt"
	"image"
	"image/draw"
)

// MaxTextureSide is the most pixels along either side of a texture.
const MaxTextureSide = 8192

// A Texture is pixels for a [Map], with straight alpha. Its mipmaps are made for it, as sRGB or as linear data, as its use needs.
type Texture struct {
	pixels *image.NRGBA
}

// NewTexture copies an image. It fails if that is empty, or has a side longer than [MaxTextureSide].
func NewTexture(img image.Image) (*Texture, error) {
	size := img.Bounds().Size()
	if size.X < 1 || size.Y < 1 || size.X > MaxTextureSide || size.Y > MaxTextureSide {
		return nil, fmt.Errorf("the image is %dx%d, and each side must be from 1 to %d pixels", size.X, size.Y, MaxTextureSide)
	}
	t := &Texture{pixels: image.NewNRGBA(image.Rectangle{Max: size})}
	draw.Draw(t.pixels, t.pixels.Rect, img, img.Bounds().Min, draw.Src)
	return t, nil
}
