package ui_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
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
