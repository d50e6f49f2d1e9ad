package graph_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/graph"
	"github.com/weft-engine/weft/packages/script"
	"github.com/weft-engine/weft/systems/transform"
)

func Example() {
	app, err := core.New([]string{"--headless"}, transform.Package{}, graph.Package{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	source, err := graph.Compile("rise.graph.json", `{"version": 1, "properties": {"speed": 60}, "nodes": [
		{"id": "tick", "op": "on.update", "next": "rise"},
		{"id": "by", "op": "math.mul", "in": {"a": "@speed", "b": "@tick.dt"}},
		{"id": "rise", "op": "world.add", "type": "transform.Position", "in": {"value": {"y": "@by"}}}
	]}`)
	if err != nil {
		panic(err)
	}
	balloon := app.World().Spawn(transform.Position{}, graph.Script{
		Source:     assets.NewOf[graph.Source](app.World()).Add("rise.graph.json", source),
		Properties: script.Values(map[string]any{"speed": 120}),
	})
	if err := app.Step(30); err != nil {
		panic(err)
	}
	fmt.Println(archetypes.NewReader[transform.Position](app.World()).Get(balloon))
	// Output: {0 60} true
}
