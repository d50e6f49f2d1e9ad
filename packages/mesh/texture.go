package mesh

import (
	"image"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/mesh/internal/texels"
)

// A Texture is pixels for a [Map], with straight alpha and at most 8,192 along a side. Its mipmaps are made for it, as sRGB
// or as linear data, as its use needs. The GPU holds equal textures once.
type Texture struct{ image *texels.Image }

// NewTexture copies an image. It fails if that is empty or too large.
func NewTexture(img image.Image) (*Texture, error) { return textureOf(texels.New(img)) }

// DecodeTexture reads a PNG or a JPEG, and checks its size before it decodes any pixel.
func DecodeTexture(data []byte) (*Texture, error) { return textureOf(texels.Decode(data)) }

// ReadTexture is [DecodeTexture] for a file that a loader's asset names, which a pack may have cooked.
// A change to the file reloads that asset.
func ReadTexture(from *assets.Loading, file assets.Reference) (*Texture, error) {
	contents, err := from.Read(file)
	var t *Texture
	switch {
	case texels.IsCooked(contents.Cooked): // Read gives it with an error, since it has no plain bytes.
		t, err = textureOf(texels.FromCooked(contents.Cooked))
	case err != nil:
		return nil, err
	default:
		t, err = DecodeTexture(contents.Data)
	}
	if err != nil {
		return nil, &document.Error{File: contents.Path, Err: err}
	}
	return t, nil
}

func textureOf(img *texels.Image, err error) (*Texture, error) {
	if err != nil {
		return nil, err
	}
	return &Texture{img}, nil
}

// Size returns the texture's size in pixels. That of nil is zero.
func (t *Texture) Size() (width, height int) {
	if t == nil || t.image == nil {
		return 0, 0
	}
	return t.image.Width, t.image.Height
}
