package ui_test

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/lua"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

func TestReplay(t *testing.T) {
	all := files{
		"a.gui": `{"children": [
			{"name": "volume", "type": "slider", "bind": "game.State.volume"},
			{"name": "name", "type": "textField", "bind": "game.State.name"},
			{"name": "note", "type": "button", "command": "game.note", "args": {"text": "hi", "who": "$entity"}},
			{"name": "next", "type": "button", "show": "b.gui"}]}`,
		"b.gui": `{"name": "mute", "type": "toggle", "bind": "game.State.muted"}`,
	}
	dir, recording := all.write(t, t.TempDir()), filepath.Join(t.TempDir(), "a.replay")
	game := fixture{more: showing}
	app, err := core.New([]string{"--headless", "--size", "400x300", "--watch=false", "--assets", dir, "--record", recording}, game)
	must(t, err)
	p := playerOf(t, app)
	p.step()
	p.clickAt(123, 16)
	p.click("name")
	p.typeText("Zoë")
	p.click("note")
	p.click("next")
	p.click("mute")
	p.tap(input.KeyW)
	want, err := app.Hash()
	must(t, err)
	if s := p.state; s.Volume == 1 || s.Name != "Zoë" || !s.Muted || len(s.Log) != 7 {
		t.Fatalf("the game ended with %+v", *s)
	}
	must(t, app.Close())

	files{"a.gui": `{"type": "row", "children": ["Nothing is where it was."]}`, "b.gui": `{}`}.write(t, dir)
	app, err = core.New([]string{"--headless", "--size", "90x1000", "--replay", recording}, game)
	must(t, err)
	defer app.Close()
	must(t, playerOf(t, app).Step(100))
	got, err := app.Hash()
	must(t, err)
	equal(t, "the replay's hash", got, want)
}

func TestPresentationLeavesTheHashAlone(t *testing.T) {
	const gui = `{"children": [{"type": "slider", "bind": "game.Shown.gamma"}, {"type": "textField"}, {"type": "button"}]}`
	idle, busy := play(t, `{}`), play(t, gui)
	busy.tap(input.KeyRight, input.KeyDown)
	busy.typeText("x")
	busy.tap(input.KeyDown, input.KeyEnter)
	must(t, idle.Step(5))
	want, err := idle.Hash()
	must(t, err)
	got, err := busy.Hash()
	must(t, err)
	equal(t, "the hash", got, want)
}

func TestDump(t *testing.T) {
	p := playWith(t, menus(), fixture{more: showing})
	w := p.World()
	node := ui.Node{Width: ui.Percent(33.3), Height: 0.1, Margin: ui.Edges{Top: 1, Left: -2}, Padding: ui.All(ui.None), Columns: "auto 1fr", Anchor: ui.AnchorTop}
	panel := w.Spawn(node, core.Name("panel"))
	w.Spawn(transform.Parent{Entity: panel}, core.Name("pick"), ui.DropDown{Options: []ui.Option{{Text: "a"}, {Text: "b"}}, Selected: 1},
		ui.Action{Command: "game.note", Args: schema.ValueOf(map[string]any{"text": "$value"})})
	p.step()
	var first, second bytes.Buffer
	must(t, p.Dump(&first))
	if strings.Contains(first.String(), `"play"`) || !strings.Contains(first.String(), `"33.3%"`) {
		t.Errorf("the dump is %s", &first)
	}

	all := menus()
	all["a.scene.json"] = first.String()
	loaded := playWith(t, all, fixture{}, "--scene", "a.scene.json")
	must(t, loaded.Dump(&second))
	equal(t, "the second dump", second.String(), first.String())
	got, _ := archetypes.NewReader[ui.Node](loaded.World()).Get(loaded.Find("panel"))
	equal(t, "the node", got, node)
	equal(t, "the drop-down's place", loaded.rect("pick"), p.rect("pick"))
	loaded.reads("pick", "b")
	equal(t, "whether the document is shown", loaded.shown("play"), true)
}

// beside is the fixture with another package.
type beside struct {
	fixture
	other core.Package
}

func (b beside) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{b.options, b.other}}
}

