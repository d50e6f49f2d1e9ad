package mix

import (
	"math"
	"sync/atomic"

	"github.com/weft-engine/weft/packages/audio/internal/dsp"
)

// Params says how a voice is heard. All its numbers are finite.
type Params struct {
	Bus              int
	Gain, Pan, Pitch float32
	Priority         int32
	// Point makes one channel of two, as for a sound that comes from a place. It cannot be changed.
	Point  bool
	Paused bool
	// Tag names the voice in a [Problem].
	Tag uint64
}

// sides returns the gains to the left and right. One channel is panned at an even power, and is at its own level on both sides
// in the middle. Of two, the far one is turned down.
func (p Params) sides(stereo bool) (left, right float32) {
	if p.Pan == 0 {
		return p.Gain, p.Gain
	} else if stereo {
		return p.Gain * min(1, 1-p.Pan), p.Gain * min(1, 1+p.Pan)
	}
	return p.Gain * float32(math.Sqrt(float64(1-p.Pan))), p.Gain * float32(math.Sqrt(float64(1+p.Pan)))
}

// A Voice is one playing of a sound.
type Voice struct {
	ended atomic.Bool
	place atomic.Int64
	// asked is the game's.
	asked Params
	playing
}

// Ended reports whether the voice has played to its end, or faded out.
func (v *Voice) Ended() bool { return v.ended.Load() }

// Frame returns about where the voice is in its sound.
func (v *Voice) Frame() int64 { return v.place.Load() }

// playing is the mixer's part of a voice.
type playing struct {
	clip
	stream *stream
	params Params
	bus    int
	serial uint64

	frame    int64
	fraction uint32
	pitch    dsp.Ramp
	gains    [2]dsp.Ramp
	// fade goes between 0 and 1, by fadeStep in each frame.
	fade, fadeStep float64

	// fresh is set until it has moved, and exact until it has been resampled.
	fresh, exact bool
	// chosen is set while it is mixed, and rough while that is with the cheap filter.
	chosen, rough bool
	loudness      float32
}

// shortestFade is in frames.
const shortestFade = Rate / 100

func (v *Voice) begin(o *order, serial uint64) {
	v.playing = playing{clip: newClip(o.sound, o.loop), params: o.params, bus: o.params.Bus, serial: serial, frame: o.frame}
	v.fresh, v.exact, v.fade = true, true, 1
	if v.pitch.Jump(o.params.Pitch); o.seconds > 0 || o.frame > 0 {
		v.fade, v.fadeStep = 0, 1/max(float64(o.seconds)*Rate, shortestFade)
	}
	if o.sound.Open != nil {
		v.stream = newStream(o.sound, o.loop, o.frame, o.params.Tag)
	}
}

func (v *Voice) fadeOut(seconds float32) {
	if v.fadeStep = min(v.fadeStep, -1/max(float64(seconds)*Rate, shortestFade)); v.fresh {
		v.fade = 0
	}
}

func (v *Voice) end() {
	if v.stream != nil {
		v.stream.close()
	}
	v.playing = playing{}
	v.ended.Store(true)
}

func (v *Voice) step(n int) uint64 {
	_, pitch := v.pitch.Towards(v.params.Pitch, n)
	return uint64(min(float64(pitch)*float64(v.sound.Rate)/Rate, dsp.MaxStep) * dsp.One)
}

// swell is a fade's gain. Two that cross keep an even power.
func swell(fade float64) float32 {
	if fade == 1 {
		return 1
	}
	return float32(math.Sin(fade * math.Pi / 2))
}

// move goes on by n frames, and reports whether there are more.
func (v *Voice) move(n int, step uint64) bool {
	at := uint64(v.fraction) + uint64(n)*step
	v.frame, v.fraction, v.fresh = v.frame+int64(at>>32), uint32(at), false
	v.fade = min(max(v.fade+v.fadeStep*float64(n), 0), 1)
	v.place.Store(v.loop.Wrap(v.frame))
	end := v.length()
	if v.stream != nil {
		end = v.stream.length.Load()
	}
	// The filter rings on for a few frames past the end.
	return v.frame-16 < end && (v.fade > 0 || v.fadeStep > 0)
}

// skip keeps time for a voice that is not heard.
func (v *Voice) skip(m *Mixer, n int) bool {
	v.gains = [2]dsp.Ramp{}
	if m.holds(v) {
		return v.fadeStep >= 0
	}
	step := v.step(n)
	if v.stream != nil && v.sound.Live {
		v.stream.pass(m, v.frame+int64(uint64(n)*step>>32))
	}
	return v.move(n, step)
}

// play adds n frames to the voice's bus, and reports whether there are more.
func (v *Voice) play(m *Mixer, n int) bool {
	if !v.chosen && v.gains[0].Value == 0 && v.gains[1].Value == 0 {
		return v.skip(m, n)
	}
	step := v.step(n)
	left, right := v.make(m, n, step)
	if left == nil {
		// Its stream is late. It waits, and comes back with a ramp.
		v.gains = [2]dsp.Ramp{}
		return v.fadeStep >= 0
	}
	var targets [2]float32
	if v.chosen {
		targets[0], targets[1] = v.params.sides(right != nil)
	}
	if right == nil {
		right = left
	}
	fresh, before := v.fresh, swell(v.fade)
	more := v.move(n, step)
	after := swell(v.fade)
	for side, samples := range [2][]float32{left, right} {
		if fresh {
			v.gains[side].Jump(targets[side]) // A ramp would blunt the attack.
		}
		from, to := v.gains[side].Towards(targets[side], n)
		dsp.Add(m.buses[v.bus].samples[side][:n], samples, from*before, to*after)
	}
	return more
}

// make returns the next n frames at the mixer's rate: with no right for one channel, and with neither if they are not decoded yet.
func (v *Voice) make(m *Mixer, n int, step uint64) (left, right []float32) {
	var filter *dsp.Filter
	from, needed := v.frame, n
	if v.exact = v.exact && step == dsp.One; !v.exact {
		if v.rough {
			filter = m.filters.Rough(step)
		} else {
			filter = m.filters.For(step)
		}
		from, needed = v.frame-int64(filter.Before()), filter.Needs(n, v.fraction, step)
	}
	if left, right = m.window[0][:needed], m.window[1][:needed]; v.stream == nil {
		left, right = v.read(0, from, left), v.read(1, from, right)
	} else if !v.stream.read(m, from, left, right) {
		return nil, nil
	} else if v.sound.Mono {
		right = nil
	}
	if right != nil && v.params.Point {
		both := m.window[0][:needed]
		for i := range both {
			both[i] = (left[i] + right[i]) / 2
		}
		left, right = both, nil
	}
	if filter == nil {
		return left, right
	}
	if filter.Resample(m.made[0][:n], left, v.fraction, step); right != nil {
		filter.Resample(m.made[1][:n], right, v.fraction, step)
		right = m.made[1][:n]
	}
	return m.made[0][:n], right
}
