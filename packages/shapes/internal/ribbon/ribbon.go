// Package ribbon prepares a polyline of varying width for a shader that draws one box for each segment.
//
// The boxes overlap at the joins. So that no pixel is blended twice, each segment is told which of its neighbours may cover the same
// pixels, and draws only those that it covers best.
package ribbon

import "math"

// A Knot is a point of a line, and the segment that leaves it.
type Knot struct {
	X, Y, Radius float32
	// At is the place in the line's gradient and widths.
	At float32
	// DX and DY are the segment's direction, of length 1. The last knot has that of the segment before it.
	DX, DY, Length float32
	// Distance is along the line, from its start.
	Distance float32
}

// A Ribbon is a line being prepared. It keeps its memory from one use to the next.
type Ribbon struct {
	// Knots of a closed line end with the first one again.
	Knots  []Knot
	spare  []Knot
	pixel  float32
	discs  []disc
	rivals []Rivals
}

// Reset empties the ribbon, for a line that is drawn with pixels at least this many units wide.
func (r *Ribbon) Reset(pixel float32) { r.Knots, r.pixel = r.Knots[:0], pixel }

func (r *Ribbon) near(k Knot, x, y float32) bool {
	dx, dy := float64(x)-float64(k.X), float64(y)-float64(k.Y)
	return math.Sqrt(dx*dx+dy*dy) <= float64(r.pixel)/16+2e-7*(math.Abs(float64(x))+math.Abs(float64(y)))
}

// Close adds the first point again. It reports false, and does nothing, if there is no other.
func (r *Ribbon) Close() bool {
	first := r.Knots[0]
	for len(r.Knots) > 1 && r.near(r.Knots[len(r.Knots)-1], first.X, first.Y) {
		r.Knots = r.Knots[:len(r.Knots)-1]
	}
	r.Add(first.X, first.Y, 0)
	return len(r.Knots) > 1
}

// Dot makes a segment of no length out of a lone point, so that its caps are drawn.
func (r *Ribbon) Dot() {
	r.Knots[0].Length = 1e-12
	r.Knots = append(r.Knots, r.Knots[0])
}

// Add appends a point, unless it is too near the last to be told from it.
func (r *Ribbon) Add(x, y, at float32) {
	k := Knot{X: x, Y: y, At: at, DX: 1}
	if n := len(r.Knots); n > 0 {
		last := &r.Knots[n-1]
		if r.near(*last, x, y) {
			return
		}
		dx, dy := float64(x)-float64(last.X), float64(y)-float64(last.Y)
		length := math.Sqrt(dx*dx + dy*dy)
		last.DX, last.DY, last.Length = float32(dx/length), float32(dy/length), float32(length)
		k.DX, k.DY, k.Distance = last.DX, last.DY, last.Distance+last.Length
	}
	r.Knots = append(r.Knots, k)
}

// Length returns the length of the whole line.
func (r *Ribbon) Length() float32 { return r.Knots[len(r.Knots)-1].Distance }

// Spread makes At run from 0 to 1 with the distance.
func (r *Ribbon) Spread() {
	for i := range r.Knots {
		r.Knots[i].At = r.Knots[i].Distance / max(r.Length(), 1e-20)
	}
}

// Widen sets each radius, from a width and its factors at even steps of At, which must not fall along the line.
// It adds a knot wherever a step lies within a segment.
func (r *Ribbon) Widen(width float32, factors []float32) {
	if steps := float32(len(factors) - 1); steps > 1 {
		coarse := r.Knots
		r.Knots, r.spare = r.spare[:0], coarse
		for i, k := range coarse {
			if i > 0 {
				r.split(coarse[i-1], k, steps)
			}
			r.Add(k.X, k.Y, k.At)
		}
	}
	for i := range r.Knots {
		k := &r.Knots[i]
		k.Radius = width / 2 * factorAt(factors, k.At)
	}
}

func (r *Ribbon) split(from, to Knot, steps float32) {
	for step := float32(int(from.At*steps) + 1); step < to.At*steps; step++ {
		// A sliver of a segment would have a direction that is mostly rounding.
		t := (step/steps - from.At) / (to.At - from.At)
		if x, y := from.X+(to.X-from.X)*t, from.Y+(to.Y-from.Y)*t; t > 1e-3 && t < 1-1e-3 && !r.near(to, x, y) {
			r.Add(x, y, step/steps)
		}
	}
}

func factorAt(factors []float32, at float32) float32 {
	if len(factors) == 0 {
		return 1
	}
	last := len(factors) - 1
	place := min(max(at, 0), 1) * float32(last)
	i := int(place)
	return max(factors[i]+(factors[min(i+1, last)]-factors[i])*(place-float32(i)), 0)
}
