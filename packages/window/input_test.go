//go:build cgo && linux && !wayland && !android

package window_test

import (
	"fmt"
	"hash/crc32"
	"testing"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/packages/window/windowtest"
	"github.com/weft-engine/weft/systems/input"
)

func (g *game) wantPointer(x, y float32) status {
	g.t.Helper()
	return g.until(fmt.Sprintf("the pointer is at (%v, %v)", x, y), func(s status) bool {
		return s.HasPointer && s.Pointer == geom.Vec2{X: x, Y: y}
	})
}

func (g *game) wantOneTap(b input.Button) {
	g.t.Helper()
	g.until(b.String()+" is tapped once", func(s status) bool { return s.Presses[b] == 1 && s.Releases[b] == 1 })
}

func TestKeys(t *testing.T) {
	g := play(t, "")
	for name, b := range map[string]input.Button{
		"w": input.KeyW, "7": input.Key7, "space": input.KeySpace, "Left": input.KeyLeft, "Return": input.KeyEnter,
		"F11": input.KeyF11, "grave": input.KeyGrave, "KP_Enter": input.KeyPadEnter, "Shift_R": input.KeyRightShift,
	} {
		g.display.Tap("XF86AudioMute", name)
		g.wantOneTap(b)
	}
	g.display.KeyDown("a")
	g.until("A is held", func(s status) bool { return s.HoldsA })
	// The server starts to repeat a key after 40 ticks.
	if s := g.afterTicks(50); !s.HoldsA || s.Presses[input.KeyA] != 1 || s.Presses[input.NoButton] != 0 {
		t.Errorf("A is held: %v, after %d presses; unknown keys made %d", s.HoldsA, s.Presses[input.KeyA], s.Presses[input.NoButton])
	}
	g.display.KeyUp("a")
	g.wantOneTap(input.KeyA)
}

func TestLosingTheFocusReleasesKeys(t *testing.T) {
	g := play(t, "")
	g.display.KeyDown("a")
	g.until("A is held", func(s status) bool { return s.HoldsA })
	other := playOn(t, g.display, "Other", command(t, `"Title": "Other"`))
	g.until("A is let go", func(s status) bool { return !s.Window.Focused && !s.HoldsA && s.Releases[input.KeyA] == 1 })
	g.display.KeyUp("a")

	t.Log("and the clipboard goes from the one game to the other, once that wants text")
	g.ask(order{Copy: "日本\r\nß\x07"})
	g.afterTicks(2)
	g.display.Tap("x", "ctrl+v")
	other.wantOneTap(input.KeyV)
	other.ask(order{Typing: new(true)})
	g.display.Tap("shift+h", "i", "ctrl+v", "Return", "shift+Insert")
	other.until("the text has come", func(s status) bool { return s.Text == "Hi日本\nß日本\nß" })
	g.display.KeyDown("BackSpace")
	other.until("Backspace repeats", func(s status) bool { return s.Backspaces > 2 && s.Presses[input.KeyBackspace] == 1 })
}

func TestAFrenchKeyboardAndTheMouseAsAFinger(t *testing.T) {
	d := newDisplay(t)
	d.Run("setxkbmap", "fr")
	g := playOn(t, d, "Probe", command(t, "", "--touch"))
	if label := g.ask(order{Typing: new(true)}).LabelOfW; label != "Z" {
		t.Errorf("the key above S is labelled %q", label)
	}
	d.Tap("z", "eacute")
	g.until("it types by the layout", func(s status) bool { return s.Text == "zé" && s.Presses[input.KeyW] == 1 })

	g.window.MoveMouse(180, 70)
	if s := g.afterTicks(3); s.HasPointer {
		t.Error("a finger in the air points")
	}
	d.Click(windowtest.Left)
	g.wantOneTap(input.MouseLeft)
	if s := g.wantPointer(20, 30); s.LastUsed != input.Touchscreen {
		t.Errorf("the click came from device %d", s.LastUsed)
	}

	t.Log("and losing the focus lifts it, with no further tap")
	d.MouseDown(windowtest.Left)
	g.until("it is down", func(s status) bool { return s.Presses[input.MouseLeft] == 2 })
	playOn(t, d, "Other", command(t, `"Title": "Other"`))
	g.until("it is lifted", func(s status) bool { return !s.Window.Focused && s.Releases[input.MouseLeft] >= 2 })
	if s := g.afterTicks(3); s.Presses[input.MouseLeft] != 2 {
		t.Errorf("there were %d presses", s.Presses[input.MouseLeft])
	}
}

