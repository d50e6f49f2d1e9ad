package main

import (
	"image"
	"image/color"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/render"
)

// shade paints a picture of a size in units, with so many pixels to each, from a function of a point about its middle.
func shade(size geom.Vec2, density float32, at func(geom.Vec2) render.Color) image.Image {
	width, height := int(size.X*density), int(size.Y*density)
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			if c := at(vec((float32(x)+0.5)/float32(width)-0.5, 0.5-(float32(y)+0.5)/float32(height)).Mul(size)); c.A > 0 {
				r, g, b, a := c.SRGB()
				img.SetNRGBA(x, y, color.NRGBA{R: r, G: g, B: b, A: a})
			}
		}
	}
	return img
}

// ramp goes from 0 to 1 as a distance crosses zero, over a width.
func ramp(distance, width float32) float32 { return fmath.Clamp(distance/width+0.5, 0, 1) }

func skyAt(p geom.Vec2) render.Color {
	low := 1 - ramp(p.Y-130, 700)
	c := render.RGB(26, 36, 84).Lerp(render.RGB(84, 78, 140), low).Lerp(render.RGB(244, 150, 116), fmath.Pow(low, 5))
	sun := p.Sub(vec(-430, 10)).Length()
	c = c.Lerp(render.RGB(255, 200, 150), 0.5*fmath.Exp(-sun/90)).Lerp(render.RGB(255, 236, 200), ramp(46-sun, 6))
	for i, hill := range []render.Color{render.RGB(134, 92, 130), render.RGB(92, 68, 116), render.RGB(58, 50, 94)} {
		ridge := float32(-30-75*i) + float32(110*fmath.Fractal2(uint64(i+3), p.X/420, 0.5, 3))
		c = c.Lerp(hill, ramp(ridge-p.Y, 5))
	}
	return c
}

func landAt(p geom.Vec2) render.Color {
	x := max(p.X, -halfWidth)
	ground := groundAt(x)
	if p.Y > ground+30 {
		return render.Color{}
	}
	depth := (ground - p.Y) / fmath.Hypot(1, (groundAt(x+1)-groundAt(x-1))/2)
	strata := ramp(fmath.Noise2(1, p.X/260, p.Y/16), 0.3)
	soil := render.RGB(46, 34, 52).Lerp(render.RGB(54, 40, 58), strata).Lerp(render.RGB(22, 18, 34), ramp(level-100-p.Y, 260))
	top := render.RGB(92, 170, 112).Lerp(render.RGB(84, 66, 84), ramp(level-22-p.Y, 20))
	return soil.Lerp(top, ramp(9-depth, 1.5)).WithAlpha(ramp(depth, 1.5))
}

// A figure is a collider's form.
type figure struct {
	physics.Collider
	points []geom.Vec2
}

// depth returns how far inside the figure a point is.
func (f figure) depth(p geom.Vec2) float32 {
	if f.Shape == physics.Polygon {
		nearest, sign := float32(1e9), float32(-1)
		for i, a := range f.points {
			side, to := f.points[(i+1)%len(f.points)].Sub(a), p.Sub(a)
			nearest = min(nearest, to.Sub(side.Scale(fmath.Clamp(to.Dot(side)/side.Dot(side), 0, 1))).Length())
			if to.Y < 0 != (to.Y < side.Y) && side.Cross(to)*side.Y > 0 {
				sign = -sign
			}
		}
		return sign * nearest
	}
	half := f.half()
	corner := min(half.X, half.Y)
	if f.Shape == physics.Box {
		corner /= 6
	}
	x, y := fmath.Abs(p.X)-half.X+corner, fmath.Abs(p.Y)-half.Y+corner
	return corner - fmath.Hypot(max(x, 0), max(y, 0)) - min(max(x, y), 0)
}

// half returns how far the figure reaches from its middle.
func (f figure) half() geom.Vec2 {
	half := vec(max(f.Width/2, f.Radius), max(f.Height/2, f.Radius))
	for _, p := range f.points {
		half = vec(max(half.X, fmath.Abs(p.X)), max(half.Y, fmath.Abs(p.Y)))
	}
	return half
}

