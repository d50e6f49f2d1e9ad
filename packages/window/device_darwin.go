//go:build cgo && !ios

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/weft-engine/weft/systems/input"
)

// A device does nothing on macOS, where gamepads do not rumble.
type device struct{}

func (*gamepads) openDevice(glfw.Joystick) device { return device{} }

func (*device) mapping(string) string { return "" }
func (*device) rumble(input.Rumble)   {}
func (*device) update()               {}
func (*device) close()                {}
