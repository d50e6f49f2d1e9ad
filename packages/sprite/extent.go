package sprite

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

func measure(survey *render.Survey, sprites *archetypes.Reader[Sprite], images *Images, poses *transform.Blended) {
	var last Image
	var picture *Picture
	for _, e := range survey.Entities {
		s, has := sprites.Get(e)
		if !has || s.Hidden {
			continue
		}
		if s.Image != last {
			last, picture = s.Image, images.Get(s.Image)
		}
		size := s.flippedSize(placementOf(picture))
		center, depth := size.Mul(s.Pivot).Scale(-1), render.Z(s.Z)
		if s.YSort {
			pose, _ := poses.Of(e)
			depth = depth.SortedByY(pose.Position.Y)
		}
		survey.Add(render.Extent{Entity: e, Rect: geom.Bounds([]geom.Vec2{center.Sub(size.Scale(0.5)), center.Add(size.Scale(0.5))}), Depth: depth})
	}
}
