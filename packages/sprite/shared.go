package sprite

import (
	"image"

	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

// Textures is the presentation resource that gives other packages images as textures of their own, outside the atlas.
// Call its methods only while a frame is drawn: in a render system, a Drawer or a material's callback.
type Textures struct {
	frame  *render.Frame
	images *Images
	number uint64
	own    map[ownKey]*ownTexture
	// shown holds the textures that stand in for images, and version counts its changes.
	shown   map[Image]*gpu.Texture
	version uint64
}

type ownKey struct {
	image  Image
	format gpu.Format
}

type ownTexture struct {
	// picture is nil for a texture of one colour.
	picture *Picture
	texture *gpu.Texture
	// asked is the last frame that wanted it.
	asked uint64
}

// keptFrames is how long a texture is kept when nothing asks for it.
const keptFrames = 600

func beginTextures(f *render.Frame, t *Textures, images *Images) {
	if f.Fresh {
		*t = Textures{frame: f, images: images, own: map[ownKey]*ownTexture{}, shown: map[Image]*gpu.Texture{}}
	}
	if t.number++; t.number%keptFrames != 0 {
		return
	}
	for key, own := range t.own {
		if t.number-own.asked >= keptFrames {
			own.texture.Release()
			delete(t.own, key)
		}
	}
}

// Of returns an image with its mipmaps, which shaders see as linear colour with premultiplied alpha. It is white for the
// zero Image, nil while the image is on its way, and magenta if that has failed. Ask in each frame that draws with it:
// a reload gives another texture, and releases the old one.
func (t *Textures) Of(img Image) *gpu.Texture { return t.find(ownKey{img, gpu.RGBA8SRGB}) }

// Raw is [Textures.Of] for an opaque image that holds data, such as a normal map: shaders see its bytes undecoded.
func (t *Textures) Raw(img Image) *gpu.Texture { return t.find(ownKey{img, gpu.RGBA8}) }

// Show makes a texture stand in for an image, on sprites and in [Textures.Of], until it is called with nil or the device
// goes. Call it in the Plan stage. There need be no such image. The texture stays the caller's to release.
func (t *Textures) Show(img Image, texture *gpu.Texture) {
	if img == 0 || t.shown[img] == texture {
		return
	}
	if t.version++; texture == nil {
		delete(t.shown, img)
	} else {
		t.shown[img] = texture
	}
}

func (t *Textures) find(key ownKey) *gpu.Texture {
	if texture := t.shown[key.image]; texture != nil {
		return texture
	}
	own := t.own[key]
	if own != nil && own.asked == t.number {
		return own.texture
	}
	picture := t.images.Get(key.image)
	if picture == nil && key.image != 0 && t.images.Err(key.image) == nil {
		return nil
	}
	if own == nil || own.picture != picture {
		if own != nil {
			own.texture.Release()
		}
		own = &ownTexture{picture: picture, texture: t.upload(key, picture)}
		t.own[key] = own
	}
	own.asked = t.number
	return own.texture
}

func (t *Textures) upload(key ownKey, picture *Picture) *gpu.Texture {
	width, height, levels := 1, 1, [][]byte{{0xff, 0xff, 0xff, 0xff}}
	if picture != nil {
		width, height, levels = picture.pixels.Width, picture.pixels.Height, picture.pixels.Levels
	} else if key.image != 0 {
		levels[0][1] = 0
	}
	texture, err := t.frame.Device.NewTexture(gpu.TextureOptions{
		Label: t.images.Path(key.image), Width: width, Height: height, MipLevels: len(levels), Format: key.format, Usage: gpu.Sampled,
	})
	if err != nil {
		t.frame.Fail(err)
		return nil
	}
	for level, pixels := range levels {
		texture.Write(level, image.Rect(0, 0, width>>level, height>>level), pixels)
	}
	return texture
}
