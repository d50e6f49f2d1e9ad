package terrain

import "time"

// Settings is the presentation resource that says how much of the landscape is shown. It can change at any time.
type Settings struct {
	Distance float32 `weft:"min=0,max=3072" doc:"How far from a camera the land is shown, in metres, from 64. Zero means 2,048."`
	Detail   float32 `weft:"min=0,max=1024" doc:"How far from a camera every vertex is drawn, in metres, from 32. Zero means 192."`
	Budget   float32 `weft:"min=0,max=1" doc:"The seconds of a frame that loading may take. Zero means 0.001, or 0.004 without workers."`
	Workers  int     `weft:"min=-1,max=64" doc:"How many goroutines load. Zero means half the cores, up to 8, and in a browser none; -1 means none."`
}

// Resolved returns the settings with their defaults and bounds applied. Workers is then -1 or positive.
func (s Settings) Resolved() Settings {
	s.Distance, s.Detail = bounded(s.Distance, 2048, 64, 3072), bounded(s.Detail, 192, 32, 1024)
	if s.Workers == 0 {
		s.Workers = defaultWorkers()
	}
	budget := float32(0.001)
	if s.Workers = min(max(s.Workers, -1), 64); s.Workers < 0 {
		budget = 0.004
	}
	s.Budget = bounded(s.Budget, budget, 0, 1)
	return s
}

func bounded(x, usual, lo, hi float32) float32 {
	if !(x > 0) {
		return usual
	}
	return min(max(x, lo), hi)
}

// allowance returns how long a frame may load for. One that is slow anyway gives a quarter of its time, or the land would
// never catch up.
func (s Settings) allowance(lastFrame float32) time.Duration {
	if lastFrame > 1.0/25 {
		s.Budget = max(s.Budget, lastFrame/4)
	}
	return time.Duration(s.Budget * float32(time.Second))
}
