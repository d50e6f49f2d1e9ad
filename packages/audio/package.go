// Package audio plays sounds and music through a tree of buses.
//
// A system takes [*Sounds] to play a one-shot or change the music in one line. A [Source] plays at an entity and follows it,
// a [Zone] changes the mix around the [Listener], [Mix] describes the buses, and [Volumes] holds the player's choices.
// What is to be heard is simulated, so it is saved and replayed; the mixing is presentation, and never changes a hash.
//
// This package needs no system library. To be heard, a game also lists the package speaker, which brings this one.
//
// Levels are in decibels, so that zero is "as recorded": -6 is half the amplitude, and [Silent] or less is silence.
package audio

import (
	"cmp"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/settings"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	// Rate is the number of stereo frames in a second of the mix.
	Rate = 48000
	// Silent is the level, in decibels, at and below which nothing is heard.
	Silent = -80

	defaultVoices = 128
	maxVoices     = 2048
)

// Package adds sounds, sources, buses and the mixer.
type Package struct {
	// Buses is the first value of [Mix.Buses].
	Buses []Bus
	// Voices is how many sounds are heard at once, up to 2,048. Zero means 128.
	Voices int
	// KeepVolumes keeps [Volumes] in the player's settings file.
	KeepVolumes bool
	// Repeat makes the ticks that are lived again after a rewind sound again, even if the player touches nothing.
	Repeat bool
}

// Info names the package and what it stands on.
func (p Package) Info() core.Info {
	needs := []core.Package{transform.Package{}, input.Package{}}
	if p.KeepVolumes {
		needs = append(needs, settings.Package{})
	}
	return core.Info{Name: "audio", Needs: needs}
}

// Register adds the loader "sound"; the components [Source], [Listener] and [Zone]; the resources [Mix], [Music], [Volumes] and
// [Status]; the event [Finished]; the commands "audio.play", "stop", "music", "level" and "mute"; and the flag --audio-out.
func (p Package) Register(r *core.Registrar) {
	if p.Voices < 0 || p.Voices > maxVoices {
		r.Fail(fmt.Errorf("the option Voices is %d, and must be from 0 to %d", p.Voices, maxVoices))
	}
	core.Asset(r, assets.Loader[Sound]{Name: "sound", Files: []string{"*.wav", "*.ogg", "*.oga", "*.mp3", "*.flac"}, Load: load, Inspect: inspect})
	core.Component[Source](r, core.Doc("Plays a sound at an entity."))
	core.Component[Listener](r, core.Doc("Makes an entity the place from which the world is heard."))
	core.Component[Zone](r, core.Doc("Changes a bus while the listener is inside."))
	core.Require[Listener, transform.Position](r)
	core.Event[Finished](r, core.Doc("A source has played to its end."))
	core.Resource(r, Mix{Buses: append([]Bus(nil), p.Buses...)}, core.Doc("The buses and their effects."))
	core.Resource(r, Music{}, core.Doc("The music that is playing."))
	core.Resource(r, Status{}, core.Doc("What the mixer is doing."), core.Presentation())
	if doc := core.Doc("The player's choice of volumes."); p.KeepVolumes {
		settings.Add(r, fullVolumes(), doc)
	} else {
		core.Resource(r, fullVolumes(), doc, core.Unsaved())
	}
	registerCommands(r)

	c := &conductor{
		voices: cmp.Or(p.Voices, defaultVoices), ledger: ledger{repeat: p.Repeat}, monitor: r.Monitor(), launch: core.Needed[core.Launch](r),
		out:  core.Resource(r, outbox{}, core.Named("Outbox"), core.Doc("The sounds that this tick has asked for."), core.Hidden(), core.Unsaved()),
		desk: core.Resource(r, desk{}, core.Named("Desk"), core.Doc("The sounds that this frame has asked for."), core.Presentation(), core.Hidden()),
	}
	r.PresentationFlags().StringVar(&c.tape.path, "audio-out", "", "write the mix to the WAV file `FILE`, in step with the ticks, and open no sound card")
	r.System(phases.Startup, detach, phases.First())
	r.System(phases.ScriptExec, noteGameplay)
	r.System(phases.Animation, advance, phases.WhilePaused(), phases.Last())
	r.AfterTick(c.endTick)
	r.System(phases.PreRender, c.endFrame, phases.Last())
	c.monitor.OnStart(c.start)
	c.monitor.OnFailure(func(core.Failure) { c.tape.abandon() })
	c.monitor.OnEnd(c.close)
}

func detach(w *archetypes.World) {
	archetypes.Outside[outbox](w)
	archetypes.Outside[Volumes](w)
}
