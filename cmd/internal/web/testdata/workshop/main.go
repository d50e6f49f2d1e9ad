// Workshop is a game for the editor's tests, with a system that can be made to fail.
package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/diagnostics"
	"github.com/weft-engine/weft/packages/editor"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/tilemap/autotile"
	"github.com/weft-engine/weft/packages/tilemap/tiled"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/motion"
)

func main() { core.Main(workshop{}) }

type workshop struct{}

// A Fuse fails the game.
type Fuse struct {
	Tick uint64 `doc:"When it blows."`
}

func (workshop) Info() core.Info {
	return core.Info{Name: "workshop", Needs: []core.Package{
		motion.Package{}, sprite.Package{}, tiled.Package{}, autotile.Package{}, mesh.Package{}, diagnostics.Package{}, editor.Package{},
	}}
}

func (workshop) Register(r *core.Registrar) {
	core.Component[Fuse](r, core.Doc("Fails the game."))
	r.System(phases.ScriptExec, burn)
}

func burn(t core.Time, fuses *archetypes.Rows[struct{ Fuse *Fuse }]) {
	for row := range fuses.All() {
		if row.Fuse.Tick == t.Tick {
			panic("the <b>fuse</b> has blown")
		}
	}
}
