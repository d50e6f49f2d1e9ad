package editor_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/transform"
)

func sway(rows *archetypes.Rows[struct {
	Sway     *Sway
	Position *transform.Position
}],
) {
	for row := range rows.All() {
		row.Sway.Ticks++
		row.Position.X++
	}
}

const keep = `// The keep, by night.
{
  "resources": {"moat.Depth": {"feet": 9}},
  "entities": [
    // The way in.
    {"name": "gate", "components": {"transform.Position": {"x": 1e2}, "moat.Bridge": {"down": true}}},
    {"name": "sentry", "parent": "gate", "components": {
      "transform.Position": {"x": 5, "y": 0.50}, // on the step
      "fort.Guard": {"ward": "gate", "rounds": [{"post": "tower/flag"}]},
      "fort.Armour": {"percent": 40},
    }},
    {"name": "tower", "prefab": "tower.prefab.json", "components": {"motion.Velocity": {"x": 60}}}, // it drifts
    {"components": {"fort.Armour": {"percent": 10}}}
  ]
}
`

const tower = `{"entities": [
  {"name": "tower", "components": {"sprite.Sprite": {"width": 20, "height": 40}}},
  {"name": "flag", "components": {"transform.Position": {"y": 30}, "sprite.Sprite": {"width": 8, "height": 8}}}
]}`

func startKeep(t *testing.T) *rig {
	t.Helper()
	return start(t, map[string]string{"keep.scene.json": keep, "tower.prefab.json": tower}, "--edit --scene keep.scene.json", fort{})
}

// changes checks that the scene's text is the keep's with some replacements, and then undoes back to it.
func (r *rig) changes(pairs ...string) {
	r.t.Helper()
	r.equal(r.text(), strings.NewReplacer(pairs...).Replace(keep))
	for r.do("state", nil).Undo != "" {
		r.do("undo", nil)
	}
	r.equal(r.text(), keep)
}

func TestAnEditChangesOnlyWhatItMust(t *testing.T) {
	r := startKeep(t)
	r.do("set", `{"entities": ["@sentry"], "type": "transform.Position", "path": ["x"], "value": 6}`)
	r.equal(inWorld[transform.Position](r, "sentry"), "{6 0.5}")
	r.changes(`"x": 5,`, `"x": 6,`)

	r.do("set", `{"entities": ["@sentry"], "type": "fort.guard", "value": {"stance": "alert", "cloak": "#ff8000", "health": 50}}`)
	r.do("set", `{"entities": ["@sentry"], "type": "fort.Guard", "path": ["rounds", 0, "wait"], "value": 2}`)
	r.changes(`[{"post": "tower/flag"}]}`, `[{"post": "tower/flag", "wait": 2}], "stance": "alert", "cloak": "#ff8000"}`)

	r.do("add", `{"entities": ["@sentry"], "type": "motion.Spin", "value": {"speed": 2}}`)
	r.do("remove", `{"entities": ["@gate"], "type": "moat.Bridge"}`)
	r.changes("40},\n", "40},\n      \"motion.Spin\": {\"speed\": 2},\n", `, "moat.Bridge": {"down": true}`, "")

	r.do("set", `{"entities": ["@flag"], "type": "sprite.Sprite", "path": ["width"], "value": 9}`)
	r.do("remove", `{"entities": ["@tower"], "type": "sprite.Sprite"}`)
	r.do("rename", `{"entity": "@flag", "name": "banner"}`)
	r.changes(`{"x": 60}}}`, `{"x": 60}, "sprite.Sprite": null}, "overrides": {"flag": {"components": {"sprite.Sprite": {"width": 9}}, "name": "banner"}}}`)

	// What Startup gave the resource would be lost if only the one field were written.
	r.do("set", `{"type": "fort.Rules", "path": ["boss"], "value": "s4"}`)
	r.changes(`{"feet": 9}}`, `{"feet": 9}, "fort.Rules": {"lives": 3, "waves": 7, "boss": 1}}`, `{"components": {"fort.Armour": {"p`, `{"id": 1, "components": {"fort.Armour": {"p`)

	r.do("set", `{"entities": ["@sentry"], "type": "fort.Armour", "path": ["weight"], "value": 3}`)
	r.changes(`{"percent": 40}`, `{"fraction": 0.4, "weight": 3}`, `{"percent": 10}`, `{"fraction": 0.1, "weight": 0}`,
		"  ]\n}", "  ],\n  \"versions\": {\n    \"fort.Armour\": 2\n  }\n}")
}

