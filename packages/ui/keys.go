package ui

import (
	"slices"

	"github.com/weft-engine/weft/packages/ui/internal/layout"
	"github.com/weft-engine/weft/systems/input"
)

// A gamepad's directions repeat after one time, and then at another, in seconds.
const repeatDelay, repeatPeriod = 0.4, 0.1

// keys is the state of the keyboard and the gamepads.
type keys struct {
	// order has the controls that can take the focus, and front is the last layer that has any.
	order        []*widget
	focus, front *widget
	// wanted has been asked to take the focus, and offered has appeared with Autofocus. If recalled is set, the first comes
	// from before a reload, and its list is where it was.
	wanted, offered *widget
	recalled        bool
	// ringed shows the focus, which the pointer hides. Blurred is set while the player has left it nowhere.
	ringed, blurred bool
	openings        uint64

	// pressed looks held down until the button that activated it is let go.
	pressed   *widget
	pressedBy input.Button
	// last is the button that was last taken, until it is let go.
	last input.Button
	// held is the gamepad's button that is repeating, next at a time.
	held input.Event
	next float64
}

// A gesture is what a button means to the interface.
type gesture uint8

const (
	noGesture gesture = iota
	goLeft
	goRight
	goUp
	goDown
	pageUp
	pageDown
	goNext
	accept
	back
)

func gestureOf(b input.Button) gesture {
	switch b {
	case input.KeyLeft, input.GamepadLeft, input.LeftStickLeft:
		return goLeft
	case input.KeyRight, input.GamepadRight, input.LeftStickRight:
		return goRight
	case input.KeyUp, input.GamepadUp, input.LeftStickUp:
		return goUp
	case input.KeyDown, input.GamepadDown, input.LeftStickDown:
		return goDown
	case input.KeyPageUp, input.RightStickUp:
		return pageUp
	case input.KeyPageDown, input.RightStickDown:
		return pageDown
	case input.KeyTab:
		return goNext
	case input.KeyEnter, input.KeyPadEnter, input.KeySpace, input.GamepadSouth:
		return accept
	case input.KeyEscape, input.GamepadEast:
		return back
	}
	return noGesture
}

// direction returns -1 or 1, for a gesture that moves.
func (g gesture) direction() int { return 1 - 2*int(g%2) }

// intercept hears each event before the game, and reports whether it is the interface's.
func (s *surface) intercept(e input.Event) (taken bool) {
	if s.catalog.registry == nil {
		return false
	}
	if s.stale {
		s.settle()
	}
	if s.failure != nil {
		return false
	}
	switch {
	case e.Kind == input.FocusLost:
		s.letGo()
		s.keys.held = input.Event{}
	case e.Kind == input.Typed:
		taken = s.typing() && s.edit(s.keys.focus, e)
	case e.Kind > input.ButtonReleased || e.Button >= input.MouseLeft && e.Button <= input.MouseForward:
		taken = s.point(e)
	case e.Kind == input.ButtonReleased:
		s.release(e)
	case e.Kind == input.ButtonRepeated:
		// A key that was down before the menu came up is still the game's.
		taken = e.Button == s.keys.last && s.key(e)
	default:
		g := gestureOf(e.Button)
		if taken = s.key(e); taken {
			s.keys.last = e.Button
		}
		if taken && e.Button.Device() == input.Gamepad && g >= goLeft && g <= pageDown {
			s.keys.held, s.keys.next = e, s.clock+repeatDelay
		}
	}
	s.place()
	return taken
}

func (s *surface) release(e input.Event) {
	k := &s.keys
	if e.Button == k.held.Button && e.Player == k.held.Player {
		k.held = input.Event{}
	}
	if e.Button == k.last {
		k.last = input.NoButton
	}
	if w := k.pressed; e.Button == k.pressedBy {
		k.pressed = nil
		s.restate(w)
	}
}

