package rewind_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

type Game struct{}

func (Game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{rewind.Package{Ticks: 300}, input.Package{}}}
}

func (Game) Register(r *core.Registrar) {
	r.System(phases.PreUpdate, func(in input.State, back *rewind.Request) {
		if in.Down(input.KeyR) {
			back.Ticks = 1
		}
	})
}

func Example() {
	app, err := core.New(nil, Game{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	if err := app.Step(100); err != nil {
		panic(err)
	}
	archetypes.Resource[input.Live](app.World()).Press(input.KeyR)
	if err := app.Step(30); err != nil {
		panic(err)
	}
	fmt.Println(archetypes.Resource[core.Time](app.World()).Tick)
	// Output: 70
}
