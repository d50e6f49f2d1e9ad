//go:build !race

package main

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/plants"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform3d"
)

// One device serves all, since compiling the shaders is the cost.
func TestALongFlight(t *testing.T) {
	g := rendertest.StartWith(t, flags(t, "--size", "48x27", "--quality", "low", "--flythrough", "--speed", "6000", "--weather", "clear", "--bare"), meadow{})
	v := join(t, g.App)
	// A frame flies 100 m, so it must load far more than a player's does.
	settings := resource[terrain.Settings](v)
	settings.Budget, settings.Workers = 1, -1
	resource[Minimap](v).rows = mapSide
	resource[screens](v).Current = Playing
	staysFlat(v, g)
	holdsStill(v, g)
}

func staysFlat(v visitor, g *rendertest.Game) {
	metres := 450.0
	if full {
		metres = 50_000
	}
	use := func(until float64) (megabytes float64, objects int) {
		for resource[Tour](v).Flown < until {
			v.wait(1)
		}
		g.Shot()
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return float64(memory.HeapAlloc) / 1e6, g.Renderer.Stats().Objects
	}
	heap, objects := use(metres / 3)
	laterHeap, laterObjects := use(metres)
	v.t.Logf("from %.1f km to %.1f km: %.1f MB to %.1f MB, and %d GPU objects to %d", metres/3000, metres/1000, heap, laterHeap, objects, laterObjects)
	// A few objects are made when something is first seen, such as a house.
	if laterHeap > 1.1*heap || laterObjects > objects+4 {
		v.t.Error("memory is not flat")
	}
	if least, counts := resource[Census](v).Least, resource[plants.Counts](v); least.Chunks < 25 || float64(counts.Builds) < 25+metres/100 {
		v.t.Errorf("too little was streamed: %+v, %+v", least, counts)
	}
}

// holdsStill creeps over the ground 50 km out, a millimetre at a time. Each step must change the picture about as much
// as any other, which it does not where places are rounded to float32.
func holdsStill(v visitor, g *rendertest.Game) {
	w, at := resource[terrain.World](v), geom3.Point{X: 50_000, Z: -50_000}
	for w.Height(at.X, at.Z) < 5 {
		at.X += 100
	}
	at.Y = float64(w.Height(at.X, at.Z)) + 0.5
	resource[core.Pace](v).Paused = true
	*v.player().Rotation = transform3d.Rotation(geom3.Euler(0, -math.Pi/2, 0))
	evenness := func(round func(float64) float64) float64 {
		var changes []float64
		var last []byte
		for step := range 4 {
			*v.player().Position = transform3d.Position{X: round(at.X + 0.001*float64(step)), Y: at.Y, Z: at.Z}
			pixels, change := g.Shot().Pix, 0.0
			for i := range last {
				change += math.Abs(float64(pixels[i]) - float64(last[i]))
			}
			last, changes = pixels, append(changes, change)
		}
		v.t.Logf("the steps change the picture by %v", changes[1:])
		return slices.Min(changes[1:]) / slices.Max(changes)
	}
	if even := evenness(func(x float64) float64 { return x }); !(even > 0.4) {
		v.t.Errorf("the least change is %.2f of the greatest", even)
	}
	if full && !(evenness(func(x float64) float64 { return float64(float32(x)) }) < 0.1) {
		v.t.Error("this test would not see a jitter")
	}
}
