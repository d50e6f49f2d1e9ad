package main

import (
	"image"
	"image/color"
	"math"
)

// A cell is side units along each axis, and shows as a diamond of twice that by that. Half is from its middle to an edge.
const side, half = 24, 12

// An ink is a colour, 0xRRGGBB. Zero paints nothing.
type ink uint32

// lit brightens a colour towards yellow, or darkens it towards blue.
func (c ink) lit(k float64) ink {
	part := func(shift int, power float64) ink {
		return ink(min(255, float64(c>>shift&255)*math.Pow(k, power))) << shift
	}
	return part(16, 1.1) | part(8, 1) | part(0, 0.65)
}

func (c ink) opaque() color.NRGBA { return color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255} }

var shadow = color.NRGBA{20, 36, 64, 96}

// chance returns a number from 0 to 1 that depends only on its arguments.
func chance(keys ...int) float64 {
	h := uint32(2166136261)
	for _, k := range keys {
		h = (h ^ uint32(k)) * 0x9e3779b1
		h ^= h >> 15
	}
	return float64(h*0x85ebca6b>>8) / (1 << 24)
}

func floor(x float64) int { return int(math.Floor(x)) }

// A canvas is one tile. Its space has u running down to the right, v down to the left and z up, from the cell's middle.
type canvas struct {
	sheet  *image.NRGBA
	frame  image.Rectangle
	middle image.Point
	depth  map[image.Point]float64
}

func (c canvas) set(p image.Point, depth float64, paint color.NRGBA) {
	if old, ok := c.depth[p]; p.In(c.frame) && (!ok || depth >= old) {
		c.depth[p] = depth
		c.sheet.SetNRGBA(p.X, p.Y, paint)
	}
}

func (c canvas) dot(u, v, z float64, paint ink) {
	if paint != 0 {
		c.set(c.middle.Add(image.Pt(floor(u-v), floor((u+v)/2-z))), u+v+z, paint.opaque())
	}
}

// ground calls do for each pixel of the tile, with the point of the ground that it shows.
func (c canvas) ground(do func(p image.Point, u, v float64)) {
	for y := c.frame.Min.Y; y < c.frame.Max.Y; y++ {
		for x := c.frame.Min.X; x < c.frame.Max.X; x++ {
			across, down := float64(x-c.middle.X)+0.5, float64(y-c.middle.Y)+0.5
			do(image.Pt(x, y), down+across/2, down-across/2)
		}
	}
}

// flat paints the cell's diamond.
func (c canvas) flat(paint func(u, v float64) ink) {
	c.ground(func(p image.Point, u, v float64) {
		if max(math.Abs(u), math.Abs(v)) < half {
			if got := paint(u, v); got != 0 {
				c.set(p, -99, got.opaque())
			}
		}
	})
}

// shade lays a rounded shadow to the right of something.
func (c canvas) shade(radius float64) {
	c.ground(func(p image.Point, u, v float64) {
		if math.Pow(math.Abs(u/radius-0.35), 3)+math.Pow(math.Abs(v/radius+0.05), 3) < 1 {
			c.set(p, -100, shadow)
		}
	})
}

// span calls do at steps fine enough to leave no pixel out.
func span(from, to float64, do func(t float64)) {
	for t := from + 0.01; t < to; t += 0.25 {
		do(t)
	}
}

func (c canvas) box(u0, v0, z0, du, dv, dz float64, paint ink) {
	span(u0, u0+du, func(u float64) {
		span(z0, z0+dz, func(z float64) { c.dot(u, v0+dv, z, paint) })
		span(v0, v0+dv, func(v float64) { c.dot(u, v, z0+dz, paint.lit(1.12)) })
	})
	span(v0, v0+dv, func(v float64) {
		span(z0, z0+dz, func(z float64) { c.dot(u0+du, v, z, paint.lit(0.72)) })
	})
}

// lathe paints a round thing, lit from the left.
func (c canvas) lathe(z0, z1 float64, radius func(z float64) float64, paint func(angle, z float64) ink) {
	span(z0, z1, func(z float64) {
		span(0, 100, func(t float64) {
			sin, cos := math.Sincos(t * math.Pi / 50)
			c.dot(radius(z)*cos, radius(z)*sin, z, paint(t*math.Pi/50, z).lit(0.9+math.Round((sin-cos)*1.4)*0.09))
		})
	})
}

// ball paints a clump in four shades.
func (c canvas) ball(u, v, z, radius float64, paint ink) {
	at := c.middle.Add(image.Pt(floor(u-v), floor((u+v)/2-z)))
	for y := -floor(radius); y <= floor(radius); y++ {
		for x := -floor(radius); x <= floor(radius); x++ {
			if rest := radius*radius - float64(x*x+y*y); rest > 0 {
				light := float64(-x-2*y)/radius*0.75 + chance(x/2, y/2, floor(z))*0.6
				c.set(at.Add(image.Pt(x, y)), u+v+z+math.Sqrt(rest), paint.lit(0.93+0.15*math.Round(max(-2, min(1.4, light)))).opaque())
			}
		}
	}
}
