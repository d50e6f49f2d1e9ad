package main

import (
	"strings"
	"testing"
)

// animated is a game with no mistake. Its picture is 4 by 2.
func animated() files {
	return files{
		"assets/hero.png": picture(),
		"assets/hero.sheet.json": `{"image": "hero.png",
			"grid": {"width": 2, "height": 2, "columns": 2},
			"clips": [{"name": "idle"}, {"name": "walk", "from": 1}]}`,
		"assets/ghost.sheet.json": `{"image": "hero.png", "grid": {"width": 2, "height": 2, "columns": 1}, "clips": [{"name": "float"}]}`,
		"assets/packed.json": `{"meta": {"image": "hero.png"}, "frames": {
			"a": {"frame": {"x": 2, "y": 0, "w": 2, "h": 2}}}}`,
		"assets/hero.machine.json": `{"triggers": ["attack"], "states": [
			{"name": "idle"},
			{"name": "run",
			 "clip": "walk"}]}`,
		"assets/fox.skeleton.json": `{"bones": [{"name": "spine", "length": 1}, {"name": "head", "parent": "spine", "length": 1}],
			"attachments": [{"name": "hat", "image": "hero.png",
				"region": {"x": 2, "width": 2, "height": 2}}],
			"clips": {"wave": {"seconds": 1, "bones": {"head": {"angle": [{"at": 0, "turn": 1}]}}}},
			"ik": [{"name": "look", "bone": "head"}]}`,
		"assets/hero.prefab.json": `{"entities": [{"name": "hero", "components": {
			"sheets.Animator": {"sheet": "hero.sheet.json",
				"clip": "idle"},
			"machine.Runner": {"machine": "hero.machine.json", "state": "run"}}}]}`,
		"assets/main.scene.json": `{"entities": [
			{"prefab": "hero.prefab.json"},
			{"prefab": "hero.prefab.json", "name": "twin", "components": {"sheets.Animator": {"clip": "walk"}}},
			{"name": "actor", "components": {"sheets.Animator": {"sheet": "hero.sheet.json"}}},
			{"name": "fox", "components": {"skeleton.Skeleton": {"rig": "fox.skeleton.json", "hide": ["hat"]},
				"skeleton.Animator": {"layers": [{"clip": "wave", "mask": "spine"}]},
				"skeleton.Goals": {"list": [{"ik": "look"}]}}},
			{"parent": "fox", "components": {"skeleton.Socket": {"bone": "head"},
				"tween.Tweens": {"list": [{"seconds": 1},
					{"field": "sprite.Tint.color.a", "to": 0}]}}},
			{"components": {"timeline.Player": {"timeline": "intro.timeline.json", "roles": [{"name": "star", "entity": "actor"}]}}}]}`,
		"assets/intro.timeline.json": `{"markers": [{"at": 1, "name": "gate"}], "tracks": [
			{"entity": "star", "field": "sheets.Animator.sheet", "keys": [{"at": 2, "value": "ghost.sheet.json"}]},
			{"entity": "star", "field": "sheets.Animator.clip", "keys": [{"at": 0, "value": "walk"},
				{"at": 2, "value": "float"}]},
			{"entity": "later", "field": "sheets.Animator.clip", "keys": [{"at": 0, "value": "unknowable"}]},
			{"entity": "fox", "field": "transform.Position.x", "keys": [{"at": 0, "value": 1}]},
			{"calls": [{"at": 1, "command": "sheets.play", "args": {"entity": "star", "clip": "idle"}},
				{"at": 3, "command": "sheets.play", "args": {"entity": "star", "clip": "float"}},
				{"at": 1, "command": "skeleton.play", "args": {"entity": "fox", "clip": "wave"}},
				{"at": 1, "command": "skeleton.attach", "args": {"entity": "star", "skeleton": "fox", "bone": "spine"}},
				{"at": 1, "command": "machine.trigger", "args": {"entity": "hero", "name": "attack"}},
				{"at": 4, "command": "timeline.seek", "args": {"entity": "self", "marker": "gate"}},
				{"at": 1, "command": "tween.start", "args": {"entity": "fox", "field": "transform.Scale", "to": 2}}]}]}`,
	}
}

