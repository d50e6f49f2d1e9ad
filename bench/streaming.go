package bench

import (
	"image/color"
	"runtime"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/bench/scene"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// streaming draws frames while 500 images come in from a folder. In the "ready" cases the workers have finished before the
// first frame, as they soon would from a cooked pack, so every frame has more to take in than it has time for.
func streaming(b *testing.B) {
	for _, c := range []struct {
		name    string
		gallery scene.Gallery
	}{
		{"256", scene.Gallery{Count: 500, Side: 256}},
		{"mixed", scene.Gallery{Count: 500, Side: 256, LargeEvery: 25}},
	} {
		b.Run(c.name, func(b *testing.B) {
			dir := b.TempDir()
			must(b, c.gallery.Write(dir))
			b.Run("loading", func(b *testing.B) { streamCost(b, c.gallery, dir, false) })
			b.Run("ready", func(b *testing.B) { streamCost(b, c.gallery, dir, true) })
		})
	}
}

// A stream is what one run measured.
type stream struct {
	budget time.Duration
	frames []streamed
	// quiet is the median time of a frame once all the images are there.
	quiet time.Duration
}

type streamed struct {
	assets.Intake
	// whole is all of the frame's time on the main thread, and wait how much longer the GPU then took.
	whole, wait time.Duration
}

// streamCost reports the worst of all rounds. The figures for taking in cover placing, growing the atlas and uploading.
// Those for the frame add all else by which it was longer than a quiet one: asking for the images, revisiting their sprites,
// submitting the uploads, and losing the processor to the workers or the collector. An overrun is the time past the budget,
// in units of the slowest asset: of that same frame for taking in, and of any frame for the whole.
func streamCost(b *testing.B, g scene.Gallery, dir string, ready bool) {
	var budget, takeIn, slowest, extra, wait time.Duration
	var overrun float64
	var pieces, extras []time.Duration
	rounds := 0
	for b.Loop() {
		s := runStream(b, g, dir, ready)
		budget, rounds = s.budget, rounds+1
		for _, f := range s.frames {
			extra, wait = max(extra, f.whole-s.quiet), max(wait, f.wait)
			if f.Pieces == 0 {
				continue
			}
			takeIn, slowest = max(takeIn, f.Spent), max(slowest, f.Slowest)
			overrun = max(overrun, float64(f.Spent-budget)/float64(f.Slowest))
			pieces, extras = append(pieces, f.Spent/time.Duration(f.Pieces)), append(extras, f.whole-s.quiet)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(budget), "budget-ms")
	b.ReportMetric(milliseconds(takeIn), "worst-take-in-ms")
	b.ReportMetric(milliseconds(slowest), "slowest-asset-ms")
	b.ReportMetric(milliseconds(Median(pieces)), "usual-asset-ms")
	b.ReportMetric(overrun, "take-in-overrun-assets")
	b.ReportMetric(milliseconds(extra), "worst-frame-extra-ms")
	b.ReportMetric(milliseconds(Median(extras)), "usual-frame-extra-ms")
	b.ReportMetric(float64(extra-budget)/float64(slowest), "frame-overrun-assets")
	b.ReportMetric(milliseconds(wait), "worst-gpu-wait-ms")
	b.ReportMetric(float64(len(extras))/float64(rounds), "frames")
}

func runStream(b *testing.B, g scene.Gallery, dir string, ready bool) (s stream) {
	const period = time.Second / 60
	app, err := core.New([]string{"--size", g.Size(), "--assets", dir, "--watch=false"}, sprite.Package{})
	must(b, err)
	defer func() { must(b, app.Close()) }()
	w := app.World()
	renderer, library, images := archetypes.Resource[render.Renderer](w), archetypes.Resource[assets.Library](w), sprite.NewImages(w)
	if err := renderer.Open(nil); err != nil {
		b.Skip(err)
	}
	frame := func() streamed {
		start := time.Now()
		must(b, app.Advance(period))
		f := streamed{Intake: library.Intake(), whole: time.Since(start)}
		renderer.Device().Wait()
		f.wait = time.Since(start) - f.whole
		time.Sleep(period - time.Since(start))
		return f
	}
	// A game that streams has drawn a sprite before, so its shaders are compiled.
	w.Spawn(sprite.Sprite{Width: 1, Z: -1})
	for range 3 {
		frame()
	}
	g.Spawn(w, images)
	for i := 0; ready && i < g.Count; i++ {
		must(b, images.Err(images.Handle(g.Path(i))))
	}
	runtime.GC()

	s.budget = library.Budget
	for taken := 0; taken < g.Count; taken += s.frames[len(s.frames)-1].Pieces {
		s.frames = append(s.frames, frame())
	}
	picture, err := renderer.LastFrame()
	must(b, err)
	for i := range g.Count {
		if at := g.Tile(i).Min; picture.RGBAAt(at.X, at.Y) != color.RGBA(g.Color(i)) {
			b.Fatalf("image %d is not shown; errors: %v", i, app.Errors())
		}
	}
	var quiet []time.Duration
	for range 9 {
		quiet = append(quiet, frame().whole)
	}
	s.quiet = Median(quiet)
	return s
}
