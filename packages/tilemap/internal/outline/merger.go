// Package outline merges what some filters pick from a map into outlines with no inner edges, a chunk at a time.
package outline

import (
	"math"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/merge"
	"github.com/weft-engine/weft/packages/tilemap/solids"
)

// A Kind is what an [Outline] goes round.
type Kind uint8

const (
	// Solid has its inside on the left.
	Solid = Kind(merge.Solid)
	// Line has no inside.
	Line = Kind(merge.Line)
	// Ledge is the top of a one-way platform.
	Ledge = Kind(merge.Ledge)
)

// An Outline is a run of edges, in the points of its level.
type Outline struct {
	Kind   Kind
	Points []geom.Vec2
	// Closed is set if the last point leads back to the first.
	Closed bool
	// Before and After lie where another outline comes from, and goes on to. At a loose end they are that end.
	Before, After geom.Vec2
}

// A Merger merges what some filters pick from a map. What several pick belongs to the last of them. It works a chunk at a time,
// in the chunks of the layer with the largest cells. It is valid as long as its view is.
type Merger struct {
	layers []*layer
	base   *layer
	// reach is the furthest of the layers', or zero until that is needed. capped is set if some shape goes further.
	reach  float32
	capped bool
	// focus, if there is one, limits outlines to those that a change of the cells with their middles in it could alter.
	focus  *geom.Rect
	near   []tilemap.Chunk
	part   merge.Part
	pieces []piece
	points []merge.Point
}

// NewMerger returns a merger for a map as it is now.
func NewMerger(v tilemap.View, filters ...solids.Filter) *Merger {
	m := new(Merger)
	area := func(l *layer) float32 {
		if l.Picture != nil || len(l.Objects) > 0 {
			return 0
		}
		return l.Geometry.Width * l.Geometry.Height
	}
	for i := range v.Level.Layers {
		if l := newLayer(v.LayerAt(i), filters); l != nil {
			if m.layers = append(m.layers, l); m.base == nil || area(l) > area(m.base) {
				m.base = l
			}
		}
	}
	return m
}

func (m *Merger) measure() {
	if m.reach != 0 {
		return
	}
	for _, l := range m.layers {
		m.capped = l.measure() || m.capped
		m.reach = max(m.reach, l.reach)
	}
}

// At returns the last filter that picks anything of the cells at a point of the level, or -1.
func (m *Merger) At(point geom.Vec2) int {
	found := -1
	for _, l := range m.layers {
		m.pieces = l.appendPieces(m.pieces[:0], l.Geometry.CellAt(point.Sub(l.Offset)))
		for _, p := range m.pieces {
			found = max(found, p.filter)
		}
	}
	return found
}

// steps is the number of places for a point in each unit.
const steps = 256

func (m *Merger) gather(chunk tilemap.Chunk, filter int, beside []int) {
	m.measure()
	m.part.Reset()
	for _, l := range m.layers {
		b := around(m.base, blockOf(chunk), l, l.reach+m.reach)
		if m.focus != nil {
			r := m.beyond(2)
			first, last := l.Geometry.Cover(geom.Rect{Min: r.Min.Sub(l.Offset), Max: r.Max.Sub(l.Offset)})
			b = b.within(block{first, last})
		}
		// Going by the layer's own chunks skips what is empty, and keeps one order for all.
		m.near = l.ChunksIn(m.near[:0], b.first.Chunk(), b.last.Chunk())
		for _, c := range m.near {
			part := b.within(blockOf(c))
			for y := part.first.Y; y <= part.last.Y; y++ {
				for x := part.first.X; x <= part.last.X; x++ {
					m.add(l, tilemap.Cell{X: x, Y: y}, chunk, filter, beside)
				}
			}
		}
	}
}

// home returns the chunk whose outlines a cell's shapes belong to.
func (m *Merger) home(l *layer, c tilemap.Cell) tilemap.Chunk {
	if !l.alike(m.base) {
		c = m.base.Geometry.CellAt(l.Geometry.Center(c).Add(l.Offset.Sub(m.base.Offset)))
	}
	return c.Chunk()
}

func (m *Merger) add(l *layer, c tilemap.Cell, chunk tilemap.Chunk, filter int, beside []int) {
	if m.pieces = l.appendPieces(m.pieces[:0], c); len(m.pieces) == 0 {
		return
	}
	middle := l.Geometry.Center(c)
	home := m.home(l, c) == chunk && (m.focus == nil || m.beyond(1).Contains(middle.Add(l.Offset)))
	fix := func(a, b, c float32) int64 {
		return int64(math.Round((float64(a) + float64(fmath.Clamp(b, -1<<30, 1<<30)) + float64(c)) * steps))
	}
	for _, p := range m.pieces {
		if p.filter != filter && !slices.Contains(beside, p.filter) {
			continue
		}
		m.points = m.points[:0]
		for _, at := range p.points {
			m.points = append(m.points, merge.Point{X: fix(middle.X, l.Offset.X, at.X), Y: fix(middle.Y, l.Offset.Y, at.Y)})
		}
		if own := p.filter == filter && home; p.open {
			m.part.Line(m.points, own, p.oneWay)
		} else {
			m.part.Polygon(m.points, own, p.oneWay)
		}
	}
}

func vector(p merge.Point) geom.Vec2 {
	return geom.Vec2{X: float32(float64(p.X) / steps), Y: float32(float64(p.Y) / steps)}
}

func vectors(points []merge.Point) []geom.Vec2 {
	all := make([]geom.Vec2, len(points))
	for i, p := range points {
		all[i] = vector(p)
	}
	return all
}

// Outlines returns a chunk's part of the outlines of what one filter picks. There is no edge where that meets itself, in any
// layer or chunk, or meets what the filters beside it pick.
func (m *Merger) Outlines(chunk tilemap.Chunk, filter int, beside ...int) (outlines []Outline) {
	m.gather(chunk, filter, beside)
	for _, s := range m.part.Stretches() {
		o := Outline{Kind: Kind(s.Kind), Points: vectors(s.Points), Closed: s.Closed}
		// Only the direction is kept, so that an edit further along changes nothing here.
		onwards := func(end, next merge.Point) geom.Vec2 {
			way := vector(merge.Point{X: next.X - end.X, Y: next.Y - end.Y})
			return vector(end).Add(way.Normalize().Scale(m.base.Geometry.Width))
		}
		if !s.Closed {
			o.Before, o.After = onwards(s.Points[0], s.Before), onwards(s.Points[len(s.Points)-1], s.After)
		}
		outlines = append(outlines, o)
	}
	return outlines
}

// Filled is [Merger.Outlines] for what needs an inside. Its solid outlines are closed and have no holes: rectangles are joined into
// larger ones, and other shapes are left as they are, so there are edges between them.
func (m *Merger) Filled(chunk tilemap.Chunk, filter int) []Outline {
	outlines := slices.DeleteFunc(m.Outlines(chunk, filter), func(o Outline) bool { return o.Kind == Solid })
	for _, points := range m.part.Filled() {
		outlines = append(outlines, Outline{Points: vectors(points), Closed: true})
	}
	return outlines
}
