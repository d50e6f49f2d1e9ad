package movingai_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/navigation/movingai"
)

func TestSourceMapsAreLeftAlone(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"a.js.map": `{"version": 3, "mappings": ""}`, "b.map": ")]}'\n{}", "cut.map": "type octile\nheight 2\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	app, err := core.New([]string{"--assets", dir}, movingai.Package{})
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	library := archetypes.Resource[assets.Library](app.World())
	if problems := library.Check(nil); len(problems) != 1 || !strings.HasPrefix(problems[0].Error(), "cut.map") {
		t.Errorf("the problems are %v", problems)
	}
	if x, err := library.Examine("a.js.map"); err != nil || x.Kind != "" {
		t.Errorf("a source map is %+v, %v", x, err)
	}
}
