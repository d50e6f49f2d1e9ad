package main

import (
	"errors"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// addEffects describes particles in Go. The embers are in a file, for comparison.
func addEffects(effects *particles.Effects) error {
	inAndOut := []particles.Key{{At: 0}, {At: 0.1, Value: 1}, {At: 0.75, Value: 1}, {At: 1}}
	_, rising := effects.Add("sky lanterns", particles.Effect{
		Rate: 1.1, Prewarm: 45, Shape: particles.Line, Extent: vec(330, 0),
		Lifetime: particles.Range{Min: 30, Max: 45}, Speed: particles.Range{Min: 5, Max: 9},
		Direction: particles.Range{Min: 1.1, Max: 1.8}, Size: particles.Range{Min: 6, Max: 15},
		SizeOverLife: []particles.Key{{Value: 1}, {At: 1, Value: 0.4}}, AlphaOverLife: inAndOut,
		Image: sprite.ImageNamed("sky lantern"), Intensity: 2.2, Material: render.Unlit,
	})
	_, falling := effects.Add("petals", particles.Effect{
		Rate: 2.5, Prewarm: 16, Shape: particles.Box, Extent: vec(360, 120),
		Lifetime: particles.Range{Min: 10, Max: 16}, Size: particles.Range{Min: 3, Max: 6}, Spin: particles.Range{Min: -2, Max: 2},
		Wind: vec(-14, -24), Drag: 1, Turbulence: particles.Turbulence{Strength: 20, Size: 90, Change: 0.3},
		Image: blossomImage, Colors: []render.Color{hex(0xffc0d0)}, AlphaOverLife: inAndOut,
	})
	return errors.Join(rising, falling)
}

func (p *painter) fireflies() {
	green := hex(0xd0ff70)
	p.reeds()
	for range 9 {
		home := vec(p.random.Range(-610, -420), p.random.Range(-335, -270))
		fly := p.roam(Wander{Home: home, Range: vec(36, 18), Pace: p.random.Range(0.4, 0.7), Phase: p.random.Range(0, 40)}, shapes.Trail{
			Lifetime: 1.6, Width: 1.6, Spacing: 2, Widths: []float32{1, 0.2}, Material: render.Additive, Z: p.z(),
			Gradient: []shapes.Stop{{Color: green.WithAlpha(0.4)}, {At: 1}},
		})
		p.glow(0, 0, 9, 9, render.Color{R: 2.2, G: 3.2, B: 0.6, A: 1}, under(fly))
	}
}

func (p *painter) reeds() {
	var b shapes.Builder
	for range 70 {
		x := p.random.Range(0, 1)
		x = -width/2 - 10 + 240*x*x
		h, lean := p.random.Range(40, 150)*ease(-330, -640, x), p.random.Range(-0.15, 0.45)
		b.MoveTo(x-2, 0).LineTo(x+2, 0).QuadTo(x+2, 0.7*h, x+lean*h, h).QuadTo(x-1, 0.7*h, x-2, 0).Close()
		if tip := vec(x+lean*h, h); h > 70 && fmath.Abs(lean) < 0.12 {
			b.RoundedRect(tip.X-2.5, tip.Y-16, 5, 19, 3)
		}
	}
	p.wash(0, -height/2, b.Outline(), fading(0, 140, 0x03050e, 0x0a1424))
}
