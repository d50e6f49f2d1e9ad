package gpu

import "time"

// MaxTimedPasses is the most passes of one Submit that are timed apart. The last of them takes in any that follow.
const MaxTimedPasses = 256

// A PassTime says how long the GPU took over one render or compute pass.
type PassTime struct {
	Label string
	// Submitted is when the pass's Submit sent it. The GPU has a clock of its own, so Start and End count from the start
	// of that Submit's first pass. A GPU can overlap passes.
	Submitted  time.Time
	Start, End time.Duration
}

// TimePasses starts or stops measuring each pass, from the next Begin on. It reports false if it is asked to start and
// the device has no timestamp queries. It is independent of [Device.StartTiming].
func (d *Device) TimePasses(on bool) bool { return d.usable() == nil && d.driver.timePasses(on) || !on }

// PassTimes appends the passes that have finished since the last call, oldest first, and never waits: after
// [Device.Wait], that is all of them. While the times of 16 Submits have not been taken, further ones are not measured.
func (d *Device) PassTimes(into []PassTime) []PassTime {
	if d.usable() != nil {
		return into
	}
	return d.driver.passTimes(into)
}
