package main

import (
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/states"
)

func TestARoundPlaysAndReplays(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	file := filepath.Join(t.TempDir(), "round.replay")
	app, err := core.New([]string{"--record", file}, game{})
	check(err)
	live, score := archetypes.Resource[input.Live](app.World()), archetypes.Resource[Score](app.World())
	screen := archetypes.Resource[states.Machine[Screen]](app.World())
	hold := func(ticks int, want Screen, keys ...input.Button) {
		t.Helper()
		for _, key := range keys {
			live.Press(key)
		}
		check(app.Step(ticks))
		live.ReleaseAll()
		if screen.Current != want {
			t.Fatalf("after %d ticks the screen is %d, want %d", app.Ticks(), screen.Current, want)
		}
	}

	hold(30, Title)
	hold(900, Playing, input.KeySpace, input.KeyLeft)
	if score.Points == 0 {
		t.Error("no shot hit")
	}
	hold(5000, Playing, input.KeyP) // long enough to lose, if the pause did not hold
	hold(1, Playing)
	hold(1, Playing, input.KeyP)
	for screen.Current == Playing && app.Ticks() < 10_000 {
		check(app.Step(1))
	}
	hold(30, Over, input.KeySpace)
	hold(60, Playing, input.KeyR)
	hold(200, Over, input.KeyS)
	hold(30, Playing, input.KeySpace)
	want, err := app.Hash()
	check(err)
	check(app.Close())

	replay, err := core.New([]string{"--replay", file, "--executor", "parallel"}, game{})
	check(err)
	check(replay.Step(app.Ticks()))
	got, err := replay.Hash()
	check(err)
	check(replay.Close())
	if got != want {
		t.Errorf("the replay ends with the hash %016x, want %016x", got, want)
	}
	for _, err := range append(app.Errors(), replay.Errors()...) {
		t.Error(err)
	}
}
