package scene_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/scene"
)

// others are the files that the mistakes refer to.
func others(main string) files {
	return files{
		mainScene: main, "hello.txt": "",
		"pair.prefab.json":   entities(`{"name": "top"}`, `{"name": "under"}`),
		"empty.prefab.json":  `{}`,
		"broken.prefab.json": "{\n\"entities\": [{]}",
		"egg.prefab.json":    entities(`{}`, `{"prefab": "hen.prefab.json"}`),
		"hen.prefab.json":    entities(`{"prefab": "EGG.prefab.json"}`),
		"nosy.prefab.json":   entities(`{"follows": "other"}`),
	}
}

// wrongEntities holds what is said of an entity, which is on line 3. The JSON Schema can tell those in wrongShapes too.
var wrongEntities = map[string]string{
	`{"name": "a", "Name": "b"}`: `an entity has "name" twice`,
	`{"id": 1}`:                  `the entity on line 2 has the id 1 too`,
	`{"components": {"game.Stats": {}, "GAME.STATS": {}}}`:    `GAME.STATS is given twice`,
	`{"components": {"game.Stats": null, "game.Stats": {}}}`:  `game.Stats is given twice`,
	`{"components": {"lua.Script": {}, "lua.script": {}}}`:    `lua.script is given twice`,
	`{"components": {"game.Stats": {"hp": 1, "HP": 2}}}`:      `game.Stats.hp: it is given twice`,
	`{"components": {"game.Stats": {"speed": 1e39}}}`:         `game.Stats.speed: 1e39 is too large`,
	`{"components": {"game.Sign": {"note": "helo.txt"}}}`:     `game.Sign.note: there is no asset "helo.txt"; did you mean "hello.txt"?`,
	`{"components": {"game.Sign": {"note": "../hello.txt"}}}`: `game.Sign.note: "../hello.txt": the path leads out of the asset folder`,
	`{"components": {"game.Aim": {"all": [1, 2]}}}`:           `game.Aim.all.1: no entity in this file has the id 2`,
	`{"name": "a", "parent": "Other"}`:                        `entity "a": parent: no entity in main.scene.json is called "Other"; did you mean "other"?`,
	`{"name": "other", "follows": "other"}`:                   `entity "other": follows: several entities in main.scene.json are called "other"; rename one, or give it an "id" and use that`,
	`{"name": "my caf\u00e9", "follows": "my cafe\u0301"}`: "entity \"my caf\u00e9\": follows: no entity in main.scene.json is called \"my cafe\u0301\"; " +
		"did you mean \"my caf\u00e9\"? (an accent is a character of its own in one of them; copy the name)",
	`{"parent": "other/under"}`:                                           `parent: "other" is not a prefab, so there is no "other/under"`,
	`{"name": "a", "parent": "a"}`:                                        `entity "a": its parent leads round in a cycle, back to this entity`,
	`{"prefab": "pair.prefab.json", "parent": "top/under"}`:               `entity "top": its parent leads round in a cycle, back to this entity`,
	`{"prefab": "pear.prefab.json"}`:                                      `prefab: there is no asset "pear.prefab.json"; did you mean "pair.prefab.json"?`,
	`{"prefab": "C:\games\pair.prefab.json"}`:                             `prefab: "C:/games/pair.prefab.json": the path is absolute; write it from the asset folder, as in art/hero.png`,
	`{"prefab": "main.scene.json"}`:                                       `prefabs hold each other in a cycle: main.scene.json holds main.scene.json`,
	`{"overrides": {"under": {}}}`:                                        `"overrides" changes the entities of a "prefab", and this entity has none`,
	`{"prefab": "pair.prefab.json", "overrides": {"undre": {}}}`:          `overrides: no entity in pair.prefab.json is called "undre"; did you mean "under"?`,
	`{"prefab": "pair.prefab.json", "overrides": {"top": {}, "top": {}}}`: `overrides: "top" is given twice`,
}

