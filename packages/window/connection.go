//go:build cgo && (darwin || windows || (linux && wayland)) && !android && !ios

package window

import "github.com/go-gl/glfw/v3.3/glfw"

// Only on X11 can another program take a window away unannounced. GLFW turns the loss of a Wayland compositor into a
// request to close.

func connect() (disconnect func(), err error) { return glfw.Terminate, initialize() }

func disconnected() bool { return false }

func destroyed(*glfw.Window) bool { return false }
