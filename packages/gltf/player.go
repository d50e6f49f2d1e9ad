package gltf

import (
	"fmt"
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/mesh"
)

// fades is the most clips that a player can be leaving at once.
const fades = 3

// Player plays a clip on the nodes of its entity's [Model], in the Animation phase. It sets only what the clip has keys for,
// and puts that back at rest when it leaves the clip. Nothing advances until the nodes are there. An unknown clip is reported
// once, and plays as none.
type Player struct {
	Clip   string  `doc:"An animation of the file, or none. The unnamed animation 0 is animation0."`
	Speed  float32 `doc:"Zero means 1. A negative one plays backwards."`
	Once   bool    `doc:"Holds the last pose and sends Finished, where otherwise it loops."`
	Paused bool    `doc:"Holds the phase. Fades go on."`
	Phase  float64 `weft:"min=0,max=1" doc:"How far through the clip it is."`

	Fading   [fades]Fade `weft:"hidden" doc:"What it played before."`
	FadeLeft float32     `weft:"hidden,min=0" doc:"Seconds until those have gone."`
	Ended    bool        `weft:"hidden" doc:"Whether Finished has been sent."`
}

// A Fade is a clip that a [Player] is leaving, which goes on playing as it was. [Player.Play] fills these in.
type Fade struct {
	Clip  string  `doc:"An animation, or none for the rest pose."`
	Speed float32 `doc:"Zero if it was paused."`
	Once  bool    `doc:"Whether it stops at its end."`
	Phase float64 `weft:"min=0,max=1" doc:"How far through it is."`
	Share float32 `weft:"min=0,max=1" doc:"Its part of the pose; zero if this is unused."`
}

// Finished is sent when a clip that plays once reaches its end, or its start if it plays backwards.
type Finished struct {
	Entity archetypes.Entity `doc:"The entity with the model."`
	Clip   string            `doc:"The clip."`
}

// Play fades to a clip over some seconds, from whatever mix is showing; with no clip, to rest. It does nothing if that is
// the clip already, so it can be called in every tick. Set Once and Speed after it, so that the clip it leaves keeps its own.
func (p *Player) Play(clip string, fade float32) {
	if clip != p.Clip {
		p.Restart(clip, fade)
	}
}

// Restart is [Player.Play] that always starts from the beginning, which at a negative speed is the end.
func (p *Player) Restart(clip string, fade float32) {
	if fade > 0 && fmath.Finite(fade) {
		p.leave()
		p.FadeLeft = fade
	} else {
		p.Fading, p.FadeLeft = [fades]Fade{}, 0
	}
	p.Clip, p.Phase, p.Ended = clip, 0, false
}

// leave starts to fade the present clip out. With no room, the faintest clip goes, and the others fill its share.
func (p *Player) leave() {
	out := Fade{p.Clip, p.speed(), p.Once, p.phase(), p.share()}
	for i := range p.Fading {
		if p.Fading[i].Share < out.Share {
			p.Fading[i], out = out, p.Fading[i]
		}
	}
	for i := range p.Fading {
		p.Fading[i].Share = unit(p.Fading[i].Share / (1 - out.Share))
	}
}

func (p *Player) speed() float32 {
	switch {
	case p.Paused:
		return 0
	case p.Speed == 0 || !fmath.Finite(p.Speed):
		return 1
	}
	return p.Speed
}

// phase is the end for a clip that is about to play backwards.
func (p *Player) phase() float64 {
	if p.Phase == 0 && p.Speed < 0 && !p.Ended {
		return 1
	}
	return unit(p.Phase)
}

// share returns the present clip's part of the pose.
func (p *Player) share() float32 {
	share := float32(1)
	for i := range p.Fading {
		share -= unit(p.Fading[i].Share)
	}
	return unit(share)
}

// unit returns a number from 0 to 1, and 0 for NaN.
func unit[T float32 | float64](x T) T {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

// advanced returns a phase after some seconds of a clip's time, and whether a clip that plays once is then at its end.
func advanced(phase, seconds float64, length float32, once bool) (next float64, ended bool) {
	// A second is not a whole number of ticks to the last bit, which is not to cost a tick more.
	const nearly = 1e-6
	if seconds == 0 {
		return phase, false
	}
	next = phase + seconds/float64(max(length, nearly))
	switch {
	case !once:
		return unit(next - math.Floor(next)), false
	case seconds > 0 && next > 1-nearly:
		return 1, true
	case seconds < 0 && next < nearly:
		return 0, true
	}
	return next, false
}

// advance reports whether the clip has just ended.
func (p *Player) advance(f *file, seconds float32) (finished bool) {
	left := p.FadeLeft - seconds
	if !(left > 1e-5 && fmath.Finite(left)) {
		p.Fading, p.FadeLeft = [fades]Fade{}, 0
	} else {
		for i := range p.Fading {
			old := &p.Fading[i]
			if old.Share = unit(float32(old.Share * (left / p.FadeLeft))); f.clips[old.Clip] != nil {
				old.Phase, _ = advanced(old.Phase, float64(float64(seconds)*float64(old.Speed)), f.clips[old.Clip].Seconds, old.Once)
			}
		}
		p.FadeLeft = left
	}
	if clip := f.clips[p.Clip]; clip != nil && !p.Paused {
		was := p.Ended
		p.Phase, p.Ended = advanced(p.phase(), float64(float64(seconds)*float64(p.speed())), clip.Seconds, p.Once)
		return p.Ended && !was
	}
	return false
}

type playing struct {
	Entity   []archetypes.Entity
	Player   []Player
	Instance []instance
}

func animate(
	t core.Time, q *archetypes.Query[playing], models *mesh.Models, poser *poser,
	finishes *archetypes.Sender[Finished], errs *archetypes.Errors, names *core.Names,
) {
	var handle assets.Handle[mesh.Model]
	var f *file
	for c := range q.Chunks() {
		for i := range c.Player {
			p, in := &c.Player[i], &c.Instance[i]
			if in.Look.Model.File != handle {
				handle = in.Look.Model.File
				f = fileOf(models.Get(handle))
			}
			if f == nil || !in.fits(f) {
				continue
			}
			if p.Clip == "" || f.clips[p.Clip] != nil {
				in.lacking = ""
			} else if in.lacking != p.Clip {
				in.lacking = p.Clip
				errs.Report(fmt.Errorf("%s: %w", names.Describe(c.Entity[i]), unknown(models.Path(handle), "clip", p.Clip, f.facts.Clips)))
			}
			if p.advance(f, t.Delta) {
				finishes.Send(Finished{c.Entity[i], p.Clip})
			}
			poser.pose(p, in, f)
		}
	}
}
