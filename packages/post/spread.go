package post

import (
	"image"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/post/internal/kernel"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// brightness bounds a colour's channels.
const brightness = 1000

func glowColor(c core.Color, scale float32) (r, g, b float32) {
	if c == (core.Color{}) {
		return scale, scale, scale
	}
	return scale * setting(c.R, 0, 0, brightness), scale * setting(c.G, 0, 0, brightness), scale * setting(c.B, 0, 0, brightness)
}

func (p *painter) bloom(e *Bloom, strength float32) {
	const file = "bloom.wgsl"
	size := sizeOf(p.f.Scene)
	shares, count := kernel.Bloom(setting(e.Radius, 0.1, 0, 1) * float32(size.Y))
	threshold := setting(e.Threshold, 0.8, 0, brightness)
	var levels [kernel.MaxLevels]*render.Canvas
	// A glow with nothing in its two finest levels is so smooth that cheaper filters give the same picture.
	pick, finest := "bloom_pick", 0
	if shares[0] == 0 && shares[1] == 0 {
		pick, finest = "bloom_pick_wide", 1
	}
	levels[0] = p.draw(half(size), pass{
		entry: entry{file, pick}, source: p.f.Scene, settings: settings{3: threshold, threshold * setting(e.Knee, 0.5, 0, 1)},
	})
	for i := 1; i < count; i++ {
		levels[i] = p.draw(half(sizeOf(levels[i-1])), pass{entry: entry{file, "bloom_down"}, source: levels[i-1]})
	}
	sum, share := levels[count-1], shares[count-1]
	for i := count - 2; i >= finest; i-- {
		smaller := sum
		sum = p.follow(sizeOf(levels[i]), pass{entry: entry{file, "bloom_up"}, source: levels[i], second: smaller.Group, settings: settings{5: shares[i], share}})
		share = 1
		p.f.Return(smaller)
	}
	r, g, b := glowColor(e.Color, strength*setting(e.Intensity, 1, 0, 100))
	if finest > 0 {
		p.f.Return(levels[0])
	}
	p.join(glowStep, sum.Group, r, g, b, float32(1+finest))
	p.chain.glow = sum
}

func (p *painter) blur(e *Blur, strength float32) {
	along, resize := entry{"blur.wgsl", "blur_along"}, entry{"blur.wgsl", "blur_resize"}
	halvings, rest := kernel.Gaussian(max(strength*setting(e.Radius, 4, 0, 4096), 0.01))
	p.clean()
	picture := p.f.Scene
	for range halvings {
		picture = p.follow(half(sizeOf(picture)), pass{entry: resize, source: picture, settings: settings{2: 2}})
	}
	picture = p.follow(sizeOf(picture), pass{entry: along, source: picture, settings: settings{1, 0, rest}})
	picture = p.follow(sizeOf(picture), pass{entry: along, source: picture, settings: settings{0, 1, rest}})
	if halvings == 0 {
		p.f.Replace(picture)
		return
	}
	p.change(pass{entry: resize, source: picture, settings: settings{2: 1 / float32(int(1)<<halvings)}})
}

// pixelate uses a corner of whole canvases, so that a size that changes every tick makes no new ones.
func (p *painter) pixelate(e *Pixelate, strength float32) {
	along, size := entry{"blur.wgsl", "pixelate_along"}, sizeOf(p.f.Scene)
	side := int(1.5 + strength*(setting(float32(e.Size), 8, 1, 1024)-1))
	blocks := size.Add(image.Pt(side-1, side-1)).Div(side)
	picture := p.draw(size, pass{entry: along, source: p.f.Scene, area: image.Pt(blocks.X, size.Y), settings: settings{1, 0, float32(side)}})
	picture = p.follow(size, pass{entry: along, source: picture, area: blocks, settings: settings{0, 1, float32(side)}})
	p.change(pass{entry: entry{"blur.wgsl", "pixelate_spread"}, source: picture, settings: settings{2: float32(side)}})
}

func (p *painter) crt(e *CRT, strength float32) {
	height := float32(sizeOf(p.f.Scene).Y)
	p.clean()
	p.change(pass{entry: entry{"crt.wgsl", "crt"}, settings: settings{
		strength * setting(e.Curvature, 0.08, 0, 1),
		strength * setting(e.Scanlines, 0.4, 0, 1),
		setting(float32(e.Lines), height/max(fmath.Floor(height/270+0.5), 3), 1, 4096),
		strength * setting(e.Mask, 0.2, 0, 1),
		strength * setting(e.Fringe, 1, 0, 64),
	}})
}

func (p *painter) shafts(e *Shafts, strength float32, poses *transform.Blended) {
	const file, far, taps = "shafts.wgsl", 1e6, 8
	at := e.At
	if e.Entity != 0 {
		pose, alive := poses.Of(e.Entity)
		if !alive {
			return
		}
		at = pose.Apply(at)
	}
	at = p.f.View.ToPixel(at)
	r, g, b := glowColor(e.Color, strength*setting(e.Intensity, 0.2, 0, 100))
	values := settings{
		r, g, b, setting(e.Threshold, 0.5, 0, brightness),
		setting(at.X, 0, -far, far), setting(at.Y, 0, -far, far), setting(max(e.Radius, 0)*p.f.View.PixelsPerUnit, 10*far, 0.01, 10*far),
	}
	size := half(sizeOf(p.f.Scene))
	rays := p.draw(size, pass{entry: entry{file, "shafts_pick"}, source: p.f.Scene, settings: values})
	for steps := taps * taps * taps; steps > 1; steps /= taps {
		values[7] = fmath.Pow(1-setting(e.Length, 0.9, 0, 0.99), 1/float32(steps))
		rays = p.follow(size, pass{entry: entry{file, "shafts_gather"}, source: rays, settings: values})
	}
	p.change(pass{entry: entry{file, "shafts_add"}, second: rays.Group, settings: values})
	p.f.Return(rays)
}
