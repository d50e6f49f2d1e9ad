package bench

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/bench/scene"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
)

// Moving is the scene of 100,000 moving sprites.
func Moving() scene.Sprites {
	return scene.Sprites{Count: 100_000, Side: 16, Images: 1, Area: geom.Vec2{X: 1280, Y: 720}}
}

// YSorted is [Moving], sorted by y, over eight images.
func YSorted() scene.Sprites {
	s := Moving()
	s.YSort, s.Images = true, 8
	return s
}

func sprites(b *testing.B) {
	still := Moving()
	still.Still = true
	b.Run("moving", func(b *testing.B) { frameCost(b, Moving()) })
	b.Run("y-sorted", func(b *testing.B) { frameCost(b, YSorted()) })
	b.Run("still", func(b *testing.B) { frameCost(b, still) })
	b.Run("1080p/1000000", func(b *testing.B) { frameRate(b, 1_000_000) })
	b.Run("1080p/2000000", func(b *testing.B) { frameRate(b, 2_000_000) })
}

// A Game is a scene that draws off screen as it would in a window: a tick in each frame, and blended.
type Game struct {
	app      *core.App
	renderer *render.Renderer
	b        *testing.B
}

// NewGame starts a scene and warms it up. It skips the benchmark if there is no GPU.
func NewGame(b *testing.B, s scene.Sprites) *Game {
	app, err := core.New([]string{"--size", s.Size()}, s)
	must(b, err)
	b.Cleanup(func() { must(b, app.Close()) })
	g := &Game{app, archetypes.Resource[render.Renderer](app.World()), b}
	if err := g.renderer.Open(nil); err != nil {
		b.Skip(err)
	}
	if s.Count > Moving().Count && g.renderer.Device().Info().Software {
		b.Skip("this needs a real GPU")
	}
	// Every image is on the GPU after the first frame.
	archetypes.Resource[assets.Library](app.World()).Budget = time.Hour
	// Half a tick puts every later frame midway between two.
	must(b, app.Advance(time.Second/120))
	for range 4 {
		g.Frame()
	}
	return g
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

// frameCost keeps to one thread, so that a frame's time is all of its CPU time.
func frameCost(b *testing.B, s scene.Sprites) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	g, baseline := NewGame(b, s), newBare(b, Moving())
	var times, bareTimes []time.Duration
	before, allocations := g.renderer.Stats(), uint64(0)
	var start, end runtime.MemStats
	for b.Loop() {
		// A software GPU is so slow that one round may be all there is time for, so a round has enough for a median.
		for range 7 {
			runtime.ReadMemStats(&start)
			took := g.Frame()
			runtime.ReadMemStats(&end)
			times, bareTimes = append(times, took), append(bareTimes, baseline.frame(b))
			allocations += end.Mallocs - start.Mallocs
		}
	}
	after, frames := g.renderer.Stats(), float64(len(times))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(Median(times)), "cpu-ms/frame")
	b.ReportMetric(float64(Median(times))/float64(Median(bareTimes)), "x-bare-loop")
	b.ReportMetric(float64(after.UploadedBytes-before.UploadedBytes)/frames, "uploaded-B/frame")
	b.ReportMetric(float64(after.Sorted-before.Sorted)/frames, "sorted/frame")
	b.ReportMetric(float64(after.Draws-before.Draws)/frames, "draws/frame")
	b.ReportMetric(float64(allocations)/frames, "allocs/frame")
}

// frameRate runs frames back to back, with the CPU and the GPU overlapping as they do in a game.
func frameRate(b *testing.B, count int) {
	g := NewGame(b, scene.Sprites{Count: count, Side: 4, Images: 1, Area: geom.Vec2{X: 1920, Y: 1080}})
	device := g.renderer.Device()
	timed := device.StartTiming()
	var times []time.Duration
	start := time.Now()
	for b.Loop() {
		begun := time.Now()
		g.advance()
		times = append(times, time.Since(begun))
	}
	device.Wait()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(times))/time.Since(start).Seconds(), "frames/s")
	slices.Sort(times)
	b.ReportMetric(milliseconds(times[len(times)*99/100]), "p99-ms/frame")
	if timed {
		gpu, err := device.Timings()
		must(b, err)
		b.ReportMetric(milliseconds(Median(gpu)), "gpu-ms/frame")
	}
	var cpu []time.Duration
	for range 31 {
		cpu = append(cpu, g.Frame())
	}
	b.ReportMetric(milliseconds(Median(cpu)), "cpu-ms/frame")
}
