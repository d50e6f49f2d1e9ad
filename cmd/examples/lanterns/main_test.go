package main

import (
	"bytes"
	"os"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/packages/profiler/hud"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
)

// In the tests' pictures, a pixel is ten units.
const size = "128x72"

var small = lanterns{reflection: 128}

func start(t *testing.T) *core.App {
	t.Helper()
	app, err := core.New([]string{"--size", size}, small)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if errs := append(app.Errors(), app.Close()); len(errs) > 1 || errs[0] != nil {
			t.Error(errs)
		}
	})
	return app
}

func step(t *testing.T, app *core.App, ticks int) {
	t.Helper()
	if err := app.Step(ticks); err != nil {
		t.Fatal(err)
	}
}

// tap presses a key, and waits for effects to fade in and out.
func tap(t *testing.T, app *core.App, key input.Button) {
	t.Helper()
	live := archetypes.Resource[input.Live](app.World())
	live.Press(key)
	live.Release(key)
	step(t, app, 20)
}

type reading[T any] struct {
	Value *T `weft:"read"`
}

func all[T any](app *core.App) (values []T) {
	for row := range archetypes.NewRows[reading[T]](app.World()).All() {
		values = append(values, *row.Value)
	}
	return values
}

func TestThePictureIsANightWithLampsAndDrawingChangesNoHash(t *testing.T) {
	// Nearly all of the time goes on a software GPU's compiling of shaders, which is faster without its optimiser.
	t.Setenv("GALLIVM_PERF", "nopt")
	g, blind := rendertest.Start(t, size, small), start(t)
	step(t, g.App, 2)
	step(t, blind, 2)
	shot := g.Shot()
	for _, place := range []struct {
		name string
		at   geom.Vec2
		is   func(r, b uint8) bool
	}{
		{"the sky is dark blue", vec(-250, 345), func(r, b uint8) bool { return b < 90 && b > 2*r }},
		{"the moon is white", vec(moonX-15, moonY-25), func(r, b uint8) bool { return r > 200 && b > 200 }},
		{"the inn's door glows", vec(-435, -35), func(r, b uint8) bool { return r > 180 && b < r-60 }},
		{"the river mirrors that door", vec(-435, -175), func(r, b uint8) bool { return r > 90 && b < r }},
		{"the river is blue elsewhere", vec(-25, -315), func(r, b uint8) bool { return b > r }},
		{"the fire lights the cobbles", vec(brazierX-35, brazierY-5), func(r, b uint8) bool { return r > 120 && b < r-40 }},
		{"the crates shade them", vec(605, -335), func(r, _ uint8) bool { return r < 60 }},
	} {
		if c := shot.RGBAAt(int(place.at.X+width/2)/10, int(height/2-place.at.Y)/10); !place.is(c.R, c.B) {
			t.Errorf("want that %s, but it is %v", place.name, c)
		}
	}
	drawn, err := g.Hash()
	if undrawn, other := blind.Hash(); err != nil || other != nil || drawn != undrawn {
		t.Errorf("the hash is %x with drawing and %x without (%v, %v)", drawn, undrawn, err, other)
	}
	if errs := g.Errors(); len(errs) > 0 {
		t.Error(errs)
	}
}

func TestAPostCastsAShadow(t *testing.T) {
	at := light.NewLightAt(start(t).World())
	fire, post := vec(brazierX, brazierY+2), vec(448, -308)
	ray := post.Sub(fire).Scale(1.3)
	if behind, beside := at.Brightness(fire.Add(ray)), at.Brightness(fire.Add(ray.Rotate(-0.5))); behind > beside/2 {
		t.Errorf("the light is %v behind a post, and %v beside it", behind, beside)
	}
}

func TestTheLanternWakesTheCat(t *testing.T) {
	app := start(t)
	expect := func(low, high float32) {
		t.Helper()
		step(t, app, 120)
		if awake := all[Cat](app)[0].Awake; awake < low || awake > high {
			t.Errorf("the cat is %v awake, want from %v to %v", awake, low, high)
		}
	}
	live := archetypes.Resource[input.Live](app.World())
	expect(0, 0.1)
	live.Point(vec(490, -205))
	expect(0.9, 1)
	live.Leave()
	expect(0, 0.1)
}

func TestTheKeys(t *testing.T) {
	app := start(t)
	particlesAlive := archetypes.Resource[particles.Live](app.World()).Count
	for _, weather := range []string{"rain", "snow"} {
		tap(t, app, input.KeyW)
		s, _ := archetypes.NewRows[sky](app.World()).Single()
		if s.Emitter.Effect != particles.Named(weather) || particlesAlive() < 200 {
			t.Errorf("W gave no %s: there are %d particles", weather, particlesAlive())
		}
	}
	for _, want := range [][3]int{{2, 2, 0}, {1, 0, 1}, {1, 0, 0}} {
		tap(t, app, input.KeyV)
		if got := [3]int{len(all[View](app)), len(all[views.Viewport](app)), len(all[views.PixelPerfect](app))}; got != want {
			t.Errorf("V gave %v cameras, viewports and pixel-perfect ones, want %v", got, want)
		}
	}
	for _, want := range []Look{crt, mosaic, dream, woodcut, toon, film} {
		tap(t, app, input.KeyE)
		for _, list := range all[post.Effects](app) {
			for _, e := range list {
				if look := lookOf(&e); (e.Fade == 0) != (look == film || look == want) {
					t.Errorf("in the look %s, an effect of %s has faded by %v", nameOf(want), nameOf(look), e.Fade)
				}
			}
		}
		for s := range archetypes.NewRows[surface](app.World()).All() {
			if (s.Surface.Steps > 0) != (want == toon) {
				t.Fatalf("in the look %s, a surface has %d steps", nameOf(want), s.Surface.Steps)
			}
		}
	}
	tap(t, app, input.KeyH)
	if c, _ := archetypes.NewRows[caption](app.World()).Single(); !c.Text.Hidden {
		t.Error("H left the caption")
	}
	tap(t, app, input.KeyF7)
	if !archetypes.Resource[hud.Settings](app.World()).On {
		t.Error("F7 did not show the profiler")
	}
}

func TestEachKeyChangesThePicture(t *testing.T) {
	if os.Getenv("WEFT_FULL") == "" {
		t.Skip("it compiles every effect's shader; set WEFT_FULL")
	}
	// Between two games at the same tick, only the key differs.
	g, idle := start(t), start(t)
	rendertest.Start(t, "8x8", sprite.Package{}) // Skips without a GPU.
	for key, choices := range map[input.Button]int{input.KeyV: 3, input.KeyE: 6, input.KeyH: 2} {
		for i := 1; i <= choices; i++ {
			tap(t, g, key)
			step(t, idle, 20)
			a, err := g.Screenshot()
			b, other := idle.Screenshot()
			if err != nil || other != nil {
				t.Fatal(err, other)
			}
			if same := bytes.Equal(a.Pix, b.Pix); same != (i == choices) {
				t.Errorf("after %d taps of %v, whether the picture is as it was is %v", i, key, same)
			}
		}
	}
}
