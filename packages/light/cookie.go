package light

import (
	"math/bits"
	"slices"

	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/zeebo/xxh3"
)

// cookieTexels is the most texels in a cookie. Of a larger image, the first mipmap that has no more is used.
const cookieTexels = 512 * 512

// A cookie is one level of a picture. It implements field.Cookie.
type cookie struct {
	image         sprite.Image
	picture       *sprite.Picture
	pixels        []byte
	linear        *[256]float32
	width, height int
}

// linearTable returns the linear light of each sRGB byte.
func linearTable() *[256]float32 {
	var table [256]float32
	for i := range table {
		table[i] = render.RGB(uint8(i), 0, 0).R
	}
	return &table
}

func (c *cookie) Size() (width, height int) { return c.width, c.height }

func (c *cookie) At(x, y int) [3]float32 {
	p := c.pixels[4*(y*c.width+x):]
	return [3]float32{c.linear[p[0]], c.linear[p[1]], c.linear[p[2]]}
}

// texels returns the cookie as the GPU takes it: its size, then its colours in 16 bits a channel.
func (c *cookie) texels() [][2]uint32 {
	texels := append(make([][2]uint32, 0, 1+c.width*c.height), [2]uint32{uint32(c.width), uint32(c.height)})
	for y := range c.height {
		for x := range c.width {
			var whole [3]uint32
			for i, v := range c.At(x, y) {
				whole[i] = uint32(float32(v*0xffff) + 0.5)
			}
			texels = append(texels, [2]uint32{whole[0] | whole[1]<<16, whole[2]})
		}
	}
	return texels
}

// cookie returns an image's place in the scene, from 1. A light stays dark while its cookie is on its way,
// and goes without one that has failed, which the library reports.
func (s *survey) cookie(image sprite.Image) (place uint32, dark bool) {
	for i := range s.cookies {
		if s.cookies[i].image == image {
			return uint32(i + 1), false
		}
	}
	picture := s.images.Get(image)
	if picture == nil {
		list, waiting := &s.failed, s.images.Err(image) == nil
		if waiting {
			list = &s.awaited
		}
		if !slices.Contains(*list, image) {
			*list = append(*list, image)
		}
		return 0, waiting
	}
	if len(s.cookies) == MaxCookies {
		s.exceed(errCookies)
		return 0, false
	}
	c := cookie{image: image, picture: picture, linear: s.linear}
	for level := 0; level == 0 || c.width*c.height > cookieTexels; level++ {
		if c.width, c.height, c.pixels = picture.Level(level); c.pixels == nil {
			return 0, false
		}
	}
	s.cookies = append(s.cookies, c)
	s.Cookies = append(s.Cookies, &s.cookies[len(s.cookies)-1])
	return uint32(len(s.cookies)), false
}

// cookiesChanged reports whether an image has arrived, failed or been reloaded since the survey.
func (s *survey) cookiesChanged() bool {
	return slices.ContainsFunc(s.cookies, func(c cookie) bool { return s.images.Get(c.image) != c.picture }) ||
		slices.ContainsFunc(s.awaited, func(i sprite.Image) bool { return s.images.Get(i) != nil || s.images.Err(i) != nil }) ||
		slices.ContainsFunc(s.failed, func(i sprite.Image) bool { return s.images.Err(i) == nil })
}

// A jar keeps cookies in a storage buffer. Those that go out of use stay until it is full, so that an animation uploads each once.
type jar struct {
	buffer *gpu.Buffer
	stored []stored
	// current goes with the survey's cookies.
	current []stored
	used    int
}

type stored struct {
	picture *sprite.Picture
	start   uint32
	digest  uint64
}

func (j *jar) find(c *cookie) int {
	return slices.IndexFunc(j.stored, func(s stored) bool { return s.picture == c.picture })
}

// fill stores the cookies that are new, and reports whether there were any.
func (j *jar) fill(device *gpu.Device, cookies []cookie) (changed bool, err error) {
	const texelBytes, spare = 8, 4 * cookieTexels
	all, fresh := 1, 0
	for i := range cookies {
		size := 1 + cookies[i].width*cookies[i].height
		if all += size; j.find(&cookies[i]) < 0 {
			fresh += size
		}
	}
	if j.buffer == nil || (j.used+fresh)*texelBytes > j.buffer.Size() {
		room := min(1<<bits.Len(uint(max(all, j.used+fresh))), all+spare)
		j.buffer.Release()
		clear(j.stored)
		j.stored, j.used = j.stored[:0], 0
		if j.buffer, err = device.NewBuffer("light cookies", room*texelBytes, gpu.StorageBuffer); err != nil {
			return false, err
		}
	}
	clear(j.current)
	j.current = j.current[:0]
	for i := range cookies {
		c := &cookies[i]
		if j.find(c) < 0 {
			texels := gpu.Bytes(c.texels())
			j.buffer.Write(j.used*texelBytes, texels)
			j.stored = append(j.stored, stored{c.picture, uint32(j.used + 1), xxh3.Hash(texels)})
			j.used, changed = j.used+len(texels)/texelBytes, true
		}
		j.current = append(j.current, j.stored[j.find(c)])
	}
	return changed, nil
}
