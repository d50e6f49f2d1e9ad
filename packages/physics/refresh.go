package physics

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics/internal/solver"
	"github.com/weft-engine/weft/systems/transform"
)

// refresh brings an entity's body and collider up to date, and those under it if that concerns them.
// Shifted says that something above it has changed.
func (m *mirror) refresh(e archetypes.Entity, shifted bool) {
	now, alive := m.rows.Get(e)
	var seen sight
	if alive {
		if now.look(&seen); now.Outline != nil {
			seen.outline = hashOf(now.Outline.Points)
		}
	}
	r := m.find(e)
	if seen.parent != 0 && (seen.hasBody || seen.hasCollider || r != nil && r.above) {
		m.noteAbove(seen.parent)
		r = m.find(e)
	}
	if r == nil && !seen.hasBody && !seen.hasCollider {
		return
	} else if r == nil {
		r = m.adopt(e)
	}
	was := r.seen
	if now.Joint == nil {
		m.removeJoint(r)
	}
	if same(&was, &seen, sight.tamed) && !shifted && alive && (seen.hasBody || seen.hasCollider) {
		return
	}
	r.seen = seen
	moved, had := shifted || !same(&was.stance, &seen.stance, stance.tamed), r.body
	owner, local := m.ownerOf(e, &seen)
	m.refreshBody(r, &was, owner == e, moved)
	m.refreshCollider(r, &was, owner, local, now.Outline)

	above := r.above && alive
	if above && !seen.hasBody && !seen.hasCollider && !r.carrier {
		r.carrier, m.carriers = true, append(m.carriers, e)
	}
	if !above && !seen.hasBody && !seen.hasCollider && now.Joint == nil {
		m.drop(e)
	} else if above && (moved || had != r.body) {
		for child := range m.children.Of(e) {
			if m.find(child) != nil {
				m.refresh(child, moved || !m.find(child).seen.hasBody)
			}
		}
	}
}

// noteAbove makes sure that an entity, and so all above it, has a record that is up to date.
func (m *mirror) noteAbove(e archetypes.Entity) {
	if r := m.find(e); r != nil && r.above {
		return
	}
	if m.find(e) == nil {
		m.adopt(e)
	}
	m.find(e).above = true
	m.refresh(e, false)
}

// ownerOf returns the entity whose body a collider is part of, and the collider's pose in that body's frame.
func (m *mirror) ownerOf(e archetypes.Entity, seen *sight) (archetypes.Entity, transform.Pose) {
	owner := e
	for at := seen.stance; !at.hasBody && seen.hasCollider; {
		if owner = at.parent; owner == 0 {
			owner = e
			break
		}
		now, _ := m.rows.Get(owner)
		at = now.stance()
	}
	return owner, m.poseUnder(owner, e)
}

// poseUnder works from the owner down, so that the result does not change as the owner moves.
func (m *mirror) poseUnder(owner, e archetypes.Entity) transform.Pose {
	if e == owner {
		pose, _ := m.global.Of(e)
		return transform.Pose{Scale: pose.Scale}
	}
	now, _ := m.rows.Get(e)
	return m.poseUnder(owner, now.Parent.Entity).Child(now.stance().pose)
}

