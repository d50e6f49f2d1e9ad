//go:build cgo

package window

import (
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
	"golang.org/x/sys/windows"

	"github.com/weft-engine/weft/systems/input"
)

// A device is one of XInput's four gamepads. The zero device does nothing.
type device struct {
	setState *windows.LazyProc
	user     uintptr
	// until is when the motors must be stopped, if they are running.
	until time.Time
}

// openDevice takes the first of XInput's gamepads that is not taken, which is the order in which GLFW finds them.
func (g *gamepads) openDevice(joystick glfw.Joystick) device {
	library := windows.NewLazySystemDLL("xinput1_4.dll")
	// Such a gamepad's GUID starts with "xinput".
	if !strings.HasPrefix(joystick.GetGUID(), "78696e707574") || library.Load() != nil {
		return device{}
	}
	for user := range uintptr(4) {
		d := device{setState: library.NewProc("XInputSetState"), user: user}
		taken := slices.ContainsFunc(g.pads[:], func(other gamepad) bool { return other.device.setState != nil && other.device.user == user })
		if !taken && d.set(input.Rumble{}) {
			return d
		}
	}
	return device{}
}

func (*device) mapping(string) string { return "" }

// set reports whether the gamepad is there.
func (d *device) set(r input.Rumble) bool {
	speeds := [2]uint16{uint16(r.Strong * 0xffff), uint16(r.Weak * 0xffff)}
	status, _, _ := d.setState.Call(d.user, uintptr(unsafe.Pointer(&speeds)))
	return status == 0
}

func (d *device) rumble(r input.Rumble) {
	if d.setState != nil {
		d.set(r)
		d.until = time.Now().Add(time.Duration(r.Seconds * float32(time.Second)))
	}
}

func (d *device) update() {
	if !d.until.IsZero() && time.Now().After(d.until) {
		d.set(input.Rumble{})
		d.until = time.Time{}
	}
}

func (d *device) close() {
	if d.setState != nil {
		d.set(input.Rumble{})
	}
	*d = device{}
}
