package ui

import (
	"math"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// modal returns the dialog that is in front, or nil.
func (s *surface) modal() *widget {
	if n := len(s.layers); n > 0 && s.layers[n-1].kind == dialogKind {
		return s.layers[n-1]
	}
	return nil
}

// usable reports whether the player can reach a widget just now.
func (s *surface) usable(w *widget) bool {
	return w != nil && w.shown && w.enabled && (s.modal() == nil || w.layer == s.modal())
}

// canFocus reports whether a widget can hold the focus. A text field that is only for the pointer does so while it is typed in.
func (s *surface) canFocus(w *widget) bool {
	return s.usable(w) && w.kind.control() && (!w.pointerOnly || w.kind == textFieldKind)
}

func (s *surface) gather(w, layer *widget) {
	if !w.shown || !w.enabled || w.layer != layer {
		return
	}
	if w.kind.control() && !w.pointerOnly {
		s.keys.order = append(s.keys.order, w)
	}
	for _, child := range w.children {
		s.gather(child, layer)
	}
}

// refocus follows a change to what is shown, so that the focus, and all that is under way, is on something that can have it.
func (s *surface) refocus() {
	k := &s.keys
	before, layers := slices.Index(k.order, k.focus), s.layers
	if s.modal() != nil {
		layers = layers[len(layers)-1:]
	}
	k.order = emptied(k.order)
	for _, layer := range layers {
		s.gather(layer, layer)
	}
	var front *widget
	if n := len(k.order); n > 0 {
		front = k.order[n-1].layer
	}
	arrived, old := update(&k.front, front), k.focus
	next := old
	switch {
	case s.canFocus(k.wanted):
		next = k.wanted
	case s.canFocus(k.offered):
		next = k.offered
	case s.canFocus(old) && (!arrived || old.pointerOnly || old.layer == front):
	case front == nil || old == nil && !arrived && k.blurred:
		next = nil
	case arrived && s.canFocus(front.lastFocus):
		next = front.lastFocus
	case !arrived && before >= 0 && old.outlasted():
		next = k.order[min(before, len(k.order)-1)]
	default:
		next = s.first()
	}
	if k.wanted, k.offered = nil, nil; next != old {
		s.focus(next)
		if !k.recalled {
			s.revealed, s.revealAtOnce = next, true
		}
	}
	k.recalled = false
	if s.popup.owner != nil && (!s.usable(s.popup.owner) || s.popup.owner.kind != dropDownKind) {
		s.closePopup()
	}
	if g := &s.pointer.grip; g.control != nil && !s.usable(g.control) || g.list != nil && !s.usable(g.list) {
		s.letGo()
	}
	s.live.SetTyping(s.typing())
}

// outlasted reports whether a control that can no longer have the focus leaves its neighbours behind, as one that is
// disabled or an item of a list does.
func (w *widget) outlasted() bool {
	return w.shown || w.instance != nil && w.instance.list != nil && w.instance.list.shown
}

// first returns where the focus starts in the front layer.
func (s *surface) first() *widget {
	k := &s.keys
	at := slices.IndexFunc(k.order, func(w *widget) bool { return w.layer == k.front && w.node.Autofocus })
	if at < 0 {
		at = slices.IndexFunc(k.order, func(w *widget) bool { return w.layer == k.front })
	}
	return k.order[at]
}

func (s *surface) typing() bool { return s.keys.focus != nil && s.keys.focus.kind == textFieldKind }

func (s *surface) focus(w *widget) {
	k := &s.keys
	old := k.focus
	if k.blurred = false; !update(&k.focus, w) {
		return
	}
	if old != nil && old.kind == textFieldKind && !old.dead {
		s.showText(old)
		s.touch(old)
	}
	if w != nil {
		if w.layer.lastFocus = w; w.kind == textFieldKind {
			s.stir(w)
		}
	}
	s.restate(old)
	s.restate(w)
	s.live.SetTyping(s.typing())
}

// blur takes the focus from a text field, and gives it to nothing until a key asks.
func (s *surface) blur() {
	s.focus(nil)
	s.keys.blurred = true
}

// moveFocus is a key's moving of the focus.
func (s *surface) moveFocus(to *widget) {
	if to != nil && to != s.keys.focus {
		s.focus(to)
		s.notify(Focused, to)
		s.revealed, s.revealAtOnce = to, false
	}
}

func (s *surface) tab(direction int) {
	k := &s.keys
	if at := slices.Index(k.order, k.focus); at >= 0 {
		s.moveFocus(k.order[(at+direction+len(k.order))%len(k.order)])
	} else if len(k.order) > 0 {
		s.moveFocus(s.first())
	}
}

// neighbour returns the control that lies nearest to one in a direction along an axis: first in each list around it, then
// anywhere, and then from the other end.
func (s *surface) neighbour(from *widget, axis, direction int) *widget {
	for scope := from; ; {
		if scope != nil {
			if scope = scope.parent; scope != nil && scope.kind != listKind {
				continue
			}
		}
		if to := s.search(from, scope, axis, float32(direction), false); to != nil {
			return to
		} else if scope == nil {
			return s.search(from, nil, axis, float32(direction), true)
		}
	}
}

func (s *surface) search(from, scope *widget, axis int, direction float32, around bool) (best *widget) {
	edges := func(r geom.Rect) (near, far float32) {
		low, high := span(r, axis)
		return min(low*direction, high*direction), max(low*direction, high*direction)
	}
	near, far := edges(from.rect)
	low, high := span(from.rect, 1-axis)
	least := float32(math.MaxFloat32)
	for _, w := range s.keys.order {
		start, end := edges(w.rect)
		ownLow, ownHigh := span(w.rect, 1-axis)
		aside := max(ownLow-high+1, low-ownHigh+1, 0)
		switch {
		case w == from || scope != nil && !w.within(scope):
			continue
		case around && (end > near+1 || aside > 0 && axis == 0):
			continue
		case !around && (start < far-1 || s.scrolledAway(w, from)):
			continue
		}
		// What is in line beats all that is only a little nearer, and of those in line the one that starts nearest wins.
		score := start + 2*aside + fmath.Abs(ownLow-low)/1024
		if aside > 0 && axis == 0 {
			score += s.size.X
		}
		if score < least {
			best, least = w, score
		}
	}
	return best
}

// scrolledAway reports whether a control is out of view in a list that the focus is not in.
func (s *surface) scrolledAway(w, focus *widget) bool {
	list := w.nearest((*widget).scrolls)
	return list != nil && !focus.within(list) && empty(intersection(w.rect, list.rect))
}
