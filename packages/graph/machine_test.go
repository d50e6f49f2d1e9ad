package graph_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/graph"
	"github.com/weft-engine/weft/packages/script"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/timers"
	"github.com/weft-engine/weft/systems/transform"
)

func TestOpsGiveWhatIsWorkedOutHere(t *testing.T) {
	cases := [][2]string{
		{"'math.mod', 'in': {'a': -7, 'b': '@five'}", "3"},
		{"'math.div', 'in': {'a': {'x': 10, 'y': '@five'}, 'b': 2}", `{"x": 5, "y": 2.5}`},
		{"'math.clamp', 'in': {'x': {'x': -9, 'y': 9}, 'lo': 0, 'hi': '@five'}", `{"x": 0, "y": 5}`},
		{"'vector.normalize', 'in': {'v': {'x': 0, 'y': '@five'}}", `{"x": 0, "y": 1}`},
		{"'vector.normalize', 'in': {'v': {'x': 0, 'y': 0}}", `{"x": 0, "y": 0}`},
		{"'vector.distance', 'in': {'a': {'x': 1, 'y': 1}, 'b': {'x': 4, 'y': '@five'}}", "5"},
		{"'vector.dot', 'in': {'a': {'x': 2, 'y': 3}, 'b': {'x': 4, 'y': '@five'}}", "23"},
		{"'compare.eq', 'in': {'a': '@nobody', 'b': null}", "true"},
		{"'compare.ne', 'in': {'a': ['@five'], 'b': [5]}", "false"},
		{"'logic.select', 'in': {'if': false, 'then': 'a', 'else': '@@b'}", "@b"},
		{"'list.append', 'in': {'list': [1], 'item': {'n': '@five'}}", `[1, {"n": 5}]`},
		{"'list.item', 'in': {'list': [1], 'index': 1}", "null"},
		{"'string.join', 'in': {'parts': ['a', '@five', true]}", "a5true"},
		{"'world.get', 'type': 'transform.Scale'", `{"x": 1, "y": 1}`},
		{"'world.get', 'type': 'core.Name'", "it"},
		{"'world.has', 'type': 'transform.Scale'", "false"},
		{"'own.double', 'in': {'n': '@five'}", "10"},
	}
	for _, c := range cases {
		var log bytes.Buffer
		g := start(t, nil, graph.Package{}, script.Package{Log: &log})
		g.World().Spawn(core.Name("it"), g.script(file("'variables': {'five': 5, 'nobody': {'type': 'entity'}},",
			onUpdate, "'id': 'a', 'op': 'log', 'in': {'value': '@b'}", "'id': 'b', 'op': "+c[0])))
		if g.step(1); !strings.HasSuffix(log.String(), "): "+c[1]+"\n") {
			t.Errorf("%s gives %q, and should give %s", c[0], log.String(), c[1])
		}
	}
}

func TestFieldsOfAnyType(t *testing.T) {
	g := start(t, nil, graph.Package{})
	e := g.World().Spawn(Health{Tint: core.RGB(0, 255, 0), Tags: []string{"old"}, Shield: 2}, g.script(file("", onUpdate,
		"'id': 'h', 'op': 'world.get', 'type': 'own.Health'", "'id': 'tags', 'op': 'list.append', 'in': {'list': '@h.tags', 'item': '@h.tint'}",
		"'id': 'a', 'op': 'world.set', 'type': 'own.Health', 'in': {'value': {'tint': '#ff0000', 'tags': '@tags'}}, 'next': 'b'",
		"'id': 'b', 'op': 'world.spawn', 'in': {'components': {'name': 'copy', 'own.Health': '@h'}}")))
	g.step(1)
	if h := get[Health](g, e); h.Tint != core.RGB(255, 0, 0) || !slices.Equal(h.Tags, []string{"old", "#00ff00"}) {
		t.Errorf("got %+v", h)
	}
	if copied, _ := core.NewNames(g.World()).Find("copy"); get[Health](g, copied).Shield != 2 || get[Health](g, copied).Goal != nil || get[Health](g, copied).Tint != core.RGB(0, 255, 0) {
		t.Errorf("the copy is %+v", get[Health](g, copied))
	}
}

