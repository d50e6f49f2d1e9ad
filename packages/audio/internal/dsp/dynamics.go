package dsp

import "math"

const (
	lookAhead = 96
	// Latency is the frames by which a [Limiter] is late.
	Latency = lookAhead - 1
	// unity is a gain of 1 in fixed point, in which a running sum does not drift.
	unity = 1 << 24
)

// A Limiter holds the output under a ceiling, and leaves what is under it untouched. It looks 2 ms ahead, so its gain
// is down before a peak comes, and nothing is clipped.
type Limiter struct {
	frames [lookAhead][2]float32
	// Cuts are 1 less the gain. Sum is that of the last ones, whose mean is applied.
	cuts [lookAhead]int64
	sum  int64
	at   int
	// most holds the largest cut that was needed in this pass of the ring and in the last, which cover all that is in it.
	most     [2]float64
	envelope float64
}

// Process limits a block in place.
func (l *Limiter) Process(left, right []float32, ceiling float32) {
	const release = 1 - 1/(0.08*Rate)
	for i := range left {
		if peak := max(left[i], -left[i], right[i], -right[i]); peak > ceiling {
			l.most[0] = max(l.most[0], 1-float64(ceiling/peak))
		}
		var cut int64
		if l.envelope = max(l.envelope*release, l.most[0], l.most[1]); l.envelope > 1e-5 {
			cut = min(int64(l.envelope*unity)+1, unity)
		} else {
			l.envelope = 0
		}
		l.sum += cut - l.cuts[l.at]
		l.frames[l.at], l.cuts[l.at] = [2]float32{left[i], right[i]}, cut
		if l.at++; l.at == lookAhead {
			l.at, l.most = 0, [2]float64{0, l.most[0]}
		}
		gain, late := float32(lookAhead*unity-l.sum)/(lookAhead*unity), l.frames[l.at]
		left[i], right[i] = min(max(late[0]*gain, -ceiling), ceiling), min(max(late[1]*gain, -ceiling), ceiling)
	}
}

// DuckSettings describes ducking. Depth is the gain that it goes down to.
type DuckSettings struct{ Depth, Attack, Release float32 }

// A Ducker lowers a gain while something else sounds.
type Ducker struct {
	// down goes from 0 to 1. Hold bridges the gaps between waves and between words.
	down  float32
	hold  int
	depth Ramp
}

// Gain moves on by n frames, in which the other sound had some peak.
func (d *Ducker) Gain(peak float32, n int, s DuckSettings) float32 {
	const threshold, holdFrames = 0.00316, Rate / 10
	if d.hold = max(d.hold-n, 0); peak > threshold {
		d.hold = holdFrames
	}
	if d.down == 0 {
		d.depth.Jump(s.Depth)
	}
	if d.hold > 0 {
		d.down = min(d.down+float32(n)/max(s.Attack*Rate, RampFrames/3), 1)
	} else if d.down = max(d.down-float32(n)/max(s.Release*Rate, RampFrames/3), 0); d.down == 0 {
		return 1
	}
	_, depth := d.depth.Towards(s.Depth, n)
	return float32(math.Pow(float64(max(depth, 1e-4)), float64(d.down)))
}
