package tiled_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/pack"
)

func TestAPackedImageWithNoSizeIsMeasured(t *testing.T) {
	library := archetypes.Resource[assets.Library](files{"a.tmx": tmx("")}.start(t).World())
	list, err := library.Files()
	must(t, err)
	packed, path := new(bytes.Buffer), filepath.Join(t.TempDir(), "assets.pack")
	must(t, pack.Write(packed, list, library.Examine))
	must(t, os.WriteFile(path, packed.Bytes(), 0o600))

	app, err := core.New([]string{"--assets", path}, game{})
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	set := load(t, app, "a.tmx").Tilesets[0]
	equal(t, "columns and tiles", []int{set.Columns, set.Count}, []int{2, 2})
}
