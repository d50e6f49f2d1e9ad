package growth

import (
	"image"
	"math/rand/v2"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/plants/species"
)

const (
	tileSize    = 256
	tilesAcross = 4
	sheetLevels = 7
)

// A tile is one square of the sheet.
type tile int

const berryTile = tile(species.Blade) + tile(species.Cattail) + 2

func leafTile(l species.Leaf) tile     { return tile(l) }
func flowerTile(f species.Flower) tile { return tile(species.Blade) + 1 + tile(f) }

// at returns a place on the sheet. The tile's picture grows from (0.5, 0) towards (0.5, 1).
func (t tile) at(u, v float32) geom.Vec2 {
	return geom.Vec2{X: (float32(t%tilesAcross) + 0.01 + 0.98*u) / tilesAcross, Y: (float32(t/tilesAcross) + 0.01 + 0.98*v) / tilesAcross}
}

// Sheet draws the picture of every shape of leaf, flower and fruit, and returns its mip levels, largest first.
// Red is brightness, with 0.5 for a quad's own colour. Green is where the second colour shows: the bark's in a spray, and
// the fruit's in a flower. Alpha above a half is solid, and as much of each shape is solid in every level.
func Sheet() []*image.NRGBA {
	levels := make([]*image.NRGBA, sheetLevels)
	for i := range levels {
		levels[i] = image.NewNRGBA(image.Rect(0, 0, tileSize*tilesAcross>>i, tileSize*tilesAcross>>i))
	}
	c := new(canvas)
	for t := range berryTile + 1 {
		c.random = rand.New(rand.NewPCG(uint64(t), 7))
		clear(c.texels[:])
		c.draw(t)
		texels, size := c.texels[:], tileSize
		solid := coverage(texels, 1)
		for _, level := range levels {
			store(level, int(t%tilesAcross)*size, int(t/tilesAcross)*size, size, texels, gainFor(texels, solid))
			texels, size = halve(texels, size), size/2
		}
	}
	return levels
}

// A texel's tone and second colour are multiplied by its alpha.
type texel struct{ tone, second, alpha float32 }

func coverage(texels []texel, gain float32) float32 {
	solid := 0
	for _, t := range texels {
		if t.alpha*gain > 0.5 {
			solid++
		}
	}
	return float32(solid) / float32(len(texels))
}

// gainFor returns what to multiply alpha by, for a share of the texels to be solid.
func gainFor(texels []texel, solid float32) float32 {
	if len(texels) == tileSize*tileSize {
		return 1
	}
	least, most := float32(0.5), float32(4)
	for range 10 {
		if middle := (least + most) / 2; coverage(texels, middle) < solid {
			least = middle
		} else {
			most = middle
		}
	}
	return most
}

// halve averages texels in fours, in place.
func halve(texels []texel, size int) []texel {
	for i := range size * size / 4 {
		at := i/(size/2)*2*size + i%(size/2)*2
		var sum texel
		for _, t := range [4]texel{texels[at], texels[at+1], texels[at+size], texels[at+size+1]} {
			sum = texel{sum.tone + t.tone/4, sum.second + t.second/4, sum.alpha + t.alpha/4}
		}
		texels[i] = sum
	}
	return texels[:size*size/4]
}

func store(level *image.NRGBA, left, top, size int, texels []texel, gain float32) {
	for i, t := range texels {
		pixel := level.Pix[level.PixOffset(left+i%size, top+i/size):]
		pixel[0] = 128
		if t.alpha > 0 {
			pixel[0], pixel[1], pixel[3] = toByte(t.tone/t.alpha/2), toByte(t.second/t.alpha), toByte(t.alpha*gain)
		}
	}
}

func toByte(v float32) uint8 { return uint8(fmath.Clamp(v, 0, 1)*255 + 0.5) }
