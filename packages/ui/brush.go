package ui

import (
	"math"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/text"
)

// A brush makes quads, in pixels, within a clip rectangle and faded by an alpha.
type brush struct {
	quads []quad
	// images has the place of each quad that shows one.
	images []batch
	clip   geom.Rect
	alpha  float32
}

func corners(r geom.Rect) [4]float32 { return [4]float32{r.Min.X, r.Min.Y, r.Max.X, r.Max.Y} }

func (b *brush) add(q quad) {
	q.clip, q.color = b.clip, q.color.times(b.alpha)
	// What cannot be seen keeps its place in the list, and covers no pixel.
	if q.color[3] == 0 && (q.kind != boxQuad || q.first[3] == 0) {
		q.clip = geom.Rect{}
	}
	b.quads = append(b.quads, q)
}

func (b *brush) box(r geom.Rect, radius float32, fill, border paint, width float32) {
	b.add(quad{kind: boxQuad, rect: r, radius: radius, color: fill, first: border.times(b.alpha), width: width})
}

func (b *brush) pill(r geom.Rect, fill paint) { b.box(r, math.MaxFloat32, fill, paint{}, 0) }

// shadow leaves out what lies under the box, which may be translucent.
func (b *brush) shadow(r geom.Rect, radius float32, color paint, blur, drop float32) {
	down := geom.Vec2{Y: drop}
	b.add(quad{kind: shadowQuad, rect: geom.Rect{Min: r.Min.Add(down), Max: r.Max.Add(down)}, first: corners(r), radius: radius, color: color, width: blur})
}

// strokes joins points, which are in parts of a size from a centre.
func (b *brush) strokes(center geom.Vec2, size float32, color paint, points ...geom.Vec2) {
	for i := 1; i < len(points); i++ {
		ends := geom.Rect{Min: center.Add(points[i-1].Scale(size)), Max: center.Add(points[i].Scale(size))}
		b.add(quad{kind: strokeQuad, rect: ends, color: color, width: max(size/9, 1)})
	}
}

// glyphs puts each baseline on a pixel's edge, which keeps letters crisp.
func (b *brush) glyphs(glyphs []text.Glyph, corner geom.Vec2, scale, em float32, color paint) {
	em *= scale
	near := b.clip.Grow(geom.Vec2{X: 4 * em, Y: 4 * em})
	for _, g := range glyphs {
		origin := geom.Vec2{X: round(corner.X) + g.Origin.X*scale, Y: round(corner.Y + g.Origin.Y*scale)}
		if !near.Contains(origin) {
			continue
		}
		q := quad{kind: glyphQuad, rect: geom.Rect{Min: origin, Max: geom.Vec2{X: em}}, glyph: g.Cell, color: color}
		if g.Color != nil {
			q.color = paintOf(*g.Color)
		}
		b.add(q)
	}
}

// image stretches a part of an image over a rectangle. Nothing outside the limit is sampled.
func (b *brush) image(image sprite.Image, r, part, limit geom.Rect, radius float32, tint paint, filter sprite.Filter) {
	if empty(r) || empty(part) {
		return
	}
	q := quad{kind: crispImageQuad, rect: r, first: corners(part), second: corners(limit), radius: radius, color: tint}
	if filter != sprite.Nearest {
		shrunk := min(part.Size().X/r.Size().X, part.Size().Y/r.Size().Y)
		q.kind, q.width = imageQuad, float32(max(math.Log2(float64(shrunk)), 0))
	}
	b.images = append(b.images, batch{image, len(b.quads)})
	b.add(q)
}

// nineSlice draws a skin, of which each pixel is scale pixels. Borders that do not fit shrink, and keep their shape.
func (b *brush) nineSlice(skin *Skin, r, region geom.Rect, scale float32, tint paint) {
	borders := skin.Borders.sane().sides()
	var cuts, places [2][4]float32
	for axis := range 2 {
		from, to := span(region, axis)
		start := min(max(borders[axis][0], 0), to-from)
		end := min(max(borders[axis][1], 0), to-from-start)
		cuts[axis] = [4]float32{from, from + start, to - end, to}
		if low, high := span(r, axis); start+end > 0 {
			scale = min(scale, (high-low)/(start+end))
		}
	}
	for axis, c := range cuts {
		low, high := span(r, axis)
		places[axis] = [4]float32{low, low + round((c[1]-c[0])*scale), max(high-round((c[3]-c[2])*scale), low+round((c[1]-c[0])*scale)), high}
	}
	cell := func(lines *[2][4]float32, x, y int) geom.Rect {
		return geom.Rect{Min: geom.Vec2{X: lines[0][x], Y: lines[1][y]}, Max: geom.Vec2{X: lines[0][x+1], Y: lines[1][y+1]}}
	}
	for i := range 9 {
		part := cell(&cuts, i%3, i/3)
		b.image(skin.Image, cell(&places, i%3, i/3), part, part, 0, tint, skin.Filter)
	}
}
