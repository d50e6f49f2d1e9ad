package ui

import (
	"cmp"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
)

// The focus ring's distance from its widget, and its width, in units.
const ringGap, ringWidth = 2, 2

// paintWidget adds a widget's own quads to the brush.
func (p *painter) paintWidget(w *widget) {
	b, c := &p.brush, &w.coat
	b.clip, b.alpha, w.images = w.clip, w.alpha*c.opacity, [2]sprite.Image{}
	if w.kind == dialogKind {
		b.box(w.clip, 0, c.track, paint{}, 0)
	}
	// Words that are not wrapped can run out of their node.
	reach := p.scale * (max(c.shadowBlur+fmath.Abs(c.shadowOffset), ringGap+ringWidth) + max(w.line.Size.X-w.box.Extent[0], 0))
	if w.alpha == 0 || empty(w.clip) || empty(intersection(inset(w.rect, -reach), w.clip)) {
		return
	}
	p.stats.Paints++
	w.images[0] = p.paintFrame(w.rect, c, w.kind.control() && w.kind != toggleKind && w.kind != sliderKind)
	inner := p.inner(w)
	if w.hasImage {
		p.paintImage(w, inner)
	}
	switch w.kind {
	case toggleKind:
		p.paintSwitch(w, inner)
	case sliderKind:
		p.paintSlider(w, inner)
		return
	case progressKind:
		p.paintBar(w)
	case dropDownKind:
		em := w.em() * p.scale
		b.strokes(geom.Vec2{X: inner.Max.X - 0.4*em, Y: inner.Center().Y}, em, c.track, geom.Vec2{X: -0.28, Y: -0.13}, geom.Vec2{Y: 0.15}, geom.Vec2{X: 0.28, Y: -0.13})
		b.clip.Max.X = min(b.clip.Max.X, round(inner.Max.X-em))
	case textFieldKind:
		p.paintField(w, inner)
		return
	}
	if w.hasWords() {
		width := w.box.Extent[0] - w.box.Padding[0][0] - w.box.Padding[0][1] - w.beside()
		run, corner := w.run(width), inner.Min
		if run == &w.line {
			corner.X += max(width-run.Size.X, 0) * w.leaning() * p.scale
		}
		corner.Y += (inner.Size().Y - run.Size.Y*p.scale) / 2
		b.glyphs(p.engraver.Glyphs(run), corner, p.scale, w.em(), p.inkOf(w))
	}
}

// inkOf returns the colour of a widget's text.
func (s *surface) inkOf(w *widget) paint {
	for ; w != nil; w = w.parent {
		if !w.coat.inherits {
			return w.coat.text
		}
	}
	return s.ink
}

// paintFrame draws a coat's shadow, background, border and ring, and returns the image of its skin. Those of a control are
// there even while they are transparent, so that a change of state leaves the number of its quads alone.
func (p *painter) paintFrame(r geom.Rect, c *coat, control bool) (skin sprite.Image) {
	b, radius := &p.brush, c.radius*p.scale
	if c.shadow[3] > 0 || control {
		b.shadow(r, radius, c.shadow, c.shadowBlur*p.scale, c.shadowOffset*p.scale)
	}
	switch {
	case c.skin != nil:
		if texture := p.texture(c.skin.Image); texture != nil {
			width, height := texture.Size()
			b.nineSlice(c.skin, r, regionIn(c.skin.Region, width, height), p.scale*cmp.Or(max(sane(c.skin.Scale), 0), 1), c.background)
		}
		skin = c.skin.Image
	case c.background[3] > 0 || c.border[3] > 0 || control:
		b.box(r, radius, c.background, c.border, p.line(c.borderWidth))
	}
	if control {
		p.paintRing(r, radius, c)
	}
	return skin
}

func (p *painter) paintRing(r geom.Rect, radius float32, c *coat) {
	reach := p.line(ringGap) + p.line(ringWidth)
	p.brush.box(inset(r, -reach), radius+reach, paint{}, c.ring, p.line(ringWidth))
}

