package render

import (
	"runtime"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render/internal/order"
)

// An Extent is the room that something which an entity draws takes up.
type Extent struct {
	Entity archetypes.Entity
	// Rect is in the entity's own space, before its scale and rotation.
	Rect  geom.Rect
	Depth Depth
}

// Survey is the resource through which an editor learns how large things look, to outline and pick them.
type Survey struct {
	// Entities are those that are being asked about.
	Entities []archetypes.Entity `weft:"-"`

	found    []Extent
	measures []*phases.Routine
	last     *phases.Routine
}

// Measure adds a function that takes *[Survey], and whatever else a PreRender system can, and calls [Survey.Add] for each of
// the survey's entities that its package draws. It runs only when an editor asks, between frames, perhaps with no GPU.
// The package that calls Measure must have this one in its Needs.
func Measure(r *core.Registrar, fn any) {
	if surveyed {
		addMeasure(r, fn)
	}
}

// surveyed is false where no editor can run. Measure is small enough to be inlined, so its functions are not linked there.
const surveyed = runtime.GOOS != "js"

func addMeasure(r *core.Registrar, fn any) {
	s := core.Needed[Survey](r)
	s.measures = append(s.measures, r.Routine(fn))
}

// Add reports something that an entity draws.
func (s *Survey) Add(x Extent) { s.found = append(s.found, x) }

// Of returns the extents of some entities, in no order, until it is called again. Call it between frames.
func (s *Survey) Of(entities []archetypes.Entity) (_ []Extent, err error) {
	s.Entities, s.found = entities, s.found[:0]
	for i := 0; i < len(s.measures) && err == nil; i++ {
		_, err = s.measures[i].Run()
	}
	if s.Entities = nil; err == nil {
		_, err = s.last.Run()
	}
	return s.found, err
}

// groupExtents gives the members of a sorting group its depth, and drops what is on the interface, which has no place in the world.
func groupExtents(s *Survey, groups *Groups, layers *archetypes.Reader[Layer]) {
	kept := s.found[:0]
	for _, x := range s.found {
		own, _ := layers.Get(x.Entity)
		group := groups.Of(x.Entity)
		for at := group.number - 1; at != order.NoGroup; at = groups.grouping.groups[at].Parent {
			x.Depth = Depth(groups.grouping.groups[at].Place.Key)
		}
		if !group.Layer(own).Interface {
			kept = append(kept, x)
		}
	}
	s.found = kept
}
