//go:build cgo && (darwin || linux || windows) && !android && !ios

package window

import (
	"errors"
	"image"
	"runtime"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

const (
	// maxPixels is the longest side of a texture that every WebGPU device can draw to.
	maxPixels = 8192
	// patience is how long the desktop has to act on a request, before the resource goes back to the truth.
	patience = time.Second
)

// A pane is an open GLFW window. All that a frame reads of it comes from callbacks, since the binding's getters allocate.
type pane struct {
	driver
	handle   *glfw.Window
	mouse    mouse
	gamepads gamepads
	cursors  [len(standardCursors)]*glfw.Cursor

	// agreed is the resource as the pane last left it, so any difference is a request from the game.
	agreed Window
	asked  time.Time
	// place is where the window was before it went fullscreen.
	place image.Point

	// pixels is the last size of the picture that was not empty.
	pixels             image.Point
	scale              float64
	refresh            int
	empty, minimized   bool
	focused            bool
	resized, iconified bool // since the last report
}

// openPane leaves the window hidden, so that it never flashes up if there turns out to be no GPU.
func openPane(d driver) (*pane, error) {
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.AutoIconify, glfw.False)
	glfw.WindowHint(glfw.Resizable, hint(!d.fixedSize))
	// Only Windows has a scale for each monitor and leaves it to the program.
	glfw.WindowHint(glfw.ScaleToMonitor, hint(runtime.GOOS == "windows"))
	size := d.window.size()
	handle, err := glfw.CreateWindow(min(size.X, maxPixels), min(size.Y, maxPixels), d.window.caption(), nil, nil)
	if err != nil {
		return nil, err
	}
	if handle == nil {
		return nil, errors.New("the desktop refused to open one")
	}
	p := &pane{driver: d, handle: handle, refresh: fastestRefresh(), gamepads: gamepads{live: d.live}}
	p.mouse = mouse{driver: d, pixels: &p.pixels}
	p.agreed = Window{Title: d.window.Title, Width: d.window.Width, Height: d.window.Height}
	scale, _ := handle.GetContentScale()
	p.rescale(scale)
	handle.SetSize(p.coordinates(size))
	p.resize(handle.GetFramebufferSize())
	p.listen()
	return p, nil
}

func hint(on bool) int {
	if on {
		return glfw.True
	}
	return glfw.False
}

func (p *pane) listen() {
	p.handle.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) { p.resize(width, height) })
	p.handle.SetContentScaleCallback(func(_ *glfw.Window, scale, _ float32) { p.rescale(scale) })
	p.handle.SetIconifyCallback(func(_ *glfw.Window, on bool) { p.minimized, p.iconified = on, true })
	p.handle.SetFocusCallback(func(_ *glfw.Window, on bool) {
		if p.focused = on; on {
			// The player may be back from the desktop's settings.
			p.refresh = fastestRefresh()
			p.labelKeys()
		} else {
			// GLFW goes on to release the mouse's button, which must not put the finger down again.
			p.mouse.touching = false
			p.live.ReleaseAll()
		}
	})
	p.listenToKeys()
	p.labelKeys()
	p.mouse.listen(p.handle)
	p.gamepads.listen(p.mappings)
}

func (p *pane) resize(width, height int) {
	if p.empty = width <= 0 || height <= 0; !p.empty {
		p.pixels, p.resized = image.Pt(width, height), true
	}
}

func (p *pane) rescale(scale float32) {
	// On X11 this comes from a setting that anyone can mistype.
	if p.scale = float64(scale); !(scale >= 0.25 && scale <= 16) {
		p.scale = 1
	}
	p.mouse.pixelsPerCoordinate, p.mouse.pointsPerCoordinate = p.scale, 1
	if coordinatesArePixels {
		p.mouse.pixelsPerCoordinate, p.mouse.pointsPerCoordinate = 1, 1/p.scale
	}
}

