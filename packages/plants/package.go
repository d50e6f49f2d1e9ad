// Package plants covers the terrain with trees, shrubs, grass and houses, and shows single plants anywhere.
//
// The species are in the resource [Flora], and a [Specimen] shows one. What grows on the land follows from the world's seed
// and clock alone: gameplay asks a [Growth] about it, and changes it with a [Garden].
package plants

import (
	"slices"
	"sync"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/plants/species"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/worldclock"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform3d"
)

// Package adds plants.
type Package struct {
	// Species is the first value of the flora. Nil means [species.Defaults].
	Species []Species
	// Settings is the first value of the resource.
	Settings Settings
	// SpecimensOnly is for a game with no terrain: it leaves out the land's plants, with their commands and parameters.
	SpecimensOnly bool
	// Optional starts with no species, and leaves the land bare while there are none, so that a scene decides.
	Optional bool
}

// Info names the package and what it stands on.
func (p Package) Info() core.Info {
	needs := []core.Package{render3d.Package{}}
	if !p.SpecimensOnly {
		needs = append(needs, terrain.Package{}, worldclock.Package{})
	}
	return core.Info{Name: "plants", Needs: needs}
}

// Register adds the flora, the component "plants.Specimen", the commands "plants.near", "houses", "fell" and "sow", and
// drawing. It adds no tick system.
func (p Package) Register(r *core.Registrar) { p.register(r, new(painter)) }

func (p Package) register(r *core.Registrar, draw *painter) {
	if draw.optional = p.Optional; p.Species == nil && !p.Optional {
		p.Species = species.Defaults()
	}
	flora := core.Resource(r, Flora{Species: slices.Clone(p.Species)}, core.Doc("The species of plants."))
	r.BetweenTicks(func(*archetypes.World) error {
		flora.complete()
		return nil
	})
	core.Resource(r, p.Settings, core.Doc("How finely plants are drawn."), core.Presentation())
	core.Resource(r, Counts{}, core.Doc("How many plants and houses are loaded and drawn."), core.Presentation(), core.Unsaved())
	core.Component[Specimen](r, core.Doc("Shows one plant."))
	core.Require[Specimen, transform3d.Position](r)
	if !p.SpecimensOnly {
		core.Resource(r, Changes{}, core.Doc("What has been felled and sown."))
		registerCommands(r)
		core.Needed[terrain.Stream](r).Add(&draw.plots)
		render.System(r, render.Plan, draw.watch)
		// A filter changes how every view is drawn, so it waits until there is a land to grow on.
		draw.addFilter = sync.OnceFunc(func() { render3d.Filter(r, render3d.Bare, draw.rasterise) })
	}
	render.System(r, render.Prepare, draw.prepare)
	for _, phase := range []render3d.Phase{render3d.Shadow, render3d.Opaque, render3d.Backdrop} {
		render3d.Paint(r, phase, draw.paint)
	}
}
