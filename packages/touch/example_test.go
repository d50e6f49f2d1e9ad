package touch_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/touch"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

type Chart struct{ Zoom float32 }

func (Chart) Info() core.Info {
	return core.Info{Name: "chart", Needs: []core.Package{touch.Package{}}}
}

func (c Chart) Register(r *core.Registrar) {
	core.Resource(r, c)
	r.System(phases.ScriptExec, explore)
}

func explore(fingers touch.State, chart *Chart) {
	chart.Zoom *= fmath.Exp(fingers.Pinch)
	if tap, ok := fingers.Made(touch.Tap); ok {
		fmt.Println("a pin at", tap.At.X, tap.At.Y)
	}
}

func Example() {
	app, err := core.New(nil, Chart{Zoom: 1})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	live := archetypes.Resource[input.Live](app.World())
	live.Touch(1, geom.Vec2{X: 100}, geom.Vec2{X: 5, Y: 6})
	live.Lift(1)
	live.Touch(1, geom.Vec2{X: 100}, geom.Vec2{})
	live.Touch(2, geom.Vec2{X: 150}, geom.Vec2{})
	live.Touch(2, geom.Vec2{X: 250}, geom.Vec2{})
	if err := app.Step(1); err != nil {
		panic(err)
	}
	fmt.Printf("zoom %.1f\n", archetypes.Resource[Chart](app.World()).Zoom)
	// Output:
	// a pin at 5 6
	// zoom 3.0
}
