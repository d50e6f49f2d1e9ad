//go:build cgo && wayland && !android

package window

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/weft-engine/weft/render/gpu"
)

const (
	coordinatesArePixels = false
	hasPositions         = false
	hasIcons             = false
)

func nativeWindow(handle *glfw.Window) gpu.Window {
	return gpu.Window{
		System:  gpu.Wayland,
		Display: uintptr(unsafe.Pointer(glfw.GetWaylandDisplay())),
		Handle:  uintptr(unsafe.Pointer(handle.GetWaylandWindow())),
	}
}
