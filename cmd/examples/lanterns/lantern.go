package main

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/material"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

var (
	crimson = hex(0xf82c0c)
	amber   = hex(0xff8018)
	cream   = hex(0xffb050)
	papers  = []render.Color{crimson, amber, crimson, cream}
)

// lantern hangs a paper lantern from a hook, by a cord of some length. With a reach of zero, it lights nothing.
func (p *painter) lantern(x, y, cord, size float32, paper render.Color, reach float32, more ...any) {
	hook := p.spawn(x, y, append(more, transform.Rotation{}, Sway{Reach: 0.16, Phase: x / 90})...)
	p.paint(0, 0, under(hook), shapes.Line{Points: []geom.Vec2{{}, {Y: -cord}}, Width: 0.5 + size/50, Color: hex(0x241820), Z: p.z()})
	middle := -cord - size/2
	p.glow(0, middle, 5*size, 5*size, paper.WithAlpha(0.22), under(hook))
	p.paint(0, -cord, under(hook), sprite.Tint{Color: paper}, params(render.Param{Name: "seed", X: p.random.Range(0, 100)}),
		sprite.Sprite{Width: size, Height: 1.5 * size, Pivot: head, Material: material.Named("paper.wgsl"), Z: p.z()})
	if reach > 0 {
		p.spawn(0, middle, under(hook), light.Point{Color: paper.Lerp(lamplight, 0.6), Intensity: 1.4, Radius: reach, Size: size / 4})
	}
}

// festoon strings lanterns on a sagging line.
func (p *painter) festoon(from, to geom.Vec2, sag float32, count int) {
	at := func(t float32) geom.Vec2 { return from.Lerp(to, t).Sub(vec(0, float32(4*sag*t*(1-t)))) }
	line := shapes.Line{Color: hex(0x30242c), Z: p.z()}
	for i := range 25 {
		line.Points = append(line.Points, at(float32(i)/24))
	}
	p.paint(0, 0, line)
	for i := range count {
		hook := at((float32(i) + 0.5) / float32(count))
		p.lantern(hook.X, hook.Y, 2, p.random.Range(11, 14), papers[i%len(papers)], 62)
	}
}

func (p *painter) festoons() {
	p.festoon(vec(-650, 76), vec(-518, 70), 20, 4)
	p.festoon(vec(-518, 70), vec(-362, 70), 14, 5)
	p.festoon(vec(-362, 70), vec(-214, 70), 18, 5)
	from := vec(-214, 70)
	for _, x := range []float32{-184, -69, 69, 207} {
		top := vec(bridgeX+x, deck(x)+74)
		p.block(top.X, deck(x), 2.5, 77, hex(0x8c2c24))
		p.festoon(from, top, 14, 5)
		from = top
	}
	p.festoon(vec(362, 70), vec(520, 70), 16, 5)
}
