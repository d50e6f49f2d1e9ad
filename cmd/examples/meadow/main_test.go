package main

import (
	"bytes"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/plants"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/packages/weather"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/packages/window/windowtest"
	"github.com/weft-engine/weft/systems/input"
)

func TestAVisitToEveryScreenRepeatsAndReplays(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "visit.replay")
	visit := func(flags ...string) uint64 {
		v := start(t, flags...)
		v.chooseALand()
		v.stroll()
		v.reshapeATree()
		defer v.leave()
		return v.hash()
	}
	first := visit("--record", recording, "--record-hashes", "30")
	if second := visit("--quality", "medium"); second != first {
		t.Errorf("the hash was %x, and then %x", first, second)
	}
	v := start(t, "--replay", recording, "--size", "500x400")
	if v.must(v.Run()); v.hash() != first {
		t.Errorf("the hash was %x, and in the replay %x", first, v.hash())
	}
}

func (v visitor) chooseALand() {
	v.reach(Menu)
	if v.click("another", 0.5, 0.5); resource[terrain.World](v).Seed == 1 {
		v.t.Error("the land is the same")
	}
	v.click("seed", 0.9, 0.5)
	v.Press(input.KeyLeftControl)
	v.tap(input.KeyA)
	v.Release(input.KeyLeftControl)
	v.Type("2")
	v.wait(3)
	if w := resource[terrain.World](v); w.Seed != 2 || v.at().Sub(w.Home()).Length() > 2 {
		v.t.Fatalf("the seed is %d, and the player is at %v", w.Seed, v.at())
	}
	v.click("quality", 0.5, 0.5)
	before := *resource[terrain.Settings](v)
	if v.tap(input.KeyUp, input.KeyEnter); *resource[terrain.Settings](v) == before {
		v.t.Errorf("the quality is still %d", resource[Options](v).Quality)
	}
	v.click("explore", 0.5, 0.5)
	v.Leave()
	v.reach(Loading)
	widgets, last := ui.NewWidgets(v.World()), 0.0
	for range 10 {
		v.wait(1)
		part, _ := widgets.Value(widgets.Find("bar"))
		if part <= last || part >= 1 {
			v.t.Fatalf("the bar went from %v to %v", last, part)
		}
		last = part
	}
	v.reach(Playing)
}

func (v visitor) stroll() {
	t, from := v.t, v.at()
	if resource[window.Window](v).CursorMode != window.CursorCaptured {
		t.Error("the cursor is free")
	}
	v.Move(geom.Vec2{X: 300, Y: -250})
	if v.hold(input.KeyW, 60); v.at().Sub(from).Length() < 3 || math.Abs(v.height()-eyeHeight) > 1e-3 {
		t.Errorf("the player has walked by %v, and is %v above the ground", v.at().Sub(from), v.height())
	}
	minutes := resource[HUD](v).Minutes
	v.hold(input.Key2, 20)
	v.tap(input.Key3, input.Key3, input.Key3)
	if passed, kind := resource[HUD](v).Minutes-minutes, resource[weather.Weather](v).Kind; passed < 60 || passed > 62 || kind != weather.Overcast {
		t.Errorf("%d minutes have passed, and the weather is %v", passed, kind)
	}
	v.tap(input.KeyQ, input.KeyE, input.KeyX)
	if changes := resource[plants.Changes](v).List; len(changes) != 2 || changes[0].Sow != "beech" || changes[1].Sow != "" {
		t.Errorf("sowing and felling made %+v, with the news %q", changes, resource[Pouch](v).News)
	}
}

func (v visitor) reshapeATree() {
	t, stood := v.t, v.at()
	v.tap(input.KeyH)
	v.reach(Herbarium)
	flora := resource[plants.Flora](v)
	if cards := resource[Album](v).Cards; len(cards) != len(flora.Species) {
		t.Errorf("there are %d cards for %d species", len(cards), len(flora.Species))
	}
	v.click("cards", 2.5/7, 0.2)
	v.reach(Editor)
	o, _ := archetypes.NewRows[orbiter](v.World()).Single()
	before := *o.Camera
	v.Move(geom.Vec2{Y: -40})
	if v.click("height", 0.5, 0.5); math.Abs(float64(flora.Find("birch").Height)-30) > 1 || o.Camera.Distance < 2*before.Distance {
		t.Errorf("a birch is %v high, and the camera is %v away", flora.Find("birch").Height, o.Camera.Distance)
	}
	v.PointAt(geom.Vec2{X: 900, Y: 300}, geom.Vec2{})
	v.Move(geom.Vec2{Y: -40})
	if v.tap(input.MouseLeft); math.Abs(float64(o.Camera.Pitch-before.Pitch-40*before.Sensitivity)) > 1e-4 {
		t.Errorf("a drag on the slider and one beside it took the pitch from %v to %v", before.Pitch, o.Camera.Pitch)
	}
	v.tap(input.KeyEscape)
	v.reach(Herbarium)
	v.tap(input.KeyEscape)
	v.reach(Playing)
	if resource[Pouch](v).Species != "birch" || v.at().Sub(stood).Length() > 0.5 {
		t.Errorf("the player is back at %v, with %+v", v.at(), resource[Pouch](v))
	}
	v.tap(input.KeyEscape)
	if v.reach(Menu); resource[window.Window](v).CursorMode != window.CursorShown {
		t.Error("the menu has no cursor")
	}
}

