package scene_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/weft-engine/weft/core"
	"pgregory.net/rapid"
)

// validator checks the game's schema against that of schemas, and returns a way to check scenes against it.
func validator(t *testing.T, g run) func(text string) error {
	t.Helper()
	var out bytes.Buffer
	must(t, g.SceneSchema(&out))
	source, err := jsonschema.UnmarshalJSON(&out)
	must(t, err)
	c := jsonschema.NewCompiler()
	must(t, c.AddResource("scene.schema.json", source))
	compiled, err := c.Compile("scene.schema.json")
	must(t, err)
	return func(text string) error {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		must(t, err)
		return compiled.Validate(value)
	}
}

type Odd struct {
	Mood  **Mood
	Kids  []Odd
	Large uint64
}

func TestTheSchemaTakesGoodScenes(t *testing.T) {
	validate := validator(t, start(t, nil, aged, pack{"odd", func(r *core.Registrar) { core.Component[Odd](r) }}))
	good := []string{
		plainForms, linked, `{"$schema": "scene.schema.json"}`, armoured(3, `{"team": "red", "components": {"extra.Armour": {"front": 1}}}`),
		entities(`{"components": {"odd.Odd": {"mood": null, "kids": [{"mood": "calm"}], "large": 18446744073709551615}, "gamer.Tag": 1}}`),
	}
	for _, f := range []files{fleet(), levels()} {
		for _, text := range f {
			good = append(good, text)
		}
	}
	for _, text := range good {
		if err := validate(text); err != nil {
			t.Errorf("%v\n%s", err, text)
		}
	}
	rapid.Check(t, func(t *rapid.T) { must(t, validate(randomGame(t).dump())) })
}

func TestTheSchemaOfAGameWithNoPackages(t *testing.T) {
	must(t, validator(t, startWith(t, nil))(plainForms))
}

func TestTheSchemaRefusesBadScenes(t *testing.T) {
	validate := validator(t, start(t, nil))
	must(t, validate(besideOther(`{}`)))
	bad := []string{
		`[]`, `{"version": 2}`, `{"entites": []}`, `{"resources": {"game.Stats": {}}}`, `{"resources": {"game.Rules": {"gravity": 0}}}`,
		`{"versions": {"game.Stats": 2}}`, `{"versions": {"lua.Script": "new"}}`, `{"assets": {"a.txt": 1}}`,
	}
	for entity := range wrongShapes {
		bad = append(bad, besideOther(entity))
	}
	for _, text := range bad {
		if validate(text) == nil {
			t.Errorf("the schema takes %s", text)
		}
	}
}

func TestTheSchemaHasDocsAndDefaults(t *testing.T) {
	var first, second bytes.Buffer
	must(t, start(t, nil).SceneSchema(&first))
	must(t, start(t, nil).SceneSchema(&second))
	equal(t, first.String(), second.String())
	type shape struct {
		Description string
		Default     any
		Properties  map[string]shape
	}
	var all struct{ Definitions map[string]shape }
	must(t, json.Unmarshal(first.Bytes(), &all))
	stats := all.Definitions["components"].Properties["game.Stats"]
	equal(t, stats.Description, "How a creature fares.")
	equal(t, stats.Properties["hp"], shape{Description: "Hit points.", Default: 10.0})
}
