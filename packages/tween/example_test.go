package tween_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/tween"
	"github.com/weft-engine/weft/packages/tween/ease"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

func popCoin(commands *archetypes.Commands, tweens *tween.Player) {
	coin := commands.Spawn(core.Name("coin"), transform.Position{})
	tweens.Start(coin,
		tween.Tween{Field: "transform.Position.y", By: tween.Number(40), Seconds: 0.3, Ease: ease.OutQuad.Curve()},
		tween.Tween{Field: "transform.Scale", To: tween.Number(0), Seconds: 0.2, Name: "gone"},
	)
}

func Example() {
	app, err := core.New(nil, game(func(r *core.Registrar) {
		r.System(phases.Startup, popCoin)
		r.System(phases.ScriptExec, func(finished *archetypes.Receiver[tween.Finished], at *archetypes.Reader[transform.Position]) {
			for _, f := range finished.Read() {
				if p, _ := at.Get(f.Entity); f.Last {
					fmt.Println(f.Name, "at", p.Y)
				}
			}
		})
	}))
	if err != nil {
		panic(err)
	}
	defer app.Close()
	fmt.Println(app.Step(60))
	// Output:
	// gone at 40
	// <nil>
}
