package graph_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/graph"
)

func set(value string) string {
	return "'id': 'a', 'op': 'world.set', 'type': 'transform.Position', 'in': {'value': " + value + "}"
}

func TestMistakesNameTheFileTheLineAndTheNode(t *testing.T) {
	health := func(op, value string) string {
		return file("", onUpdate, "'id': 'a', 'op': 'world."+op+"', 'type': 'own.Health', 'in': {'value': "+value+"}")
	}
	var diamonds, chain []string
	for i := range 300 {
		diamonds = append(diamonds, fmt.Sprintf("'id': 'd%d', 'op': 'flow.sequence', 'flow': {'steps': ['d%d', 'd%[2]d']}", i, i+1))
		chain = append(chain, fmt.Sprintf("'id': 'd%d', 'op': 'math.neg', 'in': {'x': '@d%d'}", i, i+1))
	}
	registry := start(t, nil, graph.Package{}).Registry()
	for _, c := range [][]string{
		{`{"nodes": []}`, `needs "version": 1`},
		{`{"version": 2, "nodes": []}`, "reads graphs of version 1"},
		{`{"version": 1, "node": []}`, `did you mean "nodes"`},
		{file("", onUpdate, "'id': 'a', 'op': 'world.sett'"), `g.graph.json:3`, `node "a"`, `did you mean "world.set"`},
		{file("", onUpdate, "'id': 'a', 'op': 'branch'"), `did you mean "flow.branch"`},
		{file("", onUpdate, "'id': 'a', 'op': 'motion.push', 'in': {'entiti': 1}"), `:3`, `did you mean "entity"`},
		{file("", onUpdate, "'id': 'a', 'op': 'flow.branch'"), `needs the input "if"`},
		{file("", onUpdate, "'id': 'a', 'op': 'flow.once', 'flow': {'frist': 'a'}"), `did you mean "first"`},
		{file("", onUpdate, "'id': 'a', 'op': 'world.remove', 'type': 'Position'"), `did you mean "transform.Position"`},
		{file("", onUpdate, "'id': 'a', 'op': 'world.remove', 'type': 'timers.Rang'"), `is no component`},
		{file("", onUpdate, "'id': 'tick', 'op': 'flow.once'"), `:3`, "already the name"},
		{file("", onUpdate), `:2`, "no node has that id"},
		{file("", "'id': 'a', 'op': 'on.start', 'next': 'a'"), "that is an event"},
		{file("", onUpdate, set("{'z': 1}")), `:3`, `unknown field "z"`},
		{file("", onUpdate, set("{'x': 'left'}")), "x must be a number, not a string"},
		{file("", onUpdate, set("'@tick.dt'")), "must be a vector"},
		{file("", onUpdate, set("{'x': '@tick.delta'}")), `no output "delta"`},
		{file("", onUpdate, set("{'x': '@tock'}")), `did you mean "tick"`},
		{file("", onUpdate, set("{'x': 1e999}")), "too large"},
		{file("", onUpdate, set("{'x': '@h.point'}"), "'id': 'h', 'op': 'world.get', 'type': 'own.Health'"), `did you mean "points"`},
		{file("", onUpdate, set("{'x': '@b'}"), "'id': 'b', 'op': 'math.neg', 'in': {'x': '@c'}", "'id': 'c', 'op': 'math.neg', 'in': {'x': '@b'}"), `:5`, "cycle"},
		{file("", onUpdate, set("{'x': 1}")+", 'next': 'a'"), "comes back", "no wait"},
		{file("", "'id': 's', 'op': 'on.start', 'next': 'a'", set("{'x': '@u.dt'}"), "'id': 'u', 'op': 'on.update'"), `"u" has not run`},
		{file("", onUpdate, "'id': 'a', 'op': 'flow.repeat', 'in': {'count': 2}, 'flow': {'body': 'e'}, 'next': 'b'", "'id': 'e', 'op': 'world.spawn'",
			"'id': 'b', 'op': 'world.despawn', 'in': {'entity': '@e'}"), `:5`, `node "b"`, `"e" has not run`},
		{file("", onUpdate, "'id': 'a', 'op': 'flow.wait', 'in': {'seconds': 1}, 'next': 'b'", "'id': 'b', 'op': 'log', 'in': {'value': '@tick.dt'}",
			"'id': 's', 'op': 'on.start', 'next': 'a'"), `"tick" has not run`},
		{file("", onUpdate, "'id': 'a', 'op': 'flow.wait', 'in': {'seconds': -1}"), "no time to wait"},
		{health("set", "{'points': 51}"), "above the maximum"},
		{health("set", "{'points': 1.5}"), "whole number"},
		{health("set", "{'born': 1}"), "read-only"},
		{health("set", "{'tint': 'reddish'}"), `:3`, `node "a"`, "tint"},
		{health("add", "{'hurt': true}"), "no number"},
		{file("'properties': {'speed': 1},", onUpdate, "'id': 'a', 'op': 'variable.set', 'name': 'speed', 'in': {'value': 1}"), "only read"},
		{file("'variables': {'count': 1},", onUpdate, "'id': 'a', 'op': 'variable.set', 'name': 'count', 'in': {'value': true}"), "must be a number"},
		{file("'variables': {'n': {'type': 'numbr'}},", onUpdate), `did you mean "number"`},
		{file("'variables': {'n': {'default': 5, 'max': 4}},", onUpdate), "between"},
		{file("", append(diamonds[:40:40], "'id': 'd40', 'op': 'flow.once'", "'id': 's', 'op': 'on.start', 'next': 'd0'")...), "more than 131072 steps"},
		{file("", append(chain, "'id': 'd300', 'op': 'math.random'", onUpdate, set("{'x': '@d0'}"))...), "more than 256 deep"},
		{`{"version": 1, "nodes": [` + strings.Repeat("{},", 5000) + "]}", "the limit is 4096"},
	} {
		_, err := graph.Generate(registry, "g.graph.json", []byte(c[0]), "")
		wantError(t, err, append(c[1:], "g.graph.json:")...)
	}
}