func TestCheckFindsEachSlipInAnimation(t *testing.T) {
	animated().enter(t)
	weft(t, "check --strict", 0, "errors: 0")
	for _, c := range []struct{ file, right, wrong, line, says string }{
		{"hero.sheet.json", `"columns": 2`, `"columns": 3`, "2", `its image is 4 by 2; it has room for "columns": 2, "rows": 1`},
		{"packed.json", `"x": 2`, `"x": 3`, "2", "reaches to 5, 2, but its image is 4 by 2"},
		{"fox.skeleton.json", `"x": 2`, `"x": 3`, "3", "attachments.0.region: it reaches to 5, 2, but hero.png is 4 by 2"},
		{"fox.skeleton.json", `{"head":`, `{"haed":`, "4", `did you mean "head"`},
		{"hero.machine.json", `"walk"`, `"wlak"`, "4", `state "run": hero.sheet.json: no clip or tag "wlak"; did you mean "walk"`},
		{"hero.prefab.json", `"idle"`, `"idel"`, "3", `sheets.Animator.clip: hero.sheet.json: no clip or tag "idel"; did you mean "idle"`},
		{"hero.prefab.json", `"run"`, `"rnu"`, "4", `did you mean "run"`},
		{"main.scene.json", `"walk"`, `"wlak"`, "3", `did you mean "walk"`},
		{"main.scene.json", `"hat"`, `"hta"`, "5", `did you mean "hat"`},
		{"main.scene.json", `"wave"`, `"wvae"`, "6", `skeleton.Animator.layers.0.clip: fox.skeleton.json: there is no clip "wvae"; did you mean "wave"`},
		{"main.scene.json", `"spine"`, `"spin"`, "6", `did you mean "spine"`},
		{"main.scene.json", `"look"`, `"lok"`, "7", `did you mean "look"`},
		{"main.scene.json", `"head"`, `"haed"`, "8", `did you mean "head"`},
		{"main.scene.json", `color.a`, `colour.a`, "10", `tween.Tweens.list.1.field: sprite.Tint: unknown field "colour"; did you mean "color"`},
		{"main.scene.json", `sprite.Tint`, `sprit.Tint`, "10", `did you mean "sprite.Tint"`},
		{"main.scene.json", `color.a`, `color`, "10", "it is a colour, and the tween gives a number"},
		{"intro.timeline.json", `"walk"`, `"wlak"`, "3", `did you mean "walk"`},
		{"intro.timeline.json", `"value": "float"`, `"value": "flaot"`, "4", `ghost.sheet.json: no clip or tag "flaot"; did you mean "float"`},
		{"intro.timeline.json", `Position.x`, `Psoition.x`, "6", `did you mean "transform.Position"`},
		{"intro.timeline.json", `"idle"`, `"idel"`, "7", `did you mean "idle"`},
		{"intro.timeline.json", `"wave"`, `"wvae"`, "9", `did you mean "wave"`},
		{"intro.timeline.json", `"spine"`, `"spin"`, "10", `did you mean "spine"`},
		{"intro.timeline.json", `"attack"`, `"atack"`, "11", `did you mean "attack"`},
		{"intro.timeline.json", `"marker": "gate"`, `"marker": "gaet"`, "12", `did you mean "gate"`},
		{"intro.timeline.json", `transform.Scale`, `transform.Scael`, "13", `did you mean "transform.Scale"`},
	} {
		name := "assets/" + c.file
		right := animated()[name]
		files{name: strings.Replace(right, c.right, c.wrong, 1)}.write()
		weft(t, "check", 1, "\n"+name+":"+c.line+": ", c.says, "errors: 1, warnings: 0")
		files{name: right}.write()
	}
}

func TestASlipBetweenFilesFailsEveryCheckButNoInspection(t *testing.T) {
	animated().enter(t)
	const name = "assets/levels/one.scene.json"
	files{name: `{"entities": [{"prefab": "hero.prefab.json", "components": {"sheets.Animator": {"clip": "wlak"}}}]}`}.write()
	for _, line := range []string{"check assets/levels", "check " + name, "pack"} {
		weft(t, line, 1, "\n"+name+":1: ", `did you mean "walk"`)
	}
	weft(t, "inspect "+name, 0, `"entities": 1`)
	files{name: `{"entities": [{"components": {"tween.Tweens": {"list": [{"field": "mygame.Hero.health", "to": 1}]}}}]}`}.write()
	weft(t, "check", 0, "\n"+name+":1: warning: ", `the package "mygame" is not linked`)
	weft(t, "pack", 0)
	weft(t, "check assets.pack", 0, "errors: 0, warnings: 1")
}
