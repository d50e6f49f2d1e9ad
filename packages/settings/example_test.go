package settings_test

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/settings"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

type Sound struct {
	Volume float32 `weft:"min=0,max=1" doc:"How loud the game is."`
	Muted  bool    `doc:"Silences the game."`
}

type Game struct{}

func (Game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{settings.Package{}, input.Package{}}}
}

func (Game) Register(r *core.Registrar) {
	settings.Add(r, Sound{Volume: 0.8}, core.Doc("The player's choice of sound."))
	r.System(phases.PreUpdate, func(in input.State, sound *Sound) {
		if in.Pressed(input.KeyM) {
			sound.Muted = !sound.Muted
		}
	})
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func Example() {
	dir, err := os.MkdirTemp("", "moths")
	check(err)
	defer func() { check(os.RemoveAll(dir)) }()
	app, err := core.New([]string{"--data-dir", dir}, Game{})
	check(err)
	archetypes.Resource[input.Live](app.World()).Press(input.KeyM)
	check(app.Step(1))
	check(app.Close())

	text, err := os.ReadFile(filepath.Join(dir, "settings.json"))
	check(err)
	fmt.Print(string(text))
	// Output:
	// {
	//   "version": 1,
	//   "settings": {
	//     "game.Sound": {
	//       "volume": 0.8,
	//       "muted": true
	//     }
	//   }
	// }
}
