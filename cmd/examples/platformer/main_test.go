package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/locale"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/packages/window/windowtest"
	"github.com/weft-engine/weft/systems/input"
)

func TestThePlaythroughWinsAndReplays(t *testing.T) {
	data, recording := t.TempDir(), filepath.Join(t.TempDir(), "won.replay")
	play := func(flags ...string) uint64 {
		p := start(t, data, flags...)
		p.must(p.Run())
		if journey := resource[Journey](p); resource[screens](p).Current != Won || journey.Embers < 20 || journey.Embers > journey.Hidden {
			t.Errorf("it ended on screen %d, with %+v", resource[screens](p).Current, journey)
		}
		hash, err := p.Hash()
		p.must(err)
		p.leave()
		return hash
	}
	played := play("--input", "playthrough.input", "--record", recording, "--record-hashes", "60")
	if exists(data, "saves", slot+".save") {
		t.Error("a game that is won can be continued")
	}
	if replayed := play("--replay", recording, "--language", "fr", "--size", "640x480"); replayed != played {
		t.Errorf("the hash was %x, and in the replay %x", played, replayed)
	}
}

func TestTheAssetsAreSound(t *testing.T) {
	library := resource[assets.Library](start(t, t.TempDir()))
	for _, problem := range library.Check(nil) {
		t.Error(problem)
	}
}

func TestContinueGoesOnFromTheLastLamp(t *testing.T) {
	data := t.TempDir()
	p := start(t, data)
	p.wait(5)
	p.enter(Caves)
	p.put(1240+16, -144)
	p.hold(input.KeyRight, 50)
	saved := *resource[Journey](p)
	if saved.Lamp != (geom.Vec2{X: 1304, Y: -144}) {
		t.Fatalf("no lamp was lit: %+v", saved)
	}
	p.leave()

	p = start(t, data)
	p.wait(5)
	p.tap(input.KeyEnter)
	p.reach(Playing)
	if got := resource[Journey](p); got.Level != Caves || got.Lamp != saved.Lamp || p.at("hero").Sub(saved.Lamp).Length() > 24 {
		t.Fatalf("the hero is at %v, with %+v, and not %+v", p.at("hero"), got, saved)
	}
	if music := resource[audio.Music](p).Sound; music != audio.Named("music/caves.ogg") {
		t.Errorf("the music is %v", music)
	}
	if p.hold(input.KeyLeft, 20); p.at("hero").X > saved.Lamp.X-24 {
		t.Errorf("the hero does not answer, and is at %v", p.at("hero"))
	}

	// The pause menu's last button leads to the title, whose second asks, and starts again.
	p.tap(input.KeyEscape, input.KeyUp, input.KeyEnter)
	p.reach(Title)
	p.tap(input.KeyDown, input.KeyEnter, input.KeyDown, input.KeyEnter)
	if p.reach(Playing); resource[Journey](p).Level != Woods {
		t.Errorf("a new game has %+v", resource[Journey](p))
	}
}

func TestADamagedSaveIsShown(t *testing.T) {
	data := t.TempDir()
	p := start(t, data)
	p.wait(5)
	p.enter(Woods)
	p.wait(5)
	p.leave()
	// This game is meant to report an error.
	app, err := core.New(flags(data), wick{})
	p.must(err)
	p = player{archetypes.Resource[input.Live](app.World()), app, t}
	p.wait(5)
	saved, _ := filepath.Glob(filepath.Join(data, "saves", slot+".save*"))
	for _, path := range saved {
		p.must(os.WriteFile(path, []byte("damaged"), 0o600))
	}
	p.tap(input.KeyEnter)
	p.until("the message", func() bool { return strings.Contains(resource[Trouble](p).Cause, slot) })
	p.must(p.Close())
}

// middle returns the pixel in the middle of a widget.
func (p player) middle(name string) geom.Vec2 {
	p.t.Helper()
	widgets := ui.NewWidgets(p.World())
	rect, shown := widgets.Rect(widgets.Find(name))
	if !shown {
		p.t.Fatalf("%s is not shown", name)
	}
	return rect.Center()
}

