package main

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
)

// An ink is a colour, 0xRRGGBB. Zero paints nothing.
type ink uint32

const outline ink = 0x24162e

func (a ink) mix(b ink, t float64) ink {
	t = clamp(t)
	part := func(shift int) ink { return ink(float64(a>>shift&255)*(1-t)+float64(b>>shift&255)*t+0.5) << shift }
	return part(16) | part(8) | part(0)
}

// A ramp is the shades of one stuff, from dark to light, or the stops of a gradient.
type ramp []ink

// at returns the nearest shade.
func (r ramp) at(t float64) ink { return r[int(clamp(t)*float64(len(r)-1)+0.5)] }

// bands returns a gradient in so many steps, with dithered edges.
func (r ramp) bands(t, steps float64, x, y int) ink {
	t = clamp(dither(t, steps, x, y)) * float64(len(r)-1)
	i := min(int(t), len(r)-2)
	return r[i].mix(r[i+1], t-float64(i))
}

func dither(t, steps float64, x, y int) float64 {
	bayer := [4][4]float64{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}
	return math.Round(t*steps+(bayer[y&3][x&3]/15-0.5)*0.6) / steps
}

func clamp(t float64) float64 { return max(0, min(1, t)) }
func floor(x float64) int     { return int(math.Floor(x)) }
func round(x float64) int     { return floor(x + 0.5) }
func wrap(i, n int) int       { return (i%n + n) % n }

// wave is a sine of a number of turns.
func wave(turns float64) float64 { return math.Sin(2 * math.Pi * turns) }

// chance returns a number from 0 to 1 that depends only on its arguments.
func chance(keys ...int) float64 {
	h := uint32(0x811c9dc5)
	for _, k := range keys {
		h = (h ^ uint32(k)) * 0x9e3779b1
		h ^= h >> 15
	}
	return float64(h*0x85ebca6b>>8) / (1 << 24)
}

// noise is smooth, goes from 0 to 1, and repeats after period along x.
func noise(x, y float64, period, seed int) float64 {
	i, j := floor(x), floor(y)
	ease := func(t float64) float64 { return t * t * (3 - 2*t) }
	u, v := ease(x-float64(i)), ease(y-float64(j))
	row := func(j int) float64 {
		return chance(wrap(i, period), j, seed)*(1-u) + chance(wrap(i+1, period), j, seed)*u
	}
	return row(j)*(1-v) + row(j+1)*v
}

// rough is three octaves of noise.
func rough(x, y float64, period, seed int) float64 {
	return (4*noise(x, y, period, seed) + 2*noise(2*x, 2*y, 2*period, seed+1) + noise(4*x, 4*y, 4*period, seed+2)) / 7
}

// A canvas is a picture whose origin can be anywhere, such as at a figure's feet. Y goes down.
type canvas struct {
	*image.NRGBA
	// repeats brings what leaves at one side back at the other.
	repeats bool
}

func blank(w, h int) canvas { return around(w, h, 0, 0) }

// around returns a canvas whose origin is x and y from its top left.
func around(w, h, x, y int) canvas {
	return canvas{NRGBA: image.NewNRGBA(image.Rect(-x, -y, w-x, h-y))}
}

func (c canvas) has(x, y int) bool {
	if c.repeats {
		x = wrap(x, c.Rect.Dx())
	}
	return c.NRGBAAt(x, y).A > 0
}

func (c canvas) dot(x, y int, paint ink) { c.veil(x, y, paint, 1) }

// veil lays a translucent pixel over what is there.
func (c canvas) veil(x, y int, paint ink, alpha float64) {
	if alpha = clamp(alpha); paint == 0 || alpha == 0 {
		return
	}
	if c.repeats {
		x = wrap(x, c.Rect.Dx())
	}
	old := c.NRGBAAt(x, y)
	sum := alpha + float64(old.A)/255*(1-alpha)
	paint = (ink(old.R)<<16 | ink(old.G)<<8 | ink(old.B)).mix(paint, alpha/sum)
	c.SetNRGBA(x, y, color.NRGBA{uint8(paint >> 16), uint8(paint >> 8), uint8(paint), uint8(sum*255 + 0.5)})
}

