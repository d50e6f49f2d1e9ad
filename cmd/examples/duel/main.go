// Duel is football for two hover-cars, at one screen or across a network.
//
// Blue drives with WASD and dashes with Space, and Orange with the arrows and Enter; gamepads work too.
// With --relay URL --room CODE, each machine has one car and Blue's keys, and --spectate watches.
// With --bot, the computer drives.
package main

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/audio/speaker"
	"github.com/weft-engine/weft/packages/camera"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/rollback"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

func main() { core.Main(window.Package{Title: "Duel"}, speaker.Package{}, duel{}, scenery{}, bots{}) }

const players = 2

// duel is the game. Listing rollback is all that it does about the network.
type duel struct{}

func (duel) Info() core.Info {
	return core.Info{Name: "duel", Needs: []core.Package{
		rollback.Package{Players: players},
		input.Package{Players: players}, actions.Package{}, physics.Package{}, audio.Package{}, particles.Package{}, camera.Package{},
	}}
}

func (duel) Register(r *core.Registrar) {
	core.Component[Car](r, core.Doc("A player's hover-car."))
	core.Component[Ball](r, core.Doc("Marks the ball."))
	core.Component[Piece](r, core.Doc("Something that each kick-off puts back."))
	core.Resource(r, Match{Left: countdown, Clock: matchSeconds}, core.Doc("The score and the clock."))
	actions.Declare(r, controls)
	r.System(phases.Startup, build)
	r.System(phases.Startup, synthesise)
	r.System(phases.Startup, addSparks)
	r.System(phases.ScriptExec, drive)
	r.System(phases.PostPhysics, clash)
	r.System(phases.PostPhysics, referee)
}

func bind(name string, blue, orange input.Button, gamepad ...input.Button) actions.Action {
	return actions.Action{Name: name, Buttons: append(gamepad, blue), Others: [][]input.Button{{orange}}}
}

var controls = actions.Context{Name: "drive", Actions: []actions.Action{
	bind("left", input.KeyA, input.KeyLeft, input.LeftStickLeft, input.GamepadLeft),
	bind("right", input.KeyD, input.KeyRight, input.LeftStickRight, input.GamepadRight),
	bind("down", input.KeyS, input.KeyDown, input.LeftStickDown, input.GamepadDown),
	bind("up", input.KeyW, input.KeyUp, input.LeftStickUp, input.GamepadUp),
	bind("dash", input.KeySpace, input.KeyEnter, input.GamepadSouth),
}, Axes: []actions.Axis{{Name: "steer", Left: "left", Right: "right", Down: "down", Up: "up"}}}
