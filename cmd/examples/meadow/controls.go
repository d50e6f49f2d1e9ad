package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/terrain/worldclock"
	"github.com/weft-engine/weft/packages/weather"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/states"
)

// hoursASecond is how fast the clock goes while a key for it is held.
const hoursASecond = 3

func addControls(r *core.Registrar) {
	actions.Declare(r, actions.Context{
		Name: "play",
		Actions: []actions.Action{
			actions.Bind("fly", input.KeyF, input.GamepadNorth),
			actions.Bind("earlier", input.Key1, input.GamepadLeft),
			actions.Bind("later", input.Key2, input.GamepadRight),
			actions.Bind("weather", input.Key3, input.GamepadUp),
			actions.Bind("species", input.KeyQ, input.GamepadDown),
			actions.Bind("sow", input.KeyE, input.GamepadRightBumper),
			actions.Bind("fell", input.KeyX, input.GamepadLeftBumper),
			actions.Bind("herbarium", input.KeyH, input.GamepadBack),
			actions.Bind("hide", input.KeyTab, input.GamepadRightStick),
			actions.Bind("menu", input.KeyEscape, input.GamepadStart),
		},
		Axes: []actions.Axis{{Name: "time", Left: "earlier", Right: "later"}},
	})
	r.System(phases.PreUpdate, handOver)
	r.System(phases.ScriptExec, turnClock, states.In(Playing))
	r.System(phases.ScriptExec, turnWeather, states.In(Playing))
	addGardening(r)
}

// handOver gives the player the camera while playing. Taking off or landing also ends a tour.
func handOver(in *actions.Reader, screen screens, tour *Tour, players *archetypes.Rows[player]) {
	for p := range players.All() {
		if screen.Current == Playing && in.Pressed("fly") {
			if p.Camera.Walk, p.Camera.Speed, tour.On = !p.Camera.Walk, flyingSpeed, false; p.Camera.Walk {
				p.Camera.Speed = walkingSpeed
			}
		}
		p.Camera.Off = screen.Current != Playing || tour.On
	}
}

// turnWeather goes through the kinds, and then back to the forecast.
func turnWeather(in *actions.Reader, w *weather.Weather) {
	if in.Pressed("weather") {
		w.Forced = (w.Forced + 1) % (weather.Snow + 1)
	}
}

func turnClock(t core.Time, in *actions.Reader, clock *worldclock.Clock) {
	clock.Days = max(clock.Days+float64(float32(in.Axis("time")*t.Delta)*hoursASecond/24), 0)
}
