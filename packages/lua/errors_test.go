package lua_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/packages/lua"
	"github.com/weft-engine/weft/packages/script"
)

// try runs each text as line 3 of a start hook, and wants its error to have a message.
func try(t *testing.T, options lua.Package, cases [][2]string) *game {
	t.Helper()
	const top = `state = { n = 1, list = {}, who = field { type = "entity" } } properties = { speed = 1, path = { { 1 } } } data = { inner = { 2, 1 } } m = require "m"`
	f := files{"m.lua": "return { k = 1 }"}
	for i, c := range cases {
		f[fmt.Sprint(i, ".lua")] = top + "\nfunction start(e)\n" + c[0] + "\nend"
	}
	g := setup{files: f, lua: options}.start(t)
	for i, c := range cases {
		g.spawn(fmt.Sprint("case", i), fmt.Sprint(i, ".lua"))
		logged, problems := g.run(1)
		if logged != "" || !strings.Contains(problems, fmt.Sprintf(`"case%d"`, i)) || !strings.Contains(problems, fmt.Sprintf(": %d.lua:3: ", i)) || !strings.Contains(problems, c[1]) {
			t.Errorf("%s\nlogged %q, and gave: %.400s\nwant: %s", c[0], logged, problems, c[1])
		}
	}
	g.expect(1, "")
	return g
}

func TestErrors(t *testing.T) {
	try(t, lua.Package{}, [][2]string{
		{`error("100%d")`, "100%d (the script stops for this entity)"},
		{`error(setmetatable({}, { __tostring = function() return "mine" end }))`, "mine"},
		{`assert(false, "why")`, "why"},
		{`local p; p.x = 1`, `attempt to index a nil value with the key "x"`},
		{`local p; log(p[{}])`, `with the key "table" (`},
		{`wrold.get(e)`, `the global "wrold" is not set; did you mean "world"?`},
		{`log("a" .. nothing)`, `attempt to concatenate a string and a nil; the global "nothing" is not set`},
		{`helper()`, `not a function; the global "helper" is not set`},
		{`world.gte(e)`, `world has no function "gte"; did you mean "get"?`},
		{`world.select("game.Health"):cuont()`, `did you mean "count"?`},
		{`world.set(e, "transform.Position", { x = "far" })`, "world.set: transform.Position: x: expected a number, not a string"},
		{`world.set(e, "transform.Position", { x = print })`, "a function cannot be given"},
		{`game.double { m = 1 }`, `game.double: unknown field "m"`},
		{`world.send("a", { 1, k = 2 })`, "a table must be a list, or have only strings as keys"},
		{`world.send("a", { [e] = true })`, "tostring(entity)"},
		{`local t = {} t.t = t world.send("a", t)`, "holds itself"},
		{`math.floor({})`, "floor"},
		{`math.random(0)`, "cannot choose from 1 to 0"},
		{`math.randomseed(1)`, "--seed"},
		{`os.time()`, "scripts do not have os"},
		{`io.open("x")`, "scripts do not have io"},
		{`loadstring("x")`, "scripts do not have loadstring"},
		{`collectgarbage()`, "scripts do not have collectgarbage"},
		{`coroutine.wrap(print)`, "use flow.start"},
		{`field {}`, "it is for declaring"},

		{`log(state.m)`, `declares no state "m"; did you mean "n"?`},
		{`state.lsit = {}`, `did you mean "list"?`},
		{`state[1] = 1`, "no key"},
		{`state.n = "one"`, "state.n: expected a number, not a string"},
		{`state.n = 0 / 0`, "NaN"},
		{`state.list[1] = print`, "state.list: item 1: a function"},
		{`rawset(state, "hidden", 1)`, "only the fields that it was declared with"},
		{`setmetatable(state, nil)`, "protected metatable"},
		{`log(properties.sped)`, `did you mean "speed"?`},
		{`properties.speed = 2`, "read-only"},
		{`properties.path[1][1] = 2`, "read-only"},

		{`flow.wait(1)`, "only in a function that flow.start runs"},
		{`flow.start(function() error("inside") end)`, "inside"},
		{`flow.start(function() local x = nil + 1 end)`, "cannot perform add"},
		{`flow.start(function() flow.wait(-1) end)`, "flow.wait: -1 is no time to wait"},
		{`flow.start(function() flow.wait("1") end)`, "expected a number of seconds"},
		{`flow.start(function() flow.waitFor("game.Rung") end)`, `did you mean "game.Rang"?`},
		{`flow.start(function() assert(pcall(flow.wait, 1)) end)`, "cannot wait inside pcall"},
		{`flow.start(function() for _ in function() flow.wait(1) end do end log("on") end)`, "cannot wait inside"},
		{`flow.start(function() table.sort({ 1, 2, 3 }, function() flow.wait(1) end) log("on") end)`, "cannot wait inside"},
		{`flow.start(function() log(setmetatable({}, { __index = function() flow.wait(1) end }).x) end)`, "cannot wait inside"},
	})
}

