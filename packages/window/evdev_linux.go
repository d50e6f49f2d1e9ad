//go:build cgo && !android

package window

import (
	"fmt"
	"strings"
)

// An evdevLayout says which of the kernel's codes a device has, a bit for each.
type evdevLayout struct {
	vendor     uint16
	keys, axes []byte
}

// The codes of the kernel's gamepad specification.
const (
	evdevFirstButton = 0x100
	evdevSouth       = 0x130
	evdevNorth       = 0x133
	evdevWest        = 0x134

	evdevX, evdevY, evdevZ, evdevRX, evdevRY, evdevRZ = 0, 1, 2, 3, 4, 5
	evdevGas, evdevBrake, evdevHat                    = 9, 10, 16

	sony, nintendo = 0x054c, 0x057e
)

// mapping returns a line of SDL's database for a gamepad that follows that specification, as those do that are newer than
// GLFW's copy of the database. For any other device it returns nothing.
func (l evdevLayout) mapping(guid string) string {
	if _, ok := place(l.keys, evdevFirstButton, evdevSouth); !ok {
		return ""
	}
	var line strings.Builder
	line.WriteString(guid + ",Gamepad,")
	add := func(name, kind string, bits []byte, first, code int) bool {
		n, ok := place(bits, first, code)
		if ok {
			fmt.Fprintf(&line, "%s:%s%d,", name, kind, n)
		}
		return ok
	}
	button := func(name string, code int) bool { return add(name, "b", l.keys, evdevFirstButton, code) }
	axis := func(name string, code int) bool { return add(name, "a", l.axes, 0, code) }

	// The Xbox driver is older than the specification, and has these two the other way round. Other makers follow it.
	west, north := evdevNorth, evdevWest
	if l.vendor == sony || l.vendor == nintendo {
		west, north = north, west
	}
	for name, code := range map[string]int{
		"a": evdevSouth, "b": 0x131, "x": west, "y": north, "leftshoulder": 0x136, "rightshoulder": 0x137,
		"back": 0x13a, "start": 0x13b, "guide": 0x13c, "leftstick": 0x13d, "rightstick": 0x13e,
	} {
		button(name, code)
	}
	if _, ok := place(l.axes, 0, evdevHat); ok {
		line.WriteString("dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,")
	} else {
		for i, name := range []string{"dpup", "dpdown", "dpleft", "dpright"} {
			button(name, 0x220+i)
		}
	}
	// Over Bluetooth, the right stick often has the triggers' codes, and they have those of pedals.
	rightX, rightY, left, right := evdevRX, evdevRY, evdevZ, evdevRZ
	if _, ok := place(l.axes, 0, evdevRX); !ok {
		rightX, rightY, left, right = evdevZ, evdevRZ, evdevBrake, evdevGas
	}
	axis("leftx", evdevX)
	axis("lefty", evdevY)
	axis("rightx", rightX)
	axis("righty", rightY)
	_ = axis("lefttrigger", left) || button("lefttrigger", 0x138)
	_ = axis("righttrigger", right) || button("righttrigger", 0x139)
	return line.String()
}

// place returns GLFW's number for a code: how many from first on come before it. It reports false if the device lacks the code.
func place(bits []byte, first, code int) (n int, ok bool) {
	has := func(code int) bool { return code/8 < len(bits) && bits[code/8]&(1<<(code%8)) != 0 }
	for c := first; c < code; c++ {
		if has(c) {
			n++
		}
	}
	return n, has(code)
}
