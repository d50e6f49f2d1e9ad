package bones

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/tween/ease"
)

// A Key is a value at a phase, from 0 to 1, with the easing of the way to the next. An angle is in X.
type Key struct {
	Phase float32
	Value geom.Vec2
	Ease  ease.Curve
}

// A Track holds one bone's keys, each list in order of phase.
type Track struct {
	Bone             int
	Move, Turn, Grow []Key
}

// A Cue is a named moment.
type Cue struct {
	Phase float32
	Name  string
}

// A Clip is an animation. Its cues are in order of phase.
type Clip struct {
	Name    string
	Seconds float32
	Loop    bool
	Tracks  []Track
	Cues    []Cue
}

func sample(keys []Key, phase float32, loop bool) geom.Vec2 {
	next, end := 0, len(keys)
	for next < end {
		if middle := (next + end) >> 1; keys[middle].Phase <= phase {
			next = middle + 1
		} else {
			end = middle
		}
	}
	var from, to *Key
	var span float32
	if next > 0 && next < len(keys) {
		from, to = &keys[next-1], &keys[next]
		span = to.Phase - from.Phase
	} else {
		from, to = &keys[len(keys)-1], &keys[0]
		if span = 1 - from.Phase + to.Phase; !loop || span <= 0 {
			return keys[max(next-1, 0)].Value
		}
		if next == 0 {
			phase++
		}
	}
	part := (phase - from.Phase) / span
	if from.Ease.Kind != ease.Linear {
		part = from.Ease.At(part)
	}
	return from.Value.Lerp(to.Value, part)
}

// A Sum is one bone's weighted sum of clips, with how much weight has gone into each of its channels.
type Sum struct {
	Offset
	moved, turned, grown float32
}

// Add adds the clip at a phase to the bones' sums.
func (c *Clip) Add(sums []Sum, phase, weight float32) {
	for i := range c.Tracks {
		t := &c.Tracks[i]
		s := &sums[t.Bone]
		if len(t.Move) > 0 {
			s.Move, s.moved = s.Move.Add(sample(t.Move, phase, c.Loop).Scale(weight)), s.moved+weight
		}
		if len(t.Turn) > 0 {
			// Whole turns are dropped, so that a spinning bone does not unwind in a mix.
			s.Turn, s.turned = s.Turn+float32(fmath.WrapAngle(sample(t.Turn, phase, c.Loop).X)*weight), s.turned+weight
		}
		if len(t.Grow) > 0 {
			s.Grow, s.grown = s.Grow.Add(sample(t.Grow, phase, c.Loop).Scale(weight)), s.grown+weight
		}
	}
}

// Cover lays a sum over the offset, which shows through in the channels that nothing has keyed.
func (o *Offset) Cover(s *Sum, weight float32) {
	o.Move = o.Move.Scale(1 - float32(weight*s.moved)).Add(s.Move.Scale(weight))
	o.Turn = float32(o.Turn*(1-float32(weight*s.turned))) + float32(s.Turn*weight)
	o.Grow = o.Grow.Scale(1 - float32(weight*s.grown)).Add(s.Grow.Scale(weight))
}

// Add adds a sum to the offset. Scales multiply.
func (o *Offset) Add(s *Sum, weight float32) {
	grow := s.Grow.Scale(weight)
	o.Move, o.Turn, o.Grow = o.Move.Add(s.Move.Scale(weight)), o.Turn+float32(s.Turn*weight), o.Grow.Add(grow).Add(o.Grow.Mul(grow))
}

// A Motion is one clip, or several along a line that share a phase.
type Motion struct {
	Clips []*Clip
	// Places rise, and have one for each clip.
	Places []float32
}

// A Mix is two neighbours in a motion, and the second one's share.
type Mix struct {
	first, second *Clip
	share         float32
	// Lead is the index of the one with the greater share.
	Lead int
}

// At returns the mix at a place on the line. Past either end, it is that end's clip.
func (m *Motion) At(place float32) Mix {
	i := 0
	for i+1 < len(m.Clips) && m.Places[i+1] <= place {
		i++
	}
	if i+1 == len(m.Clips) || !(place > m.Places[i]) {
		return Mix{m.Clips[i], m.Clips[i], 0, i}
	}
	mix := Mix{m.Clips[i], m.Clips[i+1], (place - m.Places[i]) / (m.Places[i+1] - m.Places[i]), i}
	if mix.share > 0.5 {
		mix.Lead++
	}
	return mix
}

// Seconds returns the length of one lap.
func (m Mix) Seconds() float32 { return fmath.Lerp(m.first.Seconds, m.second.Seconds, m.share) }

// Loops reports whether it starts again at its end.
func (m Mix) Loops() bool { return m.first.Loop }

// Add is [Clip.Add] for both clips.
func (m Mix) Add(sums []Sum, phase, weight float32) {
	m.first.Add(sums, phase, float32(weight*(1-m.share)))
	if m.share > 0 {
		m.second.Add(sums, phase, float32(weight*m.share))
	}
}

// Passes reports whether a move between two phases, either way, crosses the cue. Every phase lies just before the cues
// that are at it, except that 1 lies after all; so moves that follow each other cross each cue exactly once.
func (c Cue) Passes(from, to float32) bool {
	low, high := min(from, to), max(from, to)
	return low < high && c.Phase >= low && (c.Phase < high || high == 1)
}
