package render3d

import (
	"cmp"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/render"
)

var white = render.Color{R: 1, G: 1, B: 1, A: 1}

// Sun is light from one direction. Of several on a view's layers, the one with the lowest index is used, and a simulated
// one before any presentation one.
type Sun struct {
	Direction geom3.Vec3   `doc:"The way that its light travels, in the world; zero means straight down."`
	Color     render.Color `doc:"Zero is white. Its alpha dims the light."`
	Intensity float32      `weft:"min=0" doc:"How bright it makes a white surface that faces it. Zero means 1."`
	Off       bool         `doc:"Gives no light."`
	Shadows   Shadows      `doc:"How its shadows are drawn."`
}

// Shadows describes a [Sun]'s shadow maps. The view is cut into cascades by depth, each with a map of its own, so that
// near shadows are sharp and far ones cheap.
type Shadows struct {
	Off      bool    `doc:"Casts none."`
	Distance float32 `weft:"min=0" doc:"Metres from the eye at which they have faded out; zero means 100."`
	Size     int32   `weft:"min=0,max=4096" doc:"Texels along the side of each cascade's map; zero means 2,048."`
	Cascades int32   `weft:"min=0,max=4" doc:"How many maps; zero means 4."`
}

const maxCascades = 4

// shine returns a light's opaque colour, and an intensity that is zero only if it gives no light.
func shine(color render.Color, intensity float32, off bool) (render.Color, float32) {
	color = cmp.Or(color, white)
	if intensity = positiveOr(cmp.Or(intensity, 1)*min(positiveOr(color.A, 0), 1), 0); off {
		intensity = 0
	}
	color.A = 1
	return color, intensity
}

func (s Sun) settled() Sun {
	if s.Direction = s.Direction.Normalize(); s.Direction == (geom3.Vec3{}) || !s.Direction.Finite() {
		s.Direction = geom3.Vec3{Y: -1}
	}
	s.Color, s.Intensity = shine(s.Color, s.Intensity, s.Off)
	s.Off = s.Intensity == 0
	shadows := &s.Shadows
	shadows.Off = shadows.Off || s.Off
	shadows.Distance = fmath.Clamp(positiveOr(shadows.Distance, 100), 1e-3, 1e6)
	if shadows.Size <= 0 {
		shadows.Size = 2048
	}
	shadows.Size = min(max(shadows.Size, 32), 4096)
	if shadows.Cascades <= 0 || shadows.Cascades > maxCascades {
		shadows.Cascades = maxCascades
	}
	return s
}
