package fly_test

import (
	"math"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/camera/fly"
	"github.com/weft-engine/weft/packages/gizmos/gizmos3d"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform3d"
)

const tick = time.Second/60 + 1

type game func(*core.Registrar)

func (game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{fly.Package{}, window.Package{}, gizmos3d.Package{}}}
}
func (g game) Register(r *core.Registrar) { g(r) }

func with(c fly.Camera, more ...func(*core.Registrar)) game {
	return func(r *core.Registrar) {
		r.System(phases.Startup, func(commands *archetypes.Commands) { commands.Spawn(c) })
		for _, add := range more {
			add(r)
		}
	}
}

type flier struct {
	Camera   *fly.Camera
	Position *transform3d.Position
	Rotation *transform3d.Rotation
}

type rig struct {
	*core.App
	*input.Live
	flier
	t *testing.T
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, g game, flags ...string) rig {
	app, err := core.New(append(flags, "--headless"), g)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return rigOf(t, app)
}

func rigOf(t *testing.T, app *core.App) rig {
	f, _ := archetypes.NewRows[flier](app.World()).Single()
	return rig{app, archetypes.Resource[input.Live](app.World()), f, t}
}

func (r rig) step(n int) { must(r.t, r.Step(n)) }

func (r rig) hold(ticks int, buttons ...input.Button) {
	for _, b := range buttons {
		r.Press(b)
	}
	r.step(ticks)
	for _, b := range buttons {
		r.Release(b)
	}
}

func (r rig) moved(want geom3.Point) {
	r.t.Helper()
	if got := geom3.Point(*r.Position); !(got.Sub(want).Length() < 1e-3) {
		r.t.Errorf("it has moved by %v, want %v", got, want)
	}
	*r.Position = transform3d.Position{}
}

func (r rig) faces(yaw, pitch float64) {
	r.t.Helper()
	y, p, roll := geom3.Quat(*r.Rotation).Euler()
	if !(math.Abs(float64(y)-yaw)+math.Abs(float64(p)-pitch)+math.Abs(float64(roll)) < 1e-3) {
		r.t.Errorf("its yaw, pitch and roll are %v, %v and %v, want %v, %v and 0", y, p, roll, yaw, pitch)
	}
}

func TestKeysAndSticksMoveItTheWayThatItLooks(t *testing.T) {
	r := start(t, with(fly.Camera{Speed: 2, Boost: 3, Wheel: 0.5, TurnSpeed: 1}))
	r.hold(60, input.KeyW)
	r.moved(geom3.Point{Z: -2})
	r.hold(60, input.KeyS, input.KeyD, input.KeyLeftShift)
	r.moved(geom3.Point{X: 3 * math.Sqrt2, Z: 3 * math.Sqrt2})

	*r.Rotation = transform3d.Rotation(geom3.Euler(math.Pi/2, math.Pi/6, 0))
	r.hold(60, input.KeyW)
	r.moved(geom3.Point{X: -math.Sqrt(3), Y: 1})
	r.Scroll(geom.Vec2{Y: 2})
	r.hold(60, input.KeyC)
	r.moved(geom3.Point{Y: -4.5})
	r.hold(30, input.KeyRight)
	r.faces(math.Pi/2-0.5, math.Pi/6)

	*r.Rotation = transform3d.Rotation{}
	r.Connect(0, "pad")
	r.Read(0, input.Reading{Analog: input.Analog{LeftStick: geom.Vec2{X: -0.575}}})
	r.step(60)
	r.moved(geom3.Point{X: -2.25})
	r.Read(0, input.Reading{Analog: input.Analog{RightStick: geom.Vec2{Y: 1}, RightTrigger: 1}})
	r.step(120)
	r.moved(geom3.Point{Y: 9})
	r.faces(0, 89*math.Pi/180)

	r.Camera.Off = true
	r.hold(5, input.KeyW)
	r.moved(geom3.Point{})
	r.Disconnect(0)
	r.Camera.Off, r.Camera.Keys = false, fly.Keys{Left: input.KeyJ}
	*r.Rotation = transform3d.Rotation{}
	r.hold(60, input.KeyJ, input.KeyW)
	r.moved(geom3.Point{X: -4.5})
}

func TestTheMouseLooksOnlyWhenCapturedOrDragging(t *testing.T) {
	r := start(t, with(fly.Camera{Sensitivity: 0.01, Drag: input.MouseRight}))
	overInterface := false
	r.Intercept(input.InterfaceLayer, func(e input.Event) bool { return overInterface && e.Button != input.KeyEscape })
	swipe := func() {
		r.step(1)
		r.Move(geom.Vec2{X: 10, Y: 5})
		r.step(1)
	}
	cursor := func(want window.CursorMode) {
		t.Helper()
		if got := archetypes.Resource[window.Window](r.World()).CursorMode; got != want {
			t.Errorf("the cursor's mode is %v, want %v", got, want)
		}
	}
	swipe()
	r.faces(0, 0)
	for _, overInterface = range []bool{true, false} {
		r.Press(input.MouseRight)
		swipe()
		r.Release(input.MouseRight)
		r.step(1)
	}
	r.faces(-0.1, 0.05)

	r.Camera.Capture, r.Camera.InvertY = true, true
	swipe()
	cursor(window.CursorCaptured)
	r.faces(-0.2, 0)
	r.hold(1, input.KeyEscape)
	overInterface = true
	r.hold(1, input.MouseLeft)
	swipe()
	cursor(window.CursorShown)
	r.faces(-0.2, 0)
	overInterface = false
	r.hold(1, input.MouseLeft)
	cursor(window.CursorCaptured)
	r.Camera.Off = true
	swipe()
	cursor(window.CursorShown)

	r.Camera.Off = false
	r.Touch(0, geom.Vec2{}, geom.Vec2{})
	r.Touch(0, geom.Vec2{X: 20}, geom.Vec2{})
	r.step(1)
	r.faces(0, 0)
	cursor(window.CursorShown)
}

