package transform_test

import (
	"math"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/systems/transform"
)

func TestFramesLieBetweenTicks(t *testing.T) {
	s := newStage(t)
	e := s.w.Spawn(position{}, rotation{}, scale{X: 1, Y: 1})
	child := s.w.Spawn(parent{Entity: e}, position{X: 4})
	s.during(func(c *commands) {
		archetypes.Set(c, e, position{X: 8, Y: -8})
		archetypes.Set(c, e, rotation{Angle: 2})
		archetypes.Set(c, e, scale{X: 5, Y: 1})
		archetypes.Set(c, child, position{X: 8})
	})
	s.shows(e, pose(2, -2, 0.5, 2, 1))
	s.shows(child, pose(2+10*float32(math.Cos(0.5)), -2+10*float32(math.Sin(0.5)), 0.5, 2, 1))

	must(t, s.Advance(tick/2))
	s.shows(e, pose(6, -6, 1.5, 4, 1))
	_, err := s.Screenshot()
	must(t, err)
	s.shows(e, pose(8, -8, 2, 5, 1))
	must(t, s.Advance(tick/2))
	s.shows(e, pose(8, -8, 2, 5, 1))
}

func TestAnglesTakeTheShortestArc(t *testing.T) {
	for _, c := range []struct{ from, to, want float32 }{
		{3, -3, 3 + (2*math.Pi-6)/4},
		{-3, 3, -3 - (2*math.Pi-6)/4},
		{0, 4*math.Pi + 1, 0.25},
	} {
		s := newStage(t)
		e := s.w.Spawn(rotation{Angle: c.from})
		s.during(func(queue *commands) { archetypes.Set(queue, e, rotation{Angle: c.to}) })
		s.shows(e, pose(0, 0, c.want, 1, 1))
	}
}

func TestWhatIsNotBlended(t *testing.T) {
	s := newStage(t)
	left, right := s.w.Spawn(position{X: -100}), s.w.Spawn(position{X: 100})
	spawn := func(more ...any) entity { return s.w.Spawn(append(more, position{}, rotation{}, scale{X: 1, Y: 1})...) }
	jumper, adopted, moved, freed := spawn(), spawn(), spawn(parent{Entity: left}), spawn(parent{Entity: left})
	rider, spark, replaced := spawn(parent{Entity: jumper}), spawn(archetypes.Presentation{}), spawn()
	var born entity
	s.during(func(c *commands) {
		c.Despawn(replaced)
		born = c.Spawn(position{X: 8}, rotation{Angle: 1}, scale{X: 2, Y: 2})
		transform.Teleport(c, jumper, position{X: 8})
		archetypes.Add(c, adopted, parent{Entity: right})
		archetypes.Add(c, moved, parent{Entity: right})
		archetypes.Remove[parent](c, freed)
		for _, e := range []entity{adopted, moved, freed} {
			archetypes.Set(c, e, position{X: 8})
			archetypes.Set(c, e, rotation{Angle: 1})
			archetypes.Set(c, e, scale{X: 2, Y: 2})
		}
	})
	must(t, archetypes.NewAccessor[position](s.w).Set(spark, position{X: 8}))
	for e, want := range map[entity]transform.Pose{
		born: pose(8, 0, 1, 2, 2), freed: pose(8, 0, 1, 2, 2), adopted: pose(108, 0, 1, 2, 2), moved: pose(108, 0, 1, 2, 2),
		jumper: at(8, 0), rider: at(8, 0), spark: at(8, 0),
	} {
		s.shows(e, want)
	}

	s.next = func(c *commands) { archetypes.Set(c, jumper, position{X: 16}) }
	must(t, s.Advance(tick))
	s.shows(jumper, at(10, 0))
}

func TestARestoreIsNotBlended(t *testing.T) {
	s := newStage(t)
	e := s.w.Spawn(position{X: 1})
	var snapshot archetypes.Snapshot
	must(t, s.w.Snapshot(&snapshot))
	must(t, archetypes.NewAccessor[position](s.w).Set(e, position{X: 50}))
	s.during(nil)
	must(t, s.w.Restore(&snapshot))
	must(t, s.Advance(0))
	s.shows(e, at(1, 0))
}
