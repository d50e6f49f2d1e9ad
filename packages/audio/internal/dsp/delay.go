package dsp

import "math"

// DelaySettings describes echoes.
type DelaySettings struct{ Wet, Seconds, Feedback float32 }

// delayFrames is a power of two, over two seconds.
const delayFrames = 1 << 17

// A Delay adds echoes. When its time changes it cross-fades to the new one, since sliding there would bend the pitch.
type Delay struct {
	send
	line          *[delayFrames][2]float32
	at            int
	wet, feedback Ramp
	// It is fading from the lag old to lag for left more frames.
	lag, old, left int
}

// Process adds the echoes to a block.
func (d *Delay) Process(left, right []float32, s DelaySettings) {
	if s.Wet == 0 && d.tail <= 0 {
		return
	}
	echoes := 1 + math.Log(1e-5)/math.Log(max(float64(d.feedback.Value), 1e-5))
	running, fresh := d.run(s.Wet != 0 || d.wet.Value != 0, len(left), int(echoes*float64(d.lag))+len(left))
	if !running {
		return
	}
	lag := min(max(int(s.Seconds*Rate+0.5), 1), delayFrames-1)
	switch {
	case fresh:
		if d.line == nil {
			d.line = new([delayFrames][2]float32)
		}
		clear(d.line[:])
		d.lag, d.left = lag, 0
		d.feedback.Jump(s.Feedback)
	case s.Wet == 0:
		s.Feedback = d.feedback.Value
	case lag != d.lag && d.left == 0:
		d.old, d.lag, d.left = d.lag, lag, 2*RampFrames
	}
	wet, wetStep := d.wet.slope(s.Wet, len(left))
	feedback, feedbackStep := d.feedback.slope(s.Feedback, len(left))
	for i := range left {
		echo := d.line[(d.at-d.lag)&(delayFrames-1)]
		if d.left > 0 {
			old, share := d.line[(d.at-d.old)&(delayFrames-1)], float32(d.left)/(2*RampFrames)
			echo[0], echo[1] = echo[0]+(old[0]-echo[0])*share, echo[1]+(old[1]-echo[1])*share
			d.left--
		}
		d.line[d.at] = [2]float32{flush(left[i]*wet + echo[0]*feedback), flush(right[i]*wet + echo[1]*feedback)}
		left[i], right[i] = left[i]+echo[0], right[i]+echo[1]
		d.at, wet, feedback = (d.at+1)&(delayFrames-1), wet+wetStep, feedback+feedbackStep
	}
}

// Settle skips the ramp, for an effect that is there before any sound is.
func (d *Delay) Settle(s DelaySettings) { d.wet.Jump(s.Wet) }
