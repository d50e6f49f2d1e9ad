package orbit_test

import (
	"image"
	"math"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/camera/orbit"
	"github.com/weft-engine/weft/packages/gizmos/gizmos3d"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform3d"
)

type orbiter struct {
	Camera   *orbit.Camera
	Position *transform3d.Position
	Rotation *transform3d.Rotation
}

type rig struct {
	*core.App
	*input.Live
	orbiter
	t *testing.T
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, c orbit.Camera) rig {
	app, err := core.New(nil, orbit.Package{})
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return rigOf(t, app, c)
}

func rigOf(t *testing.T, app *core.App, c orbit.Camera) rig {
	o, _ := archetypes.NewRows[orbiter](app.World()).Get(app.World().Spawn(c))
	return rig{app, archetypes.Resource[input.Live](app.World()), o, t}
}

func (r rig) step(n int) { must(r.t, r.Step(n)) }

func (r rig) drag(b input.Button, x, y float32) {
	r.Press(b)
	r.Move(geom.Vec2{X: x, Y: y})
	r.step(1)
	r.Release(b)
	r.step(1)
}

func (r rig) looks(from, at geom3.Point) {
	r.t.Helper()
	eye, way := geom3.Point(*r.Position), geom3.Quat(*r.Rotation).Rotate(geom3.Vec3{Z: -1})
	if !(eye.Sub(from).Length() < 2e-3 && way.Sub(at.Sub(from).Normalize()).Length() < 1e-3) {
		r.t.Errorf("it looks from %v along %v, want from %v at %v", eye, way, from, at)
	}
}

var origin geom3.Point

func TestTheMouseTurnsPansAndZoomsWithinLimits(t *testing.T) {
	r := start(t, orbit.Camera{Sensitivity: math.Pi / 200, Wheel: 1, Pan: 0.01, MaxPitch: math.Pi / 6, MinDistance: 2, MaxDistance: 20})
	r.Move(geom.Vec2{X: 50})
	r.step(1)
	r.looks(geom3.Point{Z: 10}, origin)
	r.drag(input.MouseLeft, -100, 30)
	r.looks(geom3.Point{X: 10}, origin)
	for _, c := range [][2]float32{{1, 5}, {1e30, 2}, {-9, 20}} {
		r.Scroll(geom.Vec2{Y: c[0]})
		r.step(1)
		r.looks(geom3.Point{X: float64(c[1])}, origin)
	}
	r.drag(input.MouseRight, 10, -5)
	focus := geom3.Point{Y: 1, Z: 2}
	r.looks(geom3.Point{X: 20, Y: 1, Z: 2}, focus)
	r.drag(input.MouseLeft, 0, -900)
	raised := geom3.Point{X: 10 * math.Sqrt(3), Y: 11, Z: 2}
	r.looks(raised, focus)

	r.Camera.Off = true
	r.drag(input.MouseLeft, 50, 0)
	r.Camera.Off = false
	r.Intercept(input.InterfaceLayer, func(input.Event) bool { return true })
	r.Scroll(geom.Vec2{Y: 1})
	r.drag(input.MouseLeft, 50, 0)
	r.Touch(0, geom.Vec2{}, geom.Vec2{})
	r.Touch(0, geom.Vec2{X: 40}, geom.Vec2{})
	r.step(1)
	r.looks(raised, focus)
}

func TestFingersAndGamepadsDoTheSame(t *testing.T) {
	r := start(t, orbit.Camera{Sensitivity: math.Pi / 200, Wheel: 0.1, Pan: 0.01})
	finger := func(id int, x float32) { r.Touch(id, geom.Vec2{X: x}, geom.Vec2{}) }
	finger(0, 0)
	finger(0, 100)
	r.step(1)
	r.looks(geom3.Point{X: -10}, origin)
	finger(1, 120)
	finger(0, 90)
	finger(1, 130)
	r.step(1)
	r.looks(geom3.Point{X: -5}, origin)
	r.ReleaseAll()
	r.step(1)
	r.Connect(0, "pad")
	r.Read(0, input.Reading{Analog: input.Analog{RightStick: geom.Vec2{X: 1}}})
	r.step(15)
	r.looks(geom3.Point{Z: 5}, origin)
}

func TestItGlidesFollowsAndSpinsWhenLeftAlone(t *testing.T) {
	r := start(t, orbit.Camera{Lag: 0.5})
	far := geom3.Point{X: 50_000}
	target := r.World().Spawn(transform3d.Position(far))
	r.Camera.Target = target
	r.step(1)
	r.looks(geom3.Point{X: 50_000, Z: 10}, far)
	r.Camera.Distance = 20
	r.step(30)
	r.looks(geom3.Point{X: 50_000, Z: 20 - 10/math.E}, far)

	must(t, r.World().Despawn(target))
	r.Camera.Lag, r.Camera.Spin = 0, 2.5*math.Pi
	r.step(60)
	r.looks(geom3.Point{X: 50_020}, far)
	r.drag(input.MouseLeft, 0, 0)
	r.step(179)
	r.looks(geom3.Point{X: 50_020}, far)
	if r.step(20); r.Position.Z > -1 {
		t.Errorf("it is at %v, and has not begun to spin again", *r.Position)
	}
}

func TestAbsurdNumbersLeaveAView(t *testing.T) {
	nan := float32(math.NaN())
	r := start(t, orbit.Camera{
		Focus: geom3.Point{X: math.Inf(1)}, Yaw: nan, Pitch: nan, Distance: nan, MinPitch: 1, MaxPitch: nan, MaxDistance: -1,
		Sensitivity: nan, Wheel: 1e38, Pan: nan, Lag: nan, Spin: 1e38,
	})
	r.Scroll(geom.Vec2{Y: -3})
	if r.drag(input.MouseRight, 1e30, 1); !geom3.Point(*r.Position).Finite() {
		t.Errorf("it is at %v", *r.Position)
	}
}

func TestTheFocusStaysInTheMiddleOfThePicture(t *testing.T) {
	g := rendertest.Start(t, "32x32", orbit.Package{}, gizmos3d.Package{})
	c := orbit.Default()
	c.Focus, c.Spin, c.MinDistance, c.Lag = geom3.Point{X: 50_000.3, Y: 7, Z: -50_000.7}, 1, 0.2, 0
	r := rigOf(t, g.App, c)
	_, err := g.Call("gizmos3d.point", map[string]any{"at": map[string]any{"x": c.Focus.X, "y": 7, "z": c.Focus.Z}, "width": 4, "seconds": 60})
	must(t, err)
	for range 3 {
		r.Scroll(geom.Vec2{Y: 60})
		r.drag(input.MouseLeft, 170, 40)
		g.Shot().ExpectOnly(image.Rect(15, 15, 17, 17), core.RGB(255, 255, 255))
	}
	if info, _ := debug.ReadBuildInfo(); !slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		if n := testing.AllocsPerRun(10, func() { r.drag(input.MouseLeft, 1, 0) }); n != 0 {
			t.Errorf("a drag allocates %v times", n)
		}
	}
}
