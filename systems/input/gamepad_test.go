package input_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/input"
)

func holding(buttons ...input.Button) (r input.Reading) {
	for _, b := range buttons {
		r.Hold(b)
	}
	return r
}

func leaning(x, y float32) input.Reading {
	return input.Reading{Analog: input.Analog{LeftStick: geom.Vec2{X: x, Y: y}}}
}

func TestDeadZones(t *testing.T) {
	w := watch(t)
	w.Connect(0, "pad")
	nan := float32(math.NaN())
	for _, c := range []struct {
		zone, x, y float32
		want       string
	}{
		{0, 0.14, -0.14, "0.000 0.000"},
		{0, 0.575, 0, "0.500 0.000"},
		{0, -0.345, 0.46, "-0.300 0.400"},
		{0, 1, 1, "0.707 0.707"},
		{0.45, 0, -0.55, "0.000 -0.200"},
		{nan, 0.575, 0, "0.500 0.000"},
		{0, nan, 1, "0.000 0.000"},
		{0, float32(math.Inf(1)), 1, "0.000 0.000"},
	} {
		w.DeadZone = c.zone
		w.Read(0, leaning(c.x, c.y))
		must(t, w.Step(1))
		in := w.everyone[0]
		equal(t, fmt.Sprintf("%.3f %.3f", in.LeftStick.X, in.LeftStick.Y), c.want)
		equal(t, in.Axis(input.LeftStickLeft, input.LeftStickRight), in.LeftStick.X)
	}
	w.Read(0, input.Reading{Analog: input.Analog{LeftTrigger: 0.04, RightTrigger: 0.275}})
	must(t, w.Step(1))
	equal(t, fmt.Sprintf("%.3f %.3f", w.everyone[0].Value(input.GamepadLeftTrigger), w.everyone[0].Value(input.GamepadRightTrigger)), "0.000 0.250")
}

func TestATremblingStickPressesOnce(t *testing.T) {
	w := watch(t)
	w.Connect(0, "pad")
	for _, x := range []float32{0.55, 0.6, 0.55, 0.6, 0.45} {
		w.Read(0, leaning(x, 0))
		must(t, w.Step(1))
	}
	equal(t, history(w.ticks, input.LeftStickRight), "- PD D D R")
	equal(t, w.ticks[4].LastUsed, input.Gamepad)
}

func TestAnyGamepadWorksForOnePlayer(t *testing.T) {
	w := watch(t)
	w.Connect(2, "one")
	w.Connect(9, "two")
	for _, step := range []func(){
		func() { w.Read(2, holding(input.GamepadSouth)) },
		func() { w.Read(9, holding(input.GamepadSouth, input.LeftStickUp)) },
		func() { w.Disconnect(2) },
		func() { w.Disconnect(9) },
		func() {
			w.Read(9, holding(input.GamepadSouth))
			w.Read(-1, holding())
			w.Read(99, holding())
			w.Connect(99, "")
		},
	} {
		step()
		must(t, w.Step(1))
	}
	equal(t, history(w.ticks, input.GamepadSouth), "PD D D R -")
	equal(t, [2]bool{w.ticks[2].HasGamepad, w.ticks[3].HasGamepad}, [2]bool{true, false})
	equal(t, [2]float32{w.ticks[2].LeftStick.Y, w.ticks[3].LeftStick.Y}, [2]float32{1, 0})
}

func TestGamepadsAreSharedOut(t *testing.T) {
	w := watch(t, input.Package{Players: 3})
	seats := func() string { return fmt.Sprint(slices.Collect(w.Gamepads())) }
	for n, name := range []string{"a", "b", "c", "d"} {
		w.Connect(n, name)
	}
	equal(t, seats(), "[{0 a 0} {1 b 1} {2 c 2} {3 d 0}]")
	w.Disconnect(1)
	w.Disconnect(2)
	w.Connect(2, "c")
	w.Connect(7, "e")
	equal(t, seats(), "[{0 a 0} {2 c 2} {3 d 0} {7 e 1}]")

	w.Read(2, holding(input.GamepadNorth))
	must(t, w.Step(1))
	equal(t, history(w.everyone[:3], input.GamepadNorth), "- - PD")
	equal(t, w.Player(2), w.everyone[2])
	equal(t, [3]bool{w.Seat(2, 3), w.Seat(1, 0), w.Seat(2, 1)}, [3]bool{false, false, true})
	w.Read(2, holding(input.GamepadNorth))
	must(t, w.Step(1))
	equal(t, history(w.everyone[:3], input.GamepadNorth), "- PD R")
	equal(t, w.everyone[2].HasGamepad, false)

	_, err := core.New(nil, input.Package{Players: 9})
	equal(t, strings.Contains(fmt.Sprint(err), "the option Players is 9, and must be from 0 to 8"), true)
}

func TestLabels(t *testing.T) {
	w := watch(t)
	w.SetLabel(input.KeyQ, "a")
	var labels []string
	for _, b := range []input.Button{
		input.KeyQ, input.KeyD, input.Key7, input.KeyF10, input.KeyPad3, input.KeyLeftShift, input.MouseLeft,
		input.GamepadSouth, input.GamepadLeft, input.GamepadRightTrigger, input.LeftStickUp,
	} {
		labels = append(labels, w.Label(b))
	}
	equal(t, strings.Join(labels, ", "), "A, D, 7, F10, Pad 3, Left Shift, Mouse Left, A, D-pad Left, RT, Left Stick Up")
}
