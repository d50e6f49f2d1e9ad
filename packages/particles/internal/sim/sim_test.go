package sim

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft-engine/weft/core/geom"
)

const tick = 1.0 / 64

func still() Source { return Source{Scale: geom.Vec2{X: 1, Y: 1}, Rate: 1, On: true, Seed: 7} }

func schedule(perTick float64, bursts ...Burst) Schedule {
	return Schedule{PerTick: perTick, Bursts: bursts, Life: 65, Memory: 100, Capacity: 1 << 14}
}

func lasting() Motion { return Motion{Life: Span{1, 1}, Tick: tick, Softness: 1} }

// A ring is a back end.
type ring struct {
	slots []Particle
	done  Progress
	job   Job
}

func (r *ring) update(l *Log, m *Motion, most int) (alive []Particle) {
	if r.slots == nil {
		r.slots = make([]Particle, l.schedule.Capacity)
	}
	var births []Birth
	r.job, births = l.Plan(m, &r.done, len(r.slots), most, nil)
	m.Run(&r.job, births, r.slots)
	for i := range r.job.Count {
		if p := r.slots[(r.job.First+i)&r.job.Mask]; p.Age < p.Life {
			alive = append(alive, p)
		}
	}
	return alive
}

func run(m Motion, s Schedule, ticks int64) []Particle {
	var l Log
	l.Begin(s, 0, 0, still())
	for now := range ticks {
		l.Follow(now+1, still())
	}
	return new(ring).update(&l, &m, 1000)
}

func near(t *testing.T, what string, got float32, want, within float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= within) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func TestCounts(t *testing.T) {
	cycle := func(loop bool) Schedule {
		s := schedule(0.5, Burst{0, 100}, Burst{3, 1000})
		s.Period, s.Loop = 10, loop
		return s
	}
	small := schedule(10)
	small.Capacity = 32
	for _, c := range []struct {
		Schedule
		ticks int64
		want  int
	}{
		{schedule(0.1), 9, 0}, {schedule(0.1), 10, 1}, {schedule(1.0 / 3), 60, 20}, {schedule(2), 1000, 128},
		{cycle(false), 0, 100}, {cycle(false), 3, 1101}, {cycle(false), 32, 1105}, {cycle(false), 65, 1005}, {cycle(false), 80, 0},
		{cycle(true), 32, 4*100 + 3*1000 + 16}, {small, 20, 32},
	} {
		if got := len(run(lasting(), c.Schedule, c.ticks)); got != c.want {
			t.Errorf("%+v: %d particles", c, got)
		}
	}
}

func TestPathsUnderDragAreExact(t *testing.T) {
	for _, drag := range []float64{0.001, 3, 500} {
		m := lasting()
		m.Speed, m.Gravity, m.Wind, m.Drag = Span{100, 100}, geom.Vec2{Y: -50}, geom.Vec2{X: 7}, float32(drag)
		all := run(m, schedule(0.3), 50)
		for i, p := range all {
			age := (50 - float64(i+1)/0.3) * tick
			carried := (1 - math.Exp(-drag*age)) / drag
			near(t, "age", p.Age, age, 1e-5)
			near(t, "x", p.Position.X, 100*carried+7*age, 1e-3)
			near(t, "y", p.Position.Y, -50*(age-carried)/drag, 1e-3)
		}
		near(t, "count", float32(len(all)), 15, 0)
	}
}

func TestForcesAndTheCurveOfSpeed(t *testing.T) {
	one := func(change func(*Motion)) geom.Vec2 {
		m := lasting()
		change(&m)
		return run(m, schedule(0, Burst{0, 1}), 32)[0].Position
	}
	far := geom.Vec2{X: 1e4}
	near(t, "attracted", one(func(m *Motion) { m.Center, m.Attraction = far, 80 }).X, 10, 0.01)
	near(t, "half in reach", one(func(m *Motion) { m.Center, m.Attraction, m.Reach = far, 80, 2e4 }).X, 5, 0.01)
	near(t, "out of reach", one(func(m *Motion) { m.Center, m.Attraction, m.Reach = far, 80, 100 }).X, 0, 0)
	near(t, "left of a vortex", one(func(m *Motion) { m.Center, m.Vortex = far, 80 }).Y, -10, 0.01)
	near(t, "slowing", one(func(m *Motion) {
		m.Speed, m.Keys, m.Pace[0], m.Pace[1] = Span{80, 80}, 2, Key{At: 0.25, Value: 1}, Key{At: 0.5}
	}).X, 80*(0.25+0.125), 1e-3)
}

func TestTurbulenceGathersNothing(t *testing.T) {
	random, squares, divergence := rand.New(rand.NewPCG(1, 2)), float32(0), 0.0
	for range 2000 {
		const h = 1.0 / 512
		x, y := random.Float32()*40-20, random.Float32()*40-20
		right, _ := swirl(x+h, y, 3)
		left, _ := swirl(x-h, y, 3)
		_, above := swirl(x, y+h, 3)
		_, below := swirl(x, y-h, 3)
		divergence += math.Abs(float64(right-left+above-below)) / (2 * h)
		squares += right*right + above*above
	}
	near(t, "the mean divergence", float32(divergence/2000), 0, 0.02)
	near(t, "strength", sqrt(squares/2000), 1, 0.1)
}

