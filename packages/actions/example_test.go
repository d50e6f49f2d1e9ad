package actions_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

type Hops struct{}

func (Hops) Info() core.Info {
	return core.Info{Name: "hops", Needs: []core.Package{actions.Package{}}}
}

func (Hops) Register(r *core.Registrar) {
	actions.Declare(r, actions.Context{
		Name: "play",
		Actions: []actions.Action{
			actions.Bind("left", input.KeyA, input.KeyLeft, input.LeftStickLeft, input.GamepadLeft),
			actions.Bind("right", input.KeyD, input.KeyRight, input.LeftStickRight, input.GamepadRight),
			actions.Bind("jump", input.KeySpace, input.GamepadSouth),
		},
		Axes: []actions.Axis{{Name: "run", Left: "left", Right: "right"}},
	})
	r.System(phases.ScriptExec, hop)
}

func hop(in *actions.Reader, out *input.Output) {
	if in.Pressed("jump") {
		fmt.Println("hop towards", in.Axis("run"))
		out.Rumble(0, input.Rumble{Weak: 0.5, Seconds: 0.1})
	}
}

func Example() {
	app, err := core.New(nil, Hops{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	live := archetypes.Resource[input.Live](app.World())
	live.Press(input.KeyLeft)
	live.Press(input.KeySpace)
	if err := app.Step(2); err != nil {
		panic(err)
	}
	// Output: hop towards -1
}
