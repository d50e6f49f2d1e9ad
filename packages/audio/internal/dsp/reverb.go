package dsp

import "math"

// ReverbSettings describes a room.
type ReverbSettings struct{ Wet, Seconds, Damping float32 }

const (
	lines      = 8
	lineFrames = 4096
)

// A Reverb is a feedback delay network: eight lines of prime lengths, mixed by a Hadamard matrix, behind four all-pass diffusers.
// Each line loses in proportion to its length, so that they all die away together.
type Reverb struct {
	send
	room                  *room
	seconds, damping, wet Ramp
}

type room struct {
	at        int
	lines     [lines][lineFrames]float32
	damped    [lines]float32
	diffusers [4][lineFrames / 8]float32
}

// Process adds the reverberation to a block.
func (r *Reverb) Process(left, right []float32, s ReverbSettings) {
	running, fresh := r.run(s.Wet != 0 || r.wet.Value != 0, len(left), int(1.5*r.seconds.Value*Rate)+lineFrames)
	if !running {
		return
	}
	if fresh {
		if r.room == nil {
			r.room = new(room)
		}
		*r.room = room{}
		r.seconds.Jump(s.Seconds)
		r.damping.Jump(s.Damping)
	}
	if s.Wet == 0 {
		s.Seconds, s.Damping = r.seconds.Value, r.damping.Value
	}
	_, seconds := r.seconds.Towards(s.Seconds, len(left))
	_, damping := r.damping.Towards(s.Damping, len(left))
	lengths := [lines]int{1049, 1237, 1451, 1693, 1949, 2251, 2579, 2963}
	var keep [lines]float32
	var lost float32
	for k, length := range lengths {
		gain := float32(math.Exp(-3 * math.Ln10 * float64(length) / (Rate * float64(max(seconds, 0.05)))))
		keep[k], lost = gain/(2*math.Sqrt2), lost+(1-gain*gain)/lines
	}
	// So a wet of 1 adds about as much energy as goes in, however long the room rings.
	scale := float32(math.Sqrt(float64(lost) / lines))
	wet, step := r.wet.slope(s.Wet, len(left))
	m, pass := r.room, 1-0.7*damping
	for i := range left {
		in := [2]float32{left[i] * wet * scale, right[i] * wet * scale}
		for k, length := range [...]int{139, 379, 167, 331} {
			line := &m.diffusers[k]
			old := line[(m.at-length)&(len(line)-1)]
			x := flush(in[k/2] + 0.6*old)
			line[m.at&(len(line)-1)], in[k/2] = x, old-0.6*x
		}
		var x [lines]float32
		for k, length := range lengths {
			m.damped[k] = flush(m.damped[k] + pass*(m.lines[k][(m.at-length)&(lineFrames-1)]-m.damped[k]))
			x[k] = m.damped[k]
		}
		left[i] += math.Sqrt2 * (x[0] - x[3] + x[5] - x[6])
		right[i] += math.Sqrt2 * (x[1] - x[2] + x[4] - x[7])
		for k := range x {
			x[k] *= keep[k]
		}
		for range 3 {
			x = [lines]float32{x[0] + x[1], x[2] + x[3], x[4] + x[5], x[6] + x[7], x[0] - x[1], x[2] - x[3], x[4] - x[5], x[6] - x[7]}
		}
		for k := range x {
			m.lines[k][m.at] = x[k] + in[k&1]
		}
		m.at, wet = (m.at+1)&(lineFrames-1), wet+step
	}
}

// Settle skips the ramp, for an effect that is there before any sound is.
func (r *Reverb) Settle(s ReverbSettings) { r.wet.Jump(s.Wet) }

// A send says when an effect runs. Wet sets what goes in and not what comes out, so one that is turned off rings on for a while.
type send struct{ tail int }

// run moves on by n frames. Fresh is set when the effect starts, and must forget what it held.
func (s *send) run(fed bool, n, tail int) (running, fresh bool) {
	if fresh = fed && s.tail <= 0; fed {
		s.tail = tail
	} else if s.tail > 0 {
		s.tail -= n
	}
	return s.tail > 0, fresh
}
