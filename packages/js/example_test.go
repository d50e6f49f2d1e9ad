package js_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/js"
	"github.com/weft-engine/weft/packages/script"
	"github.com/weft-engine/weft/systems/transform"
)

func Example() {
	app, err := core.New([]string{"--headless"}, transform.Package{}, js.Package{})
	if err != nil {
		panic(err)
	}
	defer app.Close()

	// A game would name a file instead, with js.Named("walk.js").
	source, err := js.Compile("walk.js", `
		const properties = { speed: 60 };
		function update(entity, dt) {
			world.add(entity, "transform.Position", { x: properties.speed * dt });
		}`)
	if err != nil {
		panic(err)
	}
	walker := app.World().Spawn(transform.Position{}, js.Script{
		Source:     assets.NewOf[js.Source](app.World()).Add("walk.js", source),
		Properties: script.Values(map[string]any{"speed": 120}),
	})
	if err := app.Step(30); err != nil {
		panic(err)
	}
	at, _ := archetypes.NewAccessor[transform.Position](app.World()).Get(walker)
	fmt.Println(at.X)
	// Output: 60
}
