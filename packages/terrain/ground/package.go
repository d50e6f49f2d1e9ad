// Package ground draws the landscape of package terrain, in every 3D view that shows layer 0, and paints a [Map] of it.
//
// A compute shader meshes each chunk once. All are drawn with one set of indices, in one call for each view and each
// cascade of its shadows.
package ground

import (
	"sync"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/internal/land"
	"github.com/weft-engine/weft/render"
)

// Package draws the ground. [terrain.Settings] says how far and how finely.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "ground", Needs: []core.Package{terrain.Package{}}}
}

// Register adds the meshing of chunks, and draws them in the Shadow and Opaque phases, or where a view is filtered,
// in the Bare phase and a filter.
func (Package) Register(r *core.Registrar) {
	core.Resource(r, land.Store{}, core.Doc("The meshes of the loaded chunks."), core.Presentation(), core.Hidden())
	p := &painter{store: core.Needed[land.Store](r)}
	core.Needed[terrain.Stream](r).Add(p.store)
	render.System(r, render.Plan, p.open)
	render.System(r, render.Prepare, p.prepare)
	render3d.Paint(r, render3d.Shadow, p.draw)
	render3d.Paint(r, render3d.Opaque, p.draw)
	// A filter changes how every view is drawn, so it waits until there is a land.
	p.addFilter = sync.OnceFunc(func() {
		render3d.Paint(r, render3d.Bare, p.draw)
		render3d.Filter(r, render3d.Opaque, p.filter)
	})
}
