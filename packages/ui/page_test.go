package ui_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
)

// examiner returns a function that loads one file as the tool does.
func examiner(t testing.TB) (*player, func(name, text string) (*assets.Examined, error)) {
	mounted := fstest.MapFS{"f.gui": {}, "f.theme.json": {}, "f.scene.json": {}}
	p := playWith(t, nil, fixture{more: func(r *core.Registrar) { core.Needed[assets.Library](r).Mount(mounted) }})
	return p, func(name, text string) (*assets.Examined, error) {
		mounted[name].Data = []byte(text)
		return archetypes.Resource[assets.Library](p.World()).Verify(name)
	}
}

func TestMistakes(t *testing.T) {
	_, examine := examiner(t)
	for text, want := range map[string]string{
		``:                                   "f.gui",
		`[]`:                                 "a .gui file",
		`{"version": 2}`:                     "reads only 1",
		"{\"children\": [\n{\"widht\": 1}]}": `f.gui:2: the column has the unknown key "widht"; did you mean "width"?`,
		`{"text": "Hi"}`:                     `it is for the "type" label or button`,
		`{"gap": 1, "GAP": 2}`:               `has "GAP" twice`,
		`{"game.Health": {}}`:                `components go inside "components"`,
		`{"children": [3]}`:                  "a node is an object",
		`{"children": {}}`:                   `"children"`,
		`{"width": "12px"}`:                  `width: "12px" is not a length`,
		`{"width": -3}`:                      "a length is from 0",
		`{"width": 1e99}`:                    "a length is from 0",
		`{"padding": [1, 2, 3]}`:             "[top, right, bottom, left]",
		`{"anchor": "middle"}`:               "anchor",
		`{"type": "grid"}`:                   `a grid needs "columns"`,
		`{"columns": "1fr, 1fr"}`:            `"1fr," is not a track`,
		`{"columns": "9999999*1fr"}`:         "more than 1000 tracks",
		`{"columns": 3}`:                     `write "3*1fr"`,
		`{"type": "button", "onClick": "game.note"}`:                               `calls its "command"`,
		`{"type": "button", "bind": "game.State.name"}`:                            "a press would empty the field",
		`{"type": "button", "command": "game.note", "args": {"text": "$valeu"}}`:   "there are $value, $item, $entity",
		`{"type": "button", "command": "game.note", "args": {"number": "$index"}}`: "there are $value, $item, $entity",
		`{"visible": false}`:                                                                       `there are "hidden" and "disabled"`,
		`{"visible": "game.State.lives = 3"}`:                                                      "a condition is",
		`{"enabled": "game.State.mode == silly"}`:                                                  `"silly" is not one of easy, normal, hard`,
		`{"type": "slider", "bind": "game.State.name"}`:                                            "it is text, and this takes a number",
		`{"type": "slider", "bind": "game.State.fixed"}`:                                           "read-only",
		`{"type": "slider", "bind": "game.Health.points"}`:                                         `as in "hero/game.Health"`,
		`{"type": "slider", "bind": "game.Stat.lives"}`:                                            `did you mean "game.State"?`,
		`{"type": "slider", "bind": "Shown.gamma"}`:                                                `did you mean "game.Shown"?`,
		`{"type": "label", "bind": "game.State.lives:x"}`:                                          "is not a format",
		`{"type": "label", "values": {"n": "game.State.live"}}`:                                    `did you mean "lives"?`,
		`{"type": "button", "bind": "game.State.muted"}`:                                           "is not true or false",
		`{"type": "button", "command": "game.not"}`:                                                `did you mean "game.note"?`,
		`{"type": "button", "command": "game.note", "args": {"txt": ""}}`:                          `did you mean "text"?`,
		`{"type": "button", "command": "game.note", "args": {"on": "yes"}}`:                        "on: expected true or false",
		`{"type": "button", "show": "nowhere.gui"}`:                                                "nowhere.gui",
		`{"type": "label", "command": "game.note"}`:                                                "a label calls no command",
		`{"type": "image", "image": "nowhere.png"}`:                                                "nowhere.png",
		`{"type": "list", "bind": "game.State.things"}`:                                            `needs an "item"`,
		`{"type": "list", "item": {}}`:                                                             `needs "bind"`,
		`{"type": "list", "bind": "game.State.things", "item": {"type": "label", "bind": ".nam"}}`: `did you mean "name"?`,
		`{"components": {"game.State": {}}}`:                                                       "it is not a component",
		`{"components": {"transform.Parent": {}}}`:                                                 "cannot give it",
		`{"components": {"game.Dial": {"needle": "x"}}}`:                                           `no node here is called "x"`,
		`{"styles": {"a": {"hover": {"radius": -1}}}}`:                                             "styles.a.hover.radius: -1 is below the minimum",
		strings.Repeat(`{"children": [`, 65) + strings.Repeat("]}", 65):                            "nest more than 64 deep",
	} {
		if _, err := examine("f.gui", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.100s gives %v, want %q", text, err, want)
		}
	}
	for text, want := range map[string]string{
		`{"palete": {}}`:                       `did you mean "palette"?`,
		"{\n\"palette\": {\"text\": \"red\"}}": "f.theme.json:2: palette.text",
		`{"font": "nowhere.ttf"}`:              "nowhere.ttf",
		`{"transition": 99}`:                   "above the maximum",
	} {
		if _, err := examine("f.theme.json", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
	_, err := examine("f.scene.json", `{"entities": [{"components": {"ui.Bind": {"visible": "game.State.mute"}, "ui.Action": {"command": "game.not"}}}]}`)
	if err == nil || !strings.Contains(err.Error(), `"muted"`) || !strings.Contains(err.Error(), `"game.note"`) {
		t.Errorf("the scene gives %v", err)
	}
}

const sample = `{"type": "panel", "styles": {"loud": {"fontSize": 30}}, "children": [
	"Hello", {"type": "label", "key": "menu.hi", "style": "loud", "values": {"n": "other.Score.points"}},
	{"name": "go", "type": "button", "command": "other.start", "components": {"other.Glow": {}}},
	{"type": "grid", "columns": "2*1fr auto", "children": [{"type": "dropDown", "options": ["a", 1]}, {"type": "textField"}, {"type": "slider"}]},
	{"type": "list", "bind": "game.State.words", "item": {"type": "toggle", "text": "{w}", "values": {"w": "."}}},
	{"type": "dialog", "visible": "game.State.asking"}]}`

func TestInspect(t *testing.T) {
	_, examine := examiner(t)
	x, err := examine("f.gui", sample)
	must(t, err)
	if len(x.Warnings) != 1 || !strings.Contains(x.Warnings[0].Error(), `f.gui:2: the value "other.Score.points": this program has no package "other"`) {
		t.Errorf("the warnings are %q", x.Warnings)
	}
	facts, err := x.Inspect()
	must(t, err)
	got, err := json.Marshal(facts)
	must(t, err)
	equal(t, "the facts", string(got), `{"nodes":11,"types":{"button":1,"dialog":1,"dropDown":1,"grid":1,"label":2,"list":1,"panel":1,"slider":1,"textField":1,"toggle":1},`+
		`"names":["go"],"styles":["loud"],"bindings":[".","game.State.asking","game.State.words","other.Score.points"],"commands":["other.start"],"keys":["menu.hi"]}`)
}
