package text_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

const frame = time.Second / 60

func changeAll(q *archetypes.Query[texts], change func(*text.Text)) {
	for c := range q.Chunks() {
		for i := range c.Text {
			change(&c.Text[i])
		}
	}
}

func TestUnchangedLabelsCostNothing(t *testing.T) {
	s := newStage(t, []string{"--assets", folder(t, map[string][]byte{"bold.ttf": gobold.TTF})}, text.Package{})
	w, bold := s.World(), font(s.App, "bold.ttf")
	const labels = 10_000
	for i := range labels {
		// Most are out of view, which spares a software GPU; the work that is counted does not depend on that.
		label, at := text.Text{Text: fmt.Sprint(i), Size: 8}, transform.Position{X: float32(i%100) * 30, Y: float32(i/100) * 10}
		if i%2 == 0 {
			label.Text, label.Markup, label.Font, label.Outline = "[color=#f00]#[/color]"+label.Text, true, bold, 1
			label.Spans, label.Fallback = []text.Span{{1, 2, green}}, []text.Font{0}
		}
		w.Spawn(label, at)
	}
	s.Shot()
	texts := archetypes.NewQuery[texts](w)
	places := archetypes.NewQuery[struct{ Position []transform.Position }](w)
	sway := float32(0.25)
	each := func(change func(*text.Text)) func() {
		return func() { changeAll(texts, change) }
	}
	for _, c := range []struct {
		name    string
		change  func()
		uploads bool
	}{
		{"untouched", func() {}, false},
		{"handed out for writing", each(func(*text.Text) {}), false},
		{"recoloured", each(func(t *text.Text) { t.Color.R += 0.01; t.Color.A = 1 }), true},
		{"faded", each(func(t *text.Text) { t.Fade += 0.01 }), true},
		{"resized", each(func(t *text.Text) { t.Size += 0.01 }), true},
		{"moved", func() {
			sway = -sway
			for c := range places.Chunks() {
				for i := range c.Position {
					c.Position[i].X += sway
				}
			}
		}, true},
	} {
		run := func() {
			c.change()
			if err := s.Step(1); err != nil {
				t.Fatal(err)
			}
		}
		run()
		run()
		if work := s.Work(run); (work.Uploads > 0) != c.uploads || work.Draws != 1 {
			t.Errorf("%s: %+v", c.name, work)
		}
		if !racing {
			if allocations := testing.AllocsPerRun(3, run); allocations > 0 {
				t.Errorf("%s: %v allocations a frame", c.name, allocations)
			}
		}
		if shaped := text.Shaped(w); shaped != labels {
			t.Fatalf("%s: %d texts have been shaped, want %d", c.name, shaped, labels)
		}
	}
	one, before := w.Spawn(text.Text{Text: "a"}), s.Shot()
	must(t, archetypes.NewAccessor[text.Text](w).Set(one, text.Text{Text: "b"}))
	if same(before, s.Shot()) || text.Shaped(w) != labels+2 {
		t.Errorf("a new label and one change to it caused %d shapings", text.Shaped(w)-labels)
	}
	expectErrors(t, s.App)
}

func TestAFullAtlasEvictsAndRecovers(t *testing.T) {
	s := newStage(t, nil, text.Package{})
	w := s.World()
	text.LimitAtlas(w, 32<<10)
	w.Spawn(text.Text{Text: "Hi", Pivot: geom.Vec2{Y: -0.5}})
	alphabet := func(from, to rune) string {
		var letters strings.Builder
		for r := from; r <= to; r++ {
			letters.WriteRune(r)
		}
		return letters.String()
	}
	probe := with(text.Text{Text: "Ωψ", Pivot: geom.Vec2{Y: 0.5}})
	alone, want := s.Shot(), s.show(probe)
	away := transform.Position{X: 1e5}
	for r := 'А'; r < 'я'; r += 2 {
		if !same(s.show(with(text.Text{Text: alphabet(r, r+1)}, away)), alone) {
			t.Fatalf("the label that stays changed at %c", r)
		}
	}
	if text.Evictions(w) == 0 {
		t.Fatal("nothing was evicted")
	}
	expectErrors(t, s.App)

	crowd := w.Spawn(text.Text{Text: alphabet('A', 'ſ')}, away)
	s.Shot()
	s.Shot()
	w.Spawn(probe...)
	evictions := text.Evictions(w)
	if same(s.Shot(), want) {
		t.Error("glyphs that cannot fit are shown")
	}
	if s.Shot(); text.Evictions(w) != evictions {
		t.Error("an overfull atlas is emptied in every frame")
	}
	must(t, w.Despawn(crowd))
	for range text.RetryFrames {
		must(t, s.Advance(frame))
	}
	if !same(s.Shot(), want) {
		t.Error("the boxes stay when there is room again")
	}
	expectErrors(t, s.App, "more than 32 KiB of glyphs")
}

func TestFontsArriveReloadAndStay(t *testing.T) {
	dir := folder(t, map[string][]byte{"live.ttf": goregular.TTF, "bold.ttf": gobold.TTF})
	s := newStage(t, []string{"--assets", dir, "--watch"}, text.Package{Fallback: []string{"bold.ttf"}})
	w := s.World()
	regular, bold := s.show(with(text.Text{Text: "Hi"})), s.show(with(text.Text{Text: "Hi", Font: font(s.App, "bold.ttf")}))
	w.Spawn(text.Text{Text: "Hi", Font: font(s.App, "live.ttf")})
	w.Spawn(text.Text{Text: "日"}, transform.Position{X: 500})
	waitFor := func(what string, want rendertest.Picture) {
		for deadline := time.Now().Add(time.Minute); !same(s.Frame(frame), want); time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("the font did not " + what)
			}
		}
	}
	if waitFor("arrive", regular); same(regular, bold) {
		t.Fatal("the two fonts look the same")
	}
	shaped := text.Shaped(w)
	must(t, os.WriteFile(filepath.Join(dir, "new"), gobold.TTF, 0o644))
	must(t, os.Rename(filepath.Join(dir, "new"), filepath.Join(dir, "live.ttf")))
	waitFor("reload", bold)
	// Long enough for an asset that nothing holds to be freed.
	for range 100 {
		must(t, s.Advance(time.Second/8))
	}
	if got := text.Shaped(w) - shaped; got != 1 {
		t.Errorf("%d texts were shaped again, want only the one in that font", got)
	}
	s.Renderer.Close()
	if !same(s.Shot(), bold) {
		t.Error("the text differs on a new device")
	}
	expectErrors(t, s.App)
}
