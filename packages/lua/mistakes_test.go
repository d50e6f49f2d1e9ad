package lua_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
)

func (g *game) expectErrors(ticks int, want ...string) {
	g.t.Helper()
	_, problems := g.run(ticks)
	got := strings.FieldsFunc(problems, func(r rune) bool { return r == '\n' })
	for i := range max(len(got), len(want)) {
		if len(got) != len(want) || !strings.Contains(got[i], want[i]) {
			g.t.Fatalf("the errors are %q, want %q", got, want)
		}
	}
}

func TestAFailedLoadIsReportedOnce(t *testing.T) {
	const broken = "\nx = = 1"
	g := setup{args: []string{"--scene", "s.scene.json"}, files: files{
		"first.lua": broken, "later.lua": broken, "maker.lua": `function start() world.instantiate("none.prefab.json") end`,
		"s.scene.json": `{"entities": [{"name": "a", "components": {"lua.Script": {"source": "first.lua"}}}]}`,
	}}.start(t)
	g.expectErrors(2, `entity "a" (0v1): first.lua:2: syntax error`)
	g.spawn("b", "later.lua")
	g.spawn("c", "later.lua")
	g.expectErrors(2, `entity "b" (1v1): later.lua:2: syntax error`)
	g.spawn("d", "none.lua")
	g.expectErrors(2, `entity "d"`)
	g.spawn("e", "maker.lua")
	g.expectErrors(2, `maker.lua:1: world.instantiate: there is no asset`)
}

func TestACrowdsMistakeHidesNoOther(t *testing.T) {
	g := setup{files: files{
		"crowd.lua": `function update(e) error("in " .. e) end`,
		"late.lua":  `function update() if world.tick() == 2 then error("late") end end`,
	}}.start(t)
	for range 150 {
		g.spawn("one", "crowd.lua")
	}
	g.spawn("other", "late.lua")
	g.expectErrors(2, "crowd.lua:1", "crowd.lua:1", "more like this are not shown", "late.lua:1: late")
}

func TestErrorsNameTheRightArgument(t *testing.T) {
	cases := [][2]string{
		{`world.send("hi", print)`, "world.send: argument 2 (data)"},
		{`world.send(e, "hi", print)`, "world.send: argument 3 (data)"},
		{`world.send(0, "hi")`, "world.send: argument 1 (to): 0 is no entity"},
		{`world.send(e + 0.5, "hi")`, "is no entity"},
		{`world.get("transform.Position")`, "world.get: argument 1 (entity): transform.Position is a component, so an entity must come before it"},
		{`world.set("core.Pace", print)`, "world.set: core.Pace: "},
		{`world.add("core.Pace", { speed = "x" })`, "world.add: core.Pace: speed: "},
		{`flow.cancel("trun")`, `flow.cancel: the script has no step "trun"; did you mean "turn"?`},
		{`flow.waiting("trun")`, `flow.waiting: the script has no step "trun"`},
	}
	for _, c := range cases {
		g, _ := play(t, fmt.Sprintf("steps = { turn = function() end } function start(e) %s end", c[0]))
		g.expectErrors(1, c[1])
	}
}

func TestAMessageWaitsForItsScriptToStart(t *testing.T) {
	g := setup{files: files{
		"maker.lua": `function start() world.send(world.spawn { name = "made", ["lua.Script"] = { source = "made.lua" } }, "hi", { n = 2 ^ 52 }) end`,
		"made.lua":  `function start() log("start") end on = { hi = function(e, data, from) log(data.n, from == world.find("maker")) end }`,
	}}.start(t)
	g.spawn("maker", "maker.lua")
	g.expect(1, "")
	var s archetypes.Snapshot
	check(t, g.World().Snapshot(&s))
	for range 2 {
		g.expect(3, "start|4503599627370496 true")
		check(t, g.World().Restore(&s))
	}
}

func TestLocalDeclarationsAreWarnedOf(t *testing.T) {
	for text, want := range map[string][]string{
		"\nlocal state = { n = 0 }\nfunction update() state.n = 1 end":       {"main.lua:2: state is local"},
		"\nlocal function update() end":                                      {"main.lua:2: update is local"},
		"local function start() end function update() start() end":           nil,
		"state = { n = 0 } local state = state function update() end":        nil,
		"local state = {} local function update() end return { f = update }": nil,
	} {
		g, _ := play(t, text)
		g.expectErrors(1, want...)
	}
}

func TestStateOutsideNewBoundsTakesItsDefault(t *testing.T) {
	const main = `state = { n = field { default = 1, min = 0, max = %d } } function start() state.n = 50 end function update() log(%[1]d, state.n) end`
	dir := files{"main.lua": fmt.Sprintf(main, 100)}.write(t, t.TempDir())
	g := setup{args: []string{"--assets", dir, "--watch"}}.start(t)
	g.spawn("hero", "main.lua")
	g.expect(1, "100 50")
	files{"main.lua": fmt.Sprintf(main, 10)}.write(t, dir)
	logged := "100 50"
	for deadline := time.Now().Add(20 * time.Second); !strings.HasPrefix(logged, "10 ") && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		logged, _ = g.run(1)
	}
	if logged != "10 1" {
		t.Errorf("after the reload it logs %q", logged)
	}
}
