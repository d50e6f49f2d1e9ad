package render

import (
	"slices"

	"github.com/weft-engine/weft/core/geom"
)

// The margins of a band are on each side, in parts of the view's size.
const (
	// leastMargin also covers an item that is blended back into view from where its last tick left it.
	leastMargin = 0.1
	newMargin   = 0.3
	mostMargin  = 0.8
)

// A Band is the part of the world that is in view or near it. It is wider than the views so that a camera can move for a
// while with nothing culled or sorted again.
type Band struct {
	// Areas has a rectangle for each view, for each shifted layer in each, and for the interface layer if anything is on it.
	Areas []geom.Rect
	// Moved is set in a frame that changes them.
	Moved bool
}

// Overlaps reports whether any of a rectangle is in the band.
func (b *Band) Overlaps(r geom.Rect) bool { return slices.ContainsFunc(b.Areas, r.Overlaps) }

func (b *Band) follow(f *Frame) {
	each := 1 + len(f.shifts)
	count := len(f.Views) * each
	if f.fronted {
		count++
	}
	b.Moved = count != len(b.Areas)
	b.Areas = slices.Grow(b.Areas[:0], count)[:count]
	for i, area := range b.Areas {
		view := f.front.Bounds()
		if i%each > 0 {
			view = f.shifts[i%each-1].of(f.Views[i/each]).Bounds()
		} else if i/each < len(f.Views) {
			view = f.Views[i/each].Bounds()
		}
		wider := func(margin float32) geom.Rect { return view.Grow(view.Size().Scale(margin)) }
		if !area.Covers(wider(leastMargin)) || !wider(mostMargin).Covers(area) {
			b.Areas[i], b.Moved = wider(newMargin), true
		}
	}
}
