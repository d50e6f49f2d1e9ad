package main

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/locale"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
)

type game struct {
	*core.App
	t *testing.T
}

func start(t *testing.T, data string, flags ...string) game {
	t.Helper()
	app, err := core.New(append(flags, "--headless", "--watch=false", "--data-dir", data), vault{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = app.Close() })
	return game{app, t}
}

// hold keeps a key down for some ticks, and lets three more pass for what follows from it.
func (g game) hold(key input.Button, ticks int) {
	g.t.Helper()
	live := archetypes.Resource[input.Live](g.World())
	live.Press(key)
	g.step(ticks)
	live.Release(key)
	g.step(3)
}

func (g game) step(ticks int) {
	g.t.Helper()
	if err := g.Step(ticks); err != nil || len(g.Errors()) > 0 {
		g.t.Fatal(err, g.Errors())
	}
}

func (g game) expect(name, want string) {
	g.t.Helper()
	for l := range archetypes.NewRows[struct {
		Name *core.Name   `weft:"read"`
		Text *locale.Text `weft:"read"`
	}](g.World()).All() {
		if string(*l.Name) == name {
			if got := locale.NewStrings(g.World()).Get(l.Text.Key, l.Text.Args...); got != want {
				g.t.Errorf("the %s says %q, want %q", name, got, want)
			}
			return
		}
	}
	g.t.Errorf("there is no %s", name)
}

func (g game) hash() uint64 {
	g.t.Helper()
	hash, err := g.Hash()
	if err != nil {
		g.t.Fatal(err)
	}
	return hash
}

// robTheHallAndLeave opens the hall's chest and goes into the crypt.
func (g game) robTheHallAndLeave() {
	g.hold(input.KeyUp, 40)
	g.hold(input.KeyDown, 8)
	g.hold(input.KeyLeft, 66)
	g.hold(input.KeyUp, 28)
}

func (g game) robTheCrypt() {
	g.hold(input.KeyDown, 24)
	g.hold(input.KeyLeft, 54)
	g.hold(input.KeyUp, 30)
}

func TestASavedGameGoesOnInANewAppInTheChosenLanguage(t *testing.T) {
	data := t.TempDir()
	g := start(t, data, "--language", "en")
	g.robTheHallAndLeave()
	g.expect("title", "The crypt")
	g.expect("purse", "1 coin")
	g.hold(input.KeyL, 1)
	g.expect("purse", "1 moneta")
	g.hold(input.KeyEscape, 1)
	g.hold(input.KeyLeft, 50)
	g.expect("title", "Pauza")
	g.hold(input.KeyF5, 1)
	playOn := func(g game) uint64 {
		g.hold(input.KeyEscape, 1)
		g.robTheCrypt()
		g.expect("purse", "4 monety")
		return g.hash()
	}
	want := playOn(g)
	if err := g.Close(); err != nil {
		t.Fatal(err)
	}

	g = start(t, data)
	g.hold(input.KeyF8, 1)
	if got := playOn(g); got != want {
		t.Errorf("the loaded game has the hash %016x, want %016x", got, want)
	}
}

func TestTheHallHasItsGemUntilTheChestIsOpened(t *testing.T) {
	g := rendertest.StartWith(t, []string{"--size", "320x180", "--data-dir", t.TempDir()}, vault{})
	topaz := render.RGB(0xff, 0xc8, 0x50)
	if err := g.Step(2); err != nil {
		t.Fatal(err)
	}
	if at, _ := g.Shot().Find(topaz); at.Empty() || !at.In(image.Rect(155, 54, 165, 66)) {
		t.Errorf("the topaz is at %v, and not over the chest", at)
	}
	game{g.App, t}.hold(input.KeyUp, 40)
	if at, _ := g.Shot().Find(topaz); !at.Empty() {
		t.Errorf("the topaz is still at %v", at)
	}
}

func TestARecordingReplaysWithoutTheSaveThatItLoaded(t *testing.T) {
	file := filepath.Join(t.TempDir(), "raid.replay")
	g := start(t, t.TempDir(), "--record", file)
	g.robTheHallAndLeave()
	g.hold(input.KeyF5, 1)
	g.hold(input.KeyRight, 20)
	g.hold(input.KeyF8, 1)
	g.robTheCrypt()
	want := g.hash()
	if err := g.Close(); err != nil {
		t.Fatal(err)
	}

	g = start(t, t.TempDir(), "--replay", file, "--language", "en")
	if err := g.Run(); err != nil {
		t.Fatal(err)
	}
	g.expect("purse", "4 coins")
	if got := g.hash(); got != want {
		t.Errorf("the replay has the hash %016x, want %016x", got, want)
	}
}

func TestAMisspeltTreasureIsReported(t *testing.T) {
	room := filepath.Join(t.TempDir(), "room.scene.json")
	if err := os.WriteFile(room, []byte(`{"entities": [{"components": {"vault.Chest": {"holds": "topas"}}}]}`), 0o666); err != nil {
		t.Fatal(err)
	}
	g := start(t, t.TempDir(), "--scene", room)
	if err := g.Step(1); err != nil || len(g.Errors()) != 1 || !strings.Contains(g.Errors()[0].Error(), `"topas"`) {
		t.Error(err, g.Errors())
	}
}
