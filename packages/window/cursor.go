package window

import "github.com/weft-engine/weft/systems/input"

// A CursorShape is one of the desktop's standard cursors. A value that is none of these shows the arrow.
type CursorShape uint8

// The cursor's shapes.
const (
	CursorArrow CursorShape = iota
	CursorText
	CursorCrosshair
	CursorHand
	CursorResizeHorizontal
	CursorResizeVertical
)

// Names returns each shape's name in files and scripts.
func (CursorShape) Names() []string {
	return []string{"arrow", "text", "crosshair", "hand", "resizeHorizontal", "resizeVertical"}
}

// A CursorMode says what the window does with the cursor. A value that is none of these shows it.
type CursorMode uint8

const (
	// CursorShown is the ordinary cursor.
	CursorShown CursorMode = iota
	// CursorHidden is invisible over the window, and otherwise ordinary.
	CursorHidden
	// CursorCaptured is invisible and cannot leave while the window has the focus. Input then has no pointer, and its
	// Motion has no bounds and, where the desktop allows, no acceleration.
	CursorCaptured
)

// Names returns each mode's name in files and scripts.
func (CursorMode) Names() []string { return []string{"shown", "hidden", "captured"} }

// shareCapture keeps the window's mode and [input.Live.Captured] alike, whichever has changed.
func shareCapture(w *Window, live *input.Live) {
	if live.Captured && !w.shared {
		w.CursorMode = CursorCaptured
	} else if w.shared && !live.Captured && w.CursorMode == CursorCaptured {
		w.CursorMode = CursorShown
	}
	w.shared = w.CursorMode == CursorCaptured
	live.Captured = w.shared
}
