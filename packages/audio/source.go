package audio

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/transform"
)

// A Source plays a sound for as long as its entity has it. Any field can be changed while it plays, and is followed smoothly.
// A new Sound starts from the beginning, and a new Time, such as zero, plays from there.
//
// On a presentation entity it plays too, but Time, Done and Despawn are not kept up.
type Source struct {
	Sound     Handle  `doc:"What to play."`
	Bus       string  `doc:"The bus; empty means effects."`
	Decibels  float32 `weft:"max=24" doc:"The level: 0 is as recorded, -6 is half, and -80 is silent."`
	Pitch     float32 `weft:"min=0,max=16" doc:"How many times faster and higher it plays; zero means 1."`
	Pan       float32 `weft:"min=-1,max=1" doc:"From left to right, unless it is spatial."`
	Priority  int32   `doc:"Past the voice limit, higher priorities are heard first."`
	Spatial   bool    `doc:"Whether it comes from the entity's place in the world."`
	Range     Range   `doc:"How a spatial source fades with distance."`
	Loop      bool    `doc:"Whether it repeats."`
	LoopStart float64 `weft:"min=0" doc:"The second that a loop goes back to. With this and loopEnd zero, the file's own points are used."`
	LoopEnd   float64 `weft:"min=0" doc:"The second at which it goes back; zero means the end."`
	Fade      float32 `weft:"min=0,max=3600" doc:"The seconds over which it fades in, and out when it is removed or its sound changes."`
	Paused    bool    `doc:"Holds it where it is."`
	Despawn   bool    `doc:"Despawns the entity when the sound ends."`
	Time      float64 `weft:"min=0" doc:"How many seconds of the sound have been played, counting every pass of a loop."`
	Done      bool    `weft:"readonly" doc:"Whether it has played to its end, or its sound has failed to load."`

	// sounding and reached are Sound and Time as the last tick left them, by which a write to either is noticed.
	sounding Handle
	reached  float64
	// looped is set while Time counts the passes of a loop.
	looped bool
}

// Finished is the event that is sent when a [Source] that does not loop reaches its end.
type Finished struct {
	Entity archetypes.Entity `doc:"The source's entity."`
	Sound  Handle            `doc:"What it played."`
}

type sourceRow struct {
	Entity archetypes.Entity
	Source *Source
}

// advance keeps the sources' time. It goes on whether or not a sound has loaded, so that only the end depends on that.
func advance(t core.Time, mix Mix, sounds *Sounds, sources *archetypes.Rows[sourceRow],
	global *transform.Global, finished *archetypes.Sender[Finished], commands *archetypes.Commands,
) {
	for row := range sources.All() {
		s := row.Source
		if s.Sound != s.sounding || s.Time != s.reached {
			if s.sounding != 0 && s.Time == s.reached || !(s.Time >= 0 && s.Time < longestTime) {
				s.Time = 0
			}
			// A source from a scene can be over already.
			if s.Done = s.Done && s.sounding == 0 && s.Time > 0; s.Sound != 0 && !s.Done {
				pose, _ := global.Of(row.Entity)
				sounds.out.post(s.cue(row.Entity, pose.Position), sounds.world, &t)
			}
			s.sounding, s.reached = s.Sound, s.Time
		}
		if s.Sound == 0 || s.Paused || s.Done && !s.Loop || !sounds.out.advanced && !mix.playsOn(s.Bus) {
			continue
		}
		s.Time += float64(pitchOf(s.Pitch)) / float64(t.Rate)
		if s.reached, s.Done = s.Time, false; s.Loop {
			s.looped = true
			continue
		}
		sound := sounds.Get(s.Sound)
		if s.looped && sound != nil {
			// It plays out from where it is in the loop.
			s.Time = float64(sound.loopAt(s.LoopStart, s.LoopEnd).Wrap(sound.frameAt(s.Time))) / float64(sound.Rate())
			s.reached, s.looped = s.Time, false
		}
		if s.Done = sound != nil && sound.endsBy(s.Time) || sound == nil && sounds.Err(s.Sound) != nil; s.Done {
			if finished.Send(Finished{row.Entity, s.Sound}); s.Despawn {
				commands.Despawn(row.Entity)
			}
		}
	}
}

// longestTime, three years, keeps a count of frames exact.
const longestTime = 1e8

// cue says enough to play the source as a shot, in case it is over and gone before a frame sees it.
func (s *Source) cue(e archetypes.Entity, at geom.Vec2) cue {
	shot := Shot{Sound: s.Sound, Bus: s.Bus, Decibels: s.Decibels, Pitch: s.Pitch, Pan: s.Pan, Priority: s.Priority, Range: s.Range}
	if s.Spatial {
		shot.Spatial, shot.At = true, at
	}
	return cue{Shot: shot, kind: startSource, source: e, seconds: s.Time, despawns: s.Despawn && !s.Loop}
}

func pitchOf(pitch float32) float32 {
	if !(pitch > 0) {
		return 1
	}
	return fmath.Clamp(pitch, 1.0/16, 16)
}