func (c canvas) each(do func(x, y int)) {
	for y := c.Rect.Min.Y; y < c.Rect.Max.Y; y++ {
		for x := c.Rect.Min.X; x < c.Rect.Max.X; x++ {
			do(x, y)
		}
	}
}

func (c canvas) fill(paint func(x, y int) ink) { c.each(func(x, y int) { c.dot(x, y, paint(x, y)) }) }

func (c canvas) box(x, y, w, h int, paint ink) {
	for i := range max(w, 0) * max(h, 0) {
		c.dot(x+i%w, y+i/w, paint)
	}
}

// oval gives paint each pixel's place within it, from -1 to 1.
func (c canvas) oval(x, y, rx, ry float64, paint func(u, v float64) ink) {
	for py := floor(y - ry); py <= floor(y+ry); py++ {
		for px := floor(x - rx); px <= floor(x+rx); px++ {
			if u, v := (float64(px)+0.5-x)/rx, (float64(py)+0.5-y)/ry; u*u+v*v <= 1 {
				c.dot(px, py, paint(u, v))
			}
		}
	}
}

func flat(paint ink) func(u, v float64) ink { return func(_, _ float64) ink { return paint } }

// ball shades an oval as if it were lit from the top right.
func (r ramp) ball(u, v float64) ink { return r.at(0.62 + 0.22*u - 0.45*v - 0.2*(u*u+v*v)) }

// stroke draws a line whose radius goes from r0 to r1.
func (c canvas) stroke(x0, y0, x1, y1, r0, r1 float64, paint func(u, v float64) ink) {
	steps := math.Ceil(math.Hypot(x1-x0, y1-y0)*2) + 1
	for i := 0.0; i <= steps; i++ {
		t := i / steps
		r := max(r0+(r1-r0)*t, 0.62)
		c.oval(x0+(x1-x0)*t, y0+(y1-y0)*t, r, r, paint)
	}
}

// stamp draws rows of letters, with spaces between the rows, in the inks that the letters stand for.
func (c canvas) stamp(x, y int, rows string, inks map[rune]ink) {
	for j, row := range strings.Fields(rows) {
		for i, letter := range row {
			c.dot(x+i, y+j, inks[letter])
		}
	}
}

// edge draws a line round all that is there.
func (c canvas) edge(paint ink) {
	var rim []image.Point
	c.each(func(x, y int) {
		if !c.has(x, y) && (c.has(x-1, y) || c.has(x+1, y) || c.has(x, y-1) || c.has(x, y+1)) {
			rim = append(rim, image.Pt(x, y))
		}
	})
	for _, p := range rim {
		c.dot(p.X, p.Y, paint)
	}
}

// rim lights the pixels that have nothing next to them in one direction.
func (c canvas) rim(dx, dy int, paint ink, alpha float64) {
	c.each(func(x, y int) {
		if c.has(x, y) && !c.has(x+dx, y+dy) && y+dy >= c.Rect.Min.Y {
			c.veil(x, y, paint, alpha)
		}
	})
}

// glow lays a halo of a few rings.
func (c canvas) glow(x, y, radius float64, paint ink, strength float64) {
	for py := floor(y - radius); py <= floor(y+radius); py++ {
		for px := floor(x - radius); px <= floor(x+radius); px++ {
			near := clamp(1 - math.Hypot(float64(px)+0.5-x, float64(py)+0.5-y)/radius)
			c.veil(px, py, paint, dither(near*near, 10, px, py)*strength)
		}
	}
}

// grid lays pictures of one size out in rows.
func grid(cells []canvas, columns int) canvas {
	size := cells[0].Rect.Size()
	all := blank(columns*size.X, (len(cells)+columns-1)/columns*size.Y)
	for i, c := range cells {
		at := image.Pt(i%columns*size.X, i/columns*size.Y)
		draw.Draw(all, image.Rectangle{at, at.Add(size)}, c, c.Rect.Min, draw.Src)
	}
	return all
}
