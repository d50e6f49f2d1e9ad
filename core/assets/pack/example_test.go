package pack_test

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/pack"
	"github.com/weft-engine/weft/packages/sprite"
)

// A game has its packed bytes from go:embed, or from a download.
type game struct{ packed []byte }

func (game) Info() core.Info { return core.Info{Name: "game", Needs: []core.Package{sprite.Package{}}} }

func (g game) Register(r *core.Registrar) {
	files, err := pack.New("game.pack", bytes.NewReader(g.packed), int64(len(g.packed)))
	if err != nil {
		r.Fail(err)
		return
	}
	core.Needed[assets.Library](r).Mount(files)
}

func writePack(out io.Writer, folder string, packages ...core.Package) error {
	app, err := core.New([]string{"--assets", folder, "--check"}, packages...)
	if err != nil {
		return err
	}
	defer app.Close()
	library := archetypes.Resource[assets.Library](app.World())
	files, err := library.Files()
	if err != nil {
		return err
	}
	return pack.Write(out, files, library.Examine)
}

func Example() {
	check := func(err error) {
		if err != nil {
			log.Panic(err)
		}
	}
	folder, err := os.MkdirTemp("", "assets")
	check(err)
	defer func() { _ = os.RemoveAll(folder) }()
	check(os.WriteFile(filepath.Join(folder, "main.scene.json"), []byte(`{"entities": [{"name": "hero"}]}`), 0o666))

	var packed, dump bytes.Buffer
	check(writePack(&packed, folder, sprite.Package{}))
	app, err := core.New([]string{"--scene", "main.scene.json"}, game{packed.Bytes()})
	check(err)
	defer app.Close()
	check(app.Dump(&dump))
	fmt.Println(bytes.Contains(dump.Bytes(), []byte(`"name": "hero"`)))
	// Output: true
}
