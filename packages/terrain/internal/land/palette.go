package land

import (
	"fmt"
	"strings"

	"github.com/weft-engine/weft/packages/terrain/internal/climate"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

// A tint is linear red, green and blue.
type tint struct{ r, g, b float32 }

func (t tint) mix(o tint, k float32) tint {
	return tint{t.r + (o.r-t.r)*k, t.g + (o.g-t.g)*k, t.b + (o.b-t.b)*k}
}

// The palette: how much light each cover gives back.
var (
	steppeTint = tint{0.24, 0.19, 0.065}
	hayTint    = tint{0.16, 0.175, 0.04}
	meadowTint = tint{0.078, 0.14, 0.024}
	forestTint = tint{0.042, 0.085, 0.018}
	marshTint  = tint{0.06, 0.085, 0.025}
	taigaTint  = tint{0.04, 0.07, 0.028}
	tundraTint = tint{0.12, 0.11, 0.05}
	sandTint   = tint{0.31, 0.255, 0.16}
	siltTint   = tint{0.09, 0.095, 0.06}
	rockTint   = tint{0.135, 0.125, 0.115}
	snowTint   = tint{0.70, 0.73, 0.78}
)

// How far to either side of its threshold each cover blends.
const (
	sandBlend = 0.2
	rockBlend = 0.025
	snowBlend = 0.015
	siltDepth = 7
)

// across rises smoothly from 0 to 1 as x passes from blend below an edge to blend above it.
func across(edge, blend, x float32) float32 {
	t := min(max((x-edge)/(2*blend)+0.5, 0), 1)
	return t * t * (3 - 2*t)
}

// soil is the colour of what grows in a place. Sand, rock and snow lie over it, and have sharper edges than vertices can hold.
func soil(s rules.Sample) tint {
	wet, warm := s.Moisture, s.Temperature
	t := steppeTint.mix(hayTint, across(climate.SteppeMoisture, 0.08, wet)).
		mix(meadowTint, across(0.39, 0.13, wet)).
		mix(forestTint, across(climate.ForestMoisture+0.02, 0.08, wet)).
		mix(marshTint, across(climate.MarshMoisture, 0.06, wet)*(1-across(climate.MarshHeight, 2, s.Height)))
	return t.mix(taigaTint, across(climate.TaigaMoisture, 0.07, wet)*(1-across(climate.TaigaTemperature, 0.06, warm))).
		mix(tundraTint, 1-across(climate.TundraTemperature+0.02, 0.08, warm))
}

// Color returns the linear colour of the ground at a sample, as the function covers in land.wgsl mixes it.
func Color(s rules.Sample) (r, g, b float32) {
	shore := siltTint.mix(sandTint, across(-siltDepth/2.0, siltDepth/2.0, s.Height))
	t := shore.mix(soil(s), across(climate.Shore(s.Moisture), sandBlend, s.Height)).
		mix(snowTint, (1-across(climate.SnowTemperature, snowBlend, s.Temperature))*across(0, sandBlend, s.Height)).
		mix(rockTint, 1-across(climate.RockLevel-climate.SnowGrip*max(climate.SnowTemperature-s.Temperature, 0), rockBlend, s.Normal.Y))
	return t.r, t.g, t.b
}

// paletteWGSL gives the shaders the numbers with which they do what [Color] does.
func paletteWGSL() string {
	var b strings.Builder
	for _, c := range []struct {
		name string
		tint
	}{{"sand", sandTint}, {"silt", siltTint}, {"rock", rockTint}, {"snow", snowTint}} {
		fmt.Fprintf(&b, "const %s_tint = vec3f(%f, %f, %f);\n", c.name, c.r, c.g, c.b)
	}
	fmt.Fprintf(&b, "const sand_blend = %f;\nconst silt_depth = %d.0;\n", sandBlend, siltDepth)
	fmt.Fprintf(&b, "const rock_level = %f;\nconst rock_blend = %f;\n", climate.RockLevel, rockBlend)
	fmt.Fprintf(&b, "const snow_temperature = %f;\nconst snow_blend = %f;\nconst snow_grip = %d.0;\n", climate.SnowTemperature, snowBlend, climate.SnowGrip)
	return b.String()
}