func TestMouse(t *testing.T) {
	g := play(t, "")
	g.window.MoveMouse(180, 70)
	if s := g.wantPointer(20, 30); s.Motion != (geom.Vec2{}) {
		t.Errorf("entering the window counted as a motion of %v", s.Motion)
	}
	for button, b := range map[windowtest.Button]input.Button{
		windowtest.Left: input.MouseLeft, windowtest.Middle: input.MouseMiddle, windowtest.Right: input.MouseRight,
		windowtest.Back: input.MouseBack, windowtest.Forward: input.MouseForward,
	} {
		g.display.Click(button)
		g.wantOneTap(b)
	}
	g.display.NudgeMouse(-30, 10)
	if s := g.wantPointer(-10, 20); s.Motion != (geom.Vec2{X: -30, Y: -10}) {
		t.Errorf("the motion is %v, want (-30, -10)", s.Motion)
	}
	for _, notch := range []windowtest.Button{windowtest.WheelUp, windowtest.WheelUp, windowtest.WheelRight} {
		g.display.Click(notch)
	}
	g.until("the wheel has turned", func(s status) bool { return s.Wheel == geom.Vec2{X: 1, Y: 2} })

	g.display.Tap("c")
	g.wantPointer(90, 20)

	g.display.MouseDown(windowtest.Right)
	g.window.MoveMouse(-40, 100)
	g.until("a drag goes on outside", func(s status) bool { return !s.HasPointer && s.Pointer == geom.Vec2{X: -100} })
	g.display.MouseUp(windowtest.Right)
	g.until("the drag ends", func(s status) bool { return s.Releases[input.MouseRight] == 2 })
}

func TestCapture(t *testing.T) {
	g := play(t, "")
	g.window.MoveMouse(180, 70)
	g.wantPointer(20, 30)
	g.set(fmt.Sprintf(`"CursorMode": %d`, window.CursorCaptured))
	g.until("there is no pointer", func(s status) bool { return !s.HasPointer })
	var want geom.Vec2
	for range 3 {
		g.display.NudgeMouse(500, -20)
		want = want.Add(geom.Vec2{X: 500, Y: 20})
		g.until(fmt.Sprint("the motion is ", want), func(s status) bool { return s.Motion == want })
	}
	g.set(fmt.Sprintf(`"CursorMode": %d`, window.CursorShown))
	g.wantPointer(20, 30)
	if s := g.afterTicks(5); s.Motion != want {
		t.Errorf("letting the cursor go changed the motion from %v to %v", want, s.Motion)
	}
}

// xCursor is the start of an XFixesCursorImage.
type xCursor struct {
	_, _          int16
	width, height uint16
	_, _          uint16
	_             uintptr
	pixels        *uintptr
}

// watchCursor returns a function that gives a checksum of the display's cursor, or 0 while it is invisible.
func watchCursor(t *testing.T, d *windowtest.Display) func() uint32 {
	library, err := purego.Dlopen("libXfixes.so.3", purego.RTLD_NOW)
	if err != nil {
		t.Fatal(err)
	}
	var open func(string) uintptr
	var closeDisplay func(uintptr)
	var get func(uintptr) *xCursor
	var free func(*xCursor)
	for name, function := range map[string]any{"XOpenDisplay": &open, "XCloseDisplay": &closeDisplay, "XFixesGetCursorImage": &get, "XFree": &free} {
		purego.RegisterLibFunc(function, library, name)
	}
	display := open(d.Name())
	if display == 0 {
		t.Fatal("cannot open the display")
	}
	t.Cleanup(func() { closeDisplay(display) })
	return func() uint32 {
		cursor := get(display)
		defer free(cursor)
		var visible []byte
		for i, pixel := range unsafe.Slice(cursor.pixels, int(cursor.width)*int(cursor.height)) {
			if uint32(pixel)>>24 != 0 {
				visible = append(visible, byte(i), byte(pixel))
			}
		}
		return crc32.ChecksumIEEE(visible)
	}
}

func TestCursor(t *testing.T) {
	g := play(t, "")
	g.window.MoveMouse(180, 70)
	g.wantPointer(20, 30)
	cursor := watchCursor(t, g.display)
	arrow := cursor()
	seen := map[uint32]bool{0: true, arrow: true}
	for shape, name := range window.CursorArrow.Names()[1:] {
		g.set(fmt.Sprintf(`"Cursor": %d`, shape+1))
		windowtest.Until(t, name+" looks like no other shape", func() bool { return !seen[cursor()] })
		seen[cursor()] = true
	}
	g.set(fmt.Sprintf(`"CursorMode": %d`, window.CursorHidden))
	windowtest.Until(t, "the cursor is invisible", func() bool { return cursor() == 0 })
	g.window.MoveMouse(160, 100)
	g.wantPointer(0, 0)
	g.set(`"Cursor": 200, "CursorMode": 200`)
	windowtest.Until(t, "unknown values show the arrow", func() bool { return cursor() == arrow })
}