var wrongShapes = map[string]string{
	`[]`:                                       `an entity must be an object, not a list`,
	`{"compnents": {}}`:                        `an entity has the unknown key "compnents"; did you mean "components"?`,
	`{"game.Stats": {}}`:                       `an entity has the unknown key "game.Stats"; components go inside "components"`,
	`{"components": []}`:                       `"components" must be an object, not a list`,
	`{"name": 4}`:                              `name: expected text, not 4`,
	`{"id": "2"}`:                              `an "id" must be a whole number from 1, not the text "2"`,
	`{"id": 0}`:                                `an "id" must be a whole number from 1, not 0`,
	`{"rank": 6}`:                              `rank: 6 is above the maximum, 5`,
	`{"parent": true}`:                         `parent: expected an entity's name or id, or null, not true`,
	`{"overrides": []}`:                        `"overrides" must be an object, not a list`,
	`{"prefab": 3}`:                            `"prefab" must be text, not 3`,
	`{"components": {"game.Stat": {}}}`:        `there is no component "game.Stat"; did you mean "game.Stats"?`,
	`{"components": {"Position": {}}}`:         `there is no component "Position"; did you mean "transform.Position"?`,
	`{"components": {"game.Rules": {}}}`:       `game.Rules is a resource; move it to the scene's "resources"`,
	`{"components": {"game.Scratch": {}}}`:     `the component game.Scratch is not kept in scenes`,
	`{"components": {"core.Suspended": {}}}`:   `the component core.Suspended is not kept in scenes`,
	`{"components": {"transform.Parent": {}}}`: `write transform.Parent as "parent", beside "components"`,
	`{"components": {"game.Stats": 3}}`:        `game.Stats: expected an object, not 3`,
	`{"name": "a", "components": {"game.Stats": {"sped": 1}}}`:                            `entity "a": game.Stats: unknown field "sped"; did you mean "speed"?`,
	`{"components": {"game.Stats": {"cache": 1}}}`:                                        `game.Stats.cache: this field is not kept in files`,
	`{"components": {"game.Stats": {"hp": "1"}}}`:                                         `game.Stats.hp: expected a whole number, not the text "1"`,
	`{"components": {"game.Stats": {"hp": 1.5}}}`:                                         `game.Stats.hp: expected a whole number, not 1.5`,
	`{"components": {"game.Stats": {"hp": 1000}}}`:                                        `game.Stats.hp: 1000 is above the maximum, 999`,
	`{"components": {"game.Stats": {"speed": "fast"}}}`:                                   `game.Stats.speed: expected a number, not the text "fast"`,
	`{"components": {"game.Stats": {"mood": "clam"}}}`:                                    `game.Stats.mood: "clam" is not one of calm, cross; did you mean "calm"?`,
	`{"components": {"game.Bag": {"slots": {"a": 256}}}}`:                                 `game.Bag.slots.a: 256 does not fit in uint8`,
	`{"components": {"game.Bag": {"pair": [1]}}}`:                                         `game.Bag.pair: expected a list of 2, not of 1`,
	`{"components": {"game.Sign": {"ink": "red"}}}`:                                       `game.Sign.ink: "red" is not a colour; write #rrggbb or #rrggbbaa`,
	`{"prefab": "pair.prefab.json", "overrides": {"under": null}}`:                        `overrides: a prefab's entity cannot be taken out; give "under" {"core.Disabled": {}}`,
	`{"prefab": "pair.prefab.json", "overrides": {"under": 1}}`:                           `an override must be an object, not 1`,
	`{"prefab": "pair.prefab.json", "overrides": {"top": {"id": 3}}}`:                     `an override cannot have "id"`,
	`{"prefab": "pair.prefab.json", "overrides": {"under": {"rank": 1, "game.Aim": {}}}}`: `an override has the unknown key "game.Aim"; components go inside "components"`,
	`{"prefab": "pair.prefab.json", "overrides": {"under": {"Aim": {}}}}`:                 `entity "under": there is no component "Aim"; did you mean "game.Aim"?`,
}

func besideOther(entity string) string { return entities(`{"name": "other", "id": 1}`, entity) }

func TestMistakesInAnEntity(t *testing.T) {
	for _, table := range []map[string]string{wrongEntities, wrongShapes} {
		for entity, want := range table {
			equal(t, refusal(t, others(besideOther(entity))), "main.scene.json:3: "+want)
		}
	}
}

