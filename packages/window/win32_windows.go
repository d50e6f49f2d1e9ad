//go:build cgo

package window

// #include <windows.h>
import "C"

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/weft-engine/weft/render/gpu"
)

const (
	coordinatesArePixels = true
	hasPositions         = true
	hasIcons             = true
)

func nativeWindow(handle *glfw.Window) gpu.Window {
	return gpu.Window{
		System:  gpu.Win32,
		Display: uintptr(unsafe.Pointer(C.GetModuleHandleW(nil))),
		Handle:  uintptr(unsafe.Pointer(handle.GetWin32Window())),
	}
}
