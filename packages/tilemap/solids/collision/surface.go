package collision

import (
	"cmp"
	"math"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/outline"
	"github.com/weft-engine/weft/packages/tilemap/solids"
	"github.com/weft-engine/weft/systems/transform"
)

// FromTiles gives its entity's tilemap.Map colliders. The zero value takes the tiles' own shapes, and all that is marked "solid"
// or "oneWay".
type FromTiles struct {
	Surface
	More []Surface `doc:"Other surfaces, such as ice or water. A tile that several pick belongs to the last."`
}

// A Surface is some tiles, and what their colliders are like. Those that meet the same bodies have no edges between them.
type Surface struct {
	Tiles    solids.Filter `doc:"Which tiles."`
	Friction float32       `doc:"As for a collider, but zero means 0.6, and less than that none."`
	Bounce   float32       `weft:"min=0,max=1" doc:"The part of its speed that a body leaves with."`
	Belt     float32       `doc:"How fast it runs, clockwise, like a conveyor."`
	Layers   uint32        `doc:"A bit for each physics layer that it is on. Zero means 1."`
	Mask     uint32        `doc:"A bit for each physics layer that it meets. Zero means all."`
	Sensor   bool          `doc:"Reports what overlaps it, and stops nothing. It is filled."`
	Filled   bool          `doc:"Makes boxes and polygons, which have an inside and also seams, in place of outlines."`
}

const defaultFriction = 0.6

func (s *Surface) joins(o *Surface) bool {
	return !o.Sensor && cmp.Or(s.Layers, 1) == cmp.Or(o.Layers, 1) && cmp.Or(s.Mask, math.MaxUint32) == cmp.Or(o.Mask, math.MaxUint32)
}

type recipe struct{}

type made struct {
	Collider physics.Collider
	Outline  physics.Outline
}

func (f *FromTiles) surfaces() []Surface { return append([]Surface{f.Surface}, f.More...) }

func (recipe) Filters(f *FromTiles) (filters []solids.Filter) {
	for _, s := range f.surfaces() {
		filters = append(filters, s.Tiles)
	}
	return filters
}

func (recipe) Make(f *FromTiles, m *outline.Merger, chunk tilemap.Chunk) (all []made) {
	surfaces := f.surfaces()
	for i, s := range surfaces {
		var beside []int
		for j := range surfaces {
			if s.joins(&surfaces[j]) {
				beside = append(beside, j)
			}
		}
		var outlines []outline.Outline
		if s.Filled = s.Filled || s.Sensor; s.Filled {
			outlines = m.Filled(chunk, i)
		} else {
			outlines = m.Outlines(chunk, i, beside...)
		}
		for _, o := range outlines {
			all = append(all, s.collider(o))
		}
	}
	return all
}

func (s *Surface) collider(o outline.Outline) made {
	c := physics.Collider{
		Shape: physics.Loop, Friction: max(cmp.Or(s.Friction, defaultFriction), 0), Bounce: s.Bounce, Belt: s.Belt,
		Layers: s.Layers, Mask: s.Mask, Sensor: s.Sensor, OneWay: o.Kind == outline.Ledge && !s.Sensor,
	}
	if !o.Closed {
		c.Shape, o.Points = physics.Link, slices.Concat([]geom.Vec2{o.Before}, o.Points, []geom.Vec2{o.After})
	} else if s.Filled && o.Kind == outline.Solid {
		c.Shape = physics.Polygon
	}
	return made{c, physics.Outline{Points: o.Points}}
}

func (recipe) Spawn(w *archetypes.World, m made, parent transform.Parent) {
	w.Spawn(m.Collider, m.Outline, parent)
}
