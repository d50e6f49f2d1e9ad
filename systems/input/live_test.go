package input_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

const tick = 10 * time.Millisecond

// A watcher is a game that keeps the input of every tick and frame.
type watcher struct {
	*core.App
	*input.Live
	ticks, frames []input.State
	everyone      core.Players[input.State]
}

func (*watcher) Info() core.Info {
	return core.Info{Name: "watcher", Needs: []core.Package{input.Package{}}}
}

func (w *watcher) Register(r *core.Registrar) {
	r.TickRate(100)
	r.System(phases.ScriptExec, func(in input.State, all core.Players[input.State]) { w.ticks, w.everyone = append(w.ticks, in), all })
	r.System(phases.PreRender, func(live input.Live) { w.frames = append(w.frames, live.State) })
}

func watch(t *testing.T, others ...core.Package) *watcher {
	t.Helper()
	w := new(watcher)
	app, err := core.New(nil, append(others, w)...)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	w.App, w.Live = app, archetypes.Resource[input.Live](app.World())
	return w
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// history has a word for each state: P for pressed, D for down and R for released, or a dash.
func history(states []input.State, b input.Button) string {
	var words []string
	for _, s := range states {
		word := ""
		for i, is := range []bool{s.Pressed(b), s.Down(b), s.Released(b), !s.Down(b) && !s.Released(b)} {
			if is {
				word += "PDR-"[i : i+1]
			}
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestButtonsInTicksAndFrames(t *testing.T) {
	// In a script, v presses, ^ releases, and a digit is a frame of that many half ticks.
	for _, c := range []struct{ script, ticks, frames string }{
		{"v22^22", "PD D R -", "PD D R -"},
		{"v^22", "PDR -", "PDR -"},
		{"v0^0011", "PDR", "PD R - - -"},
		{"v^6", "PDR - -", "PDR"},
		{"v2v2", "PD D", "PD D"},
		{"v2^v22", "PD PDR D", "PD PDR D"},
		{"^2", "-", "-"},
	} {
		for _, b := range []input.Button{input.KeyA, input.KeyPad0, input.MouseForward} {
			w := watch(t)
			for _, step := range c.script {
				switch step {
				case 'v':
					w.Press(b)
				case '^':
					w.Release(b)
				default:
					must(t, w.Advance(time.Duration(step-'0')*tick/2))
				}
			}
			equal(t, c.script+": "+history(w.ticks, b)+", "+history(w.frames, b), c.script+": "+c.ticks+", "+c.frames)
			equal(t, strings.Trim(history(w.ticks, b^64), "- "), "")
		}
	}
}

func TestReleaseAll(t *testing.T) {
	w := watch(t)
	for b := range 256 {
		w.Press(input.Button(b))
	}
	must(t, w.Step(1))
	w.ReleaseAll()
	must(t, w.Step(1))
	for b := range 256 {
		want := "PD R"
		if b == int(input.NoButton) || b > int(input.RightStickUp) {
			want = "- -"
		}
		equal(t, history(w.ticks, input.Button(b)), want)
	}
}

func TestAxis(t *testing.T) {
	w := watch(t)
	w.Press(input.KeyLeft)
	w.Press(input.KeyUp)
	must(t, w.Step(1))
	in := w.ticks[0]
	equal(t, [4]float32{
		in.Axis(input.KeyLeft, input.KeyRight), in.Axis(input.KeyDown, input.KeyUp),
		in.Axis(input.KeyLeft, input.KeyUp), in.Axis(input.KeyA, input.KeyD),
	}, [4]float32{-1, 1, 0, 0})
	equal(t, w.everyone, core.Players[input.State]{in})
}

func TestPointerLastsAndMotionAddsUp(t *testing.T) {
	w := watch(t)
	for _, v := range []geom.Vec2{{X: 1, Y: 2}, {X: 3, Y: 4}, {X: float32(math.NaN())}, {Y: float32(math.Inf(1))}} {
		w.Point(v)
		w.Move(v)
		w.Scroll(v.Scale(-1))
		must(t, w.Advance(0))
	}
	must(t, w.Step(2))
	w.Leave()
	must(t, w.Step(1))
	last := geom.Vec2{X: 3, Y: 4}
	equal(t, w.frames[1].Motion, last)
	equal(t, [3]geom.Vec2{w.ticks[0].Pointer, w.ticks[0].Motion, w.ticks[0].Wheel}, [3]geom.Vec2{last, {X: 4, Y: 6}, {X: -4, Y: -6}})
	equal(t, [2]input.State(w.ticks[1:]), [2]input.State{{Pointer: last, HasPointer: true}, {Pointer: last}})
	equal(t, history(w.ticks, input.WheelDown)+", "+history(w.ticks, input.WheelUp), "PDR - -, - - -")
}

func TestCommands(t *testing.T) {
	w := watch(t)
	w.Press(input.KeyLeftShift)
	w.Point(geom.Vec2{X: 5, Y: 6})
	must(t, w.Step(2))
	ask := func(name string, args any) string {
		result, err := w.Call(name, args)
		return fmt.Sprintf("%+v %v", result, err)
	}
	equal(t, ask("input.button", map[string]any{"button": "leftshift"}), "{Down:true Pressed:false Released:false} <nil>")
	equal(t, ask("input.axis", map[string]any{"negative": "leftshift", "positive": "d"}), "-1 <nil>")
	equal(t, ask("input.pointer", nil), "{X:5 Y:6} <nil>")
	equal(t, ask("input.button", map[string]any{"button": "spcae"}), `<nil> command input.button: button: "spcae" is not one of `+
		`none, a, b, c, d, e, f, g, h, i, j, k and 127 more; did you mean "space"?`)
}
