package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
)

// A Lens has the effects that the game is seen and heard through. It is presentation, so a rewind does not take it back,
// and it goes on moving in a pause.
type Lens struct {
	Shut float32 `doc:"How far the iris has closed on the hero, from 0 to 1."`
}

// The places in the lens's list of the effects that come and go.
const rewindEffect, pauseEffect, irisEffect = 3, 4, 5

func addLens(r *core.Registrar) {
	core.Component[Lens](r, core.Presentation(), core.Doc("Has the effects that the game is seen and heard through."))
	r.System(phases.Startup, spawnLens)
	r.System(phases.PreRender, showRewindAndPause)
	r.System(phases.PreRender, moveIris)
}

func spawnLens(sounds *audio.Sounds, c *archetypes.Commands) {
	c.Spawn(archetypes.Presentation{}, Lens{Shut: 1},
		post.Effects{
			{Bloom: &post.Bloom{Threshold: 0.9, Intensity: 0.55}},
			{ToneMap: &post.ToneMap{}},
			{Vignette: &post.Vignette{Intensity: 0.4, Color: render.RGB(20, 8, 36)}},
			rewindEffect: {Custom: &post.Custom{Shader: post.ShaderNamed("effects/rewind.effect.wgsl")}, Fade: 1},
			pauseEffect:  {Blur: &post.Blur{Radius: 2.5}, Fade: 1},
			irisEffect:   {Custom: &post.Custom{Shader: post.ShaderNamed("effects/iris.effect.wgsl")}},
		},
		audio.Source{Sound: sounds.Load("sounds/rewind.ogg"), Loop: true, Paused: true},
		audio.Zone{Bus: audio.MusicBus, LowPass: 500, Decibels: -6, Off: true},
	)
}

type lens struct {
	*Lens
	Effects *post.Effects
	Chimes  *audio.Source
	Muffler *audio.Zone
	_       archetypes.With[archetypes.Presentation]
}

// approach takes a value a step towards 1 if up, and otherwise towards 0.
func approach(value float32, up bool, step float32) float32 {
	if up {
		return min(value+step, 1)
	}
	return max(value-step, 0)
}

func showRewindAndPause(frame core.Frame, history rewind.History, screen screens, lenses *archetypes.Rows[lens]) {
	for l := range lenses.All() {
		ripple, blur := &(*l.Effects)[rewindEffect], &(*l.Effects)[pauseEffect]
		ripple.Fade = approach(ripple.Fade, !history.Rewinding, 7*frame.Delta)
		blur.Fade = approach(blur.Fade, screen.Current != Paused, 7*frame.Delta)
		l.Chimes.Paused, l.Muffler.Off = !history.Rewinding, !history.Rewinding
	}
}

// moveIris hides each change of place: to another level, back to a lamp, or to a saved game.
func moveIris(frame core.Frame, screen screens, heroes *archetypes.Rows[watched], results *archetypes.Receiver[saves.Result],
	lenses *archetypes.Rows[lens],
) {
	const closingTicks = 26
	l, _ := lenses.Single()
	iris := &(*l.Effects)[irisEffect]
	h, alive := heroes.Single()
	if alive {
		iris.Custom.SetVector("center", geom.Vec2{X: h.Position.X, Y: h.Position.Y + 12})
	}
	for _, result := range results.Read() {
		if result.Action == saves.Loading {
			l.Shut = 1
		}
	}
	closing := !alive || screen.Current == Loading || h.Hero.Mood == Out && h.Hero.MoodTicks > outTicks-closingTicks
	l.Shut = approach(l.Shut, closing, 60*frame.Delta/closingTicks)
	iris.Custom.Set("shut", l.Shut)
	if iris.Fade = 0; l.Shut == 0 {
		iris.Fade = 1
	}
}
