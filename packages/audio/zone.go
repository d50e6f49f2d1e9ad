package audio

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/audio/internal/dsp"
	"github.com/weft-engine/weft/packages/audio/internal/mix"
)

// A Zone changes one bus while the listener is inside it. Its shape moves, turns and scales with its entity. With neither a size
// nor a radius it is everywhere, which suits a pause menu or a spell. Levels add up and the lowest low-pass wins; for the delay
// and the reverb, a higher priority is laid over a lower one.
type Zone struct {
	Size     geom.Vec2 `doc:"The width and height of a rectangle around the entity."`
	Radius   float32   `weft:"min=0" doc:"The radius of a circle; with a size, it is added all round."`
	Margin   float32   `weft:"min=0" doc:"The distance outside the shape over which the change dies away."`
	Fade     float32   `weft:"min=0,max=3600" doc:"The seconds that the change takes to come or go; zero means 0.25."`
	Priority int32     `doc:"Where zones overlap, a higher one's delay and reverb win."`
	Off      bool      `doc:"Makes it act as if the listener were outside."`
	Bus      string    `doc:"The bus that it changes; empty means game."`
	Decibels float32   `weft:"max=24" doc:"What is added to the bus's level."`
	LowPass  float32   `weft:"min=0,max=24000" doc:"The frequency in hertz above which the bus is muffled; zero changes nothing."`
	Delay    Delay     `doc:"Replaces the bus's delay, unless it is all zero."`
	Reverb   Reverb    `doc:"Replaces the bus's reverb, unless it is all zero."`
}

// share returns how much of the change applies at a point in the zone's own space.
func (z *Zone) share(at geom.Vec2) float32 {
	if z.Off {
		return 0
	} else if z.Size == (geom.Vec2{}) && z.Radius == 0 {
		return 1
	}
	x, y := max(at.X, -at.X)-max(z.Size.X, -z.Size.X)/2, max(at.Y, -at.Y)-max(z.Size.Y, -z.Size.Y)/2
	outside := fmath.Hypot(max(x, 0), max(y, 0)) - z.Radius
	if outside <= 0 {
		return 1
	}
	return positive(1 - outside/positive(z.Margin))
}

// A weighed is a zone that has some effect. It outlasts its entity, until it has faded.
type weighed struct {
	Zone
	entity         archetypes.Entity
	weight, target float32
}

type zones struct {
	// known is in the order of entities, and active in that of priority.
	known, active []weighed
	started       bool
}

func (zs *zones) weigh(s *stage, listener geom.Vec2, seconds float32) {
	for i := range zs.known {
		zs.known[i].target = 0
	}
	for row := range s.zones.All() {
		pose, _ := s.pose(row.Entity)
		share := row.Value.share(pose.Local(listener))
		i, known := slices.BinarySearchFunc(zs.known, row.Entity, func(w weighed, e archetypes.Entity) int { return cmp.Compare(w.entity, e) })
		if !known && share == 0 {
			continue
		} else if !known {
			zs.known = slices.Insert(zs.known, i, weighed{entity: row.Entity})
		}
		zs.known[i].Zone, zs.known[i].target = *row.Value, share
	}
	for i := range zs.known {
		w := &zs.known[i]
		if most := seconds / cmp.Or(positive(w.Fade), 0.25); zs.started {
			w.weight = fmath.Clamp(w.target, w.weight-most, w.weight+most)
		} else {
			w.weight = w.target
		}
	}
	zs.known, zs.started = slices.DeleteFunc(zs.known, func(w weighed) bool { return w.weight == 0 && w.target == 0 }), true
	zs.active = append(zs.active[:0], zs.known...)
	slices.SortStableFunc(zs.active, func(a, b weighed) int { return cmp.Compare(a.Priority, b.Priority) })
}

func (w *weighed) apply(b *mix.Bus) {
	b.Gain = min(b.Gain*amplitude(max(w.Decibels, Silent)*w.weight), amplitude(24))
	if cutoff := positive(w.LowPass); cutoff > 0 && cutoff < dsp.Open {
		b.LowPass = min(cmp.Or(b.LowPass, dsp.Open), dsp.Open*fmath.Pow(cutoff/dsp.Open, w.weight))
	}
	// Where one side has no effect, the other's character holds all the way, and only the amount changes.
	character := func(from, to float32) float32 {
		if from == 0 {
			return 1
		} else if to == 0 {
			return 0
		}
		return w.weight
	}
	if to := w.Delay.settings(); w.Delay != (Delay{}) {
		t := character(b.Delay.Wet, to.Wet)
		b.Delay.Wet, b.Delay.Feedback = fmath.Lerp(b.Delay.Wet, to.Wet, w.weight), fmath.Lerp(b.Delay.Feedback, to.Feedback, t)
		if t >= 0.5 {
			b.Delay.Seconds = to.Seconds
		}
	}
	if to := w.Reverb.settings(); w.Reverb != (Reverb{}) {
		t := character(b.Reverb.Wet, to.Wet)
		b.Reverb = dsp.ReverbSettings{
			Wet:     fmath.Lerp(b.Reverb.Wet, to.Wet, w.weight),
			Seconds: fmath.Lerp(b.Reverb.Seconds, to.Seconds, t), Damping: fmath.Lerp(b.Reverb.Damping, to.Damping, t),
		}
	}
}