func TestTheLoaderChecksAndInspects(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"bad":    file("", onUpdate, "'id': 'a', 'op': 'own.doubel'", "'id': 'b', 'op': 'nonsense'"),
		"unused": file("", onUpdate, "'id': 'a', 'op': 'world.instantiate', 'in': {'prefab': 'gone.prefab.json'}", "'id': 'b', 'op': 'math.random'"),
	} {
		check(t, os.WriteFile(filepath.Join(dir, name+".graph.json"), []byte(text), 0o600))
	}
	library := archetypes.Resource[assets.Library](start(t, []string{"--assets", dir}, graph.Package{}).World())
	problems := library.Check(nil)
	wantError(t, errors.Join(problems...), "bad.graph.json:3", `"own.double"`, "bad.graph.json:4", `unused.graph.json:4`, `"b" never runs`, "gone.prefab.json")
	if len(problems) != 4 {
		t.Errorf("got %v", problems)
	}
	patrol, err := library.Examine("patrol.graph.json")
	check(t, err)
	facts, err := patrol.Inspect()
	check(t, err)
	const want = `{"nodes":15,"hooks":["update"],"properties":["drift","reach","speed"],"state":["direction","rest:back","resting"],"waits":["rest"],"oneAtATime":["rest"]}`
	if got, _ := json.Marshal(facts); string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestOneSampleUsesEveryOp(t *testing.T) {
	text := string(sample(t, "everything"))
	for _, op := range graph.Ops(nil) {
		if !strings.Contains(text, `"op": "`+op.Name+`"`) {
			t.Errorf("everything.graph.json lacks %s", op.Name)
		}
	}
}

func TestTheManualListsEveryOp(t *testing.T) {
	text, err := os.ReadFile("../../docs/graphs.md")
	check(t, err)
	for _, op := range graph.Ops(nil) {
		if _, bare, _ := strings.Cut(op.Name, "."); !strings.Contains(string(text), "`"+op.Name+"`") && !strings.Contains(string(text), "`"+bare+"`") {
			t.Errorf("docs/graphs.md lacks %s", op.Name)
		}
	}
}

func TestACommandIsAnOpWithTypedPins(t *testing.T) {
	registry := start(t, nil, graph.Package{}).Registry()
	ops := graph.Ops(registry)
	if len(ops) != len(graph.Ops(nil))+len(registry.Commands) {
		t.Errorf("there are %d ops; does a built-in one hide a command?", len(ops))
	}
	for _, op := range ops {
		if pins := fmt.Sprint(len(op.In), len(op.Out)); op.Name == "own.double" && (pins != "1 1" || op.In[0].Type != "number" || op.Out[0].Type != "number") {
			t.Errorf("got %+v", op)
		}
	}
	if schema := graph.Schema(registry); !json.Valid(schema) || !strings.Contains(string(schema), `"!own.Health"`) {
		t.Error("the schema is not JSON, or lacks the game's component")
	}
}

func FuzzCompile(f *testing.F) {
	for _, name := range []string{"walk", "patrol", "flock", "everything"} {
		f.Add(sample(f, name))
	}
	registry := start(f, nil, graph.Package{}).Registry()
	f.Fuzz(func(t *testing.T, text []byte) {
		if _, err := graph.Generate(registry, "g.graph.json", text, ""); err != nil && !strings.Contains(err.Error(), "g.graph.json") {
			t.Fatal(err)
		}
	})
}
