// Package dsp holds the mixer's signal processing: plain loops over blocks of samples, at [Rate].
// Whatever can be set is ramped, so that no change clicks.
package dsp

const (
	// Rate is the frames in a second.
	Rate = 48000
	// RampFrames is how long a change takes: about one frame of a game, so that a run of changes makes an even slope.
	RampFrames = 768
)

// A Ramp goes to each new target in a straight line.
type Ramp struct {
	Value, target float32
	left          int
}

// Jump goes to a value at once.
func (r *Ramp) Jump(value float32) { *r = Ramp{Value: value, target: value} }

// Towards moves on by n frames, and returns the values before and after.
func (r *Ramp) Towards(target float32, n int) (from, to float32) {
	if target != r.target {
		r.target, r.left = target, RampFrames
	}
	if from = r.Value; n >= r.left {
		r.Value, r.left = target, 0
	} else {
		r.Value += (target - from) * float32(n) / float32(r.left)
		r.left -= n
	}
	return from, r.Value
}

// slope is Towards, as a first value and what to add for each frame.
func (r *Ramp) slope(target float32, n int) (value, step float32) {
	from, to := r.Towards(target, n)
	return from, (to - from) / float32(n)
}

// Add adds in to out, at a gain that goes from one value to another.
func Add(out, in []float32, from, to float32) {
	if from != 0 || to != 0 {
		add(out, in[:len(out)], from, (to-from)/float32(len(out)))
	}
}

func addGo(out, in []float32, gain, step float32) {
	in = in[:len(out)]
	i, two, three := 0, 2*step, 3*step
	for ; i+4 <= len(out); i += 4 {
		o, x, g := (*[4]float32)(out[i:i+4:i+4]), (*[4]float32)(in[i:i+4:i+4]), gain+step*float32(i)
		o[0] += x[0] * g
		o[1] += x[1] * (g + step)
		o[2] += x[2] * (g + two)
		o[3] += x[3] * (g + three)
	}
	for ; i < len(out); i++ {
		out[i] += in[i] * (gain + step*float32(i))
	}
}

// Peak returns the largest amplitude.
func Peak(samples []float32) (peak float32) {
	for _, x := range samples {
		if x > peak {
			peak = x
		} else if -x > peak {
			peak = -x
		}
	}
	return peak
}

// flush rounds away what is nearly zero. A dying tail would otherwise reach denormal numbers, which are many times slower.
func flush(x float32) float32 { return x + 1e-18 - 1e-18 }
