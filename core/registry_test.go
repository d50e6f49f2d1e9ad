package core_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

type Mood uint8

func (Mood) Names() []string { return []string{"calm", "cross"} }

type (
	Stats struct {
		MaxHP int     `weft:"min=1,max=99,replicated" doc:"Hit points."`
		Mood  Mood    `weft:"name=temper,readonly"`
		Cache [2]bool `weft:"unsaved,hidden"`
		Fur   core.Color
	}
	Tree     struct{ Kids []Tree }
	Follows  struct{ Leader entity }
	Backpack struct{ Items []string }
)

func TestDefaultsAndRequirements(t *testing.T) {
	initial := Backpack{Items: []string{"map"}}
	app := start(t, "", game(func(r *registrar) {
		core.Component[Life](r)
		core.Component[Stats](r, core.Default(Stats{MaxHP: 10}), core.Named("Sheet"))
		core.Require[Life, Stats](r)
		core.Resource(r, initial).Items[0] = "torch"
	}))
	w := app.World()
	required, _ := archetypes.NewReader[Stats](w).Get(w.Spawn(Life{}))
	literal, _ := archetypes.NewReader[Stats](w).Get(w.Spawn(Life{}, Stats{}))
	equal(t, []int{required.MaxHP, literal.MaxHP}, []int{10, 0})
	equal(t, []string{initial.Items[0], resource[Backpack](app).Items[0]}, []string{"map", "torch"})

	info, err := app.Registry().Type("game.Sheet")
	must(t, err)
	equal(t, info.Type.Go == reflect.TypeFor[Stats](), true)
	for _, name := range []string{"game.Shete", "sheet"} {
		_, err = app.Registry().Type(name)
		wantError(t, err, `did you mean "game.Sheet"?`)
	}
}

func TestDescribe(t *testing.T) {
	app := start(t, "--describe", pack{name: "game", version: "1.2", needs: []core.Package{speaker{4}}, register: func(r *registrar) {
		core.Component[Stats](r, core.Doc("A <sheet>."), core.Default(Stats{MaxHP: 10, Fur: core.RGB(1, 2, 3)}))
		core.Component[Tree](r, core.Presentation(), core.Hidden())
		core.Component[Follows](r, core.Relation(archetypes.Weak), core.SceneKey("follows"), core.Unsaved())
		core.Require[Follows, Stats](r)
		core.Resource(r, Backpack{}, core.Migrate(4, func(Honey) Backpack { return Backpack{} }))
		core.Event[died](r, core.Named("Died"))
		core.Input[Pad](r, pads{})
		pantry(r)
	}})
	var out bytes.Buffer
	must(t, app.Registry().Describe(&out))
	var all struct {
		Version                                                   int
		Packages, Components, Resources, Events, Inputs, Commands []map[string]any
	}
	must(t, json.Unmarshal(out.Bytes(), &all))
	equal(t, all.Version, 1)
	for _, c := range []struct {
		list []map[string]any
		want string
	}{
		{all.Packages, `{"name": "game", "version": "1.2", "needs": ["speaker"]}`},
		{all.Components, `{"name": "game.Stats", "goType": "core_test.Stats", "version": 1, "doc": "A <sheet>.", "presentation": false, "saved": true, "type": "struct",
			"default": {"maxHP": 10, "temper": "calm", "fur": "#010203"}, "fields": [
			{"name": "maxHP", "doc": "Hit points.", "type": "int", "default": 10, "min": 1, "max": 99, "saved": true, "replicated": true},
			{"name": "temper", "doc": "", "type": "enum", "goType": "core_test.Mood", "values": ["calm", "cross"], "default": "calm", "saved": true, "readOnly": true},
			{"name": "cache", "doc": "", "type": "list", "goType": "[2]bool", "length": 2, "elem": {"type": "bool"}, "saved": false, "hidden": true},
			{"name": "fur", "doc": "", "type": "string", "format": "color", "default": "#010203", "saved": true}]}`},
		{all.Components, `{"name": "game.Tree", "goType": "core_test.Tree", "version": 1, "doc": "", "presentation": true, "saved": false, "hidden": true, "type": "struct",
			"default": {"kids": []}, "fields": [{"name": "kids", "doc": "", "default": [], "saved": true, "type": "list", "goType": "[]core_test.Tree",
			"elem": {"type": "struct", "recursive": "core_test.Tree"}}]}`},
		{all.Components, `{"name": "game.Follows", "goType": "core_test.Follows", "version": 1, "doc": "", "presentation": false, "saved": false, "type": "struct",
			"relation": "weak", "sceneKey": "follows", "requires": ["game.Stats"], "default": {"leader": null},
			"fields": [{"name": "leader", "doc": "", "default": null, "saved": true, "type": "entity"}]}`},
		{all.Resources, `{"name": "speaker.Volume", "goType": "core_test.Volume", "version": 1, "doc": "", "presentation": false, "saved": true, "type": "struct",
			"default": {"level": 4}, "fields": [{"name": "level", "doc": "", "default": 4, "saved": true, "type": "int"}]}`},
		{all.Resources, `{"name": "game.Backpack", "goType": "core_test.Backpack", "version": 5, "doc": "", "presentation": false, "saved": true, "type": "struct",
			"default": {"items": []}, "fields": [{"name": "items", "doc": "", "default": [], "saved": true, "type": "list", "goType": "[]string", "elem": {"type": "string"}}]}`},
		{all.Commands, `{"name": "core.spawnPrefab", "doc": "Spawns a copy of a prefab.", "deferred": true,
			"args": [{"name": "prefab", "doc": "The prefab's path.", "type": "string", "format": "prefab", "asset": true, "saved": true}]}`},
		{all.Events, `{"name": "game.Died", "goType": "core_test.died", "version": 1, "doc": "", "presentation": false, "saved": false, "type": "struct", "default": {}}`},
		{all.Commands, `{"name": "game.count", "doc": "Counts jars.", "deferred": false, "args": [], "result": {"type": "int"}}`},
		{all.Commands, `{"name": "game.fill", "doc": "Adds jars.", "deferred": true,
			"args": [{"name": "jars", "doc": "", "type": "int", "min": 1, "max": 9, "saved": true}]}`},
	} {
		var got, want map[string]any
		must(t, json.Unmarshal([]byte(c.want), &want))
		for _, item := range c.list {
			if item["name"] == want["name"] {
				got = item
			}
		}
		equal(t, got, want)
	}
	equal(t, all.Inputs[0]["name"], "game.Pad")
}
