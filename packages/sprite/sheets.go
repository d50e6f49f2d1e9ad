package sprite

import (
	"image"

	"github.com/weft-engine/weft/packages/sprite/internal/atlas"
	"github.com/weft-engine/weft/packages/sprite/internal/picture"
	"github.com/weft-engine/weft/render/gpu"
)

// sheets is the atlas on the GPU.
type sheets struct {
	device *gpu.Device
	atlas  atlas.Atlas
	// pages has nil for each page that holds nothing, and renewed is set when any has been replaced.
	pages   []*gpu.Texture
	renewed bool
	// failure is why a page could not be made. Nothing is written after that.
	failure error
}

// A spot is a picture and its place in the atlas.
type spot struct {
	picture *picture.Picture
	page    uint16
	at      image.Point
}

func (s spot) size() image.Point { return image.Pt(s.picture.Width, s.picture.Height) }

func newSheets(device *gpu.Device) sheets {
	return sheets{device: device, atlas: atlas.Atlas{MaxSide: min(picture.MaxSide, device.Limits().MaxTextureSize)}}
}

// put finds a place for a picture, and sends it there.
func (s *sheets) put(p *picture.Picture) spot {
	// Aligned like this, an image's small levels lie under it in the page's, and share no pixel with another's.
	page, at := s.atlas.Place(image.Pt(p.Width, p.Height), 1<<(len(p.Levels)-1))
	if page == len(s.pages) {
		s.pages = append(s.pages, nil)
	}
	if s.failure == nil {
		s.failure = s.fit(page)
	}
	found := spot{p, uint16(page), at}
	s.write(found)
	return found
}

// fit gives a page a texture of its present size.
func (s *sheets) fit(page int) (err error) {
	size, old := s.atlas.Pages[page].Size, s.pages[page]
	if old == nil {
		s.pages[page], err = s.device.NewTexture(gpu.TextureOptions{
			Label: "sprite atlas", Width: size.X, Height: size.Y, MipLevels: picture.MaxLevels, Format: gpu.RGBA8SRGB, Usage: gpu.Sampled,
		})
	} else if image.Pt(old.Size()) != size {
		s.pages[page], err = old.Enlarged(size.X, size.Y)
		old.Release()
		if s.device.Info().Software {
			// The frame's submit would wait for the copy anyway, where the budget could not count it.
			s.device.Wait()
		}
	}
	s.renewed = s.renewed || s.pages[page] != old
	return err
}

func (s *sheets) write(to spot) {
	if s.failure != nil {
		return
	}
	for level, pixels := range to.picture.Levels {
		corner := to.at.Div(1 << level)
		s.pages[to.page].Write(level, image.Rectangle{Min: corner, Max: corner.Add(to.size().Div(1 << level))}, pixels)
	}
}

func (s *sheets) free(from spot) {
	if s.atlas.Free(int(from.page), from.at, from.size()) {
		s.pages[from.page].Release()
		s.pages[from.page], s.renewed = nil, true
	}
}
