package script_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/script"
	"github.com/weft-engine/weft/systems/transform"
)

const health, position = "fake.Health", "transform.Position"

func same(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestScriptsReadTheWorldAsTheStepBegan(t *testing.T) {
	g := start(t, nil, map[string]*source{"swap": on(script.Update, func(h *hook) {
		foe := h.do("world.get", h.self(), health).(table)["foe"]
		h.do("world.set", h.self(), position, table{"x": h.do("world.get", foe, position).(table)["x"]})
		h.do("world.add", foe, health, table{"points": -30, "home": table{"y": 0.5}})
		h.do("world.add", h.self(), health, table{"points": -30})
	})})
	a, b := g.spawn("swap", transform.Position{X: 1, Y: 7}), g.spawn("swap", transform.Position{X: 2})
	g.must(g.w.Add(a, Health{Foe: b, Points: 100}))
	g.must(g.w.Add(b, Health{Foe: a, Points: 50}))
	g.step(1)
	same(t, list{get[transform.Position](g, a), get[transform.Position](g, b)}, list{transform.Position{X: 2, Y: 7}, transform.Position{X: 1}})
	same(t, list{get[Health](g, a).Points, get[Health](g, b).Points, get[Health](g, a).Home.Y}, list{40, 0, float32(0.5)})
}

func TestEveryKindOfFieldCrossesBothWays(t *testing.T) {
	var seen any
	fields := table{"points": 7.0, "rate": 0.1, "alive": true, "mood": "angry", "tint": "#ff8000", "tags": list{"a", "b"}, "home": table{"x": 3.0, "y": 0.0}}
	g := start(t, nil, map[string]*source{"s": {script.Manifest{Hooks: []script.Hook{script.Start, script.Update}}, func(h *hook) {
		if fields["foe"] = script.Number(h.self()); h.Hook == script.Start {
			h.do("world.insert", h.self(), health)
			h.do("world.set", h.self(), health, fields)
			h.do("world.set", h.self(), "core.Disabled", nil)
			h.err = nil
			h.do("world.set", "fake.Score", table{"total": 4})
			h.do("fake.double")
			h.do("world.add", "fake.Score", table{"total": 1})
		} else {
			seen = list{h.do("world.get", h.self(), health), h.do("fake.total", table{"times": 2}), h.do("world.get", "fake.Score"), h.do("world.get", nil, health)}
		}
	}}})
	g.spawn("s")
	g.step(1)
	fields["level"] = 0.0
	same(t, seen, list{fields, 18.0, table{"total": 9.0}, nil})
}

func TestWrongCallsSayWhatIsWrongAndQueueNothing(t *testing.T) {
	loop := table{}
	loop["again"] = loop
	g := start(t, nil, map[string]*source{"s": on(script.Start, func(h *hook) {
		e := h.self()
		for want, call := range map[string]list{
			`world.get: no type "fake.Helth"; did you mean "fake.Health"?`:              {"world.get", e, "fake.Helth"},
			"world.get: argument 2 (type): expected a string, not nothing":              {"world.get", e},
			"fake.Score is no component":                                                {"world.get", e, "fake.Score"},
			"transform.Drawn is only there to be seen":                                  {"world.get", e, "transform.Drawn"},
			"world.set: argument 1 (entity): expected an entity, not nothing":           {"world.set", nil, health, table{}},
			`entity "hero" (0v1) has no transform.Scale`:                                {"world.set", e, "transform.Scale", table{}},
			`world.set: fake.Health: unknown field "ponts"; did you mean "points"?`:     {"world.set", e, health, table{"alive": true, "ponts": 1}},
			`unknown field "secret"`:                                                    {"world.set", e, health, table{"secret": 1}},
			"points: 101 is above the maximum, 100":                                     {"world.set", e, health, table{"points": 101}},
			"points: expected a whole number, not 1.5":                                  {"world.add", e, health, table{"points": 1.5}},
			"level: it is read-only":                                                    {"world.set", e, health, table{"level": 1}},
			"home.x: it is not a number (NaN)":                                          {"world.set", e, health, table{"home": table{"x": math.NaN()}}},
			`mood: "sad" is not one of calm, angry`:                                     {"world.set", e, health, table{"mood": "sad"}},
			"tint: \"red\" is not a colour":                                             {"world.set", e, health, table{"tint": "red"}},
			"alive: only a number can be added to":                                      {"world.add", e, health, table{"alive": 1}},
			"expected a table of fields, not a number":                                  {"world.insert", e, health, 3},
			"world.spawn: fake.Health: rate: 6 is above the maximum, 5":                 {"world.spawn", table{health: table{"rate": 6}}},
			`there is no asset "none.prefab.json"`:                                      {"world.instantiate", "none.prefab.json"},
			"fake.total: times: expected a number, not a string":                        {"fake.total", table{"times": "2"}},
			"fake.total: it takes one table of named arguments: {times}":                {"fake.total", 2},
			`fake.erase reaches outside the game, and this script has not been granted`: {"fake.erase"},
			"nests more than 50 deep":                                                   {"world.send", "hit", loop},
			"a function cannot be given to the engine":                                  {"world.send", e, "hit", table{"f": func() {}}},
			`the script has no step "nap"`:                                              {"flow.after", 1, "nap"},
		} {
			if _, err := h.try(call[0].(string), call[1:]...); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	})})
	e := g.spawn("s", Health{}, core.Name("hero"))
	g.step(1)
	if same(t, get[Health](g, e), Health{}); g.w.Len() != 1 {
		t.Errorf("there are %d entities", g.w.Len())
	}
}

// mounted is a package that adds files.
type mounted fstest.MapFS

func (mounted) Info() core.Info { return core.Info{Name: "mounted"} }
func (m mounted) Register(r *core.Registrar) {
	core.Needed[assets.Library](r).Mount(fstest.MapFS(m))
}

func TestSpawningAndFinding(t *testing.T) {
	var seen list
	g := start(t, nil, map[string]*source{"s": {script.Manifest{Hooks: []script.Hook{script.Start, script.Update}}, func(h *hook) {
		switch {
		case h.Hook == script.Start:
			child := h.do("world.spawn", table{"name": "child", "parent": h.self(), health: table{"points": 1}})
			h.do("world.add", child, health, table{"points": 2})
			h.do("world.instantiate", "orc.prefab.json", table{position: table{"x": 5}, health: table{"mood": "angry"}})
			seen = list{h.do("world.alive", child)}
		case h.Time().Tick == 1:
			child, orc := h.do("world.find", "child"), h.do("world.find", "orc")
			same(t, list{h.do("world.children", h.self()), h.do("world.query", health, "!transform.Parent"), h.do("world.find", "nobody")}, list{list{child}, list{orc}, nil})
			seen = append(seen, h.do("world.get", child, health).(table)["points"], h.do("world.get", orc, position), h.do("world.get", orc, health).(table)["tags"])
			h.do("world.remove", orc, health)
			h.do("world.despawn", child)
			h.do("world.set", child, health, table{"points": 9})
		default:
			seen = append(seen, h.do("world.query", health), h.do("world.has", h.do("world.find", "orc"), position))
		}
	}}}, mounted{"orc.prefab.json": {Data: []byte(`{"version": 1, "entities": [{"name": "orc", "components": {"transform.Position": {"y": 6}}}]}`)}})
	g.spawn("s")
	g.step(2)
	same(t, seen, list{false, 3.0, table{"x": 5.0, "y": 6.0}, list{"new"}, list{}, true})
}

func TestAFailedHookLeavesNothingAndStopsOnlyItsEntity(t *testing.T) {
	runs := 0
	g := start(t, nil, map[string]*source{"s": on(script.Update, func(h *hook) {
		runs++
		h.do("world.spawn")
		h.do("world.add", "fake.Score", table{"total": 1})
		if h.do("world.has", h.self(), health) == true {
			panic("oops")
		}
	})})
	g.must(g.w.Despawn(g.w.Spawn()))
	g.spawn("s")
	bad := g.spawn("s", Health{}, core.Name("bad"))
	g.must(g.w.Despawn(g.w.Spawn()))
	g.step(3, `entity "bad" (1v1): s: the interpreter failed: oops (the script stops for this entity)`)
	memory := get[fakeScript](g, bad).Memory
	same(t, list{runs, g.w.Len(), archetypes.Resource[Score](g.w).Total, memory.Stopped(), g.w.Spawn().Index()}, list{4, 5, 3, true, uint32(5)})
}

func TestACommandThatPanicsIsReported(t *testing.T) {
	g := start(t, nil, map[string]*source{"s": on(script.Start, func(h *hook) { h.do("fake.explode") })})
	g.spawn("s")
	g.step(2, "entity 0v1: s: command fake.explode: panic: bang")
}

func TestAFailedCommandIsNamedOnce(t *testing.T) {
	var said error
	g := start(t, nil, map[string]*source{"s": on(script.Start, func(h *hook) {
		h.do("fake.refuse")
		said, h.err = h.err, nil
	})})
	g.spawn("s")
	g.step(2)
	same(t, fmt.Sprint(said), "fake.refuse: not today")
}

func TestEndlessCallsRunOutOfBudgetForEveryEntity(t *testing.T) {
	runs := 0
	g := start(t, nil, map[string]*source{"s": on(script.Update, func(h *hook) {
		for runs++; h.err == nil; {
			h.err = h.Charge(1 << 20)
		}
	})})
	g.spawn("s")
	g.spawn("s")
	g.step(3, "endless loop? (the script stops for every entity)")
	same(t, runs, 1)
}

func TestGrants(t *testing.T) {
	allowed := map[string]list{}
	try := func(h *hook) {
		for _, call := range []list{{"fake.total"}, {"fake.erase"}, {"world.get", h.self(), health}, {"world.get", h.self(), position}, {"world.spawn", table{"name": "x"}}} {
			_, err := h.try(call[0].(string), call[1:]...)
			allowed[h.Path()] = append(allowed[h.Path()], err == nil)
		}
	}
	sources := map[string]*source{"mods/a/b": on(script.Start, try), "own": on(script.Start, try), "less.x": on(script.Start, try)}
	g := start(t, []string{"--script-allow", "fake"}, sources, script.Package{Grants: []script.Grant{
		{Files: "Mods/", Allow: []string{"transform"}}, {Files: "*.x", Allow: []string{"*", "-transform"}},
	}})
	for name := range sources {
		g.spawn(name)
	}
	g.step(1)
	same(t, allowed, map[string]list{
		"mods/a/b": {false, false, false, true, false}, "own": {true, true, true, true, true}, "less.x": {true, false, true, false, true},
	})
}

func TestRandomNumbersBelongToTheEntity(t *testing.T) {
	draw := func(seed string, greedy int) (numbers list) {
		g := start(t, []string{"--seed", seed}, map[string]*source{
			"greedy": on(script.Update, func(h *hook) {
				for range greedy {
					h.Random()
				}
			}),
			"s": on(script.Update, func(h *hook) { numbers = append(numbers, h.do("math.random"), h.do("math.random")) }),
		})
		g.spawn("greedy")
		g.spawn("s")
		g.step(2)
		return numbers
	}
	first := draw("1", 0)
	if same(t, draw("1", 5), first); draw("2", 0)[0] == first[0] || first[0] == first[1] || first[0] == first[2] {
		t.Errorf("the numbers repeat: %v", first)
	}
}

func TestTheLog(t *testing.T) {
	var log bytes.Buffer
	g := start(t, nil, map[string]*source{"s": on(script.Start, func(h *hook) {
		for range 2000 {
			h.do("log", "hp\x1b", 2.5, table{"b": list{true}, "a": nil}, func() {})
		}
	})}, script.Package{Log: &log})
	g.spawn("s")
	g.step(1)
	same(t, log.String(), strings.Repeat(`s: entity 0v1: hp  2.5 {"a": null, "b": [true]} (a function)`+"\n", 1000))
}

func TestColumnsGiveWhatEachEntityWould(t *testing.T) {
	var stale any
	g := start(t, nil, map[string]*source{"s": on(script.Update, func(h *hook) {
		if stale != nil {
			h.do("Column.sum", stale)
			return
		}
		rows := h.do("world.select", position, health)
		x, points := h.do("Rows.get", rows, position, "x"), h.do("Rows.get", rows, health, "points")
		far := h.do("Column.gt", x, 1500)
		h.do("Rows.set", rows, position, "y", h.do("Column.sub", 1, h.do("Column.mul", h.do("Column.sin", x), points)))
		h.do("Rows.add", rows, health, "points", h.do("Column.choose", far, 90, -1))
		h.do("Rows.set", rows, health, "alive", true, far)
		h.do("Rows.add", rows, health, "home.y", h.do("Column.div", x, 4))
		h.do("Rows.despawn", h.do("Rows.where", rows, h.do("Column.eq", x, 7)))
		same(t, list{h.do("Rows.count", rows), h.do("Column.most", x), h.do("Column.sum", far)}, list{3000.0, 2999.0, 1499.0})
		for want, call := range map[string]list{
			"points: for entity 1v1: expected a whole number, not 0.5": {"Rows.set", rows, health, "points", 0.5}, "NaN": {"Rows.set", rows, position, "x", h.do("Column.div", x, x)},
			"has no transform.Scale": {"Rows.get", rows, "transform.Scale", "x"}, "only a number or a boolean": {"Rows.get", rows, health, "tags"},
			"it has 1 rows, not 3000": {"Column.add", x, h.do("Rows.random", h.do("world.select", "fake.Script"))},
		} {
			if _, err := h.try(call[0].(string), call[1:]...); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
		stale = x
	})})
	var all []archetypes.Entity
	for i := range 3000 {
		components := list{transform.Position{X: float32(i)}, Health{Points: i % 50}, transform.Rotation{}}
		all = append(all, g.w.Spawn(components[:3-i%2]...))
	}
	g.spawn("s")
	g.step(2, "it is from an earlier hook")
	sin := script.MathFunctions()[0].Do
	for i, e := range all {
		if i == 7 {
			same(t, g.w.Alive(e), false)
			continue
		}
		want := Health{Points: max(i%50-1, 0)}
		if i > 1500 {
			want = Health{Points: min(i%50+90, 100), Alive: true}
		}
		want.Home.Y = float32(i) / 4
		if y := float32(1 - float64(sin(float64(i), 0, 0)*float64(i%50))); !cmp.Equal(get[Health](g, e), want) || get[transform.Position](g, e).Y != y {
			t.Fatalf("row %d has %+v and %v, want %+v and %v", i, get[Health](g, e), get[transform.Position](g, e), want, y)
		}
	}
}
