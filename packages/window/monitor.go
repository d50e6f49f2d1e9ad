//go:build cgo && (darwin || linux || windows) && !android && !ios

package window

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// monitorAt returns the monitor that holds a point of the desktop, or else the primary one. With no monitor, both
// results are nil.
func monitorAt(at image.Point) (found *glfw.Monitor, mode *glfw.VidMode) {
	for _, monitor := range glfw.GetMonitors() {
		m := monitor.GetVideoMode()
		if m == nil {
			continue
		}
		if at.Sub(image.Pt(monitor.GetPos())).In(image.Rect(0, 0, m.Width, m.Height)) {
			return monitor, m
		}
		if found == nil {
			found, mode = monitor, m
		}
	}
	return found, mode
}

// fastestRefresh looks at every monitor, so that a window can be dragged to any of them and not be held back.
func fastestRefresh() int {
	fastest := defaultRefresh
	for _, monitor := range glfw.GetMonitors() {
		if mode := monitor.GetVideoMode(); mode != nil {
			fastest = max(fastest, mode.RefreshRate)
		}
	}
	return fastest
}