func TestAWaitKeepsValuesAndBeginsOnce(t *testing.T) {
	g := start(t, nil, graph.Package{})
	e := g.World().Spawn(transform.Position{}, g.script(file("", "'id': 'tick', 'op': 'on.update', 'next': 'now'", "'id': 'now', 'op': 'world.time', 'next': 'w'",
		"'id': 'w', 'op': 'flow.wait', 'in': {'seconds': 0.05}, 'next': 'v'", "'id': 'v', 'op': 'flow.wait', 'in': {'seconds': 0}, 'next': 'a'", set("{'x': '@now.tick'}"))))
	var got []float32
	for range 10 {
		g.step(1)
		got = append(got, get[transform.Position](g, e).X)
	}
	if !slices.Equal(got, []float32{0, 0, 0, 0, 1, 1, 1, 1, 5, 5}) {
		t.Errorf("got %v", got)
	}
}

func TestRunTimeErrors(t *testing.T) {
	twice := "'id': 'b', 'op': 'variable.set', 'name': 'v', 'in': {'value': "
	forever := "'id': 'a', 'op': 'flow.repeat', 'in': {'count': 1e300}, 'flow': {'body': 'b'}"
	for _, c := range [][]string{
		{file("'variables': {'zero': 0},", onUpdate, set("{'y': 1, 'x': '@b'}"), "'id': 'b', 'op': 'math.div', 'in': {'a': 0, 'b': '@zero'}"), `json:3: node "a"`, "NaN", "for this entity"},
		{file("", onUpdate, "'id': 'a', 'op': 'world.set', 'type': 'own.Health', 'in': {'value': {'points': 1}}"), "has no own.Health"},
		{file("'variables': {'v': {'type': 'any', 'default': 'text'}},", onUpdate, set("{'x': '@v'}")), "type number, not string"},
		{file("", onUpdate, forever, "'id': 'b', 'op': 'flow.sequence'"), `json:3: node "a"`, "budget", "every entity"},
		{file("'variables': {'v': []},", onUpdate, forever, twice+"['@v', '@v']}"), "budget"},
		{file("'variables': {'v': []},", onUpdate, forever, twice+"['@v']}"), "nests"},
		{file("'variables': {'v': 'x'},", onUpdate, forever, twice+"'@c'}", "'id': 'c', 'op': 'string.join', 'in': {'parts': ['@v', '@v']}"), "more than 1048576 bytes"},
		{file("", onUpdate, "'id': 'a', 'op': 'own.secret'"), `json:3: node "a"`, "has not been granted"},
		{file("", onUpdate, "'id': 'a', 'op': 'flow.brunch'"), `"flow.branch"`},
	} {
		g := start(t, nil, graph.Package{Budget: 10_000})
		s := g.script(c[0])
		for range 5 {
			g.World().Spawn(transform.Position{}, s)
		}
		check(t, g.Step(2))
		wantError(t, errors.Join(g.Errors()...), append(c[1:], "test.graph.json:", "entity ")...)
		for e := range g.World().Entities() {
			if at := get[transform.Position](g, e); at != (transform.Position{}) {
				t.Errorf("a hook that failed has moved its entity to %v", at)
			}
		}
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	if racing {
		t.Skip("the race detector allocates")
	}
	busy := file("'variables': {'n': 0, 'who': {'type': 'entity'}},", onUpdate,
		"'id': 'all', 'op': 'world.query', 'types': ['timers.Timer']", "'id': 'a', 'op': 'flow.each', 'in': {'list': '@all'}, 'flow': {'body': 'b'}, 'next': 'c'",
		"'id': 'dice', 'op': 'math.random'", "'id': 'b', 'op': 'world.add', 'type': 'transform.Position', 'in': {'entity': '@a', 'value': {'x': '@dice'}}",
		"'id': 'found', 'op': 'world.find', 'in': {'name': 'it'}", "'id': 'c', 'op': 'variable.set', 'name': 'who', 'in': {'value': '@found'}, 'next': 'd'",
		"'id': 'd', 'op': 'own.note', 'in': {'by': {'x': '@n', 'y': 0}}, 'next': 'e'",
		"'id': 'e', 'op': 'world.send', 'name': 'ping', 'in': {'to': '@self'}, 'next': 'f'", "'id': 'f', 'op': 'world.insert', 'type': 'motion.Spin', 'next': 'g'",
		"'id': 'g', 'op': 'world.emit', 'event': 'timers.Rang', 'in': {'value': {'entity': '@self'}}, 'next': 'h'",
		"'id': 'h', 'op': 'flow.waitFor', 'event': 'timers.Rang', 'next': 'i'", "'id': 'i', 'op': 'world.set', 'type': 'timers.Timer', 'in': {'entity': '@h.entity', 'value': {'paused': true}}",
		"'id': 'ping', 'op': 'on.message', 'name': 'ping', 'next': 'j'", "'id': 'j', 'op': 'variable.add', 'name': 'n', 'next': 'k'", "'id': 'k', 'op': 'world.remove', 'type': 'motion.Spin'")
	for _, text := range []string{string(sample(t, "walk")), string(sample(t, "patrol")), string(sample(t, "flock")), busy} {
		g := start(t, nil, graph.Package{})
		s := g.script(text)
		for range 8 {
			g.World().Spawn(core.Name("it"), transform.Position{}, motion.Velocity{}, timers.Timer{Seconds: 99}, s)
		}
		g.step(100)
		if n := testing.AllocsPerRun(3, func() { _ = g.Step(40) }); n != 0 {
			t.Errorf("%v allocations in %.70s", n, text)
		}
		g.step(0)
	}
}

func TestStateSurvives(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"patrol", "everything"} {
		g := start(t, nil, graph.Package{})
		g.World().Spawn(core.Name("it"), transform.Position{}, graph.Script{Source: graph.Named(name + ".graph.json")})
		// By then each is in the middle of a wait.
		g.step(map[string]int{"patrol": 25, "everything": 10}[name])
		var snapshot archetypes.Snapshot
		var dump bytes.Buffer
		check(t, errors.Join(g.World().Snapshot(&snapshot), g.Dump(&dump)))
		saved, err := snapshot.MarshalBinary()
		check(t, err)
		g.step(40)
		want := g.hash()
		if !strings.Contains(dump.String(), `"step": "`) {
			t.Errorf("no wait is in %s", dump.String())
		}

		check(t, g.World().Restore(&snapshot))
		if g.step(40); g.hash() != want {
			t.Errorf("%s differs after a rewind", name)
		}
		other := start(t, nil, graph.Package{})
		other.World().Spawn(graph.Script{Source: graph.Named(name + ".graph.json")}, transform.Position{})
		other.step(1)
		read, err := other.World().ReadSnapshot(saved)
		check(t, err)
		check(t, other.World().Restore(read))
		if other.step(40); other.hash() != want {
			t.Errorf("%s differs after a load", name)
		}
		if name != "patrol" {
			continue
		}
		check(t, os.WriteFile(filepath.Join(dir, "dump.scene.json"), dump.Bytes(), 0o600))
		other = start(t, []string{"--assets", dir, "--scene", "dump.scene.json"}, graph.Package{})
		if other.step(40); !slices.Equal(positions(other), positions(g)) {
			t.Errorf("after a dump it is at %v, and not %v", positions(other), positions(g))
		}
	}
}

func TestAReloadKeepsVariables(t *testing.T) {
	path := filepath.Join(t.TempDir(), "count.graph.json")
	write := func(axis string) {
		check(t, os.WriteFile(path, []byte(file("'variables': {'n': 0},", "'id': 't', 'op': 'on.update', 'next': ['b', 'a']", "'id': 'b', 'op': 'variable.add', 'name': 'n'", set("{'"+axis+"': '@n'}"))), 0o600))
	}
	write("x")
	g := start(t, []string{"--assets", filepath.Dir(path), "--watch=true"}, graph.Package{})
	e := g.World().Spawn(transform.Position{}, graph.Script{Source: graph.Named("count.graph.json")})
	g.step(3)
	write("y")
	for deadline := time.Now().Add(20 * time.Second); get[transform.Position](g, e).Y == 0 && time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		g.step(1)
	}
	if at := get[transform.Position](g, e); at.X < 3 || at.Y != at.X+1 {
		t.Errorf("got %v", at)
	}
}

func positions(g game) (list []transform.Position) {
	for row := range archetypes.NewRows[struct{ At *transform.Position }](g.World()).All() {
		list = append(list, *row.At)
	}
	return list
}
