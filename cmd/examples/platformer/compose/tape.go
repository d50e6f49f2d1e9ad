package main

import "math"

const rate = 32000

// A tape is stereo samples. It is a loop: what is played past its end comes round to its start, so a song has no seam.
type tape [][2]float64

func newTape(seconds float64) tape { return make(tape, int(math.Round(seconds*rate))) }

// A sound gives its level at each moment in turn, for so many seconds.
type sound struct {
	seconds float64
	at      func(t float64) float64
}

// play adds a sound, with pan from -1 at the left to 1.
func (t tape) play(s sound, start, gain, pan float64) {
	right, left := math.Sincos((pan + 1) * math.Pi / 4)
	first := int(start * rate)
	for i := range int(s.seconds * rate) {
		now := float64(i) / rate
		// Every sound fades in and out over a moment, so that none clicks.
		level := s.at(now) * gain * math.Sqrt2 * min(1, now/0.002, (s.seconds-now)/0.02)
		frame := &t[(first+i)%len(t)]
		frame[0] += level * left
		frame[1] += level * right
	}
}

// hall adds the reverberation of a room in which sound takes so long to die: four delays that feed each other.
func (t tape) hall(seconds, wet float64) tape {
	var lines [4][]float64
	for i, length := range [...]int{1601, 2111, 2741, 3407} {
		lines[i] = make([]float64, length)
	}
	diffusers := [][]float64{make([]float64, 241), make([]float64, 593), make([]float64, 1013), make([]float64, 1489)}
	var dull [4]float64
	out := make(tape, len(t))
	// The second time round has the end's echoes in its start.
	for n := range 2 * len(t) {
		dry := t[n%len(t)]
		in := (dry[0] + dry[1]) / 2
		for _, d := range diffusers {
			held := d[n%len(d)]
			d[n%len(d)] = in + 0.6*held
			in = held - 0.6*d[n%len(d)]
		}
		sum := 0.0
		for i, line := range lines {
			dull[i] += 0.45 * (line[n%len(line)]*math.Pow(0.001, float64(len(line))/rate/seconds) - dull[i])
			sum += dull[i]
		}
		for i, line := range lines {
			line[n%len(line)] = in*float64(1-i/3*2) + dull[i] - sum/2
		}
		out[n%len(t)] = [2]float64{dry[0] + wet*(dull[0]-dull[2]), dry[1] + wet*(dull[1]+dull[3])}
	}
	return out
}

// level brings the tape to a mean loudness, and rounds its peaks off.
func (t tape) level(rms float64) tape {
	power := 0.0
	for _, frame := range t {
		power += (frame[0]*frame[0] + frame[1]*frame[1]) / 2
	}
	gain := rms / math.Sqrt(power/float64(len(t)))
	for i, frame := range t {
		t[i] = [2]float64{math.Tanh(gain * frame[0]), math.Tanh(gain * frame[1])}
	}
	return t
}
