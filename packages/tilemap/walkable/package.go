// Package walkable tells navigation where a tile map can be walked, and what that costs.
//
// Give a map's entity a [FromTiles]. Orthogonal and isometric cells fill navigation.Grid, and staggered and hexagonal ones
// navigation.Graph. Both follow the map's edits and its transform.
package walkable

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/solids"
	"github.com/weft-engine/weft/phases"
)

// Package adds navigation over tile maps.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "walkable", Needs: []core.Package{tilemap.Package{}, navigation.Package{}}}
}

// Register adds the component "walkable.FromTiles", and its upkeep: between ticks, and in the system "walkable.update",
// which comes before agents plan.
func (Package) Register(r *core.Registrar) {
	core.Component[FromTiles](r, core.Doc("Fills navigation's grid or graph from a tile map."))
	core.Resource(r, seen{}, core.Named("Seen"), core.Doc("What the map was when navigation was last told."), core.Unsaved(), core.Hidden())
	r.System(phases.Physics, new(keeper).update, phases.First(), phases.Before("navigation.plan"))
	var k keeper
	var outside *tilemap.Reader
	var maps *archetypes.Rows[row]
	var errs *archetypes.Errors
	r.BetweenTicks(func(w *archetypes.World) error {
		if maps == nil {
			k.presented = archetypes.NewReader[archetypes.Presentation](w)
			outside, maps, errs = &tilemap.NewTiles(w).Reader, archetypes.NewRows[row](w), archetypes.NewErrors(w)
		}
		k.update(maps, outside, archetypes.Resource[seen](w), archetypes.Resource[navigation.Grid](w), archetypes.Resource[navigation.Graph](w), errs)
		return nil
	})
}

// FromTiles makes its entity's tilemap.Map the one that agents walk on. A game has one at a time: of several that are enabled, that
// with the lowest index.
//
// A cell is blocked if a wall is in any layer at its middle, however little of the cell the wall's shape fills. Otherwise its cost is
// that of the last of Costs that picks it, or else the property "cost" of its topmost tile that has one, or else Cost.
type FromTiles struct {
	Layer      string        `doc:"The layer whose cells are walked. None means the first with the smallest cells."`
	Walls      solids.Filter `doc:"Which tiles block. The zero filter takes those with shapes, and what is marked solid."`
	Costs      []Cost        `doc:"What some tiles cost."`
	Cost       uint8         `doc:"What any other cell costs. Zero means 1."`
	NeedsFloor bool          `doc:"Blocks the cells in which the layer has neither a tile nor a value."`
	FourWay    bool          `doc:"Allows no steps between cells that share only a corner."`
}

// A Cost is what it takes to walk over some tiles.
type Cost struct {
	Tiles solids.Filter `doc:"Which tiles."`
	Cost  uint8         `doc:"From 1 to 255. Zero blocks them."`
}
