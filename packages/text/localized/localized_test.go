package localized_test

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/locale"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/render/rendertest"
)

func TestMessagesAreDrawn(t *testing.T) {
	g := rendertest.StartWith(t, []string{"--size", "64x64", "--language", "en"}, Game{})
	w := g.World()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	picture := func() string {
		must(g.Step(2))
		return string(g.Shot().Pix)
	}
	texts, messages := archetypes.NewAccessor[text.Text](w), archetypes.NewAccessor[locale.Text](w)
	e, want := w.Spawn(text.Text{}), map[string]string{}
	for _, words := range []string{"Play", "Jouer", "[color=#f00][[/color]x", "own"} {
		must(texts.Set(e, text.Text{Text: words, Size: 12, Markup: true}))
		want[words] = picture()
	}
	expect := func(words string) {
		t.Helper()
		if picture() != want[words] {
			t.Errorf("the picture is not of %q", words)
		}
	}
	must(messages.Add(e, locale.Text{Key: "menu.play"}))
	expect("Play")
	_, err := g.Call("locale.switch", map[string]any{"language": "fr"})
	must(err)
	expect("Jouer")
	if !racing {
		message, _ := messages.Get(e)
		rewrite := func() {
			must(messages.Set(e, message))
			must(g.Step(1))
		}
		if allocations := testing.AllocsPerRun(3, rewrite); allocations > 0 {
			t.Errorf("a message that is written again as it was makes %v allocations", allocations)
		}
	}
	must(messages.Set(e, locale.Text{Key: "joined", Args: []locale.Arg{locale.String("who", "[/color]x")}}))
	expect("[color=#f00][[/color]x")
	must(messages.Remove(e))
	expect("own")

	must(messages.Add(e, locale.Text{Key: "menu.play"}))
	expect("Jouer")
	must(w.Despawn(e))
	must(g.Step(1))
	if _, kept := archetypes.Resource[text.Substitutes](w).Get(e); kept || len(g.Errors()) > 0 {
		t.Errorf("kept after its entity: %v; errors: %v", kept, g.Errors())
	}
}
