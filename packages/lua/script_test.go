package lua_test

import (
	"os"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/lua"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/script"
	"github.com/weft-engine/weft/systems/transform"
)

func TestLanguage(t *testing.T) {
	text, err := os.ReadFile("testdata/language.lua")
	check(t, err)
	g, _ := play(t, string(text))
	g.expect(1, "true")
}

func TestConstructorsOfEverySize(t *testing.T) {
	fifty := strings.Repeat("1, ", 50)
	g, _ := play(t, `local function two() return 2, 3 end
		function start()
			local a, b, c = {`+fifty+` two()}, {`+fifty+` k = 5, j = 6}, {`+strings.Repeat(fifty, 499)+` 7}
			log(#a, a[1], a[52], #b, b[1], b.j, #c, c[24951], #("a"`+strings.Repeat(` .. "b"`, 300)+`))
		end`)
	g.expect(1, "52 1 3 50 1 6 24951 7 301")
}

func TestHooks(t *testing.T) {
	g := setup{files: files{
		"a.lua": `
			function start(e)
				log("start", world.find("a") == e, game.double { n = 21 })
				world.emit("game.Rang", { ["for"] = e, note = "mine" })
				world.emit("game.Rang", { ["for"] = world.find("b"), note = "other" })
				flow.after(2 / 60, "later", { n = 1 })
			end
			function update(e, dt) if world.tick() == 1 then print("update", dt * 60) end end
			function destroy(e) log("destroy", world.get(e, "transform.Position")) end
			on = {
				["game.Rang"] = function(e, event) log("on", event.note) end,
				hello = function(e, data, from) log("hello", data[2], from == world.find("b")) end,
			}
			onAny = { ["game.Rang"] = function(e, event) log("any", event.note) end }
			steps = { later = function(e, data, event) log("later", data.n, event) world.despawn(e) end }`,
		"b.lua": `function update() if world.tick() == 1 then world.send(world.find("a"), "hello", { "x", "y" }) end end`,
	}}.start(t)
	g.spawn("a", "a.lua")
	g.spawn("b", "b.lua")
	g.expect(1, "start true 42|update 1|on mine|any mine|any other")
	g.expect(1, "hello y true")
	g.expect(2, `later 1 null|destroy {"x": 0, "y": 0}`)
}

func TestCollisions(t *testing.T) {
	g := setup{more: []core.Package{physics.Package{}}, files: files{"ball.lua": `
		function start(e)
			world.insert(e, "physics.Collider")
			world.insert(e, "physics.Body")
			world.spawn { name = "floor", ["transform.Position"] = { y = -0.5 }, ["physics.Collider"] = {} }
		end
		function collide(e, other, contact)
			log("collide", other == world.find("floor"), contact.a == e)
			world.set(e, "transform.Position", { y = 5000 })
		end
		function separate(e, other) log("separate", other == world.find("floor")) end`}}.start(t)
	g.spawn("ball", "ball.lua")
	g.expect(6, "collide true true|separate true")
}

func TestBatch(t *testing.T) {
	g, _ := play(t, `
		function update()
			local rows = world.select("transform.Position", "game.Health")
			local x = rows:get("transform.Position", "x")
			log(#rows, x, (x + 1):list(), (1 - x):list(), (x * x / 2):list(), (7 % x):list(), (-x % 3):list(), (x ^ 2):sum())
			rows:set("transform.Position", "y", x * 10, x:gt(2))
		end`)
	var last archetypes.Entity
	for _, x := range []float32{2, 4} {
		last = g.World().Spawn(transform.Position{X: x}, Health{})
	}
	g.expect(1, "2 (a column of 2) [3, 5] [-1, -3] [2, 8] [1, 3] [1, 2] 20")
	if got, _ := archetypes.NewAccessor[transform.Position](g.World()).Get(last); geom.Vec2(got) != (geom.Vec2{X: 4, Y: 40}) {
		t.Errorf("it is at %v", got)
	}
}

func TestModules(t *testing.T) {
	g := setup{files: files{
		"lib/count.lua":  `local s, n = state, 0 return { next = function() s.calls = s.calls + 1 n = n + 1 return n, s.calls end }`,
		"lib/inner.lua":  `return { count = require "./count", name = ... }`,
		"lib/broken.lua": "return {\n  fail = function() error('no') end }",
		"ai/near.lua":    `return "near"`,
		"ai/main.lua": `
			local count, inner = require("lib/count"), require "lib.inner"
			state = { calls = 0 }
			function start() log(inner.count == count, inner.name, require("near.lua"), count.next()) end`,
		"other.lua":   `state = { calls = 10 } function start() log(require("lib/count").next()) end`,
		"failing.lua": "local m = require 'lib/broken'\nfunction start()\n  m.fail()\nend",
	}}.start(t)
	g.spawn("a", "ai/main.lua")
	g.spawn("b", "ai/main.lua")
	g.spawn("c", "other.lua")
	g.expect(1, "true lib/inner.lua near 1 1|true lib/inner.lua near 2 1|1 11")
	g.spawn("d", "failing.lua")
	g.expectError(1, `entity "d"`, "lib/broken.lua:2: no (called from failing.lua:3)")
}

