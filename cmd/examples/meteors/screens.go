package main

import (
	"math"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/timers"
	"github.com/weft-engine/weft/systems/transform"
)

// Screen is the game's state.
type Screen uint8

// The screens.
const (
	Title Screen = iota
	Playing
	Over
)

// Names makes Screen an enum in files.
func (Screen) Names() []string { return []string{"title", "playing", "over"} }

func registerScreens(r *core.Registrar) {
	states.Register(r, Title)
	states.OnExit(r, Title, clearSky)
	states.OnExit(r, Over, clearSky)
	states.OnEnter(r, Over, (*archetypes.World).Shrink, phases.Named("shrink"))
	states.OnEnter(r, Playing, launch)
	states.OnExit(r, Playing, land)

	r.System(phases.Startup, buildShip)
	r.System(phases.PreUpdate, controlTime)
	r.System(phases.ScriptExec, start, states.In(Title, Over))
}

// buildShip hangs the ship from a hub in the planet's centre, so that turning the hub flies the orbit.
func buildShip(c *archetypes.Commands) {
	hub := c.Spawn(core.Name("hub"), transform.Position{}, transform.Rotation{Angle: math.Pi / 2}, motion.Spin{})
	c.Spawn(core.Name("ship"), transform.Parent{Entity: hub}, transform.Position{X: orbit}, archetypes.Disabled{},
		sprite.Sprite{Image: sprite.ImageNamed("ship"), Width: 48, Z: zShip})
}

func launch(c *archetypes.Commands, names *core.Names, score *Score) {
	ship, _ := names.Find("ship")
	archetypes.Remove[archetypes.Disabled](c, ship)
	*score = Score{Shields: fullShields}
}

func land(c *archetypes.Commands, names *core.Names, timer *timers.Named) {
	ship, _ := names.Find("ship")
	archetypes.Add(c, ship, archetypes.Disabled{})
	timer.Restart("mourn")
}

func clearSky(meteors *archetypes.Query[sky]) error { return archetypes.DespawnAll(meteors) }

// start waits a second after a defeat, so that a player who is still firing gets to see the score.
func start(in input.State, screen *states.Machine[Screen], timer *timers.Named) {
	if (screen.Current == Title || timer.After("mourn", time.Second)) && in.Pressed(input.KeySpace) {
		screen.Go(Playing)
	}
}

// controlTime is in PreUpdate, which goes on during a pause.
func controlTime(in input.State, screen states.Machine[Screen], pace *core.Pace, back *rewind.Request) {
	pace.Paused = screen.Current == Playing && pace.Paused != in.Pressed(input.KeyP)
	pace.Speed = 1
	if in.Down(input.KeyS) {
		pace.Speed = 0.4
	}
	if in.Down(input.KeyR) {
		back.Ticks = 2
	}
}
