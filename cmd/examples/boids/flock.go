package main

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/spatial"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	maxCount = 2_000_000
	// sight is how far a bird sees, and elbowRoom how close it lets another come.
	sight     = 14
	elbowRoom = 9
	cruise    = 110
	// areaEach is the share of the sky that there is for a bird.
	areaEach = 130
)

// Sky is where the birds fly. What leaves one edge comes in at the other.
type Sky struct {
	Count int       `weft:"min=0" doc:"How many birds hatch."`
	Half  geom.Vec2 `doc:"The distance from the centre to the edges."`
}

// Boid marks a bird.
type Boid struct{}

type hatchlings struct {
	Position []transform.Position
	Velocity []motion.Velocity
	_        archetypes.With[Boid]
}

func hatch(w *archetypes.World, sky *Sky, random *core.Rand) error {
	if sky.Count < 0 || sky.Count > maxCount {
		return fmt.Errorf("--count must be from 0 to %d", maxCount)
	}
	sky.Half = geom.Vec2{X: 8, Y: 4.5}.Scale(fmath.Sqrt(float32(max(sky.Count, 500)) * areaEach / (16 * 9)))
	seed := random.Uint64()
	for c := range archetypes.SpawnBatch[hatchlings](w, sky.Count) {
		for i := range c.Position {
			at := geom.Vec2{X: random.Range(-1, 1), Y: random.Range(-1, 1)}.Mul(sky.Half)
			heading := float32(6*fmath.Noise2(seed, at.X/260, at.Y/260)) + random.Range(-0.6, 0.6)
			c.Position[i], c.Velocity[i] = transform.Position(at), motion.Velocity(geom.Vec2{X: cruise}.Rotate(heading))
		}
	}
	return nil
}

type birds struct {
	Position []transform.Position `weft:"read"`
	Velocity []motion.Velocity
	_        archetypes.With[Boid]
}

type hawkPlace struct {
	Position *transform.Position `weft:"read"`
	_        archetypes.With[Hawk]
}

// surroundings is what every bird can see in one tick.
type surroundings struct {
	others *spatial.Grid[motion.Velocity]
	hawks  *archetypes.Rows[hawkPlace]
	time   core.Time
}

func flock(t core.Time, index *spatial.Index[motion.Velocity], hawks *archetypes.Rows[hawkPlace], q *archetypes.Query[birds]) {
	archetypes.Parallel(q, surroundings{index.Current(), hawks, t}, func(c birds, s surroundings) {
		positions, velocities := geom.Vectors(c.Position), geom.Vectors(c.Velocity)
		for i, at := range positions {
			velocities[i] = s.steer(at, velocities[i])
		}
		for hawk := range s.hawks.All() {
			for i, at := range positions {
				if away := at.Sub(geom.Vec2(*hawk.Position)); away.LengthSquared() < dread*dread {
					velocities[i] = velocities[i].Add(away.Normalize().Scale((dread - away.Length()) * 14 * s.time.Delta))
				}
			}
		}
	})
}

// steer applies the three rules of flocking: keep apart, keep in line and keep together.
// All its arithmetic goes through geom, which rounds each product, so every platform gets the same bits.
func (s *surroundings) steer(at, velocity geom.Vec2) geom.Vec2 {
	var apart, heading, together geom.Vec2
	var seen float32
	for other := range s.others.Near(at, sight) {
		offset := other.Position.Sub(at)
		seen, heading, together = seen+1, heading.Add(geom.Vec2(other.Value)), together.Add(offset)
		apart = apart.Sub(offset.Scale(max(0, elbowRoom*elbowRoom-offset.LengthSquared())))
	}
	force := apart.Scale(1.1)
	if seen > 0 {
		force = force.Add(heading.Scale(1 / seen).Sub(velocity).Scale(9)).Add(together.Scale(14 / seen))
	}
	// Slow gusts keep the flocks wheeling.
	gust := fmath.Noise3(1, at.X/420, at.Y/420, float32(s.time.Seconds()/5))
	velocity = velocity.Add(force.Add(velocity.Perp().Scale(2 * gust)).Scale(s.time.Delta))
	return velocity.Lerp(velocity.Normalize().Scale(cruise), 5*s.time.Delta)
}

type fliers struct {
	Position []transform.Position
	_        archetypes.With[motion.Velocity]
}

func wrap(sky Sky, q *archetypes.Query[fliers]) {
	around := func(x, half float32) float32 {
		switch {
		case x > half:
			return x - half - half
		case x < -half:
			return x + half + half
		}
		return x
	}
	for c := range q.Chunks() {
		for i, p := range c.Position {
			c.Position[i] = transform.Position{X: around(p.X, sky.Half.X), Y: around(p.Y, sky.Half.Y)}
		}
	}
}
