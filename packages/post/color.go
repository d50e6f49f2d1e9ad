package post

import (
	"cmp"
	"fmt"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

const colorFile = "color.wgsl"

func stops(exposure float32) float32 { return fmath.Pow(2, setting(exposure, 0, -16, 16)) }

func signed(v float32) float32 { return setting(v, 0, -1, 1) }

// A step is an effect that changes each pixel by itself. Those that follow each other in this order share one pass.
type step int

const (
	glowStep step = iota
	toneStep
	gradeStep
	vignetteStep
	ditherStep
)

// stepAt has where each step's settings begin, and then where they all end.
func stepAt() [6]int { return [...]int{0, 4, 8, 28, 36, 40} }

// A chain is the steps that await their pass.
type chain struct {
	pass
	// next is the first step that can still join.
	next step
	// glow is the canvas that is the pass's second, if one is.
	glow *render.Canvas
}

// join adds a step to the chain. Only one of a chain's steps can have a second texture.
func (p *painter) join(s step, second *gpu.BindGroup, values ...float32) {
	if s < p.chain.next || second != nil && p.chain.second != nil {
		p.flush()
	}
	copy(p.chain.settings[stepAt()[s]:stepAt()[s+1]], values)
	p.chain.next, p.chain.second = s+1, cmp.Or(second, p.chain.second)
}

// flush runs the chain, if there is one.
func (p *painter) flush() {
	c := &p.chain
	if c.next == 0 {
		return
	}
	c.entry = entry{colorFile, "color"}
	if p.change(c.pass); c.glow != nil {
		p.f.Return(c.glow)
	}
	*c = chain{}
}

func (p *painter) toneMap(e *ToneMap, strength float32) {
	p.join(toneStep, nil, strength, stops(e.Exposure), float32(e.Curve))
}

func (p *painter) vignette(e *Vignette, strength float32) {
	p.join(vignetteStep, nil, setting(e.Color.R, 0, 0, brightness), setting(e.Color.G, 0, 0, brightness), setting(e.Color.B, 0, 0, brightness),
		strength*setting(e.Intensity, 0.7, 0, 1), setting(e.Softness, 0.7, 0.001, 1))
}

func (p *painter) dither(e *Dither, strength float32) {
	p.join(ditherStep, nil, 1, strength*setting(e.Amount, 1, 0, 255))
}

func (p *painter) grade(e *Grade, strength float32, images *sprite.Images) {
	// The balance moves a channel by up to half a stop, and leaves white as bright as it was.
	r, g, b := stops(signed(e.Temperature)/2), stops(-signed(e.Tint)/2), stops(-signed(e.Temperature)/2)
	luminance := 0.2126*r + 0.7152*g + 0.0722*b
	lut, curved := p.table(e.LUT, images), float32(0)
	if lut.side > 0 || e.Lift != (Shift{}) || e.Gamma != (Shift{}) || e.Gain != (Shift{}) {
		curved = 1
	}
	p.join(gradeStep, lut.group,
		strength, stops(e.Exposure)/luminance, lut.side, 1+setting(e.Contrast, 0, -1, 4),
		r, g, b, 1+setting(e.Saturation, 0, -1, 4),
		signed(e.Lift.R), signed(e.Lift.G), signed(e.Lift.B), curved,
		stops(-signed(e.Gamma.R)), stops(-signed(e.Gamma.G)), stops(-signed(e.Gamma.B)), 0,
		1+signed(e.Gain.R), 1+signed(e.Gain.G), 1+signed(e.Gain.B),
	)
}

// A table is a look-up table on the GPU. One with no side is not used.
type table struct {
	texture *gpu.Texture
	group   *gpu.BindGroup
	side    float32
	used    uint64
}

func (t *table) expire(frame uint64) bool {
	if frame-t.used < keptFrames {
		return false
	}
	t.group.Release()
	return true
}

func (p *painter) table(img sprite.Image, images *sprite.Images) table {
	// The library reports an image that has failed.
	if img == 0 || images.Get(img) == nil {
		return table{}
	}
	t := p.tables[img]
	if t == nil {
		t = new(table)
		p.tables[img] = t
	}
	if texture := p.textures.Raw(img); texture != nil && texture != t.texture {
		t.group.Release()
		*t = table{texture: texture}
		if width, side := texture.Size(); side >= 2 && width == side*side {
			t.side, t.group = float32(side), p.bind(p.f.CanvasLayout, texture, p.f.Sampler(gpu.SamplerOptions{}))
		} else {
			p.errors.Report(fmt.Errorf("the LUT %s is %dx%d, and must be a row of N squares of N pixels, such as 256x16", images.Path(img), width, side))
		}
	}
	t.used = p.frame
	return *t
}
