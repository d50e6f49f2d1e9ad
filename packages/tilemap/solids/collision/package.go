// Package collision gives tile maps colliders, merged so that nothing catches between two tiles.
//
// Give a map's entity a [FromTiles]. The colliders are entities under it, so they go where it goes, and an edit replaces only
// those of the chunks whose outlines it changes.
package collision

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/upkeep"
	"github.com/weft-engine/weft/phases"
)

// Package adds the colliders of tile maps.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "collision", Needs: []core.Package{tilemap.Package{}, physics.Package{}}}
}

// Register adds the components "collision.FromTiles" and "Chunk", and their upkeep: between ticks, and in the system
// "collision.update", which comes first in the Physics phase.
func (Package) Register(r *core.Registrar) {
	core.Component[FromTiles](r, core.Doc("Gives a tile map colliders."))
	keeper := upkeep.Register(r, recipe{})
	r.System(phases.Physics, keeper.Update, phases.Named("update"), phases.First())
}
