package core

import "time"

// maxCatchUp is the most real time that one frame makes up for. After a longer stall, the game falls behind the clock
// and does not freeze on a backlog of ticks.
const maxCatchUp = 125 * time.Millisecond

// maxSpeed is the highest speed that a ticker takes.
const maxSpeed = 64

// A ticker turns the uneven time between frames into whole ticks.
type ticker struct {
	// Rate is the number of ticks in a second.
	Rate int
	// owed is the time not yet ticked, in billionths of a tick.
	owed int64
}

// Advance returns the number of ticks that are due after elapsed, which counts speed times over.
// A speed that is negative or NaN counts as zero.
func (t *ticker) Advance(elapsed time.Duration, speed float32) int {
	if speed > 0 {
		elapsed = min(max(elapsed, 0), maxCatchUp)
		t.owed += int64(float64(elapsed) * float64(t.Rate) * float64(min(speed, maxSpeed)))
	}
	due := t.owed / int64(time.Second)
	t.owed %= int64(time.Second)
	return int(due)
}

// Blend returns how far the present is from the tick before last (0) to the last one (1).
func (t *ticker) Blend() float32 { return float32(float64(t.owed) / float64(time.Second)) }
