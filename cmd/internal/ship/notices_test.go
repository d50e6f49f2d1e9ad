package ship

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/weft-engine/weft/cmd/internal/gobuild"
)

func TestNotices(t *testing.T) {
	root, files := t.TempDir(), fstest.MapFS{}
	for name, text := range map[string]string{
		"game/LICENSE": "UNWANTED", "game/fonts/OFL.txt": "font terms", "game/fonts/mono.ttf": string(gomono.TTF), "game/fonts/bad.otf": "UNWANTED",
		"a/LICENSE.md": "shared terms\r\n", "a/license.go": "UNWANTED", "a/used/COPYING": "inner terms", "a/unused/LICENSE": "UNWANTED",
		"vendor/b.org/b/MIT-LICENSE": "shared terms", "vendor/b.org/b/c/lib/NOTICE": "terms of C", "bare/a.go": "",
		"image/LICENSE": "image terms", "image/font/gofont/ttfs/README": "by a foundry",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	in := func(name string) string { return filepath.Join(root, name) }
	module := func(path, dir string) *gobuild.Module {
		return &gobuild.Module{Path: path, Version: "v1", Dir: in(dir)}
	}
	n := notices{}
	unlicensed := n.addProgram(gobuild.Program{
		{ImportPath: "fmt", Standard: true},
		{ImportPath: "a.org/a/used/deep", Dir: in("a/used/deep"), Module: module("a.org/a", "a")},
		{ImportPath: "b.org/b/c", Dir: in("vendor/b.org/b/c"), CgoFiles: []string{"c.go"}, Module: &gobuild.Module{Path: "b.org/b", Version: "v2"}},
		{ImportPath: "bare.org", Dir: in("bare"), Module: module("bare.org", "bare")},
		{ImportPath: "golang.org/x/image/font/gofont/goregular", Dir: in("image/font/gofont/goregular"), Module: module("golang.org/x/image", "image")},
		{ImportPath: "game", Dir: in("game"), EmbedFiles: []string{"fonts/mono.ttf", "fonts/bad.otf"}, Module: &gobuild.Module{Path: "game", Dir: in("game"), Main: true}},
	})
	text := n.String()
	for _, once := range []string{
		"a.org/a v1: LICENSE.md\nb.org/b v2: MIT-LICENSE\n", "shared terms", "inner terms", "terms of C", "font terms", "by a foundry", "game: fonts/mono.ttf",
	} {
		if strings.Count(text, once) != 1 {
			t.Errorf("want %q once in:\n%s", once, text)
		}
	}
	if strings.Contains(text, "UNWANTED") || !strings.Contains(text, "Bigelow & Holmes") || !slices.Equal(unlicensed, []string{"bare.org"}) {
		t.Errorf("with no licence: %q; the notices:\n%s", unlicensed, text)
	}
}
