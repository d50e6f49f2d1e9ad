// Package rules is an endless landscape as pure data: a [World] gives the height, the climate and the biome of any place.
// It knows neither the ECS nor the GPU, and its answers are the same, bit for bit, on every platform.
//
// The ground is made of triangles, with a vertex every [Spacing] metres. Sea level is at height 0.
package rules

import (
	"math"

	"github.com/weft-engine/weft/core/geom3"
)

// Extent is how far the world goes from the origin along X and along Z, in metres. Beyond it, every answer is that of the edge.
const Extent = 1e9

// A World is a seed and what shapes its landscape. The zero World is a temperate land of lakes and mountains.
// A number that is out of bounds counts as the nearest bound, and NaN as zero.
type World struct {
	Seed      uint64  `doc:"Picks the landscape."`
	Size      float32 `weft:"min=0,max=8" doc:"How many times wider its features are, from 0.5. Zero means 1."`
	Relief    float32 `weft:"min=0,max=2" doc:"How many times higher and deeper they are, from 0.01. Zero means 1."`
	Sea       float32 `weft:"min=-1,max=1" doc:"Less water, or more: at 1 there are only islands."`
	Mountains float32 `weft:"min=-1,max=1" doc:"Fewer mountains, or more: at -1 there are none."`
	Warmth    float32 `weft:"min=-1,max=1" doc:"A colder climate, or a warmer."`
	Rain      float32 `weft:"min=-1,max=1" doc:"A drier climate, or a wetter."`
}

// A Sample is the ground at one place.
type Sample struct {
	Height      float32    `doc:"In metres above sea level."`
	Normal      geom3.Vec3 `doc:"Of the triangle there."`
	Moisture    float32    `doc:"From 0, parched, to 1, sodden."`
	Temperature float32    `doc:"From 0, frozen, to 1, hot."`
	Biome       Biome      `doc:"What kind of land that makes."`
}

// Height returns the height of the ground, which may be under water.
func (w World) Height(x, z float64) float32 { return w.At(x, z).Height }

// At returns the ground at a place.
func (w World) At(x, z float64) Sample {
	l := w.landscape()
	i, u := cellOf(x)
	j, v := cellOf(z)
	s, right := l.span(i, j), int64(1)
	if u < v {
		right = 0
	}
	return within(l.corner(&s, i, j, 0, 0), l.corner(&s, i, j, right, 1-right), l.corner(&s, i, j, 1, 1), u, v)
}

// cellOf returns the vertex at or before a coordinate, and how far the coordinate is towards the next.
func cellOf(x float64) (int64, float32) {
	if math.IsNaN(x) {
		return 0, 0
	}
	x = float64(min(max(x, -Extent), Extent) / Spacing)
	lower := math.Floor(x)
	return int64(lower), float32(x - lower)
}

// A vertex is all that is stored of a place.
type vertex struct {
	height                float32
	moisture, temperature uint8
}

// within returns the sample at u, v in a cell, whose diagonal runs from first to last. The corner is the third of the
// triangle that holds the place: the one along X unless u < v.
func within(first, corner, last vertex, u, v float32) Sample {
	far, near := max(u, v), min(u, v)
	mix := func(a, b, c float32) float32 { return a + float32(far*(b-a)) + float32(near*(c-b)) }
	alongX, alongZ := corner.height-first.height, last.height-corner.height
	if u < v {
		alongX, alongZ = alongZ, alongX
	}
	return classified(Sample{
		Height:      mix(first.height, corner.height, last.height),
		Normal:      geom3.Vec3{X: -alongX, Y: Spacing, Z: -alongZ}.Normalize(),
		Moisture:    mix(float32(first.moisture), float32(corner.moisture), float32(last.moisture)) / 255,
		Temperature: mix(float32(first.temperature), float32(corner.temperature), float32(last.temperature)) / 255,
	})
}
