package ground

import (
	"image"
	"image/color"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/terrain/internal/climate"
	"github.com/weft-engine/weft/packages/terrain/internal/land"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

// A Map is a picture of a world from above, with north at the top and the hills lit from the north-west.
// It comes from the rules, so it needs neither loaded chunks nor a GPU.
type Map struct {
	World rules.World
	// X and Z are the place at the middle of the picture.
	X, Z float64
	// Scale is the metres in a pixel. Zero means 8.
	Scale float64
}

// Paint paints the part of a picture that is in an area. Each pixel costs a [rules.World.At], so paint a large picture a
// few rows at a time. It allocates nothing, and several goroutines can paint different areas.
func (m Map) Paint(picture *image.RGBA, area image.Rectangle) {
	if !(m.Scale > 0) {
		m.Scale = 8
	}
	whole := picture.Rect
	area = area.Intersect(whole)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		z := m.Z + (float64(y)+0.5-float64(whole.Min.Y+whole.Max.Y)/2)*m.Scale
		for x := area.Min.X; x < area.Max.X; x++ {
			r, g, b, a := charted(m.World.At(m.X+(float64(x)+0.5-float64(whole.Min.X+whole.Max.X)/2)*m.Scale, z)).SRGB()
			picture.SetRGBA(x, y, color.RGBA{R: r, G: g, B: b, A: a})
		}
	}
}

func charted(s rules.Sample) core.Color {
	if s.Biome == rules.Sea {
		shallow, deep := core.Color{R: 0.13, G: 0.42, B: 0.46, A: 1}, core.Color{R: 0.012, G: 0.085, B: 0.22, A: 1}
		return shallow.Lerp(deep, s.Height/(s.Height-4))
	}
	c := Color(s)
	// Bright colours are lit less, or snow would lose its shape to the top of the range.
	light := (0.4 + 2.1*max(s.Normal.Dot(geom3.Vec3{X: -0.55, Y: 0.63, Z: -0.55}), 0)) / (1 + c.G)
	return core.Color{R: c.R * light, G: c.G * light, B: c.B * light, A: 1}
}

// Color returns the colour of the ground at a sample, without its fine detail, the light or the weather.
func Color(s rules.Sample) core.Color {
	r, g, b := land.Color(s)
	return core.Color{R: r, G: g, B: b, A: 1}
}

// Grass returns how much of the ground at a sample is grassy, from 0 to 1. It is for drawing: its last bits can differ
// between platforms.
func Grass(s rules.Sample) float32 {
	ramp := func(x, from, to float32) float32 { return fmath.Clamp((x-from)/(to-from), 0, 1) }
	return ramp(s.Height, climate.BeachHeight, climate.BeachHeight+0.6) * ramp(s.Normal.Y, climate.RockLevel+0.02, climate.RockLevel+0.1) *
		ramp(s.Temperature, climate.SnowTemperature+0.03, climate.TundraTemperature+0.1) *
		(0.4 + 0.6*ramp(s.Moisture, 0.1, 0.3)) * (1 - 0.55*ramp(s.Moisture, climate.ForestMoisture, climate.ForestMoisture+0.1))
}