func TestFreezing(t *testing.T) {
	var cases [][2]string
	for _, text := range []string{
		`fresh = 1`, `data = nil`, `function late() end`, `_G.data = 1`, `data.inner[1] = 5`, `data.x, data.y = 1, 2`, `rawset(data, "x", 1)`, `state = {}`,
		`table.insert(data.inner, 1)`, `table.insert(data.inner, 1, 1)`, `table.remove(data.inner)`, `table.sort(data.inner)`, `setmetatable(data, {})`,
		`m.k = 2`, `math.pi = 3`, `world.get = nil`, `string.rep = nil`, `getmetatable(_G).__index = nil`, `setmetatable({}, { __newindex = data }).x = 1`,
	} {
		cases = append(cases, [2]string{text, "keep what changes in state"})
	}
	try(t, lua.Package{}, cases)
}

func TestBudget(t *testing.T) {
	var cases [][2]string
	for _, text := range []string{
		`while true do end`,
		`::again:: goto again`,
		`local function f() return f() end f()`,
		`local function f() return 1 + f() end f()`,
		`local function f(...) return 1 + f(1, ...) end f()`,
		`local function f() pcall(f) end f() log("on")`,
		`local function f() flow.start(f) end f()`,
		`local function f() return 1 + f() end pcall(flow.start, f) log("on")`,
		`local t = setmetatable({}, { __index = function(t, k) return t[k] + 1 end }) log(t.x)`,
		`while true do pcall(function() while true do end end) end`,
		`xpcall(error, function() while true do end end) log("on")`,
		`pcall(flow.start, function() while true do end end) log("on")`,
		`while true do pcall(error) end`,
		`local l while true do l = { next = l } end`,
		`local t = {} t[60000000] = 1 log("on")`,
		`local t = { [60000000] = 1 } log("on")`,
		`table.insert({}, 60000000, 1) log("on")`,
		`local t = {} while true do t[#t + 1] = ("x"):rep(1000000) end`,
		`local t = {} while true do table.insert(t, 1, 0) end`,
		`log(("a"):rep(40):match(("a*"):rep(40) .. "b"))`,
		`log(("a"):rep(100000):gsub(".-b", ""))`,
		`log(table.concat(setmetatable({ "a" }, {}), "", 1, 1):rep(100):gsub(".", ("%0"):rep(100000)))`,
	} {
		cases = append(cases, [2]string{text, "is there an endless loop?"})
	}
	g := try(t, lua.Package{Budget: 100_000}, cases)
	for _, err := range g.Errors() {
		if !errors.Is(err, script.ErrBudget) {
			t.Errorf("it is not ErrBudget: %v", err)
		}
	}
}

func TestBombs(t *testing.T) {
	const limit = "more than the limit of 16777216 bytes"
	try(t, lua.Package{}, [][2]string{
		{`local s = "x" while true do s = s .. s end`, limit},
		{`log(("x"):rep(1e12))`, limit},
		{`log(("xx"):rep(1 / 0))`, limit},
		{`local s = ("x"):rep(9e6) log(table.concat { s, s })`, limit},
		{`local s = ("x"):rep(9e6) log(("%s%s"):format(s, s))`, limit},
		{`log((("x"):rep(99)):gsub(".", ("y"):rep(1e6)))`, limit},
		{`log(("%999999999d"):format(1))`, "at most 99"},
		{`log(("%.100f"):format(1))`, "at most 99"},
		{`log(unpack({}, 1, 1e9))`, "limit of 8000"},
		{`log(("x"):rep(1e6):byte(1, -1))`, "limit of 8000"},
		{`log(("a"):rep(300):match(("a?"):rep(300)))`, "too complex"},
		{`local t = {} t[60000000] = 1`, "budget"},
		{`local t = { 1 } for i = 1, 40 do t = { t, t } end pcall(world.send, "a", t) log("on")`, "budget"},
	})
}

func TestOrdinaryWorkFitsTheBudget(t *testing.T) {
	g := setup{lua: lua.Package{Budget: 2_000_000}, files: files{"main.lua": `
		function start()
			local queue, stack, grid, seen = {}, {}, {}, {}
			for i = 1, 10000 do
				queue[i] = i queue[i] = nil
				stack[#stack + 1] = i
				grid[(10001 - i) * 7] = true
				seen["k" .. i] = true seen["k" .. i] = nil
			end
			while #stack > 1 do stack[#stack] = nil end
			log(#queue, #stack, grid[70], next(seen))
		end`}}.start(t)
	g.spawn("hero", "main.lua")
	g.expect(1, "0 1 true null")
}

