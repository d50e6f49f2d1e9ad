package physics

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
)

// Forces is the system parameter that pushes dynamic bodies, and wakes them, in the next step. Each method takes a body or
// one of its colliders, which can have been spawned in this tick, and does nothing to any other entity. Directions and
// points are in the world. A force is in kilograms times units a second squared, and lasts one step.
type Forces struct{ state *state }

// NewForces returns a [Forces] for use outside a system.
func NewForces(from archetypes.Source) *Forces { return &Forces{archetypes.Resource[state](from)} }

// Bind implements [archetypes.Binder].
func (f *Forces) Bind(s *archetypes.Scope) { *f = *NewForces(s) }

// A nudge waits for the next step, by when its body is there and has been weighed.
type nudge struct {
	entity        archetypes.Entity
	linear, point geom.Vec2
	angular       float32
	// An impulse acts at once. One that is not placed acts on the centre of mass.
	impulse, placed bool
	// wakes is set on one that does nothing else. A force of zero lets a body sleep.
	wakes bool
}

// maxNudges bounds those that can wait, as they do through a pause.
const maxNudges = 1 << 22

func (f *Forces) add(n nudge) {
	if len(f.state.nudges) < maxNudges {
		f.state.nudges = append(f.state.nudges, n)
	}
}

// Push applies a force to a body's centre of mass.
func (f *Forces) Push(e archetypes.Entity, force geom.Vec2) { f.add(nudge{entity: e, linear: force}) }

// PushAt applies a force at a point, which also turns the body.
func (f *Forces) PushAt(e archetypes.Entity, force, point geom.Vec2) {
	f.add(nudge{entity: e, linear: force, point: point, placed: true})
}

// Turn applies a torque, counter-clockwise.
func (f *Forces) Turn(e archetypes.Entity, torque float32) { f.add(nudge{entity: e, angular: torque}) }

// Kick applies an impulse to a body's centre of mass: its velocity changes by that over its mass.
func (f *Forces) Kick(e archetypes.Entity, impulse geom.Vec2) {
	f.add(nudge{entity: e, linear: impulse, impulse: true})
}

// KickAt applies an impulse at a point.
func (f *Forces) KickAt(e archetypes.Entity, impulse, point geom.Vec2) {
	f.add(nudge{entity: e, linear: impulse, point: point, impulse: true, placed: true})
}

// Twist applies an angular impulse, counter-clockwise.
func (f *Forces) Twist(e archetypes.Entity, impulse float32) {
	f.add(nudge{entity: e, angular: impulse, impulse: true})
}

// Wake wakes a body. Anything that should do so does, so this is seldom needed.
func (f *Forces) Wake(e archetypes.Entity) { f.add(nudge{entity: e, wakes: true}) }

func (m *mirror) applyNudges() {
	const strongest = 1e24
	for _, n := range m.nudges {
		id := m.bodyOf(n.entity)
		if id == 0 {
			continue
		}
		if n.placed {
			n.angular = n.point.Sub(m.world.Centre(id)).Cross(n.linear)
		}
		field, outside := firstOutside(bounded{"x", n.linear.X, -strongest, strongest}, bounded{"y", n.linear.Y, -strongest, strongest},
			bounded{"its turning effect", n.angular, -strongest, strongest})
		switch {
		case outside:
			if m.find(n.entity).first(badNudge) {
				m.report(n.entity, "a force or an impulse", fmt.Errorf("%w, so it is ignored", field.err()))
			}
		case n.impulse:
			m.world.Kick(id, n.linear, n.angular)
		case n.wakes:
			m.world.Wake(id)
		default:
			m.world.Push(id, n.linear, n.angular)
		}
	}
	m.nudges = m.nudges[:0]
}
