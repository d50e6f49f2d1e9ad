// Package transform3d places entities in space, alone or under a parent.
//
// [Position], [Rotation] and [Scale] are separate components, and an absent one changes nothing. The hierarchy is that of
// package transform: under a transform.Parent they are relative to it, and [Global] gives the result in the world.
package transform3d

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/transform"
)

// Package adds the components, and their blending between ticks.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "transform3d", Needs: []core.Package{transform.Package{}}}
}

// Register adds the components, their blending and the package's commands.
func (Package) Register(r *core.Registrar) {
	core.Component[Position](r, core.Doc("Where an entity is in space, relative to its parent."))
	core.Component[Rotation](r, core.Doc("How an entity is turned in space, relative to its parent."))
	core.Component[Scale](r, core.Doc("How an entity is stretched in space, relative to its parent."), core.Default(Scale{X: 1, Y: 1, Z: 1}))
	core.Require[Rotation, Position](r)
	core.Require[Scale, Position](r)

	core.Component[previous](r, core.Doc("The pose one tick ago."), core.Presentation(), core.Hidden())
	core.Component[Drawn](r, core.Doc("Where an entity is drawn in this frame."), core.Presentation(), core.Hidden())
	core.Component[Shown](r, core.Doc("What is drawn in place of an entity's own position or rotation."), core.Presentation(), core.Hidden())
	core.Require[Position, previous](r)
	core.Require[Position, Drawn](r)
	r.BeforeBlend(remember)
	r.BeforeDraw(new(placer).place)

	r.Command("teleport", "Moves an entity without showing it on the way.", teleport)
	r.Command("face", "Turns an entity by angles, from facing north.", face)
	r.Command("lookAt", "Turns an entity, upright, to look at a point of the world.", lookAt)
	r.Command("global", "Returns an entity's place in the world.", global)
}
