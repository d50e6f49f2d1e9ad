package rebind_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/packages/ui/rebind"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
)

const menu = `{"children": [
	{"type": "button", "name": "key", "components": {"rebind.Button": {"action": "jump"}}},
	{"type": "button", "name": "pad", "components": {"rebind.Button": {"action": "jump", "device": "gamepad", "waiting": "Now"}}},
	{"type": "button", "name": "duck", "components": {"rebind.Button": {"action": "duck"}}},
	{"type": "button", "name": "spare", "components": {"rebind.Button": {"action": "duck", "index": 1}}},
	{"type": "label", "name": "hint", "text": "Hit {button}", "components": {"rebind.Prompt": {"action": "jump"}}}
]}`

type Score struct{ Jumps, Ducks int }

// A game keeps what its widgets show.
type game struct {
	*core.App
	*input.Live
	t       *testing.T
	widgets *ui.Widgets
}

func (*game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{rebind.Package{}}}
}

func (g *game) Register(r *core.Registrar) {
	g.Live = core.Needed[input.Live](r)
	core.Resource(r, Score{})
	actions.Declare(r, actions.Context{Name: "play", Actions: []actions.Action{
		actions.Bind("jump", input.KeyZ, input.GamepadWest), actions.Bind("duck", input.KeyX),
	}})
	r.System(phases.Startup, func(c *archetypes.Commands) { c.Spawn(ui.Show("menu.gui")) })
	r.System(phases.PreRender, func(w *ui.Widgets) { g.widgets = w })
	r.System(phases.ScriptExec, func(in *actions.Reader, s *Score) {
		if in.Pressed("jump") {
			s.Jumps++
		}
		if in.Pressed("duck") {
			s.Ducks++
		}
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func flags(t *testing.T, gui, data string, more ...string) []string {
	return append(more, "--size", "128x240", "--data-dir", data, "--assets", filepath.Dir(write(t, "menu.gui", gui)))
}

func start(t *testing.T, gui, data string, more ...string) *game {
	t.Helper()
	g := &game{t: t}
	app, err := core.New(flags(t, gui, data, more...), g)
	must(t, err)
	t.Cleanup(func() { _ = app.Close() })
	g.App = app
	must(t, g.Step(3))
	return g
}

func (g *game) tap(buttons ...input.Button) {
	g.t.Helper()
	for _, b := range buttons {
		g.Press(b)
		must(g.t, g.Step(1))
		g.Release(b)
		must(g.t, g.Step(2))
	}
}

func (g *game) shows(want string) {
	g.t.Helper()
	var texts []string
	for _, name := range []string{"key", "pad", "duck", "spare", "hint"} {
		e := g.widgets.Find(name)
		label := g.widgets.Label(e)
		texts = append(texts, strings.ReplaceAll(label.Text, "{button}", label.Values[0].Text))
	}
	if got := strings.Join(texts, ", "); got != want || g.Errors() != nil {
		g.t.Errorf("the widgets show %q, not %q; the problems are %v", got, want, g.Errors())
	}
}

func TestButtonsWaitBindAndGiveUp(t *testing.T) {
	data := t.TempDir()
	g := start(t, menu, data)
	g.shows("Z, X, X, —, Hit Z")
	g.tap(input.KeyEnter)
	g.shows("Press a key, X, X, —, Hit Z")
	g.tap(input.KeyX)
	g.shows("X, X, Z, —, Hit X")
	// The key that is bound is the one that works the button, and does not work it again.
	g.tap(input.KeyEnter, input.KeyEnter)
	g.shows("Enter, X, Z, —, Hit Enter")
	g.tap(input.GamepadDown, input.GamepadSouth)
	g.shows("Enter, Now, Z, —, Hit X")
	g.tap(input.GamepadEast)
	g.shows("Enter, B, Z, —, Hit B")

	g.tap(input.KeyDown, input.KeyDown, input.KeySpace)
	g.shows("Enter, B, Z, Press a key, Hit Enter")
	for _, giveUp := range []func(){func() { g.Press(input.KeyEscape) }, g.ReleaseAll, func() { must(t, g.Step(8*60)) }} {
		giveUp()
		must(t, g.Step(2))
		g.shows("Enter, B, Z, —, Hit Enter")
		g.tap(input.KeySpace)
	}
	// A click is a binding too, though it is on the button.
	spare := g.widgets.Find("spare")
	rect, _ := g.widgets.Rect(spare)
	g.PointAt(rect.Center(), geom.Vec2{})
	g.tap(input.MouseLeft)
	g.shows("Enter, B, Z, Mouse Left, Hit Enter")

	if score := *archetypes.Resource[Score](g.World()); score != (Score{}) {
		t.Errorf("the game saw the presses: %+v", score)
	}
	if allocs := testing.AllocsPerRun(5, func() { _ = g.Step(1) }); allocs != 0 && !raced {
		t.Errorf("a frame allocates %v times", allocs)
	}
	must(t, g.Close())
	start(t, menu, data).shows("Enter, B, Z, Mouse Left, Hit Enter")
}

func TestAScriptRebindsAndItsReplayDoesNot(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "a.replay")
	script := write(t, "a.input", "wait 3\ntap <enter>\nwait 2\ntap <j>\nwait 2\ntap <z>\ntap <j>\ntap <x>\nquit")
	for _, c := range []struct {
		flags []string
		shown string
	}{
		{[]string{"--input", script, "--record", recording}, "J, X, X, —, Hit J"},
		{[]string{"--replay", recording}, "Z, X, X, —, Hit Z"},
	} {
		g := start(t, menu, t.TempDir(), c.flags...)
		must(t, g.Step(50))
		if g.shows(c.shown); *archetypes.Resource[Score](g.World()) != (Score{1, 1}) {
			t.Errorf("%s gives %+v", c.flags[0], *archetypes.Resource[Score](g.World()))
		}
		must(t, g.Close())
	}
}

func TestMistakesAreReportedOnce(t *testing.T) {
	for _, c := range [][3]string{
		{`"duck"}`, `"dukc"}`, `there is no action "dukc"; did you mean "duck"?`},
		{`"gamepad"`, `"touchscreen"`, "has a device with no buttons to bind"},
	} {
		g := start(t, strings.Replace(menu, c[0], c[1], 1), t.TempDir())
		g.tap(input.KeyDown, input.KeyEnter, input.KeyDown, input.KeyEnter)
		if problems := g.Errors(); len(problems) != 1 || !strings.Contains(fmt.Sprint(errors.Join(problems...)), c[2]) {
			t.Errorf("got %v, want %s", problems, c[2])
		}
	}
}

func TestItLooksAsPlainButtonsWithThoseWordsDo(t *testing.T) {
	g := new(game)
	drawn := rendertest.StartWith(t, flags(t, menu, t.TempDir()), g)
	g.t, g.App = t, drawn.App
	must(t, g.Step(3))
	before := drawn.Shot()
	g.tap(input.KeyEnter, input.KeyLeftShift)
	after := drawn.Shot()

	plain := new(game)
	same := rendertest.StartWith(t, flags(t, `{"children": [
		{"type": "button", "text": "Left Shift"}, {"type": "button", "text": "X"}, {"type": "button", "text": "X"},
		{"type": "button", "text": "—"}, "Hit Left Shift"
	]}`, t.TempDir()), plain)
	plain.t, plain.App = t, same.App
	must(t, plain.Step(3))
	plain.tap(input.KeyEnter)
	if !bytes.Equal(after.Pix, same.Shot().Pix) || bytes.Equal(after.Pix, before.Pix) {
		t.Error("the picture is not that of the new binding")
	}
}
