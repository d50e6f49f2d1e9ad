package overlay_test

import (
	"image"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/physics/overlay"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

const tick = time.Second/60 + 1

var (
	awake, asleep, static = render.RGB(255, 130, 200), render.RGB(160, 165, 180), render.RGB(90, 230, 120)
	kinematic, sensor     = render.RGB(90, 160, 255), render.RGB(255, 220, 60)
	joint, contact, white = render.RGB(60, 230, 240), render.RGB(255, 70, 50), render.RGB(255, 255, 255)
)

type at = transform.Position

type stage struct {
	*rendertest.Game
	t        *testing.T
	settings *overlay.Settings
}

// start returns a picture of 200 by 200, with the overlay on and no gravity.
func start(t *testing.T) stage {
	g := rendertest.StartWith(t, []string{"--size", "200x200", "--physics-overlay"}, overlay.Package{})
	archetypes.Resource[physics.Settings](g.World()).Gravity = geom.Vec2{}
	return stage{g, t, archetypes.Resource[overlay.Settings](g.World())}
}

func (s stage) step(ticks int) {
	if err := s.Step(ticks); err != nil {
		s.t.Fatal(err)
	}
}

// around checks the rectangle around the pixels that have exactly a colour.
func (s stage) around(p rendertest.Picture, color render.Color, want image.Rectangle) {
	s.t.Helper()
	if got, _ := p.Find(color); got != want {
		s.t.Errorf("%v is at %v, want %v", color, got, want)
	}
}

func TestCollidersAreColouredByWhatMovesThem(t *testing.T) {
	s := start(t)
	w, box := s.World(), physics.Collider{Width: 20, Height: 10}
	w.Spawn(at{X: -60}, box)
	w.Spawn(at{X: -20}, box, physics.Body{Kind: physics.Kinematic})
	w.Spawn(at{X: 20}, box, physics.Body{NeverSleep: true})
	w.Spawn(at{X: 60}, box, physics.Body{})
	w.Spawn(at{Y: 50}, physics.Collider{Width: 20, Height: 10, Sensor: true})
	s.Renderer.Close()
	s.step(60)
	p := s.Shot()
	for i, color := range []render.Color{static, kinematic, awake, asleep} {
		s.around(p, color, image.Rect(29+40*i, 94, 51+40*i, 106))
		p.Expect(image.Rect(32+40*i, 97, 36+40*i, 103), render.RGB(0, 0, 0).Lerp(color, 0.2), 1)
	}
	s.around(p, sensor, image.Rect(89, 44, 111, 56))
	s.around(p, white, image.Rect(119, 99, 161, 101))
}

func TestEveryFormIsOutlined(t *testing.T) {
	s := start(t)
	corner := []geom.Vec2{{X: -20, Y: -10}, {X: 20, Y: -10}, {X: 20}, {}, {Y: 10}, {X: -20, Y: 10}}
	for _, c := range []physics.Collider{
		{Shape: physics.Capsule, Width: 40, Height: 20}, {Width: 40, Height: 20, Radius: 6}, {Shape: physics.Polygon}, {Shape: physics.Loop},
	} {
		e := s.World().Spawn(c, physics.Outline{Points: corner})
		s.step(1)
		p := s.Shot()
		for _, edge := range []image.Point{{80, 100}, {90, 90}, {100, 109}, {119, 101}} {
			p.Expect(image.Rectangle{edge, edge.Add(image.Pt(1, 1))}, static, 2)
		}
		p.Expect(image.Rect(122, 0, 200, 200), render.RGB(0, 0, 0), 0)
		if err := s.World().Despawn(e); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCollidersAreBlendedLikeSprites(t *testing.T) {
	s := start(t)
	body := s.World().Spawn(physics.Body{}, physics.Velocity{X: 20 * 60})
	s.World().Spawn(transform.Parent{Entity: body}, at{Y: 30}, physics.Collider{Width: 20, Height: 10})
	s.step(1)
	s.around(s.Frame(tick+tick/4), awake, image.Rect(114, 64, 136, 76))
	s.around(s.Frame(tick/2), awake, image.Rect(124, 64, 146, 76))
	s.around(s.Shot(), awake, image.Rect(129, 64, 151, 76))
}

func (s stage) restingAndHanging() {
	archetypes.Resource[physics.Settings](s.World()).Gravity.Y = -980
	s.World().Spawn(at{Y: -60}, physics.Collider{Width: 180, Height: 20})
	s.World().Spawn(at{X: -40, Y: -35}, physics.Body{NeverSleep: true}, physics.Collider{Shape: physics.Circle, Radius: 15})
	s.World().Spawn(at{X: 40}, physics.Body{NeverSleep: true}, physics.Collider{Radius: 4}, physics.Joint{AnchorB: geom.Vec2{Y: 50}})
	s.step(3)
}

func TestEachPartHasItsSwitch(t *testing.T) {
	s := start(t)
	s.restingAndHanging()
	parts := []struct {
		on    *bool
		color render.Color
		at    image.Point
	}{
		{&s.settings.Colliders, static, image.Pt(100, 150)},
		{&s.settings.Joints, joint, image.Pt(140, 50)},
		{&s.settings.Contacts, contact, image.Pt(60, 150)},
		{&s.settings.Centers, white, image.Pt(60, 135)},
	}
	for _, part := range parts {
		s.Shot().Expect(image.Rectangle{part.at, part.at.Add(image.Pt(1, 1))}, part.color, 0)
		*part.on = false
		s.around(s.Shot(), part.color, image.Rectangle{})
	}
	s.Shot().Expect(image.Rect(0, 0, 200, 200), render.RGB(0, 0, 0), 0)
}

func TestItIsOffUntilTheKeyAndDrawsOnlyWhatIsInView(t *testing.T) {
	g := rendertest.Start(t, "200x200", overlay.Package{})
	live := archetypes.Resource[input.Live](g.World())
	g.World().Spawn(at{X: 5000}, physics.Collider{})
	camera := g.World().Spawn(render.Camera{}, at{X: 5000})
	draws := func(press bool, want uint64) {
		t.Helper()
		if press {
			live.Press(input.KeyF3)
			live.Release(input.KeyF3)
		}
		if got := g.Work(func() { g.Frame(tick) }).Draws; got != want {
			t.Errorf("there were %d draws, want %d", got, want)
		}
	}
	draws(false, 0)
	draws(true, 1)
	draws(false, 1)
	draws(true, 0)
	if err := g.World().Despawn(camera); err != nil {
		t.Fatal(err)
	}
	draws(true, 0)
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector allocates")
	}
	s := start(t)
	s.restingAndHanging()
	s.step(20)
	if n := testing.AllocsPerRun(20, func() { _ = s.Advance(tick) }); n != 0 || s.Done() {
		t.Errorf("a frame allocates %v times", n)
	}
}
