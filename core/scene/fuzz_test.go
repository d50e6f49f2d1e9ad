package scene_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
)

// A scene is either refused by the name of a file, or loads with no more than warnings and has a dump that loads alike.
func FuzzLoad(f *testing.F) {
	for _, text := range []string{plainForms, linked, fleet()[mainScene], levels()[mainScene], armoured(1, `{"components": {"extra.Armour": {"percent": 5}}}`)} {
		f.Add(text, entities(`{"name": "top", "components": {"lua.Script": {"a": [1]}}}`, `{"name": "under", "id": 1}`))
	}
	for entity := range wrongEntities {
		f.Add(besideOther(entity), entities(`{"name": "top"}`, `{"name": "under"}`))
	}
	// Most inputs are refused, which one game can do for them all.
	given, mainFile, prefabFile := fleet(), new(fstest.MapFile), new(fstest.MapFile)
	given["hello.txt"] = ""
	library := archetypes.Resource[assets.Library](startWith(f, []string{"--watch=false"}, usual(aged, given.embedded())...).World())
	library.Mount(fstest.MapFS{mainScene: mainFile, "pair.prefab.json": prefabFile})
	f.Fuzz(func(t *testing.T, main, prefab string) {
		mainFile.Data, prefabFile.Data = []byte(main), []byte(prefab)
		if _, err := library.Examine(mainScene); err != nil {
			lacks(t, err.Error(), "loader panicked")
			if _, placed := errors.AsType[*document.Error](err); !placed {
				t.Errorf("no file is named: %v", err)
			}
			return
		}
		given[mainScene], given["pair.prefab.json"] = main, prefab
		g := startWith(t, []string{"--watch=false", "--scene", mainScene}, usual(aged, given.embedded())...)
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
