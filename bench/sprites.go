package bench

import (
	"runtime"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/bench/scene"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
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

// NewGame starts a scene and warms it up. It skips the benchmark if there is no GPU.
func NewGame(b *testing.B, s scene.Sprites) *Game {
	g := startGame(b, s.Size(), s)
	if software := g.open(); software && s.Count > Moving().Count {
		b.Skip("this needs a real GPU")
	}
	// Every image is on the GPU after the first frame.
	archetypes.Resource[assets.Library](g.app.World()).Budget = time.Hour
	g.warm()
	return g
}

// frameCost keeps to one thread, so that a frame's time is all of its CPU time.
func frameCost(b *testing.B, s scene.Sprites) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	g, baseline := NewGame(b, s), newBare(b, Moving())
	var bareTimes []time.Duration
	median := g.cost(7, func() { bareTimes = append(bareTimes, baseline.frame(b)) })
	b.ReportMetric(float64(median)/float64(Median(bareTimes)), "x-bare-loop")
}

func frameRate(b *testing.B, count int) {
	NewGame(b, scene.Sprites{Count: count, Side: 4, Images: 1, Area: geom.Vec2{X: 1920, Y: 1080}}).rate(31)
}
