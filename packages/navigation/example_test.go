package navigation_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

type Village struct{}

func (Village) Info() core.Info {
	return core.Info{Name: "village", Needs: []core.Package{navigation.Package{}}}
}

func (Village) Register(r *core.Registrar) {
	r.System(phases.Startup, build)
	r.System(phases.ScriptExec, func(arrivals *archetypes.Receiver[navigation.Arrival]) {
		for range arrivals.Read() {
			fmt.Println("arrived")
		}
	})
}

func build(grid *navigation.Grid, commands *archetypes.Commands) error {
	if err := grid.Reset(navigation.Layout{Width: 20, Height: 10}, 1); err != nil {
		return err
	}
	grid.Fill(10, 0, 1, 8, navigation.Blocked)
	commands.Spawn(transform.Position(grid.Center(2, 2)), navigation.Agent{Goal: grid.Center(17, 2), Speed: 200})
	return nil
}

func Example() {
	app, err := core.New(nil, Village{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	if err := app.Step(300); err != nil {
		panic(err)
	}
	// Output: arrived
}

func ExampleFinder() {
	var grid navigation.Grid
	if err := grid.Reset(navigation.Layout{Width: 8, Height: 8, StepX: geom.Vec2{X: 1}}, 1); err != nil {
		panic(err)
	}
	var finder navigation.Finder
	path := finder.OnGrid(&grid, navigation.Query{From: grid.Center(0, 0), To: grid.Center(7, 3), Smooth: true})
	fmt.Printf("%v %.2f\n", path.Points, path.Cost)
	// Output: [{0.5 0.5} {7.5 3.5}] 8.24
}
