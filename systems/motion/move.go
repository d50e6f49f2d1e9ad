package motion

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/transform"
)

// A chunk in which nothing moves is not marked as changed, so it is not drawn afresh.
type movers struct {
	Position []transform.Position `weft:"quiet"`
	Velocity []Velocity           `weft:"read"`
	Moved    archetypes.Changes[transform.Position]
}

// manyRows is where moving takes long enough to pay for waking other cores.
const manyRows = 250_000

func move(t core.Time, q *archetypes.Query[movers]) {
	if q.Count() >= manyRows {
		archetypes.Parallel(q, t.Delta, moveRows)
		return
	}
	for table := range q.Tables() {
		moveRows(table, t.Delta)
	}
}

func moveRows(rows movers, seconds float32) {
	positions, velocities := geom.Vectors(rows.Position), geom.Vectors(rows.Velocity)
	for lo := 0; lo < len(positions); lo += archetypes.ChunkRows {
		hi := min(lo+archetypes.ChunkRows, len(positions))
		if advance(positions[lo:hi], velocities[lo:hi], seconds) {
			rows.Moved.Mark(lo / archetypes.ChunkRows)
		}
	}
}

type spinners struct {
	Rotation []transform.Rotation `weft:"quiet"`
	Spin     []Spin               `weft:"read"`
	Turned   archetypes.Changes[transform.Rotation]
}

func turn(t core.Time, q *archetypes.Query[spinners]) {
	for c := range q.Chunks() {
		rotations, turned := c.Rotation[:len(c.Spin)], false
		for i, spin := range c.Spin {
			if spin.Speed == 0 {
				continue
			}
			// Wrapping keeps the angle's precision however long the game runs.
			angle := rotations[i].Angle + float32(spin.Speed*t.Delta)
			if fmath.Abs(angle) > fmath.Pi {
				angle = fmath.WrapAngle(angle)
			}
			rotations[i].Angle, turned = angle, true
		}
		if turned {
			c.Turned.Mark(0)
		}
	}
}
