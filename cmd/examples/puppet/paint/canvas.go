package main

import (
	"image"
	"image/color"
	"math"
)

// A shape gives a point's distance from its edge, which is negative inside.
type shape func(x, y float64) float64

func oval(cx, cy, rx, ry float64) shape {
	return func(x, y float64) float64 { return (math.Hypot((x-cx)/rx, (y-cy)/ry) - 1) * min(rx, ry) }
}

func disc(cx, cy, radius float64) shape { return oval(cx, cy, radius, radius) }

// limb joins circles, each given as x, y and radius.
func limb(n ...float64) shape {
	return func(x, y float64) float64 {
		d := math.Inf(1)
		for c := n; len(c) >= 6; c = c[3:] {
			px, py, dx, dy := x-c[0], y-c[1], c[3]-c[0], c[4]-c[1]
			t := clamp((px*dx + py*dy) / (dx*dx + dy*dy))
			px, py = px-t*dx, py-t*dy
			d = min(d, math.Sqrt(px*px+py*py)-c[2]-t*(c[5]-c[2]))
		}
		return d
	}
}

// below is all that lies under a curve.
func below(height func(x float64) float64) shape {
	return func(x, y float64) float64 { return y - height(x) }
}

func level(y float64) shape { return below(func(float64) float64 { return y }) }

// melt unites two shapes, and rounds the crease between them.
func (s shape) melt(o shape, radius float64) shape {
	return func(x, y float64) float64 {
		a, b := s(x, y), o(x, y)
		h := max(radius-math.Abs(a-b), 0) / radius
		return min(a, b) - h*h*radius/4
	}
}

func (s shape) within(o shape) shape {
	return func(x, y float64) float64 { return max(s(x, y), o(x, y)) }
}

func (s shape) less(o shape) shape {
	return func(x, y float64) float64 { return max(s(x, y), -o(x, y)) }
}

func (s shape) moved(dx, dy float64) shape {
	return func(x, y float64) float64 { return s(x-dx, y-dy) }
}

func (s shape) grown(by float64) shape { return func(x, y float64) float64 { return s(x, y) - by } }

func clamp(t float64) float64 { return min(max(t, 0), 1) }

// A canvas is a part of an image, in units, with the origin in its middle and Y up.
type canvas struct {
	*image.NRGBA
	// scale is the pixels in a unit.
	scale int
}

func newCanvas(width, height, scale int) canvas {
	return canvas{image.NewNRGBA(image.Rect(0, 0, width*scale, height*scale)), scale}
}

// part takes its corner from the image's top left.
func (c canvas) part(x, y, width, height int) canvas {
	s := c.scale
	return canvas{c.SubImage(image.Rect(x*s, y*s, (x+width)*s, (y+height)*s)).(*image.NRGBA), s}
}

// wash lays a colour, 0xRRGGBB, over each point by some part.
func (c canvas) wash(rgb uint32, cover func(x, y float64) float64) {
	r, s := c.Rect, float64(c.scale)
	for j := range r.Dy() {
		for i := range r.Dx() {
			a := clamp(cover((float64(i)+0.5-float64(r.Dx())/2)/s, (float64(r.Dy())/2-float64(j)-0.5)/s))
			if a == 0 {
				continue
			}
			old := c.NRGBAAt(r.Min.X+i, r.Min.Y+j)
			kept := float64(old.A) / 255 * (1 - a)
			mix := func(under, over uint8) uint8 { return uint8((float64(under)*kept+float64(over)*a)/(kept+a) + 0.5) }
			c.SetNRGBA(r.Min.X+i, r.Min.Y+j, color.NRGBA{mix(old.R, uint8(rgb>>16)), mix(old.G, uint8(rgb>>8)), mix(old.B, uint8(rgb)), uint8((kept+a)*255 + 0.5)})
		}
	}
}

func (c canvas) glaze(s shape, rgb uint32, alpha float64) {
	c.wash(rgb, func(x, y float64) float64 { return alpha * clamp(0.5-s(x, y)*float64(c.scale)) })
}

func (c canvas) fill(s shape, rgb uint32) { c.glaze(s, rgb, 1) }

// cutOut paints a shape with an outline.
func (c canvas) cutOut(s shape, rgb uint32) {
	c.fill(s.grown(1.1), ink)
	c.fill(s, rgb)
}

// shade darkens a shape's side that is away from a light.
func (c canvas) shade(s shape, towardsX, towardsY float64) {
	c.glaze(s.less(s.moved(towardsX, towardsY)), 0x5a2050, 0.22)
}
