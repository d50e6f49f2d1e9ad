package ui

import (
	"cmp"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/render"
)

var white = render.Color{R: 1, G: 1, B: 1, A: 1}

// A paint is linear colour with premultiplied alpha, so that a fade from nothing keeps its hue.
type paint [4]float32

func paintOf(c render.Color) paint {
	a := unit(c.A)
	return paint{unit(c.R) * a, unit(c.G) * a, unit(c.B) * a, a}
}

// unit keeps a number from 0 to 1.
func unit(x float32) float32 { return min(max(sane(x), 0), 1) }

func (p paint) times(k float32) paint { return paint{p[0] * k, p[1] * k, p[2] * k, p[3] * k} }

func (p paint) towards(to paint, t float32) paint {
	for i := range p {
		p[i] += (to[i] - p[i]) * t
	}
	return p
}

// mixed mixes colours about as the eye would, and keeps the first one's alpha.
func mixed(a, b render.Color, t float32) render.Color {
	if t == 0 {
		return a
	}
	mix := func(a, b float32) float32 {
		root := fmath.Lerp(fmath.Sqrt(unit(a)), fmath.Sqrt(unit(b)), t)
		return root * root
	}
	return render.Color{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: a.A}
}

// over returns l laid over another look.
func (l *Look) over(under Look) Look {
	if l.Skin != nil && l.Skin.Image != 0 {
		// Otherwise the colour of a style beneath would darken the image.
		under.Background = &white
	}
	return Look{
		cmp.Or(l.Background, under.Background), cmp.Or(l.Skin, under.Skin), cmp.Or(l.Highlight, under.Highlight),
		cmp.Or(l.Border, under.Border), cmp.Or(l.BorderWidth, under.BorderWidth), cmp.Or(l.Radius, under.Radius),
		cmp.Or(l.Shadow, under.Shadow), cmp.Or(l.ShadowBlur, under.ShadowBlur), cmp.Or(l.ShadowOffset, under.ShadowOffset),
		cmp.Or(l.Ring, under.Ring), cmp.Or(l.Text, under.Text), cmp.Or(l.Accent, under.Accent), cmp.Or(l.Track, under.Track),
		cmp.Or(l.Knob, under.Knob), cmp.Or(l.Opacity, under.Opacity),
	}
}

// A coat is a look with nothing left open, as it is drawn.
type coat struct {
	background, border, shadow, ring, text, accent, track, knob paint
	borderWidth, radius, shadowBlur, shadowOffset, opacity      float32
	skin                                                        *Skin
	// inherits is set if it has no colour of text.
	inherits bool
}

func or[T any](p *T, otherwise T) T {
	if p == nil {
		return otherwise
	}
	return *p
}

// coat completes a look, with a node's own colours.
func (l *Look) coat(n *Node) coat {
	color := func(c *render.Color) render.Color { return or(c, render.Color{}) }
	length := func(x *float32) float32 { return max(sane(or(x, 0)), 0) }
	lit := func(c render.Color) paint {
		highlight := sane(or(l.Highlight, 0))
		if highlight < 0 {
			return paintOf(mixed(c, render.Color{}, unit(-highlight)))
		}
		return paintOf(mixed(c, render.Color{R: 1, G: 1, B: 1}, unit(highlight)))
	}
	c := coat{
		background: lit(cmp.Or(n.Color, color(l.Background))), accent: lit(color(l.Accent)), track: lit(color(l.Track)),
		border: paintOf(color(l.Border)), shadow: paintOf(color(l.Shadow)), ring: paintOf(color(l.Ring)), knob: paintOf(color(l.Knob)),
		text: paintOf(cmp.Or(n.TextColor, color(l.Text))), inherits: l.Text == nil && n.TextColor == render.Color{},
		borderWidth: length(l.BorderWidth), radius: length(l.Radius), shadowBlur: length(l.ShadowBlur),
		shadowOffset: sane(or(l.ShadowOffset, 0)), opacity: unit(or(l.Opacity, 1)),
	}
	if l.Skin != nil && l.Skin.Image != 0 {
		c.skin = l.Skin
	}
	return c
}

// towards returns the coat a part of the way to another.
func (c coat) towards(to *coat, t float32) coat {
	if t >= 1 {
		return *to
	}
	if c.inherits || to.inherits {
		c.text = to.text
	}
	return coat{
		c.background.towards(to.background, t), c.border.towards(to.border, t), c.shadow.towards(to.shadow, t), c.ring.towards(to.ring, t),
		c.text.towards(to.text, t), c.accent.towards(to.accent, t), c.track.towards(to.track, t), c.knob.towards(to.knob, t),
		fmath.Lerp(c.borderWidth, to.borderWidth, t), fmath.Lerp(c.radius, to.radius, t), fmath.Lerp(c.shadowBlur, to.shadowBlur, t),
		fmath.Lerp(c.shadowOffset, to.shadowOffset, t), fmath.Lerp(c.opacity, to.opacity, t), to.skin, to.inherits,
	}
}
