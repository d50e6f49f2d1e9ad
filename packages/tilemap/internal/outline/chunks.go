package outline

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/tilemap"
)

// A block is the cells from first to last.
type block struct{ first, last tilemap.Cell }

func blockOf(c tilemap.Chunk) block {
	first := c.First()
	return block{first, tilemap.Cell{X: first.X + tilemap.ChunkSize - 1, Y: first.Y + tilemap.ChunkSize - 1}}
}

func (b block) within(o block) block {
	return block{tilemap.Cell{X: max(b.first.X, o.first.X), Y: max(b.first.Y, o.first.Y)}, tilemap.Cell{X: min(b.last.X, o.last.X), Y: min(b.last.Y, o.last.Y)}}
}

func (b block) with(c tilemap.Cell) block {
	return block{tilemap.Cell{X: min(b.first.X, c.X), Y: min(b.first.Y, c.Y)}, tilemap.Cell{X: max(b.last.X, c.X), Y: max(b.last.Y, c.Y)}}
}

func (l *layer) alike(o *layer) bool { return l.Geometry == o.Geometry && l.Offset == o.Offset }

// around returns the block of one layer's cells whose middles can be within a distance of those in a block of another.
func around(from *layer, b block, to *layer, distance float32) block {
	g, first, last := from.Geometry, b.first, b.last
	if from.alike(to) {
		pitch := min(g.Width, g.Height)
		if g.Orientation != tilemap.Orthogonal {
			pitch /= 2
		}
		n := int(min(distance/pitch, 2*tilemap.ChunkSize)) + 1
		return block{tilemap.Cell{X: first.X - n, Y: first.Y - n}, tilemap.Cell{X: last.X + n, Y: last.Y + n}}
	}
	r := geom.Bounds([]geom.Vec2{
		g.Center(first), g.Center(last), g.Center(tilemap.Cell{X: first.X, Y: last.Y}), g.Center(tilemap.Cell{X: last.X, Y: first.Y}),
	}).Grow(geom.Vec2{X: distance + g.Width, Y: distance + g.Height})
	shift := from.Offset.Sub(to.Offset)
	first, last = to.Geometry.Cover(geom.Rect{Min: r.Min.Add(shift), Max: r.Max.Add(shift)})
	return block{first, last}
}

func rowByRow(chunks []tilemap.Chunk) []tilemap.Chunk {
	slices.SortFunc(chunks, func(a, b tilemap.Chunk) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) })
	return slices.Compact(chunks)
}

func (b block) appendChunks(into []tilemap.Chunk) []tilemap.Chunk {
	for y := b.first.Chunk().Y; y <= b.last.Chunk().Y; y++ {
		for x := b.first.Chunk().X; x <= b.last.Chunk().X; x++ {
			into = append(into, tilemap.Chunk{X: x, Y: y})
		}
	}
	return into
}

// Chunks returns those that may have outlines, row by row.
func (m *Merger) Chunks() (chunks []tilemap.Chunk) {
	for _, l := range m.layers {
		if l.alike(m.base) {
			chunks = l.Chunks(chunks)
			continue
		}
		for _, c := range l.Chunks(nil) {
			chunks = around(l, blockOf(c), m.base, 0).appendChunks(chunks)
		}
	}
	return rowByRow(chunks)
}

// sway is the furthest that a shape can bear on another's outline: it can cut a side of a third, along which that outline goes on.
func (m *Merger) sway() float32 { return float32(4*m.reach) + 1 }

// beyond returns the focus, grown by some times the sway.
func (m *Merger) beyond(times float32) geom.Rect {
	return m.focus.Grow(geom.Vec2{X: times, Y: times}.Scale(m.sway()))
}

// appendSwayed appends the chunks whose outlines a block of cells can bear on.
func (m *Merger) appendSwayed(into []tilemap.Chunk, l *layer, b block) []tilemap.Chunk {
	if l.alike(m.base) {
		// No chunk looks further than this.
		return around(l, b, m.base, l.reach+m.reach).appendChunks(into)
	}
	return around(l, b, m.base, m.sway()).appendChunks(into)
}

func (m *Merger) find(name string) int {
	return slices.IndexFunc(m.layers, func(l *layer) bool { return l.Name == name })
}

// Touched returns the chunks whose outlines some changes may have altered, row by row: all those around each.
func (m *Merger) Touched(changes []tilemap.Change) (chunks []tilemap.Chunk) {
	m.measure()
	for _, c := range changes {
		if i := m.find(c.Layer); i >= 0 {
			chunks = m.appendSwayed(chunks, m.layers[i], blockOf(c.Chunk))
		}
	}
	return rowByRow(chunks)
}

// Altered is [Merger.Touched] for one who has the merger from before the changes, with the same filters and source, and with a view from
// tilemap's Tiles.Keep. It returns only the chunks in which some cell has other shapes, and those beside such a cell whose seams differ.
//
// To tell that, it calls digest with each merger, which for that call gives only the chunk's outlines near the change.
func (m *Merger) Altered(before *Merger, changes []tilemap.Change, digest func(*Merger, tilemap.Chunk) uint64) []tilemap.Chunk {
	before.measure()
	m.reach, m.capped = before.reach, before.capped
	for i, l := range m.layers {
		l.reach, l.tiles, l.values = before.layers[i].reach, before.layers[i].tiles, before.layers[i].values
	}
	due := map[tilemap.Chunk]bool{}
	var spots []spot
	for _, c := range changes {
		if i := m.find(c.Layer); i >= 0 {
			if s, any := m.compare(before, i, c.Chunk, due); any {
				spots = append(spots, s)
			}
		}
	}
	var chunks []tilemap.Chunk
	for _, s := range spots {
		m.focus, before.focus = &s.middles, &s.middles
		for _, c := range m.appendSwayed(nil, s.layer, s.cells) {
			if due[c] = due[c] || m.capped || digest(before, c) != digest(m, c); due[c] {
				chunks = append(chunks, c)
			}
		}
	}
	m.focus, before.focus = nil, nil
	return rowByRow(chunks)
}

// A spot is the cells of one chunk of a layer whose shapes have changed.
type spot struct {
	layer   *layer
	cells   block
	middles geom.Rect
}

// compare also marks the chunks that those cells belong to.
func (m *Merger) compare(before *Merger, index int, chunk tilemap.Chunk, due map[tilemap.Chunk]bool) (s spot, any bool) {
	l, old := m.layers[index], before.layers[index]
	for _, c := range l.Changed(nil, old.LayerView, chunk) {
		m.pieces, before.pieces = l.appendPieces(m.pieces[:0], c), old.appendPieces(before.pieces[:0], c)
		if slices.EqualFunc(m.pieces, before.pieces, func(a, b piece) bool {
			return a.filter == b.filter && a.open == b.open && a.oneWay == b.oneWay && slices.Equal(a.points, b.points)
		}) {
			continue
		}
		middle := l.Geometry.Center(c).Add(l.Offset)
		here := spot{l, block{c, c}, geom.Rect{Min: middle, Max: middle}}
		if !any {
			s, any = here, true
		}
		s.cells, s.middles, due[m.home(l, c)] = s.cells.with(c), s.middles.Union(here.middles), true
	}
	return s, any
}
