package main

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/material"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

const brazierX, brazierY = 410, -268

// quay paints the near bank, where the brazier throws shadows across the cobbles.
func (p *painter) quay() {
	const edge = "M150-370C200-280 330-222 650-204"
	p.paint(0, 0, shapes.Path{Data: edge + "V-370z", Fill: plain(0x74747e), Material: material.Named("cobbles.wgsl"), Z: p.z()}, params())
	p.paint(0, 0, shapes.Path{Data: edge, Stroke: plain(0x28262e), Width: 13, Z: p.z()})
	p.paint(0, 1, shapes.Path{Data: edge, Stroke: plain(0x77727a), Width: 9, Dashes: []float32{34, 2}, Z: p.z()})

	p.brazier(brazierX, brazierY)
	p.crate(556, -280, 32)
	p.crate(514, -300, 44)
	p.cat(514, -252)
	posts := []geom.Vec2{{X: 290, Y: -308}, {X: 342, Y: -304}, {X: 394, Y: -308}, {X: 448, Y: -310}}
	for i, at := range posts[1:] {
		from := posts[i]
		rope := new(shapes.Builder).MoveTo(from.X, from.Y).QuadTo((from.X+at.X)/2, at.Y-22, at.X, at.Y)
		p.paint(0, 27, shapes.Path{Data: rope.Outline(), Stroke: plain(0x382418), Width: 2, Z: p.z()})
	}
	for _, at := range posts {
		p.fill(at.X, at.Y, "M-6 0Q0-4 6 0V34H-6z", fading(0, 34, 0x241814, 0x54382a))
		p.fill(at.X, at.Y, "M-6 34a6 2.5 0 0 0 12 0 6 2.5 0 0 0-12 0", plain(0xa07c58))
		p.spawn(at.X, at.Y+2, light.Occluder{Shape: light.Circle, Radius: 6})
	}
}

func (p *painter) crate(x, y, size float32) {
	p.paint(x, y, sprite.Sprite{Image: sprite.ImageNamed("crate"), Width: size, Pivot: foot, Z: p.z()},
		sprite.Tint{Color: hex(0x80684e)}, sprite.Surface{Normals: sprite.ImageNamed("crate normals"), Specular: 0.1})
	half := size / 2
	lid := new(shapes.Builder).Polygon(vec(-half, 0), vec(half, 0), vec(half-4, size/5), vec(-half-2, size/5))
	p.fill(x, y+size, lid.Outline(), plain(0x887058))
	p.spawn(x, y+size/4, light.Occluder{Width: size, Height: half})
}

func (p *painter) brazier(x, y float32) {
	p.spawn(x, y+2, light.Point{Color: hex(0xffa858), Radius: 300, Falloff: 5, Height: 70, Size: 7}, Flicker{Intensity: 5})
	p.glow(x, y+46, 220, 220, amber.WithAlpha(0.16))
	for i, tongue := range [][3]float32{{-8, 30, 44}, {8, 30, 50}, {0, 40, 70}} {
		p.paint(x+tongue[0], y+24, params(render.Param{Name: "seed", X: float32(7 * i)}, render.Param{Name: "heat", X: tongue[2] / 40}),
			sprite.Sprite{Width: tongue[1], Height: tongue[2], Pivot: foot, Material: material.Named("flame.material"), Z: p.z()})
	}
	p.paint(x, y+40, particles.Emitter{Effect: particles.Named("embers.particles"), Backend: particles.CPU, Seed: 1, Z: p.z()})
	p.wash(x, y, "M-21 33H21Q18 20 8 17L15 0H12L4 16H1.5V-3h-3V16H-4L-12 0h-3L-8 17Q-18 20-21 33z", fading(33, 16, 0x4a2014, 0x140c10))
}