func (s *surface) repeat() {
	if k := &s.keys; k.held.Button != input.NoButton && s.clock >= k.next {
		if k.held.Kind, k.next = input.ButtonRepeated, s.clock+repeatPeriod; !s.key(k.held) {
			k.held = input.Event{}
		}
	}
}

// key acts on a press or a repeat, and reports whether it was the interface's.
func (s *surface) key(e input.Event) bool {
	k, g, repeated := &s.keys, gestureOf(e.Button), e.Kind == input.ButtonRepeated
	if s.popup.owner != nil {
		return s.popupKey(e, g)
	}
	// While text is typed, the keyboard is not the game's.
	typed := s.typing() && e.Button.Device() == input.Keyboard && (e.Button < input.KeyF1 || e.Button > input.KeyF12)
	switch {
	case g == back:
		return !repeated && s.back()
	case typed && (e.Button == input.KeySpace || s.edit(k.focus, e)):
		return true
	case g == noGesture || e.Alt || len(k.order) == 0 && !typed:
		return typed || g != noGesture && !e.Alt && s.modal() != nil
	}
	if update(&k.ringed, true) {
		s.restate(k.focus)
	}
	w := k.focus
	switch {
	case g == pageUp || g == pageDown:
		s.page(e.Button, g.direction())
	case g == goNext && e.Shift:
		s.tab(-1)
	case g == goNext || w == nil:
		s.tab(1)
	case g == accept && repeated:
	case g == accept:
		before := k.pressed
		k.pressed, k.pressedBy = w, e.Button
		s.restate(before)
		s.restate(w)
		s.activate(w)
	case g <= goRight && w.kind == sliderKind:
		s.nudge(w, g.direction())
	case g <= goRight:
		s.moveFocus(s.neighbour(w, layout.X, g.direction()))
	default:
		s.moveFocus(s.neighbour(w, layout.Y, g.direction()))
	}
	return true
}

func (s *surface) popupKey(e input.Event, g gesture) bool {
	p := &s.popup
	switch {
	case g == goUp || g == goDown:
		s.mark(p.marked+g.direction(), true)
	case g == pageUp || g == pageDown:
		s.mark(p.marked+g.direction()*max(int(p.rows.Size().Y/p.height)-1, 1), true)
	case e.Button == input.KeyHome:
		s.mark(0, true)
	case e.Button == input.KeyEnd:
		s.mark(maxItems, true)
	case e.Kind == input.ButtonRepeated || g == noGesture:
		return g != noGesture
	case g == accept:
		s.pick(p.marked)
	case g == back || g == goNext:
		s.closePopup()
	}
	return true
}

// back does what Escape asks, and reports whether there was anything.
func (s *surface) back() bool {
	if s.typing() && s.keys.focus.pointerOnly {
		s.blur()
		return true
	}
	for _, w := range slices.Backward(s.keys.order) {
		if w.kind == buttonKind && w.button.Back && w.layer == s.keys.front {
			s.activate(w)
			return true
		}
	}
	dialog := s.modal()
	if dialog != nil && !dialog.dialog.Required {
		s.dismiss(dialog)
	}
	return dialog != nil
}

// page scrolls the list that has the focus, or else the first in front, which may hold only text.
func (s *surface) page(by input.Button, direction int) {
	list := s.keys.focus.nearest((*widget).scrolls)
	if list == nil && s.keys.front != nil {
		list = firstList(s.keys.front)
	}
	if list == nil {
		return
	}
	step := 0.9 * list.box.Extent[list.axis]
	if by.Device() == input.Gamepad {
		step = wheelStep
	}
	s.scrollTo(list, list.goal+float32(direction)*step, false)
}

func firstList(w *widget) *widget {
	if !w.shown {
		return nil
	} else if w.scrolls() {
		return w
	}
	for _, child := range w.stack {
		if list := firstList(child); list != nil {
			return list
		}
	}
	return nil
}
