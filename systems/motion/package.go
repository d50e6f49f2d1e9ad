// Package motion moves and turns entities at steady rates, in the Physics phase.
package motion

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

// Velocity moves an entity, in units a second, in its parent's space. It converts to and from [geom.Vec2].
type Velocity geom.Vec2

// Spin turns an entity. Its angle is kept from -π to π.
type Spin struct {
	Speed float32 `doc:"Radians a second, counter-clockwise."`
}

// Package adds [Velocity] and [Spin].
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "motion", Needs: []core.Package{transform.Package{}}}
}

// Register adds the components, the systems "motion.move" and "motion.turn", and the command "motion.push".
func (Package) Register(r *core.Registrar) {
	core.Component[Velocity](r, core.Doc("Moves an entity, in units a second."))
	core.Require[Velocity, transform.Position](r)
	core.Component[Spin](r, core.Doc("Turns an entity."))
	core.Require[Spin, transform.Rotation](r)
	r.System(phases.Physics, move)
	r.System(phases.Physics, turn)
	r.Command("push", "Adds to an entity's velocity.", push)
}

type pushArgs struct {
	Entity archetypes.Entity `doc:"An entity that has a velocity."`
	By     Velocity          `doc:"What to add, in units a second."`
}

func push(args pushArgs, velocities *archetypes.Accessor[Velocity]) error {
	v, _ := velocities.Get(args.Entity)
	return velocities.Set(args.Entity, Velocity{X: v.X + args.By.X, Y: v.Y + args.By.Y})
}
