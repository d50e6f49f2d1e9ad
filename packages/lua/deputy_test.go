package lua_test

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/script"
	"github.com/weft-engine/weft/packages/timeline"
	"github.com/weft-engine/weft/packages/tween"
	"github.com/weft-engine/weft/systems/transform"
)

func TestTweensAndTimelinesKeepToAScriptsGrants(t *testing.T) {
	call := func(command, args string) string {
		return `{"tracks": [{"calls": [{"at": 0, "command": "` + command + `", "args": {"entity": "self", ` + args + `}}]}]}`
	}
	texts := files{
		"heal.timeline.json":  `{"tracks": [{"field": "game.Health.points", "keys": [{"at": 0, "value": 9}]}]}`,
		"move.timeline.json":  `{"tracks": [{"field": "transform.Position.x", "keys": [{"at": 0, "value": 9}]}]}`,
		"outer.timeline.json": call("timeline.play", `"timeline": "heal.timeline.json"`),
		"tween.timeline.json": call("tween.start", `"field": "game.Health.points", "to": 9`),
	}
	const heal = `field = "game.Health.points", to = 9`
	for _, c := range []struct {
		code    string
		healing bool
	}{
		{`tween.start { entity = e, field = "transform.Position.x", to = 9 }`, false},
		{`timeline.play { entity = e, timeline = "move.timeline.json" }`, false},
		{`tween.start { entity = e, ` + heal + ` }`, true},
		{`tween.start { entity = e, field = " game[Health].points", to = 9 }`, true},
		{`tween.chain { entity = e, tweens = { { seconds = 0 }, { ` + heal + ` } } }`, true},
		{`world.insert(e, "tween.Tweens", { list = { { ` + heal + ` } } })`, true},
		{`world.spawn { ["tween.Tweens"] = { list = { { ` + heal + ` } } } }; tween.start { entity = e, field = "transform.Position.x", to = 9 }`, true},
		{`timeline.play { entity = e, timeline = "heal.timeline.json" }`, true},
		{`world.insert(e, "timeline.Player", { timeline = "heal.timeline.json" })`, true},
		{`timeline.play { entity = e, timeline = "outer.timeline.json" }`, true},
		{`timeline.play { entity = e, timeline = "tween.timeline.json" }`, true},
	} {
		t.Run(c.code, func(t *testing.T) {
			text := "function start(e) " + c.code + " end"
			texts["own.lua"], texts["mods/few.lua"], texts["most.lua"] = text, text, text
			g := setup{files: texts, more: []core.Package{tween.Package{}, timeline.Package{}}, grants: []script.Grant{
				{Files: "mods/", Allow: []string{"transform", "tween", "timeline"}},
				{Files: "most.lua", Allow: []string{"*", "-game"}},
			}}.start(t)
			for _, file := range []string{"mods/few.lua", "most.lua", "own.lua"} {
				e, refused := g.spawn(file, file, Health{}), c.healing && file != "own.lua"
				if refused {
					g.expectError(4, file+":1: ", `has not been granted the namespace "game"`)
				} else {
					g.expect(4, "")
				}
				health, _ := archetypes.NewReader[Health](g.World()).Get(e)
				at, _ := archetypes.NewReader[transform.Position](g.World()).Get(e)
				if changed := health.Points == 9 || at.X == 9; changed == refused {
					t.Errorf("%s left %v and %v", file, health, at)
				}
			}
		})
	}
}
