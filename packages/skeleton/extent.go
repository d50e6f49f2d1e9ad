package skeleton

import (
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// measure skins the vertices, since the bounds that serve for culling are far larger than the figure.
func (p *painter) measure(survey *render.Survey, skeletons *archetypes.Reader[Skeleton], postures *archetypes.Rows[shown], rigs *Rigs, poses *transform.Blended) {
	var bones []matrix
	var points []geom.Vec2
	for _, e := range survey.Entities {
		s, has := skeletons.Get(e)
		if !has || s.Hidden {
			continue
		}
		rig := rigs.Get(s.Rig)
		row, posed := postures.Get(e)
		m := p.models[rig]
		if m == nil || !posed {
			continue
		}
		bones, points = slices.Grow(bones[:0], len(m.radii))[:len(m.radii)], points[:0]
		row.fill(bones, rig, 1)
		for i := range rig.parts {
			if rig.parts[i].visible(s.Show, s.Hide) {
				points = appendSkinned(points, m.corners[m.starts[i]:m.starts[i+1]], bones)
			}
		}
		depth := render.Z(s.Z)
		if s.YSort {
			pose, _ := poses.Of(e)
			depth = depth.SortedByY(pose.Position.Y)
		}
		if len(points) > 0 {
			survey.Add(render.Extent{Entity: e, Rect: geom.Bounds(points), Depth: depth})
		}
	}
}

func appendSkinned(points []geom.Vec2, corners []corner, bones []matrix) []geom.Vec2 {
	for i := range corners {
		var sum geom.Vec2
		for _, pull := range corners[i].pulls {
			bone := &bones[int(pull.bone)]
			sum = sum.Add(bone.origin.Add(bone.x.Scale(pull.point.X)).Add(bone.y.Scale(pull.point.Y)).Scale(pull.weight))
		}
		points = append(points, sum)
	}
	return points
}