func TestThePictureTurnsBeforeTheNextTick(t *testing.T) {
	red := core.RGB(255, 0, 0)
	g := rendertest.Start(t, "64x32", with(fly.Camera{Sensitivity: 0.01, Capture: true}, func(r *core.Registrar) {
		r.System(phases.PreRender, func(p *gizmos3d.Pen) { p.Point(geom3.Point{Z: -5}, gizmos3d.Style{Color: red}) })
	}))
	r := rigOf(t, g.App)
	shows := func(elapsed time.Duration, yaw float64) {
		t.Helper()
		around, _ := g.Frame(elapsed).Find(red)
		got, want := float64(around.Min.X+around.Max.X)/2, 32+16/math.Tan(0.5)*math.Tan(yaw)
		if math.Abs(got-want) > 0.6 {
			t.Errorf("the dot is at %v, want %.1f", got, want)
		}
	}
	shows(tick, 0)
	for i := range 2 {
		r.Move(geom.Vec2{X: 15})
		shows(tick/4, -0.15*float64(i+1))
		r.faces(0, 0)
	}
	r.Move(geom.Vec2{X: 15})
	shows(tick*5/8, -0.45)
	r.faces(-0.45, 0)
	shows(tick/4, -0.45)

	if info, _ := debug.ReadBuildInfo(); !slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		r.Press(input.KeyD)
		if n := testing.AllocsPerRun(20, func() { r.Move(geom.Vec2{X: -1}); must(t, g.Advance(tick/2)) }); n != 0 {
			t.Errorf("a frame allocates %v times", n)
		}
	}
}

func hills(r *core.Registrar) {
	fly.KeepAbove(r, func(_ core.Time, _, z float64) float64 { return 3 * math.Sin(z/4) })
}

func TestTheGroundHoldsItUp(t *testing.T) {
	r := start(t, with(fly.Camera{Speed: 10, Clearance: 2}, hills))
	gap := func() float64 { return r.Position.Y - 3*math.Sin(r.Position.Z/4) }
	for range 120 {
		if r.hold(1, input.KeyW, input.KeyC); gap() < 2-1e-9 {
			t.Fatalf("it flies %v above the ground", gap())
		}
	}
	r.hold(60, input.KeySpace)
	r.Camera.Walk = true
	if r.step(1); gap() < 11 {
		t.Errorf("it is at %v, as if it had not risen, or had not had to fall", gap())
	}
	r.step(120)
	for range 120 {
		if r.hold(1, input.KeyW); math.Abs(gap()-2) > 1e-9 {
			t.Fatalf("it walks %v above the ground", gap())
		}
	}
	r.hold(1, input.KeySpace)
	highest := 0.0
	for range 60 {
		r.step(1)
		highest = max(highest, gap())
	}
	if math.Abs(highest-3) > 0.1 || math.Abs(gap()-2) > 1e-9 {
		t.Errorf("a jump reaches %v and ends at %v", highest, gap())
	}
}

func TestAFlightReplaysAtAnotherFrameRate(t *testing.T) {
	c, file := fly.Default(), filepath.Join(t.TempDir(), "flight.replay")
	c.Capture = true
	hash := func(r rig) uint64 {
		hash, err := r.Hash()
		must(t, err)
		return hash
	}
	r := start(t, with(c, hills), "--record", file, "--frames", "30")
	r.Press(input.KeyW)
	for !r.Done() {
		r.Move(geom.Vec2{X: 3, Y: 1})
		must(t, r.Advance(tick/3))
	}
	want := hash(r)
	must(t, r.Close())
	again := start(t, with(c, hills), "--replay", file)
	again.Move(geom.Vec2{X: 100})
	if again.step(30); hash(again) != want || *again.Rotation == (transform3d.Rotation{}) {
		t.Errorf("the replay ends at %v, %v", *again.Position, *again.Rotation)
	}
}

func TestAbsurdNumbersLeaveItInTheWorld(t *testing.T) {
	nan := float32(math.NaN())
	r := start(t, with(fly.Camera{Speed: nan, Lag: nan, Sensitivity: nan, TurnSpeed: nan, Clearance: nan, Capture: true}, hills))
	r.step(1)
	r.Move(geom.Vec2{X: 1e30})
	r.hold(3, input.KeyW, input.KeyLeft)
	r.moved(geom3.Point{})
	r.faces(0, 0)
}
