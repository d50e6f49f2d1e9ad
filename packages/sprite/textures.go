package sprite

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/sprite/internal/atlas"
	"github.com/weft-engine/weft/packages/sprite/internal/picture"
	"github.com/weft-engine/weft/render/gpu"
)

// textures keeps the images that sprites use in atlas pages on the GPU. An image is placed when it is first needed.
type textures struct {
	images *Images
	errors *archetypes.Errors
	atlas  atlas.Atlas
	pages  []*gpu.Texture
	placed map[Image]*placement
	// recent spares most look-ups in placed.
	recent [64]*placement
	// waiting lists the placements that are not on the GPU yet.
	waiting        []*placement
	white, magenta *placement
	added, dropped uint64
}

// A placement is where an image is. One for a missing image stands at the place of magenta.
type placement struct {
	image   Image
	picture *picture.Picture
	page    uint16
	at      image.Point
	missing bool
}

// follow catches up with changes to the images, and reports whether any sprite may now look different.
func (t *textures) follow() (changed bool) {
	im := t.images
	if t.placed == nil || t.dropped != im.dropped {
		t.startOver()
		return true
	}
	if t.added == im.added {
		return false
	}
	t.added = im.added
	for handle, p := range t.placed {
		switch now := im.pictures[handle]; {
		case now == nil || now == p.picture:
		case p.missing:
			delete(t.placed, handle)
			clear(t.recent[:])
			changed = true
		default:
			p.picture, t.waiting = now, append(t.waiting, p)
		}
	}
	return changed
}

func (t *textures) startOver() {
	for _, page := range t.pages {
		page.Release()
	}
	*t = textures{
		images: t.images, errors: t.errors, atlas: atlas.Atlas{MaxSide: t.atlas.MaxSide},
		placed: map[Image]*placement{}, added: t.images.added, dropped: t.images.dropped,
	}
	dot := func(c color.NRGBA) *placement {
		img := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		img.SetNRGBA(0, 0, c)
		return t.place(0, picture.New(img))
	}
	t.white, t.magenta = dot(color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}), dot(color.NRGBA{R: 0xff, B: 0xff, A: 0xff})
}

func (t *textures) place(handle Image, p *picture.Picture) *placement {
	// Aligned like this, an image's small levels lie under it in the page's, and share no pixel with another's.
	page, at := t.atlas.Place(image.Pt(p.Width, p.Height), 1<<(len(p.Levels)-1))
	placed := &placement{image: handle, picture: p, page: uint16(page), at: at}
	t.waiting = append(t.waiting, placed)
	return placed
}

func (t *textures) find(handle Image) *placement {
	if handle == 0 {
		return t.white
	}
	recent := &t.recent[handle>>1%Image(len(t.recent))]
	if *recent == nil || (*recent).image != handle {
		*recent = t.lookUp(handle)
	}
	return *recent
}

func (t *textures) lookUp(handle Image) *placement {
	if placed := t.placed[handle]; placed != nil {
		return placed
	}
	p, name := t.images.pictures[handle], t.images.nameOf(handle)
	switch {
	case p == nil:
		t.errors.Report(fmt.Errorf("a sprite shows %q, which was never added to sprite.Images, or was removed%s", name, t.images.hint()))
	case max(p.Width, p.Height) > t.atlas.MaxSide:
		t.errors.Report(fmt.Errorf("image %s is %dx%d, and this GPU takes at most %d a side", name, p.Width, p.Height, t.atlas.MaxSide))
	default:
		t.placed[handle] = t.place(handle, p)
		return t.placed[handle]
	}
	t.placed[handle] = &placement{image: handle, picture: t.magenta.picture, page: t.magenta.page, at: t.magenta.at, missing: true}
	return t.placed[handle]
}

// upload sends what is waiting to the GPU, and reports whether any page is a new texture.
func (t *textures) upload(device *gpu.Device) (renewed bool, err error) {
	if len(t.waiting) == 0 {
		return false, nil
	}
	for i, page := range t.atlas.Pages {
		if i == len(t.pages) {
			t.pages = append(t.pages, nil)
		} else if width, height := t.pages[i].Size(); image.Pt(width, height) == page.Size {
			continue
		}
		if err := t.renew(device, i); err != nil {
			return false, err
		}
		renewed = true
	}
	for _, p := range t.waiting {
		for level, pixels := range p.picture.Levels {
			corner := image.Pt(p.at.X>>level, p.at.Y>>level)
			size := image.Pt(p.picture.Width>>level, p.picture.Height>>level)
			t.pages[p.page].Write(level, image.Rectangle{Min: corner, Max: corner.Add(size)}, pixels)
		}
	}
	t.waiting = t.waiting[:0]
	return renewed, nil
}

// renew gives a page a texture of its present size, and lists all its images as waiting.
func (t *textures) renew(device *gpu.Device, page int) error {
	size := t.atlas.Pages[page].Size
	texture, err := device.NewTexture(gpu.TextureOptions{
		Label: "sprite atlas", Width: size.X, Height: size.Y, MipLevels: picture.MaxLevels, Format: gpu.RGBA8SRGB, Usage: gpu.Sampled,
	})
	if err != nil {
		return err
	}
	t.pages[page].Release()
	t.pages[page] = texture
	t.waiting = slices.DeleteFunc(t.waiting, func(p *placement) bool { return int(p.page) == page })
	for _, p := range append(slices.Collect(maps.Values(t.placed)), t.white, t.magenta) {
		if int(p.page) == page && !p.missing {
			t.waiting = append(t.waiting, p)
		}
	}
	return nil
}
