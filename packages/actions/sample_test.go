package actions_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/systems/input"
)

func TestAnActionsButtonsCountAsOne(t *testing.T) {
	g := start(t)
	for _, c := range []struct{ events, want string }{
		{"S", "jump:PD"}, {"Z", "jump:D"}, {"s", "jump:D"}, {"zS", "jump:PDR"}, {"s", "jump:R"}, {"", ""}, {"Ss", "jump:PDR"}, {"", ""},
	} {
		for _, e := range c.events {
			map[rune]func(input.Button){'S': g.Press, 'Z': g.Press, 's': g.Release, 'z': g.Release}[e](
				map[rune]input.Button{'s': input.KeySpace, 'z': input.KeyZ}[e|0x20])
		}
		equal(t, g.tick(0), c.want)
	}
	g.Press(input.KeySpace)
	g.tick(0)
	g.ReleaseAll()
	equal(t, g.tick(0), "jump:R")
	equal(t, [3]bool{g.in.Pressed("jump"), g.in.Down("jump"), g.in.Released("jump")}, [3]bool{false, false, true})
}

func TestAxesAndPlayers(t *testing.T) {
	g := start(t)
	g.Press(input.KeyD)
	g.Press(input.KeyW)
	equal(t, g.tick(0), "right:PD up:PD move:0.71,0.71")
	equal(t, g.tick(1), "")
	g.Press(input.KeyLeft)
	equal(t, g.tick(1), "left:PD move:-1.00,0.00")
	g.Release(input.KeyLeft)
	g.Connect(0, "one")
	g.Connect(1, "two")
	g.Read(1, input.Reading{Analog: input.Analog{LeftStick: geom.Vec2{X: 0.425}}})
	equal(t, g.tick(1), "left:R right:0.30,0.00 move:0.30,0.00")
	equal(t, fmt.Sprintf("%.2f %.2f %v", g.in.Player(1).Axis("right"), g.in.Axis("move"), g.in.Player(8).Vector("move")), "0.30 0.71 {0 0}")
	result, err := g.Call("actions.vector", map[string]any{"name": "move", "player": 1})
	equal(t, fmt.Sprintf("%.1f %v", result, err), "{0.3 0.0} <nil>")
}

func TestContexts(t *testing.T) {
	g := start(t)
	switches := archetypes.Resource[actions.Contexts](g.World())
	g.Press(input.KeySpace)
	g.Press(input.KeyA)
	g.tick(0)
	var before archetypes.Snapshot
	must(t, g.World().Snapshot(&before))

	switches.Enable("car", 1)
	equal(t, g.tick(0), "left:D jump:D move:-1.00,0.00")
	switches.Enable("car", 0)
	equal(t, g.tick(0), "brake:D left:D jump:R move:-1.00,0.00")
	_, err := g.Call("actions.enable", map[string]any{"context": "map"})
	must(t, err)
	g.Press(input.KeyM)
	equal(t, g.tick(0), "close:PD brake:R left:R")
	switches.Disable("map", actions.Everyone)
	switches.Disable("foot", actions.Everyone)
	equal(t, g.tick(0), "close:R brake:D")

	must(t, g.World().Restore(&before))
	equal(t, g.tick(0), "brake:R left:D jump:D move:-1.00,0.00")
	equal(t, len(g.Errors()), 0)
}

func TestSlipsAreReportedOnce(t *testing.T) {
	g := start(t)
	archetypes.Resource[actions.Contexts](g.World()).Enable("cra", 0)
	for range 3 {
		g.tick(0)
		equal(t, g.in.Down("jmup"), false)
	}
	equal(t, fmt.Sprint(g.Errors()), `[actions.Contexts: there is no context "cra"; did you mean "car"? game.play: there is no action "jmup"; did you mean "jump"?]`)
	_, err := g.Call("actions.pressed", map[string]any{"name": "Jump"})
	contains(t, err, `there is no action "Jump"; did you mean "jump"?`)
}

type declaring []actions.Context

func (declaring) Info() core.Info {
	return core.Info{Name: "declaring", Needs: []core.Package{actions.Package{}}}
}
func (d *declaring) Register(r *core.Registrar) { actions.Declare(r, *d...) }

func TestBadDeclarationsStopTheStart(t *testing.T) {
	for want, d := range map[string]declaring{
		`the name "foot" is declared twice`: {contexts[0], {Name: "foot"}},
		`the name "jump" is declared twice`: {contexts[0], {Name: "other", Axes: []actions.Axis{{Name: "jump"}}}},
		`the name "high jump" is not`:       {{Name: "a", Actions: []actions.Action{{Name: "high jump"}}}},
		`"other" has no action "left"`:      {contexts[0], {Name: "other", Axes: []actions.Axis{{Name: "x", Left: "left"}}}},
		`"a" has more than 16 buttons`:      {{Name: "a", Actions: []actions.Action{{Name: "a", Buttons: make([]input.Button, 17)}}}},
		`more than 1024`:                    {{Name: "a", Actions: make([]actions.Action, 1024)}},
	} {
		_, err := core.New([]string{"--data-dir", t.TempDir()}, &d)
		contains(t, err, want)
	}
}

func TestAReplayNeedsNoBindings(t *testing.T) {
	path := filepath.Join(t.TempDir(), "walk.replay")
	g := start(t, "--record", path)
	must(t, g.Rebind(actions.Slot{Action: "right"}, input.KeyL))
	g.Press(input.KeyL)
	must(t, g.Step(5))
	g.Press(input.KeySpace)
	must(t, g.Step(5))
	want, _ := g.Hash()
	must(t, g.Close())

	again := start(t, "--replay", path, "--input", "no such file")
	again.Press(input.KeyA)
	must(t, again.Step(100))
	got, _ := again.Hash()
	equal(t, got, want)
	equal(t, again.score.Jumps[0], 1)
}

func TestSteadyTicksAllocateNothing(t *testing.T) {
	if raceDetector {
		t.Skip("the race detector allocates")
	}
	g := start(t, "--input", write(t, t.TempDir(), "a.input", "repeat 999\nhold right <f1> until hero transform.Position.x > 3\nhold left for 9\nend"))
	must(t, g.Rebind(actions.Slot{Action: "up"}, input.KeyI))
	g.Connect(0, "pad")
	run := func() {
		for i := range 70 {
			g.Read(0, input.Reading{Analog: input.Analog{LeftStick: geom.Vec2{Y: float32(i) / 70}}})
			g.Touch(1, geom.Vec2{X: float32(i)}, geom.Vec2{})
			must(t, g.Step(1))
		}
		g.Lift(1)
	}
	run()
	equal(t, testing.AllocsPerRun(5, run), 0)
}
