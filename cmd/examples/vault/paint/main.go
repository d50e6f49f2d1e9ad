// Paint writes the vault's pictures to assets/art. Run it with "go generate" in the vault's folder.
package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"log"
	"math"
	"os"
)

func main() {
	for name, picture := range map[string]canvas{
		"room": room(), "door": door(), "pillar": pillar(), "rug": rug(), "glow": glow(), "font": font(),
		"hero": drawn(hero), "chest": drawn(chest), "brazier": drawn(brazier), "flame": drawn(flame), "gem": drawn(gem),
	} {
		var file bytes.Buffer
		if err := png.Encode(&file, picture.NRGBA); err != nil {
			log.Fatal(err)
		}
		if err := os.WriteFile("assets/art/"+name+".png", file.Bytes(), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// A canvas is one picture, with its origin at the top left.
type canvas struct{ *image.NRGBA }

func blank(width, height int) canvas { return canvas{image.NewNRGBA(image.Rect(0, 0, width, height))} }

// box fills a rectangle with a colour, 0xRRGGBB, times light.
func (c canvas) box(x, y, width, height int, rgb uint32, light float64) {
	lit := func(shift int) uint8 { return uint8(min(float64(rgb>>shift&255)*light, 255)) }
	for i := range width * height {
		c.SetNRGBA(x+i%width, y+i/width, color.NRGBA{lit(16), lit(8), lit(0), 255})
	}
}

// noise returns a number from 0 to 1 that depends only on the place.
func noise(x, y int) float64 {
	h := uint32(x)*374761393 + uint32(y)*668265263
	h = (h ^ h>>13) * 1274126177
	return float64(h>>16) / (1 << 16)
}

// masonry returns the light on one pixel of a surface of staggered stones.
func masonry(x, y, width, height int) float64 {
	x += y / height % 2 * width / 2
	light := 0.85 + 0.25*noise(x/width, y/height) + 0.07*noise(x, y)
	switch {
	case x%width == 0 || y%height == height-1:
		return 0.6
	case y%height == 0:
		return light + 0.16
	}
	return light
}

func room() canvas {
	const width, height, wall, rim = 288, 148, 44, 6
	c := blank(width, height)
	for i := range width * height {
		x, y := i%width, i/width
		shade := 1.1 - 0.3*math.Pow(math.Hypot(float64(x-width/2)/150, float64(y-70)/100), 2)
		switch {
		case x < rim || x >= width-rim || y < rim || y >= height-rim:
			c.box(x, y, 1, 1, 0x2c2a42, masonry(x, y, 12, rim))
		case y < wall:
			c.box(x, y, 1, 1, 0x646080, shade*masonry(x, y-2, 14, 6)*(0.6+0.4*float64(y)/wall))
		default:
			shadow := min(0.55+0.08*float64(min(y-wall, x-rim, width-rim-1-x)), 1)
			c.box(x, y, 1, 1, 0x43425c, shade*shadow*masonry(x, y-wall, 20, 14))
		}
	}
	return c
}

func door() canvas {
	c := blank(28, 33)
	for i := range 28 * 33 {
		x, y := i%28, i/28
		switch r := math.Hypot(float64(x)-13.5, min(float64(y)-13.5, 0)); {
		case r < 10 && y > 20:
			c.box(x, y, 1, 1, 0x6a6486, float64(y-17)/18*(1-0.2*float64(y%3)))
		case r < 10:
			c.box(x, y, 1, 1, 0x0c0a18, 1)
		case r < 13:
			c.box(x, y, 1, 1, 0x9490ac, masonry(x+1, y, 99, 5))
		case r < 14:
			c.box(x, y, 1, 1, 0x221e34, 1)
		}
	}
	return c
}

func pillar() canvas {
	c := blank(16, 44)
	for x, light := range []float64{0.4, 0.9, 1.15, 1, 1.15, 0.9, 1, 0.75, 0.85, 0.6, 0.65, 0.35} {
		c.box(x+2, 0, 1, 44, 0x7e7a9a, light)
	}
	for _, y := range []int{0, 36} {
		c.box(0, y, 16, 8, 0x221e34, 1)
		c.box(1, y+1, 14, 6, 0x7e7a9a, 0.8)
		c.box(1, y+1, 14, 3, 0x7e7a9a, 1.2)
	}
	return c
}

// rug is grey, for a tint to dye.
func rug() canvas {
	const width, height = 97, 41
	c := blank(width, height)
	for i := range width * height {
		x, y := i%width, i/width
		edge, light := min(x, y, width-1-x, height-1-y), 0.62
		switch diamond := int(math.Abs(float64(x-width/2))/2 + math.Abs(float64(y-height/2))); {
		case edge == 0:
			light = 0.4
		case edge == 2, edge == 4 && (x+y)%2 == 0, diamond == 12, diamond == 4:
			light = 0.95
		case edge > 5 && diamond%8 < 4:
			light = 0.7
		}
		c.box(x, y, 1, 1, 0xffffff, light+0.04*noise(x, y))
	}
	return c
}

func glow() canvas {
	c := blank(64, 64)
	for i := range 64 * 64 {
		near := max(1-math.Hypot(float64(i%64)-31.5, float64(i/64)-31.5)/32, 0)
		c.SetNRGBA(i%64, i/64, color.NRGBA{255, 255, 255, uint8(80 * near * near * near)})
	}
	return c
}
