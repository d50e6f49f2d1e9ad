package windowtest

import "strconv"

// A Button is a mouse button, or a way to turn the wheel, by its X11 number.
type Button int

// The buttons. A click of one of the wheel's turns it by a notch.
const (
	Left Button = iota + 1
	Middle
	Right
	WheelUp
	WheelDown
	WheelLeft
	WheelRight
	Back
	Forward
)

// Tap presses and releases each key in turn, with no pause while it is down, in the window that has the focus.
// Keys have xdotool's names: "a", "space", "Left", "Return", "Escape", "F11", "ctrl+s".
func (d *Display) Tap(keys ...string) {
	d.t.Helper()
	// GLFW drops a second press of one key, or of one modifier, within the same millisecond. So each has a run of its own.
	for _, key := range keys {
		d.Run("xdotool", "key", "--delay", "0", key)
	}
}

// KeyDown holds a key, named as for [Display.Tap], until [Display.KeyUp]. A held key repeats.
func (d *Display) KeyDown(key string) {
	d.t.Helper()
	d.Run("xdotool", "keydown", key)
}

// KeyUp lets a key go.
func (d *Display) KeyUp(key string) {
	d.t.Helper()
	d.Run("xdotool", "keyup", key)
}

// Click presses and releases a button, wherever the pointer is.
func (d *Display) Click(b Button) {
	d.t.Helper()
	d.Run("xdotool", "mousedown", strconv.Itoa(int(b)), "mouseup", strconv.Itoa(int(b)))
}

// MouseDown holds a button until [Display.MouseUp].
func (d *Display) MouseDown(b Button) {
	d.t.Helper()
	d.Run("xdotool", "mousedown", strconv.Itoa(int(b)))
}

// MouseUp lets a button go.
func (d *Display) MouseUp(b Button) {
	d.t.Helper()
	d.Run("xdotool", "mouseup", strconv.Itoa(int(b)))
}

// MoveMouse puts the pointer at a pixel of the display. [Window.MoveMouse] counts from a window's corner.
func (d *Display) MoveMouse(x, y int) {
	d.t.Helper()
	d.Run("xdotool", "mousemove", "--", strconv.Itoa(x), strconv.Itoa(y))
}

// NudgeMouse moves the mouse itself, by pixels with Y down, which a captured cursor also reports.
func (d *Display) NudgeMouse(dx, dy int) {
	d.t.Helper()
	d.Run("xdotool", "mousemove_relative", "--", strconv.Itoa(dx), strconv.Itoa(dy))
}
