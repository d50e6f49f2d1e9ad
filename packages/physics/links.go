package physics

import (
	"cmp"
	"errors"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/physics/internal/solver"
)

// updateJoints follows the bodies, so that those are all there.
func (m *mirror) updateJoints() {
	m.differing = m.differing[:0]
	// A wait is ended only by a body that comes or goes, or by a despawn.
	stirred := m.newBodies || len(m.gone) > 0
	m.waiting = slices.DeleteFunc(m.waiting, func(e archetypes.Entity) bool {
		if now, _ := m.rows.Get(e); !stirred && now.Joint != nil && !m.bereft(e, now.Joint) {
			return false
		}
		if r := m.find(e); r != nil {
			r.waiting, m.differing = false, append(m.differing, e)
		}
		return true
	})
	for c := range m.links.Chunks() {
		for i, e := range c.Entity {
			if r := m.find(e); r == nil || r.joint == 0 || c.Disabled != nil || c.Joint[i] != m.joints[r.joint] {
				m.differing = append(m.differing, e)
			}
		}
	}
	for _, e := range m.differing {
		m.refreshJoint(e)
	}
}

// bereft reports whether an entity's joint names one that has been despawned.
func (m *mirror) bereft(e archetypes.Entity, j *Joint) bool {
	return j.A != 0 && !m.positions.Alive(j.A) || !m.positions.Alive(cmp.Or(j.B, e))
}

func (m *mirror) wait(r *record) {
	if !r.waiting {
		r.waiting, m.waiting = true, append(m.waiting, r.entity)
	}
}

func (m *mirror) removeJoint(r *record) {
	if r.joint != 0 {
		m.world.RemoveJoint(r.joint)
		m.joints[r.joint], r.joint = Joint{}, 0
	}
}

func (m *mirror) refreshJoint(e archetypes.Entity) {
	now, _ := m.rows.Get(e)
	if now.Joint == nil {
		return
	}
	r, j := m.find(e), *now.Joint
	if r == nil {
		r = m.adopt(e)
	}
	if r.broken {
		return
	}
	second := cmp.Or(j.B, e)
	a, b := m.ownBody(j.A), m.ownBody(second)
	if r.joint != 0 {
		if made := m.world.Joint(r.joint); made.A != a || made.B != b || j.A != 0 && a == 0 || now.Disabled != nil {
			m.removeJoint(r)
		}
	}
	switch {
	case m.bereft(e, &j):
		m.breakJoint(r, JointBroke{Joint: e, A: j.A, B: second})
	case now.Disabled != nil:
	case !m.valid(r, &j):
		m.removeJoint(r)
		m.wait(r)
	case b == 0 || a == 0 && j.A != 0:
		m.checkBodies(r, &j)
		m.wait(r)
	default:
		m.makeJoint(r, j, a, b)
	}
}

// valid reports a joint that is not, once.
func (m *mirror) valid(r *record, j *Joint) bool {
	if r.refused != 0 && r.refused == m.fingerprint(j) {
		return false
	}
	err := j.check(m.metre())
	if j.A == cmp.Or(j.B, r.entity) {
		err = errors.New("a and b are the same body")
	}
	if r.refused = 0; err != nil {
		r.refused = m.fingerprint(j)
		m.report(r.entity, "physics.Joint", err)
	}
	return err == nil
}

func (m *mirror) ownBody(e archetypes.Entity) solver.BodyID {
	if r := m.find(e); r != nil {
		return r.body
	}
	return 0
}

// checkBodies tells of a joint that waits for an entity that is no body at all, which is most likely a mistake.
func (m *mirror) checkBodies(r *record, j *Joint) {
	for _, end := range [...]archetypes.Entity{j.A, cmp.Or(j.B, r.entity)} {
		if now, alive := m.rows.Get(end); alive && now.Body == nil && now.Disabled == nil && m.ownBody(end) == 0 {
			if r.doubted != end {
				r.doubted = end
				m.report(r.entity, "physics.Joint", errors.New("entity "+end.String()+" has no physics.Body, so the joint waits"))
			}
			return
		}
	}
}

func (m *mirror) makeJoint(r *record, j Joint, a, b solver.BodyID) {
	if r.doubted = 0; !j.Fitted {
		j.fit(&m.world, a, b)
		_ = m.fitted.Set(r.entity, j) // It has just been read.
	}
	if options := j.options(uint64(r.entity)); r.joint == 0 {
		r.joint = m.world.AddJoint(a, b, options)
	} else if j != m.joints[r.joint] {
		m.world.SetJoint(r.joint, options)
	}
	for len(m.joints) <= int(r.joint) {
		m.joints = append(m.joints, Joint{})
	}
	m.joints[r.joint] = j
}

// breakJoint takes the component away at the end of the phase.
func (m *mirror) breakJoint(r *record, event JointBroke) {
	m.removeJoint(r)
	r.broken = true
	_ = m.fitted.Remove(r.entity) // It is only queued.
	m.broke.Send(event)
}
