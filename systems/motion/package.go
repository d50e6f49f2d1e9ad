// Package motion moves and turns entities in the Physics phase: at rates, along routes, and after each other.
// It also ends them after a time.
package motion

import (
	"fmt"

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

// Package adds motion.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "motion", Needs: []core.Package{transform.Package{}}}
}

// Register adds the components, the event "motion.Arrived", the command "motion.push", and the systems
// "motion.accelerate", "motion.travel", "motion.move", "motion.turn", "motion.pursue" and "motion.expire".
func (Package) Register(r *core.Registrar) {
	core.Component[Velocity](r, core.Doc("Moves an entity, in units a second."))
	core.Require[Velocity, transform.Position](r)
	core.Component[Spin](r, core.Doc("Turns an entity."))
	core.Require[Spin, transform.Rotation](r)
	core.Component[Acceleration](r, core.Doc("Changes an entity's velocity, in units a second each second."))
	core.Require[Acceleration, Velocity](r)
	core.Component[Drag](r, core.Doc("Slows an entity down."))
	core.Require[Drag, Velocity](r)
	core.Component[Patrol](r, core.Doc("Walks an entity between points, and waits at each."))
	core.Require[Patrol, transform.Position](r)
	core.Component[Path](r, core.Doc("A line or a spline for followers, which moves with its entity."))
	core.Require[Path, transform.Position](r)
	core.Component[Follower](r, core.Doc("Moves an entity along a path, at an even speed."))
	core.Require[Follower, transform.Position](r)
	core.Require[Follower, transform.Rotation](r)
	core.Component[Follow](r, core.Doc("Moves an entity towards another."))
	core.Require[Follow, transform.Position](r)
	core.Component[LookAt](r, core.Doc("Turns an entity towards another, or towards a point."))
	core.Require[LookAt, transform.Rotation](r)
	core.Component[Lifetime](r, core.Doc("Despawns an entity after a time."))
	core.Event[Arrived](r, core.Doc("A patrol has reached a point, or a follower an end of its path."))
	r.System(phases.Physics, accelerate, phases.First())
	r.System(phases.Physics, travel, phases.First())
	r.System(phases.Physics, move)
	r.System(phases.Physics, turn)
	r.System(phases.Physics, pursue, phases.Last())
	r.System(phases.PostPhysics, expire, phases.Last())
	r.Command("push", "Adds to an entity's velocity.", push)
}

type pushArgs struct {
	Entity archetypes.Entity `doc:"An entity that has a velocity."`
	By     Velocity          `doc:"What to add, in units a second."`
}

func push(args pushArgs, velocities *archetypes.Accessor[Velocity]) error {
	v, ok := velocities.Get(args.Entity)
	if !ok {
		return fmt.Errorf("entity %v needs a motion.Velocity: %w", args.Entity, archetypes.ErrNoComponent)
	}
	return velocities.Set(args.Entity, Velocity{X: v.X + args.By.X, Y: v.Y + args.By.Y})
}