func TestReferencesFollow(t *testing.T) {
	r := startKeep(t)
	r.do("rename", `{"entity": "@gate", "name": "<b>\"door\""}`)
	r.do("rename", `{"entity": "@tower", "name": "spire"}`)
	r.changes(`"gate"`, `"<b>\"door\""`, `"name": "tower"`, `"name": "spire"`, "tower/flag", "spire/flag")

	r.do("rename", `{"entity": "s4", "name": "gate"}`)
	r.changes(`{"name": "gate"`, `{"id": 1, "name": "gate"`, `"parent": "gate"`, `"parent": 1`, `"ward": "gate"`, `"ward": 1`,
		`{"components": {"fort.Armour": {"p`, `{"name": "gate", "components": {"fort.Armour": {"p`)

	r.do("delete", `{"entities": ["@tower"]}`)
	r.changes(`"tower/flag"`, "null", keep[strings.Index(keep, `    {"name": "tower"`):strings.Index(keep, `    {"components"`)], "")

	copies := r.do("duplicate", `{"entities": ["@gate", "@sentry"]}`).Selection
	if len(copies) != 1 || !strings.Contains(r.value("@sentry 2", "fort.Guard"), `"ward":"`+copies[0]+`","rounds":[{"post":"s3/flag"`) {
		t.Errorf("the copies are %v, in\n%s", copies, r.text())
	}
	r.do("delete", nil)
	r.changes()
}

func TestAReferenceInAComponentThatIsNotLinkedIsLeftAlone(t *testing.T) {
	const text = `{"entities": [{"name": "gate"}, {"parent": "g\u0061te", "components": {"moat.Bridge": {"to": "gate"}}}]}`
	r := start(t, map[string]string{"a.scene.json": text}, "--edit --scene a.scene.json", fort{})
	r.do("rename", `{"entity": "@gate", "name": "door"}`)
	r.equal(r.text(), `{"entities": [{"name": "door"}, {"parent": "door", "components": {"moat.Bridge": {"to": "gate"}}}]}`)
}

func TestHandlesAndParents(t *testing.T) {
	r := startKeep(t)
	r.do("transform", `{"entities": ["@gate", "@sentry"], "rotate": 1.5707964, "scale": {"x": 2, "y": 2}, "pivot": {"x": 0, "y": 0}}`)
	r.equal(r.value("@gate", "transform.Position")+r.value("@gate", "transform.Scale"), `{"x":0,"y":200}{"x":2,"y":2}`)
	for _, x := range []int{1, 30, 8} {
		r.do("transform", object{"entities": []string{"@sentry"}, "move": object{"x": x}, "merge": "drag"})
	}
	r.equal(inWorld[transform.Position](r, "sentry"), "{5 -3.5}")
	r.do("reparent", `{"entities": ["@sentry"], "before": "@gate"}`)
	r.equal(r.value("@sentry", "transform.Position")+r.value("@sentry", "transform.Rotation"), `{"x":7,"y":210}{"angle":1.570796}`)
	r.equal(call[struct{ Rows []struct{ Name string } }](r, "hierarchy", nil).Rows, "[{keeper} {sentry} {gate} {tower} {flag} {}]")

	r.do("undo", nil)
	r.equal(r.do("undo", nil).Undo, `Scale "gate"`)
	r.equal(inWorld[transform.Position](r, "sentry"), "{5 0.5}")
	r.do("redo", nil)
	r.equal(inWorld[transform.Position](r, "sentry"), "{5 -3.5}")
}

