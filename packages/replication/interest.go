package replication

import (
	"cmp"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/systems/transform"
	"github.com/weft-engine/weft/systems/transform3d"
)

// All entities are tried against a viewer only when it has drifted so far, in radii, from where that was last done.
// The distances at which one enters and leaves allow for that.
const drift, enter, leave = 0.05, 1 + drift, 1.25 - drift

const defaultRadius = 1000

// An eye is a [Viewer] in the world.
type eye struct {
	at     geom3.Point
	radius float64
	// carrier is the replicated entity at the top of its parents, which it sees from any distance.
	carrier archetypes.Entity
}

type viewerRow struct {
	Entity  archetypes.Entity
	Viewer  *Viewer               `weft:"read"`
	Owner   *Owner                `weft:"read"`
	InSpace *transform3d.Position `weft:"read,optional"`
}

// A lookout finds the viewers of a world.
type lookout struct {
	viewers *archetypes.Rows[viewerRow]
	plane   *transform.Global
	space   *transform3d.Global
	parents *archetypes.Reader[transform.Parent]
}

func newLookout(w *archetypes.World) lookout {
	return lookout{archetypes.NewRows[viewerRow](w), transform.NewGlobal(w), transform3d.NewGlobal(w), archetypes.NewReader[transform.Parent](w)}
}

func (l *lookout) eye(v viewerRow, m *mirror) eye {
	radius, carrier := float64(cmp.Or(v.Viewer.Radius, defaultRadius)), l.carrier(v.Entity, m)
	if v.InSpace != nil {
		pose, _ := l.space.Of(v.Entity)
		return eye{pose.Position, radius, carrier}
	}
	pose, _ := l.plane.Of(v.Entity)
	return eye{geom3.Point{X: float64(pose.Position.X), Y: float64(pose.Position.Y)}, radius, carrier}
}

func (l *lookout) carrier(e archetypes.Entity, m *mirror) (top archetypes.Entity) {
	for e != 0 {
		if m.slot(e) != 0 {
			top = e
		} else if top != 0 {
			break
		}
		parent, _ := l.parents.Get(e)
		e = parent.Entity
	}
	return top
}

func (e *eye) within(radii float64, p *geom3.Point) bool {
	x, y, z, r := p.X-e.at.X, p.Y-e.at.Y, p.Z-e.at.Z, e.radius*radii
	return float64(x*x)+float64(y*y)+float64(z*z) <= float64(r*r)
}

// place reads what decides an entity's audience. Only its position has changed, unless it is rearranged.
func (m *mirror) place(at *entry, rearranged bool) {
	e, kinds := at.entity, m.catalog.kinds
	if rearranged {
		at.to, at.owner, at.parent = (*Replicated)(m.catalog.marks().Address(e, false)).To, 0, 0
		if owner := (*Owner)(kinds[ownerKind].column.Address(e, false)); owner != nil {
			at.owner = owner.Client
		}
		if parent := (*transform.Parent)(kinds[parentKind].column.Address(e, false)); parent != nil {
			at.parent = parent.Entity
		}
		if at.parent != 0 && m.catalog.marks().Address(at.parent, false) == nil {
			m.world.Report(fmt.Errorf("replication: entity %v is replicated and its parent %v is not, so clients show it with none", e, at.parent))
		}
	}
	if p := (*geom3.Point)(kinds[position3DKind].column.Address(e, false)); p != nil {
		at.at = *p
	} else if p := (*transform.Position)(kinds[positionKind].column.Address(e, false)); p != nil {
		at.at = geom3.Point{X: float64(p.X), Y: float64(p.Y)}
	} else if at.to == Near {
		at.to = Everyone
	}
}

// sees reports whether the client is to have the entity in a slot.
func (p *peer) sees(m *mirror, slot int32) bool {
	at := &m.entries[slot]
	for at.parent != 0 {
		above := m.slot(at.parent)
		if above == 0 {
			break
		}
		if at.to >= OwnerOnly && at.owner != p.member {
			return false
		}
		slot, at = above, &m.entries[above]
	}
	if at.to == Everyone || at.owner == p.member {
		return true
	} else if at.to != Near {
		return false
	}
	radii := enter
	if p.slots[slot]&wanted != 0 {
		radii = leave
	}
	for i := range p.eyes {
		if e := &p.eyes[i]; e.within(radii, &at.at) || e.carrier == at.entity {
			return true
		}
	}
	return false
}

// drifted takes up the viewers that were just found, if they differ enough from those in use.
func (p *peer) drifted() bool {
	same := len(p.found) == len(p.eyes)
	for i := 0; same && i < len(p.eyes); i++ {
		was, now := &p.eyes[i], &p.found[i]
		same = was.radius == now.radius && was.carrier == now.carrier && was.within(drift, &now.at)
	}
	if !same {
		p.eyes = append(p.eyes[:0], p.found...)
	}
	return !same
}

// review brings what the client is to have up to date with a capture.
func (p *peer) review(m *mirror) {
	p.slots = grown(p.slots, len(m.entries))
	for _, slot := range m.retired {
		p.want(slot, false)
	}
	if p.fresh {
		p.want(0, true)
		// What a client owns goes first, so that it can play while the rest is on its way.
		for slot := 1; slot < len(m.entries); slot++ {
			if m.entries[slot].owner == p.member {
				p.want(int32(slot), p.sees(m, int32(slot)))
			}
		}
	}
	if p.drifted() || p.fresh {
		for slot := 1; slot < len(m.entries); slot++ {
			if m.entries[slot].entity != 0 {
				p.want(int32(slot), p.sees(m, int32(slot)))
			}
		}
		return
	}
	for _, slot := range m.review {
		for {
			if e := m.entries[slot].entity; e != 0 && p.want(slot, p.sees(m, slot)) {
				p.stack = m.appendChildren(p.stack, e)
			}
			last := len(p.stack) - 1
			if last < 0 {
				break
			}
			slot, p.stack = p.stack[last], p.stack[:last]
		}
	}
}
