package timers_test

import (
	"fmt"
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/timers"
)

// game is a package made from a function.
type game func(r *core.Registrar)

func (game) Info() core.Info              { return core.Info{Name: "game", Needs: []core.Package{timers.Package{}}} }
func (g game) Register(r *core.Registrar) { g(r) }

func fire(t core.Time, timer *timers.Named) {
	if timer.Every("reload", 400*time.Millisecond) {
		fmt.Println("bang at tick", t.Tick)
	}
}

func ExampleNamed() {
	app, err := core.New(nil, game(func(r *core.Registrar) { r.System(phases.ScriptExec, fire) }))
	if err != nil {
		panic(err)
	}
	defer app.Close()
	if err := app.Step(60); err != nil {
		panic(err)
	}
	// Output:
	// bang at tick 25
	// bang at tick 49
}
