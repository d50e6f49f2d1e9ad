package core

import (
	"io"
	"math"
	"runtime"
	"slices"
	"sort"
	"time"

	"github.com/weft-engine/weft/core/atomicfile"
	"github.com/weft-engine/weft/core/internal/report"
)

const (
	// maxWarmUp is the most frames that a benchmark leaves out at its start; a short one leaves out a quarter.
	maxWarmUp = 60
	// maxSamples is how many of the latest frames and ticks a benchmark keeps.
	maxSamples = 1 << 16
)

// A benchmark serves --benchmark. Its methods do nothing on nil.
type benchmark struct {
	app     *App
	started bool
	// warmUp is how many ticks are left out, after the tick loaded.
	warmUp, loaded      int
	collected, counting bool
	// ended is set once the allocations have been read after the last frame.
	ended bool

	frameStart, tickStart                  time.Time
	ticking                                time.Duration
	frames, ticks, renders, actives, waits samples
	memory                                 runtime.MemStats
	firstMallocs                           uint64
}

type samples struct {
	ring  []time.Duration
	count int
}

func (s *samples) add(d time.Duration) {
	s.ring[s.count%maxSamples] = d
	s.count++
}

func (s *samples) kept() []time.Duration { return s.ring[:min(s.count, maxSamples)] }

func newBenchmark(a *App) *benchmark {
	b := &benchmark{app: a, warmUp: min(maxWarmUp, a.limit/4)}
	for _, s := range []*samples{&b.frames, &b.ticks, &b.renders, &b.actives, &b.waits} {
		s.ring = make([]time.Duration, maxSamples)
	}
	return b
}

// start waits for the first frame, so that a window can bring its own device.
func (b *benchmark) start() error {
	if b == nil || b.started || b.app.presenter == nil {
		return nil
	}
	b.started = true
	return b.app.presenter.Measure()
}

func (b *benchmark) beginFrame() {
	if b == nil {
		return
	}
	if !b.collected && b.app.ticks >= b.loaded+b.warmUp/8 {
		// A collection that is left over from the start would be blamed on the frames. It comes early in the warm-up,
		// since it empties the runtime's pools, and filling them again allocates.
		runtime.GC()
		b.collected = true
	}
	if !b.counting && b.app.ticks >= b.loaded+b.warmUp {
		runtime.ReadMemStats(&b.memory)
		b.counting, b.firstMallocs = true, b.memory.Mallocs
	}
	b.frameStart, b.ticking = time.Now(), 0
}

func (b *benchmark) beginTick() {
	if b != nil {
		b.tickStart = time.Now()
	}
}

func (b *benchmark) endTick() {
	if b != nil && b.counting {
		took := time.Since(b.tickStart)
		b.ticking += took
		b.ticks.add(took)
	}
}

func (b *benchmark) endFrame(waited time.Duration) {
	if b == nil {
		return
	}
	if !b.counting {
		if b.app.frame.Loading {
			b.loaded, b.collected = b.app.ticks, false
		}
		return
	}
	took := time.Since(b.frameStart)
	b.actives.add(took - waited)
	b.waits.add(waited)
	b.frames.add(took)
	b.renders.add(took - b.ticking - waited)
	if b.ended = b.app.Done(); b.ended {
		runtime.ReadMemStats(&b.memory)
	}
}

type summary struct {
	Mean float64 `json:"mean"`
	P50  float64 `json:"p50"`
	P99  float64 `json:"p99"`
	Max  float64 `json:"max"`
}

func summarize(times []time.Duration) summary {
	if len(times) == 0 {
		return summary{}
	}
	times = slices.Clone(times)
	sort.Slice(times, func(i, j int) bool { return times[i] < times[j] })
	var total time.Duration
	for _, t := range times {
		total += t
	}
	ms := func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	rank := func(share float64) float64 { return ms(times[int(math.Ceil(share*float64(len(times))))-1]) }
	return summary{ms(total / time.Duration(len(times))), rank(0.5), rank(0.99), rank(1)}
}

func (b *benchmark) write(path string) error {
	if !b.ended {
		runtime.ReadMemStats(&b.memory) // The game was stopped between frames.
	}
	result := struct {
		Frames    int     `json:"frames"`
		Entities  int     `json:"entities"`
		GPUName   string  `json:"gpu,omitempty"`
		GPUTimed  bool    `json:"gpu_timed"`
		Frame     summary `json:"frame_ms"`
		Tick      summary `json:"tick_ms"`
		RenderCPU summary `json:"render_cpu_ms"`
		CPU       summary `json:"cpu_ms"`
		Wait      summary `json:"gpu_wait_ms"`
		GPU       summary `json:"gpu_ms"`
		Allocs    float64 `json:"allocs_per_frame"`
	}{
		Frames: b.frames.count, Entities: b.app.world.Len(),
		Frame: summarize(b.frames.kept()), Tick: summarize(b.ticks.kept()), RenderCPU: summarize(b.renders.kept()),
		CPU: summarize(b.actives.kept()), Wait: summarize(b.waits.kept()),
	}
	if b.frames.count > 0 {
		result.Allocs = float64(b.memory.Mallocs-b.firstMallocs) / float64(b.frames.count)
	}
	if b.started {
		name, times, err := b.app.presenter.Measurements()
		if err != nil {
			return err
		}
		times = times[max(0, len(times)-len(b.frames.kept())):]
		result.GPUName, result.GPUTimed, result.GPU = name, len(times) > 0, summarize(times)
	}
	return atomicfile.Write(path, func(out io.Writer) error { return report.Write(out, result) })
}
