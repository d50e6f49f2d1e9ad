// Package playout decides which moment of a server's time a client shows: the latest for which frames reliably come in time.
// It counts in the client's own ticks, with whole numbers, so the same arrivals always give the same moments.
package playout

// One is a tick, in the units of [Clock.Now].
const One = 256

// A Clock follows a server's ticks from a little behind. Make one with [New].
type Clock struct {
	rate, local, now int64
	// leads holds, for each of the last quarter seconds, how far ahead of the client's ticks its tardiest frame began.
	leads [20]lead
	// latest is the lead of the last frame.
	latest  int64
	started bool
}

type lead struct{ period, ticks int64 }

// New returns a clock for a game with so many ticks in a second.
func New(rate int) Clock { return Clock{rate: int64(rate)} }

// Now returns the server's time that is to be shown.
func (c *Clock) Now() int64 { return c.now }

// Behind returns how far that is behind the start of the last frame, as if no time had passed since it came.
func (c *Clock) Behind() int64 { return (c.local+c.latest)*One - c.now }

// Arrive notes that a frame has come whose first tick follows start.
func (c *Clock) Arrive(start int64) {
	c.latest = start - (c.local + 1)
	period := c.period()
	// After an outage, frames come all at once. The next replaces one that is so late, and they do not count as jitter.
	if l := &c.leads[period%int64(len(c.leads))]; l.period != period || c.latest < l.ticks || c.stray(l.ticks) {
		*l = lead{period, c.latest}
	}
	if !c.started {
		c.started, c.now = true, (start-1)*One
	}
}

func (c *Clock) period() int64 { return 1 + c.local*4/c.rate }

func (c *Clock) stray(lead int64) bool { return (c.latest-lead)*10 > 3*c.rate+10 }

// Tick moves on by one of the client's ticks: at about its pace, or with a jump if the server's time is far off.
func (c *Clock) Tick() {
	if c.local++; !c.started {
		return
	}
	safe, oldest := c.latest, max(c.period()-int64(len(c.leads)), 0)
	for _, l := range c.leads {
		if l.period > oldest && !c.stray(l.ticks) {
			safe = min(safe, l.ticks)
		}
	}
	c.now += One
	switch off := (c.local+safe)*One - c.now; {
	case max(off, -off) > (c.rate/2+2)*One:
		c.now += off
	case off < 0:
		// Running out of frames shows more than lagging does, so it slows more readily than it hurries.
		c.now += max(off, -One/5)
	default:
		c.now += min(off, One/16)
	}
}
