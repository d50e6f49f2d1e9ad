// Package water draws the lakes and the sea of package terrain, at height 0, in every 3D view that shows layer 0.
//
// The surface is level. Its waves, which follow the wind of the view's atmosphere, are in how it takes the light.
package water

import (
	"sync"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/ground"
	"github.com/weft-engine/weft/packages/terrain/internal/land"
	"github.com/weft-engine/weft/render"
)

// Package draws the water.
type Package struct {
	// Settings is the first value of the resource.
	Settings Settings
}

// Settings is the presentation resource that says how the water is drawn.
type Settings struct {
	SkyOnly bool `doc:"Reflects the sky but nothing else, which is quicker."`
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "water", Needs: []core.Package{ground.Package{}}}
}

// Register adds the settings, and draws in the Water phase, or in its filter.
func (p Package) Register(r *core.Registrar) {
	core.Resource(r, p.Settings, core.Doc("How the water is drawn."), core.Presentation())
	water := &painter{store: core.Needed[land.Store](r)}
	water.store.Flooded = true
	render.System(r, render.Prepare, water.prepare)
	render3d.Paint(r, render3d.Water, water.draw)
	// A filter changes how every view is drawn, so it waits until there is a land.
	addFilter := sync.OnceFunc(func() { render3d.Filter(r, render3d.Water, water.filter) })
	render.System(r, render.Plan, func(stream *terrain.Stream) {
		if stream.Present() {
			addFilter()
		}
	})
}
