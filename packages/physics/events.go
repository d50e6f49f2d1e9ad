package physics

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics/internal/solver"
)

// A Pair is two colliders that meet. They come in no order, except that a sensor is A.
type Pair struct {
	A      archetypes.Entity `doc:"One collider."`
	B      archetypes.Entity `doc:"The other."`
	BodyA  archetypes.Entity `doc:"The body that A is part of, or A itself if it has none."`
	BodyB  archetypes.Entity `doc:"The same for B."`
	Sensor bool              `doc:"Whether A is a sensor."`
}

// Other returns the body that an entity has met, and false if that entity is neither a collider nor a body of the pair.
func (p Pair) Other(e archetypes.Entity) (archetypes.Entity, bool) {
	switch e {
	case p.A, p.BodyA:
		return p.BodyB, true
	case p.B, p.BodyB:
		return p.BodyA, true
	}
	return 0, false
}

// A Contact is where a pair touches.
type Contact struct {
	Pair
	Point  geom.Vec2 `doc:"In the world."`
	Normal geom.Vec2 `doc:"The direction from A to B."`
}

// ContactBegan is sent when two colliders begin to touch, or a collider enters a sensor.
type ContactBegan struct{ Contact }

// ContactEnded follows each [ContactBegan], even if an entity has been despawned. For a body that has crossed a sensor
// within one step, both are sent in the same tick.
type ContactEnded struct{ Pair }

// ContactHit is sent when two colliders meet at over a metre a second, whether or not they were touching.
type ContactHit struct {
	Contact
	Speed   float32 `doc:"How fast they approached, in units a second."`
	Impulse float32 `doc:"What it took to stop them, and to make them bounce."`
}

// JointBroke is sent when a [Joint] is removed, because it gave way or because one of its bodies was despawned.
type JointBroke struct {
	Joint  archetypes.Entity `doc:"The entity that had the joint."`
	A      archetypes.Entity `doc:"Its first body, or none."`
	B      archetypes.Entity `doc:"Its second."`
	Force  float32           `doc:"The force that it bore, or zero if it lost a body."`
	Torque float32           `doc:"The torque that it bore."`
}

func contactOf(t *solver.Touch) Contact {
	return Contact{Pair{archetypes.Entity(t.A), archetypes.Entity(t.B), archetypes.Entity(t.BodyA), archetypes.Entity(t.BodyB), t.Sensor}, t.Point, t.Normal}
}
