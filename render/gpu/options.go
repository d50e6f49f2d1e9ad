package gpu

import (
	"errors"
	"fmt"
	"os"
	"strings"
)

// Options says which device to open. The zero value picks the fastest one, with no window.
type Options struct {
	Backend Backend
	// Window, if not nil, gives the device a [Surface].
	Window *Window
}

// Backend is a graphics API.
type Backend int

// The back ends. Auto obeys the environment variable WEFT_BACKEND (vulkan, metal, d3d12 or gl), and
// otherwise tries the system's own API before GL.
const (
	Auto Backend = iota
	Vulkan
	Metal
	D3D12
	GL
)

// String returns the constant's name.
func (b Backend) String() string {
	if b < Auto || b > GL {
		return fmt.Sprintf("Backend(%d)", int(b))
	}
	return [...]string{"Auto", "Vulkan", "Metal", "D3D12", "GL"}[b]
}

// Window identifies a native window. Its Display must stay open until the device is closed.
type Window struct {
	System          WindowSystem
	Display, Handle uintptr
}

// WindowSystem says what a [Window]'s fields hold.
type WindowSystem int

// The window systems.
const (
	X11        WindowSystem = iota // Display is a Display*, and Handle an XID.
	Wayland                        // Display is a wl_display*, and Handle a wl_surface*.
	Win32                          // Display is an HINSTANCE, and Handle an HWND.
	MetalLayer                     // Handle is a CAMetalLayer*.
	Canvas                         // The canvas of the game's web page. Both are zero.
)

// resolve checks the options and applies WEFT_BACKEND.
func (o Options) resolve() (Options, error) {
	if o.Backend < Auto || o.Backend > GL {
		return o, fmt.Errorf("unknown %v", o.Backend)
	}
	if w := o.Window; w != nil && w.System != Canvas && (w.Handle == 0 || w.Display == 0 && w.System != MetalLayer) {
		return o, errors.New("the window's Display or Handle is zero")
	}
	name := os.Getenv("WEFT_BACKEND")
	if o.Backend != Auto || name == "" {
		return o, nil
	}
	for o.Backend = Auto; o.Backend <= GL; o.Backend++ {
		if strings.EqualFold(name, o.Backend.String()) {
			return o, nil
		}
	}
	return o, fmt.Errorf("WEFT_BACKEND is %q; use vulkan, metal, d3d12 or gl", name)
}
