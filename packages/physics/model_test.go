package physics_test

import (
	"cmp"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
)

// meddle makes one random edit. Those that the world refuses, such as cycles, are part of the test.
func meddle(w *archetypes.World, random *core.Rand) {
	if w.Len() == 0 {
		w.Spawn()
	}
	all := slices.Collect(w.Entities())
	pick := func() entity { return all[random.IntN(len(all))] }
	side := func() float32 { return []float32{1, 1, 1, -1, 1.5}[random.IntN(5)] }
	component := func() any {
		switch random.IntN(14) {
		case 0:
			return rotation{Angle: random.Range(-4, 4)}
		case 1:
			return scale{X: side(), Y: side()}
		case 2, 3:
			return body{Kind: physics.BodyKind(max(random.IntN(5)-2, 0)), Mass: []float32{0, 0, 0, 0, 3, nan}[random.IntN(6)]}
		case 4, 5, 6:
			return collider{Shape: physics.Shape(random.IntN(7)), Width: random.Range(-2, 60), Sensor: random.Chance(0.15), OneWay: random.Chance(0.1), Friction: 0.5}
		case 7:
			return physics.Outline{Points: []vec{xy(-30, 0), xy(0, random.Range(5, 15)), xy(30, 0), xy(0, 40)}}
		case 8, 9:
			return parent{Entity: pick()}
		case 10:
			return disabled{}
		case 11:
			return joint{Kind: physics.JointKind(random.IntN(6)), A: pick(), B: pick(), BreakForce: 5000}
		case 12:
			return physics.GravityScale{Scale: []float32{0, 1, 1, nan}[random.IntN(4)]}
		}
		return velocity{X: random.Range(-100, 100), Spin: random.Range(-1, 1)}
	}
	place := position{X: random.Range(-60, 60), Y: random.Range(-60, 60)}
	switch n := random.IntN(20); {
	case len(all) < 8 || n < 2 && len(all) < 24:
		e := w.Spawn(place)
		for range random.IntN(5) {
			_ = w.Add(e, component())
		}
	case n < 3:
		_ = w.Despawn(pick())
	case n < 5:
		_ = w.Add(pick(), place)
	case n < 11:
		_ = w.Remove(pick(), reflect.TypeOf(component()))
	default:
		_ = w.Add(pick(), component())
	}
}

// rebuild copies the components into a new game, and returns the handle that each entity has there.
func rebuild(l *lab) (*lab, map[entity]entity) {
	fresh, twins := newLab(l.t), map[entity]entity{}
	*fresh.settings() = *l.settings()
	for e := range l.w.Entities() {
		twins[e] = fresh.w.Spawn()
	}
	for e := range l.w.Entities() {
		for _, c := range l.w.Components(e) {
			switch c := c.(type) {
			case parent:
				fresh.set(twins[e], parent{Entity: twins[c.Entity]})
			case joint:
				if c.A, c.B = twins[c.A], twins[c.B]; c.A != 0 && c.B != 0 {
					fresh.set(twins[e], c)
				}
			case position, rotation, scale, body, velocity, collider, disabled, physics.Outline, physics.GravityScale:
				fresh.set(twins[e], c)
			}
		}
	}
	// A paused tick admits them, and moves nothing.
	archetypes.Resource[core.Pace](fresh.w).Paused = true
	fresh.step(1)
	return fresh, twins
}

func piecesOf(l *lab) (pieces []physics.Piece) {
	l.space.Pieces(geom.Rect{Min: xy(-1e9, -1e9), Max: xy(1e9, 1e9)}, physics.Filter{Sensors: true}, func(p physics.Piece) bool {
		pieces = append(pieces, p)
		return true
	})
	return pieces
}

func TestAnEditedWorldMatchesANewOne(t *testing.T) {
	seeds := uint64(12)
	if os.Getenv("WEFT_FULL") != "" {
		seeds = 250
	}
	for seed := range seeds {
		l, random := newLab(t), core.NewRand(seed)
		for round := 0; round < 20 && !t.Failed(); round++ {
			for range 8 {
				for range random.IntN(6) {
					meddle(l.w, &random)
				}
				if random.Chance(0.02) {
					l.settings().UnitsPerMeter = random.Range(50, 150)
				}
				l.step(1 + random.IntN(3))
			}
			if compareWithNew(l); t.Failed() {
				t.Fatalf("that was round %d of seed %d", round, seed)
			}
		}
		for _, e := range slices.Collect(l.w.Entities()) {
			_ = l.w.Despawn(e) // It may have gone with its parent.
		}
		l.step(1)
		counts := l.space.Counts()
		counts.Contacts = 0
		equal(t, "what is left", counts, physics.Counts{})
		equal(t, "the number that still touch", len(l.touching), 0)
	}
}

func compareWithNew(l *lab) {
	fresh, twins := rebuild(l)
	got, want := l.space.Counts(), fresh.space.Counts()
	equal(l.t, "the bodies, shapes and joints", [3]int{got.Bodies, got.Shapes, got.Joints}, [3]int{want.Bodies, want.Shapes, want.Joints})
	wanted := piecesOf(fresh)
	for _, p := range piecesOf(l) {
		// A kinematic body follows a body above it one step behind.
		lags := p.Kind == physics.Kinematic && get[parent](l, p.Body).Entity != 0
		if !slices.ContainsFunc(wanted, func(q physics.Piece) bool {
			return q.Collider == twins[p.Collider] && q.Body == twins[p.Body] && q.Kind == p.Kind && q.Sensor == p.Sensor && q.Count == p.Count && q.Radius == p.Radius &&
				(lags || q.Points[0].Sub(p.Points[0]).Length() < 0.1+p.Points[0].Length()/1e4)
		}) {
			l.t.Errorf("a new world has no piece like %+v", p)
		}
	}
	touches := map[touch]bool{}
	for e, twin := range twins {
		about(l.t, "the mass", l.info(e).Mass, fresh.info(twin).Mass, cmp.Or(l.info(e).Mass, 1)/1000)
		for _, c := range l.space.Touching(nil, e) {
			touches[touchOf(c.Pair)] = true
		}
	}
	if !reflect.DeepEqual(touches, l.touching) {
		l.t.Errorf("these touch: %v; by the events, these do: %v", touches, l.touching)
	}
}
