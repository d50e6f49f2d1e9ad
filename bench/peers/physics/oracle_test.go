package physics_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/ByteArena/box2d"
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/bench/scene"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/systems/transform"
)

// A twin is one scene in both engines.
type twin struct {
	*peer
	t        *testing.T
	app      *core.App
	space    *physics.Space
	entities []archetypes.Entity
}

func newTwin(t *testing.T, solids ...scene.Solid) *twin {
	app, entities, err := scene.Solids(solids).Start(1)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := errors.Join(append(app.Errors(), app.Close())...); err != nil {
			t.Error(err)
		}
	})
	return &twin{newPeer(solids), t, app, physics.NewSpace(app.World()), entities}
}

func (w *twin) step() {
	if err := w.app.Step(1); err != nil {
		w.t.Fatal(err)
	}
	w.peer.step()
}

func v(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func apart(ours geom.Vec2, theirs box2d.B2Vec2) float64 {
	return box2d.B2Vec2Distance(vec(ours), theirs)
}

func anywhere(random *core.Rand) geom.Vec2 { return v(random.Range(-20, 20), random.Range(-20, 20)) }

// scatter is 150 circles, boxes and polygons. Dynamic ones are far apart.
func scatter(t *testing.T, static bool) *twin {
	w, random := newTwin(t), core.NewRand(1)
	for i := range 150 {
		s := scene.Solid{At: anywhere(&random), Angle: random.Range(-3, 3), Static: static}
		if !static {
			s.At.X = float32(i-75) * 10
		}
		size, offset := v(random.Range(0.3, 2), random.Range(0.3, 2)), anywhere(&random).Scale(0.05)
		parts := []any{transform.Position(s.At), transform.Rotation{Angle: s.Angle}}
		circle, polygon := box2d.MakeB2CircleShape(), box2d.MakeB2PolygonShape()
		switch i % 3 {
		case 0:
			circle.M_radius, circle.M_p = float64(size.X), vec(offset)
			w.add(s, &circle)
			parts = append(parts, physics.Collider{Shape: physics.Circle, Radius: size.X, Offset: offset})
		case 1:
			polygon.SetAsBoxFromCenterAndAngle(float64(size.X)/2, float64(size.Y)/2, vec(offset), 0.5)
			w.add(s, &polygon)
			parts = append(parts, physics.Collider{Width: size.X, Height: size.Y, Offset: offset, Angle: 0.5})
		case 2:
			count := 3 + random.IntN(6)
			ours, theirs := make([]geom.Vec2, count), make([]box2d.B2Vec2, count)
			for j := range ours {
				ours[j] = v(1, 0).Rotate((float32(j) + random.Range(0, 0.4)) * 2 * math.Pi / float32(count)).Mul(size).Add(offset)
				theirs[j] = vec(ours[j])
			}
			polygon.Set(theirs, count)
			w.add(s, &polygon)
			parts = append(parts, physics.Collider{Shape: physics.Polygon}, physics.Outline{Points: ours})
		}
		if !static {
			parts = append(parts, physics.Body{})
		}
		w.entities = append(w.entities, w.app.World().Spawn(parts...))
	}
	w.step()
	return w
}

func TestRays(t *testing.T) {
	w, random, hits := scatter(t, true), core.NewRand(2), 0
	for range 3000 {
		from, to := anywhere(&random), anywhere(&random)
		var body *box2d.B2Body
		var point, normal box2d.B2Vec2
		w.world.RayCast(func(f *box2d.B2Fixture, p, n box2d.B2Vec2, fraction float64) float64 {
			body, point, normal = f.GetBody(), p, n
			return fraction
		}, vec(from), vec(to))
		hit, ok := w.space.Ray(from, to, physics.Filter{})
		if ok != (body != nil) || ok && (hit.Collider != w.entities[slices.Index(w.bodies, body)] || apart(hit.Point, point) > 1e-3 || apart(hit.Normal, normal) > 1e-3) {
			t.Fatalf("from %v to %v: %+v, %v; want %v, %v", from, to, hit, ok, point, normal)
		} else if ok {
			hits++
		}
	}
	if hits < 2000 {
		t.Errorf("only %d rays hit", hits)
	}
}

func TestPoints(t *testing.T) {
	w, random, total := scatter(t, true), core.NewRand(3), 0
	for range 3000 {
		point := anywhere(&random)
		var want []archetypes.Entity
		for i, body := range w.bodies {
			if body.GetFixtureList().TestPoint(vec(point)) {
				want = append(want, w.entities[i])
			}
		}
		if got := w.space.At(nil, point, physics.Filter{}); !slices.Equal(got, want) {
			t.Fatalf("at %v: %v, want %v", point, got, want)
		}
		total += len(want)
	}
	if total < 500 {
		t.Errorf("only %d were found", total)
	}
}

func TestOverlaps(t *testing.T) {
	w, random, total := scatter(t, true), core.NewRand(4), 0
	// The peer's polygons have a skin, and so it must agree with a shape that is larger or smaller by that.
	const skin = 0.025
	for i := range 400 {
		at, shape := anywhere(&random), physics.Collider{Width: random.Range(0.2, 5), Height: random.Range(0.2, 5), Angle: random.Range(-3, 3)}
		if i%2 == 0 {
			shape = physics.Collider{Shape: physics.Circle, Radius: shape.Width / 2}
		}
		pose := box2d.MakeB2Transform()
		pose.Set(vec(at), float64(shape.Angle))
		meets := func(body *box2d.B2Body, grown float64) bool {
			circle, box := box2d.MakeB2CircleShape(), box2d.MakeB2PolygonShape()
			circle.M_radius = float64(shape.Radius) + grown
			probe := box2d.B2ShapeInterface(&circle)
			if shape.Shape == physics.Box {
				box.SetAsBox(float64(shape.Width)/2+grown, float64(shape.Height)/2+grown)
				probe = &box
			}
			return box2d.B2TestOverlapShapes(probe, 0, body.GetFixtureList().GetShape(), 0, pose, body.GetTransform())
		}
		got := w.space.Overlapping(nil, shape, at, physics.Filter{})
		for j, body := range w.bodies {
			if found := slices.Contains(got, w.entities[j]); found && !meets(body, 0) || !found && meets(body, -skin) {
				t.Fatalf("%+v at %v: body %d is found: %v", shape, at, j, found)
			}
		}
		total += len(got)
	}
	if total < 400 {
		t.Errorf("only %d were found", total)
	}
}

func TestMass(t *testing.T) {
	w := scatter(t, false)
	for i, body := range w.bodies {
		got, _ := w.space.Body(w.entities[i])
		// The engines' first steps fall by a millimetre more or less.
		if math.Abs(float64(got.Mass)/body.GetMass()-1) > 1e-4 || math.Abs(float64(got.Inertia)/body.M_I-1) > 1e-4 || apart(got.Center, body.GetWorldCenter()) > 2e-3 {
			t.Errorf("body %d: %+v, want %v, %v and %v", i, got, body.GetMass(), body.M_I, body.GetWorldCenter())
		}
	}
}

// follow checks in each step that every body is within some metres and radians of its twin.
func (w *twin) follow(steps int, metres, radians float64) {
	positions, rotations := archetypes.NewAccessor[transform.Position](w.app.World()), archetypes.NewAccessor[transform.Rotation](w.app.World())
	var furthest, widest float64
	for range steps {
		w.step()
		for i, body := range w.bodies {
			at, _ := positions.Get(w.entities[i])
			rotation, _ := rotations.Get(w.entities[i])
			furthest = max(furthest, apart(geom.Vec2(at), body.GetPosition()))
			widest = max(widest, math.Abs(math.Remainder(float64(rotation.Angle)-body.GetAngle(), 2*math.Pi)))
		}
	}
	if !(furthest <= metres && widest <= radians) {
		w.t.Errorf("the engines differ by %.3g m and %.3g radians, want at most %v and %v", furthest, widest, metres, radians)
	}
}

// The peer leaves 0.015 m between polygons, and takes one step where we take four, so it falls 0.0625 m further in a second.
func TestScenes(t *testing.T) {
	unit := v(1, 1)
	slope := func(angle float32, s scene.Solid) scene.Solids {
		ground := scene.Ground()
		ground.At, ground.Angle, s.At, s.Angle = ground.At.Rotate(angle), angle, v(0, 0.5).Rotate(angle), angle
		return scene.Solids{ground, s}
	}
	for _, c := range []struct {
		name            string
		solids          scene.Solids
		metres, radians float64
	}{
		{"drop", scene.Solids{scene.Ground(), {At: v(0, 4), Size: unit}, {At: v(3, 4), Radius: 0.5}}, 0.08, 0.01},
		{"bounce", scene.Solids{scene.Ground(), {At: v(0, 4), Radius: 0.5, Bounce: 0.5}}, 0.15, 0.01},
		{"gentle slope", slope(0.4, scene.Solid{Size: unit}), 0.03, 0.01},
		{"steep slope", slope(0.7, scene.Solid{Size: unit}), 0.08, 0.01},
		{"rolling", slope(0.3, scene.Solid{Radius: 0.5}), 0.05, 0.1},
		{"skid", slope(0, scene.Solid{Size: unit, Velocity: v(6, 0)}), 0.08, 0.01},
		{"stack", scene.Pyramid(5), 0.1, 0.02},
		{"collision", scene.Solids{{At: v(-2, 0), Radius: 0.5, Velocity: v(4, 0), Bounce: 0.8}, {Radius: 0.8, Bounce: 0.8}}, 0.2, 0.01},
	} {
		t.Run(c.name, func(t *testing.T) { newTwin(t, c.solids...).follow(120, c.metres, c.radians) })
	}
}

func TestPendulum(t *testing.T) {
	for _, angle := range []float32{0.2, 1} {
		t.Run(fmt.Sprint(angle), func(t *testing.T) {
			w := newTwin(t, scene.Solid{Radius: 0.1, Static: true}, scene.Solid{At: v(0, -2).Rotate(angle), Angle: angle, Size: v(0.5, 1)})
			hinge := box2d.MakeB2RevoluteJointDef()
			hinge.Initialize(w.bodies[0], w.bodies[1], box2d.B2Vec2{})
			w.world.CreateJoint(&hinge)
			w.app.World().Spawn(physics.Joint{Kind: physics.Revolute, A: w.entities[0], B: w.entities[1], AnchorB: v(0, 2)})
			w.follow(180, 0.1*float64(angle), 0.05*float64(angle))
		})
	}
}
