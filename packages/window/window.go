package window

import (
	"cmp"
	"image"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/render"
)

// Window is the presentation resource that describes the window. What a Startup or PreRender system changes in it is
// asked of the desktop before the next frame, and what the player or the desktop changes is written back. A request
// that the desktop ignores is undone after a second. The picture's size in pixels, and vsync, are in [render.Screen].
//
// In a headless game the size is that of the picture, and the other fields do nothing.
type Window struct {
	Title      string      `doc:"The text in the title bar."`
	Width      int         `weft:"min=1,max=16384" doc:"In points. While fullscreen or minimised, the width to go back to."`
	Height     int         `weft:"min=1,max=16384" doc:"In points. While fullscreen or minimised, the height to go back to."`
	Fullscreen bool        `doc:"Fills the display that the window is on, without changing its resolution."`
	Minimized  bool        `doc:"Puts the window away. The game keeps ticking, and draws nothing."`
	Cursor     CursorShape `doc:"What the cursor looks like over the window."`
	CursorMode CursorMode  `doc:"Whether the cursor is shown, hidden or captured."`
	Focused    bool        `weft:"readonly" doc:"Whether keys go to this window."`

	icon *image.NRGBA
	// pictured is the size that a headless picture was last given.
	pictured image.Point
	// shared is what input.Live was last told of the capture.
	shared bool
}

const (
	// maxPoints is the longest side that can be asked for, as with --size.
	maxPoints = 16384
	// maxTitle is in bytes, and far below what a display server refuses.
	maxTitle = 1024
)

func (w *Window) size() image.Point {
	return image.Pt(min(max(w.Width, 1), maxPoints), min(max(w.Height, 1), maxPoints))
}

// caption returns the title as a C string can carry it and every desktop can show it.
func (w *Window) caption() string {
	title := w.Title[:min(len(w.Title), maxTitle)]
	return strings.ToValidUTF8(strings.ReplaceAll(title, "\x00", " "), "\uFFFD")
}

type changeArgs struct {
	Title      *string      `doc:"The text in the title bar."`
	Fullscreen *bool        `doc:"Whether it fills the display."`
	Cursor     *CursorShape `doc:"What the cursor looks like."`
	CursorMode *CursorMode  `doc:"Whether the cursor is shown, hidden or captured."`
}

func (w *Window) change(args changeArgs) {
	w.Title, w.Fullscreen = *cmp.Or(args.Title, &w.Title), *cmp.Or(args.Fullscreen, &w.Fullscreen)
	w.Cursor, w.CursorMode = *cmp.Or(args.Cursor, &w.Cursor), *cmp.Or(args.CursorMode, &w.CursorMode)
}

func takeSize(launch core.Launch, w *Window) {
	if launch.Width > 0 {
		w.Width, w.Height = launch.Width, launch.Height
	}
	w.pictured = w.size()
}

// resizeHeadless acts only on a change, so that a test can still set the screen itself.
func resizeHeadless(launch core.Launch, w *Window, screen *render.Screen) {
	if size := w.size(); launch.Headless && size != w.pictured {
		w.pictured, screen.Width, screen.Height = size, size.X, size.Y
	}
}
