package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/packages/window/windowtest"
	"github.com/weft-engine/weft/systems/input"
)

// asGame makes the test's own binary the gallery.
const asGame = "WEFT_TEST_AS_GALLERY"

func TestMain(m *testing.M) {
	if os.Getenv(asGame) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, flags ...string) (*core.App, *ui.Widgets) {
	app, err := core.New(append([]string{"--headless", "--watch=false", "--language", "en"}, flags...), gallery{})
	must(t, err)
	t.Cleanup(func() {
		if errs := app.Errors(); len(errs) > 0 {
			t.Error(errs)
		}
		must(t, app.Close())
	})
	must(t, app.Step(1))
	return app, ui.NewWidgets(app.World())
}

func TestGallery(t *testing.T) {
	app, widgets := start(t)
	live, party := archetypes.Resource[input.Live](app.World()), archetypes.Resource[Party](app.World())
	click := func(name string) {
		r, _ := widgets.Rect(widgets.Find(name))
		live.PointAt(r.Center(), geom.Vec2{})
		live.Press(input.MouseLeft)
		live.Release(input.MouseLeft)
		must(t, app.Step(10))
	}
	live.Type("Ada")
	must(t, app.Step(1))
	click("add")
	if len(party.Members) != 13 || party.Members[0].Name != "Ada" {
		t.Errorf("the party is %v", party.Members)
	}
	for _, theme := range []string{"day", "ember"} {
		archetypes.Resource[Options](app.World()).Theme = theme
		must(t, app.Step(1))
	}
	click("disband")
	click("confirm")
	if len(party.Members) != 0 || party.Asking {
		t.Errorf("the party is %+v", party)
	}
}

// TestWindow clicks, types, cuts and pastes through a real window, and replays that headless at another size.
func TestWindow(t *testing.T) {
	const size = "565x318"
	_, widgets := start(t, "--size", size)
	display, dir := windowtest.Start(t), t.TempDir()
	recording, dump := filepath.Join(dir, "a.replay"), filepath.Join(dir, "a.scene.json")
	cmd := exec.Command(os.Args[0], "--size", size, "--language", "en", "--watch=false", "--record", recording, "--dump", dump, "--hash")
	cmd.Env = append(os.Environ(), asGame+"=1")
	game := display.Launch(cmd)
	window := display.Find("Widgets")
	centre := func(name string) (x, y int) {
		r, _ := widgets.Rect(widgets.Find(name))
		return int(r.Center().X), int(r.Center().Y)
	}
	// The button that adds a hero is bright only while there is a name.
	bright := func(want bool) func() bool {
		r, _ := widgets.Rect(widgets.Find("add"))
		return func() bool {
			c := window.Pixels().RGBAAt(int(r.Min.X)+10, int(r.Center().Y))
			return c.B > 90 && c.B > 200 == want
		}
	}
	windowtest.Until(t, "the first frame", bright(false))
	window.MoveMouse(centre("name"))
	display.Click(windowtest.Left)
	display.Tap("shift+a", "d", "a")
	windowtest.Until(t, "the name", bright(true))
	display.Tap("ctrl+a", "ctrl+x")
	windowtest.Until(t, "the cut", bright(false))
	display.Tap("ctrl+v", "space", "ctrl+v")
	windowtest.Until(t, "the paste", bright(true))
	window.MoveMouse(centre("add"))
	display.Click(windowtest.Left)
	windowtest.Until(t, "the new hero", bright(false))
	window.Close()
	if status := game.Wait(); status != 0 {
		t.Fatalf("the status is %d", status)
	}
	world, err := os.ReadFile(dump)
	must(t, err)
	if !strings.Contains(string(world), `"members": [{"name": "Ada Ada"`) {
		t.Errorf("the game ended as %s", world)
	}

	replay := exec.Command(os.Args[0], "--headless", "--size", "1920x400", "--replay", recording, "--hash")
	replay.Env = cmd.Env
	if out, err := replay.Output(); err != nil || string(out) != game.Stdout() {
		t.Errorf("the replay gives %q and %v, and the game gave %q", out, err, game.Stdout())
	}
}
