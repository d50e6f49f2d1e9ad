package audio

import (
	"math"
	"slices"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/audio/internal/mix"
)

// maxShots bounds the shots that are playing, heard or not.
const maxShots = 4096

type shotPart struct {
	part
	shot Shot
	// asked is its params before its place is reckoned with, and at is that place, if located.
	asked   mix.Params
	at      geom.Vec2
	located bool
}

func (p *performance) addShot(c *cue) {
	pitch := pitchOf(c.Pitch)
	if vary := min(positive(c.Vary), 12); vary > 0 {
		random := core.NewRand(c.tick<<20 ^ uint64(c.Sound) ^ p.started<<8 ^ uint64(len(p.shots)))
		pitch *= float32(math.Exp2(float64(random.Range(-vary, vary)) / 12))
	}
	shot := shotPart{shot: c.Shot, asked: p.params(c.Bus, c.Decibels, pitch, c.Pan, c.Priority), at: c.At}
	shot.part = part{handle: c.Sound, due: true, params: shot.asked}
	shot.located = c.Follow == 0 && (c.Spatial || c.At != geom.Vec2{})
	if len(p.shots) < maxShots {
		p.shots = append(p.shots, shot)
	} else if i := slices.IndexFunc(p.shots, func(old shotPart) bool { return old.asked.Priority < c.Priority }); i >= 0 {
		p.release(&p.shots[i].part, 0)
		p.shots[i] = shot
	}
}

func (p *performance) stopShots(seconds float32, match func(*shotPart) bool) {
	for i := range p.shots {
		if shot := &p.shots[i]; match(shot) {
			p.release(&shot.part, seconds)
			shot.due = false
		}
	}
}

func (p *performance) followShots() {
	for i := range p.shots {
		s := &p.shots[i]
		if s.shot.Follow != 0 {
			if pose, alive := p.stage.pose(s.shot.Follow); alive {
				s.at, s.located = pose.Apply(s.shot.At), true
			}
		}
		params, due := s.asked, s.due
		if s.located {
			params = p.placed(params, s.at, s.shot.Range)
		}
		if p.play(&s.part, params, looping{}, 0); due {
			p.kept.keep(s.handle, s.sound)
			s.due = s.due && s.waited < patience && p.stage.sounds.Err(s.handle) == nil
		}
	}
	p.shots = slices.DeleteFunc(p.shots, func(s shotPart) bool { return s.voice == nil && !s.due })
}

// A keeper stops the sounds of shots from being freed between one playing and the next, since nothing in the world holds them.
type keeper struct {
	// sounds has the one that was played last at its end.
	sounds []keptSound
	since  float32
}

type keptSound struct {
	handle Handle
	frames int64
}

// keptFrames is at most 128 MiB of samples, or about six minutes.
const keptFrames, keptSounds = 1 << 24, 1024

func (k *keeper) keep(h Handle, sound *Sound) {
	kept := keptSound{handle: h}
	if sound != nil {
		kept.frames = sound.sound.Frames
	}
	k.sounds = append(slices.DeleteFunc(k.sounds, func(old keptSound) bool { return old.handle == h }), kept)
	var frames int64
	for i, s := range slices.Backward(k.sounds) {
		if frames += s.frames; frames > keptFrames || len(k.sounds)-i > keptSounds {
			k.sounds = slices.Delete(k.sounds, 0, i+1)
			return
		}
	}
}

// refresh uses each sound at least once in a second of the game's time, which is what the library frees by.
func (k *keeper) refresh(s *stage, seconds float32) {
	if k.since += seconds * max(positive(s.pace.Speed), 1); k.since >= 1 {
		for _, kept := range k.sounds {
			s.sounds.Request(kept.handle)
		}
		k.since = 0
	}
}
