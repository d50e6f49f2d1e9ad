package camera_test

import (
	"image"
	"image/color"
	"math"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/camera"
	"github.com/weft-engine/weft/packages/camera/isometric"
	"github.com/weft-engine/weft/packages/camera/sidescroller"
	"github.com/weft-engine/weft/packages/camera/topdown"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

type (
	vec = geom.Vec2
	at  = transform.Position
)

type game struct {
	*core.App
	t    *testing.T
	w    *archetypes.World
	view *render.View
}

func start(t *testing.T) game {
	t.Helper()
	app, err := core.New([]string{"--size", "400x200"}, input.Package{}, motion.Package{}, sidescroller.Package{}, topdown.Package{}, isometric.Package{})
	g := game{App: app, t: t}
	g.must(err)
	t.Cleanup(func() { g.must(app.Close()) })
	g.w, g.view = app.World(), archetypes.Resource[render.View](app.World())
	return g
}

func (g game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

// expect runs some ticks, and checks the middle of the view.
func (g game) expect(ticks int, want vec, tolerance float32) {
	g.t.Helper()
	if g.must(g.Step(ticks)); !(g.view.Center.Sub(want).Length() <= tolerance) {
		g.t.Errorf("the view is at %v, want %v", g.view.Center, want)
	}
}

func (g game) call(name string, args map[string]any) any {
	g.t.Helper()
	result, err := g.Call(name, args)
	g.must(err)
	return result
}

func TestASideScrollerHasADeadZoneAndLooksAhead(t *testing.T) {
	g := start(t)
	hero := g.w.Spawn(at{X: 100})
	g.w.Spawn(sidescroller.Camera{Target: hero, Offset: vec{Y: 10}, DeadZone: vec{X: 40, Y: 60}, LookAhead: 50, TurnLag: 0.5})
	g.expect(1, vec{X: 100, Y: 10}, 0)
	g.must(g.w.Add(hero, at{X: 119, Y: -29}))
	g.expect(5, vec{X: 100, Y: 10}, 0)
	g.must(g.w.Add(hero, at{X: 130, Y: -35}))
	g.expect(30, vec{X: 110 + 50*(1-1/math.E), Y: 5}, 0.01)
	g.must(g.w.Add(hero, at{X: 95, Y: -35}))
	g.expect(600, vec{X: 160, Y: 5}, 0.01)
	g.must(g.w.Add(hero, at{X: 80, Y: -35}))
	g.expect(600, vec{X: 50, Y: 5}, 0.01)
	g.call("transform.teleport", map[string]any{"entity": hero, "to": map[string]any{"x": 90, "y": 0}})
	g.expect(1, vec{X: 90, Y: 10}, 0)
	g.must(g.w.Despawn(hero))
	g.expect(5, vec{X: 90, Y: 10}, 0)
}

func TestALagIsTheSameAtAnyFrameRateAndChangesNoHash(t *testing.T) {
	var hashes []uint64
	for _, rate := range []time.Duration{20, 50, 200} {
		g := start(t)
		hero := g.w.Spawn(at{})
		g.w.Spawn(sidescroller.Camera{Target: hero, Lag: vec{X: 0.5}})
		g.must(g.Step(1))
		g.must(g.w.Add(hero, at{X: 100}))
		for range rate / 2 {
			g.must(g.Advance(time.Second / rate))
		}
		g.expect(0, vec{X: 100 * (1 - 1/math.E)}, 0.01)
		g.must(g.Step(40 - g.Ticks()))
		hash, err := g.Hash()
		g.must(err)
		hashes = append(hashes, hash)
	}
	if hashes[0] != hashes[1] || hashes[0] != hashes[2] {
		t.Errorf("the hashes are %v", hashes)
	}
}

func TestATopDownCameraLeadsTurnsAndFramesAGroup(t *testing.T) {
	g := start(t)
	hero := g.w.Spawn(motion.Velocity{X: 60}, transform.Rotation{})
	eye := g.w.Spawn(topdown.Camera{Target: hero, Lead: 0.5, DeadZone: 5, Rotate: true})
	g.expect(600, vec{X: 600 - 5 + 30}, 0.1)
	if g.view.Angle != -math.Pi/2 {
		t.Errorf("the view's angle is %v", g.view.Angle)
	}

	g.must(g.w.Despawn(eye))
	left, right := g.w.Spawn(at{X: -300}), g.w.Spawn(at{X: 460, Y: 50})
	g.w.Spawn(topdown.Camera{Others: []archetypes.Entity{left, right}, Margin: 20})
	if g.expect(1, vec{X: 80, Y: 25}, 0); g.view.PixelsPerUnit != 0.5 {
		t.Errorf("a group 800 wide is shown at %v", g.view.PixelsPerUnit)
	}
	g.must(g.w.Despawn(left))
	if g.expect(1, vec{X: 460, Y: 50}, 0); g.view.PixelsPerUnit != 1 {
		t.Errorf("the last of a group is shown at %v", g.view.PixelsPerUnit)
	}
}

func TestAnIsometricCameraFollowsPansAndZooms(t *testing.T) {
	g := start(t)
	grid := isometric.Grid{Origin: vec{Y: 7}}
	if point := grid.ToWorld(vec{X: 3, Y: 1}); point != (vec{X: 64, Y: -57}) || g.call("isometric.toCell", map[string]any{"origin": grid.Origin, "at": point}) != (vec{X: 3, Y: 1}) {
		t.Errorf("the cell is at %v", point)
	}
	hero := g.w.Spawn(at{})
	g.w.Spawn(isometric.Camera{Target: hero, DeadZone: 1, KeySpeed: 1, Drag: input.MouseMiddle, Wheel: 1}, camera.Zoom{Max: 4})
	g.expect(1, vec{}, 0)
	g.must(g.w.Add(hero, at(isometric.Grid{}.ToWorld(vec{X: 3, Y: 0.5}))))
	g.expect(1, vec{X: 64, Y: -32}, 1e-4)

	g.must(g.w.Despawn(hero))
	live := archetypes.Resource[input.Live](g.w)
	live.Press(input.KeyUp)
	live.Press(input.KeyD)
	panned := vec{X: 64, Y: -32}.Add(vec{X: 2, Y: 1}.Normalize().Scale(100))
	g.expect(30, panned, 0.01)
	live.ReleaseAll()

	pixel := vec{X: 300, Y: 50}
	held := g.view.ToWorld(pixel)
	live.Point(held)
	live.Scroll(vec{Y: 5})
	if g.must(g.Step(1)); g.view.PixelsPerUnit != 4 || g.view.ToWorld(pixel).Sub(held).Length() > 1e-3 {
		t.Errorf("at a zoom of %v the pointer is over %v, want 4 and %v", g.view.PixelsPerUnit, g.view.ToWorld(pixel), held)
	}
	live.Press(input.MouseMiddle)
	for _, pixel := range []vec{pixel, {X: 200}, {X: 100, Y: 150}} {
		live.Point(g.view.ToWorld(pixel))
		if g.must(g.Step(1)); g.view.ToWorld(pixel).Sub(held).Length() > 1e-3 {
			t.Errorf("the drag has slipped to %v from %v", g.view.ToWorld(pixel), held)
		}
	}
}

func TestAnIsometricCameraIgnoresAStaleDragAndAWheelAtItsBounds(t *testing.T) {
	g := start(t)
	hero, live := g.w.Spawn(at{}), archetypes.Resource[input.Live](g.w)
	g.w.Spawn(isometric.Camera{Target: hero, Drag: input.MouseMiddle, Wheel: 1}, camera.Bounds{Min: vec{X: -900, Y: -100}, Max: vec{X: 900, Y: 100}, Fill: true})
	g.expect(1, vec{}, 0)
	live.Point(vec{X: 100})
	live.Press(input.MouseMiddle)
	g.expect(1, vec{}, 0)
	g.must(g.w.Despawn(hero))
	g.expect(1, vec{}, 0)
	live.ReleaseAll()
	live.Scroll(vec{Y: -3})
	g.expect(1, vec{}, 0)
	live.Scroll(vec{Y: 1})
	if g.expect(1, vec{X: 50}, 1e-3); g.view.PixelsPerUnit != 2 {
		t.Errorf("one notch in gives a zoom of %v, want 2", g.view.PixelsPerUnit)
	}
}

func TestBoundsAndZoom(t *testing.T) {
	g := start(t)
	eye := g.w.Spawn(camera.Bounds{Min: vec{X: 1000}, Max: vec{X: 2000, Y: 100}}, camera.Zoom{Lag: 0.5, Max: 4})
	g.expect(1, vec{X: 1200, Y: 50}, 0)
	g.call("camera.zoom", map[string]any{"camera": eye, "by": 100})
	zoom := float32(math.Pow(4, 1-1/math.E))
	g.expect(30, vec{X: 1000 + 200/zoom, Y: 100 / zoom}, 0.01)
	g.must(g.w.Despawn(eye))
	g.w.Spawn(camera.Bounds{Max: vec{Y: 100}, Fill: true}, at{X: -9})
	if g.expect(1, vec{X: -9, Y: 50}, 0); g.view.PixelsPerUnit != 2 {
		t.Errorf("the zoom is %v", g.view.PixelsPerUnit)
	}
}

func TestAShakeFadesAndCanBeTurnedOff(t *testing.T) {
	g := start(t)
	farthest := func() (most float32) {
		g.call("camera.shake", map[string]any{"strength": 10, "seconds": 0.5})
		for tick := range 30 {
			g.must(g.Step(1))
			left := 1 - float32(tick+1)/30
			if most = max(most, g.view.Center.Length()); g.view.Center.Length() > 10*math.Sqrt2*left*left+1e-3 {
				t.Errorf("at tick %d the view is at %v", tick, g.view.Center)
			}
		}
		g.expect(2, vec{}, 0)
		return most
	}
	shaken := farthest()
	archetypes.Resource[camera.Rigs](g.w).Shaking = 0
	if calm := farthest(); shaken < 3 || calm != 0 {
		t.Errorf("it strays by %v, and by %v when turned off", shaken, calm)
	}
}

func TestPickingFindsWhatIsDrawn(t *testing.T) {
	g := start(t)
	holed := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	holed.Set(0, 0, color.White)
	img, err := sprite.NewImages(g.w).Add("holed", holed)
	g.must(err)
	ground := g.w.Spawn(sprite.Sprite{Width: 100, Height: 100, Z: -1})
	tree := g.w.Spawn(sprite.Sprite{Image: img, Width: 20, Height: 20, Pivot: vec{Y: -0.5}, FlipX: true, YSort: true})
	person := g.w.Spawn(render.SortGroup{YSort: true}, at{X: 8, Y: -1})
	hat := g.w.Spawn(sprite.Sprite{Width: 2, Height: 8, Z: -50}, transform.Parent{Entity: person})
	g.w.Spawn(sprite.Sprite{Z: 9}, render.Layer{Interface: true})
	g.w.Spawn(sprite.Sprite{Z: 9, Hidden: true})
	for point, want := range map[vec]archetypes.Entity{{X: 5, Y: 5}: tree, {X: -5, Y: 5}: ground, {X: 5, Y: -5}: ground, {X: 8, Y: 1}: hat, {X: 60}: 0} {
		if got := g.call("camera.pick", map[string]any{"at": point}); got != want {
			t.Errorf("at %v is %v, want %v", point, got, want)
		}
	}
}

func TestThePictureFollowsInEachViewWithNoGarbage(t *testing.T) {
	g := rendertest.Start(t, "40x20", sidescroller.Package{}, topdown.Package{}, motion.Package{})
	w, red, green := g.World(), render.RGB(255, 0, 0), render.RGB(0, 255, 0)
	runner := func(c render.Color, v motion.Velocity) archetypes.Entity {
		return w.Spawn(sprite.Sprite{Width: 4, Height: 4}, sprite.Tint{Color: c}, v)
	}
	w.Spawn(sidescroller.Camera{Target: runner(red, motion.Velocity{X: 300})}, views.Viewport{Width: 0.5})
	w.Spawn(topdown.Camera{Target: runner(green, motion.Velocity{Y: 417})}, views.Viewport{X: 0.5}, views.PixelPerfect{Width: 10, Height: 10})
	g.Frame(time.Second / 10)
	shot := g.Frame(time.Second / 47)
	shot.ExpectOnly(image.Rect(8, 8, 12, 12), red)
	shot.ExpectOnly(image.Rect(26, 6, 34, 14), green)
	if allocations := testing.AllocsPerRun(3, func() { _ = g.Advance(time.Second / 90) }); allocations > 0 && !racing {
		t.Errorf("a frame allocates %v times", allocations)
	}
}
