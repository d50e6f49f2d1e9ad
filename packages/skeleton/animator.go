package skeleton

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/skeleton/internal/bones"
)

// Animator plays clips on its entity's [Skeleton]. With no layers, the bones are at rest.
type Animator struct {
	Layers []Layer `doc:"From the bottom up. Each covers, or adds to, only what its clips have keys for."`
}

// Layer returns a layer, adding empty ones up to it. The pointer lasts until more are added.
// It panics unless i is from 0 to below [MaxLayers].
func (a *Animator) Layer(i int) *Layer {
	for len(a.Layers) <= min(i, MaxLayers-1) {
		a.Layers = append(a.Layers, Layer{})
	}
	return &a.Layers[i]
}

func ownLayers(e archetypes.Entity, a Animator, all *archetypes.Accessor[Animator]) {
	if cap(a.Layers) == 0 {
		return
	}
	a.Layers = slices.Clone(a.Layers)
	for i := range a.Layers {
		a.Layers[i].Fading = slices.Clone(a.Layers[i].Fading)
	}
	_ = all.Set(e, a) // It has just been added.
}

// A Layer plays one clip or blend, and fades out those that it played before. An unknown clip or mask is reported
// once, and the layer then plays nothing.
type Layer struct {
	Clip     string  `doc:"A clip or a blend of the rig, or none."`
	Value    float32 `doc:"The place on a blend's line."`
	Speed    float32 `doc:"Zero means 1. A negative one plays backwards."`
	Paused   bool    `doc:"Holds the phase. Fades go on."`
	Mute     float32 `weft:"min=0,max=1" doc:"One less the layer's weight: at 0 it has its full effect, and at 1 none."`
	Mask     string  `doc:"A mask of the rig; or a bone, for it and its descendants. With none, every bone."`
	Additive bool    `doc:"Adds to the layers below, where otherwise it covers them."`
	Phase    float32 `weft:"min=0,max=1" doc:"How far through the clip it is. Setting it sends no cues for what is skipped."`

	Lead     int      `weft:"hidden" doc:"Which of a blend's clips gives this lap's cues, from 1; 0 until it is chosen."`
	Fading   []Fading `weft:"hidden" doc:"What it played before, oldest first."`
	FadeLeft float32  `weft:"hidden,min=0" doc:"Seconds until those have gone."`
}

// Fading is a clip that a layer is leaving. It goes on playing, but sends no events.
type Fading struct {
	Clip  string  `doc:"A clip or a blend, or none."`
	Phase float32 `weft:"min=0,max=1" doc:"How far through it is."`
	Share float32 `weft:"min=0,max=1" doc:"Its part of the layer's pose."`
}

const (
	mostFading = 8
	// mostLaps in a tick bounds the cues that an absurd speed can send.
	mostLaps = 64
)

// Play fades to a clip or a blend over some seconds, from whatever mix is showing. With no clip, it fades the layer out.
// It does nothing if that is the layer's clip already, so it can be called in every tick.
func (l *Layer) Play(clip string, fade float32) {
	if clip != l.Clip {
		l.Restart(clip, fade)
	}
}

// Restart is [Layer.Play] that always starts from the beginning; or from the end, at a negative speed.
func (l *Layer) Restart(clip string, fade float32) {
	if l.FadeLeft = max(finiteOr(fade, 0), 0); l.FadeLeft == 0 {
		l.Fading = l.Fading[:0]
	} else if share := l.share(); share > 0 {
		if len(l.Fading) >= mostFading {
			share = l.dropFaintest(share)
		}
		l.Fading = append(slices.Grow(l.Fading, max(mostFading-len(l.Fading), 0)), Fading{l.Clip, l.Phase, share})
	}
	if l.Clip, l.Phase, l.Lead = clip, 0, 0; l.Speed < 0 {
		l.Phase = 1
	}
}

// dropFaintest makes room in Fading. The rest grow to fill the gap, as does the present clip's share, which it returns.
func (l *Layer) dropFaintest(share float32) float32 {
	faintest := slices.MinFunc(l.Fading, func(a, b Fading) int { return cmp.Compare(a.Share, b.Share) })
	if i := slices.Index(l.Fading, faintest); i >= 0 {
		l.Fading = slices.Delete(l.Fading, i, i+1)
	}
	for i := range l.Fading {
		l.Fading[i].Share /= 1 - faintest.Share
	}
	return share / (1 - faintest.Share)
}