func TestFrozenTablesCanBeRead(t *testing.T) {
	g := setup{files: files{
		"main.lua": `
			list = { "a", "b", key = "c" }
			Class = {} Class.__index = Class
			function Class:twice() self.n = self.n * 2 return self.n end
			function string.shout(s) return s:upper() end
			function start()
				local all = ""
				for _, v in pairs(list) do all = all .. v end
				for _, v in ipairs(list) do all = all .. v end
				log(all:shout(), #list, table.concat(list, "+"), setmetatable({ n = 2 }, Class):twice(), unpack(list))
			end`,
		"other.lua": `function start() log(list, string.shout, Class) end`,
	}}.start(t)
	g.spawn("a", "main.lua")
	g.spawn("b", "other.lua")
	g.expect(1, "ABCAB 2 a+b 4 a b|null null null")
}

func TestGrants(t *testing.T) {
	const text = `function start(e) log(game.double { n = 1 }) end`
	g := setup{files: files{"mods/m.lua": text, "own.lua": text}, grants: []script.Grant{{Files: "mods/", Allow: []string{"transform"}}}}.start(t)
	g.spawn("own", "own.lua")
	g.expect(1, "2")
	g.spawn("mod", "mods/m.lua")
	g.expectError(1, `mods/m.lua:1: game.double: this script has not been granted the namespace "game"`)
}

func TestRandom(t *testing.T) {
	const text = `
		function start()
			local seen = {}
			for i = 1, 200 do seen[math.random(3)], seen[math.random(-1, 0) - 10] = true, true end
			local count = 0
			for _ in pairs(seen) do count = count + 1 end
			log(count, seen[1], seen[3], seen[-11], seen[-10], math.random())
		end`
	var logs []string
	for _, seed := range []string{"1", "1", "2"} {
		g := setup{files: files{"main.lua": text}, args: []string{"--seed", seed}}.start(t)
		g.spawn("hero", "main.lua")
		logged, _ := g.run(1)
		logs = append(logs, logged)
	}
	if !strings.HasPrefix(logs[0], "5 true true true true 0.") || logs[0] != logs[1] || logs[0] == logs[2] {
		t.Error(logs)
	}
}

func TestCompile(t *testing.T) {
	for text, want := range map[string]string{"x = = 1": "made.lua:1: syntax error", "\nrequire 'x'": "made.lua:2: require(\"x\"): a script that is made from text has no modules"} {
		if _, err := lua.Compile("made.lua", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", text, err)
		}
	}
	if _, err := core.New(nil, lua.Package{Budget: -1}); err == nil {
		t.Error("a negative budget was taken")
	}
}

func TestFlows(t *testing.T) {
	g, hero := play(t, `
		state = { list = {} }
		local function pause(seconds) return flow.wait(seconds) end
		function start(e)
			flow.start(function(a, b)
				local list = state.list
				log("begun", a, b)
				pause(2 / 60)
				list[1] = world.tick()
				local event, from, third = flow.waitFor("go")
				log(event.n, from == e, third, state.list)
				flow.start(function() flow.wait(0) log("inner") end)
				log(flow.waitFor("bare"), (flow.waitFor("never", 1 / 60)))
			end, "x", "y")
			log("after")
		end
		function update(e)
			if world.tick() == 4 then world.send("go", { n = 5 }) end
			if world.tick() == 7 then world.send(e, "bare") end
		end`)
	g.expect(4, "begun x y|after")
	var s archetypes.Snapshot
	if err := g.World().Snapshot(&s); err == nil || !strings.Contains(err.Error(), `"hero"`) || !strings.Contains(err.Error(), "main.lua") {
		t.Errorf("a snapshot gave %v", err)
	}
	g.expect(6, "5 true null [3]|inner|true null")
	check(t, g.World().Snapshot(&s))
	check(t, g.World().Despawn(hero))
}

func TestHeldTableDoesNotUndoLaterChanges(t *testing.T) {
	g, _ := play(t, `
		state = { list = { 1 } }
		function start() flow.start(function() local old = state.list flow.wait(3 / 60) log(old, state.list) end) end
		function update() if world.tick() == 2 then state.list[2] = 2 end end`)
	g.expect(5, "[1] [1, 2]")
}
