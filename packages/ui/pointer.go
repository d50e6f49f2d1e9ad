package ui

import (
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/input"
)

const (
	// dragUnits is how far a press moves before it scrolls a list.
	dragUnits          = 8
	doubleClickSeconds = 0.4
	// mouse stands among the fingers' numbers for the mouse.
	mouse = -1 << 31
)

// pointer is the state of the mouse, and of the one finger that works the interface.
type pointer struct {
	at      geom.Vec2
	present bool
	// under is the widget that stops the pointer, and hover the control that it is in. They are to be found again if unsure is set.
	under, hover *widget
	unsure       bool
	grip         grip
	// clicks counts the presses in quick succession, of which the last was at a time and a place.
	clicks    int
	clicked   float64
	clickedAt geom.Vec2
}

// A grip is a press that has not been let go.
type grip struct {
	mode          gripMode
	finger        int
	control, list *widget
	// from is where it began, and scroll where the list was then.
	from   geom.Vec2
	scroll float32
	// speed is that of a list that is being dragged, worked out from where it was in the last frame.
	speed, last float32
}

type gripMode uint8

const (
	loose gripMode = iota
	pressing
	dragging
	draggingBar
	// idle has lost what it held, and only waits for its end.
	idle
)

func (g *grip) clock(seconds float32) {
	if g.mode == dragging && g.list != nil && seconds > 0 {
		g.speed, g.last = fmath.Lerp(g.speed, (g.list.scroll-g.last)/seconds, min(20*seconds, 1)), g.list.scroll
	}
}

func (w *widget) solid() bool {
	return !w.passes && (w.kind.control() || w.kind == listKind || w.kind == dialogKind || w.hasImage || w.to.background[3] > 0)
}

// hit returns the widget in front that stops the pointer at a pixel. An open dialog stops it everywhere.
func (s *surface) hit(pixel geom.Vec2) *widget {
	for _, layer := range slices.Backward(s.layers) {
		if w := s.hitIn(layer, pixel); w != nil {
			return w
		} else if layer.kind == dialogKind {
			return layer
		}
	}
	return nil
}

func (s *surface) hitIn(w *widget, pixel geom.Vec2) *widget {
	if !w.shown || w.passes || w.node.Fade == 1 || !holds(w.clip, pixel) {
		return nil
	}
	if w.scrolls() && holds(s.barOf(w).grip, pixel) {
		return w
	}
	for _, child := range slices.Backward(w.stack) {
		if found := s.hitIn(child, pixel); found != nil {
			return found
		}
	}
	if holds(w.rect, pixel) && w.solid() {
		return w
	}
	return nil
}

// controlOf returns the usable control that a widget is, or is in.
func (s *surface) controlOf(w *widget) *widget {
	if w = w.nearest(func(w *widget) bool { return w.kind.control() || w.kind == listKind }); s.usable(w) && w.kind.control() {
		return w
	}
	return nil
}

func (s *surface) findHover() {
	p := &s.pointer
	if !update(&p.unsure, false) {
		return
	}
	if p.under = nil; p.present {
		p.under = s.hit(p.at)
	}
	hover, old := s.controlOf(p.under), p.hover
	if s.popup.owner != nil || p.grip.mode != loose && hover != p.grip.control {
		hover = nil
	}
	if update(&p.hover, hover) {
		s.restate(old)
		if s.restate(hover); hover != nil && p.grip.mode == loose {
			s.notify(Hovered, hover)
		}
	}
}

// point acts on an event of the mouse or of a finger, and reports whether it was the interface's.
func (s *surface) point(e input.Event) bool {
	p, finger := &s.pointer, e.Finger
	if e.Kind < input.TouchBegan {
		finger = mouse
	}
	mine := p.grip.mode != loose && p.grip.finger == finger
	over := func() bool { return s.popup.owner != nil || p.under != nil }
	switch e.Kind {
	case input.PointerMoved, input.TouchMoved:
		if mine || finger == mouse && p.grip.mode == loose {
			s.moveTo(e.Pixel)
		}
		return mine || finger == mouse && over()
	case input.PointerLeft:
		if p.grip.mode == loose {
			p.present, p.unsure = false, true
		}
	case input.WheelTurned:
		s.turn(e.Wheel)
		return over()
	case input.TouchBegan:
		if p.grip.mode != loose {
			return s.popup.owner != nil || s.hit(e.Pixel) != nil
		}
		p.at, p.present, p.unsure, p.under = e.Pixel, true, true, s.hit(e.Pixel)
		p.present = s.press(finger, false)
		return p.present
	case input.ButtonPressed:
		if e.Button != input.MouseLeft || p.grip.mode != loose || !p.present {
			return p.present && over()
		}
		return s.press(finger, e.Shift)
	case input.ButtonReleased, input.TouchEnded:
		if mine && (finger != mouse || e.Button == input.MouseLeft) {
			s.lift()
		}
	}
	return false
}

