package bench

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/render"
)

// A Game is a scene that draws off screen as it would in a window: a tick in each frame, and blended.
type Game struct {
	app      *core.App
	renderer *render.Renderer
	b        *testing.B
}

func startGame(b *testing.B, size string, p core.Package) *Game {
	app, err := core.New([]string{"--size", size}, p)
	must(b, err)
	b.Cleanup(func() { must(b, app.Close()) })
	return &Game{app, archetypes.Resource[render.Renderer](app.World()), b}
}

// open skips the benchmark if there is no GPU, and reports whether it is a software one.
func (g *Game) open() (software bool) {
	if err := g.renderer.Open(nil); err != nil {
		g.b.Skip(err)
	}
	return g.renderer.Device().Info().Software
}

func (g *Game) warm() {
	// Half a tick puts every later frame midway between two.
	must(g.b, g.app.Advance(time.Second/120))
	for range 4 {
		g.Frame()
	}
}

// Frame runs a frame and returns the CPU's time for it: moving, culling, sorting, uploading, encoding and submitting.
// It then waits for the GPU, untimed, since a software one would take cores from the next frame.
func (g *Game) Frame() time.Duration {
	start := time.Now()
	g.advance()
	took := time.Since(start)
	g.renderer.Device().Wait()
	return took
}

func (g *Game) advance() { must(g.b, g.app.Advance(time.Second/60+1)) }

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// cost reports the work of a frame, and returns the CPU's median time for one. It calls between, if there is one, after each.
// A software GPU is so slow that one round may be all there is time for, so a round has enough frames for a median.
func (g *Game) cost(round int, between func()) time.Duration {
	b := g.b
	var times []time.Duration
	before, allocations := g.renderer.Stats(), uint64(0)
	var start, end runtime.MemStats
	for b.Loop() {
		for range round {
			runtime.ReadMemStats(&start)
			took := g.Frame()
			runtime.ReadMemStats(&end)
			if times, allocations = append(times, took), allocations+end.Mallocs-start.Mallocs; between != nil {
				between()
			}
		}
	}
	after, frames := g.renderer.Stats(), float64(len(times))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(Median(times)), "cpu-ms/frame")
	b.ReportMetric(float64(after.UploadedBytes-before.UploadedBytes)/frames, "uploaded-B/frame")
	b.ReportMetric(float64(after.Sorted-before.Sorted)/frames, "sorted/frame")
	b.ReportMetric(float64(after.Draws-before.Draws)/frames, "draws/frame")
	b.ReportMetric(float64(allocations)/frames, "allocs/frame")
	return Median(times)
}

// timeGPU returns the function that reports the GPU's time for the frames since, if it can be timed.
func (g *Game) timeGPU() (report func()) {
	timed := g.renderer.Device().StartTiming()
	return func() {
		if timed {
			times, err := g.renderer.Device().Timings()
			must(g.b, err)
			g.b.ReportMetric(milliseconds(Median(times)), "gpu-ms/frame")
		}
	}
}

// rate runs frames back to back, with the CPU and the GPU overlapping as they do in a game, and then some for the CPU's time alone.
func (g *Game) rate(cpuFrames int) {
	b, reportGPU := g.b, g.timeGPU()
	var times, cpu []time.Duration
	start := time.Now()
	for b.Loop() {
		begun := time.Now()
		g.advance()
		times = append(times, time.Since(begun))
	}
	g.renderer.Device().Wait()
	took := time.Since(start)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(times))/took.Seconds(), "frames/s")
	b.ReportMetric(milliseconds(took)/float64(len(times)), "ms/frame")
	slices.Sort(times)
	b.ReportMetric(milliseconds(times[len(times)*99/100]), "p99-ms/frame")
	reportGPU()
	for range cpuFrames {
		cpu = append(cpu, g.Frame())
	}
	b.ReportMetric(milliseconds(Median(cpu)), "cpu-ms/frame")
}