// share returns the present clip's part of the layer's pose.
func (l *Layer) share() float32 {
	share := float32(1)
	for _, old := range l.Fading {
		share -= old.Share
	}
	return unit(share)
}

// A Cue is sent once each time that a layer's clip passes one of its events, either way, in the order of passing.
// In a blend, the clip that leads when a lap begins gives all of that lap's cues.
type Cue struct {
	Entity archetypes.Entity `doc:"The skeleton."`
	Layer  int               `doc:"The layer, from 0."`
	Clip   string            `doc:"The clip that has the event."`
	Name   string            `doc:"The event's name."`
}

// Finished is sent once when a layer's clip reaches an end and does not loop. The layer then holds that pose.
type Finished struct {
	Entity archetypes.Entity `doc:"The skeleton."`
	Layer  int               `doc:"The layer, from 0."`
	Clip   string            `doc:"The clip or blend."`
}

func (p *poser) play(l *Layer, index int) {
	clear(p.sums)
	seconds := float32(p.seconds * finiteOr(l.Speed, 1))
	if l.Paused {
		seconds = 0
	}
	p.fade(l, seconds)
	if m := p.rig.motions[l.Clip]; m != nil {
		mix := m.At(l.Value)
		p.advance(l, index, m, mix, laps(seconds, mix))
		mix.Add(p.sums, l.Phase, l.share())
	} else if l.Clip != "" && p.fail() {
		p.fault = unknown("clip", l.Clip, p.rig.Clips())
	}
	p.lay(l)
}

func laps(seconds float32, mix bones.Mix) float32 {
	return fmath.Clamp(seconds/mix.Seconds(), -mostLaps, mostLaps)
}

func (p *poser) fade(l *Layer, seconds float32) {
	left := l.FadeLeft - p.seconds
	if !(left > 1e-5 && fmath.Finite(left)) {
		l.Fading, l.FadeLeft = l.Fading[:0], 0
		return
	}
	for i := range l.Fading {
		old := &l.Fading[i]
		old.Share = unit(float32(old.Share * (left / l.FadeLeft)))
		if m := p.rig.motions[old.Clip]; m != nil {
			mix := m.At(l.Value)
			if old.Phase += laps(seconds, mix); mix.Loops() {
				old.Phase -= fmath.Floor(old.Phase)
			}
			old.Phase = unit(old.Phase)
			mix.Add(p.sums, old.Phase, old.Share)
		}
	}
	l.FadeLeft = left
}

// advance moves a layer's phase, a lap at a time.
func (p *poser) advance(l *Layer, index int, m *bones.Motion, mix bones.Mix, step float32) {
	l.Phase = unit(l.Phase)
	if step == 0 {
		return
	}
	end, way := float32(1), float32(1)
	if step < 0 {
		end, way = 0, -1
	}
	for goal := l.Phase + step; ; goal -= way {
		// The clips of a blend have their footsteps at different phases, so a change of leader within a lap would skip or repeat one.
		if l.Lead < 1 || l.Lead > len(m.Clips) {
			l.Lead = mix.Lead + 1
		}
		clip, from := m.Clips[l.Lead-1], l.Phase
		l.Phase = unit(goal)
		for i := range clip.Cues {
			if step < 0 {
				i = len(clip.Cues) - 1 - i
			}
			if clip.Cues[i].Passes(from, l.Phase) {
				p.cues.Send(Cue{p.entity, index, clip.Name, clip.Cues[i].Name})
			}
		}
		if l.Phase != end {
			return
		} else if !mix.Loops() {
			if from != end {
				p.finishes.Send(Finished{p.entity, index, l.Clip})
			}
			return
		}
		l.Phase, l.Lead = 1-end, 0
	}
}

// lay puts the sums over the layers below.
func (p *poser) lay(l *Layer) {
	first, end, weight := 0, len(p.sums), 1-unit(l.Mute)
	var mask []float32
	if l.Mask != "" {
		mask = p.rig.masks[l.Mask]
		if bone, known := p.rig.index[l.Mask]; mask == nil && known {
			first, end = bone, p.rig.tree[bone].End
		} else if mask == nil {
			if p.fail() {
				p.fault = fmt.Errorf("mask: %w", unknown("mask or bone", l.Mask, p.rig.maskNames()))
			}
			return
		}
	}
	for i := first; i < end; i++ {
		w := weight
		if mask != nil {
			w = float32(w * mask[i])
		}
		if l.Additive {
			p.offsets[i].Add(&p.sums[i], w)
		} else {
			p.offsets[i].Cover(&p.sums[i], w)
		}
	}
}