func TestOptionsAreKept(t *testing.T) {
	data := t.TempDir()
	p := start(t, data)
	p.wait(5)
	p.tap(input.KeyDown, input.KeyEnter)                                               // Options
	p.tap(input.KeyDown, input.KeyLeft, input.KeyLeft, input.KeyLeft)                  // Music
	p.tap(input.KeyDown, input.KeyDown, input.KeyEnter, input.KeyDown, input.KeyEnter) // Language
	p.PointAt(p.middle("jumpKey"), geom.Vec2{})
	p.tap(input.MouseLeft, input.KeyJ)
	p.Leave()
	p.leave()

	p = start(t, data)
	p.wait(5)
	if music, language := resource[audio.Volumes](p).Music, resource[Options](p).Language; music < 0.69 || music > 0.71 || language != "fr" {
		t.Errorf("the music is at %v, and the language is %q", music, language)
	}
	if shown := locale.NewStrings(p.World()).Get("menu.quit"); shown != "Quitter" {
		t.Errorf("the menu says %q", shown)
	}
	p.tap(input.KeyEnter)
	p.reach(Playing)
	if p.tap(input.KeySpace); !p.grounded() {
		t.Error("Space still jumps")
	}
	if p.tap(input.KeyJ); p.grounded() || resource[Buttons](p).Jump != "J" {
		t.Errorf("J does not jump, or the signs do not say so: %+v", resource[Buttons](p))
	}
}

// A motor is a gamepad's, and keeps the strongest rumble.
type motor struct{ strongest float32 }

func (m *motor) Rumble(_ int, r input.Rumble) { m.strongest = max(m.strongest, r.Strong) }
func (*motor) Copy(string)                    {}

func TestTouchAndRumble(t *testing.T) {
	p := startIn(t, Woods)
	p.Touch(1, geom.Vec2{X: 640, Y: 200}, geom.Vec2{})
	p.wait(2)
	p.Lift(1)
	p.wait(2)
	before, stick := p.at("hero"), p.middle("stick")
	p.Touch(2, stick, geom.Vec2{})
	p.Touch(2, stick.Add(geom.Vec2{X: 90}), geom.Vec2{})
	p.Touch(3, p.middle("touchJump"), geom.Vec2{})
	p.wait(15)
	if moved := p.at("hero").Sub(before); moved.X < 15 || moved.Y < 40 {
		t.Errorf("two fingers moved the hero by %v", moved)
	}
	p.Lift(2)
	p.Lift(3)

	var m motor
	p.Connect(0, "pad")
	for _, rumble := range []bool{false, true} {
		resource[Options](p).Rumble = rumble
		p.wait(2)
		p.put(pondEdge+24, woodsFloor)
		p.until("the pond", func() bool { return p.mood() == Out })
		p.wait(2)
		if p.Serve(&m); (m.strongest == 1) != rumble {
			t.Errorf("with rumble %v, the motor ran at %v", rumble, m.strongest)
		}
		p.until("the flame", func() bool { return p.mood() == Lively })
	}
}

func TestRealKeysGetFromTheTitleIntoPlay(t *testing.T) {
	display, data := windowtest.Start(t), t.TempDir()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	// It runs in an empty folder, so on its embedded assets.
	child := exec.Command(self, "--size", "426x240", "--data-dir", data, "--dump", "end.json")
	child.Dir, child.Env = data, append(os.Environ(), "WICK_CHILD=1")
	game := display.Launch(child)
	window := display.Find("Wick")
	window.Focus()
	windowtest.Until(t, "the golden button of the title's menu", func() bool {
		picture := window.Pixels()
		c := picture.RGBAAt(picture.Rect.Dx()*41/100, picture.Rect.Dy()*67/100)
		return c.R > 230 && c.G > 150 && c.B < 110
	})
	display.Tap("Return")
	windowtest.Until(t, "the level's start to be saved", func() bool { return exists(data, "saves", slot+".save") })
	display.KeyDown("Right")
	windowtest.Until(t, "the first lamp to be lit", func() bool { return exists(data, "saves", slot+".save.previous") })
	display.KeyUp("Right")
	window.Close()
	if status := game.Wait(); status != 0 {
		t.Fatalf("it ended with status %d, saying %q", status, game.Stderr())
	}
	dump, err := os.ReadFile(filepath.Join(data, "end.json"))
	if text := strings.ReplaceAll(string(dump), " ", ""); err != nil || !strings.Contains(text, `"current":"playing"`) || !strings.Contains(text, `"lamp":{"x":184`) {
		t.Errorf("the hero is not playing past the first lamp: %v\n%.2000s", err, dump)
	}
}