func TestBadValuesChangeNothing(t *testing.T) {
	r := startKeep(t)
	set := func(field, value string) string {
		return `{"entities": ["@keeper", "@sentry"], "type": "fort.Guard", "path": [` + field + `], "value": ` + value + "}"
	}
	for _, c := range [][3]string{
		{"set", set(`"health"`, "101"), "health: 101 is above the maximum, 100"},
		{"set", `{"entities": ["@gate"], "type": "transform.Position", "value": {"x": "NaN"}}`, "NaN is not"},
		{"create", `{"at": {"x": 1e300}}`, "too large"},
		{"set", set(`"helth"`, "1"), `did you mean "health"?`},
		{"set", set(`"stance"`, `"asleep"`), "is not one of"},
		{"set", set(`"rank"`, "2"), "closed to editors"},
		{"set", set(`"rounds", 7`, "{}"), `there is no "7"`},
		{"set", set(`"ward"`, `"@keeper"`), "the scene cannot refer to it"},
		{"set", set(`"ward"`, strings.Repeat("[", 500)), "deep"},
		{"set", `{"entities": ["@tower"], "type": "sprite.Sprite", "value": {"image": "../../etc/passwd"}}`, "sprite.Sprite"},
		{"set", `{"entities": ["s99"], "type": "fort.Guard", "value": {}}`, `no entity "s99"`},
		{"set", `{"entites": ["@gate"]}`, `did you mean "entities"?`},
		{"step", `{"ticks": "two"}`, "ticks: expected integer"},
		{"remove", `{"entities": ["@tower"], "type": "transform.Position"}`, "needs its transform.Position"},
		{"reparent", `{"entities": ["@gate"], "parent": "@sentry"}`, "under itself"},
		{"delete", `{"entities": ["@flag"]}`, "part of a prefab"},
		{"delete", `{"entities": ["@keeper"]}`, "made by code"},
		{"transform", `{"entities": ["@gate"], "move": {"x": 3e38}, "scale": {"x": 3e38, "y": 3e38}}`, "too large"},
		{"create", `{"asset": "keep.scene.json"}`, "cycle"},
		{"call", `{"command": "fort.flee"}`, "reaches outside"},
		{"call", `{"command": "fort.heal", "args": {"entity": "@gate"}}`, "has no fort.Guard"},
		{"undo", "", "nothing to undo"},
		{"sett", "", `did you mean "set"?`},
	} {
		r.refuses(c[0], c[1], c[2])
	}
}

func TestCommandsAreWrittenIntoTheScene(t *testing.T) {
	r := startKeep(t)
	r.equal(call[object](r, "call", `{"command": "transform.global", "args": {"entity": "@sentry"}}`)["position"], "map[x:105 y:0.5]")
	r.do("call", `{"command": "fort.heal", "args": {"entity": "@sentry"}}`)
	r.changes(`flag"}]}`, `flag"}], "health": 100}`)

	r.do("call", `{"command": "fort.muster", "args": {"ward": "@flag"}}`)
	if text := r.text(); !strings.Contains(text, `"boss": "captain"`) || !strings.Contains(text, `"ward": "tower/flag"`) {
		t.Errorf("the captain is not in\n%s", text)
	}
	r.equal(r.do("undo", nil).Entities, 6)
	r.changes()
}