// coordinates converts a size in points to the desktop's units.
func (p *pane) coordinates(points image.Point) (width, height int) {
	side := func(points int) int {
		return max(1, round(min(float64(points)*p.scale, maxPixels)/p.mouse.pixelsPerCoordinate))
	}
	return side(points.X), side(points.Y)
}

// apply asks the desktop for whatever the game has changed.
func (p *pane) apply() {
	want, was := p.window, &p.agreed
	if *want == *was {
		return
	}
	if want.Title != was.Title {
		p.handle.SetTitle(want.caption())
	}
	if want.icon != was.icon && hasIcons {
		var icons []image.Image
		if want.icon != nil {
			icons = append(icons, want.icon)
		}
		p.handle.SetIcon(icons)
	}
	if want.Cursor != was.Cursor {
		p.handle.SetCursor(p.cursor(want.Cursor))
	}
	if want.CursorMode != was.CursorMode {
		p.mouse.setMode(p.handle, want.CursorMode)
	}
	p.arrange(want, was)
	*was = *want
}

func (p *pane) arrange(want, was *Window) {
	if was.Minimized && !want.Minimized {
		p.asked = time.Now()
		p.handle.Restore()
	}
	switch width, height := p.coordinates(want.size()); {
	case want.Fullscreen && !was.Fullscreen:
		if hasPositions {
			p.place = image.Pt(p.handle.GetPos())
		}
		if monitor, mode := monitorAt(p.place.Add(image.Pt(width/2, height/2))); monitor != nil {
			p.handle.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
		} else {
			want.Fullscreen = false
		}
	case was.Fullscreen && !want.Fullscreen:
		p.asked, p.resized = time.Now(), false
		p.handle.SetMonitor(nil, p.place.X, p.place.Y, width, height, glfw.DontCare)
	case !want.Fullscreen && (want.Width != was.Width || want.Height != was.Height):
		p.asked, p.resized = time.Now(), false
		p.handle.SetSize(width, height)
	}
	if want.Minimized && !was.Minimized {
		p.asked = time.Now()
		p.handle.Iconify()
	}
}

var standardCursors = [...]glfw.StandardCursor{
	CursorArrow: glfw.ArrowCursor, CursorText: glfw.IBeamCursor, CursorCrosshair: glfw.CrosshairCursor,
	CursorHand: glfw.HandCursor, CursorResizeHorizontal: glfw.HResizeCursor, CursorResizeVertical: glfw.VResizeCursor,
}

// cursor returns nil for the desktop's own arrow.
func (p *pane) cursor(shape CursorShape) *glfw.Cursor {
	if shape == CursorArrow || int(shape) >= len(p.cursors) {
		return nil
	}
	if p.cursors[shape] == nil {
		p.cursors[shape] = glfw.CreateStandardCursor(standardCursors[shape])
	}
	return p.cursors[shape]
}

// report writes what the desktop has said to the resources.
func (p *pane) report() {
	w, settled := p.window, time.Since(p.asked) > patience
	// GLFW takes a window out of fullscreen when its monitor is unplugged.
	if w.Fullscreen && p.resized && p.handle.GetMonitor() == nil {
		w.Fullscreen = false
	}
	if !w.Fullscreen && !p.minimized && (p.resized || settled) {
		w.Width, w.Height = max(1, round(float64(p.pixels.X)/p.scale)), max(1, round(float64(p.pixels.Y)/p.scale))
	}
	if p.iconified || settled {
		w.Minimized = p.minimized
	}
	w.Focused = p.focused
	p.agreed, p.resized, p.iconified = *w, false, false

	p.screen.Width, p.screen.Height, p.screen.Scale = p.pixels.X, p.pixels.Y, float32(p.scale)
	if p.minimized || p.empty {
		p.screen.Width, p.screen.Height = 0, 0
	}
}

// leave closes the window, and keeps a size for the screenshot that may follow.
func (p *pane) leave() {
	p.screen.Width, p.screen.Height, p.screen.Scale = p.pixels.X, p.pixels.Y, float32(p.scale)
	p.window.Focused = false
	p.gamepads.close()
	if !disconnected() {
		p.handle.Destroy()
	}
}
