package core

import (
	"math"
	"testing"
	"time"
)

func TestTickerLosesNoTime(t *testing.T) {
	for _, frames := range []int64{30, 59, 60, 144, 300} {
		ticker, ticks := ticker{Rate: 60}, 0
		at := func(frame int64) time.Duration { return time.Duration(frame * int64(time.Second) / frames) }
		for frame := range 100 * frames {
			ticks += ticker.Advance(at(frame+1)-at(frame), 1)
			if blend := ticker.Blend(); blend < 0 || blend > 1 {
				t.Fatalf("blend %v", blend)
			}
		}
		if ticks != 6000 {
			t.Errorf("%d ticks in 100 seconds at %d frames a second, want 6000", ticks, frames)
		}
	}
}

func TestTickerLimits(t *testing.T) {
	for _, c := range []struct {
		elapsed      time.Duration
		speed, blend float32
		ticks        int
	}{
		{25 * time.Millisecond, 1, 0.5, 1},
		{25 * time.Millisecond, 0.5, 0.75, 0},
		{math.MaxInt64, 1, 0.5, 7},
		{time.Hour, float32(math.Inf(1)), 0, 480},
		{-time.Second, 1, 0, 0},
		{time.Second, 0, 0, 0},
		{time.Second, -1, 0, 0},
		{time.Second, float32(math.NaN()), 0, 0},
	} {
		ticker := ticker{Rate: 60}
		if ticks := ticker.Advance(c.elapsed, c.speed); ticks != c.ticks || ticker.Blend() != c.blend {
			t.Errorf("%+v: got %d ticks and the blend %v", c, ticks, ticker.Blend())
		}
	}
}