func TestSavedGames(t *testing.T) {
	const keep = `{"name": "save", "type": "button", "command": "saves.save", "args": {"slot": "s"}}`
	all := files{
		"a.gui": `{"children": [{"name": "next", "type": "button", "show": "b.gui"},
			{"name": "load", "type": "button", "command": "saves.load", "args": {"slot": "s"}, "visible": "saves.Slots.all"}]}`,
		"b.gui": `{"children": [{"name": "name", "type": "textField", "bind": "game.State.name"}, ` + keep + `]}`,
	}
	game, data, recording := beside{fixture{more: showing}, saves.Package{}}, t.TempDir(), filepath.Join(t.TempDir(), "a.replay")
	first := playWith(t, all, game, "--data-dir", data)
	equal(t, "whether there is a game to load", first.shown("load"), false)
	first.World().Spawn(core.Name("own"), ui.Toggle{}, ui.Node{Anchor: ui.AnchorBottom})
	first.click("next")
	first.click("own")
	first.click("name")
	first.typeText("Zoë")
	first.click("save")

	p := playWith(t, all, game, "--data-dir", data, "--record", recording)
	p.click("load")
	p.reads("name", "Zoë")
	on, _ := p.Value(p.Find("own"))
	equal(t, "the simulated toggle", on, 1)
	p.click("name")
	p.typeText("!")
	p.click("save")
	p.step()
	equal(t, "the name", p.state.Name, "Zoë!")
	must(t, p.Close())

	// The replay checks its own hashes.
	elsewhere := t.TempDir()
	replay := playWith(t, all, game, "--data-dir", elsewhere, "--replay", recording)
	must(t, replay.Step(100))
	equal(t, "the replay's name", replay.state.Name, "Zoë!")
	written, err := filepath.Glob(filepath.Join(elsewhere, "*", "*"))
	must(t, err)
	equal(t, "the files that the replay wrote", len(written), 0)
}

func TestAReplayHoldsBackPrivilegedCommands(t *testing.T) {
	var outside int
	game := fixture{more: func(r *core.Registrar) {
		showing(r)
		r.Command("print", "Only reaches outside.", func(struct{}) error { outside++; return errors.New("no paper") }, core.Privileged())
		r.Command("ask", "Has a result.", func(struct{}) int { outside++; return 1 }, core.Privileged())
		r.Command("wipe", "Could write.", func(struct{}, *State) { outside++ }, core.Privileged())
	}}
	all := files{"a.gui": `{"children": [{"type": "button", "command": "game.print"}, {"type": "button", "command": "game.ask"},
		{"type": "button", "command": "game.wipe"}]}`}
	recording := filepath.Join(t.TempDir(), "a.replay")
	p := playWith(t, all, game, "--record", recording)
	p.tap(input.KeyEnter, input.KeyDown, input.KeyEnter, input.KeyDown, input.KeyEnter)
	p.reported("no paper")
	must(t, p.Close())
	equal(t, "the calls", outside, 3)

	replay := playWith(t, all, game, "--replay", recording)
	must(t, replay.Step(4))
	replay.reported("no paper", "game.ask is privileged, so a replay does not run it", "game.wipe is privileged")
	must(t, replay.Step(10))
	equal(t, "the calls after the replay", outside, 3)
}

func TestAScriptWorksAPauseMenu(t *testing.T) {
	p := playWith(t, files{
		"a.gui": `{"children": [{"name": "more", "type": "button"}, {"name": "resume", "type": "button"}]}`,
		"menu.lua": `
			local function lives(n) world.add("game.State", { lives = n }) end
			function start() flow.on("ui.Event", "first") flow.after(0.01, "late") end
			steps = { first = function() lives(1) end, late = function() lives(4) end }
			on = { ["ui.Event"] = function(_, event)
				if event.name == "resume" then world.set("core.Pace", { paused = false }) else world.add("game.State", { rate = 1 }) end
			end }`,
	}, beside{fixture{}, lua.Package{}})
	pace := archetypes.Resource[core.Pace](p.World())
	pace.Paused = true
	p.World().Spawn(ui.Show("a.gui"), lua.Script{Source: lua.Named("menu.lua")})
	must(t, p.Step(3))
	p.click("more")
	equal(t, "what the hook and the wait have done in the pause", [2]int{p.state.Rate, p.state.Lives}, [2]int{1, 4})
	p.click("resume")
	equal(t, "whether it is paused", pace.Paused, false)
	must(t, p.Step(3))
	equal(t, "what they and the timer have done after it", [2]int{p.state.Rate, p.state.Lives}, [2]int{1, 8})
}
