package actions_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
)

// FuzzFile loads a file beside the contexts that the game declares.
func FuzzFile(f *testing.F) {
	f.Add(duck)
	f.Add(`{"contexts": [{"name": "a", "off": true, "blocks": true, "actions": [{"name": "b", "buttons": ["space", "z"], "others": [["s"], []]}, {"name": "c"}],
		"axes": [{"name": "d", "left": "b", "right": "c", "up": "c", "down": "b"}]}, {"name": "e"}]}`)
	app, err := core.New([]string{"--headless", "--watch=false", "--data-dir", f.TempDir()}, new(game))
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = app.Close() })
	const name = "controls.actions.json"
	library, file := archetypes.Resource[assets.Library](app.World()), new(fstest.MapFile)
	library.Mount(fstest.MapFS{name: file})
	f.Fuzz(func(t *testing.T, text string) {
		file.Data = []byte(text)
		examined, err := library.Examine(name)
		if err == nil {
			_, err = examined.Inspect()
		}
		if err != nil && (!strings.Contains(err.Error(), name) || strings.Contains(err.Error(), "loader panicked")) {
			t.Fatal(err)
		}
	})
}
