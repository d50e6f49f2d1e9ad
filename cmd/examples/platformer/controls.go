package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/states"
)

// rewindSpeed is how many times faster than life time runs backwards.
const rewindSpeed = 2

func addControls(r *core.Registrar) {
	actions.Declare(r, actions.Context{
		Name: "play",
		Actions: []actions.Action{
			actions.Bind("left", input.KeyLeft, input.KeyA, input.GamepadLeft, input.LeftStickLeft),
			actions.Bind("right", input.KeyRight, input.KeyD, input.GamepadRight, input.LeftStickRight),
			actions.Bind("down", input.KeyDown, input.KeyS, input.GamepadDown, input.LeftStickDown),
			actions.Bind("jump", input.KeySpace, input.KeyUp, input.KeyW, input.GamepadSouth),
			actions.Bind("rewind", input.KeyR, input.GamepadWest),
			actions.Bind("pause", input.KeyEscape, input.GamepadStart),
		},
		Axes: []actions.Axis{{Name: "run", Left: "left", Right: "right"}},
	})
	r.System(phases.PreUpdate, turnBackTime, states.In(Playing))
}

// turnBackTime is all that rewinding takes: the hero, the foes and their scripts are in the engine's snapshots.
func turnBackTime(in *actions.Reader, heroes *archetypes.Rows[hero], back *rewind.Request) {
	if h, ok := heroes.Single(); ok && in.Down("rewind") && h.Mood != Cheering {
		back.Ticks = rewindSpeed
	}
}
