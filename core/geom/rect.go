package geom

// Rect is an axis-aligned rectangle that includes its edges. A NaN in any
// coordinate makes every predicate false.
type Rect struct {
	Min Vec2 `doc:"The corner with the least X and Y."`
	Max Vec2 `doc:"The corner with the greatest X and Y."`
}

// Contains reports whether p lies in r or on its edge.
func (r Rect) Contains(p Vec2) bool {
	return r.Min.X <= p.X && p.X <= r.Max.X && r.Min.Y <= p.Y && p.Y <= r.Max.Y
}

// Covers reports whether no part of o lies outside r. That holds for the
// [Bounds] of no points.
func (r Rect) Covers(o Rect) bool {
	return r.Min.X <= o.Min.X && o.Max.X <= r.Max.X && r.Min.Y <= o.Min.Y && o.Max.Y <= r.Max.Y
}

// Overlaps reports whether r and o share a point; touching counts. The
// [Bounds] of no points overlap no finite rectangle.
func (r Rect) Overlaps(o Rect) bool {
	return r.Min.X <= o.Max.X && o.Min.X <= r.Max.X && r.Min.Y <= o.Max.Y && o.Min.Y <= r.Max.Y
}

// Grow moves the left and right edges outwards by by.X each, and the top and
// bottom by by.Y. Negative amounts move them inwards.
func (r Rect) Grow(by Vec2) Rect { return Rect{r.Min.Sub(by), r.Max.Add(by)} }

// Union returns the smallest rectangle that covers r and o. A NaN in either
// carries over.
func (r Rect) Union(o Rect) Rect {
	return Rect{
		Vec2{min(r.Min.X, o.Min.X), min(r.Min.Y, o.Min.Y)},
		Vec2{max(r.Max.X, o.Max.X), max(r.Max.Y, o.Max.Y)},
	}
}

// Center returns the middle of r.
func (r Rect) Center() Vec2 { return r.Min.Scale(0.5).Add(r.Max.Scale(0.5)) }

// Size returns the width and height of r.
func (r Rect) Size() Vec2 { return r.Max.Sub(r.Min) }
