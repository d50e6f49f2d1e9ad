package ui

import "slices"

// restate finds a widget's states, and starts its change to a new look.
func (s *surface) restate(w *widget) {
	if w == nil || w.outfit == nil {
		return
	}
	var now states
	for state, in := range [...]bool{
		w == s.keys.focus && (s.keys.ringed || w.kind == textFieldKind),
		w == s.pointer.hover,
		w == s.keys.pressed || w == s.pointer.grip.control && (w == s.pointer.hover || w.kind == sliderKind),
		w.checked(),
		!w.enabled,
	} {
		if in {
			now |= 1 << state
		}
	}
	if update(&w.states, now) {
		s.recoat(w, true)
	}
}

func (w *widget) checked() bool {
	switch in := w.instance; {
	case w.kind == toggleKind:
		return w.value.Number != 0
	case w.kind == buttonKind && w.bonds.value != nil:
		return w.value == w.stamp
	case in != nil && in.root == w.entity && in.host == in.list:
		return in.list.selected == in.item
	}
	return false
}

// recoat gives a widget the look of its states, gradually or at once.
func (s *surface) recoat(w *widget, gradually bool) {
	w.to = w.outfit.coat(w.states, &w.node)
	if gradually && w.shown {
		w.from, w.blend = w.coat, 0
		s.startMoving(w)
	} else {
		s.finish(w)
	}
}

// finish ends the change of a widget's look.
func (s *surface) finish(w *widget) {
	if w.blend = 1; w.kind == toggleKind {
		w.glide = float32(w.states & checked / checked)
	}
	s.wear(w, w.to)
}

func (s *surface) wear(w *widget, c coat) {
	if len(w.children) > 0 && (c.text != w.coat.text || c.inherits != w.coat.inherits) {
		s.touchBelow(w)
	}
	w.coat = c
	s.touch(w)
}

func (s *surface) touchBelow(w *widget) {
	for _, child := range w.children {
		if child.coat.inherits {
			s.touch(child)
			s.touchBelow(child)
		}
	}
}

func (s *surface) startMoving(w *widget) {
	if !update(&w.moving, true) {
		return
	}
	s.moving = append(s.moving, w)
}

func eased(t float32) float32 { return 1 - (1-t)*(1-t) }

// animate moves on whatever is changing. A screenshot takes no time, and shows it all at its end.
func (s *surface) animate(seconds float32) {
	step := float32(1)
	if seconds > 0 && s.transition > 0 {
		step = seconds / s.transition
	}
	for _, w := range s.moving {
		if w.blend < 1 {
			w.blend = min(w.blend+step, 1)
			s.wear(w, w.from.towards(&w.to, eased(w.blend)))
		}
		goal := w.glide
		switch w.kind {
		case toggleKind:
			goal = float32(w.states & checked / checked)
		case dialogKind:
			goal, s.moved = 1, true
		}
		if update(&w.glide, min(max(goal, w.glide-step), w.glide+step)) {
			s.touch(w)
		}
		scrolling := w.kind == listKind && s.coast(w, seconds, step)
		w.moving = !w.dead && (w.blend < 1 || w.glide != goal || scrolling)
	}
	s.moving = slices.DeleteFunc(s.moving, func(w *widget) bool { return !w.moving })
	if p := &s.popup; p.owner != nil && update(&p.opened, min(p.opened+step, 1)) {
		s.painter.spoil()
	}
	if w := s.keys.focus; w != nil && w.kind == textFieldKind {
		s.blink(w, seconds)
	}
	s.pointer.grip.clock(seconds)
}
