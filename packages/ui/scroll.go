package ui

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// The measures of scrolling, in units.
const (
	wheelStep                    = 56
	barWidth, barMargin, barGrip = 4, 2, 12
	shortestThumb                = 24
	// friction is how quickly a list that has been flung slows down, in parts of its speed a second.
	friction, stillSpeed = 5, 12
)

// A scroller is a list's place. The scroll follows the goal, or coasts at the speed.
type scroller struct {
	axis                int
	scroll, goal, speed float32
	// limit is the travel that the bar was last drawn for.
	limit float32
}

// travel returns how far a list can scroll.
func (w *widget) travel() float32 {
	if travel := w.box.Reach[w.axis] - w.box.Extent[w.axis]; w.kind == listKind && travel > 0.05 {
		return travel
	}
	return 0
}

func (w *widget) scrolls() bool { return w.travel() > 0 }

func (s *surface) limitScroll(w *widget) {
	if update(&w.limit, w.travel()) {
		s.touch(w)
	}
	w.scroll, w.goal = fmath.Clamp(w.scroll, 0, w.travel()), fmath.Clamp(w.goal, 0, w.travel())
}

// scrollTo moves a list, at once or gradually.
func (s *surface) scrollTo(w *widget, goal float32, atOnce bool) {
	w.goal, w.speed = fmath.Clamp(goal, 0, w.travel()), 0
	if !atOnce {
		s.startMoving(w)
	} else if update(&w.scroll, w.goal) {
		s.moved = true
		s.touch(w)
	}
}

// coast moves a list on, and reports whether it has further to go. The step is a part of a transition.
func (s *surface) coast(w *widget, seconds, step float32) bool {
	before := w.scroll
	switch {
	case fmath.Abs(w.speed) > stillSpeed:
		w.goal = fmath.Clamp(w.scroll+w.speed*seconds, 0, w.travel())
		if w.scroll, w.speed = w.goal, w.speed*fmath.Exp(-friction*seconds); w.scroll == before && seconds > 0 {
			w.speed = 0
		}
	case step >= 1 || fmath.Abs(w.goal-w.scroll)*s.scale < 0.5:
		w.scroll, w.speed = w.goal, 0
	default:
		if w.scroll += (w.goal - w.scroll) * (1 - fmath.Exp(-3*step)); w.scroll == before {
			w.scroll = w.goal
		}
	}
	if w.scroll != before {
		s.moved = true
		s.touch(w)
	}
	return w.scroll != w.goal || w.speed != 0
}

// reveal scrolls each list around a widget as little as shows it.
func (s *surface) reveal() {
	w, atOnce := s.revealed, s.revealAtOnce
	s.revealed = nil
	for rect := w.rect; w.shown && w != w.layer; {
		if w = w.parent; !w.scrolls() {
			continue
		}
		from, to := span(rect, w.axis)
		low, high := span(s.inner(w), w.axis)
		// The goal may already be elsewhere, so the rectangle is taken to where it is going to be.
		ahead := (w.goal - w.scroll) * s.scale
		shift := ahead + min(max(0, to-ahead-high), from-ahead-low)
		s.scrollTo(w, w.scroll+shift/s.scale, atOnce)
		*along(&rect.Min, w.axis) -= shift
		*along(&rect.Max, w.axis) -= shift
	}
}

// A bar is the place of a scroll bar, in pixels.
type bar struct {
	thumb geom.Rect
	// grip is what the pointer can take, and travel how far the thumb can go.
	grip   geom.Rect
	travel float32
}

// bar lays a scroll bar along the far edge of a rectangle that shows a part of something, from a part of the way.
func (s *surface) bar(r geom.Rect, axis int, shown, scrolled float32) (b bar) {
	from, to := span(r, axis)
	from, to = from+s.pixels(4*barMargin), to-s.pixels(4*barMargin)
	length := min(max(round((to-from)*shown), s.pixels(shortestThumb)), to-from)
	b.travel, b.thumb, b.grip = to-from-length, r, r
	*along(&b.thumb.Min, axis) = from + round(b.travel*scrolled)
	*along(&b.thumb.Max, axis) = *along(&b.thumb.Min, axis) + length
	_, edge := span(r, 1-axis)
	*along(&b.grip.Min, 1-axis) = edge - s.pixels(barGrip)
	*along(&b.thumb.Max, 1-axis) = edge - s.line(barMargin)
	*along(&b.thumb.Min, 1-axis) = edge - s.line(barMargin) - s.line(barWidth)
	return b
}

func (s *surface) barOf(w *widget) bar {
	return s.bar(w.rect, w.axis, w.box.Extent[w.axis]/w.box.Reach[w.axis], w.scroll/w.travel())
}