func (s *surface) moveTo(pixel geom.Vec2) {
	p, g := &s.pointer, &s.pointer.grip
	if p.present && pixel == p.at {
		return
	}
	p.at, p.present, p.unsure = pixel, true, true
	axis := 1
	if g.list != nil {
		axis = g.list.axis
	}
	gone := *along(&pixel, axis) - *along(&g.from, axis)
	keeps := g.control != nil && (g.control.kind == sliderKind || g.control.kind == textFieldKind)
	scrolls := g.list != nil || s.popup.owner != nil && s.popup.travel() > 0
	if control := g.control; g.mode == pressing && scrolls && !keeps && fmath.Abs(gone) > s.pixels(dragUnits) {
		g.mode, g.control = dragging, nil
		s.restate(control)
	}
	switch {
	case s.popup.owner != nil && g.mode == dragging:
		s.scrollPopup(g.scroll - gone)
	case s.popup.owner != nil && g.mode == draggingBar:
		s.scrollPopup(g.scroll + gone*s.popup.travel()/max(s.popupBar().travel, 1))
	case s.popup.owner != nil:
		if at := s.popup.optionAt(pixel); at >= 0 {
			s.mark(at, false)
		}
	case g.mode == dragging && g.list != nil:
		s.scrollTo(g.list, g.scroll-gone/s.scale, true)
	case g.mode == draggingBar && g.list != nil && g.list.scrolls():
		s.scrollTo(g.list, g.scroll+gone*g.list.travel()/max(s.barOf(g.list).travel, 1), true)
	case keeps && g.control.kind == sliderKind:
		s.slideTo(g.control, pixel)
	case keeps && p.clicks == 1:
		s.pointCaret(g.control, pixel, true)
	}
	s.findHover()
}

// press starts a grip where the pointer is, and reports whether anything is there.
func (s *surface) press(finger int, shift bool) bool {
	p, g := &s.pointer, &s.pointer.grip
	if s.clock-p.clicked > doubleClickSeconds || p.at.Sub(p.clickedAt).Length() > s.pixels(dragUnits) {
		p.clicks = 0
	}
	p.clicks, p.clicked, p.clickedAt = p.clicks+1, s.clock, p.at
	if popup := &s.popup; popup.owner != nil {
		*g = grip{mode: pressing, finger: finger, from: p.at, scroll: popup.scroll}
		if !holds(popup.rect, p.at) {
			g.mode = idle
			s.closePopup()
		} else if popup.travel() > 0 && holds(s.popupBar().grip, p.at) {
			g.mode = draggingBar
		}
		return true
	}
	w := s.controlOf(p.under)
	if s.typing() && w != s.keys.focus {
		s.blur()
	}
	if p.under == nil {
		return false
	}
	*g = grip{mode: pressing, finger: finger, from: p.at, control: w}
	if list := p.under.nearest((*widget).scrolls); s.usable(list) {
		if b := s.barOf(list); p.under == list && holds(b.grip, p.at) {
			// A press beside the thumb brings its middle there.
			g.mode = draggingBar
			if from, to := span(b.thumb, list.axis); *along(&p.at, list.axis) < from || *along(&p.at, list.axis) >= to {
				s.scrollTo(list, list.scroll+(*along(&p.at, list.axis)-(from+to)/2)*list.travel()/max(b.travel, 1), true)
			}
		}
		s.scrollTo(list, list.scroll, true)
		g.list, g.scroll, g.last = list, list.scroll, list.scroll
	}
	if w == nil {
		return true
	}
	if s.canFocus(w) {
		s.keys.ringed = false
		s.focus(w)
	}
	s.notify(Pressed, w)
	p.unsure = true
	s.findHover()
	switch s.restate(w); {
	case w.kind == sliderKind:
		s.slideTo(w, p.at)
	case w.kind != textFieldKind:
	case p.clicks > 2:
		w.editor.Anchor = 0
		w.editor.MoveTo(len(w.editor.Text()), true)
		s.stir(w)
	default:
		if s.pointCaret(w, p.at, shift); p.clicks == 2 {
			w.editor.SelectWord()
		}
	}
	return true
}

// lift ends the grip, which is a click if it is still on its control.
func (s *surface) lift() {
	p, g := &s.pointer, s.pointer.grip
	clicked := g.mode == pressing && g.control != nil && g.control == p.hover && g.control.kind != textFieldKind
	s.letGo()
	p.grip.mode, p.present = loose, g.finger == mouse
	switch {
	case clicked:
		s.activate(g.control)
	case g.mode == pressing && s.popup.owner != nil && s.popup.optionAt(p.at) >= 0:
		s.pick(s.popup.optionAt(p.at))
	case g.mode == dragging && g.list != nil:
		g.list.speed = g.speed
		s.startMoving(g.list)
	}
}

// letGo drops what the grip holds, with no click.
func (s *surface) letGo() {
	p := &s.pointer
	if g := p.grip; g.mode != loose {
		p.grip, p.unsure = grip{mode: idle, finger: g.finger}, true
		s.restate(g.control)
	}
}

func (s *surface) turn(wheel geom.Vec2) {
	if s.popup.owner != nil {
		s.scrollPopup(s.popup.scroll - wheel.Y*s.pixels(wheelStep))
		return
	}
	// A list that is at its end leaves the wheel to the one around it.
	for list := s.pointer.under.nearest((*widget).scrolls); s.usable(list); list = list.parent.nearest((*widget).scrolls) {
		notches := -wheel.Y
		if list.axis == 0 {
			notches += wheel.X
		}
		before := list.goal
		if s.scrollTo(list, before+sane(notches)*wheelStep, false); list.goal != before {
			return
		}
	}
}
