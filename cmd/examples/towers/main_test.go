package main

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/cmd/examples/towers/game"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/states"
)

func TestFourTowersWin(t *testing.T) {
	app, err := core.New([]string{"--input", "play.input", "--data-dir", t.TempDir()}, packages()...)
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	if err := app.Step(90 * 60); err != nil {
		t.Fatal(err)
	}
	if screen := archetypes.Resource[states.Machine[game.Screen]](app.World()).Current; screen != game.Won {
		t.Errorf("the screen is %d, want %d", screen, game.Won)
	}
	if problems := app.Errors(); len(problems) > 0 {
		t.Error(problems)
	}
}
