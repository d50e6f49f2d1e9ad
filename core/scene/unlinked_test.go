package scene_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

const (
	someID  = "11111111-2222-4333-8444-555555555555"
	otherID = "aaaaaaaa-2222-4333-8444-555555555555"
)

func meta(id string) string { return `{"id": "` + id + `"}` }

func TestAProgramWithoutThePackagesKeepsEverything(t *testing.T) {
	f := files{mainScene: linked, "hello.txt": "", "hello.txt.meta": meta(someID), "more.json": plainForms}
	full := start(t, f)
	full.call("addScene", "more.json")
	want := full.dump()
	// Only a linked package can say what its scene keys are.
	want = strings.Replace(want, "      \"follows\": \"last\",\n", "", 1)
	contains(t, want, `"parent": "post"`, `"id": 2`, someID)

	bare := startWith(t, files{mainScene: want}.flags(t))
	equal(t, bare.dump(), want)
	contains(t, bare.problems(),
		`warning: main.scene.json:7: the package "game" is not linked, so game.Rules does nothing, and is only kept`,
		`the package "transform" is not linked, so "parent" does nothing, and is only kept`)
	equal(t, strings.Count(bare.problems(), "transform.Position"), 1)
}

func TestKeptValuesAreWrittenAsTheyWereGiven(t *testing.T) {
	g := start(t, files{mainScene: `{"versions": {"LUA.script": 3, "js.Unused": 2}, "entities": [{"components": {
		"lua.Script": {"Z": 1.50, "a": [12345678901234567890123, null, /* why */ "é\n", "art\hero.png",], "": {}},
		"game.Stats": {}, "abc.Tag": true}}]}`})
	contains(t, g.dump(), "\"versions\": {\n    \"lua.Script\": 3\n  },", `
        "abc.Tag": true,
        "game.Stats": {"hp": 10, "speed": 1, "mood": "calm"},
        "lua.Script": {"Z": 1.50, "a": [12345678901234567890123, null, "é\n", "art\\hero.png"], "": {}}
`)
	g.reload(nil, usual()...)
}

func TestKeptValuesTakeOverrides(t *testing.T) {
	g := start(t, files{
		"a.prefab.json": entities(`{"name": "a", "components": {"lua.Script": {"x": 1, "in": {"y": 2, "z": [1, 2]}}, "lua.Gone": {}}}`),
		mainScene: entities(`{"id": 9}`,
			`{"prefab": "a.prefab.json", "overrides": {"a": {"LUA.script": {"IN": {"z": [3]}, "target": 9}, "lua.Gone": null}}}`),
	})
	contains(t, g.dump(), `"id": 9`, `"lua.Script": {"x": 1, "in": {"y": 2, "z": [3]}, "target": 9}`)
	lacks(t, g.dump(), "lua.Gone")
}

func TestIDsAndPinsGoWithTheValuesThatNeedThem(t *testing.T) {
	f := files{
		"hello.txt": "", "hello.txt.meta": meta(otherID),
		"walker.prefab.json": `{"assets": {"art\\walk.lua": "` + someID + `", "unused.lua": "` + someID + `"}, "entities": [
			{"name": "walker", "components": {"lua.Script": {"sources": ["Art/walk.lua"]}}}]}`,
		mainScene: `{"assets": {"HELLO.txt": "` + otherID + `"}, "entities": [{"id": 7},
			{"name": "sign", "components": {"game.Sign": {"note": "hello.txt"}}}, {"name": "reader", "components": {"lua.Script": "hello.txt"}}]}`,
	}
	g := start(t, f)
	g.call("spawnPrefab", "walker.prefab.json")
	contains(t, g.dump(), `"id": 7`, `"art\\walk.lua": "`+someID)
	lacks(t, g.dump(), "unused")
	for _, name := range []string{"sign", "reader", "walker"} {
		g.reload(f, usual()...)
		equal(t, strings.Count(g.dump(), otherID) == 1, name != "walker")
		must(t, g.World().Despawn(g.one(name)))
	}
	lacks(t, g.dump(), `"assets"`)
	g.reload(f, usual()...)
}

func TestTwoCopiesOfAKeptID(t *testing.T) {
	g := start(t, files{mainScene: entities(`{"id": 1, "components": {"lua.Script": {}}}`, `{"follows": 1}`)})
	g.call("addScene", mainScene)
	contains(t, g.dump(), `"follows": 1`, `"follows": 2`)
	g.reload(nil, usual()...)
}

func TestAPrefabsHierarchyIsKept(t *testing.T) {
	g := startWith(t, fleet().flags(t), game)
	equal(t, strings.Count(g.dump(), `"parent"`), 8)
	g.reload(nil, game)
	full := start(t, files{mainScene: g.dump()})
	equal(t, full.parent(full.one("flagship")), full.one("port"))

	_, err := launch(t, files{mainScene: entities(`{"parent": "nobody"}`)}.flags(t))
	contains(t, fmt.Sprint(err), `main.scene.json:2: parent: no entity in main.scene.json is called "nobody"`)
}

func TestKeptValuesOfTwoVersionsAreNotPassedOffAsOne(t *testing.T) {
	for _, main := range []string{
		entities(`{"prefab": "new.prefab.json"}`, `{"components": {"lua.Script": {}}}`),
		entities(`{"prefab": "new.prefab.json", "components": {"lua.Script": {"b": 1}}}`),
	} {
		g := start(t, files{mainScene: main, "new.prefab.json": `{"versions": {"lua.Script": 2}, "entities": [{"components": {"lua.Script": {}}}]}`})
		if err := g.Dump(io.Discard); err == nil {
			t.Errorf("no error for %s", main)
		} else {
			contains(t, err.Error(), "lua.Script: it has come from files with different versions of it")
		}
	}
}

func TestAMisspeltPackageIsPointedOut(t *testing.T) {
	g := start(t, files{mainScene: entities(`{"components": {"trensform.Position": {}}}`, `{"components": {"quest.Stats": {}, "gate.Hinge": {}}}`)})
	equal(t, strings.Count(g.problems(), "did you mean"), 1)
	contains(t, g.problems(), `main.scene.json:2: the package "trensform" is not linked`, `did you mean "transform.Position"?`)
}

func TestTheLimitOfComponents(t *testing.T) {
	listing := func(n int) files {
		var text string
		for i := range n {
			text += fmt.Sprintf(`"lua.Tag%d": {},`, i)
		}
		return files{mainScene: entities(`{"components": {` + text + `}}`)}
	}
	equal(t, strings.Count(start(t, listing(1024)).dump(), "lua.Tag"), 1024)
	equal(t, refusal(t, listing(1025)), "main.scene.json:2: there are more than 1024 components or resources here")
}
