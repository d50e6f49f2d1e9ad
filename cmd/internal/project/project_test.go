package project

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
)

// The engine keeps its own search to itself, so this holds the two together.
func TestTheRootIsTheOneThatAGameFinds(t *testing.T) {
	for _, folders := range [][]string{{"assets"}, {"Assets"}, {"ASSETS", "Assets", "assets"}, {"assets.pack", "Assets"}} {
		t.Chdir(t.TempDir())
		for _, folder := range folders {
			must(0, os.MkdirAll(filepath.Join(folder, "levels"), 0o777))
			must(0, os.WriteFile(filepath.Join(folder, "a.txt"), nil, 0o666))
		}
		app := must(core.New(nil))
		want := Real(filepath.Dir(must(archetypes.Resource[assets.Library](app.World()).OnDisk("a.txt"))))
		must(0, app.Close())

		must(0, os.WriteFile("go.mod", []byte("module game\n"), 0o666))
		must(0, os.WriteFile("main.go", []byte("package main\n"), 0o666))
		around, _ := Around(filepath.Join(want, "levels"))
		for way, got := range map[string]string{
			"DefaultRoot": DefaultRoot(), "FolderIn": FolderIn("."), "Assets": Assets("."), "Around": around, "Open": must(Open(".")).Assets,
		} {
			if Real(got) != want {
				t.Errorf("among %q, %s gives %q, and a game reads %q", folders, way, got, want)
			}
		}
	}
}