// paint returns the figure's picture, lit from above and with a dark rim, and its size in units.
func (f figure) paint(m Material) (image.Image, geom.Vec2) {
	const density, soft = 3, 0.5
	size := f.half().Add(vec(1, 1)).Scale(2)
	rim := min(1.4, size.Y/14)
	return shade(size, density, func(p geom.Vec2) render.Color {
		depth := f.depth(p)
		facing := (f.depth(p.Add(vec(0.3, -0.5))) - depth) * 2 * (1 - ramp(depth-float32(2.6*rim), soft))
		c := f.surface(m, p, depth).Lerp(render.RGB(255, 255, 255), 0.2*max(facing, 0))
		dark := max(0.4*max(-facing, 0), 0.8*ramp(rim-depth, soft))
		return c.Lerp(render.RGB(14, 10, 24), dark).WithAlpha(ramp(depth, soft))
	}), size
}

// surface returns a material's colour at a point. Stone and rubber get theirs from a tint.
func (f figure) surface(m Material, p geom.Vec2, depth float32) render.Color {
	spot := func(at geom.Vec2, radius float32) float32 { return ramp(radius-p.Sub(at).Length(), 0.5) }
	switch m {
	case wood:
		grain := render.RGB(196, 138, 84).Lerp(render.RGB(160, 104, 62), ramp(fmath.Noise2(2, p.X/14, p.Y), 0.6))
		return grain.Lerp(render.RGB(60, 44, 44), spot(vec(-10, 0), 1.4)+spot(vec(10, 0), 1.4))
	case iron:
		return render.RGB(70, 78, 102).Lerp(render.RGB(190, 200, 226), fmath.Exp(-p.Sub(vec(-0.3, 0.35).Scale(f.Radius)).Length()/11))
	case paintwork:
		glass := ramp(min(p.Y-15, depth-4, fmath.Abs(p.X+8)-2), 0.5)
		body := render.RGB(232, 64, 70).Lerp(render.RGB(255, 238, 220), ramp(1.6-fmath.Abs(p.Y-3), 0.5))
		return body.Lerp(render.RGB(170, 224, 246), glass).Lerp(render.RGB(255, 230, 120), spot(vec(58, 2), 4.5))
	case tyre:
		spokes := ramp(fmath.Cos(5*p.Angle())*p.Length()/5, 0.5) * ramp(p.Length()-4, 0.5) * spot(geom.Vec2{}, 9)
		return render.RGB(40, 40, 50).Lerp(render.RGB(214, 220, 232), spot(geom.Vec2{}, 11)-float32(0.9*spokes))
	case skin:
		c := render.RGB(246, 194, 150)
		if f.Shape == physics.Circle {
			smile := float32(ramp(0.7-fmath.Abs(p.Length()-7), 0.5) * ramp(-4.5-p.Y, 0.5))
			c = c.Lerp(render.RGB(84, 48, 36), spot(vec(-4, 1), 1.6)+spot(vec(4, 1), 1.6)+smile+ramp(p.Y-6, 0.5))
		}
		return c
	case shirt:
		return render.RGB(60, 200, 190).Lerp(render.RGB(236, 250, 246), ramp(fmath.Sin(p.Y*0.7)-0.4, 0.4))
	case trousers:
		return render.RGB(74, 110, 210)
	case gold:
		return render.RGB(255, 190, 50).Lerp(render.RGB(255, 240, 160), ramp(depth-7, 9))
	case rubber:
		return render.RGB(190, 190, 190).Lerp(render.RGB(255, 255, 255), ramp(f.Radius/3-fmath.Abs(p.Y), 0.5))
	default:
		return render.RGB(232, 232, 232).Lerp(render.RGB(255, 255, 255), ramp(fmath.Noise2(5, p.X/5, p.Y/3), 1))
	}
}

func tintOf(p Part) render.Color {
	switch p.Material {
	case stone:
		return render.RGB(255, 218, 158).Lerp(render.RGB(222, 140, 96), p.Shade)
	case rubber:
		return render.RGB(255, 100, 190).Lerp(render.RGB(90, 220, 255), p.Shade)
	default:
		return render.RGB(255, 255, 255)
	}
}
