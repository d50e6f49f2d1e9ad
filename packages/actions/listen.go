package actions

import (
	"slices"

	"github.com/weft-engine/weft/systems/input"
)

// listenSeconds lets a player who has only a gamepad, or has lost it, get out again.
const listenSeconds = 8

type listener struct {
	slot Slot
	// left counts ticks.
	left int
}

func (l *listener) age() { l.left = max(l.left-1, 0) }

// Listen makes [Controls.Rebind] put the next button that is pressed on the slot's device into it. Neither the interface nor
// the game sees that press. It gives up after eight seconds, at a touch or a press on another device, when the window loses
// the focus, and at Escape, unless the action was declared with that key.
func (c Controls) Listen(s Slot) error {
	_, err := c.controls.action(s)
	if err == nil {
		c.controls.listener = listener{s, listenSeconds * c.controls.time.Rate}
	}
	return err
}

// Listening returns the slot that waits for a button, if there is one.
func (c Controls) Listening() (Slot, bool) {
	return c.controls.listener.slot, c.controls.listener.left > 0
}

func (c *controls) hear(e input.Event) bool {
	if c.listener.left == 0 {
		return false
	}
	switch {
	case e.Kind == input.WheelTurned && e.Wheel.Y > 0:
		e.Button = input.WheelUp
	case e.Kind == input.WheelTurned && e.Wheel.Y < 0:
		e.Button = input.WheelDown
	case e.Kind != input.ButtonPressed && e.Kind != input.TouchBegan && e.Kind != input.FocusLost:
		return e.Kind == input.ButtonRepeated
	}
	s := c.listener.slot
	c.listener.left = 0
	a := c.catalog.actions[s.Action]
	if a != nil && e.Button != input.NoButton && (e.Button != input.KeyEscape || slices.Contains(a.defaults[s.Player], e.Button)) {
		_ = Controls{c}.Rebind(s, e.Button) // It refuses another device's button, which is to give up.
	}
	return true
}
