package physics

import (
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/systems/transform"
)

// changedPlain is the entities that could be carriers, and what may have changed in them.
type changedPlain struct {
	Entity   []archetypes.Entity
	Disabled []archetypes.Disabled `weft:"optional"`

	Moved    archetypes.Changes[transform.Position]
	Turned   archetypes.Changes[transform.Rotation]
	Scaled   archetypes.Changes[transform.Scale]
	Relinked archetypes.Changes[transform.Parent]

	_ archetypes.Without[Body]
	_ archetypes.Without[Collider]
}

// checkCarriers notes the carriers that have changed. Which chunks count as changed differs after a restore,
// so that only decides whether to look, and never what is found or in which order.
func (m *mirror) checkCarriers() {
	if len(m.carriers) > 2*m.tidied {
		m.carriers = slices.DeleteFunc(m.carriers, m.dismiss)
		m.tidied = len(m.carriers)
	}
	if len(m.carriers) == 0 || m.carriersAreStill() {
		return
	}
	for _, e := range m.carriers {
		if now, alive := m.rows.Get(e); alive && now.Body == nil && now.Collider == nil {
			if seen := now.stance(); !same(&seen, &m.find(e).seen.stance, stance.tamed) {
				m.differing = append(m.differing, e)
			}
		}
	}
}

// carriersAreStill reports true only if none is in a chunk that has changed. It gives up once checking each would be quicker.
func (m *mirror) carriersAreStill() bool {
	const rowsPerCheck = 8
	left := rowsPerCheck * len(m.carriers)
	for c := range m.plain.Chunks() {
		var rows []archetypes.Entity
		if c.Moved.In(0) || c.Turned.In(0) || c.Scaled.In(0) || c.Relinked.In(0) {
			rows = c.Entity
		}
		if left -= rowsPerCheck + len(rows); left < 0 || slices.ContainsFunc(rows, m.isCarrier) {
			return false
		}
	}
	return true
}

func (m *mirror) isCarrier(e archetypes.Entity) bool {
	r := m.find(e)
	return r != nil && r.carrier
}

// dismiss reports whether a carrier no longer needs watching, and if so has its record cleared away.
func (m *mirror) dismiss(e archetypes.Entity) bool {
	r := m.find(e)
	if r == nil {
		return true
	}
	for range m.children.Of(e) {
		return false
	}
	r.above, r.carrier, m.differing = false, false, append(m.differing, e)
	return true
}
