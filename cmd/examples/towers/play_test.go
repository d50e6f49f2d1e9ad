package main

import (
	"image"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/cmd/examples/towers/game"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/transform"
)

func TestBuildingLosingAndLoading(t *testing.T) {
	g, err := core.New([]string{"--data-dir", t.TempDir()}, packages()...)
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	step := func(ticks int) {
		t.Helper()
		if err := g.Step(ticks); err != nil {
			t.Fatal(err)
		}
	}
	call := func(command string, args map[string]any) {
		t.Helper()
		if _, err := g.Call(command, args); err != nil {
			t.Fatal(err)
		}
		step(4)
	}
	siege, live := archetypes.Resource[game.Siege](g.World()), archetypes.Resource[input.Live](g.World())
	call("game.goToScreen", map[string]any{"state": "playing"})

	// On the road, beside it, and on that tower.
	for i, at := range []geom.Vec2{{X: 0, Y: -160}, {X: 320, Y: -120}, {X: 330, Y: -120}} {
		live.Point(at)
		live.Press(input.MouseLeft)
		live.Release(input.MouseLeft)
		step(2)
		if want := []int{100, 60, 60}[i]; siege.Gold != want {
			t.Errorf("after a click at %v there is %d gold, want %d", at, siege.Gold, want)
		}
	}

	call("saves.save", map[string]any{"slot": "quick"})
	step(30 * 60)
	screen := archetypes.Resource[states.Machine[game.Screen]](g.World())
	if screen.Current != game.Lost {
		t.Errorf("with no tower in range, the screen is %d", screen.Current)
	}
	call("saves.load", map[string]any{"slot": "quick"})
	if screen.Current != game.Playing || siege.Gold != 60 || siege.Lives != 5 {
		t.Errorf("after a load the screen is %d, and the siege %+v", screen.Current, *siege)
	}
	if problems := g.Errors(); len(problems) > 0 {
		t.Error(problems)
	}
}

func TestATowerHasARing(t *testing.T) {
	g := rendertest.StartWith(t, []string{"--size", "480x270", "--data-dir", t.TempDir()}, packages()...)
	g.World().Spawn(game.Tower{Range: 120}, transform.Position{X: 320, Y: -120})

	// A unit is half a pixel, so the ring has its centre at (400, 195), and a radius of 60.
	grass := render.RGB(34, 58, 44)
	over := func(under, ring float32) float32 { return 0.03*ring + 0.97*under }
	shot := g.Shot()
	shot.Expect(image.Rect(445, 190, 455, 200), core.Color{R: over(grass.R, 0.4), G: over(grass.G, 0.8), B: over(grass.B, 1), A: 1}, 2)
	shot.Expect(image.Rect(464, 190, 474, 200), grass, 0)

}
