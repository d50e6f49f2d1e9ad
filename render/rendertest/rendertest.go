// Package rendertest helps a test look at what a game draws, on a real GPU.
package rendertest

import (
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

// A Game is an app that draws every frame off screen. Its methods fail the test on any error.
type Game struct {
	*core.App
	Renderer *render.Renderer
	t        testing.TB
}

// Start starts a game with the picture size "WxH", and closes it when the test ends. Without a GPU it skips the test, or
// fails it if the environment variable CI is set. It lifts the assets' budget, so that no picture depends on the machine's speed.
func Start(t testing.TB, size string, packages ...core.Package) *Game {
	t.Helper()
	return StartWith(t, []string{"--size", size}, packages...)
}

// StartWith is [Start] with any flags, such as --size and --assets.
func StartWith(t testing.TB, flags []string, packages ...core.Package) *Game {
	t.Helper()
	gputest.Need(t)
	app, err := core.New(append([]string{"--headless"}, flags...), packages...)
	g := &Game{App: app, t: t}
	g.must(err)
	t.Cleanup(func() { g.must(app.Close()) })
	if g.Renderer = archetypes.Resource[render.Renderer](app.World()); g.Renderer == nil {
		t.Fatal("none of the packages needs render.Package")
	}
	archetypes.Resource[assets.Library](app.World()).Budget = time.Hour
	g.must(g.Renderer.Open(nil))
	return g
}

func (g *Game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

// Shot returns a screenshot: the latest tick, unblended.
func (g *Game) Shot() Picture {
	g.t.Helper()
	img, err := g.Screenshot()
	g.must(err)
	return Picture{img, g.t}
}

// Frame runs one frame after elapsed time, as a window would, and returns its picture. Unlike [Game.Shot], it does not wait
// for files to load.
func (g *Game) Frame(elapsed time.Duration) Picture {
	g.t.Helper()
	g.must(g.Advance(elapsed))
	img, err := g.Renderer.LastFrame()
	g.must(err)
	return Picture{img, g.t}
}

// Work returns how much the renderer's counters grow while do runs. Objects and Shown are their values afterwards.
func (g *Game) Work(do func()) render.Stats {
	before := g.Renderer.Stats()
	do()
	s := g.Renderer.Stats()
	s.Uploads, s.UploadedBytes, s.Sorted = s.Uploads-before.Uploads, s.UploadedBytes-before.UploadedBytes, s.Sorted-before.Sorted
	s.Draws, s.Passes, s.Submits = s.Draws-before.Draws, s.Passes-before.Passes, s.Submits-before.Submits
	return s
}

// A Picture is sRGB pixels, with the origin at the top left.
type Picture struct {
	*image.RGBA
	t testing.TB
}

// Expect fails the test unless every pixel of an area has a colour, give or take tolerance in each channel.
func (p Picture) Expect(area image.Rectangle, want render.Color, tolerance int) {
	p.t.Helper()
	if area.Empty() || !area.In(p.Rect) {
		p.t.Fatalf("the area %v is not within the picture, %v", area, p.Rect)
	}
	wanted := opaque(want)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if got := p.RGBAAt(x, y); !near(got, wanted, tolerance) {
				p.t.Errorf("pixel (%d, %d) is %v, want %v", x, y, render.RGB(got.R, got.G, got.B), want)
				return
			}
		}
	}
}

// Find returns the smallest rectangle around the pixels that have exactly a colour, and how many there are.
func (p Picture) Find(want render.Color) (around image.Rectangle, count int) {
	wanted := opaque(want)
	for y := p.Rect.Min.Y; y < p.Rect.Max.Y; y++ {
		for x := p.Rect.Min.X; x < p.Rect.Max.X; x++ {
			if p.RGBAAt(x, y) == wanted {
				around, count = around.Union(image.Rect(x, y, x+1, y+1)), count+1
			}
		}
	}
	return around, count
}

// ExpectOnly fails the test unless the pixels that have exactly a colour are those of an area.
func (p Picture) ExpectOnly(area image.Rectangle, want render.Color) {
	p.t.Helper()
	if around, count := p.Find(want); around != area || count != area.Dx()*area.Dy() {
		p.t.Errorf("%d pixels within %v are %v, want all of %v", count, around, want, area)
	}
}

func opaque(c render.Color) color.RGBA {
	r, g, b, _ := c.SRGB()
	return color.RGBA{R: r, G: g, B: b, A: 0xff}
}

func near(got, want color.RGBA, tolerance int) bool {
	within := func(a, b uint8) bool { return int(max(a, b)-min(a, b)) <= tolerance }
	return within(got.R, want.R) && within(got.G, want.G) && within(got.B, want.B)
}
