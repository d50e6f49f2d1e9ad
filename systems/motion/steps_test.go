package motion_test

import (
	"math"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

type vec = geom.Vec2

func get[T any](w *archetypes.World, e archetypes.Entity) T {
	v, _ := archetypes.NewReader[T](w).Get(e)
	return v
}

func place(w *archetypes.World, e archetypes.Entity) vec {
	pose, _ := transform.NewGlobal(w).Of(e)
	return pose.Position
}

func near(t *testing.T, what string, got, want vec, tolerance float32) {
	t.Helper()
	if !(got.Sub(want).Length() <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestAccelerationAndDrag(t *testing.T) {
	app, w := start(t)
	falling := w.Spawn(motion.Acceleration{Y: -60})
	airy := w.Spawn(motion.Velocity{X: 100}, motion.Spin{Speed: 4}, motion.Drag{Air: 2, Spin: 1})
	sliding := w.Spawn(motion.Velocity{X: 30, Y: 40}, motion.Drag{Friction: 100})
	capped := w.Spawn(motion.Acceleration{X: 300, Y: 400}, motion.Drag{MaxSpeed: 10})
	must(t, app.Step(60))
	near(t, "a fall", place(w, falling), vec{Y: -30.5}, 1e-3)
	near(t, "what air leaves", vec{X: get[motion.Velocity](w, airy).X, Y: get[motion.Spin](w, airy).Speed}, vec{X: 100 / math.E / math.E, Y: 4 / math.E}, 1e-3)
	near(t, "a slide's speed", vec(get[motion.Velocity](w, sliding)), vec{}, 0)
	near(t, "a slide", place(w, sliding), vec{X: 0.6, Y: 0.8}.Scale(12.5-50.0/120), 1e-3)
	near(t, "a capped speed", vec(get[motion.Velocity](w, capped)), vec{X: 6, Y: 8}, 1e-4)
	must(t, app.Step(1200))
	near(t, "what air leaves in the end", vec{X: get[motion.Velocity](w, airy).X, Y: get[motion.Spin](w, airy).Speed}, vec{}, 0)
}

func TestPatrols(t *testing.T) {
	for name, c := range map[string]struct {
		patrol motion.Patrol
		ticks  int
		want   vec
		points []int
	}{
		"round a corner": {motion.Patrol{}, 15, vec{X: 110, Y: 5}, []int{0, 1}},
		"waiting":        {motion.Patrol{Wait: 0.1}, 25, vec{X: 110, Y: 3}, []int{0, 1}},
		"a loop":         {motion.Patrol{}, 25, vec{X: 110, Y: 10}.Sub(vec{X: 1, Y: 1}.Normalize().Scale(5)), []int{0, 1, 2}},
		"there and back": {motion.Patrol{Repeat: motion.PingPong}, 43, vec{X: 103}, []int{0, 1, 2, 1, 0}},
		"once":           {motion.Patrol{Repeat: motion.Once}, 99, vec{X: 110, Y: 10}, []int{0, 1, 2}},
		"absolute":       {motion.Patrol{Absolute: true}, 104, vec{X: 4}, []int{0}},
	} {
		app, w := start(t)
		arrivals := archetypes.NewReceiver[motion.Arrived](w)
		c.patrol.Points, c.patrol.Speed = []vec{{}, {X: 10}, {X: 10, Y: 10}}, 60
		e := w.Spawn(c.patrol, transform.Position{X: 100})
		var points []int
		for range c.ticks {
			must(t, app.Step(1))
			for _, a := range arrivals.Read() {
				if points = append(points, a.Point); a.Done != (name == "once" && a.Point == 2) {
					t.Errorf("%s: %+v", name, a)
				}
			}
		}
		if near(t, name, place(w, e), c.want, 1e-2); !slices.Equal(points, c.points) {
			t.Errorf("%s arrives at %v, want %v", name, points, c.points)
		}
	}
}

func TestAFollowerKeepsAnEvenSpeedOnASpline(t *testing.T) {
	app, w := start(t)
	points := []vec{{}, {X: 300}, {X: 310, Y: 20}, {X: 100, Y: 200}, {X: 100, Y: 200}, {X: -50, Y: 90}}
	path := w.Spawn(motion.Path{Points: points, Closed: true, Smooth: true}, transform.Position{X: 7}, transform.Scale{X: 2, Y: 1})
	cart := w.Spawn(transform.Position{Y: 50}, transform.Rotation{Angle: 1})
	e := w.Spawn(motion.Follower{Path: path, Speed: 120, Orient: true}, transform.Parent{Entity: cart})
	nearest := slices.Repeat([]float32{1e9}, len(points))
	last, slow := vec{X: 7}, 0
	for range 900 {
		must(t, app.Step(1))
		pose, _ := transform.NewGlobal(w).Of(e)
		step := pose.Position.Sub(last)
		if last = pose.Position; math.Abs(float64(step.Length())-2) > 0.02 || step.Normalize().Dot(vec{X: 1}.Rotate(pose.Angle)) < 0.98 {
			slow++
		}
		for i, p := range points {
			nearest[i] = min(nearest[i], pose.Position.Sub(vec{X: 2*p.X + 7, Y: p.Y}).Length())
		}
	}
	// The doubled point is a corner, which one step cuts.
	if slow > 1 || slices.Max(nearest) > 1.01 {
		t.Errorf("%d steps are uneven or askew, and it passes the points at %v", slow, nearest)
	}
}

func TestTheEndsOfAPath(t *testing.T) {
	for repeat, want := range map[motion.Repeat]vec{motion.Loop: {X: 5}, motion.PingPong: {X: 10, Y: 5}, motion.Once: {X: 10, Y: 10}} {
		app, w := start(t)
		arrivals := archetypes.NewReceiver[motion.Arrived](w)
		e := w.Spawn(motion.Follower{Path: w.Spawn(motion.Path{Points: []vec{{}, {X: 10}, {X: 10, Y: 10}}}), Speed: 60, Repeat: repeat})
		must(t, app.Step(25))
		near(t, repeat.Names()[repeat], place(w, e), want, 1e-3)
		if got := arrivals.Read(); !slices.Equal(got, []motion.Arrived{{Entity: e, Point: 2, Done: repeat == motion.Once}}) {
			t.Errorf("the arrivals are %v", got)
		}
	}
}

func TestFollowAndLookAt(t *testing.T) {
	app, w := start(t)
	target := w.Spawn(transform.Position{X: 100}, motion.Velocity{})
	exact := w.Spawn(motion.Follow{Target: target, Offset: vec{Y: 5}}, transform.Parent{Entity: w.Spawn(transform.Scale{X: 2, Y: 2})})
	lagging := w.Spawn(motion.Follow{Target: target, Lag: 0.5, Distance: 20})
	walking := w.Spawn(motion.Follow{Target: target, MaxSpeed: 10})
	turret := w.Spawn(motion.LookAt{Target: target, MaxSpeed: 1}, transform.Position{X: 100, Y: -9})
	mirror := w.Spawn(transform.Scale{X: -1, Y: 1}, transform.Rotation{Angle: 0.3})
	eye := w.Spawn(motion.LookAt{Point: vec{X: 30, Y: 40}}, transform.Parent{Entity: mirror})
	pupil := w.Spawn(transform.Position{X: 5}, transform.Parent{Entity: eye})
	must(t, app.Step(30))
	near(t, "an exact follower", place(w, exact), vec{X: 100, Y: 5}, 1e-4)
	near(t, "a lagging one", place(w, lagging), vec{X: 80 * (1 - 1/math.E)}, 1e-2)
	near(t, "a slow one", place(w, walking), vec{X: 5}, 1e-3)
	near(t, "a turret's angle", vec{X: get[transform.Rotation](w, turret).Angle}, vec{X: 0.5}, 1e-4)
	near(t, "the side of a mirrored eye", place(w, pupil), vec{X: 3, Y: 4}, 1e-3)
	must(t, w.Despawn(target))
	must(t, app.Step(30))
	near(t, "an orphan", vec{X: place(w, walking).X, Y: get[transform.Rotation](w, turret).Angle}, vec{X: 5, Y: 0.5}, 1e-3)
}

func TestLifetimesEndOnTheNearestTick(t *testing.T) {
	app, w := start(t)
	e, child := w.Spawn(motion.Lifetime{Seconds: 10}), w.Spawn()
	must(t, w.Add(child, transform.Parent{Entity: e}))
	must(t, app.Step(599))
	alive := w.Alive(e)
	if must(t, app.Step(1)); !alive || w.Alive(e) || w.Alive(child) {
		t.Errorf("it was alive: %v; it is alive: %v", alive, w.Alive(e))
	}
}

func TestNonsenseNeitherHangsNorAllocatesAndAllRewinds(t *testing.T) {
	app, w := start(t)
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, points := range [][]vec{nil, {{}}, {{}, {}, {}}, {{X: nan}, {X: 1}}, {{X: inf}, {}}, {{}, {X: 1e-20}}, {{}, {X: 9, Y: 3}, {Y: 8}}} {
		for repeat := range motion.Repeat(4) {
			for _, speed := range []float32{0, nan, 1e30} {
				w.Spawn(motion.Patrol{Points: points, Repeat: repeat, Speed: speed, Next: 7})
				w.Spawn(motion.Follower{Path: w.Spawn(motion.Path{Points: points, Smooth: repeat%2 == 0}), Repeat: repeat, Speed: speed, Segment: -3, Part: nan, Orient: true})
			}
		}
	}
	must(t, app.Step(2))
	var snapshot archetypes.Snapshot
	must(t, w.Snapshot(&snapshot))
	var hashes [2]uint64
	for i := range hashes {
		must(t, w.Restore(&snapshot))
		must(t, app.Step(3))
		hashes[i], _ = app.Hash()
	}
	if hashes[0] != hashes[1] {
		t.Error("it goes another way after a restore")
	}
	if allocations := testing.AllocsPerRun(3, func() { must(t, app.Step(1)) }); allocations > 0 {
		t.Errorf("a tick allocates %v times", allocations)
	}
}

func TestAFollowerOfItsOwnPathDoesNotRunAway(t *testing.T) {
	app, w := start(t)
	path := motion.Path{Points: []geom.Vec2{{X: 10}, {X: 90}}}
	unnamed, named := w.Spawn(path, motion.Follower{Speed: 60}), w.Spawn(path, transform.Parent{Entity: w.Spawn(transform.Position{Y: 7})})
	must(t, w.Add(named, motion.Follower{Path: named, Speed: 60}))
	must(t, app.Step(30))
	for _, e := range []archetypes.Entity{unnamed, named} {
		if at, _ := archetypes.NewReader[transform.Position](w).Get(e); geom.Vec2(at).Sub(geom.Vec2{X: 40}).Length() > 1e-3 {
			t.Errorf("entity %v is at %v, want (40, 0)", e, at)
		}
	}
}
