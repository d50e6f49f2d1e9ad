//go:build cgo && (darwin || linux || windows) && !android && !ios

package window

// // The binding's own call allocates.
// int glfwGetGamepadState(int joystick, void *state);
import "C"

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/input"
)

// mappingsVariable holds more layouts of gamepads, one to a line, as Steam and SDL's tools set it.
const mappingsVariable = "SDL_GAMECONTROLLERCONFIG"

// gamepads turns GLFW's joysticks into live input, under the same numbers.
type gamepads struct {
	live    *input.Live
	pads    [input.MaxGamepads]gamepad
	changed [input.MaxGamepads]bool
	state   *gamepadState
}

// gamepadState is laid out as GLFWgamepadstate is.
type gamepadState struct {
	buttons [15]uint8
	axes    [6]float32
}

type gamepad struct {
	name    string
	plugged bool
	// device is the system's own way to the gamepad, for what GLFW does not do.
	device device
}

func (g *gamepads) listen(mappings string) {
	g.state = new(gamepadState)
	addMappings("window.Package's Gamepads", mappings)
	addMappings(mappingsVariable, os.Getenv(mappingsVariable))
	for n := range g.changed {
		g.changed[n] = true
	}
	glfw.SetJoystickCallback(func(joystick glfw.Joystick, _ glfw.PeripheralEvent) { g.changed[joystick] = true })
}

func addMappings(source, mappings string) {
	for n, line := range strings.Split(mappings, "\n") {
		if line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")); line == "" || line[0] == '#' {
			continue
		}
		if err := addMapping(line); err != nil {
			fmt.Fprintf(os.Stderr, "weft: %s:%d: %v\n", source, n+1, err)
		}
	}
}

func addMapping(line string) (err error) {
	if guid, _, _ := strings.Cut(line, ","); len(guid) != 32 || strings.Trim(guid, "0123456789abcdefABCDEF") != "" {
		return errors.New("a gamepad's layout starts with its GUID, which is 32 hexadecimal digits, and a comma")
	}
	defer catchGLFW(&err)
	glfw.UpdateGamepadMappings(line)
	// The binding keeps an error until the next call that checks for one.
	glfw.GetTime()
	return nil
}

// poll reads every gamepad. Out of focus, they count as at rest.
func (g *gamepads) poll(focused bool) {
	for n := range g.pads {
		if g.changed[n] {
			g.changed[n] = false
			g.replug(n)
		}
		pad := &g.pads[n]
		if !pad.plugged {
			continue
		}
		pad.device.update()
		var reading input.Reading
		if C.glfwGetGamepadState(C.int(n), unsafe.Pointer(g.state)) != 0 && focused {
			reading = g.reading()
		}
		g.live.Read(n, reading)
	}
}

func (g *gamepads) reading() input.Reading {
	a := &g.state.axes
	r := input.Reading{Analog: input.Analog{
		LeftStick:   geom.Vec2{X: a[glfw.AxisLeftX], Y: -a[glfw.AxisLeftY]},
		RightStick:  geom.Vec2{X: a[glfw.AxisRightX], Y: -a[glfw.AxisRightY]},
		LeftTrigger: trigger(a[glfw.AxisLeftTrigger]), RightTrigger: trigger(a[glfw.AxisRightTrigger]),
	}}
	for i, down := range g.state.buttons {
		if down != 0 {
			r.Hold(gamepadButtons[i])
		}
	}
	return r
}

// trigger takes a value from -1 to 1. GLFW gives exactly 0 for a trigger that the gamepad does not have.
func trigger(value float32) float32 {
	if value == 0 {
		return 0
	}
	return (value + 1) / 2
}

func (g *gamepads) replug(n int) {
	pad, joystick := &g.pads[n], glfw.Joystick(n)
	if pad.plugged {
		fmt.Fprintf(os.Stderr, "weft: the gamepad %q was unplugged\n", pad.name)
		g.live.Disconnect(n)
	}
	pad.device.close()
	*pad = gamepad{}
	if !joystick.Present() {
		return
	}
	pad.name, pad.device = joystick.GetName(), g.openDevice(joystick)
	if mapping := pad.device.mapping(joystick.GetGUID()); mapping != "" && !joystick.IsGamepad() {
		addMappings(pad.name, mapping)
	}
	switch pad.plugged = joystick.IsGamepad(); {
	case pad.plugged:
		g.live.Connect(n, pad.name)
	case len(joystick.GetButtons()) >= 8: // Touchpads and motion sensors count as joysticks too.
		fmt.Fprintf(os.Stderr, "weft: the layout of the gamepad %q (%s) is not known; put it in %s\n", pad.name, joystick.GetGUID(), mappingsVariable)
	}
}

func (g *gamepads) close() {
	for n := range g.pads {
		g.pads[n].device.close()
	}
}

// Rumble implements input.Host.
func (p *pane) Rumble(pad int, r input.Rumble) {
	if pad < len(p.gamepads.pads) {
		p.gamepads.pads[pad].device.rumble(r)
	}
}

var gamepadButtons = [...]input.Button{
	glfw.ButtonA: input.GamepadSouth, glfw.ButtonB: input.GamepadEast, glfw.ButtonX: input.GamepadWest, glfw.ButtonY: input.GamepadNorth,
	glfw.ButtonLeftBumper: input.GamepadLeftBumper, glfw.ButtonRightBumper: input.GamepadRightBumper,
	glfw.ButtonBack: input.GamepadBack, glfw.ButtonStart: input.GamepadStart, glfw.ButtonGuide: input.GamepadGuide,
	glfw.ButtonLeftThumb: input.GamepadLeftStick, glfw.ButtonRightThumb: input.GamepadRightStick,
	glfw.ButtonDpadUp: input.GamepadUp, glfw.ButtonDpadRight: input.GamepadRight,
	glfw.ButtonDpadDown: input.GamepadDown, glfw.ButtonDpadLeft: input.GamepadLeft,
}
