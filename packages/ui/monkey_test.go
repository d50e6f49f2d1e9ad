package ui_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
)

func playground() files {
	return files{
		"a.gui": `{"type": "list", "anchor": "fill", "children": [
			{"type": "row", "wrap": true, "children": [
				{"type": "button", "text": "More", "command": "game.shuffle"},
				{"type": "button", "text": "Ask", "bind": "game.State.asking", "value": true},
				{"type": "toggle", "text": "{value}", "bind": "game.State.muted"},
				{"type": "dropDown", "bind": "game.State.mode", "enabled": "!game.State.muted"}]},
			{"type": "textField", "bind": "game.State.name", "placeholder": "Name", "visible": "game.State.mode != hard"},
			{"type": "slider", "bind": "game.State.lives"}, {"type": "progress", "bind": "game.State.lives", "text": "{value}"},
			{"type": "dropDown", "bindOptions": "game.State.words", "bind": "game.State.name"},
			{"type": "list", "maxHeight": 70, "bind": "game.State.words", "selection": "game.State.chosen"},
			{"type": "dialog", "visible": "game.State.asking", "minWidth": 1, "children": [{"type": "button", "text": "Go", "show": "b.gui"}]}]}`,
		"b.gui": `{"type": "list", "direction": "row", "children": [{"type": "textField", "bind": "game.State.volume"},
			{"type": "button", "text": "Back", "back": true, "show": "a.gui"}]}`,
	}
}

func shuffling(r *core.Registrar) {
	showing(r)
	r.Command("shuffle", "Changes the list.", func(_ struct{}, s *State, random *core.Rand) {
		s.Words = []string{"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"}[:int(random.Range(0, 12))]
	})
	r.System(phases.PreUpdate, func(in input.State, back *rewind.Request) {
		if in.Pressed(input.KeyF1) {
			back.Ticks = 20
		}
	})
}

// meddle does one thing at random.
func meddle(r *rand.Rand, live *input.Live, width, height float32) {
	buttons := [...]input.Button{
		input.MouseLeft, input.MouseLeft, input.MouseLeft, input.KeyTab, input.KeyEnter, input.KeyEscape, input.KeyLeft, input.KeyRight, input.KeyUp,
		input.KeyDown, input.GamepadSouth, input.GamepadDown, input.KeyBackspace, input.KeyLeftShift, input.KeyPageDown, input.KeyF1,
	}
	b, at := buttons[r.IntN(len(buttons))], geom.Vec2{X: r.Float32() * width, Y: r.Float32() * height}
	switch r.IntN(14) {
	case 0, 1, 2:
		live.PointAt(at, geom.Vec2{})
	case 3:
		live.Press(b)
	case 4:
		live.ReleaseAll()
	case 5:
		live.Scroll(geom.Vec2{Y: r.Float32()*4 - 2})
	case 6:
		live.Type([...]string{"1", "é ", "שלום", "."}[r.IntN(4)])
	case 7:
		live.Touch(r.IntN(2), at, geom.Vec2{})
	case 8:
		live.Lift(r.IntN(2))
	default:
		live.Press(b)
		live.Release(b)
	}
}

func scaled(n int) int {
	if os.Getenv("WEFT_FULL") != "" {
		return 20 * n
	}
	return n
}

// Frames have no tick, or several, and the replay has one in each.
func TestRandomPlayReplays(t *testing.T) {
	dir, recording := playground().write(t, t.TempDir()), filepath.Join(t.TempDir(), "a.replay")
	for seed := range uint64(scaled(2)) {
		run := func(play func(*core.App), flags ...string) uint64 {
			app, err := core.New(append(flags, "--headless", "--watch=false", "--assets", dir), fixture{more: shuffling}, rewind.Package{Ticks: 60, Every: 1})
			must(t, err)
			play(app)
			hash, err := app.Hash()
			must(t, err)
			if errs, log := app.Errors(), archetypes.Resource[State](app.World()).Log; len(errs) > 0 || len(log) == 0 {
				t.Errorf("seed %d: the game reported %q, and heard %q", seed, errs, log)
			}
			must(t, app.Close())
			return hash
		}
		r := rand.New(rand.NewPCG(seed, 3))
		want := run(func(app *core.App) {
			for range 1500 {
				if meddle(r, archetypes.Resource[input.Live](app.World()), 300, 260); r.IntN(2) == 0 {
					must(t, app.Advance(time.Duration(r.IntN(40))*time.Millisecond))
				}
			}
			must(t, app.Step(1))
		}, "--size", "300x260", "--record", recording)
		equal(t, "the replay's hash", run(func(app *core.App) { must(t, app.Step(1e6)) }, "--size", "640x64", "--replay", recording), want)
	}
}

func TestMendedPictureIsAFreshOne(t *testing.T) {
	g := rendertest.StartWith(t, []string{"--size", "80x80", "--watch=false", "--assets", playground().write(t, t.TempDir())},
		fixture{ui.Package{Width: 280, Height: 280}, shuffling}, rewind.Package{Ticks: 60, Every: 1})
	p, r := playerOf(t, g.App), rand.New(rand.NewPCG(1, 4))
	for round := range scaled(40) {
		for range 3 {
			meddle(r, p.live, 80, 80)
			p.step()
		}
		mended := g.Shot()
		// A node that comes or goes has everything painted again.
		e := g.World().Spawn(ui.Node{Hidden: true}, archetypes.Presentation{})
		if fresh := g.Shot(); !bytes.Equal(mended.Pix, fresh.Pix) {
			t.Fatalf("the pictures differ in round %d", round)
		}
		must(t, g.World().Despawn(e))
	}
}
