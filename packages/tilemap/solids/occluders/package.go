// Package occluders makes tile maps cast shadows.
//
// Give a map's entity a [FromTiles]. The occluders are entities under it, so they go where it goes, and an edit replaces only
// those of the chunks whose outlines it changes.
package occluders

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/outline"
	"github.com/weft-engine/weft/packages/tilemap/internal/upkeep"
	"github.com/weft-engine/weft/packages/tilemap/solids"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Package adds the occluders of tile maps.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "occluders", Needs: []core.Package{tilemap.Package{}, light.Package{}}}
}

// Register adds the components "occluders.FromTiles" and "Chunk", and their upkeep between ticks.
func (Package) Register(r *core.Registrar) {
	core.Component[FromTiles](r, core.Doc("Makes a tile map cast shadows."))
	upkeep.Register(r, recipe{})
}

// FromTiles gives its entity's tilemap.Map occluders. The zero value takes the tiles' own shapes, and all that is marked "solid".
// Light passes through one-way platforms, unless Ledges is set.
type FromTiles struct {
	Tiles  solids.Filter `doc:"Which tiles."`
	Except []string      `doc:"The marks of tiles that let light through, such as windows."`
	Ledges bool          `doc:"Makes the tops of one-way platforms cast shadows too."`
	Dark   bool          `doc:"Puts the tiles in their own shadow, where otherwise they are lit and the shadow lies behind them."`
	Static bool          `doc:"Shades baked lights too, which an edit then bakes again."`
	Layer  render.Layer  `doc:"The drawing layer that the occluders are on."`
}

type recipe struct{}

type made struct {
	Occluder light.Occluder
	Layer    render.Layer
	Static   bool
}

func (recipe) Filters(f *FromTiles) []solids.Filter {
	if len(f.Except) > 0 {
		return []solids.Filter{f.Tiles, {Marks: f.Except}}
	}
	return []solids.Filter{f.Tiles}
}

func (recipe) Make(f *FromTiles, m *outline.Merger, chunk tilemap.Chunk) (all []made) {
	for _, o := range m.Outlines(chunk, 0) {
		shape := light.Chain
		if o.Kind == outline.Solid {
			shape = light.Rim
		} else if o.Kind == outline.Ledge && !f.Ledges {
			continue
		}
		if o.Closed {
			o.Points = append(o.Points, o.Points[0])
		}
		all = append(all, made{light.Occluder{Shape: shape, Points: o.Points, Dark: f.Dark}, f.Layer, f.Static})
	}
	return all
}

func (recipe) Spawn(w *archetypes.World, m made, parent transform.Parent) {
	components := []any{m.Occluder, parent}
	if m.Layer != (render.Layer{}) {
		components = append(components, m.Layer)
	}
	if m.Static {
		components = append(components, light.Static{})
	}
	w.Spawn(components...)
}
