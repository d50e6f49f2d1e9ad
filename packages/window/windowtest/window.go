package windowtest

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Window is a program's window on a [Display].
type Window struct {
	d *Display
	// ID is the window's X11 number, as X programs take it.
	ID string
}

// Find waits for a window with exactly this title to show, and gives it the focus. The game may not have drawn yet.
// Find fails at once if all that was launched on the display has ended.
func (d *Display) Find(title string) *Window {
	d.t.Helper()
	w := &Window{d: d}
	Until(d.t, fmt.Sprintf("a window called %q shows", title), func() bool {
		if len(d.games) > 0 && !slices.ContainsFunc(d.games, func(p *Process) bool { return !p.ended() }) {
			d.t.Fatalf("the game ended before a window called %q was found", title)
		}
		for _, w.ID = range regexp.MustCompile(`0x[0-9a-f]+`).FindAllString(d.Run("xprop", "-root", "_NET_CLIENT_LIST"), -1) {
			// A window in the list may be closing, which is no failure.
			if name, err := d.try("xdotool", "getwindowname", w.ID); err == nil && name == title+"\n" {
				return true
			}
		}
		return false
	})
	w.Focus()
	return w
}

// Focus raises the window, restores it if it is minimised, and waits until it has the focus.
func (w *Window) Focus() {
	w.d.t.Helper()
	Until(w.d.t, "the window has the focus", func() bool {
		w.d.Run("xdotool", "windowactivate", w.ID)
		return strings.HasSuffix(w.d.Run("xprop", "-root", "_NET_ACTIVE_WINDOW"), " "+w.ID+"\n")
	})
}

// Close asks the window to close, as its close button does.
func (w *Window) Close() {
	w.d.t.Helper()
	w.Focus()
	w.d.Tap("XF86Close")
}

// Minimize asks the window manager to put the window away. [Window.Focus] brings it back.
func (w *Window) Minimize() {
	w.d.t.Helper()
	w.d.Run("xdotool", "windowminimize", w.ID)
}

// Resize asks the window manager for a size in pixels.
func (w *Window) Resize(width, height int) {
	w.d.t.Helper()
	w.d.Run("xdotool", "windowsize", w.ID, strconv.Itoa(width), strconv.Itoa(height))
}

// MoveMouse puts the pointer at a pixel, counted from the top left corner of the window's picture.
func (w *Window) MoveMouse(x, y int) {
	w.d.t.Helper()
	corner := w.Bounds().Min
	w.d.MoveMouse(corner.X+x, corner.Y+y)
}

var geometry = regexp.MustCompile(`(?s)Absolute upper-left X: +(-?\d+).*Absolute upper-left Y: +(-?\d+).*Width: (\d+).*Height: (\d+)`)

// Bounds returns where the window's picture is on the display, in pixels, without its frame.
func (w *Window) Bounds() image.Rectangle {
	w.d.t.Helper()
	info := w.d.Run("xwininfo", "-id", w.ID)
	match := geometry.FindStringSubmatch(info)
	if match == nil {
		w.d.t.Fatalf("xwininfo gave no geometry:\n%s", info)
	}
	var n [4]int
	for i := range n {
		n[i], _ = strconv.Atoi(match[i+1]) // The pattern lets only numbers through.
	}
	return image.Rect(n[0], n[1], n[0]+n[2], n[1]+n[3])
}

// Title returns the text in the title bar.
func (w *Window) Title() string {
	w.d.t.Helper()
	return strings.TrimSuffix(w.d.Run("xdotool", "getwindowname", w.ID), "\n")
}

// Pixels returns what the window shows now, without the cursor. The window must be on top, and wholly on the display.
func (w *Window) Pixels() *image.RGBA {
	w.d.t.Helper()
	// The display is read, because reading a window fails if its size changes meanwhile.
	screen, err := decodeXWD([]byte(w.d.Run("xwd", "-root", "-silent")), w.Bounds())
	if err != nil {
		w.d.t.Fatal(err)
	}
	return screen
}
