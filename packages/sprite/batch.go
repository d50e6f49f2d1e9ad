package sprite

import (
	"cmp"
	"errors"
	"math"

	"github.com/weft-engine/weft/render"
)

// A batch is what neighbours must have in common to share a draw call.
type batch struct {
	page, normals uint16
	material      render.Material
}

// batches numbers the batches. A state below firstShownPage is that page of the atlas with no material.
type batches struct {
	known   []batch
	numbers map[batch]uint16
	// last spares most look-ups in numbers.
	last       batch
	lastNumber uint16
}

func (b *batches) batch(state uint16) batch {
	if state < firstShownPage {
		return batch{page: state}
	}
	return b.known[state-firstShownPage]
}

// number returns a batch's state, or false if there are no more.
func (b *batches) number(of batch) (uint16, bool) {
	if of.material == 0 && of.page < firstShownPage {
		return of.page, true
	}
	if of == b.last {
		return b.lastNumber, true
	}
	number, known := b.numbers[of]
	if !known {
		if firstShownPage+len(b.known) > math.MaxUint16 {
			return 0, false
		}
		if b.numbers == nil {
			b.numbers = map[batch]uint16{}
		}
		number = uint16(firstShownPage + len(b.known))
		b.numbers[of], b.known = number, append(b.known, of)
	}
	b.last, b.lastNumber = of, number
	return number, true
}

// ordinary reports whether a sprite's state is just its page.
func (t *columns) ordinary(s *Sprite, place *placement) bool {
	return s.Material == 0 && t.Layer == nil && t.Surface == nil && place.page < firstShownPage
}

func (t *columns) material(row int) render.Material {
	switch m := t.Sprite[row].Material; {
	case m == render.DefaultSprite:
		return 0
	case m == 0 && t.Surface != nil:
		return render.LitSprite
	default:
		return m
	}
}

// detailed reports whether a material reads details, or may once it has loaded or reloaded.
func detailed(m render.Material) bool {
	switch m {
	case 0, render.Unlit, render.Additive, render.Multiply, render.ScreenBlend:
		return false
	}
	return true
}

func (p *painter) stateOf(t *columns, row int, place *placement) render.State {
	b := batch{page: place.page, normals: place.page, material: t.material(row)}
	if t.Surface != nil && t.Surface[row].Normals != 0 && detailed(b.material) {
		b.normals = p.textures.find(t.Surface[row].Normals).page
	}
	number, ok := p.pipeline.number(b)
	if !ok {
		p.drawing.Fail(errors.New("sprites have used more than 49,152 pairs of a material and a page of the atlas"))
	}
	if t.Layer != nil {
		return render.State(number).On(t.Layer[row])
	}
	return render.State(number)
}

// A detail is the SpriteDetail of detailed.wgsl.
type detail struct {
	params                              [16]float32
	normals                             [4]uint16
	specular, shininess, steps, deepest float32
	_                                   [2]float32
}

func (p *painter) detail(t *columns, row int) detail {
	var values []render.Param
	if t.Params != nil {
		values = t.Params[row].Values
	}
	var surface Surface
	if t.Surface != nil {
		surface = t.Surface[row]
	}
	d := detail{
		params:   p.drawing.Shading(t.material(row)).Resolve(values),
		specular: surface.Specular, shininess: cmp.Or(surface.Shininess, 32), steps: float32(surface.Steps),
	}
	if place := p.textures.find(surface.Normals); surface.Normals != 0 && place.state == placed {
		look := t.Sprite[row].look(place, 0)
		d.normals, d.deepest = look.region, look.deepest
	}
	return d
}
