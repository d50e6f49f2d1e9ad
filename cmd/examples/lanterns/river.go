package main

import (
	"github.com/weft-engine/weft/packages/material"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/render"
)

// river draws the far bank into an image of some width, which the water's material reads upside down.
func (p *painter) river(across int) {
	const seen = 400
	mirror := sprite.ImageNamed("mirror")
	// The image stops at white. Reinhard's curve fits the lamps into it, and the water undoes that.
	p.spawn(0, waterline+seen/2, render.Camera{Height: seen, Layers: 1 << farBank},
		post.Effects{{ToneMap: &post.ToneMap{Curve: post.Reinhard}}},
		views.Texture{Image: mirror, Width: across, Height: across * seen / width})
	p.paint(0, waterline, sprite.Sprite{
		Image: mirror, Width: width, Height: height/2 + waterline, Pivot: head, Material: material.Named("water.wgsl"), Z: p.z(),
	}, params(render.Param{Name: "moon", X: moonX}))

	for _, f := range [][2]float32{
		{95, -122}, {20, -132}, {190, -136}, {-60, -146}, {55, -168}, {215, -208}, {-10, -205}, {-262, -272}, {45, -282}, {-360, -296},
	} {
		p.float(f[0], f[1])
	}
	p.boat(-130, -268)
}

// float sets a candle in a paper box on the water. The nearer, the larger.
func (p *painter) float(x, y float32) {
	k := (waterline - y + 50) / 190
	box := p.roam(Wander{Home: vec(x, y), Range: vec(14, 1).Scale(k), Pace: 0.2, Phase: x}, scaled(k))
	p.gleam(0, 0, 26, 60, amber, under(box))
	p.glow(0, 8, 90, 70, amber.WithAlpha(0.2), under(box))
	p.paint(0, 0, under(box), sprite.Sprite{Image: paneImage, Width: 16, Height: 17, Pivot: foot, Material: render.Unlit, Z: p.z()},
		sprite.Tint{Color: render.Color{R: 2.6, G: 1.9, B: 1.3, A: 1}})
	p.wash(0, 0, "M-11 1h22l-2-3.5H-9zM-8.5 1h1v17h-1zM7.5 1h1v17h-1zM2.5 1h.7v16h-.7z", plain(0x40200f), under(box))
}

// gleam paints the reflection of a light that is on the water, which the mirror does not see.
func (p *painter) gleam(x, y, w, h float32, color render.Color, more ...any) {
	streak := sprite.Sprite{Width: 2 * w, Height: h, Pivot: head, Material: material.Named("gleam.wgsl"), Z: p.z()}
	p.paint(x, y, append(more, streak, sprite.Tint{Color: color})...)
}

func (p *painter) boat(x, y float32) {
	const ink = 0x0a0b1c
	p.wash(x, y, "M-66 0H64L78-14Q0-30-80-12z", shapes.Paint{Color: hex(ink).WithAlpha(0.7)})
	p.glow(x, y+24, 300, 130, hex(0x5068c0).WithAlpha(0.22))
	p.gleam(x+88, y-8, 24, 70, crimson)
	p.wash(x, y, "M-34 8V26Q-32 38-18 38H14Q28 38 30 26V8z", fading(38, 10, 0x3a4680, 0x141430))
	p.wash(x, y, "M-22 13h17v15h-17zM-2 13h17v15H-2z", fading(12, 30, 0xffc070, 0xd86828))
	p.wash(x, y, "M-84 20Q-40 8 0 9T82 22Q74 6 60 0H-62Q-76 6-84 20z", fading(20, 2, 0x70382c, 0x180e1c))
	p.wash(x, y, "M-64 12l3 18q1 9 5 10h3q5-3 5-12l1-17zM-67 43l12 8 12-8-8-1a4 4 0 0 0-8 0zM-42 50l-1 .5L-84-8l1.5-.5zM68 16q4 30 22 36v1.2Q71 48 66 16z", plain(ink))
	p.lantern(x+88, y+52, 3, 16, crimson, 0)
}
