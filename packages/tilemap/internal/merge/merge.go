// Package merge finds the outline of many polygons that touch or overlap, one part at a time.
//
// A part is given its own shapes and those around it. It yields the stretches of the whole outline that lie on its own, each with
// the way that the outline goes on from its ends. Points are whole numbers, so the stretches of two parts meet exactly.
package merge

import (
	"cmp"
	"math"
	"slices"
)

// A Point has Y up. The shapes of one part must lie within 2³⁰ of each other.
type Point struct{ X, Y int64 }

func (p Point) sub(o Point) Point   { return Point{p.X - o.X, p.Y - o.Y} }
func (p Point) cross(o Point) int64 { return p.X*o.Y - p.Y*o.X }
func (p Point) dot(o Point) int64   { return p.X*o.X + p.Y*o.Y }
func (p Point) compare(o Point) int { return cmp.Or(cmp.Compare(p.X, o.X), cmp.Compare(p.Y, o.Y)) }

type box struct{ min, max Point }

func (b box) with(p Point) box {
	return box{Point{min(b.min.X, p.X), min(b.min.Y, p.Y)}, Point{max(b.max.X, p.X), max(b.max.Y, p.Y)}}
}

func (b box) touches(o box) bool {
	return b.min.X <= o.max.X && o.min.X <= b.max.X && b.min.Y <= o.max.Y && o.min.Y <= b.max.Y
}

// A Kind is what a stretch is the outline of.
type Kind uint8

const (
	// Solid has its inside to the left.
	Solid Kind = iota
	// Line has no inside.
	Line
	// Ledge is the top of a one-way platform.
	Ledge
)

type span struct{ from, to Point }

type edge struct {
	span
	kind Kind
	own  bool
}

type polygon struct {
	start, end int
	bounds     box
	own        bool
}

// A Part collects shapes. Where two have a side in the same place, the first keeps it, so all parts must add theirs in one order.
// The zero Part is empty.
type Part struct {
	points   []Point
	polygons []polygon
	lines    []edge
	index    index
	sides    map[span]bool
	near     []int32
	cuts     []Point
}

// Reset empties the part, and keeps its memory.
func (p *Part) Reset() { p.points, p.polygons, p.lines = p.points[:0], p.polygons[:0], p.lines[:0] }

// Polygon adds a closed shape, whose points run either way. Of one that is one-way, only the sides that face up are kept.
func (p *Part) Polygon(points []Point, own, oneWay bool) {
	start, area := len(p.points), int64(0)
	for i, at := range points {
		next := points[(i+1)%len(points)]
		if area += at.sub(points[0]).cross(next.sub(points[0])); at != next {
			p.points = append(p.points, at)
		}
	}
	kept := p.points[start:]
	if area < 0 {
		slices.Reverse(kept)
	}
	if area != 0 && !oneWay {
		bounds := box{kept[0], kept[0]}
		for _, at := range kept {
			bounds = bounds.with(at)
		}
		p.polygons = append(p.polygons, polygon{start, len(p.points), bounds, own})
		return
	}
	for i, at := range kept {
		// A side faces up if it is less steep than 60°.
		side := span{at, kept[(i+1)%len(kept)]}
		if way := side.to.sub(side.from); area != 0 && way.X < 0 && way.Y*way.Y < 3*way.X*way.X {
			p.lines = append(p.lines, edge{side, Ledge, own})
		}
	}
	p.points = p.points[:start]
}

// Line adds an open line.
func (p *Part) Line(points []Point, own, oneWay bool) {
	kind := Line
	if oneWay {
		kind = Ledge
	}
	for i := 1; i < len(points); i++ {
		side := span{points[i-1], points[i]}
		// All lines run leftwards, as the tops of polygons do, so that those of mirrored tiles join up.
		if points[0].compare(points[len(points)-1]) < 0 {
			side = span{side.to, side.from}
		}
		if side.from != side.to {
			p.lines = append(p.lines, edge{side, kind, own})
		}
	}
}

