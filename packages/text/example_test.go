package text_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

func spawnLabels(c *archetypes.Commands) {
	c.Spawn(text.Text{Text: "Hi"})
	c.Spawn(transform.Position{Y: -80}, text.Text{
		Text: "Bring me [color=#f80]three lanterns[/color] before dark.", Markup: true,
		Size: 32, Wrap: 300, Align: text.Center, Outline: 2,
	})
}

func countLines(m *text.Measurer) {
	var layout text.Layout
	m.Layout(text.Text{Text: "Bring me three lanterns.", Wrap: 200}, &layout)
	fmt.Printf("%d lines, %.0f by %.0f\n", len(layout.Lines), layout.Size.X, layout.Size.Y)
}

type Game struct{}

func (Game) Info() core.Info { return core.Info{Name: "game", Needs: []core.Package{text.Package{}}} }

func (Game) Register(r *core.Registrar) {
	r.System(phases.Startup, spawnLabels)
	r.System(phases.Startup, countLines)
}

func ExampleMeasurer() {
	app, err := core.New(nil, Game{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	// Output: 2 lines, 158 by 55
}

func ExampleEscape() {
	name := "[color=#000]Eve"
	fmt.Println("[color=#8cf]" + text.Escape(name) + "[/color] has joined")
	// Output: [color=#8cf][[color=#000]Eve[/color] has joined
}
