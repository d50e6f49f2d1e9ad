package boundary

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

const newBag = `{"coins": 5, "items": ["rope"], "lid": {"open": false, "hinges": 2}, "owner": null, "notes": null, "cache": 7}`

func TestFields(t *testing.T) {
	g := open(t)
	e, other := must(g.Spawn(nil)), must(g.Spawn(new(`{"game.Bag": {}}`)))
	fails(t, g.Set(e, "game.Bag", "{}"), NotFound, "has no game.Bag")
	fails(t, g.Insert(e, "game.Bag", new(`{"items": ["axe"], "lid": {"open": true}}`)), OK, "")
	fails(t, g.Insert(e, "game.Bag", nil), OK, "")
	fails(t, g.Set(e, "game.Bag", `{"coins": 6, "cache": 8}`), OK, "")
	reads(t, g, e, "game.Bag", `{"coins": 6, "items": ["axe"], "lid": {"open": true, "hinges": 2}, "owner": null, "notes": null, "cache": 8}`)
	reads(t, g, other, "game.Bag", newBag)

	fails(t, g.Remove(e, "game.Bag"), OK, "")
	if must(g.Has(e, "game.Bag")) || !must(g.Has(other, "game.Bag")) || must(g.Has(0, "game.Bag")) {
		t.Error("only the other entity must have a bag")
	}
	fails(t, g.Insert(e, "game.Bag", nil), OK, "")
	reads(t, g, e, "game.Bag", newBag)
	fails(t, g.Set(0, "core.Pace", `{"paused": true}`), OK, "")
	reads(t, g, 0, "core.Pace", `{"paused": true, "speed": 1}`)
}

func TestEntitiesAreExact(t *testing.T) {
	g := open(t)
	const big = "18446744073709551613"
	if got := string(must(g.Call("game.echo", new(`{"entity": `+big+`}`)))); got != `{"entity": `+big+`}` {
		t.Errorf("the echo is %s", got)
	}
	e := must(g.Spawn(new(`{"game.Bag": {"items": [], "lid": null, "owner": ` + big + `, "notes": {"$entity": ` + big + `}}}`)))
	reads(t, g, e, "game.Bag", `{"coins": 5, "items": [], "lid": null, "owner": `+big+`, "notes": {"$entity": `+big+`}, "cache": 7}`)
}

func TestMistakesChangeNothing(t *testing.T) {
	g := open(t)
	dead := must(g.Spawn(nil))
	must(0, g.Despawn(dead))
	e := must(g.Spawn(new(`{"name": "hero", "game.Bag": {}, "motion.Velocity": {}}`)))
	child := must(g.Spawn(new(fmt.Sprintf(`{"parent": %d}`, uint64(e)))))
	before := must(g.Hash())

	for fields, want := range map[string]string{
		`{"coins": 100}`: "game.Bag: coins: 100 is above the maximum", `{"coin": 1}`: `did you mean "coins"`, `{"coins": `: "fields:1", ``: "fields",
		`[1]`: "expected an object", `{"lid": {"HINGES": 3}}`: "lid: hinges: it is read-only", `{"owner": -1}`: "does not fit",
		`{"coins": 1, "items": ["axe"], "lid": {"open": true}, "owner": "me"}`: "expected an entity",
	} {
		fails(t, g.Set(e, "game.Bag", fields), BadArgument, want)
		fails(t, g.Insert(child, "game.Bag", &fields), BadArgument, want)
	}
	for components, want := range map[string]string{
		`[]`: "must be an object", `{"name": "a", "core.Name": "b"}`: "twice", `{"core.Suspended": {}}`: "engine's own", `{"core.Pace": {}}`: "no component",
		fmt.Sprintf(`{"parent": %d}`, uint64(dead)): "not alive", `{"name": "a", "game.Bag": {"coins": -1}}`: "below the minimum",
	} {
		fails(t, errorOf(g.Spawn(&components)), BadArgument, want)
	}
	for _, gone := range []archetypes.Entity{0, dead, math.MaxUint64} {
		for _, err := range []error{
			errorOf(g.Get(gone, "game.Bag")), g.Set(gone, "game.Bag", "{}"), g.Insert(gone, "game.Bag", nil), g.Remove(gone, "game.Bag"), g.Despawn(gone),
		} {
			fails(t, err, BadEntity, "entity")
		}
	}
	fails(t, g.Insert(e, "transform.Parent", new(fmt.Sprintf(`{"entity": %d}`, uint64(child)))), BadArgument, "cycle")
	fails(t, g.Remove(e, "transform.Position"), BadArgument, "motion.Velocity")
	fails(t, g.Set(0, "core.Time", `{"rate": 0}`), BadArgument, "read-only")
	fails(t, errorOf(g.Get(e, "game.Fuse")), BadArgument, "resources")
	fails(t, errorOf(g.Get(e, "game.Bog")), NotFound, `did you mean "game.Bag"`)
	fails(t, errorOf(g.Query("game.Bag !nothing")), NotFound, "nothing")
	fails(t, errorOf(g.Find("villain")), NotFound, "villain")
	fails(t, errorOf(g.Call("game.eco", nil)), NotFound, `did you mean "game.echo"`)
	fails(t, errorOf(g.Call("motion.push", new(`{"by": {"z": 1}}`))), BadArgument, "command motion.push: by: unknown field")
	fails(t, g.Step(math.MaxUint64), BadArgument, "ticks")
	if must(g.Hash()) != before {
		t.Error("the world has changed")
	}
}

