package hud

import (
	"cmp"
	"slices"
	"time"

	"github.com/weft-engine/weft/packages/profiler"
	"github.com/weft-engine/weft/render"
)

// readings holds what the panel shows.
type readings struct {
	// cpu and gpu have the time of each recent frame, oldest first.
	cpu, gpu []time.Duration
	// systems and passes have the slowest first.
	systems, passes []profiler.Stat
	fps             float64
	// work has the draw calls, passes, uploads and items of a frame.
	work [4]float64

	// frames have gone by since the renderer's counters were as in before. seconds adds up their core.Frame.Delta, which
	// in a headless game is not real time.
	frames  int
	seconds float32
	since   time.Time
	before  render.Stats

	frameID, gpuID int
	waitIDs        []int
	stats          []profiler.Stat
	waits          []time.Duration
}

func (r *readings) restart(now render.Stats) {
	r.frames, r.seconds, r.since, r.before = 0, 0, time.Now(), now
}

// sum works out all but the graph.
func (r *readings) sum(p *profiler.Profiler, now render.Stats) {
	if took := time.Since(r.since); r.frames > 0 && took > 0 {
		r.fps = float64(r.frames) / took.Seconds()
	}
	// A new device counts from zero, which leaves the last figures up once.
	if was := r.before; now.Submits > was.Submits && now.Draws >= was.Draws && now.Passes >= was.Passes && now.Uploads >= was.Uploads {
		each := func(count uint64) float64 { return float64(count) / float64(now.Submits-was.Submits) }
		r.work = [...]float64{each(now.Draws - was.Draws), each(now.Passes - was.Passes), each(now.Uploads - was.Uploads), float64(now.Shown)}
	}
	r.restart(now)
	r.stats = p.Stats(r.stats[:0])
	r.sort()
}

func (r *readings) sort() {
	r.systems, r.passes, r.waitIDs, r.frameID, r.gpuID = r.systems[:0], r.passes[:0], r.waitIDs[:0], 0, 0
	var root, stage string
	for _, s := range r.stats {
		if s.Depth == 1 {
			stage = s.Name
		}
		switch {
		case s.Depth == 0:
			if root = s.Name; root == "frame" {
				r.frameID = s.ID
			} else if root == "GPU" {
				r.gpuID = s.ID
			}
		case root == "GPU":
			r.passes = append(r.passes, s)
		case s.System && stage != "Startup":
			r.systems = append(r.systems, s)
		case s.Depth == 2 && (s.Name == "wait for the GPU" || s.Name == "present"):
			r.waitIDs = append(r.waitIDs, s.ID)
		}
	}
	slowest := func(a, b profiler.Stat) int { return cmp.Or(cmp.Compare(b.Mean, a.Mean), cmp.Compare(a.ID, b.ID)) }
	slices.SortFunc(r.systems, slowest)
	slices.SortFunc(r.passes, slowest)
}

// trace reads the graph's times. The CPU's leave out waiting, or they would all be the display's period.
func (r *readings) trace(p *profiler.Profiler) {
	r.cpu, r.gpu = p.History(r.cpu[:0], r.frameID), p.History(r.gpu[:0], r.gpuID)
	for _, id := range r.waitIDs {
		r.waits = p.History(r.waits[:0], id)
		for i := range min(len(r.cpu), len(r.waits)) {
			r.cpu[i] -= r.waits[i]
		}
	}
}

func newest(times []time.Duration, count int) []time.Duration {
	return times[max(0, len(times)-count):]
}

// lately returns the mean of the last half second's times, without those that are not known yet.
func lately(times []time.Duration) (mean time.Duration, known bool) {
	var count time.Duration
	for _, took := range newest(times, 30) {
		if took > 0 {
			mean, count = mean+took, count+1
		}
	}
	return mean / max(count, 1), count > 0
}
