package sprite

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"sort"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/sprite/internal/picture"
	"github.com/weft-engine/weft/render/gpu"
)

// textures keeps every image that is loaded on the GPU, and asks for those that sprites show and that are not.
type textures struct {
	sheets
	images *Images
	errors *archetypes.Errors

	placements map[Image]*placement
	// recent spares most look-ups in placements.
	recent         [1024]*placement
	white, magenta *placement
	// awaited lists the placements that may be waiting. The images of the first asked have been asked for.
	awaited []*placement
	asked   int
	// changed lists the placements whose sprites are due another look.
	changed []*placement

	// shown holds the placements of the images that other textures stand in for, as of a version of those.
	shown        map[Image]*placement
	shownPages   []*gpu.Texture
	shownVersion uint64

	batch []change
	// leaving lists the placements that have yet to leave a page that is being emptied.
	leaving []*placement
}

// A placement is where an image is. One that is waiting stands at the place of white, and one that has failed at magenta's.
type placement struct {
	image Image
	spot
	state state
	due   urgency
	// listed is for [painter.measure].
	listed uint64
}

type state uint8

const (
	waiting state = iota
	placed
	failed
	// A placement that is gone has been forgotten. If a sprite still shows its image, that gets a new one.
	gone
)

// A change is an image that has arrived, or with no picture, one that has failed or been freed.
type change struct {
	image   Image
	picture *Picture
}

func (t *textures) start(device *gpu.Device, images *Images, errs *archetypes.Errors) {
	*t = textures{sheets: newSheets(device), images: images, errors: errs, placements: map[Image]*placement{}}
	dot := func(rgba ...byte) *placement {
		return &placement{spot: t.put(&picture.Picture{Width: 1, Height: 1, Levels: [][]byte{rgba}}), state: placed}
	}
	t.white, t.magenta = dot(0xff, 0xff, 0xff, 0xff), dot(0xff, 0, 0xff, 0xff)
	images.Restart()
}

func (t *textures) slot(handle Image) **placement { return &t.recent[handle>>1%Image(len(t.recent))] }

func (t *textures) find(handle Image) *placement {
	if handle == 0 {
		return t.white
	}
	recent := t.slot(handle)
	if *recent == nil || (*recent).image != handle {
		if *recent = t.shown[handle]; *recent == nil {
			*recent = t.lookUp(handle)
		}
	}
	return *recent
}

func (t *textures) lookUp(handle Image) *placement {
	p := t.placements[handle]
	if p == nil {
		p = &placement{image: handle, spot: t.white.spot}
		t.placements[handle], t.awaited = p, append(t.awaited, p)
	}
	return p
}

// set changes a placement. Until its sprites are looked at again they show what it was, which is harmless only if that is nothing.
func (t *textures) set(p *placement, to state, at spot) {
	if p.due == never {
		t.changed = append(t.changed, p)
	}
	if p.due = max(p.due, soon); p.state != waiting || to == waiting || to == gone {
		p.due = atOnce
	}
	p.state, p.spot = to, at
}

// ask starts to load the images that sprites have newly shown, and in a patient frame waits for all that they show.
func (t *textures) ask() {
	unsure := t.awaited[t.asked:]
	for _, p := range unsure {
		if p.state == waiting {
			t.images.Request(p.image)
		}
	}
	if t.images.Patient() {
		unsure = t.awaited
	}
	for _, p := range unsure {
		// A failure may be older than the sprite. The library has reported it.
		if p.state == waiting && t.images.Err(p.image) != nil {
			t.set(p, failed, t.magenta.spot)
		}
	}
	t.awaited = slices.DeleteFunc(t.awaited, func(p *placement) bool { return p.state != waiting })
	t.asked = len(t.awaited)
}

