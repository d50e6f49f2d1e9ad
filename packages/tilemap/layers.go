package tilemap

import (
	"cmp"
	"image"
	"slices"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// A drawnLayer is what the painter keeps of one layer of one map.
type drawnLayer struct {
	*Layer
	order sweep
	reach float32
	// plane is its row among the canvas's, and style what is there.
	plane uint32
	style plane
	queued

	meshes map[Chunk]*mesh
	// windows holds the chunks that each view may show, and strips those of the meshes in them, in order.
	windows []window
	strips  []strip
	// stale is set when those are due another look.
	stale bool

	// picture is the block and the look of its image, if it has one.
	picture struct{ block, look uint32 }
}

// queued is all that a layer's places in the queue depend on, but for its strips and the groups.
type queued struct {
	shown    bool
	z        float32
	material render.Material
	layer    render.Layer
	// rise is the world's Y of the layer's origin, and slope that of its axes, if it is y-sorted.
	rise  float32
	slope geom.Vec2
}

// A window is a block of chunks, corners included.
type window struct{ first, last Chunk }

func (w window) has(c Chunk, margin int32) bool {
	return c.X >= w.first.X-margin && c.X <= w.last.X+margin && c.Y >= w.first.Y-margin && c.Y <= w.last.Y+margin
}

func (l *drawnLayer) sees(c Chunk, margin int32) bool {
	for _, w := range l.windows {
		if w.has(c, margin) {
			return true
		}
	}
	return false
}

// window returns the chunks whose tiles may reach into an area of the world, seen from a point.
func (l *drawnLayer) window(area geom.Rect, from geom.Vec2) window {
	p := &l.style
	origin := p.position.Add(from.Sub(p.parallaxOrigin).Mul(p.follow))
	corners, determinant := cornersOf(area), p.axisX.Cross(p.axisY)
	for i, corner := range corners {
		d := corner.Sub(origin)
		corners[i] = geom.Vec2{X: d.Cross(p.axisY) / determinant, Y: p.axisX.Cross(d) / determinant}
	}
	first, last := l.Geometry.Cover(geom.Bounds(corners[:]).Grow(geom.Vec2{X: l.reach, Y: l.reach}))
	return window{first.Chunk(), last.Chunk()}
}

// watch sets the windows from the frame's views.
func (l *drawnLayer) watch(f *render.Frame) {
	count := 0
	put := func(w window) {
		if count == len(l.windows) {
			l.windows, l.stale = append(l.windows, w), true
		} else if l.windows[count] != w {
			l.windows[count], l.stale = w, true
		}
		count++
	}
	for i := 0; l.shown && i < len(f.Views); i++ {
		if view := &f.Views[i]; view.Layers.Has(l.layer) {
			put(l.window(view.Bounds(), view.Center))
		}
	}
	if l.shown && l.layer.Interface && len(f.Band.Areas) > len(f.Views) {
		put(l.window(f.Band.Areas[len(f.Views)], geom.Vec2{}))
	}
	l.stale = l.stale || count != len(l.windows)
	l.windows = l.windows[:count]
}

// refresh builds the meshes that have come into view or changed, and puts their strips in order.
func (p *painter) refresh(m *drawnMap, l *drawnLayer, v LayerView) {
	for chunk, built := range l.meshes {
		// A chunk is kept until it is well out of view, in case the camera turns back.
		if built.shown = false; !l.sees(chunk, 1) {
			p.give(p.canvas, built)
			delete(l.meshes, chunk)
		}
	}
	l.strips, l.stale = l.strips[:0], false
	overhangs := false
	for _, chunk := range p.inView(l, v) {
		built := l.meshes[chunk]
		if built == nil {
			built = p.take(chunk)
			l.meshes[chunk] = built
		}
		if built.stale {
			p.build(p.canvas, built, v, l.order, &m.palette)
			p.stats.Built++
		}
		if !built.shown {
			built.shown, overhangs, l.strips = true, overhangs || built.overhangs, append(l.strips, built.strips...)
		}
	}
	if overhangs || l.YSort {
		slices.SortStableFunc(l.strips, func(a, b strip) int { return cmp.Or(int(a.line-b.line), int(a.along-b.along)) })
	} else {
		slices.SortStableFunc(l.strips, func(a, b strip) int { return cmp.Or(int(a.height-b.height), cmp.Compare(a.image, b.image)) })
	}
}

// inView returns the chunks in the windows that have anything in them, some more than once. It searches each row of
// the layer's list, so that neither a huge map nor a huge view of a sparse one costs more than what is there to draw.
func (p *painter) inView(l *drawnLayer, v LayerView) []Chunk {
	p.chunks = p.chunks[:0]
	edited := v.edits.of(l.Name)
	for _, w := range l.windows {
		p.chunks = appendWithin(p.chunks, w, l.chunks, func(c Chunk) Chunk { return c })
		p.chunks = appendWithin(p.chunks, w, edited, func(p *patch) Chunk { return p.chunk })
	}
	return p.chunks
}

func appendWithin[T any](into []Chunk, w window, sorted []T, chunkOf func(T) Chunk) []Chunk {
	for next := w.first; ; {
		at, _ := slices.BinarySearchFunc(sorted, next, func(item T, c Chunk) int { return chunkOf(item).compare(c) })
		for sorted = sorted[at:]; len(sorted) > 0 && w.has(chunkOf(sorted[0]), 0); sorted = sorted[1:] {
			into = append(into, chunkOf(sorted[0]))
		}
		if len(sorted) == 0 || chunkOf(sorted[0]).Y > w.last.Y {
			return into
		}
		if next = (Chunk{w.first.X, chunkOf(sorted[0]).Y}); chunkOf(sorted[0]).X >= w.first.X {
			next.Y++
		}
	}
}

// paintPicture follows the size of a layer's image, which can arrive late, or change.
func (l *drawnLayer) paintPicture(c *canvas, images *sprite.Images) {
	p := l.Picture
	region := p.Region
	if region.Empty() {
		region.Max = image.Pt(1, 1)
		if width, height := images.Size(p.Image); width > 0 {
			region = image.Rect(0, 0, width, height)
		}
	}
	size := geom.Vec2{X: cmp.Or(p.Size.X, float32(region.Dx())), Y: cmp.Or(p.Size.Y, float32(region.Dy()))}
	shown := look{across: geom.Vec2{X: size.X}, down: geom.Vec2{Y: -size.Y}, opacity: 1, region: regionOf(region), key: p.Transparent}
	if p.RepeatX {
		shown.flags |= repeatX
	}
	if p.RepeatY {
		shown.flags |= repeatY
	}
	c.looks.Set(l.picture.look, shown)
}
