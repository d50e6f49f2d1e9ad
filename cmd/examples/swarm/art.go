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

// paint draws the two images. They are white, and get their colours from tints.
func paint(images *sprite.Images) error {
	_, cometErr := images.Add("comet", shade(64, 32, func(p geom.Vec2) float32 {
		head := p.Sub(geom.Vec2{X: 0.5}).Mul(geom.Vec2{X: 2, Y: 1})
		if p.X > 0.5 {
			return falloff(head.Length())
		}
		along := (p.X + 1) / 1.5
		return falloff(fmath.Abs(p.Y)/along) * along * along
	}))
	_, glowErr := images.Add("glow", shade(256, 256, func(p geom.Vec2) float32 {
		return falloff(p.Length()) / (1 + float32(12*p.LengthSquared()))
	}))
	return errors.Join(cometErr, glowErr)
}

// shade makes a white image whose alpha is a function of a point from (-1, -1) to (1, 1).
func shade(width, height int, alpha func(geom.Vec2) float32) image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			p := geom.Vec2{X: float32(2*x+1)/float32(width) - 1, Y: float32(2*y+1)/float32(height) - 1}
			img.SetNRGBA(x, y, color.NRGBA{R: 255, G: 255, B: 255, A: uint8(float32(255*alpha(p)) + 0.5)})
		}
	}
	return img
}

func falloff(distance float32) float32 {
	near := max(0, 1-float32(distance*distance))
	return near * near * near
}

// A palette is colours at even steps.
type palette []render.Color

// dusk goes from a warm white, through gold, rose and violet, to a cold blue.
func dusk() palette {
	return palette{
		render.RGB(255, 244, 214), render.RGB(255, 190, 92), render.RGB(255, 96, 118),
		render.RGB(170, 84, 255), render.RGB(56, 124, 255), render.RGB(60, 224, 255),
	}
}

// at returns the colour at t, from 0 to 1.
func (p palette) at(t float32) render.Color {
	step := float32(fmath.Clamp(t, 0, 0.999) * float32(len(p)-1))
	return p[int(step)].Lerp(p[int(step)+1], step-fmath.Floor(step))
}
