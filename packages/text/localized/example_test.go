package localized_test

import (
	"fmt"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/locale"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/packages/text/localized"
)

type Game struct{}

func (Game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{localized.Package{}}}
}

func (Game) Register(r *core.Registrar) {
	core.Needed[assets.Library](r).Mount(fstest.MapFS{
		"en.strings.json": {Data: []byte(`{"menu": {"play": "Play"}, "joined": "[color=#f00]{who}"}`)},
		"fr.strings.json": {Data: []byte(`{"menu": {"play": "Jouer"}, "joined": "[color=#f00]{who}"}`)},
	})
}

func Example() {
	app, err := core.New([]string{"--language", "fr"}, Game{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	w := app.World()
	button := w.Spawn(text.Text{Size: 32}, locale.Text{Key: "menu.play"})
	if err := app.Step(1); err != nil {
		panic(err)
	}
	fmt.Println(archetypes.Resource[text.Substitutes](w).Get(button))
	// Output: Jouer true
}
