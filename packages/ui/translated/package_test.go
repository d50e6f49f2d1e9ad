package translated_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/packages/ui/translated"
	"github.com/weft-engine/weft/systems/input"
)

type Purse struct {
	Coins       int
	Owner, Item string
	Weight      float32
}

type game struct{}

func (game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{translated.Package{}}}
}

func (game) Register(r *core.Registrar) {
	core.Resource(r, Purse{Coins: 1, Owner: "{n}", Item: "sword", Weight: 1200})
	core.Needed[assets.Library](r).Mount(fstest.MapFS{
		"a.strings.csv": {Data: []byte(`key,en,de
coins,"{who} has {n, plural, one {# coin} other {# coins}} and {item} of {value} kg","{who} hat {n, plural, one {# Münze} other {# Münzen}} und {item} von {value} kg"
sword,a sword,ein Schwert
german,German,Deutsch
`)},
		"a.gui": {Data: []byte(`{"children": [
			{"name": "coins", "type": "label", "key": "coins", "bind": "game.Purse.weight:1",
			 "values": {"n": "game.Purse.coins", "who": "game.Purse.owner", "item": "game.Purse.item:key"}},
			{"name": "language", "type": "dropDown", "command": "locale.switch", "args": {"language": "$value"},
			 "options": [{"text": "English", "value": "en"}, {"key": "german", "value": "de"}]}]}`)},
	})
}

func TestLabelsFollowTheLanguage(t *testing.T) {
	app, err := core.New([]string{"--language", "en"}, game{})
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	w := app.World()
	w.Spawn(ui.Show("a.gui"))
	widgets := ui.NewWidgets(w)
	expect := func(coins, language string) {
		t.Helper()
		if err := app.Step(3); err != nil || len(app.Errors()) > 0 {
			t.Fatal(err, app.Errors())
		}
		for name, want := range map[string]string{"coins": coins, "language": language} {
			if _, got := widgets.Value(widgets.Find(name)); got != want {
				t.Errorf("%s reads %q, want %q", name, got, want)
			}
		}
	}
	expect("{n} has 1 coin and a sword of 1,200.0 kg", "English")
	*archetypes.Resource[Purse](w) = Purse{Coins: 2, Item: "sword", Weight: 1200}
	for _, b := range []input.Button{input.KeyEnter, input.KeyDown, input.KeySpace} {
		archetypes.Resource[input.Live](w).Press(b)
	}
	expect(" hat 2 Münzen und ein Schwert von 1.200,0 kg", "Deutsch")
}

func TestTheInterfaceAloneLinksNoLocale(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "..").Output()
	if err != nil {
		t.Skip(err)
	}
	if slices.Contains(strings.Fields(string(out)), "github.com/weft-engine/weft/packages/locale") {
		t.Error("package ui links package locale")
	}
}
