package picture

import (
	"image"
	"image/color"
	"math"
	"sync"
)

// MaxLevels is the most levels that a picture has, the full size included.
const MaxLevels = 8

// A Picture is an image at its full size and at each half of that. Its pixels are RGBA: colour is multiplied by alpha in
// linear light, then stored as sRGB, so that filtering never shows the colour of a transparent pixel.
type Picture struct {
	Width, Height int
	// Levels holds tightly packed rows. The sides of level n are the full ones shifted right by n.
	Levels [][]byte
}

// srgb converts between sRGB bytes and 16-bit linear light.
type srgb struct {
	linear  [256]uint32
	encoded [1 << 16]uint8
}

var tables = sync.OnceValue(func() *srgb {
	toLinear := func(v float64) int {
		if v /= 255; v <= 0.04045 {
			return int(math.Round(v / 12.92 * 0xffff))
		}
		return int(math.Round(math.Pow((v+0.055)/1.055, 2.4) * 0xffff))
	}
	t, light := new(srgb), 0
	for v := range 256 {
		t.linear[v] = uint32(toLinear(float64(v)))
		for end := min(toLinear(float64(v)+0.5), len(t.encoded)); light < end; light++ {
			t.encoded[light] = uint8(v)
		}
	}
	return t
})

// New converts an image whose size [CheckSize] accepts. Its colours are taken to be sRGB.
func New(img image.Image) *Picture {
	size, t := img.Bounds().Size(), tables()
	pixels := straightPixels(img)
	for i := 0; i < len(pixels); i += 4 {
		if p := pixels[i : i+4]; p[3] != 0xff {
			for c := range 3 {
				p[c] = t.encoded[(t.linear[p[c]]*uint32(p[3])+0x7f)/0xff]
			}
		}
	}
	p := &Picture{size.X, size.Y, [][]byte{pixels}}
	for level := range levelsFor(size.X, size.Y) - 1 {
		pixels = t.halve(pixels, size.X>>level, size.Y>>level)
		p.Levels = append(p.Levels, pixels)
	}
	return p
}

// levelsFor returns how many levels are worth having. Halving an odd side loses its last pixel, which shows if there are few.
func levelsFor(width, height int) int {
	halves := func(side int) bool { return side%2 == 0 || side >= 7 }
	levels := 1
	for ; levels < MaxLevels && halves(width) && halves(height); width, height = width/2, height/2 {
		levels++
	}
	return levels
}

func straightPixels(img image.Image) []byte {
	bounds := img.Bounds()
	pixels := make([]byte, 0, 4*bounds.Dx()*bounds.Dy())
	if opaque, ok := img.(*image.RGBA); ok && opaque.Opaque() {
		img = (*image.NRGBA)(opaque)
	}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		if straight, ok := img.(*image.NRGBA); ok {
			pixels = append(pixels, straight.Pix[straight.PixOffset(bounds.Min.X, y):][:4*bounds.Dx()]...)
			continue
		}
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			c := StraightAt(img, x, y)
			pixels = append(pixels, c.R, c.G, c.B, c.A)
		}
	}
	return pixels
}

// StraightAt returns a pixel with straight alpha. It avoids the allocation of At for the types that most files decode to.
func StraightAt(img image.Image, x, y int) color.NRGBA {
	switch img := img.(type) {
	case *image.YCbCr:
		c := img.YCbCrAt(x, y)
		r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
		return color.NRGBA{R: r, G: g, B: b, A: 0xff}
	case *image.NRGBA64:
		// Converting would multiply by alpha and divide again, and lose the colour of faint pixels.
		c := img.NRGBA64At(x, y)
		return color.NRGBA{R: uint8(c.R >> 8), G: uint8(c.G >> 8), B: uint8(c.B >> 8), A: uint8(c.A >> 8)}
	case *image.Gray:
		grey := img.GrayAt(x, y).Y
		return color.NRGBA{R: grey, G: grey, B: grey, A: 0xff}
	case *image.RGBA:
		if c := img.RGBAAt(x, y); c.A == 0xff {
			return color.NRGBA(c)
		}
	}
	return color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA)
}

// halve averages each square of four pixels, in linear light.
func (t *srgb) halve(pixels []byte, width, height int) []byte {
	half := make([]byte, 0, 4*(width/2)*(height/2))
	for y := range height / 2 {
		upper, lower := pixels[2*y*4*width:], pixels[(2*y+1)*4*width:]
		for x := range width / 2 {
			a, b := upper[8*x:][:8], lower[8*x:][:8]
			for c := range 3 {
				half = append(half, t.encoded[(t.linear[a[c]]+t.linear[a[c+4]]+t.linear[b[c]]+t.linear[b[c+4]]+2)/4])
			}
			half = append(half, uint8((int(a[3])+int(a[7])+int(b[3])+int(b[7])+2)/4))
		}
	}
	return half
}
