package main

import (
	"image"
	"image/color"
	"math"

	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// A picture gives the colour at each point of a square, from -1 to 1 with Y up.
type picture func(x, y float64) render.Color

func paintArt(images *sprite.Images) error {
	const side = 192
	for _, art := range []struct {
		name string
		at   picture
	}{
		{"bed", bed}, {"stone", stone}, {"pad", pad}, {"lily", lily}, {"fern", fern},
		{"koi", fish(render.RGB(255, 246, 232), render.RGB(255, 70, 20))},
		{"goldfish", fish(render.RGB(255, 130, 10), render.RGB(255, 200, 60))},
	} {
		img := image.NewNRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			x, y := i%side, i/side
			r, g, b, a := art.at((float64(x)+0.5)/side*2-1, 1-(float64(y)+0.5)/side*2).SRGB()
			img.SetNRGBA(x, y, color.NRGBA{r, g, b, a})
		}
		if _, err := images.Add(art.name, img); err != nil {
			return err
		}
	}
	return nil
}

func unit(x float64) float32 { return float32(min(max(x, 0), 1)) }

// over lays a shape on what is under it. Depth is how far inside the shape the point is, which softens the edge.
func over(under, top render.Color, depth float64) render.Color {
	if under.A == 0 {
		under = top.WithAlpha(0)
	}
	return under.Lerp(top, unit(depth*50))
}

// shadow is a soft disc that shows around the edge of a shape.
func shadow(radius float64) render.Color { return render.Color{A: 0.6 * unit((1-radius)*5)} }

func bed(x, y float64) render.Color {
	r := math.Hypot(x, y)
	return over(render.Color{}, render.RGB(4, 26, 44).Lerp(render.RGB(44, 84, 76), unit(r*r*r)), 1-r)
}

func stone(x, y float64) render.Color {
	r := math.Hypot(x, y*1.25) * (1 + 0.04*math.Sin(3*math.Atan2(y, x)+1))
	lit := render.RGB(255, 255, 255).Lerp(render.RGB(110, 116, 130), unit(math.Hypot(x+0.25, y-0.3)))
	return over(shadow(r), lit, 0.82-r)
}

func pad(x, y float64) render.Color {
	r, angle := math.Hypot(x, y), math.Atan2(y, x)
	leaf := render.RGB(140, 196, 84).Lerp(render.RGB(62, 140, 66), unit(r*1.1))
	leaf = leaf.Lerp(render.RGB(170, 214, 110), 0.4*unit(1-math.Abs(math.Sin(6*angle))*r*9))
	notch := (math.Abs(angle) - 0.2) * r
	return over(shadow(max(r, 0.9-notch)), leaf, min(0.86+0.012*math.Cos(12*angle)-r, notch))
}

func lily(x, y float64) (c render.Color) {
	r, angle := math.Hypot(x, y), math.Atan2(y, x)
	for ring, length := range []float64{0.98, 0.76, 0.52} {
		edge := length * (1 - 0.45*math.Abs(math.Sin(4*angle+float64(ring)*math.Pi/2)))
		c = over(c, render.RGB(226, 70, 136).Lerp(render.RGB(255, 232, 240), unit(r*r/length/length*1.3)), edge-r)
	}
	return over(c, render.RGB(255, 204, 60), 0.17-r)
}

func fern(x, y float64) (c render.Color) {
	r, angle := math.Hypot(x, y), math.Atan2(y, x)
	for ring, length := range []float64{0.98, 0.7} {
		edge := length * (1 - 0.75*math.Abs(math.Sin(4.5*(angle+0.3*r)+float64(ring)*math.Pi/2)))
		c = over(c, render.RGB(50, 90, 60).Lerp(render.RGB(170, 220, 130), unit(r*r/length)), edge-r)
	}
	return c
}

// fish returns a fish seen from above, heading right.
func fish(skin, patches render.Color) picture {
	return func(x, y float64) render.Color {
		side := math.Abs(y)
		fin := skin.WithAlpha(0.55)
		c := over(render.Color{}, fin, min(0.55*(-0.45-x)-side, x+0.8+0.7*side, 0.98+x))
		c = over(c, fin, 0.1-math.Hypot((x-0.3+0.8*(side-0.26))*0.9, (side-0.26)*0.6))
		along := float64(unit((x + 0.7) / 1.65))
		girth := 0.21*math.Sqrt(1-math.Pow(2*math.Pow(along, 1.7)-1, 2)) - 0.001
		scales := over(skin, patches, (math.Sin(8*x+1)+math.Sin(9*y+5*x)-0.1)/8)
		c = over(c, scales.Lerp(render.RGB(60, 30, 30), 0.6*unit(side*side*22)), girth-side)
		return over(c, render.RGB(20, 20, 30), 0.035-math.Hypot(x-0.76, side-0.11))
	}
}