// randomEdit may be refused, which then must change nothing.
func randomEdit(r *rig, random *rand.Rand) (string, object) {
	rows := call[struct{ Rows []struct{ ID string } }](r, "hierarchy", nil).Rows
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	one := func() string { return rows[random.IntN(len(rows))].ID }
	some, number := []string{one(), one()}[:1+random.IntN(2)], random.IntN(100)
	component := pick("fort.Guard", "fort.Armour", "transform.Rotation", "motion.Velocity", "sprite.Sprite", "core.Disabled", "moat.Bridge")
	merge := pick("", "a", "a", "b")
	switch random.IntN(14) {
	case 0:
		return "create", object{"name": pick("", "gate", "a/b", "é\n"), "parent": pick("", one()), "asset": pick("", "tower.prefab.json"), "at": object{"x": number}}
	case 1:
		return "duplicate", object{"entities": some}
	case 2:
		return "delete", object{"entities": some[:1]}
	case 3:
		return "rename", object{"entity": one(), "name": pick("", "gate", "tower", "1", "a/b", "flag")}
	case 4:
		return "reparent", object{"entities": some, "parent": pick("", one()), "before": pick("", "end", one())}
	case 5, 6:
		return "add", object{"entities": some, "type": component}
	case 7:
		return "remove", object{"entities": some, "type": component}
	case 8:
		return "set", object{"entities": some[:1], "type": "fort.Guard", "value": object{"ward": one(), "rounds": []object{{"post": one()}}}, "merge": merge}
	case 9:
		return "set", object{"entities": some[:1], "type": "fort.Armour", "value": object{"weight": number}, "merge": merge}
	case 10:
		return "set", object{"type": "fort.Rules", "value": object{"boss": one(), "lives": number}, "merge": merge}
	case 11:
		return "call", object{"command": "fort.muster", "args": object{"ward": one()}}
	}
	return "transform", object{"entities": some, "move": object{"x": number}, "rotate": float64(number%3) / 2, "merge": merge}
}

func (r *rig) dump() string {
	var text strings.Builder
	r.must(r.Dump(&text))
	return text.String()
}

func TestAnyEditsUndoneRestoreTheSameBytes(t *testing.T) {
	seeds := 6
	if os.Getenv("WEFT_FULL") != "" {
		seeds = 100
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			file := []string{keep, "\ufeff" + strings.ReplaceAll(keep, "\n", "\r\n")}[seed%2]
			r := start(t, map[string]string{"keep.scene.json": file, "tower.prefab.json": tower}, "--edit --scene keep.scene.json", fort{})
			random, world, done := rand.New(rand.NewPCG(uint64(seed), 12)), r.dump(), 0
			for range 40 {
				before := r.text()
				method, args := randomEdit(r, random)
				if random.IntN(8) == 0 {
					method, args = []string{"undo", "undo", "redo"}[random.IntN(3)], nil
				}
				if random.IntN(12) == 0 {
					method, args = "abandon", object{"merge": "a"}
				}
				// The scene's own reader must never be the one to find that an edit has gone wrong.
				if _, refusal := r.try(method, args); refusal == "" {
					done++
				} else if r.text() != before || strings.Contains(refusal, "scene.json") || strings.Contains(refusal, "panic") {
					t.Fatalf("%s %v: %s\nfrom\n%s\nto\n%s", method, args, refusal, before, r.text())
				}
				// Whatever was changed in place must be what the text says. The other runs let such changes pile up.
				if seed%3 == 0 {
					shown := r.dump()
					r.do("stop", nil)
					r.equal(r.dump(), shown)
				}
			}
			if done < 15 {
				t.Fatalf("only %d edits were taken", done)
			}
			edited, shown := r.text(), r.dump()
			r.do("stop", nil)
			r.equal(r.dump(), shown)
			r.do("save", nil)
			saved, steps := r.read("keep.scene.json"), 0
			for ; r.do("state", nil).Undo != ""; steps++ {
				r.do("undo", nil)
			}
			r.do("save", nil)
			r.equal(r.read("keep.scene.json"), file)
			r.equal(r.dump(), world)
			for range steps {
				r.do("redo", nil)
			}
			r.equal(r.text(), edited)
			r.write("keep.scene.json", saved)
			app, err := core.New([]string{"--assets", r.dir, "--scene", "keep.scene.json"}, fort{})
			r.must(err)
			r.must(app.Close())
		})
	}
}
