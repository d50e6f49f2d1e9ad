// Package game holds the rules of the game.
package game

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

// Package is the game. It is a package like any of the engine's.
type Package struct{}

// Info names the package, and lists those that its code uses.
func (Package) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{transform.Package{}}}
}

// Register lists all that the game adds: its components, and its systems in the order in which they run.
func (Package) Register(r *core.Registrar) {
	core.Component[Spin](r, core.Doc("Turns by itself."), core.Default(Spin{Speed: 1}))
	core.Require[Spin, transform.Rotation](r)

	r.System(phases.Startup, begin)
	r.System(phases.ScriptExec, spin)
}

func begin(scenes *scene.Stack) { scenes.Replace(scenes.Handle("main.scene.json")) }
