package cloth

import (
	"cmp"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
)

func measure(survey *render.Survey, rows *archetypes.Rows[drawn]) {
	var p painter
	for _, e := range survey.Entities {
		var z, margin float32
		var ySort, shown bool
		d, _ := rows.Get(e)
		if r := d.Rope; r != nil {
			z, ySort, shown, margin = r.Z, r.YSort, !r.Hidden && p.blend(d, r.cut(), 1), cmp.Or(r.Width, 2)/2
		} else if c := d.Cloth; c != nil {
			z, ySort, shown = c.Z, c.YSort, !c.Hidden && p.blend(d, c.cut(), 1)
		}
		if !shown {
			continue
		}
		depth := render.Z(z)
		if ySort {
			depth = depth.SortedByY(d.State.Pose.Position.Y)
		}
		survey.Add(render.Extent{Entity: e, Rect: geom.Bounds(p.points).Grow(geom.Vec2{X: margin, Y: margin}), Depth: depth})
	}
}
