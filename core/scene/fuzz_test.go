package scene_test

import (
	"io"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/assets"
)

// A scene is either refused by the name of a file, or loads with no more than warnings and has a dump that loads alike.
func FuzzLoad(f *testing.F) {
	for _, text := range []string{plainForms, linked, fleet()[mainScene], levels()[mainScene], armoured(1, `{"components": {"extra.Armour": {"percent": 5}}}`)} {
		f.Add(text, entities(`{"name": "top", "components": {"lua.Script": {"a": [1]}}}`, `{"name": "under", "id": 1}`))
	}
	for entity := range wrongEntities {
		f.Add(besideOther(entity), entities(`{"name": "top"}`, `{"name": "under"}`))
	}
	f.Fuzz(func(t *testing.T, main, prefab string) {
		given := fleet()
		given[mainScene], given["pair.prefab.json"], given["hello.txt"] = main, prefab, ""
		g, err := launch(t, []string{"--watch=false", "--scene", mainScene}, usual(aged, given.embedded())...)
		if err != nil {
			lacks(t, err.Error(), "loader panicked")
			if !strings.Contains(err.Error(), ".json:") && !strings.Contains(err.Error(), ".txt:") {
				t.Errorf("no file is named: %v", err)
			}
			return
		}
		for _, problem := range g.Errors() {
			// A handle can be given by its number, and is then not checked.
			if !assets.IsWarning(problem) && !strings.Contains(main+prefab, "asset#") {
				t.Errorf("%v", problem)
			}
		}
		if err := g.Dump(io.Discard); err != nil {
			contains(t, err.Error(), "different versions")
			return
		}
		g.reload(given, usual(aged)...)
	})
}