func (m *mirror) refreshBody(r *record, was *sight, owns, moved bool) {
	seen := &r.seen
	if !owns || seen.disabled || !seen.hasBody && !seen.hasCollider {
		m.removeBody(r)
		return
	}
	if field, outside := seen.body.outside(seen.gravity); outside {
		if before, known := was.body.outside(was.gravity); !known || before.name != field.name {
			m.report(r.entity, "physics.Body", field.err())
		}
		m.removeBody(r)
		return
	}
	options := seen.body.options(uint64(r.entity), seen.gravity)
	if !seen.hasBody {
		options.Kind = solver.Static
	}
	pose, _ := m.global.Of(r.entity)
	field, misplaced := m.misplaced(pose)
	// A body that is new, or of a new kind, starts out still.
	held := was.velocity
	switch {
	case r.body == 0 && misplaced:
		if r.first(badPose) {
			m.report(r.entity, componentOf(seen), field.err())
		}
		return
	case r.body == 0:
		r.body, m.newBodies = m.world.AddBody(options, pose.Position, pose.Angle), true
		held, moved = Velocity{}, false
	case options != m.world.Options(r.body):
		if options.Kind != m.world.Options(r.body).Kind {
			// It may have been on its way to where its entity is.
			held, moved = Velocity{}, true
		}
		m.world.SetOptions(r.body, options)
	}
	if misplaced {
		if r.first(badPose) {
			m.report(r.entity, componentOf(seen), fmt.Errorf("%w, so it stays where it was", field.err()))
		}
		m.writePose(r)
	} else if moved {
		m.move(r, pose)
	}
	if !seen.velocity.finite() {
		if r.first(badVelocity) {
			m.report(r.entity, "physics.Velocity", fmt.Errorf("it is %v, so the body is stopped", seen.velocity))
		}
		m.writeVelocity(r, Velocity{})
	}
	if v := seen.velocity; v != held {
		m.world.SetVelocity(r.body, geom.Vec2{X: v.X, Y: v.Y}, v.Spin)
	}
}

func componentOf(seen *sight) string {
	if seen.hasBody {
		return "physics.Body"
	}
	return "physics.Collider"
}

// move takes a body to where something other than physics has put its entity.
func (m *mirror) move(r *record, to transform.Pose) {
	at, angle := m.world.Place(r.body)
	kinematic := r.seen.hasBody && r.seen.body.Kind == Kinematic
	switch r.told &^= strayed; {
	// One that is awake may have been given another goal since the last step.
	case at == to.Position && angle == to.Angle && (!kinematic || m.world.Asleep(r.body)):
	case kinematic && to.Position.Sub(at).Length() <= m.metre():
		m.world.Steer(r.body, to.Position, to.Angle)
	default:
		m.world.Teleport(r.body, to.Position, to.Angle)
	}
}

// removeBody leaves its joints waiting.
func (m *mirror) removeBody(r *record) {
	if r.body == 0 {
		return
	}
	m.world.ShapesOf(r.body, func(id solver.ShapeID) {
		if part := m.find(archetypes.Entity(m.world.Shape(id).Tag)); part != nil {
			part.collider, part.on = 0, 0
		}
	})
	m.world.JointsOf(r.body, func(tag uint64) {
		if link := m.find(archetypes.Entity(tag)); link != nil {
			m.joints[link.joint], link.joint = Joint{}, 0
			m.wait(link)
		}
	})
	m.world.RemoveBody(r.body)
	r.body = 0
}

func (m *mirror) refreshCollider(r *record, was *sight, owner archetypes.Entity, pose transform.Pose, points *Outline) {
	seen := &r.seen
	var on solver.BodyID
	if above := m.find(owner); above != nil && seen.hasCollider && !seen.disabled {
		on = above.body
	}
	alike := was.hasCollider && same(&was.collider, &seen.collider, Collider.tamed) && was.outline == seen.outline
	if on == r.on && (on == 0 || alike && tamePose(pose) == tamePose(r.pose)) {
		return
	}
	if r.collider != 0 {
		m.world.RemoveCollider(r.collider)
	}
	if r.collider, r.on, r.pose = 0, on, pose; on == 0 {
		return
	}
	if points == nil {
		points = &Outline{}
	}
	shape := mould{&seen.collider, pose, m.metre()}
	var err error
	if m.pieces, err = shape.appendPieces(m.pieces[:0], points.Points); err != nil {
		m.report(r.entity, "physics.Collider", err)
		return
	}
	if len(m.pieces) > 0 {
		r.collider = m.world.AddCollider(on, shape.surface(uint64(r.entity)), m.pieces)
	}
}

// adopt gives an entity a record, first clearing away that of a dead one whose index it has taken.
func (m *mirror) adopt(e archetypes.Entity) *record {
	if slot := int(e.Index()); slot < len(m.slots) && m.slots[slot] != 0 {
		m.refresh(m.records[m.slots[slot]-1].entity, false)
	}
	return m.add(e)
}
