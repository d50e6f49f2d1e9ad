package main

import (
	"errors"
	"image"
	"image/color"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

var rocks = [...]string{"rock0", "rock1", "rock2", "rock3"}

// A shader gives the colour at a point, whose coordinates go from -1 to 1.
type shader func(p geom.Vec2) render.Color

func paintAll(images *sprite.Images) (err error) {
	paint := func(name string, side int, shade shader) {
		img := image.NewNRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			x, y := i%side, i/side
			r, g, b, a := shade(geom.Vec2{X: float32(2*x + 1 - side), Y: float32(side - 2*y - 1)}.Scale(1 / float32(side))).SRGB()
			img.SetNRGBA(x, y, color.NRGBA{r, g, b, a})
		}
		_, failed := images.Add(name, img)
		err = errors.Join(err, failed)
	}
	paint("nebula", 256, nebula)
	paint("planet", 320, planet)
	paint("ship", 96, ship)
	paint("glow", 64, glow)
	for i, name := range rocks {
		paint(name, 128, func(p geom.Vec2) render.Color { return rock(uint64(i), p) })
	}
	return err
}

// ramp is 0 at from and 1 at to, and goes no further.
func ramp(from, to, x float32) float32 { return fmath.Clamp((x-from)/(to-from), 0, 1) }

func noise(seed uint64, p geom.Vec2, scale float32) float32 {
	return fmath.Fractal2(seed, p.X*scale, p.Y*scale, 4)
}

func nebula(p geom.Vec2) render.Color {
	purple, teal := ramp(-0.2, 0.8, noise(1, p, 2.5)), ramp(-0.1, 0.8, noise(2, p, 2))
	return render.RGB(6, 7, 20).Lerp(render.RGB(85, 30, 105), purple*purple).Lerp(render.RGB(12, 75, 105), teal*teal)
}

func planet(p geom.Vec2) render.Color {
	p = p.Scale(1.5)
	r := p.Length()
	halo := ramp(1.5, 1, r)
	air := render.RGB(70, 160, 255).WithAlpha(0.45 * halo * halo * halo * halo)
	z := fmath.Sqrt(max(0, 1-r*r))
	onGlobe := p.Scale(1 / (1 + z))
	land := noise(3, onGlobe, 3)
	ground := render.RGB(60, 150, 85).Lerp(render.RGB(215, 195, 130), ramp(0.1, 0.4, land))
	c := render.RGB(20, 85, 180).Lerp(ground, ramp(0.02, 0.05, land))
	c = c.Lerp(render.RGB(255, 255, 255), ramp(0.1, 0.5, noise(4, onGlobe.Mul(geom.Vec2{X: 1, Y: 2.5}), 2.5)))
	c = render.RGB(5, 10, 35).Lerp(c, ramp(-0.05, 1, p.Dot(geom.Vec2{X: -0.65, Y: 0.5})+0.55*z))
	return c.Lerp(air.WithAlpha(1), 0.6*(1-z)*(1-z)*(1-z)).Lerp(air, ramp(0.985, 1, r))
}

func rock(seed uint64, p geom.Vec2) render.Color {
	depth := 0.82 + 0.28*noise(seed, p.Normalize(), 0.9) - p.Length()
	relief := noise(seed+9, p, 2) - noise(seed+9, p.Add(geom.Vec2{X: 0.04}), 2)
	c := render.RGB(38, 30, 42).Lerp(render.RGB(175, 150, 135), ramp(-0.05, 0.9, fmath.Sqrt(max(0, depth))*(0.55+3*relief)))
	lava := noise(seed+20, p, 1.3)
	return c.Lerp(fire, ramp(0.035, 0, max(lava, -lava))*ramp(0, 0.3, depth)).WithAlpha(ramp(0, 0.025, depth))
}

// ship is an arrowhead that points along X.
func ship(p geom.Vec2) render.Color {
	y := max(p.Y, -p.Y)
	inside := min(0.42*(0.95-p.X)-y, 0.8*(p.X+0.4+0.6*y))
	hull := render.RGB(245, 248, 255).Lerp(render.RGB(135, 150, 190), ramp(0.02, -0.02, p.Y))
	hull = hull.Lerp(fire, ramp(0.42, 0.45, y))
	hull = hull.Lerp(render.RGB(20, 110, 190), ramp(0.14, 0.11, geom.Vec2{X: 0.45 * (p.X - 0.1), Y: y}.Length()))
	return hull.WithAlpha(ramp(0, 0.03, inside))
}

func glow(p geom.Vec2) render.Color {
	a := ramp(1, 0.12, p.Length())
	return render.Color{R: 1, G: 1, B: 1, A: a * a * a * a}
}
