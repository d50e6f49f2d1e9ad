package main

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/material"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

const moonX, moonY = 130, 205

func (p *painter) sky() {
	p.spawn(0, 0, light.Ambient{Color: hex(0x4a5ca4), Occlusion: 0.7, OcclusionRadius: 18})
	p.spawn(0, 0, light.Sun{Color: hex(0x8fb0ff), Intensity: 0.12, Angle: -fmath.Pi / 2, Elevation: 0.5, NoShadow: true})

	var b shapes.Builder
	p.wash(0, 0, b.Rect(-width/2, waterline, width, height).Outline(), fading(0, height/2, 0x41538f, 0x26377a, 0x16215a, 0x0c123c, 0x070a26))
	for range 260 {
		x, y, size := p.random.Range(-width/2, width/2), p.random.Range(90, height/2), p.random.Float32()
		size = 2.5 + 3.5*size*size*size
		p.glow(x, y, size, size, hex(0xd0dcff).WithAlpha(ease(60, 300, y)*p.random.Range(0.3, 1.6)))
	}
	p.paint(moonX, moonY, shapes.Path{Data: new(shapes.Builder).Circle(0, 0, 380).Outline(), Fill: halo(), Material: render.Additive, Z: p.z()})
	p.paint(moonX, moonY, sprite.Sprite{Image: moonImage, Width: 92, Material: render.Unlit, Z: p.z()},
		sprite.Tint{Color: render.Color{R: 0.94, G: 0.93, B: 0.88, A: 1}})
	p.cloud(190, 170, 760, 120, 3, hex(0x8496cc).WithAlpha(0.6))
	p.cloud(-300, 215, 800, 130, 8, hex(0x3a4888).WithAlpha(0.55))
}

func halo() shapes.Paint {
	paint := shapes.Paint{Radial: true}
	for i := range 24 {
		at := float32(i) / 23
		paint.Gradient = append(paint.Gradient, shapes.Stop{At: at, Color: hex(0x7ea0f0).WithAlpha(0.3 * ease(1, 0, at) / (1 + 90*at*at))})
	}
	return paint
}

// cloud paints a drifting cloud or bank of mist. All have one material, and differ by their parameters.
func (p *painter) cloud(x, y, w, h, seed float32, color render.Color) {
	p.paint(x, y, sprite.Sprite{Width: w, Height: h, Material: material.Named("cloud.material"), Z: p.z()},
		sprite.Tint{Color: color}, params(render.Param{Name: "seed", X: seed}))
}

func (p *painter) hills() {
	p.ridge(21, 92, 95, 0, fading(170, 10, 0x1b2762, 0x33488a))
	p.ridge(8, 42, 70, 9, fading(110, -30, 0x141e50, 0x30447f))
	p.cloud(100, 20, 1100, 110, 5, hex(0x6478b8).WithAlpha(0.5))
	p.paint(-120, 40, particles.Emitter{Effect: particles.Named("sky lanterns"), Backend: particles.GPU, Seed: 3, Z: p.z()})
	p.pagoda(-128, 28)
	p.ridge(5, -22, 40, 16, fading(70, -100, 0x121a45, 0x1c2a5c, 0x40568f))
	p.cloud(130, -85, 700, 70, 1, hex(0x7d92cc).WithAlpha(0.6))
}

// ridge paints a range of hills that dips to a valley under the moon, with pines of some height.
func (p *painter) ridge(seed uint64, level, rise, pines float32, fill shapes.Paint) {
	top := func(x float32) float32 {
		return level + rise*(0.7*fmath.Fractal2(seed, x/260, 0.5, 4)+ease(0, 520, fmath.Abs(x-moonX))-0.3)
	}
	var b shapes.Builder
	b.MoveTo(width/2, waterline)
	for x := float32(width / 2); x >= -width/2; x -= 5 {
		b.LineTo(x, top(x))
	}
	b.LineTo(-width/2, waterline).Close()
	for x := float32(-width / 2); pines > 0 && x < width/2; x += float32(pines * p.random.Range(0.15, 0.6)) {
		y, h := top(x)-2, pines*p.random.Range(0.5, 1.4)
		b.Polygon(vec(x-h/4, y), vec(x+h/4, y), vec(x+h/12, y+h/2), vec(x, y+h), vec(x-h/12, y+h/2))
	}
	p.wash(0, 0, b.Outline(), fill)
}

func (p *painter) pagoda(x, y float32) {
	const ink = 0x0e153c
	p.glow(x, y+40, 220, 240, hex(0xff8a50).WithAlpha(0.08))
	p.wash(x, y, "M-24-60h48v60h-48z", plain(ink))
	for w := float32(44); w > 20; w -= 5 {
		p.wash(x, y, new(shapes.Builder).Rect(-w/2, 0, w, 22).Outline(), plain(ink))
		for i := float32(-1); i <= 1; i++ {
			p.wash(x+i*w/4, y, "M-2 3h4v7h-4z", plain(0xf0a058))
		}
		p.wash(x, y+13, roofOutline(w+32, w-8, 11), fading(11, 0, 0x34457f, ink))
		y += 23
	}
	p.wash(x, y, "M-2 0h4l-2 34zM-4 8h8v1.5h-8zM-3 14h6v1.5h-6z", plain(ink))
}
