package cloth_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/cloth"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func v(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

type stage struct {
	*core.App
	*archetypes.World
	t       *testing.T
	weather *cloth.Weather
}

func newStage(t *testing.T) stage {
	app := must(core.New([]string{"--headless"}, cloth.Package{}, motion.Package{}))
	t.Cleanup(func() { check(app.Close()) })
	return stage{app, app.World(), t, archetypes.Resource[cloth.Weather](app.World())}
}

func (s stage) state(e archetypes.Entity) cloth.State {
	state, _ := archetypes.NewReader[cloth.State](s.World).Get(e)
	return state
}

func (s stage) end(e archetypes.Entity) geom.Vec2 {
	return must(s.Call("cloth.point", map[string]any{"entity": e, "u": 0.5, "v": 1})).(geom.Vec2)
}

func (s stage) move(e archetypes.Entity, to geom.Vec2) {
	check(archetypes.NewAccessor[transform.Position](s.World).Set(e, transform.Position(to)))
}

func (s stage) near(what string, got, want geom.Vec2, tolerance float32) {
	s.t.Helper()
	if !(got.Sub(want).Length() <= tolerance) {
		s.t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestARopeHangsInACatenary(t *testing.T) {
	const a, half = 60.0, 100.0
	s := newStage(t)
	e := s.Spawn(transform.Position{X: -half}, cloth.Rope{
		Length: float32(2 * a * math.Sinh(half/a)), Segments: 24, Fabric: cloth.Fabric{Pins: []cloth.Pin{{V: 1, Point: v(half, 0)}}},
	})
	check(s.Step(400))
	for i, p := range s.state(e).Points {
		x := a * math.Asinh(math.Sinh(half/a)*(float64(i)/12-1))
		s.near("a point", p, v(float32(x), float32(a*(math.Cosh(x/a)-math.Cosh(half/a)))), 1)
	}
}

func TestPeriods(t *testing.T) {
	// A hanging chain's slowest swing goes by the first zero of the Bessel function J0.
	for segments, want := range map[int]float64{1: 2 * math.Pi * math.Sqrt(200.0/980), 32: 4 * math.Pi / 2.4048 * math.Sqrt(200.0/980)} {
		s := newStage(t)
		e := s.Spawn(transform.Rotation{Angle: 0.1}, cloth.Rope{Length: 200, Segments: segments, Fabric: cloth.Fabric{Drag: 1e-6, Damping: 1e-6}})
		var crossings []float64
		last := float32(1)
		for tick := range 1200 {
			check(s.Step(1))
			var x float32
			for _, p := range s.state(e).Points {
				x += p.X
			}
			if last > 0 && x <= 0 {
				crossings = append(crossings, (float64(tick)+float64(last/(last-x)))/60)
			}
			last = x
		}
		if got := (crossings[5] - crossings[0]) / 5; math.Abs(got/want-1) > 0.015 {
			t.Errorf("with %d segments the period is %g, want %g", segments, got, want)
		}
	}
}

func TestNothingStretchesOrBlowsUp(t *testing.T) {
	s, random := newStage(t), rand.New(rand.NewPCG(3, 4))
	pick := func(values ...float32) float32 { return values[random.IntN(len(values))] }
	for trial := range 120 {
		f := cloth.Fabric{
			Stiffness: pick(0, 0.3, 1), Flutter: pick(0, 50), Drag: pick(0, 1e-6, 1e9), Damping: pick(0, 1e-6, 1e9), Lift: pick(0, 1, -1e4),
			Stretch: pick(0.001, 0.02, 0.2), Substeps: int(pick(1, 2, 8)),
		}
		s.weather.Wind = v(pick(0, 300, 1e6), 0)
		var e archetypes.Entity
		switch trial % 4 {
		case 0:
			f.Pins = []cloth.Pin{{V: 1, Point: v(50, 0)}}
			fallthrough
		case 1:
			e = s.Spawn(cloth.Rope{Length: 200, Segments: 20, Fabric: f})
		default:
			e = s.Spawn(cloth.Cloth{Width: 60, Height: 80, Columns: 6, Held: cloth.Hold(trial % 2), Fabric: f})
		}
		ball := s.Spawn(cloth.Collider{Radius: 25, Friction: pick(0, 1e9)})
		for range 30 {
			s.move(e, v(pick(-40, 0, 40), pick(-40, 0, 40)))
			s.move(ball, v(pick(-20, 20), -50))
			check(s.Step(1))
			state := s.state(e)
			for i, p := range state.Points {
				for _, j := range []int{i - state.Columns, i - min(i%state.Columns, 1)} {
					if j >= 0 && !(p.Sub(state.Points[j]).Length() <= 10*(1+f.Stretch)+0.01) {
						t.Fatalf("trial %d, %+v: points %d and %d are %g apart", trial, f, j, i, p.Sub(state.Points[j]).Length())
					}
				}
			}
			if len(state.Points) == 0 {
				t.Fatalf("trial %d, %+v: the points were lost", trial, f)
			}
		}
		check(s.Despawn(e))
		check(s.Despawn(ball))
	}
}

func TestEverySettingComesToRest(t *testing.T) {
	if racing {
		t.Skip("it is slow, and has one goroutine")
	}
	s := newStage(t)
	var all []archetypes.Entity
	for _, stiffness := range []float32{0, 0.3, 1} {
		for _, substeps := range []int{1, 2, 6} {
			f := cloth.Fabric{Stiffness: stiffness, Substeps: substeps, Drag: 3}
			all = append(all, s.Spawn(cloth.Rope{Fabric: f}, transform.Rotation{Angle: 1}), s.Spawn(cloth.Cloth{TopWidth: 20, Fabric: f}),
				s.Spawn(cloth.Cloth{Held: cloth.Left, Fabric: f}), s.Spawn(cloth.Cloth{Held: cloth.Corners, Fabric: f}))
		}
	}
	check(s.Step(300))
	for i, e := range all {
		was := s.end(e)
		check(s.Step(1))
		if moved := s.end(e).Sub(was).Length(); !(moved < 0.05) {
			t.Errorf("body %d still moves %g in a tick", i, moved)
		}
	}
	if limp, stiff := s.end(all[10]).Y, s.end(all[34]).Y; stiff < -66 || limp > stiff-5 {
		t.Errorf("a limp flag droops to %g and a stiff one to %g", limp, stiff)
	}
}

func TestWindLeansARopeAndGustsStirIt(t *testing.T) {
	s := newStage(t)
	s.weather.Wind, s.weather.Gusts = v(245, 0), 0
	e := s.Spawn(cloth.Rope{Fabric: cloth.Fabric{Drag: 3}})
	check(s.Step(400))
	s.near("the end", s.end(e), v(60, -80), 1.5)
	s.weather.Gusts = 1
	var seen []geom.Vec2
	for range 20 {
		check(s.Step(15))
		seen = append(seen, s.end(e))
	}
	if size := geom.Bounds(seen).Size(); size.X < 4 {
		t.Errorf("in gusts, the end has moved over %v", size)
	}
}

func TestTeleportsAndFlipsDoNotWhip(t *testing.T) {
	s := newStage(t)
	e := s.Spawn(cloth.Cloth{Held: cloth.Left}, transform.Scale{X: 1, Y: 1})
	check(s.Step(500))
	rest := s.end(e)
	stays := func(what string, want geom.Vec2) {
		for range 20 {
			check(s.Step(1))
			s.near(what, s.end(e), want, 0.3)
		}
	}
	s.move(e, v(900, 0))
	stays("after a long jump, the hem", rest.Add(v(900, 0)))
	s.move(e, v(880, 0))
	must(s.Call("cloth.carry", map[string]any{"entity": e}))
	stays("after a short one, the hem", rest.Add(v(880, 0)))
	check(archetypes.NewAccessor[transform.Scale](s.World).Set(e, transform.Scale{X: -1, Y: 1}))
	stays("after a flip, the hem", v(880-rest.X, rest.Y))
}

func TestACrumpledCapeOpensAndFluttersOnlyInMovingAir(t *testing.T) {
	s := newStage(t)
	e := s.Spawn(cloth.Cloth{Fabric: cloth.Fabric{Flutter: 1, Drag: 4}}, transform.Scale{X: -1, Y: 1})
	check(s.Step(1))
	points := s.state(e).Points
	for i := 9; i < len(points); i++ {
		points[i].X = -max(points[i].X, -points[i].X)
	}
	check(s.Step(300))
	s.near("a corner of the hem", points[72], v(32, -64), 2)
	s.weather.Wind, s.weather.Gusts = v(300, 0), 0
	check(s.Step(200))
	var seen []geom.Vec2
	for range 60 {
		check(s.Step(1))
		seen = append(seen, s.end(e))
	}
	if size := geom.Bounds(seen).Size(); size.Y < 4 {
		t.Errorf("in a steady wind, the hem has moved over %v", size)
	}
}

func TestCollidersKeepPointsOut(t *testing.T) {
	s := newStage(t)
	bar := s.Spawn(cloth.Collider{Radius: 5, From: v(-40, 0), To: v(40, 0), Friction: 1, Private: true}, transform.Position{Y: -30}, transform.Scale{X: 2, Y: 2})
	lying := func(colliders ...archetypes.Entity) archetypes.Entity {
		return s.Spawn(cloth.Rope{Length: 60, Loose: true, Fabric: cloth.Fabric{Colliders: colliders}}, transform.Rotation{Angle: math.Pi / 2})
	}
	caught, missed := lying(bar), lying()
	curtain := s.Spawn(cloth.Cloth{}, transform.Position{X: 500})
	ball := s.Spawn(cloth.Collider{Radius: 15}, transform.Position{X: 400, Y: -55}, motion.Velocity{X: 120})
	var pushed bool
	for range 120 {
		check(s.Step(1))
		center, _ := transform.NewGlobal(s.World).Of(ball)
		if slices.ContainsFunc(s.state(curtain).Points, func(p geom.Vec2) bool { return p.Sub(center.Position).Length() < 14 }) {
			t.Fatalf("the curtain is inside the ball at %v", center.Position)
		}
		pushed = pushed || s.end(curtain).X > 510
	}
	s.near("the end of a rope on a bar", s.end(caught), v(60, -19), 0.1)
	must(s.Call("cloth.push", map[string]any{"entity": caught, "by": v(100, 0)}))
	check(s.Step(60))
	s.near("the end, after sliding v²/2μg,", s.end(caught), v(60+100*100/(2*980.0), -19), 1)
	if !pushed || s.end(missed).Y > -200 {
		t.Errorf("the curtain was pushed: %v; the other rope is at %v", pushed, s.end(missed))
	}
}

func TestPinsFollowEntitiesUntilTheyGo(t *testing.T) {
	s := newStage(t)
	e, hook := s.Spawn(cloth.Rope{}), s.Spawn(transform.Position{X: 20}, motion.Velocity{X: 60}, transform.Rotation{Angle: math.Pi / 2})
	must(s.Call("cloth.pin", map[string]any{"entity": e, "v": 1, "to": hook, "point": v(5, 0)}))
	check(s.Step(30))
	s.near("the pinned end", s.end(e), v(50, 5), 0.01)
	check(s.Step(150))
	s.near("the middle of a rope that is too short", s.state(e).Points[8], v(100, 2.5), 0.5)
	check(s.Despawn(hook))
	check(s.Step(600))
	s.near("the freed end", s.end(e), v(0, -100), 2)
	must(s.Call("cloth.pin", map[string]any{"entity": e, "v": 1, "point": v(30, 0)}))
	must(s.Call("cloth.unpin", map[string]any{"entity": e, "v": 1}))
	check(s.Step(1))
	s.near("the unpinned end", s.end(e), v(0, -100), 2)
}

func TestBadSettingsAreReportedOnce(t *testing.T) {
	s, nan := newStage(t), float32(math.NaN())
	for _, bad := range [][]any{
		{cloth.Rope{Segments: 1 << 30}}, {cloth.Rope{Segments: -1}}, {cloth.Cloth{Columns: -1}}, {cloth.Cloth{Width: nan}}, {cloth.Rope{Length: -1}},
		{cloth.Rope{Fabric: cloth.Fabric{Pins: []cloth.Pin{{Point: v(nan, 0)}}}}}, {cloth.Rope{}, cloth.Cloth{}},
	} {
		s.Spawn(bad...)
	}
	e := s.Spawn(cloth.Rope{})
	s.Spawn(cloth.Collider{Radius: nan})
	s.Spawn(cloth.Cloth{}, transform.Scale{})
	check(s.Step(2))
	s.state(e).Points[3].X = nan
	check(s.Step(2))
	s.near("the end of a rope that was given NaN", s.end(e), v(0, -100), 2)
	if errs := s.Errors(); len(errs) != 7 || !strings.Contains(errs[0].Error(), "the rope or cloth of entity") {
		t.Errorf("the reports are %v", errs)
	}
}
