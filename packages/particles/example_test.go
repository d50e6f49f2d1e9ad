package particles_test

import (
	"fmt"
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
)

func buildFountain(effects *particles.Effects, commands *archetypes.Commands) error {
	water, err := effects.Add("water", particles.Effect{
		Rate:          300,
		Lifetime:      particles.Range{Min: 1.5, Max: 2},
		Speed:         particles.Range{Min: 280, Max: 320},
		Direction:     particles.Range{Min: math.Pi/2 - 0.1, Max: math.Pi/2 + 0.1},
		Gravity:       geom.Vec2{Y: -400},
		Colors:        []render.Color{render.RGB(120, 180, 255)},
		AlphaOverLife: []particles.Key{{At: 0.7, Value: 1}, {At: 1, Value: 0}},
	})
	commands.Spawn(particles.Emitter{Effect: water})
	return err
}

func explode(t core.Time, plays *archetypes.Sender[particles.Play]) {
	if t.Tick == 60 {
		plays.Send(particles.Play{Effect: particles.Named("explosion"), At: geom.Vec2{X: 100}})
	}
}

type Garden struct{}

func (Garden) Info() core.Info {
	return core.Info{Name: "garden", Needs: []core.Package{particles.Package{}}}
}

func (Garden) Register(r *core.Registrar) {
	r.System(phases.Startup, buildFountain)
	r.System(phases.ScriptExec, explode)
}

func Example() {
	app, err := core.New(nil, Garden{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	fmt.Println(app.Step(60), archetypes.Resource[particles.Live](app.World()).Count())
	// Output: <nil> 700
}
