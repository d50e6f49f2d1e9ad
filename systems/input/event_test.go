package input_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/input"
)

func TestInterceptorsHearInOrderAndTake(t *testing.T) {
	w := watch(t)
	var heard []string
	for _, layer := range []input.Layer{input.GestureLayer, input.RebindLayer, input.InterfaceLayer} {
		w.Intercept(layer, func(e input.Event) bool {
			if e.Button == input.KeyS {
				heard = append(heard, fmt.Sprint(layer, e.Kind, e.Control))
			}
			return layer == input.InterfaceLayer
		})
	}
	w.Press(input.KeyRightSuper)
	w.Press(input.KeyS)
	w.Repeat(input.KeyS)
	w.Scroll(geom.Vec2{Y: 1})
	w.Type("s")
	w.PointAt(geom.Vec2{X: 1}, geom.Vec2{X: 2})
	w.Touch(1, geom.Vec2{}, geom.Vec2{})
	w.Connect(0, "pad")
	w.Read(0, holding(input.LeftStickDown, input.GamepadLeftTrigger))
	must(t, w.Step(1))
	w.Release(input.KeyS)
	must(t, w.Step(1))
	equal(t, strings.Join(heard, ", "), "100 0 true, 200 0 true, 100 1 true, 200 1 true, 100 2 true, 200 2 true, 400 2 true")
	equal(t, [2]input.State(w.ticks), [2]input.State{{HasGamepad: true, LastUsed: input.Gamepad}, {HasGamepad: true, LastUsed: input.Gamepad}})
}

func TestADragGoesOnOverTheInterface(t *testing.T) {
	w := watch(t)
	w.Intercept(input.InterfaceLayer, func(e input.Event) bool { return e.Pixel.X > 100 })
	var seen []string
	for _, step := range []func(){
		func() { w.PointAt(geom.Vec2{X: 50}, geom.Vec2{X: 5}); w.Press(input.MouseLeft) },
		func() { w.PointAt(geom.Vec2{X: 150}, geom.Vec2{X: 15}) },
		func() { w.Release(input.MouseLeft); w.PointAt(geom.Vec2{X: 160}, geom.Vec2{X: 16}) },
		func() { w.Press(input.MouseLeft) },
	} {
		step()
		must(t, w.Step(1))
		seen = append(seen, fmt.Sprint(w.everyone[0].Pointer.X, w.everyone[0].HasPointer))
	}
	equal(t, history(w.ticks, input.MouseLeft), "PD D R -")
	equal(t, strings.Join(seen, ", "), "5 true, 15 true, 15 false, 15 false")
}

func TestTheFirstFingerIsTheMouse(t *testing.T) {
	w := watch(t)
	at := func(x float32) (pixel, world geom.Vec2) { return geom.Vec2{}, geom.Vec2{X: x} }
	touch := func(id int, x float32) { pixel, world := at(x); w.Touch(id, pixel, world) }
	var places []float32
	for _, step := range []func(){
		func() { touch(7, 1) },
		func() { touch(3, 50); touch(7, 2); w.Leave() },
		func() { w.Lift(3); w.Lift(3) },
		func() { w.Lift(7) },
	} {
		step()
		must(t, w.Step(1))
		places = append(places, w.everyone[0].Pointer.X)
	}
	equal(t, history(w.ticks, input.MouseLeft), "PD D D R")
	equal(t, fmt.Sprint(places, w.ticks[1].HasPointer, w.ticks[1].LastUsed), "[1 2 2 2] true 2")

	began := 0
	w.Intercept(input.GestureLayer, func(input.Event) bool { began++; return false })
	for id := range 50 {
		touch(id, 0)
	}
	equal(t, began, input.MaxFingers)
}

func TestText(t *testing.T) {
	w := watch(t)
	w.Type("é")
	w.Type("a\r\nb\rc\td\x00\x1b\xff")
	w.Press(input.KeyBackspace)
	must(t, w.Step(1))
	w.Repeat(input.KeyBackspace)
	w.Repeat(input.KeyDelete)
	w.Type("x" + strings.Repeat("é", input.MaxText))
	w.Type("more")
	must(t, w.Step(2))
	equal(t, w.ticks[0].Text, "éa\nb\nc\td")
	equal(t, w.ticks[1].Text, "x"+strings.Repeat("é", input.MaxText/2-1)+"m")
	equal(t, w.ticks[2].Text, "")
	for i, want := range []bool{true, true, false} {
		equal(t, w.ticks[i].Repeated(input.KeyBackspace), want)
		equal(t, w.ticks[i].Repeated(input.KeyDelete), false)
	}
}

// Whatever comes in, and whatever an interface takes of it, losing the focus leaves nothing held.
func TestNothingSticks(t *testing.T) {
	w := watch(t, input.Package{Players: 2})
	takes := false
	w.Intercept(input.InterfaceLayer, func(input.Event) bool { return takes })
	rapid.Check(t, func(rt *rapid.T) {
		for _, n := range rapid.SliceOfN(rapid.IntRange(0, 1<<20), 0, 60).Draw(rt, "events") {
			b, pad := input.Button(n>>8%140), n>>4%3*8
			takes = n>>16%3 == 0
			[]func(){
				func() { w.Press(b) }, func() { w.Release(b) }, func() { w.Connect(pad, "pad") }, func() { w.Disconnect(pad) },
				func() { w.Read(pad, holding(b, input.RightStickLeft)) }, func() { w.Seat(pad, n>>8%2) },
				func() { w.Touch(pad, geom.Vec2{}, geom.Vec2{}) }, func() { w.Lift(pad) }, func() { must(t, w.Step(1)) },
			}[n%9]()
		}
		w.ReleaseAll()
		must(t, w.Step(2))
		for _, s := range w.everyone {
			if rest := (input.State{Pointer: s.Pointer, HasPointer: s.HasPointer, HasGamepad: s.HasGamepad, LastUsed: s.LastUsed}); s != rest {
				rt.Fatalf("left over: %+v", s)
			}
		}
	})
}
