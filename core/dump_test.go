package core_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/transform"
)

func dump(t *testing.T, app *core.App) string {
	t.Helper()
	var out strings.Builder
	must(t, app.Dump(&out))
	if !json.Valid([]byte(out.String())) {
		t.Fatalf("not JSON:\n%s", &out)
	}
	return out.String()
}

func TestDumpOfNothing(t *testing.T) {
	equal(t, dump(t, start(t, "")), "{\n  \"version\": 1,\n  \"resources\": {},\n  \"entities\": []\n}\n")
}

func TestDump(t *testing.T) {
	app := start(t, "", game(func(r *registrar) {
		core.Component[Follows](r)
		core.Component[Life](r, core.Unsaved())
		core.Resource(r, Boxed[entity]{}, core.Named("Chosen"))
		core.Resource(r, Sparks{}, core.Presentation())
	}, transform.Package{}))
	w := app.World()
	veil := w.Spawn(core.Name("veil"), transform.Position{X: float32(math.NaN()), Y: float32(math.Inf(-1))})
	w.Spawn(core.Name("twin"), transform.Parent{Entity: veil})
	twin := w.Spawn(core.Name("twin"), archetypes.Disabled{}, Life{})
	gone := w.Spawn(core.Name("gone"))
	nameless := w.Spawn(Follows{gone})
	w.Spawn(Follows{twin}, Honey{})
	must(t, w.Despawn(gone))
	w.Spawn(archetypes.Presentation{}, core.Name("veil"))
	resource[Boxed[entity]](app).Value = nameless
	must(t, app.Step(3))

	equal(t, dump(t, app), `{
  "version": 1,
  "resources": {
    "game.Chosen": {"value": 2}
  },
  "entities": [
    {
      "name": "veil",
      "components": {
        "transform.Position": {"x": "NaN", "y": "-Infinity"}
      }
    },
    {
      "name": "twin",
      "parent": "veil",
      "components": {
        "transform.Position": {"x": 0, "y": 0}
      }
    },
    {
      "id": 1,
      "name": "twin",
      "components": {
        "core.Disabled": {}
      }
    },
    {
      "id": 2,
      "components": {
        "game.Follows": {"leader": null}
      }
    },
    {
      "components": {
        "game.Follows": {"leader": 1}
      }
    }
  ]
}
`)
	equal(t, fmt.Sprint(app.Errors()), "[the dump leaves out core_test.Honey; register it with core.Component]")
}

func TestEveryParentInADumpIsUnambiguous(t *testing.T) {
	app := start(t, "", transform.Package{})
	names := []core.Name{"", "1", "null", `"},{"`, "a\\", "line\nbreak\x00\x7f\u2028", "{", "[", "日本🐝", "\xff", "\ufffd", "x\xfe", "x\xfd"}
	for _, name := range names {
		app.World().Spawn(transform.Parent{Entity: app.World().Spawn(name)})
	}
	var scene struct {
		Entities []struct{ ID, Name, Parent any }
	}
	must(t, json.Unmarshal([]byte(dump(t, app)), &scene))
	for i, name := range names {
		equal(t, scene.Entities[2*i].Name, any(string([]rune(name))))
		var matches []int
		for at, e := range scene.Entities {
			if parent := scene.Entities[2*i+1].Parent; e.ID == parent || e.Name == parent {
				matches = append(matches, at)
			}
		}
		equal(t, matches, []int{2 * i})
	}
}

func TestDumpIsStableAndHasNoClock(t *testing.T) {
	plain, drawn := start(t, "", hive{}), start(t, "--executor parallel", hive{}, &screen{pace: tick})
	for range 50 {
		must(t, plain.Step(1))
		must(t, drawn.Advance(tick))
	}
	want, before := dump(t, plain), hash(t, drawn)
	equal(t, dump(t, drawn), want)
	equal(t, hash(t, drawn), before)

	var rolls []uint64
	still := start(t, "--seed 9", roller(&rolls, "game"))
	must(t, still.Step(5))
	equal(t, dump(t, still), dump(t, start(t, "")))
}

func TestASceneKeyWithASerializer(t *testing.T) {
	app := start(t, "", game(func(r *registrar) {
		core.Component[Mood](r, core.SceneKey("mood"))
		core.Serializer(r, "", func(m Mood) Honey { return Honey{int(m)} }, func(h Honey) (Mood, error) { return Mood(h.Jars), nil })
	}))
	app.World().Spawn(Mood(1))
	wantText(t, dump(t, app), `"mood": {"jars": 1}`)
}

func TestDumpNamesAnEndlessValue(t *testing.T) {
	app := start(t, "", game(func(r *registrar) { core.Component[Tree](r) }))
	loop := Tree{Kids: make([]Tree, 1)}
	loop.Kids[0] = loop
	e := app.World().Spawn(loop)
	wantError(t, app.Dump(io.Discard), "entity "+e.String(), "game.Tree", "points back at itself")
}
