package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// The scene is 1,280 by 720 units, around the origin.
const (
	width, height = 1280, 720
	waterline     = -110
)

// The river mirrors the far bank's layer, and no other.
const (
	farBank = iota
	nearBank
)

// A painter spawns things in the order in which they are drawn: each takes the next Z.
type painter struct {
	world  *archetypes.World
	random core.Rand
	layer  render.Layer
	depth  float32
}

func (p *painter) on(layer uint8) { p.layer = render.Layer{Index: layer} }

func (p *painter) z() float32 {
	p.depth++
	return p.depth
}

// spawn adds something that the simulation knows: what moves, shines or casts a shadow.
func (p *painter) spawn(x, y float32, components ...any) archetypes.Entity {
	return p.world.Spawn(append(components, transform.Position{X: x, Y: y}, p.layer)...)
}

// paint adds scenery, which is in no hash or snapshot.
func (p *painter) paint(x, y float32, components ...any) archetypes.Entity {
	return p.spawn(x, y, append(components, archetypes.Presentation{})...)
}

// fill paints a path that takes light.
func (p *painter) fill(x, y float32, data shapes.Outline, fill shapes.Paint, more ...any) {
	p.paint(x, y, append(more, shapes.Path{Data: data, Fill: fill, Z: p.z()})...)
}

// wash paints a path that ignores light, as distant things do.
func (p *painter) wash(x, y float32, data shapes.Outline, fill shapes.Paint, more ...any) {
	p.paint(x, y, append(more, shapes.Path{Data: data, Fill: fill, Material: render.Unlit, Z: p.z()})...)
}

// block paints a rectangle, given the middle of its foot.
func (p *painter) block(x, y, w, h float32, color render.Color) {
	p.paint(x, y, sprite.Sprite{Width: w, Height: h, Pivot: foot, Z: p.z()}, sprite.Tint{Color: color})
}

// glow paints a soft patch of light in the air.
func (p *painter) glow(x, y, w, h float32, color render.Color, more ...any) {
	haze := sprite.Sprite{Image: glowImage, Width: w, Height: h, Material: render.Additive, Z: p.z()}
	p.paint(x, y, append(more, haze, sprite.Tint{Color: color})...)
}

var (
	foot = geom.Vec2{Y: -0.5}
	head = geom.Vec2{Y: 0.5}
)

func vec(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func under(parent archetypes.Entity) transform.Parent { return transform.Parent{Entity: parent} }

func scaled(k float32) transform.Scale { return transform.Scale{X: k, Y: k} }

func params(values ...render.Param) render.Params { return render.Params{Values: values} }

func hex(rgb uint32) render.Color { return render.RGB(uint8(rgb>>16), uint8(rgb>>8), uint8(rgb)) }

func plain(rgb uint32) shapes.Paint { return shapes.Paint{Color: hex(rgb)} }

// fading returns a gradient from one height to another, through evenly spaced colours.
func fading(from, to float32, colors ...uint32) shapes.Paint {
	paint := shapes.Paint{From: vec(0, from), To: vec(0, to)}
	for i, c := range colors {
		paint.Gradient = append(paint.Gradient, shapes.Stop{At: float32(i) / float32(len(colors)-1), Color: hex(c)})
	}
	return paint
}
