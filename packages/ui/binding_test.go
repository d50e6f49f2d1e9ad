package ui_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/systems/input"
)

func TestText(t *testing.T) {
	p := play(t, `{"children": [
		{"name": "all", "type": "label", "text": "{A} {b} {c} {d} {e} {other} {{f}}", "values": {
			"a": "game.State.seconds", "b": "game.State.seconds:2", "c": "game.State.seconds:%", "d": "game.State.seconds:time", "e": 4, "f": {"text": "{a}"}}},
		{"name": "mode", "type": "label", "bind": "game.State.mode"},
		{"name": "hero", "type": "label", "bind": "hero/game.Health.points", "text": "{value}/{most}", "values": {"most": "hero/game.Health.most"}},
		{"name": "word", "type": "label", "bind": "game.State.words[1]"}]}`)
	for seconds, want := range map[float64]string{
		75.5: "75.5 75.50 7550% 1:15", -0.0001: "0 0.00 0% 0:00", 3725: "3725 3725.00 372500% 1:02:05", math.Inf(1): "+Inf +Inf +Inf +Inf",
	} {
		p.state.Seconds = seconds
		p.step()
		p.reads("all", want+" 4 {other} {{a}}")
	}
	p.reads("mode", "easy")
	p.reads("hero", "0/0")
	p.reads("word", "")
	hero := p.World().Spawn(core.Name("hero"), Health{7, 10})
	p.state.Words = []string{"a", "b"}
	p.step()
	p.reads("hero", "7/10")
	p.reads("word", "b")
	must(t, p.World().Despawn(hero))
	p.World().Spawn(core.Name("hero"), Health{1, 2})
	p.step()
	p.reads("hero", "1/2")
}

func TestConditions(t *testing.T) {
	conditions := map[string]bool{
		"game.State.lives": true, "!game.State.lives": false, "game.State.name": false, "game.State.words": false,
		"game.State.lives >= 3": true, "game.State.lives>3": false, "game.State.lives < 3": false, "game.State.volume <= 1": true,
		"game.State.mode == Easy": true, "game.State.mode != easy": false, "game.State.name == ''": true, "game.State.muted == false": true,
		"nobody/game.Health.points": false, "!game.State.icon": true,
	}
	gui := `{"children": [`
	for c := range conditions {
		gui += fmt.Sprintf(`{"name": %q, "visible": %[1]q},`, c)
	}
	p := play(t, gui+"]}")
	for c, want := range conditions {
		equal(t, c, p.shown(c), want)
	}
}

func TestWrites(t *testing.T) {
	p := play(t, `{"children": [
		{"type": "slider", "bind": "game.Shown.gamma"},
		{"type": "slider", "bind": "hero/game.Health.points", "bindMax": "hero/game.Health.most"},
		{"type": "button", "bind": "game.State.mode", "value": "hard"},
		{"type": "toggle", "command": "game.note", "args": {"on": "$value", "number": 2.5, "who": "hero"}},
		{"type": "button", "command": "game.note", "args": {"who": "$entity"}},
		{"type": "toggle", "bind": "game.Secret.on", "command": "game.erase"}]}`)
	w := p.World()
	hero := w.Spawn(core.Name("hero"), Health{Most: 200})
	p.step()
	p.live.Press(input.KeyRight)
	equal(t, "a presentation field, before any tick", archetypes.Resource[Shown](w).Gamma, 0.05)
	p.live.Release(input.KeyRight)
	p.step()
	p.heard()

	archetypes.Resource[core.Pace](w).Paused = true
	p.tap(input.KeyDown, input.KeyRight, input.KeyDown, input.KeyEnter, input.KeyDown, input.KeyEnter, input.KeyDown, input.KeyEnter, input.KeyDown, input.KeyEnter)
	health, _ := archetypes.NewReader[Health](w).Get(hero)
	equal(t, "the points", health.Points, 10)
	equal(t, "the mode", p.state.Mode, 2)
	p.heard("changed  -1 10", "activated  -1 2 hard", "changed  -1 1", fmt.Sprintf("note { 2.5 true %v}", hero),
		"activated  -1 0", fmt.Sprintf("note { 0 false %v}", p.Find("screen")), "changed  -1 1", "erased")
}

