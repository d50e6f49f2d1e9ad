package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"log"
	"math"
	"strings"
)

const ink = 0x2a2140

// A canvas is a picture or a part of one, with its own origin at the top left.
type canvas struct{ *image.NRGBA }

func newCanvas(width, height int) canvas {
	return canvas{image.NewNRGBA(image.Rect(0, 0, width, height))}
}

// cell returns a square of a sheet that is 16 of them wide.
func (c canvas) cell(i int) canvas {
	return canvas{c.SubImage(image.Rect(0, 0, 16, 16).Add(image.Pt(i%16*16, i/16*16))).(*image.NRGBA)}
}

func (c canvas) save(name string) {
	var file bytes.Buffer
	if err := png.Encode(&file, c.NRGBA); err != nil {
		log.Fatal(err)
	}
	save(name, file.Bytes())
}

func (c canvas) each(do func(x, y int)) {
	for i := range c.Rect.Dx() * c.Rect.Dy() {
		do(i%c.Rect.Dx(), i/c.Rect.Dx())
	}
}

func (c canvas) glaze(x, y int, rgb uint32, alpha float64) {
	if alpha > 0 {
		c.SetNRGBA(c.Rect.Min.X+x, c.Rect.Min.Y+y, color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), uint8(255 * alpha)})
	}
}

func (c canvas) dot(x, y int, rgb uint32) { c.glaze(x, y, rgb, 1) }

// oval calls do for each pixel of an ellipse, with its place in that from -1 to 1.
func (c canvas) oval(cx, cy, rx, ry float64, do func(x, y int, u, v float64)) {
	c.each(func(x, y int) {
		if u, v := (float64(x)+0.5-cx)/rx, (float64(y)+0.5-cy)/ry; u*u+v*v <= 1 {
			do(x, y, u, v)
		}
	})
}

// ball paints an outlined ellipse in three shades, lit from the top left.
func (c canvas) ball(cx, cy, rx, ry float64, outline uint32, shades [3]uint32, rough float64) {
	c.oval(cx, cy, rx+1, ry+1, func(x, y int, _, _ float64) { c.dot(x, y, outline) })
	c.oval(cx, cy, rx, ry, func(x, y int, u, v float64) {
		c.dot(x, y, shades[int(2.99*unit(0.48-0.18*u-0.36*v+rough*(noise(x/2, y)-0.5)))])
	})
}

func (c canvas) shadow(cx, cy, rx, ry float64) {
	c.oval(cx, cy, rx, ry, func(x, y int, _, _ float64) { c.glaze(x, y, 0x14302c, 0.45) })
}

// letters paints rows of text with spaces between them, in which each letter is a pixel.
func (c canvas) letters(x, y int, rows string) {
	palette := map[rune]uint32{
		'#': ink, 'o': 0xf58a3c, 'O': 0xcf5f32, 'w': 0xfff4e0, 'b': 0x4a8fe0, 'B': 0x3563b0, 'y': 0xffd95a, 'p': 0xff8fa8,
		'g': 0x3f9a55, 'G': 0x8fd968, 'c': 0x7df0f0, 'C': 0x2fa9d6,
	}
	for j, row := range strings.Fields(rows) {
		for i, letter := range row {
			if rgb, ok := palette[letter]; ok {
				c.dot(x+i, y+j, rgb)
			}
		}
	}
}

func unit(n float64) float64 { return min(max(n, 0), 1) }

func mix(a, b uint32, part float64) (rgb uint32) {
	for shift := 0; shift < 24; shift += 8 {
		rgb |= uint32(math.Round(float64(a>>shift&255)*(1-part)+float64(b>>shift&255)*part)) << shift
	}
	return rgb
}

// noise returns a number from 0 to 1 that depends only on the place.
func noise(x, y int) float64 {
	h := uint32(x+7)*2654435761 ^ uint32(y+3)*2246822519
	h = (h ^ h>>15) * 3266489917
	return float64(h>>16) / (1 << 16)
}

// These are the hero, a fox: its head from three sides, and its body at rest and in two strides.
const (
	face    = `.##......##. #ow#....#wo# #ooo####ooo# #oooooooooo# #oo#oooo#oo# #wo#oooo#ow# #wwww##wwww# .#wwwwwwww#. ..#bbbbbb#..`
	nape    = `.##......##. #oO#....#Oo# #ooo####ooo# #oooooooooo# #oooooooooo# #oooooooooo# #OooooooooO# .#OOOOOOOO#. ..#bbbbbb#..`
	profile = `..##...##... .#ow#.#ow#.. .#ooo#oooo#. .#oooooooo#. .#oooo#oo#o# .#Oooo#oo#o# .#Oowwwww#w# ..#wwwwwww#. ..#bbbbbb#..`
	tail    = `##.. #w#. #wo# .#oo ..##`
)

func (c canvas) fox(y int, head string, stride int) {
	if head == profile {
		c.letters(1, y+7, tail)
	}
	legs := []string{`..#Oo##oO#.. ..###..###..`, `.#Oo#..###.. .###........`, `..###..#oO#. ........###.`}[stride]
	c.letters(2, y, head+` .#oBBwwBBo#. ..#oowwoo#.. ..#oooooo#.. `+legs)
}

func (c canvas) slime(bottom float64, frame int) {
	squash := float64(frame)
	c.ball(8, bottom-5+squash/2, 5.5+squash, 4.2-squash/2, ink, [3]uint32{0x8a4bc4, 0xb36ee8, 0xdba6ff}, 0)
	c.letters(5, int(bottom)-7+frame, `w...w. #...#. #...#.`)
}

func (c canvas) flowers(y int, petal string) {
	bloom := strings.ReplaceAll(`.p. pyp .p. .g. Gg.`, "p", petal)
	c.letters(2, y, bloom)
	c.letters(9, y+1, bloom)
}

func leaves() [3]uint32 { return [3]uint32{0x2f7a4d, 0x48a456, 0x7fd064} }

func tree() canvas {
	c := newCanvas(40, 48)
	c.shadow(20, 43, 13, 4)
	c.each(func(x, y int) {
		if x >= 17 && x < 23 && y > 24 && y < 45 {
			c.dot(x, y, []uint32{0x4a3030, 0xa06a44, 0x8a5638, 0x8a5638, 0x6b4232, 0x4a3030}[x-17])
		}
	})
	for _, b := range [][3]float64{{20, 12, 10}, {10, 21, 8}, {30, 21, 8}, {20, 23, 10}} {
		c.ball(b[0], b[1], b[2], b[2]*0.9, 0x225a44, leaves(), 0.3)
	}
	return c
}
