//go:build cgo && (darwin || linux || windows) && !android && !ios

package window

import "time"

// defaultRefresh is the frame rate while nothing is drawn, and that of a display that does not tell its own.
const defaultRefresh = 60

// A pacer keeps the loop from spinning where presenting does not wait for the display.
type pacer struct{ next time.Time }

// delay returns how long to sleep after a frame. It allows a little more than refresh frames a second, and lets a short
// frame make up for a long one, so that it never adds to the wait where the display does set the pace.
func (p *pacer) delay(now time.Time, refresh int) time.Duration {
	period := time.Second / time.Duration(refresh+2)
	p.next = p.next.Add(period)
	if earliest := now.Add(-period); p.next.Before(earliest) {
		p.next = earliest
	}
	return max(p.next.Sub(now), 0)
}
