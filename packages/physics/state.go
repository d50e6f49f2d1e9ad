package physics

import (
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics/internal/solver"
	"github.com/weft-engine/weft/systems/transform"
)

// state is the resource that holds the solver's world, and what it was made from. It is plain data,
// so snapshots, hashes and saves cover it, contacts' impulses and all.
type state struct {
	world solver.State
	// slots holds one more than the place of each entity's record, by the entity's index.
	slots   []int32
	records []record
	// joints holds each joint's component as it was last seen, by its number in the solver.
	joints []Joint

	// gone lists the entities that have lost a component, and waiting the joints that lack a body.
	gone, waiting []archetypes.Entity
	// carriers lists the entities above a body or a collider that are neither, or that were. Tidied is its length when those were last taken out.
	carriers []archetypes.Entity
	tidied   int
	nudges   []nudge
	// settings is the resource as it was last seen, valid or not.
	settings Settings
	// arrivals is set once an entity has gained a component, until it has been looked at.
	arrivals bool
}

// A record is what physics knows of one entity.
type record struct {
	entity archetypes.Entity
	seen   sight
	// body is its own, which is static if it has only a collider.
	body     solver.BodyID
	collider solver.ColliderID
	joint    solver.JointID
	// on is the body that the collider was made for, and pose its place there.
	on   solver.BodyID
	pose transform.Pose
	// above is set once a body or a collider has been under it, and the others while it is on the list of that name.
	above, carrier, waiting bool
	// broken is set from when its joint breaks until that component has gone.
	broken bool
	told   fault
	// refused is the fingerprint of its joint, if that is not valid.
	refused uint64
	// doubted is the end of its joint that has been reported for being no body.
	doubted archetypes.Entity
}

// A sight is an entity's components, as far as they concern its body and its collider. A change shows as a difference.
type sight struct {
	stance
	velocity    Velocity
	body        Body
	gravity     float32
	collider    Collider
	hasCollider bool
	// outline is a hash of the points.
	outline uint64
}

// A stance is the part of a sight that concerns what is under the entity too.
type stance struct {
	parent            archetypes.Entity
	pose              transform.Pose
	hasBody, disabled bool
}

// find returns an entity's record, or nil. The pointer is good until a record is added or dropped.
func (s *state) find(e archetypes.Entity) *record {
	if slot := int(e.Index()); slot < len(s.slots) && s.slots[slot] != 0 {
		if r := &s.records[s.slots[slot]-1]; r.entity == e {
			return r
		}
	}
	return nil
}

func (s *state) add(e archetypes.Entity) *record {
	for len(s.slots) <= int(e.Index()) {
		s.slots = append(s.slots, 0)
	}
	s.records = append(s.records, record{entity: e})
	s.slots[e.Index()] = int32(len(s.records))
	return &s.records[len(s.records)-1]
}

func (s *state) drop(e archetypes.Entity) {
	at, last := s.slots[e.Index()], s.records[len(s.records)-1]
	s.records[at-1], s.slots[last.entity.Index()] = last, at
	s.records, s.slots[e.Index()] = s.records[:len(s.records)-1], 0
}

// bodyOf returns the body that an entity is, or is a collider of, or zero.
func (s *state) bodyOf(e archetypes.Entity) solver.BodyID {
	switch r := s.find(e); {
	case r == nil:
		return 0
	case r.body == 0 && r.collider != 0:
		return r.on
	default:
		return r.body
	}
}

func (s *state) entityOf(id solver.BodyID) archetypes.Entity {
	return archetypes.Entity(s.world.Options(id).Tag)
}

// watch hears of a component's coming and going. Queries show every other change.
func watch[T any](r *core.Registrar) {
	core.OnAdd[T](r, func(_ archetypes.Entity, _ T, s *state) { s.arrivals = true })
	core.OnRemove[T](r, func(e archetypes.Entity, _ T, s *state) {
		if known := s.find(e); known != nil {
			known.broken, s.gone = false, append(s.gone, e)
		}
	})
}

func hashOf(points []geom.Vec2) uint64 {
	hash := uint64(len(points))
	for _, p := range points {
		// Processors disagree on the bits of a NaN.
		tame(&p.X, &p.Y)
		hash = mix(hash, uint64(math.Float32bits(p.X+0))<<32|uint64(math.Float32bits(p.Y+0)))
	}
	return hash
}

func mix(hash, word uint64) uint64 {
	hash = (hash ^ word) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}
