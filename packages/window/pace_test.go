//go:build cgo && (darwin || linux || windows) && !android && !ios

package window

import (
	"testing"
	"time"
)

func TestPacerHoldsBackFramesThatDoNotWait(t *testing.T) {
	var p pacer
	start, frames := time.Unix(1, 0), 0
	for now := start; now.Sub(start) < 10*time.Second; frames++ {
		now = now.Add(time.Millisecond)
		now = now.Add(p.delay(now, 60))
	}
	if frames < 600 || frames > 630 {
		t.Errorf("%d frames in ten seconds at 60 Hz", frames)
	}
}

func TestPacerLeavesRealVSyncAlone(t *testing.T) {
	var p pacer
	// The display is a little faster than it says, and every other frame ends late.
	const period = 10 * time.Second / 1444
	for i := range time.Duration(1000) {
		if delay := p.delay(time.Unix(1, 0).Add(i*period+i%2*period/2), 144); delay != 0 {
			t.Fatalf("frame %d sleeps for %v", i, delay)
		}
	}
}
