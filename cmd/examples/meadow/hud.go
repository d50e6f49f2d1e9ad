package main

import (
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/rules"
	"github.com/weft-engine/weft/packages/terrain/worldclock"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/transform3d"
)

// HUD holds what playing.gui shows.
type HUD struct {
	Minutes int          `doc:"Since midnight."`
	Day     int          `doc:"From 1."`
	Season  rules.Season `doc:"Of the year."`
	Biome   rules.Biome  `doc:"Under the player."`
	East    float32      `doc:"In kilometres."`
	North   float32      `doc:"In kilometres."`
	Height  float32      `doc:"In metres above the sea."`
	Rate    float32      `doc:"Frames a second."`

	// The place and the rate are renewed a few times a second, which is as fast as they can be read.
	renewed time.Time
	frames  int
}

// Bare hides the HUD.
type Bare struct {
	On bool `doc:"Leaves only the landscape."`
}

// compassPoint is the width of each of the compass's letters in playing.gui.
const compassPoint = 64

func addHUD(r *core.Registrar) {
	core.Resource(r, HUD{}, core.Presentation(), core.Doc("What is shown over the landscape."))
	bare := core.Resource(r, Bare{}, core.Doc("Whether the HUD is hidden."))
	r.Flags().BoolVar(&bare.On, "bare", false, "start with the HUD hidden")
	r.System(phases.PreUpdate, hide, states.In(Playing))
	r.System(phases.PreRender, readOut, states.In(Playing))
	r.System(phases.PreRender, turnCompass, states.In(Playing))
}

func hide(in *actions.Reader, bare *Bare) { bare.On = bare.On != in.Pressed("hide") }

func readOut(hud *HUD, clock worldclock.Clock, w terrain.World, frame core.Frame, players *archetypes.Rows[watched]) {
	hud.Minutes, hud.Day, hud.Season = int(60*clock.Hour()), clock.Day()+1, clock.Season()
	if frame.Drawn {
		hud.frames++
	}
	// A screenshot has no length, and must be up to date.
	if since := time.Since(hud.renewed); since > time.Second/3 || frame.Delta == 0 {
		p, _ := players.Single()
		hud.Biome, hud.East, hud.North, hud.Height = w.At(p.Position.X, p.Position.Z).Biome, float32(p.Position.X/1000), float32(-p.Position.Z/1000), float32(p.Position.Y)
		if frame.Delta > 0 {
			hud.Rate, hud.frames, hud.renewed = float32(float64(hud.frames)/since.Seconds()), 0, time.Now()
		}
	}
}

func turnCompass(widgets *ui.Widgets, players *archetypes.Rows[watched], poses *transform3d.Blended) {
	p, _ := players.Single()
	pose, _ := poses.Of(p.Entity)
	if strip := widgets.Node(widgets.Find("compass")); strip != nil {
		yaw, _, _ := pose.Rotation.Euler()
		strip.Offset.X = yaw * (4 * compassPoint / fmath.Pi)
	}
}