// The count must not depend on what has run before, or a replay that starts from a snapshot would differ.
func TestBudgetIsExact(t *testing.T) {
	reached := func(first string) string {
		g := setup{lua: lua.Package{Budget: 20_000}, files: files{"main.lua": `
			function start() ` + first + ` end
			function update() for i = 1, 1e9 do pcall(tostring, { i }) if i % 3 == 0 then log(i) end end end`}}.start(t)
		g.spawn("hero", "main.lua")
		logged, _ := g.run(2)
		return logged[strings.LastIndex(logged, "|")+1:]
	}
	if a, b := reached(""), reached("pcall(error) for i = 1, 777 do end"); a != b || a == "" {
		t.Errorf("it reached %q, and then %q", a, b)
	}
}

func TestTimeout(t *testing.T) {
	g := setup{lua: lua.Package{Budget: 1 << 50, Timeout: time.Nanosecond}, files: files{"main.lua": `function update() pcall(function() while true do end end) end`}}.start(t)
	g.spawn("hero", "main.lua")
	if g.expectError(1, "main.lua:1: "); !errors.Is(errors.Join(g.Errors()...), script.ErrTooSlow) {
		t.Error(g.Errors())
	}
}

func TestLoadErrors(t *testing.T) {
	var constants strings.Builder
	for i := range 24_000 {
		fmt.Fprint(&constants, i, ",")
	}
	cases := [][2]string{
		{"\nx = = 1", `:2: syntax error near "="`},
		{"function f()\n\n", ":1: syntax error at the end of the file"},
		{"\nif a != b then end", `:2: invalid token near "!"; Lua has ~=`},
		{"\nx = 'open\ny = 1", ":2: unterminated string"},
		{"\nx = “a”", ":2: only strings and comments"},
		{"\n\nbreak", ":3: no loop to break"},
		{"\nx = 1e", ":2: "},
		{"x = " + strings.Repeat("{", 100_000) + strings.Repeat("}", 100_000), ":1: the code nests more than 500 deep"},
		{"x = 1" + strings.Repeat("+y", 100_000), ":1: the code nests"},
		{strings.Repeat("do ", 50_000) + strings.Repeat("end ", 50_000), ":1: the code nests"},
		{"x = {" + strings.Repeat("1,", 26_000) + "}", ":1: a constructor has 26000 items"},
		{"x = {" + constants.String() + "}", ":1: there are too many different numbers"},
		{strings.Repeat("local a ", 300), ":1: a function can have about 200 locals"},
		{"\nrequire 'lib/none'", `:2: require("lib/none"): there is no asset`},
		{"\nrequire '../../outside'", `:2: require("../../outside")`},
		{"\nrequire('a' .. 'b')", ":2: require must be called with a name in quotes"},
		{"require 'cycle/a'", `cycle/b.lua:2: require("a"): the modules require each other: cycle/a.lua → cycle/b.lua → cycle/a.lua`},
		{"require 'bad'", "bad.lua:2: syntax error"},
		{"require 'deep0'", "32 deep"},
		{"\nwhile true do end", ":2: the script has used up its budget"},
		{"\nworld.find('a')", ":2: world.find: it can be used only in a hook"},
		{"\ngame.double { n = 1 }", ":2: game.double: it can be used only in a hook"},
		{"\nx = math.random()", ":2: math.random: it can be used only in a hook"},
		{"\nflow.start(print)", ":2: flow.start: it can be used only in a hook"},
		{"\nx = nothing.y", `:2: attempt to index a nil value`},
		{"update = 1", "update is a hook's name"},
		{"state = 1", "state must be a table"},
		{"state = { 1 }", "each member of state needs a name"},
		{"state = { f = print }", "state.f: a function"},
		{"state = {\n  n = field { mni = 1 } }", `:2: state.n: unknown key "mni"; did you mean "min"?`},
		{"state = { t = { field {} } }", "not directly in state"},
		{"on = { hit = 1 }", `on["hit"] must be a function`},
		{"on = { ['game.Rung'] = print }", `did you mean "game.Rang"?`},
	}
	f := files{"cycle/a.lua": "require 'b'", "cycle/b.lua": "\nrequire 'a'", "bad.lua": "\n)"}
	for i := range 40 {
		f[fmt.Sprint("deep", i, ".lua")] = fmt.Sprint("require 'deep", i+1, "'")
	}
	for i, c := range cases {
		f[fmt.Sprint(i, ".lua")] = c[0]
	}
	g := setup{files: f, lua: lua.Package{Budget: 100_000}}.start(t)
	for i, c := range cases {
		g.spawn(fmt.Sprint("case", i), fmt.Sprint(i, ".lua"))
		if _, problems := g.run(2); !strings.Contains(problems, c[1]) || !strings.Contains(problems, ".lua") {
			t.Errorf("%.60q gave: %.400s\nwant: %s", c[0], problems, c[1])
		}
	}
}