// takeIn brings the GPU up to date with the library, as far as the frame's budget goes.
func (t *textures) takeIn() {
	patient := t.images.Patient()
	// A software GPU would stop the game for up to a second to clear and copy a large page.
	t.atlas.Frugal = !patient && t.device.Info().Software
	for handle, loaded := range t.images.Changes() {
		if patient {
			t.batch = append(t.batch, change{handle, loaded})
		} else {
			t.apply(change{handle, loaded})
		}
	}
	// Sampling rounds a little differently in each place, so a screenshot must not depend on which worker finished first.
	if len(t.batch) == 0 {
		return
	}
	sort.Slice(t.batch, func(i, j int) bool {
		a, b := t.batch[i], t.batch[j]
		_, first := a.picture.Size()
		_, second := b.picture.Size()
		return cmp.Or(cmp.Compare(min(first, 1), min(second, 1)), cmp.Compare(second, first), cmp.Compare(a.image, b.image)) < 0
	})
	for _, c := range t.batch {
		t.apply(c)
	}
	clear(t.batch)
	t.batch = t.batch[:0]
}

func (t *textures) apply(c change) {
	p := t.placements[c.image]
	width, height := c.picture.Size()
	if p != nil && p.state == placed {
		if p.size() == image.Pt(width, height) {
			p.picture = &c.picture.pixels
			t.write(p.spot)
			return
		}
		t.free(p.spot)
	}
	switch {
	case c.picture == nil && p == nil:
	case c.picture == nil:
		// Only asking tells a failure from a freeing, and that would load again what no sprite may show.
		t.set(p, gone, spot{})
		delete(t.placements, c.image)
		*t.slot(c.image) = nil
	case width == 0 || max(width, height) > t.atlas.MaxSide:
		t.errors.Report(fmt.Errorf("image %s is %dx%d, and this GPU takes from 1 to %d a side", t.images.Path(c.image), width, height, t.atlas.MaxSide))
		t.set(t.lookUp(c.image), failed, t.magenta.spot)
	default:
		t.set(t.lookUp(c.image), placed, t.put(&c.picture.pixels))
	}
}

// compact moves a few images off a page that is being emptied.
func (t *textures) compact(page uint16) {
	const mostImages, mostPixels = 32, 256 * 256
	on := func(p *placement) bool { return p.state == placed && p.page == page }
	if len(t.leaving) == 0 {
		t.leaving = append(t.leaving, t.white, t.magenta)
		for _, p := range t.placements {
			t.leaving = append(t.leaving, p)
		}
		t.leaving = slices.DeleteFunc(t.leaving, func(p *placement) bool { return !on(p) })
		slices.SortStableFunc(t.leaving, func(a, b *placement) int {
			return cmp.Or(cmp.Compare(b.picture.Height, a.picture.Height), cmp.Compare(a.image, b.image))
		})
	}
	for images, pixels := 0, 0; len(t.leaving) > 0 && images < mostImages && pixels < mostPixels; t.leaving = t.leaving[1:] {
		if p := t.leaving[0]; on(p) {
			images, pixels = images+1, pixels+p.picture.Width*p.picture.Height
			t.move(p)
		}
	}
}

func (t *textures) move(p *placement) {
	from := p.spot
	t.set(p, placed, t.put(p.picture))
	t.free(from)
	if p.image != 0 {
		return
	}
	for _, other := range t.placements {
		if other.spot == from {
			t.set(other, other.state, p.spot)
		}
	}
}

// firstShownPage is the page number of the first texture that stands in for an image. The atlas's own are lower.
const firstShownPage = 0x4000

// page returns the texture with a page number.
func (t *textures) page(number uint16) *gpu.Texture {
	if number >= firstShownPage {
		return t.shownPages[number-firstShownPage]
	}
	return t.pages[number]
}

// followShown makes each texture that stands in for an image a page of its own.
func (t *textures) followShown(from *Textures) {
	if t.shownVersion == from.version {
		return
	}
	for _, p := range t.shown {
		t.set(p, gone, spot{})
	}
	t.shown, t.shownPages, t.shownVersion, t.renewed = map[Image]*placement{}, nil, from.version, true
	clear(t.recent[:])
	for handle, texture := range from.shown {
		if p := t.placements[handle]; p != nil {
			t.set(p, p.state, p.spot)
			p.due = atOnce
		}
		width, height := texture.Size()
		t.shown[handle] = &placement{image: handle, state: placed, spot: spot{
			picture: &picture.Picture{Width: width, Height: height, Levels: make([][]byte, 1)},
			page:    uint16(firstShownPage + len(t.shownPages)),
		}}
		t.shownPages = append(t.shownPages, texture)
	}
}
