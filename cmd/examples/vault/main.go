// Vault is a treasure hunt in three rooms. Walk with the arrow keys; Esc pauses, F5 saves, F8 loads, and L changes the
// language.
//
// It shows the content features together: embedded assets, rooms as scenes of nested prefabs with overrides, the scene
// stack, a persistent hero, a data table, string tables with plurals, saves and a setting. Run in its own folder, it
// reloads its files as you edit them, and with --editor 127.0.0.1:0 --edit it serves the editor on its first room.
package main

import (
	"embed"
	"io/fs"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/editor"
	"github.com/weft-engine/weft/packages/locale"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/packages/settings"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/tables"
	"github.com/weft-engine/weft/packages/userdata"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
)

//go:generate go run ./paint

//go:embed assets
var files embed.FS

func main() { core.Main(vault{}) }

type vault struct{}

func (vault) Info() core.Info {
	return core.Info{Name: "vault", Needs: []core.Package{
		window.Package{Title: "Vault"}, sprite.Package{}, input.Package{}, tables.Package{}, locale.Package{Default: "en"},
		userdata.Package{Game: "Weft Vault"}, saves.Package{}, settings.Package{}, editor.Package{},
	}}
}

func (vault) Register(r *core.Registrar) {
	folder, err := fs.Sub(files, "assets")
	if err != nil {
		r.Fail(err)
		return
	}
	core.Needed[assets.Library](r).Mount(folder)
	tables.Register(r, "tables/treasure.csv", Treasure{})
	settings.Add(r, Options{}, core.Presentation(), core.Doc("The player's choices."))
	core.Resource(r, News{}, core.Presentation(), core.Doc("The latest word on a save or a load."))

	core.Component[Hero](r, core.Doc("Walks with the arrow keys, and gathers treasure."))
	core.Component[Solid](r, core.Doc("Keeps the hero out."))
	core.Component[Door](r, core.Doc("Leads to another room."))
	core.Component[Chest](r, core.Doc("Opens when the hero comes near."))
	core.Component[Gem](r, core.Doc("Floats over the chest that has the same parent, until that is opened."))
	core.Component[Flame](r, core.Doc("Flickers through three frames."))
	core.Component[Label](r, core.Doc("Shows the entity's locale.Text in the pixel font."), core.Default(Label{Size: 1}))
	core.Component[Glyph](r, core.Presentation(), core.Doc("A sprite that shows one letter of a label."))
	core.Component[Bar](r, core.Presentation(), core.Doc("Shows how much of the next room has loaded."))

	core.OnAdd[Chest](r, checkChest)
	r.System(phases.Startup, begin)
	r.System(phases.Startup, spawnOverlay)
	r.System(phases.Startup, restoreLanguage)
	r.System(phases.PreUpdate, arrive)
	r.System(phases.PreUpdate, pause)
	r.System(phases.PreUpdate, quickSave)
	r.System(phases.ScriptExec, walk, phases.If(playing))
	r.System(phases.ScriptExec, enterDoors, phases.If(playing))
	r.System(phases.ScriptExec, openChests)
	r.System(phases.ScriptExec, countCoins)
	r.System(phases.Animation, floatGems)
	r.System(phases.Animation, flicker)
	r.System(phases.PreRender, switchLanguage)
	r.System(phases.PreRender, tellNews)
	r.System(phases.PreRender, drawLabels)
	r.System(phases.PreRender, drawBar)
}

func begin(stack *scene.Stack, prefabs *scene.Prefabs, look *render.Settings) {
	look.Background = render.RGB(14, 12, 26)
	prefabs.Spawn(prefabs.Handle("prefabs/hero.prefab.json"))
	prefabs.Spawn(prefabs.Handle("prefabs/screen.prefab.json"))
	stack.Replace(stack.Handle("rooms/hall.scene.json"))
}
