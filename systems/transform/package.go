// Package transform places entities in the plane, alone or under a parent.
//
// [Position], [Rotation] and [Scale] are separate components, and an absent one changes nothing. Under a [Parent] they
// are relative to it; [Global] gives the result in the world.
package transform

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
)

// Package adds the transform components, and their blending between ticks.
type Package struct{}

// Info names the package.
func (Package) Info() core.Info { return core.Info{Name: "transform"} }

// Register adds the components, their blending and the package's commands.
func (Package) Register(r *core.Registrar) {
	core.Component[Position](r, core.Doc("Where an entity is, relative to its parent."))
	core.Component[Rotation](r, core.Doc("How an entity is turned, relative to its parent."))
	core.Component[Scale](r, core.Doc("How an entity is stretched, relative to its parent."), core.Default(Scale{X: 1, Y: 1}))
	core.Component[Parent](r, core.Doc("The entity that this one moves with, and is despawned with."),
		core.Relation(archetypes.Owned), core.SceneKey("parent"))
	core.Require[Parent, Position](r)

	unknown := geom.Vec2{X: nan(), Y: nan()}
	forDrawing[Position](r, PreviousPosition(unknown), "The position one tick ago.")
	forDrawing[Rotation](r, PreviousRotation{Angle: nan()}, "The rotation one tick ago.")
	forDrawing[Scale](r, PreviousScale(unknown), "The scale one tick ago.")
	forDrawing[Parent](r, previousParent{}, "The parent one tick ago.")
	forDrawing[Parent](r, Drawn{}, "Where a child is drawn in this frame.")

	core.Event[Teleported](r, core.Doc("An entity was moved without being shown on the way."), core.Presentation())
	r.BeforeBlend(remember)
	core.OnRemove[Parent](r, forget, core.Presentation())
	r.BeforeDraw(new(placer).placeChildren)

	r.Command("teleport", "Moves an entity without showing it on the way.", teleport)
	r.Command("setParent", "Puts an entity under another, or under none.", setParent)
	r.Command("global", "Returns an entity's place in the world.", global)
}

func forDrawing[Owner, T any](r *core.Registrar, initial T, doc string) {
	core.Component[T](r, core.Doc(doc), core.Default(initial), core.Presentation(), core.Hidden())
	core.Require[Owner, T](r)
}

type teleportArgs struct {
	Entity archetypes.Entity `doc:"The entity to move."`
	To     Position          `doc:"Its new position, relative to its parent."`
}

func teleport(args teleportArgs, c *archetypes.Commands) { Teleport(c, args.Entity, args.To) }

type setParentArgs struct {
	Entity archetypes.Entity `doc:"The child."`
	Parent archetypes.Entity `doc:"The new parent, or none."`
}

func setParent(args setParentArgs, c *archetypes.Commands) {
	if args.Parent == 0 {
		archetypes.Remove[Parent](c, args.Entity)
	} else {
		archetypes.Add(c, args.Entity, Parent{args.Parent})
	}
}

type globalArgs struct {
	Entity archetypes.Entity `doc:"The entity to look at."`
}

func global(args globalArgs, g *Global) (Pose, error) {
	pose, ok := g.Of(args.Entity)
	if !ok {
		return Pose{}, fmt.Errorf("entity %v: %w", args.Entity, archetypes.ErrInvalidEntity)
	}
	return pose, nil
}