func (p *painter) paintImage(w *widget, r geom.Rect) {
	image := w.shownImage()
	if w.images[1] = image; image == 0 || empty(r) {
		return
	}
	texture := p.texture(image)
	if texture == nil {
		return
	}
	width, height := texture.Size()
	region := regionIn(w.image.Region, width, height)
	part, x, y := region, r.Size().X/region.Size().X, r.Size().Y/region.Size().Y
	switch {
	case empty(region):
		return
	case w.image.Fit == Contain:
		spare := r.Size().Sub(region.Size().Scale(min(x, y)))
		r.Min = r.Min.Add(geom.Vec2{X: round(spare.X / 2), Y: round(spare.Y / 2)})
		r.Max = r.Min.Add(geom.Vec2{X: round(region.Size().X * min(x, y)), Y: round(region.Size().Y * min(x, y))})
	case w.image.Fit == Cover:
		part = region.Grow(r.Size().Scale(1 / max(x, y)).Sub(region.Size()).Scale(0.5))
	}
	radius := max(w.coat.radius-w.box.Padding[0][0], 0) * p.scale
	p.brush.image(image, r, part, region, radius, paintOf(cmp.Or(w.image.Tint, white)), w.image.Filter)
}

func around(center geom.Vec2, radius float32) geom.Rect {
	return inset(geom.Rect{Min: center, Max: center}, -radius)
}

func (p *painter) paintKnob(knob geom.Rect, color paint) {
	p.brush.shadow(knob, knob.Size().Y, paint{3: 0.6}, 3*p.scale, 0.7*p.scale)
	p.brush.pill(knob, color)
}

// paintSwitch puts the switch after its caption, or with none, at the start.
func (p *painter) paintSwitch(w *widget, inner geom.Rect) {
	c, on := &w.coat, w.glide*w.glide*(3-2*w.glide)
	size := geom.Vec2{X: p.pixels(switchWidth * w.em()), Y: p.pixels(switchHeight * w.em())}
	corner := geom.Vec2{X: inner.Min.X, Y: round(inner.Center().Y - size.Y/2)}
	if w.hasLabel {
		corner.X = inner.Max.X - size.X
	}
	r := geom.Rect{Min: corner, Max: corner.Add(size)}
	p.brush.pill(r, c.track.towards(c.accent, on))
	p.paintRing(r, size.Y, c)
	middle := geom.Vec2{X: fmath.Lerp(r.Min.X+size.Y/2, r.Max.X-size.Y/2, on), Y: r.Center().Y}
	p.paintKnob(around(middle, size.Y/2-p.line(0.18*w.em())), c.knob)
}

func (p *painter) paintSlider(w *widget, inner geom.Rect) {
	c := &w.coat
	from, to, radius := p.rail(w)
	half := max(p.pixels(trackHeight*w.em()/2), 1)
	middle := geom.Vec2{X: fmath.Lerp(from, to, w.fraction()), Y: round(inner.Center().Y)}
	track := geom.Rect{Min: geom.Vec2{X: inner.Min.X, Y: middle.Y - half}, Max: geom.Vec2{X: inner.Max.X, Y: middle.Y + half}}
	p.brush.pill(track, c.track)
	track.Max.X = middle.X
	p.brush.pill(track, c.accent)
	p.paintKnob(around(middle, radius), c.knob)
	p.paintRing(around(middle, radius), radius, c)
}

// paintBar fills a progress bar. A short fill is a cut of a longer one, so that it keeps the rounding of its start.
func (p *painter) paintBar(w *widget) {
	b, filled := &p.brush, w.rect
	end := round(fmath.Lerp(filled.Min.X, filled.Max.X, w.fraction()))
	b.clip.Max.X, filled.Max.X = min(b.clip.Max.X, end), min(max(end, filled.Min.X+filled.Size().Y), filled.Max.X)
	b.box(filled, w.coat.radius*p.scale, w.coat.accent, paint{}, 0)
	b.clip = w.clip
}

