package spatial_test

import (
	"fmt"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/spatial"
	"github.com/weft-engine/weft/systems/transform"
)

type Coin struct{ Worth int }

type Game struct{}

func (Game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{spatial.Package{}}}
}

func (Game) Register(r *core.Registrar) {
	spatial.Track[Coin](r, 50)
	r.System(phases.ScriptExec, func(coins *spatial.Index[Coin]) {
		for coin := range coins.Current().Near(geom.Vec2{X: 10}, 50) {
			fmt.Println(coin.Entity, coin.Position, coin.Value.Worth)
		}
	})
}

func Example() {
	app, err := core.New(nil, Game{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	app.World().Spawn(Coin{5}, transform.Position{X: 40, Y: 40})
	app.World().Spawn(Coin{9}, transform.Position{X: 400})
	if err := app.Step(1); err != nil {
		panic(err)
	}
	// Output: 0v1 {40 40} 5
}