func TestShapesAreFilledEvenly(t *testing.T) {
	for shape, c := range map[uint32]struct{ inside, half func(p geom.Vec2) bool }{
		Line: {func(p geom.Vec2) bool { return p.Y == 0 && p.X*p.X <= 400 }, func(p geom.Vec2) bool { return p.X*p.X < 100 }},
		Box:  {func(p geom.Vec2) bool { return p.Y*p.Y <= 25 && p.X*p.X <= 400 }, func(p geom.Vec2) bool { return p.X*p.Y > 0 }},
		Circle: {
			func(p geom.Vec2) bool { return p.Length() > 0.999 && p.Length() < 7.001 }, func(p geom.Vec2) bool { return p.Length() < 5 },
		},
		Cone: {
			func(p geom.Vec2) bool { return p.Angle() > -0.001 && p.Angle() < 1.001 && p.Length() < 7.001 },
			func(p geom.Vec2) bool { return p.Angle() < 0.5 },
		},
	} {
		m, half := lasting(), float32(0)
		m.Shape, m.Extent, m.Radius, m.Heading, m.Speed, m.Outward = shape, geom.Vec2{X: 40, Y: 10}, Span{1, 7}, Span{0, 1}, Span{1, 1}, 1
		for _, p := range run(m, schedule(0, Burst{0, 4000}), 0) {
			if turn := p.Position.Normalize().Dot(p.Velocity); !c.inside(p.Position) || turn < 0.54 {
				t.Fatalf("shape %d gives %+v", shape, p)
			}
			if c.half(p.Position) {
				half++
			}
		}
		near(t, "the count in half of the shape", half, 2000, 120)
	}
}

func TestAMovingEmitterLeavesAnEvenTrailAndAJumpNone(t *testing.T) {
	var l Log
	m, s, from := lasting(), schedule(4), still()
	l.Begin(s, 0, 0, from)
	for now, x := range []float32{8, 16, 24, 1000} {
		from.Position.X = x
		l.Follow(int64(now+1), from)
	}
	var got []float32
	for _, p := range new(ring).update(&l, &m, 1)[4:] {
		got = append(got, p.Position.X)
	}
	if want := []float32{10, 12, 14, 16, 18, 20, 22, 24, 1000, 1000, 1000, 1000}; !slices.Equal(got, want) {
		t.Errorf("the trail is %v, want %v", got, want)
	}
}

func stormy() Motion {
	m := lasting()
	m.Life, m.Speed, m.Heading = Span{0.3, 1}, Span{10, 50}, Span{0, 6}
	m.Turbulence, m.Frequency, m.Drift, m.Drag, m.Vortex = 40, 0.02, 1, 1, 10
	return m
}

// Whatever happens to a log, a ring that follows it now and then holds what a new one does.
func TestFramesAreNotTicks(t *testing.T) {
	for seed := range uint64(8) {
		var l Log
		var follower ring
		random, m, from, now := rand.New(rand.NewPCG(seed, 1)), stormy(), still(), int64(0)
		s := schedule(1.7, Burst{2, 9})
		s.Period, s.Loop, s.Capacity = 20, true, 128
		l.Begin(s, 0, 30, from)
		for range 600 {
			switch from.Position.X++; random.IntN(60) {
			case 0:
				now -= random.Int64N(150)
			case 1:
				from.On = !from.On
			case 2:
				l.Burst(random.Int64N(300))
			case 3:
				l.Restart()
			case 4:
				l.Clear()
			default:
				now++
			}
			if l.Follow(now, from); random.IntN(6) == 0 {
				got, want := follower.update(&l, &m, 1000), new(ring).update(&l, &m, 1000)
				if !slices.Equal(got, want) || l.Alive(&m) != len(want) {
					t.Fatalf("seed %d, tick %d: %d particles, %d in a new ring, and %d counted", seed, now, len(got), len(want), l.Alive(&m))
				}
			}
		}
	}
}

func TestARewindGivesTheSameParticlesAgain(t *testing.T) {
	for _, back := range []int64{1, 40, 500} {
		var l Log
		m, s := stormy(), schedule(0.37, Burst{5, 3})
		s.Period, s.Loop = 30, true
		l.Begin(s, 0, 0, still())
		for now := range int64(700) {
			l.Follow(now+1, still())
		}
		for now := 700 - back; now < 720-back; now++ {
			l.Follow(now, still())
			if got, want := new(ring).update(&l, &m, 1000), run(m, s, now); !slices.Equal(got, want) || len(want) < 10 {
				t.Fatalf("at %d, after going back %d: %d particles, want %d", now, back, len(got), len(want))
			}
		}
	}
}

func TestCatchingUpIsBounded(t *testing.T) {
	var l Log
	m := stormy()
	l.Begin(schedule(2), 0, 1e9, still())
	var coarse ring
	got, want := coarse.update(&l, &m, 8), new(ring).update(&l, &m, 1000)
	if coarse.job.Stride != 8 || len(got) != len(want) || len(l.entries) > 66 {
		t.Fatalf("a stride of %d, %d particles for %d, and %d entries", coarse.job.Stride, len(got), len(want), len(l.entries))
	}
	for i := range got {
		near(t, "the error of long steps", got[i].Position.Sub(want[i].Position).Length(), 0, 4)
	}
}
