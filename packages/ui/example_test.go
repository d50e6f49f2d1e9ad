package ui_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

type Sound struct {
	Volume float32 `weft:"min=0,max=1"`
}

type Menu struct{}

func (Menu) Info() core.Info { return core.Info{Name: "menu", Needs: []core.Package{ui.Package{}}} }

func (Menu) Register(r *core.Registrar) {
	core.Resource(r, Sound{Volume: 0.5})
	r.System(phases.Startup, build)
	r.System(phases.PreUpdate, func(events *archetypes.Receiver[ui.Event], sound Sound) {
		for _, e := range events.Read() {
			if e.Name == "play" {
				fmt.Println("playing at", sound.Volume)
			}
		}
	})
}

func build(c *archetypes.Commands) {
	in := transform.Parent{Entity: c.Spawn(ui.Node{Style: "panel", Width: 320})}
	c.Spawn(in, ui.Slider{Step: 0.1}, ui.Bind{Value: "menu.Sound.volume"})
	c.Spawn(in, ui.Button{}, ui.Label{Text: "Play"}, core.Name("play"))
}

func Example() {
	app, err := core.New(nil, Menu{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	live := archetypes.Resource[input.Live](app.World())
	for _, key := range []input.Button{input.KeyRight, input.KeyDown, input.KeyEnter} {
		live.Press(key)
	}
	if err := app.Step(1); err != nil {
		panic(err)
	}
	// Output: playing at 0.6
}
