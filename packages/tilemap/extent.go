package tilemap

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

func measureAll(survey *render.Survey, r *Reader, decals *archetypes.Reader[Decal]) {
	for _, e := range survey.Entities {
		if x, shown := r.mapExtent(e); shown {
			survey.Add(x)
		}
		if d, has := decals.Get(e); has && !d.Hidden {
			if x, shown := r.decalExtent(e, &d); shown {
				survey.Add(x)
			}
		}
	}
}

// mapExtent has the depth of the lowest layer, so that whatever stands on the map is picked before it.
func (r *Reader) mapExtent(e archetypes.Entity) (x render.Extent, shown bool) {
	m, has := r.maps.Get(e)
	if !has || m.Hidden {
		return x, false
	}
	v, ok := r.Of(e)
	if !ok || len(v.Level.Layers) == 0 {
		return x, false
	}
	lowest := slices.MinFunc(v.Level.Layers, func(a, b *Layer) int { return cmp.Compare(a.Z, b.Z) })
	own, bounds := m.pose(transform.Pose{Scale: geom.Vec2{X: 1, Y: 1}}, v.Level), v.Level.Bounds
	return render.Extent{Entity: e, Rect: geom.Rect{Min: own.Apply(bounds.Min), Max: own.Apply(bounds.Max)}, Depth: render.Z(m.Z + lowest.Z)}, true
}

func (r *Reader) decalExtent(e archetypes.Entity, d *Decal) (x render.Extent, shown bool) {
	m, _ := r.maps.Get(d.Map)
	v, ok := r.Of(d.Map)
	if !ok || m.Hidden {
		return x, false
	}
	set, id := v.Source.Find(d.Tile)
	if set == nil {
		return x, false
	}
	depth := render.Z(m.Z + d.Z)
	if l, ok := v.Layer(d.Layer); ok && d.Layer != "" {
		if hidden, _ := m.look(l.Layer); hidden {
			return x, false
		}
		if depth = render.Z(m.Z + l.Z + d.Z); l.YSort {
			pose, _ := r.poses.Of(e)
			depth = depth.SortedByY(pose.Position.Y)
		}
	}
	placed, size := d.place(set, id)
	corners := []geom.Vec2{{}, {X: size.X}, {Y: size.Y}, size}
	for i, corner := range corners {
		corners[i] = placed.Apply(corner)
	}
	return render.Extent{Entity: e, Rect: geom.Bounds(corners), Depth: depth}, true
}
