package main

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/mask"
	"github.com/weft-engine/weft/packages/material"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

// The street runs from the kerb back to the doorsteps.
const kerb, doorstep = -86, -58

var (
	timber    = hex(0x4a2c22)
	lamplight = hex(0xffa552)
)

func (p *painter) town() {
	p.upperTown()
	for _, bank := range [][2]float32{{-width / 2, -60}, {320, width / 2}} {
		left, w := bank[0], bank[1]-bank[0]
		p.paint(0, 0, shapes.Path{
			Data: new(shapes.Builder).Rect(left, kerb, w, doorstep-kerb).Outline(), Fill: plain(0x8a8790),
			Material: material.Named("cobbles.wgsl"), Z: p.z(),
		}, params(render.Param{Name: "tile", X: 80, Y: 34}))
		p.stonework(0, 0, new(shapes.Builder).Rect(left, waterline, w, kerb-waterline).Outline(), fading(kerb, waterline, 0x74727c, 0x34343f))
		p.block(left+w/2, kerb-2, w, 3, hex(0x8f8b90))
	}
	p.house(-590, 132, 2, 0xc9b8a0, "")
	p.house(-292, 132, 2, 0xd8c4a8, "NOODLES")
	p.house(-440, 150, 3, 0xd6b898, "MOON INN")
	p.house(-160, 104, 1, 0xc8b0a0, "TEA")
	p.house(590, 130, 1, 0xc9b8a0, "")
	p.house(440, 132, 2, 0xd0bca4, "SWEETS")
	p.roundWindow(-440, 112, 19)
	p.banner(-52, 92)
	for _, x := range []float32{-548, -486, -472, -352, -232, -219, 388} {
		p.walker(x, kerb+p.random.Range(6, 14))
	}
}

// upperTown paints the roofs that climb the hill behind the street.
func (p *painter) upperTown() {
	for _, h := range [][3]float32{{-610, 138, 70}, {-535, 118, 62}, {-330, 112, 66}, {-262, 92, 58}, {-205, 52, 66}, {352, 6, 54}, {560, 72, 70}} {
		x, y, w := h[0], h[1], h[2]
		p.wash(x, y, new(shapes.Builder).Rect(-w/2, doorstep-y, w, y-doorstep+2).Outline(), fading(0, -70, 0x141a42, 0x2c2650))
		p.wash(x, y, roofOutline(w+26, w-18, 19), fading(19, 0, 0x2e3d78, 0x151c48))
		for i := float32(-1); i <= 1; i++ {
			if p.random.Chance(0.7) {
				p.wash(x+i*w/4, y, "M-4-17h3.5v10H-4zM.5-17H4v10H.5z", plain(0xd98848))
			}
		}
	}
}

func (p *painter) stonework(x, y float32, data shapes.Outline, fill shapes.Paint) {
	p.paint(x, y, shapes.Path{Data: data, Fill: fill, Rule: shapes.EvenOdd, Material: material.Named("masonry.wgsl"), Z: p.z()}, params())
}

func (p *painter) house(x, w float32, storeys int, wall uint32, name string) {
	const storey, eaves = 58, 12
	y := float32(doorstep)
	for floor := range storeys {
		p.paint(x, y, sprite.Sprite{Image: sprite.ImageNamed("plaster"), Width: w, Height: storey, Pivot: foot, Z: p.z()},
			sprite.Tint{Color: hex(wall)}, sprite.Surface{Normals: sprite.ImageNamed("plaster normals"), Specular: 0.05})
		p.paint(x, y, shapes.Tiled{Image: plankImage, Width: w, Height: 16, Tile: vec(24, 32), Pivot: foot, Color: hex(0x80543a), Z: p.z()})
		p.block(x, y+15, w, 2, timber)
		for bay := float32(-1.5); bay <= 1.5; bay++ {
			p.block(x+bay*(w-4)/3, y, 4, storey, timber)
		}
		for bay := float32(-1); bay <= 1; bay++ {
			switch at := x + bay*(w-4)/3; {
			case floor == 0 && bay == 0:
				p.door(at)
			case floor < 2 || bay != 0:
				p.window(at, y+19, 24, 24, floor == 0 || p.random.Chance(0.9))
			}
		}
		y += storey
		if floor == storeys-1 {
			p.roof(x, y-6, w+46, w-44, 38)
		} else {
			p.roof(x, y-6, w+36, w-14, eaves+6)
		}
		y += eaves
		w -= 14
	}
	if name != "" {
		p.sign(x, doorstep+storey-2, name)
	}
}

// roofOutline is a hipped roof with upturned corners, from the middle of its eaves.
func roofOutline(eaves, ridge, h float32) shapes.Outline {
	e, r, tip := eaves/2, ridge/2, h/4
	var b shapes.Builder
	b.MoveTo(-e, tip).QuadTo(-e+tip, 0, -e+3*tip, 0).LineTo(e-3*tip, 0).QuadTo(e-tip, 0, e, tip)
	return b.QuadTo(r+(e-r)/4, tip, r, h).LineTo(-r, h).QuadTo(-r-(e-r)/4, tip, -e, tip).Close().Outline()
}

