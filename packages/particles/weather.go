package particles

import (
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
)

// margin is how much larger than a view its sky is, so that small particles wrap round out of sight.
const margin = 1.1

// A sky is the rectangle about one view over which weather is spread.
type sky struct {
	camera       archetypes.Entity
	center, size geom.Vec2
	// phase is how far the view has travelled, in skies. It is added up frame by frame, since the centre divided by
	// the size would race during a zoom far from the origin.
	phase geom.Vec2
}

func (s *sky) follow(v *render.View) {
	if s.camera != v.Camera {
		*s = sky{camera: v.Camera}
	}
	s.size = v.Bounds().Size().Scale(margin)
	travel := func(phase, from, to, size float32) float32 {
		_, part := math.Modf(float64(phase) + (float64(to)-float64(from))/float64(size))
		if math.IsNaN(part) {
			return 0
		}
		return float32(part)
	}
	s.phase = geom.Vec2{X: travel(s.phase.X, s.center.X, v.Center.X, s.size.X), Y: travel(s.phase.Y, s.center.Y, v.Center.Y, s.size.Y)}
	s.center = v.Center
}

// rows returns the sky as draw.wgsl reads it.
func (s *sky) rows() (area, phase [4]float32) {
	return [4]float32{s.center.X, s.center.Y, s.size.X, s.size.Y}, [4]float32{s.phase.X, s.phase.Y}
}
