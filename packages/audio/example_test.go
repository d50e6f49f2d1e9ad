package audio_test

import (
	"fmt"
	"log"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/generators"
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

type Cave struct{}

func (Cave) Info() core.Info {
	return core.Info{Name: "cave", Needs: []core.Package{
		audio.Package{Buses: []audio.Bus{
			{Name: "steps", Parent: audio.Effects, Decibels: -6},
			{Name: audio.MusicBus, Duck: audio.Duck{By: audio.Speech, Decibels: -15}},
		}},
	}}
}

func (Cave) Register(r *core.Registrar) {
	r.System(phases.Startup, synthesise)
	r.System(phases.Startup, furnish)
	r.System(phases.ScriptExec, jump)
}

func jump(in input.State, sounds *audio.Sounds) {
	if in.Pressed(input.KeySpace) {
		sounds.Play("jump.wav")
	}
}

func furnish(sounds *audio.Sounds, c *archetypes.Commands) {
	sounds.Music("cave.ogg", 2)
	c.Spawn(audio.Listener{})
	c.Spawn(transform.Position{X: 300}, audio.Source{Sound: sounds.Load("drip.ogg"), Loop: true, Spatial: true})
	c.Spawn(audio.Zone{Radius: 400, Margin: 100, Reverb: audio.Reverb{Wet: 0.4, Seconds: 3}})
}

// synthesise stands in for the game's files.
func synthesise(sounds *audio.Sounds) {
	beeper := audio.FromStreamer(44100, func() beep.Streamer {
		tone, _ := generators.SineTone(44100, 880)
		return beep.Take(4410, tone)
	})
	for _, name := range []string{"jump.wav", "cave.ogg", "drip.ogg"} {
		sounds.Add(name, beeper)
	}
}

func Example() {
	app, err := core.New(nil, Cave{})
	if err != nil {
		log.Panic(err)
	}
	defer app.Close()
	archetypes.Resource[input.Live](app.World()).Press(input.KeySpace)
	for range 2 {
		if err := app.Step(5); err != nil {
			log.Panic(err)
		}
		fmt.Println(archetypes.Resource[audio.Status](app.World()).Sounds, "sounds")
	}
	// Output:
	// 3 sounds
	// 2 sounds
}