func (p *painter) roof(x, y, eaves, ridge, h float32) {
	p.paint(x, y-2.5, shapes.Path{Data: roofOutline(eaves-3, ridge, h), Fill: plain(0x3a2420), Z: p.z()})
	p.paint(x, y, shapes.Path{Data: roofOutline(eaves, ridge, h), Fill: fading(h, 0, 0x77849f, 0x3c4258), Material: material.Named("tiles.wgsl"), Z: p.z()})
	r := ridge / 2
	p.paint(x, y+h, shapes.Line{
		Points: []geom.Vec2{{X: -r - 5, Y: 4}, {X: -r, Y: 0.5}, {X: -r + 8}, {X: r - 8}, {X: r, Y: 0.5}, {X: r + 5, Y: 4}},
		Width:  3, Join: shapes.RoundJoin, Cap: shapes.RoundCap, Color: hex(0x6c7896), Z: p.z(),
	})
}

func (p *painter) window(x, y, w, h float32, lit bool) {
	tint := hex(0x706888)
	if lit {
		k := p.random.Range(0.7, 1.6)
		tint = render.Color{R: k, G: k, B: k, A: 1}
		p.spawn(x, y+h/2, light.Point{Color: lamplight, Intensity: 0.5, Radius: 50}, light.Static{})
	}
	p.paint(x, y, sprite.Sprite{Image: paneImage, Width: w, Height: h, Pivot: foot, Material: render.Unlit, Z: p.z()}, sprite.Tint{Color: tint})
	p.paint(x, y-2, shapes.NineSlice{
		Image: latticeImage, Borders: shapes.Borders{Left: 4, Top: 4, Right: 4, Bottom: 4}, Center: shapes.Tile,
		Width: w + 8.0/3, Height: h + 8.0/3, PixelSize: 1.0 / 3, Pivot: foot, Z: p.z(),
	})
}

// door throws the pattern of its lattice across the street.
func (p *painter) door(x float32) {
	p.window(x, doorstep+2, 32, 40, true)
	p.spawn(x, doorstep, light.Static{}, light.Polygon{
		Color: lamplight, Intensity: 2.4, Cookie: sprite.ImageNamed("bars"), Feather: 3, Height: 30,
		Points: []geom.Vec2{{X: -16}, {X: 16}, {X: 36, Y: kerb - doorstep}, {X: -36, Y: kerb - doorstep}},
	})
}

func (p *painter) sign(x, y float32, name string) {
	p.paint(x, y, shapes.NineSlice{
		Image: panelImage, Borders: shapes.Borders{Left: 8, Top: 8, Right: 8, Bottom: 8}, PixelSize: 0.5,
		Width: float32(14 + 7*len(name)), Height: 16, Material: render.Unlit, Z: p.z(),
	})
	p.paint(x, y, text.Text{Text: name, Size: 9, LetterSpacing: 0.6, Color: hex(0xffd9a0), Material: render.Unlit, Z: p.z()})
}

// roundWindow is a mask: the shadows of carp circle behind it, and show only on its paper.
func (p *painter) roundWindow(x, y, r float32) {
	disc := new(shapes.Builder).Circle(0, 0, r).Outline()
	paper := shapes.Paint{Radial: true, Gradient: []shapes.Stop{{Color: render.Color{R: 2, G: 1.2, B: 0.45, A: 1}}, {At: 1, Color: hex(0xf07830)}}}
	window := p.spawn(x, y, mask.Mask{Show: true}, render.SortGroup{Z: p.z()}, shapes.Path{Data: disc, Fill: paper, Material: render.Unlit})
	wheel := p.spawn(0, -34, under(window), motion.Spin{Speed: -0.2})
	for i := range 7 {
		p.paint(0, 0, under(wheel), transform.Rotation{Angle: 0.9 * float32(i)}, shapes.Path{
			Data: "M13 0Q4 9-7 1L-14 6Q-11 0-14-6L-7-1Q-3-4 0-4L-1-8 4-4Q10-4 13 0z", Origin: vec(0, -34),
			Fill: plain(0x8a2814), Material: render.Unlit, Z: 1,
		})
	}
	p.paint(x, y, shapes.Path{Data: disc, Stroke: shapes.Paint{Color: timber}, Width: 3, Z: p.z()})
}

// walker paints someone in a robe, who may have a parasol.
func (p *painter) walker(x, y float32) {
	robes := []uint32{0x3a2440, 0x242c48, 0x5a2428, 0x24343c}
	size := p.random.Range(0.82, 1.05)
	pose := transform.Scale{X: size, Y: size}
	if p.random.Chance(0.5) {
		pose.X = -size
	}
	p.fill(x, y, "M-5 0H5Q3 8 4 13L7 12Q7 21 2 25H-2Q-7 22-6 12L-4 13Q-4 6-5 0z", plain(robes[p.random.IntN(len(robes))]), pose)
	p.fill(x, y, new(shapes.Builder).Circle(0.5, 28, 3.3).Circle(-2, 31, 1.8).Outline(), plain(0x1c141c), pose)
	if p.random.Chance(0.35) {
		p.fill(x, y, "M-15 29Q-7 42 9 39zM3 18l.7.3L-3.5 36l-.7-.3z", plain(0xc04a48), pose)
	}
}
