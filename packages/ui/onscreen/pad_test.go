package onscreen_test

import (
	"errors"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/touch"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/packages/ui/onscreen"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
)

// In a picture of this size, the stick's middle is at (70, 70), and those of the buttons at (186, 38) and (262, 38).
const size, hud = "300x140", `{
	"visible": "!game.Score.hidden",
	"styles": {
		"touchPad": {"background": "#0000ff", "borderWidth": 0},
		"touchKnob": {"background": "#ff0000", "shadow": "#00000000"}
	},
	"children": [
		{"anchor": "topLeft", "components": {"onscreen.Stick": {}}},
		{"anchor": "topRight", "margin": [0, 76, 0, 0], "components": {"onscreen.Button": {"button": "gamepadEast"}}},
		{"anchor": "topRight", "components": {"onscreen.Button": {}}}
	]
}`

type Score struct {
	Hidden         bool
	Jumps, Fingers int
	X              float32
}

type game struct{}

func (game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{onscreen.Package{}, actions.Package{}, touch.Package{}}}
}

func (game) Register(r *core.Registrar) {
	core.Resource(r, Score{})
	actions.Declare(r, actions.Context{Name: "play", Actions: []actions.Action{
		actions.Bind("jump", input.GamepadSouth), actions.Bind("right", input.LeftStickRight),
	}})
	r.System(phases.Startup, func(c *archetypes.Commands) { c.Spawn(core.Name("hud"), ui.Show("hud.gui")) })
	r.System(phases.ScriptExec, func(in *actions.Reader, fingers touch.State, s *Score) {
		if s.X, s.Fingers = s.X+in.Axis("right"), len(fingers.Fingers); in.Pressed("jump") {
			s.Jumps++
		}
	})
}

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func flags(t *testing.T, more ...string) []string {
	return append(more, "--size", size, "--data-dir", t.TempDir(), "--assets", filepath.Dir(write(t, "hud.gui", hud)))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type player struct {
	*core.App
	*input.Live
	t *testing.T
}

func start(t *testing.T, more ...string) player {
	t.Helper()
	app, err := core.New(flags(t, more...), game{})
	must(t, err)
	t.Cleanup(func() { _ = app.Close() })
	p := player{app, archetypes.Resource[input.Live](app.World()), t}
	p.after(4)
	return p
}

func (p player) put(finger int, x, y float32) { p.Touch(finger, geom.Vec2{X: x, Y: y}, geom.Vec2{}) }

func (p player) after(ticks int) input.State {
	p.t.Helper()
	must(p.t, errors.Join(p.Step(ticks), errors.Join(p.Errors()...)))
	return p.Sampled(0)
}

func TestAStickLeansAndButtonsPress(t *testing.T) {
	p := start(t)
	p.put(0, 73, 70)
	if in := p.after(1); in.LeftStick != (geom.Vec2{}) || in.Down(input.MouseLeft) {
		t.Errorf("a thumb near the middle gives %+v", in)
	}
	p.put(0, 70, 50)
	if lean := p.after(1).LeftStick; lean.X != 0 || lean.Y < 0.45 || lean.Y > 0.5 {
		t.Errorf("a thumb a little way up gives %v", lean)
	}
	p.put(0, 262, 70)
	if in := p.after(1); in.LeftStick != (geom.Vec2{X: 1}) || in.Down(input.GamepadSouth) {
		t.Errorf("a thumb that strays from the stick to a button gives %+v", in)
	}
	p.put(1, 186, 38)
	if in := p.after(1); !in.Pressed(input.GamepadEast) || in.LastUsed != input.Touchscreen || in.HasGamepad {
		t.Errorf("a second finger gives %+v", in)
	}
	p.put(1, 250, 38)
	if in := p.after(1); !in.Released(input.GamepadEast) || !in.Pressed(input.GamepadSouth) {
		t.Errorf("a slide gives %+v", in)
	}
	if allocs := testing.AllocsPerRun(5, func() { p.put(0, 10+float32(p.Ticks()), 70); _ = p.Step(1) }); allocs != 0 && !raced {
		t.Errorf("a frame allocates %v times", allocs)
	}
}

func TestNothingSticks(t *testing.T) {
	for name, end := range map[string]func(p player){
		"lifting":        func(p player) { p.Lift(0); p.Lift(1) },
		"a lost focus":   func(p player) { p.ReleaseAll() },
		"hiding them":    func(p player) { archetypes.Resource[Score](p.World()).Hidden = true },
		"despawning all": func(p player) { e, _ := core.NewNames(p.World()).Find("hud"); must(t, p.World().Despawn(e)) },
	} {
		p := start(t)
		p.put(0, 140, 70)
		p.put(1, 262, 38)
		if in := p.after(1); !in.Held(input.GamepadSouth) || !in.Held(input.LeftStickRight) {
			t.Fatalf("before %s: %+v", name, in)
		}
		end(p)
		if in := p.after(4); in.Down(input.GamepadSouth) || in.Value(input.LeftStickRight) != 0 {
			t.Errorf("after %s: %+v", name, in)
		}
	}
}

func TestAScriptsFingersAreRecorded(t *testing.T) {
	recording, script := filepath.Join(t.TempDir(), "a.replay"), write(t, "a.input", `
		wait 4
		touch 0 140 70
		touch 1 262 38
		touch 2 220 130
		wait 10
		expect game.Score.fingers = 1
		release
		wait 5
		quit`)
	for _, how := range [][]string{{"--input", script, "--record", recording}, {"--replay", recording}} {
		p := start(t, how...)
		p.after(100)
		if got := *archetypes.Resource[Score](p.World()); got != (Score{Jumps: 1, X: 10}) || !p.Done() {
			t.Errorf("%s gives %+v", how[0], got)
		}
		must(t, p.Close())
	}
}

func TestTheKnobFollowsTheThumb(t *testing.T) {
	g := rendertest.StartWith(t, flags(t), game{})
	p := player{g.App, archetypes.Resource[input.Live](g.World()), t}
	p.after(4)
	red, blue := render.RGB(255, 0, 0), render.RGB(0, 0, 255)
	idle := g.Shot()
	idle.Expect(image.Rect(240, 36, 244, 40), render.Color{B: 0.65, A: 1}, 2)
	idle.Expect(image.Rect(0, 0, 10, 10), render.RGB(0, 0, 0), 0)

	p.put(0, 70, 70)
	p.put(0, 170, 70)
	p.put(1, 262, 38)
	p.after(3)
	held := g.Shot()
	held.Expect(image.Rect(240, 36, 244, 40), blue, 0)
	held.Expect(image.Rect(66, 66, 74, 74), blue, 0)
	// The knob is 44% of 140 wide, and goes 62% of the radius.
	if knob, _ := held.Find(red); !knob.In(image.Rect(82, 39, 145, 101)) || knob.Dx() < 58 {
		t.Errorf("the knob is at %v", knob)
	}
}
