package tiled_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/tiled"
)

func TestCorpus(t *testing.T) {
	corpus := os.Getenv("WEFT_CORPUS")
	if corpus == "" {
		t.Skip("WEFT_CORPUS is not set")
	}
	data, err := os.ReadFile(filepath.Join(corpus, "expected.json"))
	must(t, err)
	var expected map[string]map[string]any
	must(t, json.Unmarshal(data, &expected))
	app, err := core.New([]string{"--assets", filepath.Join(corpus, "tiled")}, tiled.Package{}, text.Package{})
	must(t, err)
	defer app.Close()
	w, library, count := app.World(), archetypes.Resource[assets.Library](app.World()), 0
	for name, want := range expected {
		name, ours := strings.CutPrefix(name, "tiled/")
		if !ours {
			continue
		}
		count++
		x, err := library.Examine(name)
		must(t, err)
		facts, err := x.Inspect()
		must(t, err)
		var got any
		written, _ := json.Marshal(facts)
		if must(t, json.Unmarshal(written, &got)); !holds(got, want) {
			t.Errorf("%s gives %s, want %v", name, written, want)
		}
		if objects, isMap := want["objects"].(float64); isMap {
			e := w.Spawn(tilemap.Map{Source: assets.NewOf[tilemap.Source](w).Handle(name)})
			if must(t, app.Step(1)); w.Len() != 1+int(objects) {
				t.Errorf("%s spawns %d entities, want %v", name, w.Len()-1, objects)
			}
			must(t, w.Despawn(e))
		}
	}
	if problems := library.Check(nil); count == 0 || len(problems) != 1 || !strings.Contains(problems[0].Error(), "text is drawn without bold") {
		t.Errorf("%d files have facts, and a check of all reports %v", count, problems)
	}
}

// holds reports whether a JSON value is the wanted one, but for further keys in its objects.
func holds(got, want any) bool {
	switch want := want.(type) {
	case []any:
		items, ok := got.([]any)
		return ok && slices.EqualFunc(items, want, holds)
	case map[string]any:
		members, _ := got.(map[string]any)
		for key, value := range want {
			if !holds(members[key], value) {
				return false
			}
		}
		return true
	}
	return got == want
}
