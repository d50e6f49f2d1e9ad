package main

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/systems/input"
)

func start(t *testing.T, flags ...string) *core.App {
	t.Helper()
	app, err := core.New(append(flags, "--data-dir", t.TempDir()), game{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = app.Close() })
	return app
}

func step(t *testing.T, app *core.App, ticks int) {
	t.Helper()
	if err := errors.Join(app.Step(ticks), errors.Join(app.Errors()...)); err != nil {
		t.Fatal(err)
	}
}

func TestAScriptedBoutIsWonAndReplays(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bout.replay")
	play := func(flags ...string) uint64 {
		app := start(t, flags...)
		step(t, app, 2000)
		hash, err := app.Hash()
		m, status := archetypes.Resource[Match](app.World()), archetypes.Resource[audio.Status](app.World())
		if err != nil || !app.Done() || m.Winner != "Taiho" || !m.Seats[0].Playing || status.Started < 8 {
			t.Fatalf("%v: the match is %+v after %d sounds: %v", flags, *m, status.Started, err)
		}
		if err := app.Close(); err != nil {
			t.Fatal(err)
		}
		return hash
	}
	played := play("--input", "bout.input", "--size", "1280x720", "--record", path)
	if replayed := play("--replay", path, "--size", "300x500"); replayed != played {
		t.Errorf("the replay's hash is %x, not %x", replayed, played)
	}
}

type rumbles map[int]input.Rumble

func (r rumbles) Rumble(pad int, rumble input.Rumble) { r[pad] = rumble }
func (rumbles) Copy(string)                           {}

func TestGamepadsJoinBumpAndLeave(t *testing.T) {
	app := start(t)
	live, m, felt := archetypes.Resource[input.Live](app.World()), archetypes.Resource[Match](app.World()), rumbles{}
	var join input.Reading
	join.Hold(input.GamepadSouth)
	for pad := range 2 {
		live.Connect(pad, "Pad")
		live.Read(pad, join)
	}
	step(t, app, 2)
	live.Read(0, input.Reading{Analog: input.Analog{LeftStick: geom.Vec2{Y: -0.8}}})
	step(t, app, 90)
	if live.Serve(felt); felt[0].Weak == 0 || felt[1].Strong == 0 {
		t.Errorf("the bump gives the rumbles %v", felt)
	}
	live.Disconnect(0)
	if step(t, app, 1); m.Seats[0].Playing || !m.Seats[1].Playing || app.World().Alive(m.Seats[0].Body) {
		t.Errorf("with the first gamepad gone, the seats are %+v", m.Seats)
	}
}