func TestADiveNeverGoesUnderTheGround(t *testing.T) {
	v := start(t, "--screen", "playing")
	v.reach(Playing)
	v.tap(input.KeyF)
	if v.hold(input.KeySpace, 60); v.height() < 20 {
		t.Errorf("the player has risen to %v", v.height())
	}
	from := v.at()
	v.Move(geom.Vec2{X: -300, Y: -200})
	v.Press(input.KeyW)
	v.Press(input.KeyLeftShift)
	for range 300 {
		if v.wait(1); v.height() < eyeHeight-1e-3 || v.at().Y < 0.4 {
			t.Fatalf("the player is at %v, %v above the ground", v.at(), v.height())
		}
	}
	if v.at().Sub(from).Length() < 450 {
		t.Errorf("the player has flown by only %v", v.at().Sub(from))
	}

	// The map has scrolled all the way, and must be what painting it afresh gives.
	m := resource[Minimap](v)
	fresh := image.NewRGBA(m.picture.Rect)
	if m.chart.Paint(fresh, fresh.Rect); !bytes.Equal(fresh.Pix, m.picture.Pix) || math.Abs(m.chart.X-v.at().X) > mapScale {
		t.Error("the minimap is not that of the player's place")
	}
}

func TestTheTourKeepsClearAndGetsAway(t *testing.T) {
	v, metres := start(t, "--flythrough", "--speed", "600"), 1500.0
	if full {
		metres = 50_000
	}
	v.reach(Playing)
	for from := v.at(); resource[Tour](v).Flown < metres || float64(v.at().Sub(from).Length()) < metres/2; {
		if v.wait(1); v.height() < lowestHeight-1e-3 || resource[Tour](v).Flown > 1.01*metres {
			t.Fatalf("after %.0f m the tour is at %v, %v above the ground", resource[Tour](v).Flown, v.at().Sub(from), v.height())
		}
	}
	if v.tap(input.KeyF); resource[Tour](v).On || v.player().Camera.Off {
		t.Error("the player cannot take over")
	}
}

func TestTheAssetsAreSoundAndBadFlagsAreRefused(t *testing.T) {
	for _, problem := range resource[assets.Library](start(t)).Check(nil) {
		t.Error(problem)
	}
	for flag, want := range map[string]string{"--quality=best": "low, medium, high", "--speed=NaN": "from 1 to 10000", "--land=1.5": "whole"} {
		if _, err := core.New(flags(t, flag), meadow{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", flag, err)
		}
	}
}

func TestARealMouseLooksAroundInARealWindow(t *testing.T) {
	if !full {
		t.Skip("WEFT_FULL is not set")
	}
	display, data := windowtest.Start(t), t.TempDir()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	// The script presses nothing. It ends the game once the real keys and the real mouse have done their part.
	script := "until meadow.ScreenMachine.current = playing within 600s\nuntil meadow.Pouch.ticks > 0 within 600s\nquit"
	if err := os.WriteFile(filepath.Join(data, "watch.input"), []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	child := exec.Command(self, "--size", "256x144", "--quality", "low", "--data-dir", data, "--input", "watch.input", "--record", "real.replay")
	child.Dir, child.Env = data, append(os.Environ(), "MEADOW_CHILD=1")
	game := display.Launch(child)
	shown := display.Find("Meadow")
	golden := func() bool {
		c := shown.Pixels().RGBAAt(35, 65)
		return c.R > 220 && c.G > 180 && c.B < 130
	}
	windowtest.Until(t, "the menu's golden button", golden)
	shown.MoveMouse(200, 20)
	display.Tap("Return")
	sky := func() bool {
		c := shown.Pixels().RGBAAt(128, 45)
		return c.B > 130 && c.B >= c.G
	}
	windowtest.Until(t, "the loading screen", func() bool { return !sky() })
	windowtest.Until(t, "the landscape", sky)
	windowtest.Until(t, "the mouse to look at the ground", func() bool { display.NudgeMouse(0, 150); return !sky() })
	display.Tap("e")
	if status := game.Wait(); status != 0 {
		t.Fatalf("it ended with status %d, saying %q", status, game.Stderr())
	}
	v := start(t, "--replay", filepath.Join(data, "real.replay"))
	if v.must(v.Run()); len(resource[plants.Changes](v).List) != 1 {
		t.Errorf("the replay sows nothing, and ends with %+v", resource[Pouch](v))
	}
}

func TestAnotherFloraIsPlayedWith(t *testing.T) {
	scene := filepath.Join(t.TempDir(), "bare.scene.json")
	if err := os.WriteFile(scene, []byte(`{"version": 1, "entities": [], "resources": {"plants.Flora": {"species": []}, "meadow.Pouch": {"kind": 99}}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	v := start(t, "--screen", "editor", "--scene", scene)
	flora := resource[plants.Flora](v)
	v.wait(2)
	first := len(flora.Species)
	flora.Species = append(flora.Species, plants.Species{Name: "stick", Height: 2})
	resource[screens](v).Go(Herbarium)
	v.wait(2)
	for _, call := range []struct {
		name string
		args any
	}{{"meadow.edit", editArgs{Kind: first}}, {"meadow.revert", nil}} {
		_, err := v.Call(call.name, call.args)
		v.must(err)
		v.wait(3)
	}
	if d := resource[Draft](v); first == 0 || d.Species.Name != "stick" {
		t.Errorf("after %d species, the editor has %q", first, d.Species.Name)
	}
}