func TestGrants(t *testing.T) {
	for _, grants := range [][]string{nil, {"game"}} {
		p := playWith(t, nil, fixture{options: ui.Package{Allow: grants}})
		p.World().Spawn(ui.Toggle{}, ui.Bind{Value: "game.Secret.on"}, ui.Action{Command: "game.erase", Args: schema.Value{}})
		p.step()
		p.tap(input.KeyEnter)
		equal(t, "the secret", archetypes.Resource[Secret](p.World()).On, grants != nil)
		if grants == nil {
			p.heard("changed  -1 1")
			p.reported("game.Secret is privileged", "game.erase is privileged")
		} else {
			p.heard("changed  -1 1", "erased")
		}
	}
}

func TestMistakesInEntities(t *testing.T) {
	p := playWith(t, nil, fixture{})
	p.World().Spawn(core.Name("s"), ui.Slider{}, ui.Bind{Value: "game.State.volum", Visible: ".x"}, ui.Node{Style: "primry", Columns: "1px"})
	p.step()
	p.reported(`entity "s" (0v1): bind "game.State.volum": game.State: unknown field "volum"; did you mean "volume"?`,
		"is for the items of a bound list", `no style "primry"; did you mean "primary"?`, `columns: "1px" is not a track`)
	p.World().Spawn(ui.Label{Key: "menu.play"}, core.Name("l"))
	p.step()
	p.reported("needs translated.Package")
	p.reads("l", "menu.play")
}

func TestBoundLists(t *testing.T) {
	p := playWith(t, files{
		"a.gui": `{"type": "row", "children": [
			{"name": "words", "type": "list", "bind": "game.State.words", "selection": "game.State.chosen", "width": 100},
			{"name": "things", "type": "list", "bind": "game.State.things", "width": 200, "item": {"children": [
				{"name": "thing", "type": "toggle", "text": "{i}: {name}", "bind": ".worn", "values": {"i": "#", "name": ".name"},
				 "visible": ".count > 0", "command": "game.note", "args": {"number": "$item"}}]}},
			{"type": "list", "bind": "game.State.things", "item": "parts/count.gui"}]}`,
		"parts/count.gui": `{"name": "count", "type": "label", "bind": ".count"}`,
	}, fixture{more: showing})
	bare := p.Stats().Widgets
	p.state.Words, p.state.Things = []string{"a", "b", "c"}, []Thing{{"Cap", 5, false}, {"None", 0, false}, {"Boots", 1, false}}
	p.step()
	equal(t, "the widgets made", p.Stats().Widgets-bare, 3+6+3)
	p.reads("thing", "0: Cap")
	p.reads("count", "5")

	p.tap(input.KeyDown, input.KeyDown, input.KeyEnter)
	p.heard("activated words 2 0")
	equal(t, "the selection", p.state.Chosen, 2)
	p.tap(input.KeyTab, input.KeyTab, input.KeyEnter)
	p.heard("changed thing 2 1", "note { 2 false none}")
	equal(t, "the third thing", p.state.Things[2], Thing{"Boots", 1, true})

	// The focus stays near an item that goes.
	p.state.Things = p.state.Things[:1]
	p.step()
	equal(t, "the widgets left", p.Stats().Widgets-bare, 3+2+1)
	p.focused("thing")
}

func TestStrangersComponents(t *testing.T) {
	p := play(t, `{"name": "dial", "bind": "game.State.lives", "components": {"game.Dial": {"needle": "needle"}, "GAME.health": {"most": 3}},
		"children": [{"name": "needle"}]}`)
	dial, _ := archetypes.NewReader[Dial](p.World()).Get(p.Find("dial"))
	equal(t, "the dial", dial, Dial{7, p.Find("needle")})
	value, _ := p.Value(p.Find("dial"))
	equal(t, "its bound value", value, 3)
}
