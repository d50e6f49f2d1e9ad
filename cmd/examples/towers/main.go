// Towers is the tower defence that docs/tutorial.md builds. Click beside the road to place a tower.
//
// It shows a data table, screens, a HUD, a save, scripted input, and a package of its own with a render pass.
package main

import (
	"embed"
	"io/fs"

	"github.com/weft-engine/weft/cmd/examples/towers/game"
	"github.com/weft-engine/weft/cmd/examples/towers/rings"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/userdata"
	"github.com/weft-engine/weft/packages/window"
)

func main() { core.Main(packages()...) }

// packages is what a project's weft.json would list.
func packages() []core.Package {
	return []core.Package{
		window.Package{Title: "Towers"}, userdata.Package{Game: "Weft Towers"}, actions.Package{},
		embedded{}, game.Package{}, rings.Package{},
	}
}

//go:embed assets
var files embed.FS

// embedded lets the example run from any folder.
type embedded struct{}

func (embedded) Info() core.Info { return core.Info{Name: "embedded"} }

func (embedded) Register(r *core.Registrar) {
	folder, err := fs.Sub(files, "assets")
	if err != nil {
		r.Fail(err)
		return
	}
	core.Needed[assets.Library](r).Mount(folder)
}
