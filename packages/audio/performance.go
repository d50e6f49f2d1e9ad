package audio

import (
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/audio/internal/mix"
)

// A performance holds a voice for each thing that the world has sounding.
type performance struct {
	mixer *mix.Mixer
	buses routing
	zones zones
	kept  keeper

	shots   []shotPart
	sources []sourcePart
	// index finds an entity's place in sources.
	index map[archetypes.Entity]int
	music part
	// leaving holds the voices that nothing follows any more, until they end.
	leaving []*mix.Voice

	started  uint64
	sounding int

	// These are for one round of begin, obey and finish.
	stage   *stage
	ears    ears
	seconds float32
	rewound bool
}

// A part is a sound that is playing, or is due to once it has loaded.
type part struct {
	handle Handle
	due    bool
	from   float64
	waited float32

	voice  *mix.Voice
	sound  *Sound
	loop   mix.Loop
	params mix.Params
}

// A looping says whether a part loops, and between which seconds.
type looping struct {
	on         bool
	start, end float64
}

// patience is the seconds that a sound can be late by loading.
const patience = 1

func (p *performance) begin(s *stage, seconds float32, rewound, loaded bool) {
	p.stage, p.ears, p.seconds, p.rewound, p.sounding = s, s.ears(), seconds, rewound && !loaded, 0
	p.buses.read(s)
	p.zones.weigh(s, p.ears.at, seconds)
	p.mixer.SetPlan(p.buses.plan(s, p.zones.active))
	if loaded {
		// The click that asked for the load plays on.
		p.stopShots(0, func(shot *shotPart) bool { return !p.buses.playsOn(shot.params.Bus) })
		p.stopSources()
	}
}

func (p *performance) obey(cues []cue) {
	for i := range cues {
		switch c := &cues[i]; c.kind {
		case playShot:
			p.addShot(c)
		case stopShots:
			under := p.buses.find(p.stage, c.Bus, masterBus)
			p.stopShots(float32(c.seconds), func(shot *shotPart) bool {
				return (c.Sound == 0 || c.Sound == shot.handle) && p.buses.within(shot.params.Bus, under)
			})
		default:
			p.cueSource(c)
		}
	}
}

// hush stops every sound.
func (p *performance) hush() {
	p.stopShots(0, func(*shotPart) bool { return true })
	p.followShots()
	p.stopSources()
	p.release(&p.music, 0)
	p.music = part{}
}

func (p *performance) stopSources() {
	for i := range p.sources {
		p.release(&p.sources[i].part, 0)
	}
	p.sources = p.sources[:0]
	clear(p.index)
}

func (p *performance) finish() {
	p.leaving = slices.DeleteFunc(p.leaving, func(v *mix.Voice) bool {
		ended := v.Ended()
		if ended {
			p.mixer.Recycle(v)
		}
		return ended
	})
	p.sounding += len(p.leaving)
	p.kept.refresh(p.stage, p.seconds)
	for _, problem := range p.mixer.Commit() {
		p.stage.errors.Report(fmt.Errorf("%s: %w", p.stage.sounds.Path(Handle(problem.Tag)), problem.Err))
	}
}

// play keeps a part's voice in line with what is asked of it.
func (p *performance) play(pt *part, params mix.Params, l looping, fade float32) {
	if pt.voice != nil && pt.voice.Ended() {
		p.mixer.Recycle(pt.voice)
		pt.voice = nil
	}
	if pt.voice == nil && !pt.due && !l.on {
		pt.sound = nil
		return
	}
	sound := p.stage.sound(pt.handle)
	if sound == nil {
		if pt.waited += p.seconds; pt.voice != nil {
			p.release(pt, 0) // It was added in code, and has been removed.
		}
		return
	}
	var loop mix.Loop
	if params.Tag = uint64(pt.handle); l.on {
		loop = sound.loopAt(l.start, l.end)
	}
	switch changed := sound != pt.sound || loop != pt.loop; {
	case pt.due || pt.voice == nil && changed:
		p.release(pt, 0)
		pt.voice = p.mixer.Start(&sound.sound, loop, sound.frameAt(pt.from), params, positive(fade))
		p.started++
	case pt.voice == nil:
		return // Its stream has failed, and only a reload can mend that.
	case changed || params.Bus != pt.params.Bus || params.Point != pt.params.Point:
		// A voice cannot change these, so a new one takes over from it.
		at := sound.frameAt(float64(pt.voice.Frame()) / float64(pt.sound.Rate()))
		p.release(pt, 0)
		pt.voice = p.mixer.Start(&sound.sound, loop, at, params, 0)
	default:
		p.mixer.Set(pt.voice, params)
	}
	pt.due, pt.sound, pt.loop, pt.params = false, sound, loop, params
	p.sounding++
}

// release fades a part's voice out, and leaves it to itself.
func (p *performance) release(pt *part, seconds float32) {
	if pt.voice != nil {
		p.mixer.Stop(pt.voice, positive(seconds))
		p.leaving, pt.voice = append(p.leaving, pt.voice), nil
	}
}

// params makes the game's numbers safe for the mixer.
func (p *performance) params(bus string, decibels, pitch, pan float32, priority int32) mix.Params {
	return mix.Params{
		Bus: p.buses.find(p.stage, bus, effectsBus), Gain: amplitude(decibels), Pitch: pitchOf(pitch), Priority: priority,
		Pan: min(positive(pan), 1) - min(positive(-pan), 1),
	}
}

func (p *performance) placed(params mix.Params, at geom.Vec2, r Range) mix.Params {
	gain, pan := p.ears.hear(at, r)
	params.Gain, params.Pan, params.Point = params.Gain*gain, min(positive(pan), 1)-min(positive(-pan), 1), true
	return params
}

func (p *performance) followMusic() {
	m, pt := p.stage.music, &p.music
	if m.Sound != pt.handle {
		// The old music plays on while the new is loading.
		if m.Sound != 0 && p.stage.sound(m.Sound) == nil && p.stage.sounds.Err(m.Sound) == nil {
			return
		}
		p.release(pt, m.Fade)
		*pt = part{handle: m.Sound, due: m.Sound != 0}
	}
	params := p.params(MusicBus, m.Decibels, 1, 0, musicPriority)
	params.Paused = m.Paused
	p.play(pt, params, looping{!m.Once && m.Sound != 0, m.LoopStart, m.LoopEnd}, m.Fade)
}

// musicPriority keeps the music from being crowded out.
const musicPriority = 1<<31 - 1
