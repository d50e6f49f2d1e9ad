package audio

import (
	"errors"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
)

// A Handle refers to a [Sound]. It is the same in every run, and files hold its path. The zero Handle is none.
type Handle = assets.Handle[Sound]

// Named returns the handle for a path from the asset folder, or for the name of an added sound.
func Named(name string) Handle { return assets.Named[Sound](name) }

// A Shot is a sound that plays once and needs no entity. The simulation keeps nothing of it.
type Shot struct {
	Sound    Handle            `doc:"What to play."`
	Bus      string            `doc:"The bus; empty means effects."`
	Decibels float32           `weft:"max=24" doc:"The level: 0 is as recorded, -6 is half, and -80 is silent."`
	Pitch    float32           `weft:"min=0,max=16" doc:"How many times faster and higher it plays; zero means 1."`
	Vary     float32           `weft:"min=0,max=12" doc:"The most semitones by which the pitch is raised or lowered at random."`
	Pan      float32           `weft:"min=-1,max=1" doc:"From left to right, unless it is spatial."`
	Priority int32             `doc:"Past the voice limit, higher priorities are heard first."`
	Spatial  bool              `doc:"Whether it comes from a place in the world. It does if at or follow is given."`
	At       geom.Vec2         `doc:"Where it comes from; with follow, in that entity's space."`
	Follow   archetypes.Entity `doc:"An entity that it moves with, while that lives. For one that dies in this tick, use at."`
	Range    Range             `doc:"How it fades with distance."`
}

// Sounds is the system parameter that plays sounds, in any phase. Load, Add, Handle and the rest are those of [assets.Of].
//
// A sound that is not loaded yet plays when it is, unless that takes over a second. One that has been played stays loaded.
// What a tick plays is subject to rewinds, and what PreRender plays is not.
type Sounds struct {
	assets.Of[Sound]
	world *archetypes.World
	out   *outbox
	time  *core.Time
	music *Music
}

// NewSounds returns the way to a world's sounds from outside a system. It acts as in Startup.
func NewSounds(w *archetypes.World) *Sounds {
	s := &Sounds{Of: *assets.NewOf[Sound](w), world: w, music: archetypes.Resource[Music](w)}
	s.out, s.time = &archetypes.Resource[desk](w).direct, archetypes.Resource[core.Time](w)
	return s
}

// Bind implements [archetypes.Binder].
func (s *Sounds) Bind(scope *archetypes.Scope) {
	s.Of.Bind(scope)
	s.world, s.time = scope.World(), archetypes.ReadResource[core.Time](scope)
	if scope.Role() == archetypes.Presenting {
		s.out = &archetypes.Resource[desk](scope).direct
	} else {
		s.out, s.music = archetypes.Resource[outbox](scope), archetypes.Resource[Music](scope)
	}
}

// Play plays a file once, on the bus [Effects].
func (s *Sounds) Play(path string) { s.Start(Shot{Sound: s.Handle(path)}) }

// PlayAt is [Sounds.Play] from a place in the world, with the default [Range].
func (s *Sounds) PlayAt(path string, at geom.Vec2) {
	s.Start(Shot{Sound: s.Handle(path), Spatial: true, At: at})
}

// PlayOn is [Sounds.Play] on another bus, such as [Interface], which a pause does not stop.
func (s *Sounds) PlayOn(bus, path string) { s.Start(Shot{Sound: s.Handle(path), Bus: bus}) }

// Start plays a sound once. A shot with no sound does nothing.
func (s *Sounds) Start(shot Shot) {
	if shot.Sound != 0 {
		s.out.post(cue{Shot: shot, kind: playShot}, s.world, s.time)
	}
}

// Stop fades out, over some seconds, the shots that are playing on a bus or under it: all of them, if sound is zero.
// An empty bus means [Master]. It does not touch sources or the music.
func (s *Sounds) Stop(sound Handle, bus string, seconds float32) {
	s.out.post(cue{Shot: Shot{Sound: sound, Bus: bus}, kind: stopShots, seconds: float64(seconds)}, s.world, s.time)
}

// Music cross-fades to a file over some seconds, and loops it; with an empty path, it fades out. If that file is the music
// already, it plays on, so this can be called in every tick. It writes [Music], so it panics in PreRender.
func (s *Sounds) Music(path string, seconds float32) {
	if s.music == nil {
		panic(errors.New("the music is simulated, so PreRender cannot change it; do so in a tick system or in Startup"))
	}
	var sound Handle
	if path != "" {
		sound = s.Handle(path)
	}
	if sound != s.music.Sound {
		*s.music = Music{Sound: sound, Fade: seconds}
	}
}

// Music is the resource that says what plays on the bus [MusicBus]. When Sound changes, the old music fades out as the new fades in.
// It does not keep a place in the piece, so a rewind leaves it playing, and a loaded game starts it from the top. For music
// whose place or end matters to the game, use a [Source].
type Music struct {
	Sound     Handle  `doc:"What to play; none is silence."`
	Fade      float32 `weft:"min=0,max=3600" doc:"The seconds that the change to this music takes."`
	Decibels  float32 `weft:"max=24" doc:"The level: 0 is as recorded, -6 is half, and -80 is silent."`
	Once      bool    `doc:"Plays it once, and does not loop."`
	Paused    bool    `doc:"Holds it where it is."`
	LoopStart float64 `weft:"min=0" doc:"The second that a loop goes back to. With this and loopEnd zero, the file's own points are used."`
	LoopEnd   float64 `weft:"min=0" doc:"The second at which it goes back; zero means the end."`
}
