package mix

import (
	"math"

	"github.com/gopxl/beep/v2"
)

// A Sound is either samples, or a way to stream them. It never changes.
type Sound struct {
	Rate int
	// Frames is 0 if the length is not known.
	Frames int64
	Mono   bool
	// Samples has no second channel if it is mono.
	Samples [2][]float32
	// Open is called for each voice. What it returns is read ahead by a goroutine of its own, and must be a beep.StreamSeeker.
	Open func() beep.Streamer
	// Live makes the mixer itself read the streamer, at the last moment. It need not be able to seek.
	Live bool
}

// A Loop goes back to the frame Start in place of End. The zero Loop is none.
type Loop struct{ Start, End int64 }

// Endless is the end of a loop that starts its streamer again whenever that runs out.
const Endless = math.MaxInt64

// Wrap returns the frame of the sound that is played after some number.
func (l Loop) Wrap(frame int64) int64 {
	if l.End == 0 || frame < l.End {
		return frame
	}
	return l.Start + (frame-l.Start)%(l.End-l.Start)
}

const (
	// seamFrames is how far to each side of a loop's seam is looked at, and mendFrames how long a step there takes to be let in.
	seamFrames = 32
	mendFrames = 256
)

// mends reports whether the loop is long enough to mend. A shorter one is a waveform, whose edges are its sound.
func (l Loop) mends() bool { return l.End-l.Start >= 2*mendFrames && l.End != Endless }

// jolt returns the step that would be heard as a click where after follows before. It is 0 if the wave bends no more sharply
// there than nearby, so a loop that was made to fit is played exactly.
func jolt(before, after []float32) float32 {
	var usual float32
	for _, side := range [2][]float32{before, after} {
		for i := 2; i < len(side); i++ {
			bend := side[i] - 2*side[i-1] + side[i-2]
			usual = max(usual, bend, -bend)
		}
	}
	step := after[0] - 2*before[len(before)-1] + before[len(before)-2]
	if max(step, -step) <= 2*usual+1e-4 {
		return 0
	}
	return step
}

// mend takes a step out of samples, which start some frames after the seam, and lets it back in smoothly.
func mend(samples []float32, since int64, step float32) {
	for i := int64(0); step != 0 && i < int64(len(samples)) && since+i < mendFrames; i++ {
		t := float32(since+i) / mendFrames
		samples[i] -= step * (1 - t*t*(3-2*t))
	}
}

// A clip is a sound with its loop unrolled, and silence on both sides.
type clip struct {
	sound *Sound
	loop  Loop
	jolts [2]float32
}

func newClip(sound *Sound, loop Loop) clip {
	c := clip{sound: sound, loop: loop}
	for channel, samples := range sound.Samples {
		if samples != nil && loop.mends() {
			c.jolts[channel] = jolt(samples[loop.End-seamFrames:loop.End], samples[loop.Start:loop.Start+seamFrames])
		}
	}
	return c
}

func (c *clip) length() int64 {
	if c.loop.End != 0 || c.sound.Frames == 0 {
		return math.MaxInt64
	}
	return c.sound.Frames
}

// read returns as many samples as scratch has room for: the sound's own where they will do, which must not be written to.
func (c *clip) read(channel int, from int64, scratch []float32) []float32 {
	samples := c.sound.Samples[channel]
	if samples == nil {
		return nil
	} else if c.loop.End != 0 {
		samples = samples[:c.loop.End]
	}
	for rest := scratch; len(rest) > 0; {
		at, n := c.loop.Wrap(from), len(rest)
		mended := at != from && at-c.loop.Start < mendFrames && c.jolts[channel] != 0
		switch {
		case at < 0:
			n = min(n, int(-at))
			clear(rest[:n])
		case at >= int64(len(samples)):
			clear(rest)
		case n == len(scratch) && len(samples[at:]) >= n && !mended:
			return samples[at:][:n]
		default:
			if n = copy(rest, samples[at:]); mended {
				mend(rest[:n], at-c.loop.Start, c.jolts[channel])
			}
		}
		rest, from = rest[n:], from+int64(n)
	}
	return scratch
}
