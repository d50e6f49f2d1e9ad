package text

import (
	"fmt"
	"math"
	"slices"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/text/internal/atlas"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/figure"
	"github.com/weft-engine/weft/render/gpu"
)

// maxSpans is how many of a text's spans are used.
const maxSpans = 4096

var white, black = render.Color{R: 1, G: 1, B: 1, A: 1}, render.Color{A: 1}

// A label is what the painter keeps for one text.
type label struct {
	setting
	look  look
	spans []Span
}

// A look is all that goes into a text's quads, besides its setting and its spans.
type look struct {
	generation    uint64
	box           geom.Rect
	size, outline float32
	outlineColor  render.Color
	// opacity is zero unless there is an outline or a span, since the other letters take the figure's colour.
	opacity float32
}

// A quad is the TextQuad of text.wgsl.
type quad struct {
	origin               geom.Vec2
	em                   float32
	glyph                uint32
	color                [4]uint16
	outline, letterAlpha float32
	corner, size         geom.Vec2
}

const quadBytes, quadsPerBlock = 48, 8

// Build implements [figure.Builder].
func (p *painter) Build(f *figure.Figure, t *Text, l *label) {
	if substitute, ok := p.substitutes.Get(f.Entity()); ok {
		copied := *t
		copied.Text, t = substitute, &copied
	}
	hidden := t.Hidden || !t.finite()
	p.churned = p.churned || hidden && !f.Hidden
	if f.Z, f.YSort, f.Material, f.Hidden = t.Z, t.YSort, t.Material, hidden; hidden {
		return
	}
	if p.update(&l.setting, t) {
		l.look = look{}
	}
	if l.loading() {
		f.Hidden = true
		f.Again()
		return
	}
	opacity := 1 - within(t.Fade, 1)
	f.Color = faded(orElse(t.Color, white), opacity)
	spans := t.Spans[:min(len(t.Spans), maxSpans)]
	now := look{generation: p.generation, box: l.box(t), size: t.size(), outline: within(t.Outline/t.size(), 1)}
	if now.outline > 0 || len(spans)+len(l.marked) > 0 {
		now.outlineColor, now.opacity = faded(orElse(t.OutlineColor, black), opacity), opacity
	}
	if now != l.look || !slices.Equal(spans, l.spans) {
		l.look, l.spans, p.churned = now, append(l.spans[:0], spans...), true
		p.fill(f, l)
	}
}

// Drop implements [figure.Builder].
func (p *painter) Drop(*label) { p.churned = true }

// fill gives a figure a label's outlines, and then its letters.
func (p *painter) fill(f *figure.Figure, l *label) {
	p.findColors(l)
	p.quads, p.outlines, f.Bounds = p.quads[:0], p.outlines[:0], geom.Rect{}
	size, corner := l.look.size, geom.Vec2{X: l.look.box.Min.X, Y: l.look.box.Max.Y}
	for _, g := range l.Glyphs {
		entry, err := p.atlas.Find(atlas.Key{Face: g.Face, ID: g.ID})
		if err != nil {
			p.errors.Report(fmt.Errorf("font %s: %w", p.name(&l.setting, g.Face), err))
		}
		if entry.At == 0 {
			continue
		}
		q := quad{
			origin: corner.Add(geom.Vec2{X: inUnits(g.X, size), Y: -inUnits(g.Y, size)}), em: size, glyph: entry.At,
			letterAlpha: -1, corner: corner, size: l.look.box.Size(),
		}
		outlineColor := l.look.outlineColor
		if len(p.colors) > 0 && p.colors[g.Offset] != nil {
			own := *p.colors[g.Offset]
			color := faded(own, l.look.opacity)
			q.color, q.letterAlpha, outlineColor = halves(color), color.A, faded(outlineColor, within(own.A, 1))
		}
		bounds := geom.Rect{
			Min: q.origin.Add(geom.Vec2{X: entry.Left, Y: entry.Bottom}.Scale(size)), Max: q.origin.Add(geom.Vec2{X: entry.Right, Y: entry.Top}.Scale(size)),
		}
		if len(p.quads) > 0 {
			bounds = bounds.Union(f.Bounds)
		}
		if p.quads, f.Bounds = append(p.quads, q), bounds; l.look.outline > 0 {
			q.color, q.outline = halves(outlineColor), l.look.outline
			p.outlines = append(p.outlines, q)
		}
	}
	f.Bounds = f.Bounds.Grow(geom.Vec2{X: size, Y: size}.Scale(l.look.outline))
	f.Add(0, gpu.Bytes(p.outlines))
	f.Add(0, gpu.Bytes(p.quads))
}

// findColors notes the colour of each byte that is in a span. With no spans it leaves the list empty.
func (p *painter) findColors(l *label) {
	if p.colors = p.colors[:0]; len(l.spans)+len(l.marked) == 0 {
		return
	}
	length := l.Lines[len(l.Lines)-1].End
	p.colors = slices.Grow(p.colors, length)[:length]
	clear(p.colors)
	paint := func(start, end int, color *render.Color) {
		for i := max(start, 0); i < min(end, length); i++ {
			p.colors[i] = color
		}
	}
	for i, s := range l.marked {
		paint(s.Start, s.End, &l.marked[i].Color)
	}
	for i, s := range l.spans {
		paint(s.Start, s.End, &l.spans[i].Color)
	}
}

func orElse(c, fallback render.Color) render.Color {
	if c == (render.Color{}) {
		return fallback
	}
	return c
}

// within holds x between zero and a limit. NaN gives zero.
func within(x, limit float32) float32 {
	if x > 0 {
		return min(x, limit)
	}
	return 0
}

// faded multiplies a colour's alpha, and makes it one that half floats can hold.
func faded(c render.Color, opacity float32) render.Color {
	const largestHalf = 65504
	return render.Color{R: within(c.R, largestHalf), G: within(c.G, largestHalf), B: within(c.B, largestHalf), A: within(c.A, 1) * opacity}
}

// halves returns a colour from [faded] as half floats.
func halves(c render.Color) (h [4]uint16) {
	for i, x := range [4]float32{c.R, c.G, c.B, c.A} {
		// This takes the exponent from a float's bias to a half's; then the bits below a half's are rounded off.
		h[i] = uint16((math.Float32bits(x*0x1p-112) + 1<<12) >> 13)
	}
	return h
}
