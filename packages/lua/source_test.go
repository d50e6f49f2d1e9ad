package lua_test

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/lua"
)

func TestCheck(t *testing.T) {
	g := setup{files: files{
		"fine.lua":       "\ufeff#!/usr/bin/lua\r\nlocal double = game.double\r\nlog('hello')\r\nfunction updated() end\r\nfunction restart() end\r\nfunction start() updated() restart() end",
		"lib/module.lua": `return { size = Settings.size, tick = function() state.n = 1 end }`,
		"near.lua":       "function Update() end\nfunction on_start() end\nfunction colide() end\nfunction draw() end",
		"wrong.lua":      "\nlocal x = {} + 1",
	}}.start(t)
	problems := archetypes.Resource[assets.Library](g.World()).Check(nil)
	text := errors.Join(problems...).Error()
	want := []string{
		`warning: near.lua:1: Update is not a hook, and nothing calls it; did you mean "update"?`,
		`warning: near.lua:2: on_start is not`, `warning: near.lua:3: colide is not`, "wrong.lua:2: cannot perform add",
	}
	for _, part := range want {
		if !strings.Contains(text, part) || len(problems) != len(want) || g.log.Len() > 0 {
			t.Fatalf("want %q among:\n%s", part, text)
		}
	}
}

func TestInspect(t *testing.T) {
	g := setup{files: files{"m.lua": "", "main.lua": `
		require "m"
		properties = { speed = field { default = 2, doc = "Fast." } }
		state = { best = math.huge, bag = { "x" } }
		on, steps = { hit = print }, { turn = print }
		function update() end`}}.start(t)
	examined, err := archetypes.Resource[assets.Library](g.World()).Examine("main.lua")
	check(t, err)
	facts, err := examined.Inspect()
	check(t, err)
	got, err := json.Marshal(facts)
	const want = `{"hooks":["update"],"on":["hit"],"steps":["turn"],"properties":[{"name":"speed","default":2,"doc":"Fast."}],` +
		`"state":[{"name":"bag","default":["x"]},{"name":"best","default":"+Inf"}],"modules":["m.lua"]}`
	if check(t, err); string(got) != want {
		t.Errorf("got %s", got)
	}
}

// FuzzScript wants whatever is wrong with a script to be its own error, and never the interpreter's.
func FuzzScript(f *testing.F) {
	language, err := os.ReadFile("testdata/language.lua")
	check(f, err)
	f.Add(wanderer)
	for line := range strings.Lines(string(language)) {
		if strings.Contains(line, `:find(`) || strings.Contains(line, `:gsub(`) || strings.Contains(line, `:match(`) || strings.Contains(line, `:format(`) {
			f.Add("is = log " + line)
		}
	}
	f.Add(`function start() flow.start(function(...) local a, b = pcall(flow.wait, ...) a, b = b, {a, flow.wait(0)} end, 1) end`)
	f.Fuzz(func(t *testing.T, text string) {
		problems := ""
		if _, err := lua.Compile("main.lua", text); err != nil {
			problems = err.Error()
		} else {
			g := setup{files: files{"main.lua": text}, lua: lua.Package{Budget: 20_000}}.start(t)
			g.spawn("hero", "main.lua")
			_, problems = g.run(3)
		}
		if strings.Contains(problems, "runtime error") || problems != "" && !strings.Contains(problems, "main.lua") {
			t.Fatal(problems)
		}
	})
}