// exposed returns the pieces of sides that have nothing solid on their outside.
func (p *Part) exposed() (edges []edge) {
	if p.sides == nil {
		p.sides = map[span]bool{}
	}
	clear(p.sides)
	for _, g := range p.polygons {
		from := p.points[g.end-1]
		for _, to := range p.points[g.start:g.end] {
			p.sides[span{from, to}], from = true, to
		}
	}
	p.index.fill(p.polygons)
	for i, g := range p.polygons {
		from := p.points[g.end-1]
		for _, to := range p.points[g.start:g.end] {
			if !p.sides[span{to, from}] {
				edges = p.appendExposed(edges, edge{span{from, to}, Solid, g.own}, int32(i))
			}
			from = to
		}
	}
	edges = append(edges, p.lines...)
	type key struct {
		span
		kind Kind
	}
	seen := make(map[key]bool, len(edges))
	return slices.DeleteFunc(edges, func(e edge) bool {
		again := seen[key{e.span, e.kind}]
		seen[key{e.span, e.kind}] = true
		return again
	})
}

// gap is how far outside a side to look for another shape. It covers the rounding of the points where sides cross.
const gap = 1.5

func (p *Part) appendExposed(edges []edge, e edge, owner int32) []edge {
	way := e.to.sub(e.from)
	bounds := box{e.from, e.from}.with(e.to)
	bounds = box{bounds.min.sub(Point{2, 2}), bounds.max.sub(Point{-2, -2})}
	p.near = slices.DeleteFunc(p.index.find(p.near[:0], bounds), func(i int32) bool { return i == owner || !p.polygons[i].bounds.touches(bounds) })
	p.cuts = append(p.cuts[:0], e.from, e.to)
	for _, i := range p.near {
		from := p.points[p.polygons[i].end-1]
		for _, to := range p.points[p.polygons[i].start:p.polygons[i].end] {
			if at, ok := cut(e.span, span{from, to}); ok {
				p.cuts = append(p.cuts, at)
			}
			from = to
		}
	}
	slices.SortFunc(p.cuts, func(a, b Point) int { return cmp.Or(cmp.Compare(a.sub(b).dot(way), 0), a.compare(b)) })
	p.cuts = slices.Compact(p.cuts)
	out := gap / math.Sqrt(float64(way.dot(way)))
	for i, to := range p.cuts[1:] {
		from := p.cuts[i]
		x := float64(float64(to.X-from.X)/2) + float64(float64(way.Y)*out)
		y := float64(float64(to.Y-from.Y)/2) - float64(float64(way.X)*out)
		if !slices.ContainsFunc(p.near, func(i int32) bool { return holds(p.points[p.polygons[i].start:p.polygons[i].end], from, x, y) }) {
			edges = append(edges, edge{span{from, to}, Solid, e.own})
		}
	}
	return edges
}

// on reports whether a point lies between the ends of a side, to within rounding.
func (s span) on(p Point) bool {
	way, to := s.to.sub(s.from), p.sub(s.from)
	off := way.cross(to)
	return to.dot(way) > 0 && to.dot(way) < way.dot(way) && max(off, -off) < max(way.X, -way.X, way.Y, -way.Y)
}

// cut returns where b ends on a, or crosses it. Two sides that cross are cut at the very same point.
func cut(a, b span) (Point, bool) {
	if a.on(b.to) {
		return b.to, true
	} else if a.on(b.from) || b.on(a.from) || b.on(a.to) {
		return Point{}, false
	}
	if cmp.Or(a.from.compare(b.from), a.to.compare(b.to)) > 0 {
		a, b = b, a
	}
	u, v, w := a.to.sub(a.from), b.to.sub(b.from), b.from.sub(a.from)
	whole, alongA, alongB := u.cross(v), w.cross(v), w.cross(u)
	if whole < 0 {
		whole, alongA, alongB = -whole, -alongA, -alongB
	}
	if alongA <= 0 || alongA >= whole || alongB <= 0 || alongB >= whole {
		return Point{}, false
	}
	t := float64(alongA) / float64(whole)
	return Point{a.from.X + int64(math.Round(float64(u.X)*t)), a.from.Y + int64(math.Round(float64(u.Y)*t))}, true
}

// holds reports whether the point that is (x, y) from an origin is inside a polygon.
func holds(points []Point, origin Point, x, y float64) (inside bool) {
	a := points[len(points)-1].sub(origin)
	for _, p := range points {
		b := p.sub(origin)
		if (float64(a.Y) > y) != (float64(b.Y) > y) && x < float64(a.X)+(y-float64(a.Y))*float64(b.X-a.X)/float64(b.Y-a.Y) {
			inside = !inside
		}
		a = b
	}
	return inside
}
