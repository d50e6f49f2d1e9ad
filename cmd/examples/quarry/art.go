package main

import (
	"image"
	"image/color"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
)

// A look is a picture as a function of a point about its middle, and of half its size.
type look struct {
	name       string
	z, density float32
	at         func(p, half geom.Vec2) render.Color
}

func (l look) paint(size geom.Vec2) image.Image {
	width, height := int(size.X*l.density), int(size.Y*l.density)
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			p := vec((float32(x)+0.5)/float32(width)-0.5, 0.5-(float32(y)+0.5)/float32(height)).Mul(size)
			if c := l.at(p, size.Scale(0.5)); c.A > 0 {
				r, g, b, a := c.SRGB()
				img.SetNRGBA(x, y, color.NRGBA{R: r, G: g, B: b, A: a})
			}
		}
	}
	return img
}

// ramp goes from 0 to 1 as a distance crosses zero, over a width.
func ramp(distance, width float32) float32 { return fmath.Clamp(distance/width+0.5, 0, 1) }

// inBox returns how far a point is inside a box with round corners.
func inBox(p, half geom.Vec2, corner float32) float32 {
	x, y := fmath.Abs(p.X)-half.X+corner, fmath.Abs(p.Y)-half.Y+corner
	return corner - fmath.Hypot(max(x, 0), max(y, 0)) - min(max(x, y), 0)
}

// inked gives a shape a dark rim, and cuts it out.
func inked(c render.Color, depth float32) render.Color {
	return c.Lerp(render.RGB(48, 30, 36), ramp(1.2-depth, 0.6)).WithAlpha(ramp(depth, 0.6))
}

func skyAt(p, _ geom.Vec2) render.Color {
	low := 1 - ramp(p.Y-130, 520)
	c := render.RGB(58, 128, 190).Lerp(render.RGB(255, 218, 170), low*low)
	sun := p.Sub(vec(-330, 190)).Length()
	c = c.Lerp(render.RGB(255, 240, 205), 0.8*fmath.Exp(-sun/60)).Lerp(render.RGB(255, 252, 235), ramp(36-sun, 6))
	for i, cliff := range []render.Color{render.RGB(226, 190, 170), render.RGB(206, 160, 146), render.RGB(176, 128, 124)} {
		// Benches are cut into the far walls.
		height := float32(4*fmath.Fractal2(uint64(i+7), p.X/380, 0.5, 2)) + 20
		bench := float32(int(height))
		ridge := float32(40*(bench+ramp(height-bench-0.9, 0.2)-20)) + float32(40-75*i)
		c = c.Lerp(cliff, ramp(ridge-p.Y, 4))
	}
	return c
}

// rockAt paints what lies under a surface.
func rockAt(surface []geom.Vec2) func(p, _ geom.Vec2) render.Color {
	return func(p, _ geom.Vec2) render.Color {
		if p.Y > -110 && fmath.Abs(p.X) < halfWidth-24 {
			return render.Color{}
		}
		depth, sign := float32(1e9), float32(1)
		for i, a := range surface[:len(surface)-1] {
			side, to := surface[i+1].Sub(a), p.Sub(a)
			depth = min(depth, to.Sub(side.Scale(fmath.Clamp(to.Dot(side)/side.Dot(side), 0, 1))).Length())
			if to.X >= 0 && to.X < side.X && side.Cross(to) > 0 {
				sign = -1
			}
		}
		strata := ramp(fmath.Noise2(1, p.X/240, p.Y/13), 0.2)
		c := render.RGB(134, 82, 66).Lerp(render.RGB(152, 98, 72), strata).Lerp(render.RGB(52, 36, 48), ramp(depth-70, 170))
		return c.Lerp(render.RGB(244, 200, 136), ramp(6-depth, 1.5)).WithAlpha(ramp(sign*depth, 1.5))
	}
}

