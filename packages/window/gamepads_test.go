//go:build cgo && linux && !wayland && !android

package window_test

import (
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/window/windowtest"
	"github.com/weft-engine/weft/systems/input"
)

// A model is a kind of gamepad, in the codes of linux/input-event-codes.h.
type model struct {
	name         string
	id           [4]uint16
	keys, axes   []int
	restingAxes  []int
	west, rightY int
}

var (
	// GLFW knows this one.
	xbox360 = model{
		name: "Xbox 360 pad", id: [4]uint16{3, 0x045e, 0x028e, 0x0114}, west: 0x133, rightY: 4,
		keys: []int{0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e},
		axes: []int{0, 1, 2, 3, 4, 5, 16, 17}, restingAxes: []int{2, 5},
	}
	newSony = model{
		name: "Sony's next", id: [4]uint16{3, 0x054c, 0x7777, 1}, west: 0x134, rightY: 4,
		keys: []int{0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x138, 0x139, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e},
		axes: []int{0, 1, 2, 3, 4, 5, 16, 17}, restingAxes: []int{2, 5},
	}
	bluetooth = model{
		name: "Wireless", id: [4]uint16{5, 0x7777, 0x7777, 1}, west: 0x133, rightY: 5,
		keys: []int{0x130, 0x131, 0x132, 0x133, 0x134, 0x135, 0x136, 0x137, 0x13a, 0x13b},
		axes: []int{0, 1, 2, 5, 9, 10, 16, 17}, restingAxes: []int{10, 9},
	}
	flightStick = model{
		name: "Flight stick", id: [4]uint16{3, 0x7777, 1, 1},
		keys: []int{0x120, 0x121, 0x122, 0x123, 0x124, 0x125, 0x126, 0x127}, axes: []int{0, 1},
	}
)

// ports is the folder that testdata/evdev.c shows the game as /dev/input.
type ports string

func (p ports) plug(file string, m model) {
	var header struct {
		Name   [64]byte
		ID     [4]uint16
		Keys   [96]byte
		Axes   [8]byte
		Values [64]int32
	}
	copy(header.Name[:], m.name)
	header.ID = m.id
	for _, code := range m.keys {
		header.Keys[code/8] |= 1 << (code % 8)
	}
	for _, code := range m.axes {
		if header.Axes[code/8] |= 1 << (code % 8); slices.Contains(m.restingAxes, code) {
			header.Values[code] = -1000
		}
	}
	data, err := binary.Append(nil, binary.NativeEndian, header)
	check(err)
	check(os.WriteFile(p.path("new"), data, 0o600))
	check(os.Link(p.path("new"), p.path(file)))
	check(os.Remove(p.path("new")))
}

func (p ports) path(file string) string { return filepath.Join(string(p), file) }

const evKey, evAbs = 1, 3

func (p ports) send(file string, kind, code, value int) {
	type event struct {
		Time       [2]int64
		Kind, Code uint16
		Value      int32
	}
	out, err := os.OpenFile(p.path(file), os.O_WRONLY|os.O_APPEND, 0)
	check(err)
	check(binary.Write(out, binary.NativeEndian, []event{{Kind: uint16(kind), Code: uint16(code), Value: int32(value)}, {}}))
	check(out.Close())
}

func TestGamepads(t *testing.T) {
	d, p := newDisplay(t), ports(t.TempDir())
	library := filepath.Join(t.TempDir(), "evdev.so")
	if out, err := exec.CommandContext(t.Context(), "cc", "-shared", "-fPIC", "-U_FORTIFY_SOURCE", "-o", library, "testdata/evdev.c", "-ldl").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	p.plug("event3", xbox360)
	cmd := command(t, `"Gamepads": "# Ours\r\nnonsense\r\n"`)
	cmd.Env = append(cmd.Env, "LD_PRELOAD="+library, "WEFT_TEST_DEVICES="+string(p))
	g := playOn(t, d, "Probe", cmd)
	holds := func(player int, b input.Button) func(status) bool {
		return func(s status) bool { return slices.Equal(s.Held[player], []input.Button{b}) }
	}

	// Its twin goes to the second player, and only the player's own gamepad shakes.
	p.plug("event1", xbox360)
	g.until("both have a gamepad", func(s status) bool { return s.HasGamepad == [2]bool{true, true} })
	p.send("event1", evKey, 0x130, 1)
	g.until("the second player holds south", holds(1, input.GamepadSouth))
	g.ask(order{Rumble: &input.Rumble{Strong: 1, Weak: 0.5, Seconds: 0.25}})
	windowtest.Until(t, "it rumbles", func() bool {
		log, _ := os.ReadFile(p.path("rumbles"))
		return string(log) == "event1 1 65535 32767 250\n"
	})
	check(os.Remove(p.path("event1")))
	g.until("unplugging lets go", func(s status) bool { return s.HasGamepad == [2]bool{true, false} && len(s.Held[1]) == 0 })

	for _, m := range []model{xbox360, newSony, bluetooth} {
		p.plug("event7", m)
		g.until(m.name+" is seen", func(s status) bool { return s.HasGamepad[1] })
		for _, c := range []struct {
			kind, code, value, rest int
			want                    input.Button
		}{
			{evKey, m.west, 1, 0, input.GamepadWest},
			{evKey, 0x13b, 1, 0, input.GamepadStart},
			{evAbs, 17, -1, 0, input.GamepadUp},
			{evAbs, 0, -1000, 0, input.LeftStickLeft},
			{evAbs, m.rightY, -1000, 0, input.RightStickUp},
			{evAbs, m.restingAxes[0], 1000, -1000, input.GamepadLeftTrigger},
		} {
			p.send("event7", c.kind, c.code, c.value)
			g.until(m.name+" holds "+c.want.String(), holds(1, c.want))
			p.send("event7", c.kind, c.code, c.rest)
		}
		check(os.Remove(p.path("event7")))
		g.until(m.name+" has gone", func(s status) bool { return !s.HasGamepad[1] })
	}

	p.send("event3", evAbs, 0, 150)
	p.send("event3", evAbs, 3, 1000)
	g.until("a slight lean is none", func(s status) bool { return s.Analog == input.Analog{RightStick: geom.Vec2{X: 1}} })
	p.plug("event9", flightStick)
	windowtest.Until(t, "the flight stick is reported", func() bool { return strings.Contains(g.Stderr(), "Flight") })
	playOn(t, d, "Other", command(t, `"Title": "Other"`))
	g.until("without the focus it is at rest", func(s status) bool { return s.Analog == input.Analog{} && len(s.Held[0]) == 0 })

	want := `weft: window.Package's Gamepads:2: a gamepad's layout starts with its GUID, which is 32 hexadecimal digits, and a comma
weft: the gamepad "Xbox 360 pad" was unplugged
weft: the gamepad "Xbox 360 pad" was unplugged
weft: the gamepad "Sony's next" was unplugged
weft: the gamepad "Wireless" was unplugged
weft: the layout of the gamepad "Flight stick" (03000000777700000100000001000000) is not known; put it in SDL_GAMECONTROLLERCONFIG
`
	if g.Stderr() != want {
		t.Errorf("the game said:\n%s", g.Stderr())
	}
}
