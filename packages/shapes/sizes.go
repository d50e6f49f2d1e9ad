package shapes

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
)

// imageSizes follows the images whose sizes shapes depend on, since those change when an image arrives or reloads.
type imageSizes map[sprite.Image]*imageSize

type imageSize struct{ width, height, users int }

// refresh reports whether any size has changed.
func (sizes imageSizes) refresh(textures *sprite.Textures) (changed bool) {
	for image, size := range sizes {
		if size.users == 0 {
			delete(sizes, image)
		} else if size.read(textures, image) {
			changed = true
		}
	}
	return changed
}

func (size *imageSize) read(textures *sprite.Textures, image sprite.Image) (changed bool) {
	was := *size
	if texture := textures.Of(image); texture != nil {
		size.width, size.height = texture.Size()
	}
	return *size != was
}

func (sizes imageSizes) release(image sprite.Image) {
	if image != 0 {
		sizes[image].users--
	}
}

// measure returns the size in pixels of a region, or zero while its image is on its way, and adds both to the digest.
func (p *painter) measure(k *kept, from source) geom.Vec2 {
	if k.measured != from.image {
		p.sizes.release(k.measured)
		if k.measured = from.image; from.image != 0 {
			if p.sizes[from.image] == nil {
				p.sizes[from.image] = new(imageSize)
				p.sizes[from.image].read(p.textures, from.image)
			}
			p.sizes[from.image].users++
		}
	}
	// With no image, or one that has failed, there is a single pixel.
	region := geom.Vec2{X: sprite.DefaultSize, Y: sprite.DefaultSize}
	if size := p.sizes[from.image]; size != nil && size.width*size.height != 1 {
		region = geom.Vec2{X: span(from.region.X, from.region.Width, size.width), Y: span(from.region.Y, from.region.Height, size.height)}
	}
	p.digest.source(from)
	p.digest.numbers(region.X, region.Y)
	return region
}

// span cuts one side of a region to fit its image, as the shader does.
func span(start, length uint16, side int) float32 {
	rest := side - min(int(start), max(side-1, 0))
	if length == 0 {
		return float32(rest)
	}
	return float32(min(int(length), rest))
}
