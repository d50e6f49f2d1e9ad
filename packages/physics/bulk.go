package physics

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/systems/transform"
)

// freeBodies is the bodies that have no parent, for writing a chunk at a time.
type freeBodies struct {
	Entity   []archetypes.Entity
	Position []transform.Position `weft:"quiet"`
	Rotation []transform.Rotation `weft:"quiet"`
	Velocity []Velocity           `weft:"quiet"`
	Moved    archetypes.Changes[transform.Position]
	Turned   archetypes.Changes[transform.Rotation]
	Sped     archetypes.Changes[Velocity]
	_        archetypes.With[Body]
	_        archetypes.Without[transform.Parent]
}

// writeInBulk writes the plainest bodies back on every core, if that pays, and notes them in written.
func (m *mirror) writeInBulk() {
	if awake := len(m.world.Awake()); awake < 2*archetypes.ChunkRows || 2*awake < len(m.records) {
		return
	}
	if missing := m.world.BodyLimit() - len(m.written); missing > 0 {
		m.written = append(m.written, make([]bool, missing)...)
	}
	archetypes.Parallel(m.free, m, writeChunk)
}

func writeChunk(c freeBodies, m *mirror) {
	var moved, turned, sped bool
	for i, e := range c.Entity {
		r := m.find(e)
		if r == nil || r.body == 0 || r.above || r.seen.body.Kind != Dynamic || m.world.Asleep(r.body) {
			continue
		}
		at, angle := m.world.Place(r.body)
		linear, spin := m.world.Velocity(r.body)
		seen, velocity := &r.seen, Velocity{linear.X, linear.Y, spin}
		if m.written[r.body] = true; seen.pose.Position != at {
			seen.pose.Position, c.Position[i], moved = at, transform.Position(at), true
		}
		if seen.pose.Angle != angle {
			seen.pose.Angle, c.Rotation[i].Angle, turned = angle, angle, true
		}
		if seen.velocity != velocity {
			seen.velocity, c.Velocity[i], sped = velocity, velocity, true
		}
	}
	if moved {
		c.Moved.Mark(0)
	}
	if turned {
		c.Turned.Mark(0)
	}
	if sped {
		c.Sped.Mark(0)
	}
}
