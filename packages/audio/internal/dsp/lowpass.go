package dsp

import "math"

// Open is the cutoff from which a low-pass does nothing.
const Open = 20_000

// A LowPass is a two-pole Butterworth filter. It has the state-variable form, which stays quiet while its cutoff moves.
type LowPass struct {
	// octaves is how far the cutoff is under Open, and wet how much of the output has been filtered.
	octaves, wet Ramp
	state        [2]struct{ band, low float32 }
	started      bool
}

// Process filters a block in place.
func (f *LowPass) Process(left, right []float32, cutoff float32) {
	var octaves, on float32
	if cutoff > 0 && cutoff < Open {
		octaves, on = float32(math.Log2(Open/float64(max(cutoff, 10)))), 1
	}
	if !f.started {
		f.octaves.Jump(octaves)
		f.wet.Jump(on)
		f.started = true
	}
	if on == 0 && f.wet.Value == 0 {
		clear(f.state[:])
		return
	}
	const piece = 16
	for at := 0; at < len(left); at += piece {
		n := min(piece, len(left)-at)
		_, now := f.octaves.Towards(octaves, n)
		wet, step := f.wet.slope(on, n)
		g := float32(math.Tan(math.Pi * Open / Rate * math.Exp2(-float64(now))))
		a := 1 / (1 + g*(g+math.Sqrt2))
		for channel, samples := range [2][]float32{left[at : at+n], right[at : at+n]} {
			s := f.state[channel]
			for i, x := range samples {
				band := a * (s.band + g*(x-s.low))
				low := s.low + g*band
				s.band, s.low = 2*band-s.band, 2*low-s.low
				samples[i] = x + (low-x)*(wet+step*float32(i))
			}
			s.band, s.low = flush(s.band), flush(s.low)
			f.state[channel] = s
		}
	}
}