func TestFindAndQuery(t *testing.T) {
	g := open(t)
	still := must(g.Spawn(new(`{"name": "still", "transform.Position": {}}`)))
	moving := must(g.Spawn(new(`{"name": "moving", "motion.Velocity": {}}`)))
	off := must(g.Spawn(new(`{"transform.Position": {}, "core.Disabled": {}}`)))
	for terms, want := range map[string][]archetypes.Entity{
		"": {still, moving}, "transform.Position, !motion.Velocity": {still}, "core.Disabled": {off}, "game.Bag": nil, "motion.Velocity motion.Velocity": {moving},
	} {
		if got := must(g.Query(terms)); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
			t.Errorf("%q finds %v, want %v", terms, got, want)
		}
	}
	must(0, g.Set(still, "core.Name", `"renamed"`))
	if must(g.Find("renamed")) != still || must(g.Find("moving")) != moving {
		t.Error("a name finds the wrong entity")
	}
}

func TestReadingLeavesTheGameAsItWas(t *testing.T) {
	watched, alone := open(t), open(t)
	for _, g := range []*Game{watched, alone} {
		must(g.Spawn(new(`{"name": "a", "motion.Velocity": {"x": 1}}`)))
	}
	for range 3 {
		must(watched.Get(must(watched.Find("a")), "transform.Position"))
		must(watched.Query("game.Bag !core.Name"))
		must(watched.Call("game.echo", nil))
		must(0, watched.Step(1))
	}
	if must(0, alone.Step(3)); must(watched.Hash()) != must(alone.Hash()) {
		t.Error("the hashes differ")
	}
}

func TestCommands(t *testing.T) {
	g := open(t, "--frames", "3")
	e := must(g.Spawn(new(`{"motion.Velocity": {}}`)))
	if result := must(g.Call("motion.push", new(fmt.Sprintf(`{"entity": %d, "by": {"x": 60}}`, uint64(e))))); string(result) != "null" {
		t.Errorf("a queued command gives %s", result)
	}
	reads(t, g, e, "motion.Velocity", `{"x": 0, "y": 0}`)
	fails(t, errorOf(g.Call("game.try", new(`{"fail": true}`))), Failed, "command game.try: fizzle")
	fails(t, errorOf(g.Call("game.try", new(`{"panic": true}`))), Panicked, "bang")
	fails(t, errorOf(g.Call("game.tryLater", new(`{"fail": true}`))), OK, "")
	fails(t, g.Step(1), OK, "")
	reads(t, g, e, "motion.Velocity", `{"x": 60, "y": 0}`)
	if got := string(must(g.Problems())); got != `["command game.tryLater: fizzle"]` {
		t.Errorf("the problems are %s", got)
	}
	fails(t, g.Step(5), Ended, "2 of the 5")
}

func TestAFailedGameCanOnlyBeRead(t *testing.T) {
	for fuse, code := range map[string]Code{`{"panic": true}`: Panicked, `{"fail": true}`: Failed} {
		g := open(t)
		e := must(g.Spawn(new(`{"game.Bag": {}}`)))
		must(0, g.Set(0, "game.Fuse", fuse))
		for _, err := range []error{
			g.Step(2), g.Step(1), g.Set(e, "game.Bag", "{}"), g.Insert(e, "game.Bag", nil), g.Remove(e, "game.Bag"), g.Despawn(e),
			errorOf(g.Spawn(nil)), errorOf(g.Call("game.echo", nil)),
		} {
			fails(t, err, code, "system game.burn")
		}
		reads(t, g, e, "game.Bag", newBag)
		if len(must(g.Query("game.Bag"))) != 1 || !json.Valid(must(g.Describe())) {
			t.Error("it cannot be read")
		}
	}
}

func FuzzSpawn(f *testing.F) {
	f.Add(`{"name": "a", "parent": 4294967296, "game.Bag": {"coins": 1, "items": ["b"], "lid": {"open": true}, "notes": {"c": [1, {"$entity": 2}]}}}`)
	g := open(f)
	must(g.Spawn(nil))
	f.Fuzz(func(t *testing.T, components string) {
		e, err := g.Spawn(&components)
		if code, text := Outcome(func() error { return err }); code != OK && code != BadArgument && code != NotFound {
			t.Fatal(text)
		} else if value, err := g.Get(e, "game.Bag"); err == nil && !json.Valid(value) {
			t.Fatalf("the bag is %s", value)
		} else if code == OK {
			must(0, g.Despawn(e))
		}
	})
}

// FuzzCalls gives a name and a text to each of the other functions that read them. What is refused must change nothing.
func FuzzCalls(f *testing.F) {
	f.Add("game.Bag", `{"coins": 6, "items": ["axe"], "lid": {"open": true}, "owner": 4294967296, "notes": {"$entity": 2}}`)
	f.Add("game.echo", `{"entity": 18446744073709551613}`)
	f.Add("transform.Parent", `{"entity": 4294967296}`)
	f.Add("core.Name", `"a"`)
	f.Add("hero", "transform.Position, !motion.Velocity")
	g := open(f)
	f.Fuzz(func(t *testing.T, name, text string) {
		e := must(g.Spawn(new(`{"name": "hero", "game.Bag": {}}`)))
		for _, call := range []func() error{
			func() error { return errorOf(g.Query(text)) },
			func() error { return errorOf(g.Find(name)) },
			func() error { return g.Set(e, name, text) },
			func() error { return g.Insert(e, name, &text) },
			func() error { return errorOf(g.Call("game.echo", &text)) },
		} {
			before := must(g.Get(e, "game.Bag"))
			code, said := Outcome(call)
			after := must(g.Get(e, "game.Bag"))
			if !slices.Contains([]Code{OK, BadArgument, BadEntity, NotFound}, code) || code != OK && !slices.Equal(before, after) || !json.Valid(after) {
				t.Fatalf("the bag goes from %s to %s, with the outcome %v: %s", before, after, code, said)
			}
		}
		must(0, g.Despawn(e))
	})
}
