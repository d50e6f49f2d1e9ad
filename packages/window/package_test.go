package window_test

import (
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
)

func headless(t *testing.T, args string, packages ...core.Package) *core.App {
	t.Helper()
	app, err := core.New(strings.Fields("--headless "+args), packages...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = app.Close() })
	if err := app.Step(3); err != nil {
		t.Fatal(err)
	}
	return app
}

func TestOptionsAndFlags(t *testing.T) {
	chosen := window.Package{Width: 300, Height: 100, Fullscreen: true, NoVSync: true}
	for _, c := range []struct {
		options    window.Package
		args       string
		screen     render.Screen
		fullscreen bool
	}{
		{window.Package{}, "", render.Screen{Width: 1280, Height: 720, Scale: 1, VSync: true}, false},
		{window.Package{}, "--fullscreen --vsync=false", render.Screen{Width: 1280, Height: 720, Scale: 1}, true},
		{chosen, "", render.Screen{Width: 300, Height: 100, Scale: 1}, true},
		{chosen, "--size 64x32 --fullscreen=false --vsync", render.Screen{Width: 64, Height: 32, Scale: 1, VSync: true}, false},
	} {
		world := headless(t, c.args, c.options).World()
		w, screen := archetypes.Resource[window.Window](world), *archetypes.Resource[render.Screen](world)
		if screen != c.screen || w.Width != screen.Width || w.Height != screen.Height || w.Fullscreen != c.fullscreen || w.Title == "" {
			t.Errorf("%+v with %q gives the screen %+v and the window %+v", c.options, c.args, screen, *w)
		}
	}
}

func TestHeadlessPictureFollowsTheWindow(t *testing.T) {
	app := headless(t, "", window.Package{})
	screen := archetypes.Resource[render.Screen](app.World())
	archetypes.Resource[window.Window](app.World()).Width = 50
	if err := app.Step(1); err != nil || screen.Width != 50 || screen.Height != 720 {
		t.Errorf("the screen is %+v (%v), want 50x720", *screen, err)
	}
	screen.Width = 70
	if err := app.Step(1); err != nil || screen.Width != 70 {
		t.Errorf("the screen is %+v (%v), want the width that it was given", *screen, err)
	}
}

func TestBadSizes(t *testing.T) {
	for _, p := range []window.Package{{Width: -1}, {Height: 16385}} {
		if _, err := core.New(nil, p); err == nil || !strings.Contains(err.Error(), "from 0 to 16384") {
			t.Errorf("%+v gives %v", p, err)
		}
	}
}

func TestAddsNothingToTheHash(t *testing.T) {
	with, err := headless(t, "", window.Package{}).Hash()
	if err != nil {
		t.Fatal(err)
	}
	if without, err := headless(t, "", render.Package{}, input.Package{}).Hash(); err != nil || with != without {
		t.Errorf("the hash is %x with the package and %x without (%v)", with, without, err)
	}
}

func TestTheCommandChangesOnlyWhatIsGiven(t *testing.T) {
	app := headless(t, "", window.Package{Title: "Old", Fullscreen: true})
	if _, err := app.Call("window.change", map[string]any{"title": "New", "cursorMode": "hidden"}); err != nil {
		t.Fatal(err)
	}
	if w := archetypes.Resource[window.Window](app.World()); w.Title != "New" || !w.Fullscreen || w.CursorMode != window.CursorHidden {
		t.Errorf("the window is %+v", w)
	}
}