func TestMistakesInAFile(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   `main.scene.json:1:1: the file is empty`,
		"[]":                                 `main.scene.json:1: a scene must be an object, not a list`,
		"{\"entities\": [\n{}\n{}]}":         `main.scene.json:3:1: a comma is missing before this`,
		"{\"new\": 1,\n\"version\": 2}":      `main.scene.json:2: the scene has format version 2, and this program reads up to version 1; a newer program wrote it`,
		`{"version": 0.5}`:                   `main.scene.json:1: the version must be a whole number from 1, not 0.5`,
		`{"entites": []}`:                    `main.scene.json:1: a scene has the unknown key "entites"; did you mean "entities"?`,
		`{"entities": [], "Entities": []}`:   `main.scene.json:1: a scene has "entities" twice`,
		`{"entities": {}}`:                   `main.scene.json:1: "entities" must be a list, not an object`,
		`{"resources": []}`:                  `main.scene.json:1: "resources" must be an object, not a list`,
		`{"resources": {"game.Rule": {}}}`:   `main.scene.json:1: there is no resource "game.Rule"; did you mean "game.Rules"?`,
		`{"resources": {"game.Stats": {}}}`:  `main.scene.json:1: game.Stats is a component; move it to an entity's "components"`,
		`{"resources": {"core.Time": {}}}`:   `main.scene.json:1: the resource core.Time is not kept in scenes`,
		`{"versions": {"game.Stat": 1}}`:     `main.scene.json:1: versions: there is no component "game.Stat"; did you mean "game.Stats"?`,
		`{"versions": {"game.Stats": 0}}`:    `main.scene.json:1: the version of game.Stats must be a whole number from 1, not 0`,
		`{"versions": {"a.B": 1, "A.b": 2}}`: `main.scene.json:1: versions: A.b is given twice`,
		`{"assets": {"hello.txt": "12"}}`:    `main.scene.json:1: assets: hello.txt: "12" is not a UUID`,
		`{"assets": {"a": "` + someID + `", "A": "` + otherID + `"}}`:  `main.scene.json:1: assets: A is given twice`,
		"{\"resources\": {\"game.Rules\": {\n\"boss\":\n\"nobody\"}}}": `main.scene.json:3: game.Rules.boss: no entity in main.scene.json is called "nobody"`,

		besideOther(`{"prefab": "empty.prefab.json"}`):  "empty.prefab.json: a prefab needs at least one entity\n\tin the prefab that main.scene.json:3 names",
		besideOther(`{"prefab": "nosy.prefab.json"}`):   `nosy.prefab.json:2: follows: no entity in nosy.prefab.json is called "other"`,
		besideOther(`{"prefab": "broken.prefab.json"}`): "broken.prefab.json:2:15: invalid character ']' at start of value\n\tin the prefab that main.scene.json:3 names",
		besideOther(`{"prefab": "egg.prefab.json"}`): "hen.prefab.json:2: prefabs hold each other in a cycle: egg.prefab.json holds hen.prefab.json holds egg.prefab.json" +
			"\n\tin the prefab that egg.prefab.json:3 names\n\tin the prefab that main.scene.json:3 names",
	} {
		equal(t, refusal(t, others(text)), want)
	}
}

func TestSeveralMistakesAreListed(t *testing.T) {
	var list []string
	for i := range 50 {
		list = append(list, fmt.Sprintf(`{"rank": %d}`, 10+i))
	}
	for _, text := range []string{entities(list...), strings.ReplaceAll(entities(list...), "\n", "")} {
		lines := strings.Split(refusal(t, files{mainScene: text}), "\n")
		equal(t, len(lines), 10)
		contains(t, lines[len(lines)-1], "rank: 19 is above")
	}
}

func TestDeepHierarchies(t *testing.T) {
	chain := func(links int) files {
		list := []string{`{"id": 1}`}
		for i := range links {
			list = append(list, fmt.Sprintf(`{"id": %d, "parent": %d}`, i+2, i+1))
		}
		slices.Reverse(list)
		return files{mainScene: entities(list...)}
	}
	equal(t, start(t, chain(archetypes.MaxDepth)).problems(), "[]")
	equal(t, refusal(t, chain(archetypes.MaxDepth+1)), "main.scene.json:2: its parent makes the hierarchy more than 1024 deep")
}

func TestAFailureLeavesTheWorldAsItWas(t *testing.T) {
	f := others(plainForms)
	f["field.json"] = `{"resources": {"game.Rules": {"gravity": 3}}, "entities": [{"name": "good"}, {"rank": 9}]}`
	f["asset.json"] = entities(`{"components": {"game.Sign": {"note": "gone.txt"}}}`)
	f["newer.json"] = `{"version": 2}`
	for _, command := range []string{"replaceScene", "pushScene", "addScene"} {
		for _, path := range []string{"field.json", "asset.json", "newer.json", "egg.prefab.json", "gone.json"} {
			var heard, unheard []scene.Changed
			g, twin := start(t, f, listener(&heard)), start(t, f, listener(&unheard))
			g.call(command, path)
			// The event takes two ticks to go.
			must(t, g.Step(2))
			must(t, twin.Step(3))
			equal(t, heard, []scene.Changed{{Depth: 1}, {Depth: 1, Failed: true}})
			equal(t, g.dump(), twin.dump())
			equal(t, g.hash(), twin.hash())
			equal(t, len(g.Errors()), 1)
			contains(t, g.problems(), path)
		}
	}
}
