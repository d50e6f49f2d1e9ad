// Package physics moves rigid bodies in the plane, with the same bits on every platform and any number of cores.
//
// Give an entity a [Body] and a [Collider], and it falls and collides; one with only a collider stays where it is.
// A [Joint] links two bodies. Changing or removing any of these takes effect in the next step. Systems look at the world
// through [Space], push bodies through [Forces], and hear of contacts as events, such as [ContactBegan], in PostPhysics.
package physics

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

// Package adds physics.
type Package struct {
	// Workers is the most cores that a step uses. Zero means all of them, up to 8. It never changes a result.
	Workers int
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "physics", Needs: []core.Package{transform.Package{}}}
}

// Settings is the resource that applies to every body.
type Settings struct {
	Gravity       geom.Vec2 `doc:"In units a second squared."`
	UnitsPerMeter float32   `weft:"min=0,max=10000" doc:"How long a metre is. Tolerances and densities follow it. Zero means 100."`
	Sleep         bool      `doc:"Lets bodies that have come to rest cost nothing until they are disturbed."`
	Substeps      int       `weft:"min=0,max=64" doc:"More make stacks and joints stiffer, and a step slower. Zero means 4."`
}

const (
	defaultUnitsPerMeter = 100
	defaultSubsteps      = 4
)

// Register adds the components, settings, events and commands, and the system "physics.step".
func (p Package) Register(r *core.Registrar) {
	core.Resource(r, Settings{Gravity: geom.Vec2{Y: -980}, UnitsPerMeter: defaultUnitsPerMeter, Sleep: true, Substeps: defaultSubsteps},
		core.Doc("What applies to every body."))
	core.Resource(r, state{}, core.Named("State"), core.Doc("The solver's bodies, contacts and joints."), core.Unsaved(), core.Hidden())

	core.Component[Body](r, core.Doc("Makes an entity move as a rigid body."))
	core.Component[Velocity](r, core.Doc("How a body moves."))
	core.Component[GravityScale](r, core.Doc("Changes how gravity pulls a body."), core.Default(GravityScale{1}))
	core.Component[Collider](r, core.Doc("A solid shape: of this entity's body, of the nearest above it, or else fixed."),
		core.Default(Collider{Friction: 0.6}))
	core.Component[Outline](r, core.Doc("The points of a collider that is a polygon, a chain or a loop."))
	core.Component[Joint](r, core.Doc("Links two bodies, or a body and the world."))
	core.Require[Body, transform.Position](r)
	core.Require[Body, transform.Rotation](r)
	core.Require[Body, Velocity](r)
	core.Require[Collider, transform.Position](r)

	core.Event[ContactBegan](r, core.Doc("Two colliders have begun to touch."))
	core.Event[ContactEnded](r, core.Doc("Two colliders no longer touch."))
	core.Event[ContactHit](r, core.Doc("Two colliders have struck each other at over a metre a second."))
	core.Event[JointBroke](r, core.Doc("A joint has given way, or lost a body, and its component has been removed."))

	watch[Body](r)
	watch[Collider](r)
	watch[Joint](r)
	r.System(phases.PreUpdate, admit, phases.Last(), phases.If(func(s state) bool { return s.arrivals }), phases.Previewed())
	r.System(phases.Physics, newStepper(p.Workers).step)
	registerCommands(r)
	registerCharacters(r)
}
