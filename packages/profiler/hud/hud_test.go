package hud_test

import (
	"image"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/packages/profiler"
	"github.com/weft-engine/weft/packages/profiler/hud"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/packages/userdata"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
)

// game has one sprite, and one slow tick.
type game struct{}

func (game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{sprite.Package{}, input.Package{}}}
}

func (game) Register(r *core.Registrar) {
	r.System(phases.Startup, build)
	r.System(phases.ScriptExec, dawdle, phases.If(func(t core.Time) bool { return t.Tick == 5 }))
}

func build(c *archetypes.Commands) {
	time.Sleep(40 * time.Millisecond)
	c.Spawn(sprite.Sprite{})
}

func dawdle() { time.Sleep(30 * time.Millisecond) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, args []string, packages ...core.Package) *core.App {
	t.Helper()
	app, err := core.New(append(args, "--headless", "--data-dir", t.TempDir()), packages...)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return app
}

type label struct {
	Entity archetypes.Entity
	Text   *text.Text `weft:"read"`
}

func words(app *core.App) (all []string) {
	for l := range archetypes.NewRows[label](app.World()).All() {
		all = append(all, l.Text.Text)
	}
	return all
}

func press(t *testing.T, app *core.App, key input.Button) {
	t.Helper()
	live := archetypes.Resource[input.Live](app.World())
	live.Press(key)
	live.Release(key)
	must(t, app.Step(2))
}

func TestTheKeyShowsItAndLeavesTheProfilerAsItWas(t *testing.T) {
	for _, on := range []bool{false, true} {
		app := start(t, nil, game{}, profiler.Package{On: on}, hud.Package{})
		p := archetypes.Resource[profiler.Profiler](app.World())
		for i, shown := range []bool{true, false, true, false} {
			if press(t, app, input.KeyF7); len(words(app)) > 0 != shown || p.On() != (on || shown) {
				t.Errorf("after %d presses there are %d texts, and the profiler went from %v to %v", i+1, len(words(app)), on, p.On())
			}
		}
	}
}

func TestItListsTheSlowSystemAndComesBackIfDespawned(t *testing.T) {
	app := start(t, []string{"--hud", "--profiler"}, game{}, hud.Package{})
	must(t, app.Step(20))
	all := words(app)
	i := slices.Index(all, "game.dawdle")
	if i < 0 || slices.Contains(all, "game.build") {
		t.Fatalf("it must list game.dawdle, and nothing of Startup: %q", all)
	}
	if mean, _ := strconv.ParseFloat(all[i+1], 64); mean < 30 {
		t.Errorf("the system took %q ms, want at least 30", all[i+1])
	}
	var first archetypes.Entity
	for l := range archetypes.NewRows[label](app.World()).All() {
		first = l.Entity
		break
	}
	must(t, app.World().Despawn(first))
	if must(t, app.Step(1)); len(words(app)) != len(all) {
		t.Errorf("there are %d texts, and there were %d", len(words(app)), len(all))
	}
}

func TestTheHashIsTheSame(t *testing.T) {
	for _, base := range []core.Package{game{}, render.Package{}} {
		var hashes [2]uint64
		for i, packages := range [][]core.Package{{base, userdata.Package{}}, {base, hud.Package{On: true}}} {
			app := start(t, nil, packages...)
			must(t, app.Step(3))
			hash, err := app.Hash()
			must(t, err)
			hashes[i] = hash
		}
		if hashes[0] != hashes[1] {
			t.Errorf("%T hashes to %x without the overlay and with it", base, hashes)
		}
	}
}

func TestItsPictureAndItsCost(t *testing.T) {
	// At this size a unit of the panel is half a pixel.
	g := rendertest.StartWith(t, []string{"--size", "166x300", "--data-dir", t.TempDir()}, game{}, hud.Package{}, light.Package{}, post.Package{})
	step := func() { must(t, g.Step(1)) }
	wantHidden := func() {
		t.Helper()
		if work := g.Work(step); work.Passes != 1 || work.Draws != 1 || work.Uploads != 0 {
			t.Errorf("hidden, a frame's work is %+v", work)
		}
		if n := testing.AllocsPerRun(3, step); n != 0 && !racing {
			t.Errorf("hidden, a frame allocates %v times", n)
		}
	}
	press(t, g.App, input.KeyA)
	press(t, g.App, input.KeyF7)
	must(t, g.Step(20))
	all := words(g.App)
	if i := slices.Index(all, "DRAW CALLS"); all[i+1] != "4" || all[i+3] != "2" {
		t.Errorf("it must count four draw calls in two passes: %q", all)
	}
	backing, late := render.RGB(24, 27, 36), render.RGB(238, 102, 112)
	shot := g.Shot()
	if around, _ := shot.Find(backing); around != image.Rect(6, 6, 160, 245) {
		t.Errorf("the panel covers %v", around)
	}
	// The line of the GPU's times can cover up to half of the bar.
	graph := image.Rect(0, 6+54/2, 166, 6+134/2)
	if around, _ := shot.Find(late); !around.In(graph) || around.Dy() < graph.Dy()/3 {
		t.Errorf("the slow frame's bar covers %v, and not the graph's height", around)
	}
	// The screenshot has just changed the numbers. Reading the GPU's times takes three allocations.
	if n := testing.AllocsPerRun(5, step); n > 3 && !racing {
		t.Errorf("between changes of the numbers, a frame allocates %v times", n)
	}
	press(t, g.App, input.KeyF7)
	must(t, g.Step(3))
	wantHidden()

	g.World().Spawn(light.Ambient{Color: render.RGB(255, 0, 0)}, post.Effects{{Grade: &post.Grade{Exposure: -2}}})
	press(t, g.App, input.KeyF7)
	screen := archetypes.Resource[render.Screen](g.World())
	screen.Width = 83
	if around, _ := g.Shot().Find(backing); around != image.Rect(3, 3, 80, 122) {
		t.Errorf("under light and an effect, in half the width, the panel covers %v", around)
	}
	if errs := g.Errors(); len(errs) > 0 {
		t.Error(errs)
	}
}
