package mix

import (
	"fmt"
	"math"

	"github.com/gopxl/beep/v2"
)

// A reel reads a streamer round its loop.
type reel struct {
	sound    *Sound
	loop     Loop
	streamer beep.Streamer
	// at is the streamer's own position, and next the unrolled frame that follows what was last read.
	at, next int64
	// tail holds the last frames that were read, and jolts the steps at the seam that was last passed.
	tail  [2][seamFrames]float32
	jolts [2]float32

	*buffers
}

type buffers struct {
	frames  [chunk][2]float64
	samples [2][chunk]float32
}

// read returns up to n frames from an unrolled one, or a few more, and none at the end. They last until the next call.
func (r *reel) read(from int64, n int) (left, right []float32, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			left, right, err = nil, nil, fmt.Errorf("its streamer panicked: %v", cause)
		}
	}()
	if r.buffers == nil {
		r.buffers, r.streamer = new(buffers), r.sound.Open()
	}
	at := r.loop.Wrap(from)
	if seeker, ok := r.streamer.(beep.StreamSeeker); ok && at != r.at && r.loop.End != Endless {
		if at >= r.sound.Frames {
			return nil, nil, nil
		} else if err := seeker.Seek(int(at)); err != nil {
			return nil, nil, err
		}
	}
	if n = max(n, seamFrames); r.loop.End != 0 {
		n = int(min(int64(n), r.loop.End-at))
	}
	got := r.fill(n)
	if got == 0 && r.loop.End == Endless && r.streamer.Err() == nil {
		r.streamer = r.sound.Open()
		got = r.fill(n)
	}
	for channel := range r.samples {
		samples, tail := r.samples[channel][:got], r.tail[channel][:]
		if at != from && r.loop.mends() {
			if at == r.loop.Start && from == r.next && got >= seamFrames {
				r.jolts[channel] = jolt(tail, samples[:seamFrames])
			}
			mend(samples, at-r.loop.Start, r.jolts[channel])
		}
		kept := copy(tail, tail[min(got, seamFrames):])
		copy(tail[kept:], samples[got-(seamFrames-kept):])
	}
	r.at, r.next = at+int64(got), from+int64(got)
	return r.samples[0][:got], r.samples[1][:got], r.streamer.Err()
}

func (r *reel) fill(n int) (got int) {
	for got < n {
		more, ok := r.streamer.Stream(r.frames[got:n])
		if got += more; !ok || more <= 0 {
			break
		}
	}
	for i, frame := range r.frames[:got] {
		r.samples[0][i], r.samples[1][i] = Tame(frame[0]), Tame(frame[1])
	}
	return got
}

// Tame makes a sample safe to mix: one NaN would otherwise stay in a filter for good.
func Tame(sample float64) float32 {
	const loudest, faintest = 1 << 16, 1e-20
	if size := math.Abs(sample); !(size > faintest) {
		return 0
	} else if size > loudest {
		return float32(math.Copysign(loudest, sample))
	}
	return float32(sample)
}
