package fly_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/camera/fly"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform3d"
)

// A Ramp rises to the north.
type Ramp struct {
	Slope float64 `doc:"Metres up for each metre along."`
}

type Stroll struct{}

func (Stroll) Info() core.Info {
	return core.Info{Name: "stroll", Needs: []core.Package{fly.Package{}}}
}

func (Stroll) Register(r *core.Registrar) {
	core.Resource(r, Ramp{Slope: 0.5}, core.Doc("The ground."))
	fly.KeepAbove(r, func(ramp Ramp, _, z float64) float64 { return -z * ramp.Slope })
	r.System(phases.Startup, func(c *archetypes.Commands) {
		camera := fly.Default()
		camera.Walk, camera.Capture = true, true
		c.Spawn(core.Name("player"), camera, transform3d.Position{Y: 1.7})
	})
}

func Example() {
	app, err := core.New(nil, Stroll{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	archetypes.Resource[input.Live](app.World()).Press(input.KeyW)
	fmt.Println(app.Step(60))

	player, _ := core.NewNames(app.World()).Find("player")
	at, _ := archetypes.NewReader[transform3d.Position](app.World()).Get(player)
	fmt.Printf("%.1f m north, %.1f m up\n", -at.Z, at.Y)
	// Output:
	// <nil>
	// 7.3 m north, 5.3 m up
}
