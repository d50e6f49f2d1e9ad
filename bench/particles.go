package bench

import (
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	fx "github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/render"
)

func particles(b *testing.B) {
	b.Run("gpu/1000000", func(b *testing.B) { particleRate(b, fx.GPU, 1_000_000) })
	b.Run("cpu/100000", func(b *testing.B) { particleRate(b, fx.CPU, 100_000) })
}

// storm keeps a little over count particles alive within a 1920x1080 view, with every force and every curve.
func storm(count int) fx.Effect {
	return fx.Effect{
		Rate: 1.01 * float32(count) / 3, Lifetime: fx.Range{Min: 2.5, Max: 3.5}, Prewarm: 4,
		Shape: fx.Box, Extent: geom.Vec2{X: 1700, Y: 860},
		Speed: fx.Range{Min: 5, Max: 30}, Direction: fx.Range{Max: 6.28}, Size: fx.Range{Min: 3, Max: 5},
		Gravity: geom.Vec2{Y: -5}, Wind: geom.Vec2{X: 3}, Drag: 1, Attraction: 12, Vortex: 15,
		Turbulence:    fx.Turbulence{Strength: 25, Size: 150, Change: 0.3},
		ColorOverLife: []fx.ColorKey{{Color: render.RGB(255, 170, 60)}, {At: 1, Color: render.RGB(60, 110, 255)}},
		AlphaOverLife: []fx.Key{{}, {At: 0.1, Value: 0.3}, {At: 0.9, Value: 0.3}, {At: 1}},
		SizeOverLife:  []fx.Key{{Value: 1.2}, {At: 1, Value: 0.8}},
		SpeedOverLife: []fx.Key{{Value: 1}, {At: 1, Value: 0.6}},
		Material:      render.Additive,
	}
}

// particleRate runs frames back to back, as frameRate does. A software GPU gets a hundredth of the particles.
func particleRate(b *testing.B, backend fx.Backend, count int) {
	app, err := core.New([]string{"--size", "1920x1080"}, fx.Package{})
	must(b, err)
	b.Cleanup(func() { must(b, app.Close()) })
	world := app.World()
	g := &Game{app, archetypes.Resource[render.Renderer](world), b}
	if err := g.renderer.Open(nil); err != nil {
		b.Skip(err)
	}
	device := g.renderer.Device()
	if device.Info().Software {
		count /= 100
	}
	effect, err := fx.NewEffects(world).Add("storm", storm(count))
	must(b, err)
	world.Spawn(fx.Emitter{Effect: effect, Backend: backend})
	// Half a tick puts every later frame midway between two.
	must(b, app.Advance(time.Second/120))
	for range 4 {
		g.Frame()
	}

	timed := device.StartTiming()
	var times []time.Duration
	start := time.Now()
	for b.Loop() {
		begun := time.Now()
		g.advance()
		times = append(times, time.Since(begun))
	}
	device.Wait()
	took := time.Since(start)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(times))/took.Seconds(), "frames/s")
	b.ReportMetric(milliseconds(took)/float64(len(times)), "ms/frame")
	slices.Sort(times)
	b.ReportMetric(milliseconds(times[len(times)*99/100]), "p99-ms/frame")
	if timed {
		gpu, err := device.Timings()
		must(b, err)
		b.ReportMetric(milliseconds(Median(gpu)), "gpu-ms/frame")
	}
	var cpu []time.Duration
	for range 15 {
		cpu = append(cpu, g.Frame())
	}
	b.ReportMetric(milliseconds(Median(cpu)), "cpu-ms/frame")
	b.ReportMetric(float64(archetypes.Resource[fx.Live](world).Count()), "live")
	if problems := app.Errors(); len(problems) > 0 {
		b.Fatal(problems)
	}
}