func waterAt(p, half geom.Vec2) render.Color {
	depth := half.Y - 3 - p.Y + fmath.Sin(p.X/7)
	c := render.RGB(60, 190, 190).Lerp(render.RGB(24, 84, 120), ramp(depth-30, 70))
	return c.Lerp(render.RGB(220, 250, 240), ramp(3-depth, 2)).WithAlpha(ramp(depth, 2))
}

func plankAt(p, half geom.Vec2) render.Color {
	return inked(render.RGB(214, 156, 92).Lerp(render.RGB(180, 120, 70), ramp(fmath.Noise2(2, p.X/16, p.Y), 0.6)), inBox(p, half, 2))
}

func crateAt(p, half geom.Vec2) render.Color {
	frame := max(5.5-inBox(p, half, 0), 3-fmath.Abs(p.X-p.Y))
	boards := render.RGB(168, 108, 60).Lerp(render.RGB(110, 68, 44), ramp(fmath.Cos(p.Y*0.8)-0.85, 0.2))
	return inked(boards.Lerp(render.RGB(84, 52, 38), ramp(frame+1, 0.6)).Lerp(render.RGB(230, 174, 100), ramp(frame, 0.6)), inBox(p, half, 2))
}

func ferryAt(p, half geom.Vec2) render.Color {
	return inked(render.RGB(255, 200, 50).Lerp(render.RGB(54, 48, 60), ramp(fmath.Sin((p.X+p.Y)/3), 0.3)), inBox(p, half, 3))
}

func trestleAt(p, half geom.Vec2) render.Color {
	return inked(render.RGB(112, 122, 146), min(p.Y+half.Y, (half.Y-p.Y)/2+3-float32(0.85*fmath.Abs(p.X)), half.Y-p.Y))
}

func scaffoldAt(p, half geom.Vec2) render.Color {
	post := 2.5 - fmath.Abs(fmath.Abs(p.X)-half.X+3)
	brace := 1.5 - fmath.Abs(fmath.Abs(p.X)*half.Y/half.X-fmath.Abs(p.Y))
	return render.RGB(96, 70, 76).WithAlpha(ramp(max(post, brace), 1))
}

func coinAt(p, _ geom.Vec2) render.Color {
	depth := 10 - p.Length()
	if depth < 0 {
		return render.RGB(255, 236, 150).WithAlpha(0.5 * fmath.Pow(ramp(depth+4, 8), 2))
	}
	face := render.RGB(255, 190, 40).Lerp(render.RGB(255, 244, 170), ramp(inBox(p, vec(1.5, 5), 1), 0.5))
	return face.Lerp(render.RGB(170, 100, 20), ramp(1.6-depth, 0.5))
}

// heroAt is a miner in a hard hat, who looks to the right.
func heroAt(p, _ geom.Vec2) render.Color {
	var c render.Color
	part := func(colour render.Color, x, y, halfX, halfY, corner float32) {
		if ink := inked(colour, inBox(p.Sub(vec(x, y)), vec(halfX, halfY), corner)); c.A == 0 {
			c = ink
		} else {
			c = c.Lerp(ink.WithAlpha(1), ink.A)
		}
	}
	boots, skin, hat := render.RGB(84, 60, 56), render.RGB(250, 200, 160), render.RGB(255, 206, 50)
	part(boots, -5, -19, 4.5, 5, 2)
	part(boots, 5, -19, 4.5, 5, 2)
	part(render.RGB(50, 120, 210), 0, -7, 11, 11, 5)
	part(skin, 0, 9, 10.5, 10, 7)
	part(boots, 2, 8, 1.3, 2, 1.2)
	part(boots, 7, 8, 1.3, 2, 1.2)
	part(hat, 0, 18, 10.5, 6, 6)
	part(hat, 2, 14, 13.5, 2.4, 2)
	part(render.RGB(226, 84, 60), 7, -5, 9, 3.5, 2)
	part(skin, 0, -7, 3.6, 3.6, 3.6)
	return c
}
