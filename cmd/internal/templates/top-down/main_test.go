package main

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/cmd/internal/templates/top-down/game"
	"github.com/weft-engine/weft/core"
)

// play runs the game from a script of input, with no window and no GPU, and returns the score after some seconds.
func play(t *testing.T, script string, seconds int) game.Score {
	t.Helper()
	app, err := core.New([]string{"--input", script, "--data-dir", t.TempDir()}, packages()...)
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	if err := app.Step(60 * seconds); err != nil {
		t.Fatal(err)
	}
	if problems := app.Errors(); len(problems) > 0 {
		t.Error(problems)
	}
	return *archetypes.Resource[game.Score](app.World())
}

// The script knows the level, so change it when you change that.
func TestTheLevelCanBeWon(t *testing.T) {
	if score := play(t, "testdata/win.input", 30); !score.Won || score.Gems == 0 {
		t.Errorf("the game ends with %+v", score)
	}
}

func TestASlimeSendsTheHeroBack(t *testing.T) {
	if score := play(t, "testdata/lose.input", 10); score.Won || score.Gems != 0 || score.Total == 0 {
		t.Errorf("the game starts again with %+v", score)
	}
}
