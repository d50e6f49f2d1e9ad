package rollback_test

import (
	"fmt"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/rollback"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

type Rope struct{ Middle float32 }

type Tug struct{}

func (Tug) Info() core.Info {
	return core.Info{Name: "tug", Needs: []core.Package{rollback.Package{Players: 2}, input.Package{}}}
}

func (Tug) Register(r *core.Registrar) {
	core.Resource(r, Rope{})
	r.System(phases.ScriptExec, pull)
}

func pull(in core.Players[input.State], rope *Rope) {
	if in[0].Pressed(input.KeySpace) {
		rope.Middle--
	}
	if in[1].Pressed(input.KeySpace) {
		rope.Middle++
	}
}

func Example() {
	app, err := core.New([]string{"--headless", "--frames", "600", "--sync-test", "8"}, Tug{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	fmt.Println(app.Run(), app.Ticks())
	// Output: <nil> 600
}
