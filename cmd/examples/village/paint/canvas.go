package main

import (
	"image"
	"image/color"

	"github.com/weft-engine/weft/packages/sprite"
)

// A canvas is one picture of the sheet, with its origin at the top left.
type canvas struct {
	sheet *image.NRGBA
	sprite.Region
}

// A ramp is one colour in four shades, 0xRRGGBB, from its outline to its highlight.
type ramp [4]uint32

func (c canvas) put(x, y int, ink color.NRGBA) {
	if x >= 0 && y >= 0 && x < int(c.Width) && y < int(c.Height) {
		c.sheet.SetNRGBA(int(c.X)+x, int(c.Y)+y, ink)
	}
}

func (c canvas) dot(x, y int, rgb uint32) {
	c.put(x, y, color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255})
}

func (c canvas) box(x, y, width, height int, rgb uint32) {
	for i := range width * height {
		c.dot(x+i%width, y+i/width, rgb)
	}
}

// oval calls do for each pixel of an ellipse, with its place in the ellipse from -1 to 1.
func oval(cx, cy, rx, ry int, do func(x, y int, u, v float64)) {
	for y := cy - ry; y < cy+ry; y++ {
		for x := cx - rx; x < cx+rx; x++ {
			u, v := (float64(x-cx)+0.5)/float64(rx), (float64(y-cy)+0.5)/float64(ry)
			if u*u+v*v <= 1 {
				do(x, y, u, v)
			}
		}
	}
}

func (c canvas) shadow(rx, ry int) {
	oval(int(c.Width)/2, int(c.Height)-4, rx, ry, func(x, y int, _, _ float64) { c.put(x, y, color.NRGBA{16, 40, 40, 110}) })
}

// lump paints an outlined ball, lit from the top left.
func (c canvas) lump(cx, cy, rx, ry int, shades ramp) {
	oval(cx, cy+1, rx+1, ry+1, func(x, y int, _, _ float64) { c.dot(x, y, shades[0]) })
	oval(cx, cy, rx, ry+1, func(x, y int, u, v float64) {
		c.dot(x, y, shades[min(max(int(2.1-0.6*u-v+0.8*noise(x/2, y)), 1), 3)])
	})
}

// letters paints rows of text, in which each letter of the palette is a pixel.
func (c canvas) letters(x, y int, palette map[rune]uint32, rows ...string) {
	for j, row := range rows {
		for i, letter := range row {
			if rgb, ok := palette[letter]; ok {
				c.dot(x+i, y+j, rgb)
			}
		}
	}
}

// noise returns a number from 0 to 1 that depends only on the place.
func noise(x, y int) float64 {
	h := uint32(x)*374761393 + uint32(y)*668265263
	h = (h ^ h>>13) * 1274126177
	return float64(h>>16) / (1 << 16)
}
