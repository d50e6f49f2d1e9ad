package figure

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/render"
)

type kind interface {
	// figureOf returns nil for an entity that has none.
	figureOf(e archetypes.Entity) *Figure
}

func (o *Of[C, S]) figureOf(e archetypes.Entity) *Figure {
	if entry := o.byEntity[e]; entry != nil {
		return &entry.Figure
	}
	return nil
}

// Measure is the work of a function given to [render.Measure]. It adds the bounds of the figures as they were last drawn,
// but for those that are hidden, empty or fixed. A nil set has none.
func (s *Set) Measure(survey *render.Survey) {
	if s == nil {
		return
	}
	for _, k := range s.kinds {
		for _, e := range survey.Entities {
			f := k.figureOf(e)
			if f == nil || f.Hidden || f.Fixed || len(f.blocks) == 0 || !fmath.Finite(f.Bounds.Size().Length()) {
				continue
			}
			depth := render.Z(f.Z)
			if f.YSort {
				depth = depth.SortedByY(f.pose.Position.Y)
			}
			survey.Add(render.Extent{Entity: e, Rect: f.Bounds, Depth: depth})
		}
	}
}
