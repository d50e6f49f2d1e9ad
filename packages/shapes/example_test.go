package shapes_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/motion"
)

func spawnComet(c *archetypes.Commands) {
	gold := render.RGB(255, 200, 60)
	c.Spawn(
		motion.Velocity{X: 200},
		shapes.Path{Data: "M0 12 3 3 12 0 3-3 0-12-3-3-12 0-3 3z", Fill: shapes.Paint{Color: gold}, Z: 1},
		shapes.Trail{Lifetime: 0.5, Width: 8, Widths: []float32{1, 0}, Gradient: []shapes.Stop{{At: 0, Color: gold}, {At: 1}}},
	)
}

type Game struct{}

func (Game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{shapes.Package{}, motion.Package{}}}
}

func (Game) Register(r *core.Registrar) { r.System(phases.Startup, spawnComet) }

func Example() {
	app, err := core.New(nil, Game{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	fmt.Println(app.Step(30), app.World().Len())
	// Output: <nil> 1
}

func ExampleBuilder() {
	var b shapes.Builder
	b.Rect(0, 0, 40, 20).MoveTo(10, 5).QuadTo(20, 25, 30, 5).Close()
	window := shapes.Path{Data: b.Outline(), Rule: shapes.EvenOdd}
	fmt.Println(window.Data)
	// Output: M0 0h40v20h-40ZM10 5Q20 25 30 5Z
}

func ExampleOutline_Validate() {
	fmt.Println(shapes.Outline("M0 0 L10 ten").Validate())
	// Output: character 10: expected a number, found 't'
}
