// Package field works out how much light reaches a point, from plain lists of lights and edges. The shaders of package light
// are its twin, function for function. Every product is rounded, so results have the same bits on every platform.
package field

import (
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// An Edge is one side of an occluder, whose inside lies to the left on the way from A to B. It is the Edge of scene.wgsl.
type Edge struct {
	A, B  geom.Vec2
	Flags Flags
	// Layer has one bit set.
	Layer uint32
}

// Flags say how an [Edge] acts.
type Flags uint32

const (
	// TwoSided stops light from either side. Other edges let it in, and stop it on its way out.
	TwoSided Flags = 1 << iota
	// Open has no inside.
	Open
	// Static shades baked lights too.
	Static
)

// A Filter picks the edges that are on one of some layers, and have all of some flags.
type Filter struct {
	Layers uint32
	Flags  Flags
}

// Admits reports whether the filter picks an edge.
func (f Filter) Admits(e *Edge) bool { return e.Layer&f.Layers != 0 && e.Flags&f.Flags == f.Flags }

// Walls holds edges, and finds those near a place. The zero value is empty. It is for one goroutine.
type Walls struct {
	// Edges must not be changed.
	Edges []Edge
	grid
	slots []int32
}

// Set replaces the edges, which must be finite, by a copy of others. Where two closed outlines share a side, as tiles do,
// both copies of it are left out, so that they act as one shape; and edges that follow each other in a line become one.
func (w *Walls) Set(edges []Edge) {
	w.Edges = append(w.Edges[:0], edges...)
	w.weld()
	w.index(w.Edges)
}

func zeroed[T any](s []T, length int) []T {
	s = slices.Grow(s[:0], length)[:length]
	clear(s)
	return s
}

// Fit returns a lamp's size, made so small that the lamp pokes through no edge, which would leak light to the far side.
func (w *Walls) Fit(l *Light, f Filter) float32 {
	size := l.Size
	if l.Kind < Point || size == 0 {
		return size
	}
	for _, i := range w.near(l.Position, square(size), geom.Vec2{}) {
		if e := &w.Edges[i]; f.Admits(e) {
			size = min(size, fmath.Sqrt(gapSquared(l.Position, e.A, e.B)))
		}
	}
	return size
}

// AppendCasters appends the index of each edge that may keep a light from some point of an area.
func (w *Walls) AppendCasters(list []uint32, l *Light, area geom.Rect, f Filter) []uint32 {
	if l.Shadows == 0 {
		return list
	}
	var near []uint32
	switch half := area.Size().Scale(0.5); l.Kind {
	case Ambient:
		near = w.near(area.Center(), half.Add(square(l.Reach)), geom.Vec2{})
	case Sun:
		near = w.sunward(l, area.Center(), half)
	default:
		lit, lamp := l.Bounds(), geom.Rect{Min: l.Position, Max: l.Position}.Grow(square(l.Size))
		lit.Min.X, lit.Min.Y = max(lit.Min.X, area.Min.X), max(lit.Min.Y, area.Min.Y)
		lit.Max.X, lit.Max.Y = min(lit.Max.X, area.Max.X), min(lit.Max.Y, area.Max.Y)
		lit = lit.Union(lamp)
		near = w.near(lit.Center(), lit.Size().Scale(0.5), geom.Vec2{})
	}
	for _, i := range near {
		if e := &w.Edges[i]; f.Admits(e) && !l.passes(e) {
			list = append(list, i)
		}
	}
	return list
}

// passes reports whether all of a light falls on the outside of an edge that lets it in.
func (l *Light) passes(e *Edge) bool {
	if e.Flags&TwoSided != 0 || l.Kind == Ambient {
		return false
	}
	along := e.B.Sub(e.A)
	to := l.Toward
	if l.Kind != Sun {
		to = l.Position.Sub(e.A)
	}
	out := to.Cross(along)
	return out > 0 && float32(out*out) > float32(float32(l.Size*l.Size)*along.LengthSquared())
}

func (w *Walls) sunward(sun *Light, middle, half geom.Vec2) []uint32 {
	beyond := middle.Sub(w.bounds.Center()).Length() + w.bounds.Size().Length() + half.Length()
	reach := min(sun.Reach, beyond)
	return w.near(middle, half.Add(square(float32(reach*sun.Size))), sun.Toward.Scale(reach))
}

func square(side float32) geom.Vec2 { return geom.Vec2{X: side, Y: side} }

// gapSquared returns the square of the distance from p to the line between a and b.
func gapSquared(p, a, b geom.Vec2) float32 {
	along, to := b.Sub(a), p.Sub(a)
	return to.Sub(along.Scale(saturate(to.Dot(along) / max(along.LengthSquared(), 1e-20)))).LengthSquared()
}