func (p *painter) paintField(w *widget, inner geom.Rect) {
	b, e, c := &p.brush, w.editor, &w.coat
	b.clip = intersection(w.clip, geom.Rect{Min: geom.Vec2{X: inner.Min.X - 1, Y: w.rect.Min.Y}, Max: geom.Vec2{X: inner.Max.X + 1, Y: w.rect.Max.Y}})
	height := w.line.Size.Y * p.scale
	corner, ink := geom.Vec2{X: p.textStart(w), Y: inner.Center().Y - height/2}, p.inkOf(w)
	strip := func(left, right float32) geom.Rect {
		return geom.Rect{
			Min: geom.Vec2{X: corner.X + p.pixels(left), Y: round(corner.Y)}, Max: geom.Vec2{X: corner.X + p.pixels(right), Y: round(corner.Y + height)},
		}
	}
	if e.Text() == "" {
		ink = c.track
	}
	start, end := e.Selection()
	if w == p.keys.focus && start < end {
		// In text of both directions, a selection is several strips.
		for _, character := range p.characters(w).Characters {
			if r := strip(character.Left, character.Right); character.Start >= start && character.End <= end && !empty(intersection(r, b.clip)) {
				b.box(r, 0, c.accent.times(0.3), paint{}, 0)
			}
		}
	}
	b.glyphs(p.engraver.Glyphs(&w.line), corner, p.scale, w.em(), ink)
	if w == p.keys.focus {
		x, color := p.characters(w).Caret(e.Caret).Min.X, c.accent
		caret := strip(x, x)
		if caret.Min.X, caret.Max.X = caret.Min.X-1, caret.Min.X-1+p.line(1.6); e.dark || start < end {
			color = paint{}
		}
		b.box(caret, 0, color, paint{}, 0)
	}
}

func (p *painter) paintPopup() {
	popup, b := &p.popup, &p.brush
	w := popup.owner
	if w == nil {
		return
	}
	frame := popup.frame.coat(0, &Node{})
	b.clip, b.alpha = geom.Rect{Max: p.size}, eased(popup.opened)*frame.opacity
	if p.paintFrame(popup.rect, &frame, false); popup.travel() > 0 {
		b.pill(p.popupBar().thumb, frame.track)
	}
	b.clip = popup.rows
	t, chosen, em, padding := w.text(0), w.menu.find(w), w.em()*p.scale, popup.option.padding.sane()
	for i := int(popup.scroll / popup.height); i < len(popup.runs); i++ {
		row := popup.rows
		if row.Min.Y += float32(i)*popup.height - popup.scroll; row.Min.Y >= popup.rows.Max.Y {
			break
		}
		row.Max.Y = row.Min.Y + popup.height
		if popup.travel() > 0 {
			row.Max.X -= p.pixels(barWidth)
		}
		var in states
		if i == popup.marked {
			in |= hovered
		}
		if i == chosen {
			in |= checked
		}
		c, run := popup.option.coat(in, &Node{}), &popup.runs[i]
		p.paintFrame(row, &c, false)
		t.Text = w.menu.words[i]
		p.engraver.Set(run, t)
		corner := geom.Vec2{X: row.Min.X + p.pixels(padding.Left), Y: row.Center().Y - run.Size.Y*p.scale/2}
		if b.glyphs(p.engraver.Glyphs(run), corner, p.scale, w.em(), c.text); i == chosen {
			tick := geom.Vec2{X: row.Max.X - p.pixels(padding.Right) - 0.4*em, Y: row.Center().Y}
			b.strokes(tick, em, c.text, geom.Vec2{X: -0.32, Y: 0.02}, geom.Vec2{X: -0.1, Y: 0.24}, geom.Vec2{X: 0.32, Y: -0.24})
		}
	}
}
